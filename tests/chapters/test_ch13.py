"""What chapter 13 says can be measured and seen."""

import io

import numpy as np
import pytest
from PIL import Image
from skimage.measure import block_reduce

from bayesnb import datasets, explorers, imaging, plots


def moved(explorer, **values):
    for name, value in values.items():
        explorer.controls[name].value = value
    assert explorer.error is None
    return explorer


def panel(picture, index):
    """The gray pixels inside one panel of the PNG."""
    frame = np.asarray(Image.open(io.BytesIO(picture.frame)).convert("L"))
    left, bottom, right, top = (
        picture.figure.axes[index].bbox.extents.round().astype(int)
    )
    return frame[len(frame) - top : len(frame) - bottom, left:right].astype(int)


def test_1024_by_1024_with_8_bits_takes_8_388_608_bits():
    levels = imaging.quantize(np.random.default_rng(0).random((1024, 1024)), bits=8)
    assert np.unpackbits(levels).size == 8_388_608
    # The explorer stops at 256 × 256, a sixteenth of that.
    storage = moved(explorers.pixels_and_bits(levels), block=1, bits=8).readout
    assert f"{8_388_608 // 16:,} bits = 65,536 bytes" in storage


def test_the_two_conventions_differ_by_at_most_one_level():
    f = np.linspace(0, 1, 10_001)
    for k in range(1, 9):
        assert np.abs(imaging.quantize(f, k) - np.round((2**k - 1) * f)).max() <= 1


def test_only_more_samples_bring_the_stripes_back():
    line = explorers.scan_line()
    assert line.readout.endswith("0.109")
    assert moved(line, bits=8).readout.endswith("0.099")
    for samples, visible in [(16, False), (32, False), (64, True)]:
        stripes = panel(moved(line, samples=samples), 1)[15, 4 * 45 : 4 * 70]
        assert (np.ptp(stripes) > 80) == visible


@pytest.mark.parametrize(
    ("settings", "seen"),
    [
        ({}, [(True, True), (False, True), (False, False)]),
        ({"sensors": 40}, [(True, True)] * 3),
        ({"sensors": 100, "blur": 3}, [(False, False)] * 3),
    ],
)
def test_which_arrangement_sees_the_rays_and_the_stripes(settings, seen):
    limits = moved(explorers.sampling_limits(), step=0.2, **settings)
    images = [panel(limits, index) for index in range(3)]
    assert seen == [
        (np.ptp(image[80:120, 10]) > 40, np.ptp(image[100, 150:195]) > 40)
        for image in images
    ]


def test_the_blocks_in_the_png_are_the_quantized_means_at_a_whole_zoom():
    photo = imaging.resize(datasets.photograph("camera"), (256, 256), "area")
    explorer = moved(explorers.pixels_and_bits(), block=8, bits=4)
    levels = np.floor(block_reduce(photo / 255, 8, np.mean) * 16)
    expected = np.kron(17 * levels, np.ones((8, 8)))
    assert np.array_equal(panel(explorer, 1)[2:-2, 2:-2], expected[2:-2, 2:-2])
    for block, bits in [(1, 2), (2, 8)]:
        assert "131,072 bits" in moved(explorer, block=block, bits=bits).readout


def test_four_bits_leave_many_false_contours_on_the_flank():
    down_the_flank = datasets.belt_scene(np.arange(32, 88, 0.5), 102)
    assert np.abs(np.diff(down_the_flank)).max() < 1 / 255
    assert np.count_nonzero(np.diff(imaging.quantize(down_the_flank, 4))) >= 4


@pytest.mark.parametrize(
    ("budget", "block", "bits", "error", "is_best"),
    [
        (22_500, 2, 1, "0.140", False),
        (22_500, 6, 8, "0.074", False),
        (22_500, 4, 4, "0.063", True),
        (90_000, 2, 4, "0.041", True),
    ],
)
def test_the_errors_within_a_budget(budget, block, bits, error, is_best):
    explorer = moved(explorers.bit_budget(), budget=budget, block=block)
    assert f"k = {bits} " in explorer.readout and explorer.readout.endswith(error)
    photo = imaging.resize(datasets.photograph("camera"), (300, 300), "area") / 255
    stored = (np.floor(block_reduce(photo, block, np.mean) * 2**bits) + 0.5) / 2**bits
    difference = np.kron(stored, np.ones((block, block))) - photo
    assert f"{np.sqrt(np.mean(difference**2)):.3f}" == error
    others = [moved(explorer, block=b).readout for b in (2, 3, 4, 5, 6, 10)]
    assert (min(each.split()[-1] for each in others) == error) == is_best


def test_bad_input_is_named():
    with pytest.raises(ValueError, match=r"^spacing"):
        plots.two_sampled_waves(5, 20, 0)
    with pytest.raises(ValueError, match=r"^quantizer"):
        explorers.scan_line(3)
