"""A simulated scene that is continuous: it has a value at every point, and no pixels."""

import numpy as np

from bayesnb.arguments import ArrayLike, Floats, as_floats
from bayesnb.imaging.arguments import require_matching


def belt_scene(x: ArrayLike, y: ArrayLike) -> Floats:
    """The intensity f(x, y) at any point of a scene that shows a fish on a belt.

    The fish lies within 120 × 160 mm. The stripes on its body and the rays of its tail
    repeat every 5 mm.

    Parameters
    ----------
    x, y : float or array
        The distances down and across, in mm. Arrays are broadcast together.

    Returns
    -------
    array
        The intensity at each point, from 0 to 1.

    Examples
    --------
    >>> print(belt_scene(60, [0, 100]).round(2))
    [0.12 0.78]
    """
    given = {"x": x, "y": y}
    x, y = as_floats(x, "x"), as_floats(y, "y")
    require_matching(**given)
    down = x - 60
    body = _inside(32 * (1 - np.hypot(down / 32, (y - 94) / 58)))
    tail = _inside(np.minimum(np.minimum(y - 7, 44 - y), 36 - 0.7 * y - np.abs(down)))
    eye = _inside(4 - np.hypot(x - 54, y - 134))
    skin = 0.53 + 0.15 * np.tanh(down / 20) + 0.25 * np.exp(-(((y - 102) / 22) ** 2))
    stripes = 0.22 * np.sin(2 * np.pi * y / 5) * _inside(80 - y)
    rays = 0.47 + 0.22 * np.sin(2 * np.pi * x / 5)
    scene = np.full_like(body, 0.12)
    for cover, shade in ((tail, rays), (body, skin + stripes), (eye, 0.05)):
        scene = scene + cover * (shade - scene)
    return np.asarray(scene)


def _inside(depth: Floats) -> Floats:
    """1 well inside a shape and 0 well outside, with an edge about a millimetre wide."""
    return 0.5 + 0.5 * np.tanh(2.5 * depth)
