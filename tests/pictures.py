"""Reading what a picture or an explorer really shows."""

import contextlib
import io

import numpy as np
from matplotlib.colors import same_color, to_rgb
from PIL import Image

from bayesnb.drawing.style import LOOKS


def moved(explorer, **values):
    """The explorer, with these controls set."""
    for name, value in values.items():
        explorer.controls[name].value = value
        assert explorer.error is None, (values, explorer.error)
    return explorer


@contextlib.contextmanager
def drawn(explorer, **values):
    """Its axes with this frame's artists on them, which the engine would have removed."""
    current = {
        name: each.value for name, each in moved(explorer, **values).controls.items()
    }
    with explorer._painter.temporary_artists():
        explorer.draw(**current)
        yield explorer.figure.axes


def lines_in(ax, color=None):
    """The (n, 2) points of each line on the axes, or of those in one colour."""
    return [
        np.asarray(line.get_xydata())
        for line in ax.lines
        if color is None or same_color(line.get_color(), color)
    ]


def pixels_of(picture):
    """The PNG that the reader sees, as rows of RGB."""
    return np.asarray(Image.open(io.BytesIO(picture.frame)).convert("RGB"))


def colour_at(picture, x, y, panel=0):
    """The PNG's colour at a point of one panel, as RGB from 0 to 1."""
    pixels = pixels_of(picture)
    across, up = picture.figure.axes[panel].transData.transform((x, y))
    return pixels[int(len(pixels) - up), int(across)] / 255


def tinted_as(picture, x, y, panel=0):
    """The index of the class whose colour, however pale, is at a point. None if no class's."""
    ink = 1 - colour_at(picture, x, y, panel)
    if ink.max() - ink.min() < 0.02:
        return None
    inks = 1 - np.array([to_rgb(look.color) for look in LOOKS])
    likeness = inks @ ink / np.linalg.norm(inks, axis=1) / np.linalg.norm(ink)
    return int(likeness.argmax()) if likeness.max() > 0.99 else None
