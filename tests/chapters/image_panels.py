"""Comparing one panel of a picture's PNG with the image that it should show."""

import numpy as np

from tests.pictures import labels_in, pixels_of

INSIDE_FRAME = np.s_[2:-2, 2:-2]


def panel(picture, index):
    """The pixels of one panel, as rows of RGB from 0 to 255."""
    pixels = pixels_of(picture).astype(int)
    box = picture.figure.axes[index].bbox
    left, bottom, right, top = box.extents.round().astype(int)
    return pixels[len(pixels) - top : len(pixels) - bottom, left:right]


def cells(picture, index, shape, at=0.5):
    """The RGB in each cell of a grid over a panel, `at` this far down and across it."""
    pixels = panel(picture, index)
    rows, columns = (
        ((np.arange(count) + at) * size / count).astype(int)
        for count, size in zip(shape, pixels.shape, strict=False)
    )
    return pixels[np.ix_(rows, columns)]


def assert_shows(picture, index, image, atol=0.501, hidden=()):
    """The panel is this gray or RGB image, from 0 to 255, enlarged by whole factors.

    `hidden` lists the slices of the panel that have something drawn over them.
    """
    pixels, image = panel(picture, index), np.atleast_3d(image).astype(float)
    zoom, left_over = np.divmod(pixels.shape[:2], image.shape[:2])
    assert not left_over.any(), (pixels.shape, image.shape)
    difference = np.abs(pixels - np.kron(image, np.ones((*zoom, 1))))
    for part in hidden:
        difference[part] = 0
    assert difference[INSIDE_FRAME].max() <= atol


def assert_titled(picture, index, word):
    """This panel's title, and so not another's, names what was found in it."""
    assert any(word in text for text, _ in labels_in(picture.figure.axes[index]))
