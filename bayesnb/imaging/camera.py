"""A simulated camera, up to its converter, for many scenes at once."""

import numpy as np
from numpy.typing import ArrayLike

from bayesnb.arguments import Floats, as_floats, as_integer, as_number, require
from bayesnb.imaging.arguments import as_two_items
from bayesnb.imaging.resampling import resize
from bayesnb.imaging.sensor import expose


def sample(scenes: ArrayLike, shape: tuple[int, int], name: str) -> Floats:
    """Average scenes of shape (..., rows, columns) over pixels: shape (..., M, N)."""
    scenes = as_floats(scenes, name)
    if scenes.ndim < 2 or scenes.size == 0:
        raise ValueError(
            f"{name} must have shape (..., rows, columns) and not be empty, but has "
            f"shape {scenes.shape}"
        )
    rows, columns = (as_integer(n, "shape", 1) for n in as_two_items(shape, "shape"))
    if scenes.shape[-2:] == (rows, columns):
        return scenes
    # In one tall picture, no new pixel straddles two scenes.
    tall = scenes.reshape(-1, scenes.shape[-1])
    small = resize(tall, (len(tall) // scenes.shape[-2] * rows, columns), "area")
    return small.reshape(*scenes.shape[:-2], rows, columns)


def capture(
    light: ArrayLike,
    shape: tuple[int, int],
    electrons: float,
    rng: np.random.Generator | int,
) -> Floats:
    """The share of each well that fills, when an M × N array of sensors sees `light`.

    `light` is i × r, of shape (..., rows, columns). A scene of 1s frees `electrons` in
    all, on average, and just fills the wells. The result has shape (..., M, N).

    >>> print(capture([[0.1, 0.3, 0.8, 0.8]], (1, 2), 1e8, rng=0).round(2))
    [[0.2 0.8]]
    """
    mean = sample(light, shape, "light")
    require(mean >= 0, mean, "light must not be negative")
    sensors = shape[0] * shape[1]
    full_well = as_number(electrons, "electrons", sensors, 1e12) / sensors
    return expose(full_well * mean, full_well, rng)
