"""A simulated camera's sensors: they average light, count photons, and fill up."""

import numpy as np

from bayesnb.arguments import ArrayLike, Floats, as_floats, as_generator, as_number
from bayesnb.imaging.arguments import as_not_negative, as_shape, as_stack
from bayesnb.imaging.resampling import resize


def expose(
    electrons: ArrayLike, full_well: float, rng: np.random.Generator | int
) -> Floats:
    """One noisy exposure: min(count, full_well) / full_well, with a Poisson count.

    Parameters
    ----------
    electrons : array of any shape
        How many electrons each sensor would collect on average.
    full_well : float
        The most electrons that a sensor can hold.
    rng : numpy.random.Generator or int
        A random generator, or a seed for one.

    Returns
    -------
    array of the same shape
        The fraction of each well that is filled, from 0 to 1.

    Examples
    --------
    >>> print(expose([0, 1e6], full_well=1000, rng=0))
    [0. 1.]
    """
    mean = as_not_negative(electrons, "electrons")
    full_well = as_number(full_well, "full_well", 1, 1e12)
    # Any mean above this fills the well for certain, and NumPy refuses huge ones.
    count = as_generator(rng).poisson(np.minimum(mean, 2 * full_well + 1000))
    return np.minimum(count, full_well) / full_well


def sample(scenes: ArrayLike, shape: tuple[int, int], name: str) -> Floats:
    """Average scenes of shape (..., rows, columns) over pixels: shape (..., M, N)."""
    scenes = as_floats(as_stack(scenes, name), name)
    rows, columns = as_shape(shape)
    if scenes.shape[-2:] == (rows, columns):
        return scenes
    # Resize them as one tall picture. No new pixel covers parts of two scenes.
    tall = scenes.reshape(-1, scenes.shape[-1])
    small = resize(tall, (len(tall) // scenes.shape[-2] * rows, columns), "area")
    return small.reshape(*scenes.shape[:-2], rows, columns)


def capture(
    light: ArrayLike,
    shape: tuple[int, int],
    electrons: float,
    rng: np.random.Generator | int,
) -> Floats:
    """Photograph scenes with an M × N array of noisy sensors.

    Each sensor averages the light over its patch, and counts electrons as in `expose`.

    Parameters
    ----------
    light : array of shape (..., rows, columns)
        Illumination times reflectance, i × r. A value of 1 just fills a sensor's well.
    shape : (int, int)
        M and N.
    electrons : float
        How many electrons a scene of 1s frees on average, in all the sensors together.
    rng : numpy.random.Generator or int
        A random generator, or a seed for one.

    Returns
    -------
    array of shape (..., M, N)
        The fraction of each well that is filled, from 0 to 1.

    Examples
    --------
    >>> print(capture([[0.1, 0.3, 0.8, 0.8]], (1, 2), 1e8, rng=0).round(2))
    [[0.2 0.8]]
    """
    mean = as_not_negative(sample(light, shape, "light"), "light")
    sensors = mean.shape[-2] * mean.shape[-1]
    full_well = as_number(electrons, "electrons", sensors, 1e12) / sensors
    return expose(full_well * mean, full_well, rng)
