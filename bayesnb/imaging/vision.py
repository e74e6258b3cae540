"""From light to what is seen: simple models of the eye and of a screen."""

import numpy as np

from bayesnb.arguments import Array, ArrayLike, Floats, require
from bayesnb.imaging.arguments import as_not_negative, as_positive, require_matching

LENS_TO_RETINA = 17.0  # mm
GAMMA = 2.2  # close to the sRGB curve, which most screens follow


def retinal_size(size: ArrayLike, distance: ArrayLike) -> Floats:
    """The size of an object's image on the retina: 17 mm × size / distance.

    Parameters
    ----------
    size, distance : float or array
        The object's size and its distance from the eye, in the same unit.

    Returns
    -------
    float or array
        The size of the image, in mm.

    Examples
    --------
    >>> print(retinal_size(15, 100).round(2))
    2.55
    """
    h, d = as_not_negative(size, "size"), as_positive(distance, "distance")
    require_matching(size=size, distance=distance)
    return LENS_TO_RETINA * h / d


def receptor_response(light: ArrayLike, level: ArrayLike) -> Floats:
    """The response of a model receptor in the eye: light / (light + level).

    Parameters
    ----------
    light : float or array
        The intensity that falls on the receptor.
    level : float or array
        The intensity to which it is adapted, in the same unit.

    Returns
    -------
    float or array
        The response, from 0 to 1.

    Examples
    --------
    >>> print(receptor_response([0, 10, 90], level=10))
    [0.  0.5 0.9]
    """
    x, x0 = as_not_negative(light, "light"), as_positive(level, "level")
    require_matching(light=light, level=level)
    return x / (x + x0)


def screen_light(gray: ArrayLike) -> Floats:
    """The light that a model screen gives for a gray level: `(gray / 255) ** 2.2`.

    Parameters
    ----------
    gray : float or array
        Gray levels from 0 to 255.

    Returns
    -------
    float or array
        The light, as a fraction of the light of white.

    Examples
    --------
    >>> print(screen_light([0, 128, 255]).round(2))
    [0.   0.22 1.  ]
    """
    gray = as_not_negative(gray, "gray")
    require(gray <= 255, gray, "gray must be at most 255")
    return (gray / 255) ** GAMMA


def screen_gray(light: ArrayLike) -> Array:
    """The gray level that gives this light on the screen: `255 * light ** (1 / 2.2)`.

    Parameters
    ----------
    light : float or array
        A fraction of the light of white. Anything above 1 is shown as white.

    Returns
    -------
    array of uint8, of the same shape
        Gray levels, rounded.

    Examples
    --------
    >>> print(screen_gray([0, 0.5, 1, 3]))
    [  0 186 255 255]
    """
    light = np.minimum(as_not_negative(light, "light"), 1)
    return np.rint(255 * light ** (1 / GAMMA)).astype(np.uint8)


def relative_luminance(
    reflectance: ArrayLike, lamp: ArrayLike, sensitivity: ArrayLike
) -> Floats:
    """The luminance of a surface, as a fraction of white's: Σ r i V / Σ i V.

    Parameters
    ----------
    reflectance : array of shape (..., wavelengths)
        r, the fraction of the light that the surface reflects.
    lamp : array of shape (wavelengths,)
        i, the power of the lamp.
    sensitivity : array of shape (wavelengths,)
        V, the sensitivity of the eye.

    Returns
    -------
    float or array of shape (...)

    Examples
    --------
    >>> print(relative_luminance([1.0, 0.2], lamp=[1, 3], sensitivity=[1, 1]).round(2))
    0.4
    """
    r, i = as_not_negative(reflectance, "reflectance"), as_not_negative(lamp, "lamp")
    V = as_not_negative(sensitivity, "sensitivity")
    if i.ndim != 1 or not r.shape[-1:] == i.shape == V.shape:
        raise ValueError(
            "reflectance, lamp and sensitivity need a value for each wavelength, but "
            f"have shapes {r.shape}, {i.shape} and {V.shape}"
        )
    require_matching(reflectance=reflectance, lamp=lamp, sensitivity=sensitivity)
    if not (i * V).any():
        raise ValueError("lamp gives no light where sensitivity is above 0")
    return r @ (i * V) / (i * V).sum()
