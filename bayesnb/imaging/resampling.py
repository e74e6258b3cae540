"""Zooming and shrinking: new pixel locations, and then their gray levels.

Along an axis of n pixels that becomes m, the centre of new pixel i lies at
(i + ½) n/m − ½ in the old pixels' coordinates. Each method treats one axis at a time.
"""

import numpy as np
from numpy.typing import ArrayLike

from bayesnb.arguments import Array, as_choice, as_integer
from bayesnb.imaging.arguments import MAX_PIXELS, as_image, as_two_items

BLOCK_NUMBERS = 65_536  # worked on at a time, so that they stay in the cache

# For each new pixel, a column of old pixels' indices and a column of their weights.
Taps = tuple[Array, Array]


def resize(image: ArrayLike, shape: tuple[int, int], method: str = "bilinear") -> Array:
    """The image with `shape` = (rows, columns), in its own dtype.

    "nearest" copies the closest old pixel. "bilinear" blends the four around the new
    centre, repeating the edges. "area" averages all that the new pixel covers, and is
    the one to shrink with. Integers are rounded; channels are resized alike.

    >>> print(resize([[0, 100]], (1, 4)), resize([[0, 1, 2, 3, 4]], (1, 3), "nearest"))
    [[  0  25  75 100]] [[0 2 4]]
    """
    image = as_image(image)
    as_choice(method, "method", ("nearest", "bilinear", "area"))
    rows, columns = (as_integer(n, "shape", 1) for n in as_two_items(shape, "shape"))
    if rows * columns > MAX_PIXELS:
        raise ValueError(f"shape {rows} × {columns} is over {MAX_PIXELS:,} pixels")
    if method == "nearest":
        down, across = _nearest(len(image), rows), _nearest(image.shape[1], columns)
        if rows < len(image):
            return image.take(down, axis=0).take(across, axis=1)
        return image.take(across, axis=1).take(down, axis=0)
    if image.dtype.kind in "iu" and image.itemsize == 8:
        largest = max(int(image.max()), -int(image.min()))
        if largest > 2**52:
            raise ValueError(
                f"image has {largest}, which is too large to blend exactly"
            )
    taps = _linear if method == "bilinear" else _area
    return _resample(image, taps(len(image), rows), taps(image.shape[1], columns))


def _nearest(old: int, new: int) -> Array:
    """The old pixel under each new centre, in integers so that no rounding can stray."""
    return (2 * np.arange(new) + 1) * old // (2 * new)


def _linear(old: int, new: int) -> Taps:
    """The old pixels on either side of each new centre, the nearer weighing more."""
    centre = np.clip((np.arange(new) + 0.5) * old / new - 0.5, 0, old - 1)
    left = centre.astype(int)
    t = centre - left
    return np.array([left, np.minimum(left + 1, old - 1)]), np.array([1 - t, t])


def _area(old: int, new: int) -> Taps:
    """The old pixels that each new one overlaps, weighted by the overlap."""
    # In units of 1/new of an old pixel, every edge is an integer.
    start = np.arange(new) * old
    first, last = start // new, (start + old - 1) // new
    index = first + np.arange((last - first).max() + 1)[:, np.newaxis]
    overlap = np.minimum((index + 1) * new, start + old) - np.maximum(
        index * new, start
    )
    return np.minimum(index, old - 1), overlap.clip(0) / old


def _resample(image: Array, down: Taps, across: Taps) -> Array:
    """Apply the taps along both axes, to a band of new rows at a time."""
    rows, columns = down[0].shape[1], across[0].shape[1]
    channels = image[0, 0].size
    work = (
        np.float32 if image.itemsize == 1 or image.dtype == np.float32 else np.float64
    )
    # With the channels laid side by side, every operation runs along a whole row.
    flat = image.reshape(len(image), -1)
    index = (across[0][..., np.newaxis] * channels + np.arange(channels)).reshape(
        len(across[0]), -1
    )
    across = index, across[1].repeat(channels, axis=1).astype(work)
    result = np.empty((rows, columns * channels), image.dtype)
    step = max(BLOCK_NUMBERS // max(flat.shape[1], result.shape[1]), 8)
    for top in range(0, rows, step):
        index, weights = (part[:, top : top + step] for part in down)
        first, last = index.min(), index.max()
        band, taps = (
            flat[first : last + 1],
            (index - first, weights[..., np.newaxis].astype(work)),
        )
        if rows > len(image):  # go across first, while there are fewer rows
            blended = _blend(_blend(band, across, 1), taps, 0)
        else:
            blended = _blend(_blend(band, taps, 0), across, 1)
        if image.dtype.kind != "f":
            np.rint(blended, out=blended)
        result[top : top + step] = blended
    return result.reshape(rows, columns, *image.shape[2:])


def _blend(values: Array, taps: Taps, axis: int) -> Array:
    """Σ_k w_k v_k, written as v_0 + Σ_k w_k (v_k − v_0) so that flat areas stay exact."""
    index, weights = taps
    first = values.take(index[0], axis).astype(weights.dtype, copy=False)
    total = first
    for pixels, weight in zip(index[1:], weights[1:], strict=True):
        term = values.take(pixels, axis).astype(weights.dtype, copy=False)
        term -= first
        term *= weight
        term += total
        total = term
    return total
