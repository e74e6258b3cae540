"""Quantization: from amplitudes to a few gray levels."""

import numpy as np

from bayesnb.arguments import Array, ArrayLike, as_integer, as_numbers, require
from bayesnb.imaging.arguments import white_of


def quantize(image: ArrayLike, bits: int, maximum: float | None = None) -> Array:
    """The gray level of each value, when the range is cut into L = 2ᵏ equal bins.

    Parameters
    ----------
    image : array of any shape
        Values from 0 to `maximum`.
    bits : int
        k, from 1 to 16.
    maximum : float, optional
        The value of white. By default it is 255 for uint8, 65535 for uint16 and 1 for
        floats. For other integers you must give it.

    Returns
    -------
    array of the same shape
        Levels from 0 to L − 1, as uint8, or as uint16 above 8 bits.

    Examples
    --------
    >>> print(quantize([0.0, 0.3, 0.5, 1.0], bits=2))
    [0 1 2 3]
    """
    values = as_numbers(image, "image")
    levels = 2 ** as_integer(bits, "bits", 1, 16)
    white = white_of(values, maximum)
    if values.dtype.kind == "f":
        white = float(values.dtype.type(white))  # 0.1 in single precision exceeds 0.1
    if values.size and not 0 <= values.min() <= float(values.max()) <= white:
        inside = (values >= 0) & (values <= np.float64(white))
        require(inside, values, f"image must lie from 0 to the maximum, {white:g}")
    # The integers 0 … 255 are 256 values, so their range is one wider than white.
    span = white if values.dtype.kind in "bf" else np.floor(white) + 1
    scaled = np.multiply(values, levels, dtype=float)
    scaled /= span
    # White itself would be level L, so it goes in the last bin.
    return np.minimum(scaled, levels - 1).astype(np.uint8 if bits <= 8 else np.uint16)
