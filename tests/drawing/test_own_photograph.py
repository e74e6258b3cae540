"""The explorers of chapters 12 and 13 take a student's photograph, whatever its size."""

import io
import weakref

import numpy as np
import pytest
from PIL import Image

from bayesnb import explorers, imaging
from bayesnb.drawing.own_photograph import working_copy

MAKERS = [
    explorers.moving_lamp,
    explorers.sensor_exposure,
    explorers.pixels_and_bits,
    explorers.bit_budget,
]


@pytest.mark.parametrize("make", MAKERS)
@pytest.mark.parametrize(
    ("shape", "dtype", "white"),
    [
        ((1, 1), np.uint8, 255),
        ((1, 5000), np.uint16, 65535),
        ((5000, 2), np.float32, 1),
        ((37, 53), np.float64, 1),
        ((3000, 4000), np.uint8, 255),
    ],
)
def test_any_photograph_is_reduced_once_and_then_let_go(make, shape, dtype, white):
    image = np.full(shape, white, dtype)
    image[: shape[0] // 2] = 0
    explorer, original = make(image), weakref.ref(image)
    del image
    assert original() is None, "a frame's cost could depend on the photograph's size"
    assert "do not fit" not in explorer.readout
    for control in explorer.controls.values():
        has_options = hasattr(control, "options")
        for end in (0, -1):
            if has_options:
                control.index = range(len(control.options))[end]
            else:
                control.value = (control.min, control.max)[end]
            assert explorer.error is None
    width, height = Image.open(io.BytesIO(explorer.frame)).size
    assert width <= 720 and height <= 420


def test_every_type_gives_the_same_working_copy(tmp_path):
    gray = np.random.default_rng(0).integers(0, 256, (40, 60), dtype=np.uint8)
    Image.fromarray(gray.astype(np.uint16) * 257).save(tmp_path / "deep.png")
    means = gray.reshape(10, 4, 15, 4).mean(axis=(1, 3)) / 255
    for image in (gray, gray / 255, imaging.read_image(tmp_path / "deep.png")):
        np.testing.assert_allclose(working_copy(image, 15, 15), means, atol=0.51 / 255)


@pytest.mark.parametrize("make", MAKERS)
@pytest.mark.parametrize(
    "image", ["a.jpg", [[0, 300]], [[1.5]], [[np.nan]], [[]], np.zeros((2, 2, 3))]
)
def test_what_is_not_a_gray_image_is_refused_by_name(make, image):
    with pytest.raises(ValueError, match=r"^image"):
        make(image)
