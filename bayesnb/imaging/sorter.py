"""From a picture of the belt to the posteriors of the fish in it."""

import numpy as np

from bayesnb.arguments import (
    Array,
    ArrayLike,
    Floats,
    as_integer,
    as_labels,
    as_numbers,
    require,
)
from bayesnb.decision import GaussianClassifier
from bayesnb.imaging.camera import sample
from bayesnb.imaging.objects import largest_component

BELT_WIDTH = 12.0  # dm, across the columns of a picture
MIN_LENGTH = 2.0  # dm: anything shorter is not a fish


class FishSorter:
    """Chapter 16's sorter, trained on one camera's pictures of n known fish.

    Parameters
    ----------
    levels : array of int, of shape (n, M, N)
        The pictures, as `quantize` gives them.
    bits : int
        The camera's bits for each pixel.
    cover : array of shape (n, rows, columns)
        The fraction of each cell of each scene that is fish, on any grid.
    species : array of shape (n,)
        0 for sea bass and 1 for salmon.

    Attributes
    ----------
    V : array of bool, of shape (L,)
        For each of the camera's gray levels, whether it counts as fish.
    model : GaussianClassifier or None
        The classifier of lightness and length. It is None if the camera found fewer
        than five fish of either species.

    Examples
    --------
    >>> from bayesnb import datasets, imaging
    >>> known = datasets.fish_on_belt(50, rng=1)
    >>> levels = imaging.quantize(known.reflectance, bits=3)
    >>> sorter = imaging.FishSorter(levels, 3, known.cover, known.species)
    >>> sorter.posterior(levels).shape
    (50, 2)
    """

    def __init__(
        self, levels: ArrayLike, bits: int, cover: ArrayLike, species: ArrayLike
    ) -> None:
        self._L = 2 ** as_integer(bits, "bits", 1, 16)
        levels = as_numbers(levels, "levels")
        if levels.ndim != 3:
            raise ValueError(f"levels must have shape (n, M, N), not {levels.shape}")
        self._shape = levels.shape[1], levels.shape[2]
        levels = self._as_levels(levels).astype(np.intp)  # as np.bincount needs
        species = as_labels(species, "species", len(levels))
        require(np.isin(species, [0, 1]), species, "species must be 0 or 1")
        is_fish = sample(cover, self._shape, "cover") > 0.5
        if is_fish.shape != levels.shape:
            raise ValueError(f"cover must hold {len(levels)} scenes, as levels does")

        on_fish = np.bincount(levels[is_fish], minlength=self._L)
        on_belt = np.bincount(levels[~is_fish], minlength=self._L)
        self.V = on_fish > on_belt

        X = self.measure(levels)
        found = X[:, 1] >= MIN_LENGTH
        tally = np.bincount(2 * found + species.astype(int), minlength=4).reshape(2, 2)
        # P(species | nothing found) and P(species | found), with 1 added to each count.
        self._counted = (tally + 1) / (tally + 1).sum(axis=1, keepdims=True)
        self.model = None
        if tally[1].min() >= 5:
            # With 1 bit all fish are equally light, so Σ needs a little shrinkage.
            self.model = GaussianClassifier.fit(
                X[found], species[found], "shared", shrinkage=0.01
            )

    def find(self, levels: ArrayLike) -> Array:
        """Find the fish: the largest 8-component of the pixels whose level is in V.

        Parameters
        ----------
        levels : array of int, of shape (..., M, N)
            Pictures from the camera that the sorter was trained on.

        Returns
        -------
        array of bool, of shape (..., M, N)
            True on the fish.

        Examples
        --------
        >>> from bayesnb import datasets, imaging
        >>> known = datasets.fish_on_belt(50, rng=1)
        >>> levels = imaging.quantize(known.reflectance, bits=3)
        >>> sorter = imaging.FishSorter(levels, 3, known.cover, known.species)
        >>> sorter.find(levels[0]).shape
        (16, 48)
        """
        return largest_component(self.V[self._as_levels(levels)], 8)

    def measure(self, levels: ArrayLike) -> Floats:
        """Measure the fish that `find` gives.

        Parameters
        ----------
        levels : array of int, of shape (..., M, N)
            Pictures from the camera that the sorter was trained on.

        Returns
        -------
        array of shape (..., 2)
            Its lightness, and its length in dm. Both are 0 if no pixel is in V.

        Examples
        --------
        >>> from bayesnb import datasets, imaging
        >>> known = datasets.fish_on_belt(50, rng=1)
        >>> levels = imaging.quantize(known.reflectance, bits=3)
        >>> sorter = imaging.FishSorter(levels, 3, known.cover, known.species)
        >>> print(sorter.measure(levels[0]).round(1))
        [5.7 6. ]
        """
        levels = self._as_levels(levels)
        fish = self.find(levels)
        area = fish.sum(axis=(-2, -1))
        total = (levels * fish).sum(axis=(-2, -1), dtype=float) + 0.5 * area
        lightness = 10 * total / np.maximum(area, 1) / self._L
        length = fish.any(axis=-2).sum(axis=-1) * BELT_WIDTH / self._shape[1]
        return np.stack([lightness, length], axis=-1)

    def posterior(self, levels: ArrayLike) -> Floats:
        """The probability of each species, given the picture.

        Parameters
        ----------
        levels : array of int, of shape (..., M, N)
            Pictures from the camera that the sorter was trained on.

        Returns
        -------
        array of shape (..., 2)
            P(sea bass | picture) and P(salmon | picture).

        Examples
        --------
        >>> from bayesnb import datasets, imaging
        >>> known = datasets.fish_on_belt(50, rng=1)
        >>> levels = imaging.quantize(known.reflectance, bits=3)
        >>> sorter = imaging.FishSorter(levels, 3, known.cover, known.species)
        >>> print(sorter.posterior(levels[0]).round(2))
        [0.96 0.04]
        """
        X = self.measure(levels)
        found = X[..., 1:] >= MIN_LENGTH
        if_found = self._counted[1] if self.model is None else self.model.posterior(X)
        return np.where(found, if_found, self._counted[0])

    def _as_levels(self, value: ArrayLike) -> Array:
        levels = as_numbers(value, "levels")
        if levels.shape[-2:] != self._shape or levels.size == 0:
            raise ValueError(
                f"levels must hold one or more pictures of shape {self._shape}, but has "
                f"shape {levels.shape}"
            )
        if levels.dtype.kind not in "iu" or levels.min() < 0 or levels.max() >= self._L:
            raise ValueError(f"levels must be integers from 0 to {self._L - 1}")
        return levels
