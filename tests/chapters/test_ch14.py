"""Chapter 14's explorers: what the text says they show, and the reader's own images."""

import io
import re

import numpy as np
import pytest
from PIL import Image
from scipy import interpolate, ndimage

from bayesnb import datasets, explorers, imaging
from bayesnb.chapters import ch14_zooming_and_shrinking as chapter

PHOTOGRAPH_EXPLORERS = [explorers.zoomed_photograph, explorers.shrunk_photograph]


def moved(explorer, **values):
    for name, value in values.items():
        explorer.controls[name].value = value
        assert explorer.error is None
    return explorer.readout


def last_line(readout):
    return [float(each) for each in re.findall(r"\d+\.?\d*", readout.splitlines()[-1])]


def panel(explorer, index):
    """The pixels of one panel, as they are in the PNG."""
    frame = np.asarray(Image.open(io.BytesIO(explorer.frame)).convert("L"))
    left, bottom, right, top = explorer.figure.axes[index].bbox.extents.round()
    return frame[::-1][int(bottom) : int(top), int(left) : int(right)][::-1]


def test_only_multiples_of_three_copy_every_row_equally():
    grid = explorers.new_grid()
    copies = {m: last_line(moved(grid, columns=m))[3:] for m in range(1, 13)}
    assert [m for m in copies if len(set(copies[m])) == 1] == [3, 6, 9, 12]
    assert (copies[7], copies[2]) == ([2, 3, 2], [1, 0, 1])


def test_the_patch_is_bilinear_and_misses_a_corner_without_its_cross_term():
    patch = explorers.bilinear_patch()
    oracle = interpolate.RegularGridInterpolator([[0, 1]] * 2, [[20, 120], [60, 240]])
    for x, y in [(0.75, 0.25), (0.1, 0.9), (0.5, 0.5)]:
        assert f"= {oracle((x, y)):.1f}" in moved(patch, x=x, y=y)
    assert "= 110.0" in patch.readout
    assert last_line(moved(patch, twist=False)) == [160, 240]
    assert "+ 0 xy" in moved(patch, twist=True, corner=160)


@pytest.mark.parametrize(("factor", "jumps"), [(4, [186, 47]), (16, [162, 11])])
def test_the_png_holds_the_zoomed_pixels_themselves(factor, jumps):
    zoom = explorers.zoomed_photograph()
    assert last_line(moved(zoom, factor=factor)) == jumps
    size = 336 // factor
    part = datasets.photograph("camera")[153 - size // 2 :, 266 - size // 2 :]
    part = part[:size, :size].astype(float)
    for order in (0, 1):
        expected = ndimage.zoom(
            part, factor, order=order, grid_mode=True, mode="nearest"
        )
        assert np.abs(panel(zoom, order) - expected)[2:-2, 2:-2].max() <= 0.501


def test_the_png_holds_the_shrunken_pixels_themselves():
    shrink = explorers.shrunk_photograph()
    blocks = datasets.photograph("brick")[32:480, 32:480].reshape(56, 8, 56, 8)
    parts = [blocks[:, 4:5, :, 4:5], blocks[:, 3:5, :, 3:5], blocks]
    for index, part in enumerate(parts):
        expected = np.kron(part.mean(axis=(1, 3)), np.ones((4, 4)))
        assert np.abs(panel(shrink, index) - expected)[2:-2, 2:-2].max() <= 0.501
    assert last_line(moved(shrink, shift=1)) == [5.8, 5.0, 2.4]
    moved(shrink, factor=2)
    assert np.array_equal(panel(shrink, 1)[2:-2, 2:-2], panel(shrink, 2)[2:-2, 2:-2])


def test_a_students_function_draws_the_third_panel():
    own = explorers.shrunk_photograph(average=lambda image, k: image[::k, ::k] * 0)
    assert not panel(own, 2)[2:-2, 2:-2].any()
    wrong = explorers.shrunk_photograph(average=lambda image, k: image)
    assert "must have shape (56, 56)" in str(wrong.error)


@pytest.mark.parametrize("make", PHOTOGRAPH_EXPLORERS)
@pytest.mark.parametrize(
    ("shape", "dtype"),
    [
        ((1, 1), np.uint8),
        ((1, 5000), np.uint16),
        ((5000, 2), float),
        ((37, 23), np.float32),
        ((3000, 4000), np.uint8),
    ],
)
def test_any_image_is_reduced_once_and_works_at_the_extremes(
    make, shape, dtype, rng, monkeypatch
):
    noise = rng.integers(0, 256, shape, np.uint8)
    image = noise.astype(dtype) if np.dtype(dtype).kind == "u" else noise / dtype(255)
    explorer, sizes = make(image), []

    def watched(image, *rest):
        sizes.append(image.size)
        return imaging.resize(image, *rest)

    monkeypatch.setattr(chapter, "resize", watched)
    for name, control in explorer.controls.items():
        ends = getattr(control, "options", None) or (control.min, control.max)
        for value in (ends[0], ends[-1]):
            moved(explorer, **{name: value})
    assert max(sizes) <= 448**2


@pytest.mark.parametrize("make", PHOTOGRAPH_EXPLORERS)
def test_each_kind_of_image_has_its_own_white(make, rng):
    image = rng.integers(0, 256, (30, 40), np.uint8)
    kinds = [image, image.astype(np.uint16) * 257, image / 255]
    assert len({make(each).frame for each in kinds}) == 1


@pytest.mark.parametrize("make", PHOTOGRAPH_EXPLORERS)
@pytest.mark.parametrize(
    "image",
    ["mine.jpg", np.zeros((4, 4, 3)), np.zeros((0, 4)), [[255.0]], [[np.nan]], [[7]]],
)
def test_a_bad_image_is_refused_by_name(make, image):
    with pytest.raises(ValueError, match=r"^image must"):
        make(image)
