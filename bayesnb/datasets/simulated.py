"""The fish of the course's story. They are invented: no real fish was measured."""

import numpy as np

from bayesnb.arguments import Array, Floats, as_generator, as_integer, as_number
from bayesnb.decision import Normal

FISH = ("sea bass", "salmon")
SEA_BASS = Normal(6, 1.2**2)  # lightness: 0 is black, and about 10 is white
SALMON = Normal(4, 1.0**2)


def fish(
    n: int, rng: np.random.Generator | int, sea_bass_prior: float = 2 / 3
) -> tuple[Floats, Array]:
    """Simulate n fish on the belt, with lightness drawn from `SEA_BASS` or `SALMON`.

    Parameters
    ----------
    n : int
        The number of fish.
    rng : numpy.random.Generator or int
        A random generator, or a seed for one.
    sea_bass_prior : float
        The probability that a fish is a sea bass.

    Returns
    -------
    lightness : array of shape (n,)
    species : array of shape (n,)
        0 for sea bass and 1 for salmon.

    Examples
    --------
    >>> lightness, species = fish(5, rng=0)
    >>> lightness.shape, species.shape
    ((5,), (5,))
    """
    n, rng = as_integer(n, "n"), as_generator(rng)
    is_salmon = rng.random(n) >= as_number(sea_bass_prior, "sea_bass_prior", 0, 1)
    lightness = np.where(is_salmon, SALMON.sample(n, rng), SEA_BASS.sample(n, rng))
    return lightness, is_salmon.astype(int)
