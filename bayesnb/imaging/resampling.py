"""Zooming and shrinking: new pixel locations, and then their gray levels."""

import numpy as np
from numpy.typing import DTypeLike

from bayesnb.arguments import Array, ArrayLike, as_choice
from bayesnb.imaging.arguments import as_image, as_shape


def resize(image: ArrayLike, shape: tuple[int, int], method: str = "bilinear") -> Array:
    """Zoom or shrink. When n pixels become m, new pixel i lies at (i + ½) n/m − ½.

    Parameters
    ----------
    image : array of shape (rows, columns) or (rows, columns, channels)
    shape : (int, int)
        The new numbers of rows and columns.
    method : {"bilinear", "nearest", "area"}
        Blend the four old pixels around the new centre, copy the closest one, or
        average all those that the new pixel covers. Use "area" to shrink.

    Returns
    -------
    array of shape (new rows, new columns) or (new rows, new columns, channels)
        The resized image, with the same channels and dtype. Integers are rounded.

    Examples
    --------
    >>> print(resize([[0, 100]], (1, 4)))
    [[  0  25  75 100]]
    """
    image, shape = as_image(image), as_shape(shape)
    as_choice(method, "method", ("nearest", "bilinear", "area"))
    if image.ndim == 3:  # one channel at a time
        return np.dstack([resize(c, shape, method) for c in np.moveaxis(image, 2, 0)])
    f = image
    # One axis and then the other. Columns are slower: do them while the rows are few.
    for axis in (1, 0) if shape[0] > len(image) else (0, 1):
        n, m = image.shape[axis], shape[axis]
        x = (np.arange(m) + 0.5) * n / m - 0.5
        if method == "nearest":
            f = f.take(np.floor(x + 0.5).astype(int), axis)
        elif method == "bilinear":
            x = np.maximum(x, 0)  # beyond the outermost centres, hold the edge value
            k = np.floor(x).astype(int)
            f0, f1 = f.take(k, axis), f.take(np.minimum(k + 1, n - 1), axis)
            t = (x - k).astype(_float_type(f))  # how far it is from f0 to f1
            t = t[:, np.newaxis] if axis == 0 else t
            f = f0 + t * np.subtract(f1, f0, dtype=t.dtype)  # uint8 would wrap
        else:
            f = _area_means(f, m, axis)
    return _converted(f, image.dtype)


def _area_means(f: Array, m: int, axis: int) -> Array:
    """Average `f` over m equal cells along an axis: Σ_k w_k f_k.

    The weight w_k is the fraction of the cell that old pixel k covers.
    """
    n, dtype = f.shape[axis], _float_type(f)
    # Lengths are in units of 1/m of an old pixel, so that every edge is an integer.
    # They reach n × m, which may not fit in 32 bits.
    start = np.arange(m, dtype=np.int64) * n
    first, last = start // m, (start + n - 1) // m
    k = first + np.arange((last - first).max() + 1)[:, np.newaxis]  # a column a cell
    overlap = np.minimum((k + 1) * m, start + n) - np.maximum(k * m, start)
    weights = np.expand_dims(np.maximum(overlap, 0) / n, 2 - axis).astype(dtype)
    pixels = np.minimum(k, n - 1).astype(np.intp)
    # Add it up as f_0 + Σ_k w_k (f_k − f_0), so that a flat area stays exactly flat.
    mean = f0 = f.take(pixels[0], axis).astype(dtype, copy=False)
    for pixel, weight in zip(pixels[1:], weights[1:], strict=True):
        term = f.take(pixel, axis).astype(dtype, copy=False)
        term -= f0
        term *= weight
        mean = np.add(term, mean, out=term)
    return mean


def _float_type(image: Array) -> DTypeLike:
    """The smaller of the two float types that is precise enough to blend this image."""
    if image.dtype.kind in "iu" and image.itemsize == 8:
        largest = max(int(image.max()), -int(image.min()))
        if largest > 2**52:
            raise ValueError(f"image has {largest}, which is too large to blend")
    return np.float32 if image.itemsize == 1 or image.dtype == "f4" else np.float64


def _converted(values: Array, dtype: DTypeLike) -> Array:
    """`values` in this dtype. Fractions are rounded, in place, and not cut off."""
    if values.dtype.kind == "f" and np.dtype(dtype).kind != "f":
        np.rint(values, out=values)
    return values.astype(dtype, copy=False)
