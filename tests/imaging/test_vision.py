"""The models of the eye and the screen, against SciPy and scikit-image."""

import numpy as np
import pytest
import scipy
from skimage.color import rgb2xyz

from bayesnb import imaging


def test_a_15_m_tree_at_100_m_makes_a_retinal_image_of_2_55_mm():
    assert imaging.retinal_size(15, 100) == pytest.approx(2.55)
    assert imaging.retinal_size([1500, 30], [10_000, 200]) == pytest.approx([2.55] * 2)


def test_the_response_is_a_logistic_curve_of_the_log_ratio(rng):
    light, level = 10 ** rng.uniform(-5, 5, (2, 50))
    expected = scipy.special.expit(np.log(light / level))
    assert imaging.receptor_response(light, level) == pytest.approx(expected)


def test_the_model_screen_is_near_srgb_and_inverts_exactly():
    levels = np.arange(256, dtype=np.uint8)
    srgb = rgb2xyz(np.column_stack([levels] * 3))[:, 1]
    assert imaging.screen_light(levels) == pytest.approx(srgb, abs=0.01)
    assert np.array_equal(imaging.screen_gray(imaging.screen_light(levels)), levels)


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (imaging.retinal_size, (1, 0), "distance must be above 0"),
        (imaging.retinal_size, (-1, 1), "size must not be negative"),
        (imaging.retinal_size, ([1, 2], [1, 2, 3]), "size and distance have shapes"),
        (imaging.receptor_response, (1, 0), "level must be above 0"),
        (imaging.screen_light, (256,), "gray must be at most 255"),
        (imaging.screen_gray, (np.nan,), "light must be finite"),
    ],
)
def test_bad_input_is_named(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        function(*arguments)
