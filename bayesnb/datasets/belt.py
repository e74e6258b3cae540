"""The simulated fish as scenes: each lies on its own piece of belt, with some ice."""

from typing import NamedTuple

import numpy as np

from bayesnb.arguments import Array, Floats, as_generator, as_integer
from bayesnb.datasets.simulated import fish

ROWS, COLUMNS, CELL = 16, 48, 0.25  # cells of 0.25 dm, so a scene is 4 × 12 dm
BELT, ICE = 0.05, 0.9  # reflectances
MAX_FISH = 50_000  # each takes 12 kB


class Catch(NamedTuple):
    """n scenes, and the truth about the fish in each.

    Attributes
    ----------
    reflectance : array of shape (n, 16, 48)
        The scenes, from 0 to 1.
    cover : array of shape (n, 16, 48)
        The fraction of each cell that the fish covers.
    features : array of shape (n, 2)
        Lightness, and length in dm.
    species : array of shape (n,)
        0 for sea bass and 1 for salmon.
    """

    reflectance: Floats
    cover: Floats
    features: Floats
    species: Array


def fish_on_belt(n: int, rng: np.random.Generator | int) -> Catch:
    """Simulate n fish, each at a random place on 4 × 12 dm of belt, with three ice chips.

    Species and lightness are as in `fish`, and the skin reflects lightness / 10 on
    average. Length is independent of lightness: N(7, 1) for sea bass and N(6, 1) for
    salmon, kept from 2 to 11 dm.

    Parameters
    ----------
    n : int
        The number of fish, up to 50,000.
    rng : numpy.random.Generator or int
        A random generator, or a seed for one.

    Returns
    -------
    Catch
        A named tuple. Its `reflectance` holds the scenes, and `cover` the fraction of
        each cell that is fish: both have shape (n, 16, 48). Its `features`, of shape
        (n, 2), are lightness and length. Its `species` are 0 for sea bass, 1 for salmon.

    Examples
    --------
    >>> fish_on_belt(5, rng=0).reflectance.shape
    (5, 16, 48)
    """
    n, rng = as_integer(n, "n", 1, MAX_FISH), as_generator(rng)
    lightness, species = fish(n, rng)
    length = np.clip(7 - species + rng.standard_normal(n), 2, 11)
    top = rng.uniform(1.6, 2.4, (n, 1, 1))
    left = rng.uniform(0.25, 11.75 - length).reshape(n, 1, 1)
    down = (np.arange(ROWS)[:, np.newaxis] + 0.5) * CELL - top
    along = (np.arange(COLUMNS) + 0.5) * CELL - left
    cover = _cover(down, along, length.reshape(n, 1, 1))

    scene = np.full(cover.shape, BELT)
    chips = rng.integers(ROWS * COLUMNS, size=(n, 3))
    np.put_along_axis(scene.reshape(n, -1), chips, ICE, axis=1)
    # The back is darker than the belly.
    skin = np.clip(lightness.reshape(n, 1, 1) / 10 * (1 + 0.25 * down), 0.02, 0.98)
    scene += cover * (skin - scene)
    return Catch(scene, cover, np.column_stack([lightness, length]), species)


def _cover(down: Floats, along: Floats, length: Floats) -> Floats:
    """How much of a cell is fish, `down` dm below its spine and `along` dm from its tail."""
    t = along / length
    body = 0.14 * (1 - ((t - 0.56) / 0.47) ** 2)
    tail = 0.12 - 0.34 * t
    half_depth = length * np.maximum(body, tail)
    cover = np.clip((half_depth / CELL + 0.5) - np.abs(down) / CELL, 0, 1)
    cover *= np.clip(np.minimum(along, length - along) / CELL + 0.5, 0, 1)
    return cover
