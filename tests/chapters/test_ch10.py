"""Chapter 10: the models of the eye and the screen, and what the explorers show."""

import io

import numpy as np
import pytest
import scipy
from PIL import Image
from skimage.color import rgb2xyz

from bayesnb import explorers, imaging, plots


def moved(explorer, **values):
    for name, value in values.items():
        explorer.controls[name].value = value
    assert explorer.error is None
    return explorer.readout


def shown(picture):
    return np.asarray(Image.open(io.BytesIO(picture.frame)).convert("L"))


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


def test_a_mark_outside_the_image_is_named():
    with pytest.raises(ValueError, match=r"places\['eye'\]'s row"):
        plots.marked_pixels(np.zeros((4, 7)), {"eye": (5, 1)}, alt="")


def test_a_nearer_letter_is_larger_and_needs_a_shorter_focal_length():
    eye = explorers.eye_optics()
    assert "2.04 mm" in eye.readout and "sharp" in eye.readout
    assert "4.08 mm\nThe rays meet 0.61 mm behind" in moved(eye, distance=25)
    assert "4.08 mm\nThe rays meet on the retina" in moved(eye, focal_length=15.9)


def test_each_scene_looks_the_same_at_its_own_level_and_blank_at_the_far_one():
    def scenes(power):
        moved(window, power=power)
        return [shown(window)[57:219, x + 4 : x + 166] for x in (85, 285, 485)]

    window = explorers.adaptation_window()
    night, day = scenes(-2), scenes(4)
    assert np.array_equal(night[0], day[2]) and night[0].std() > 40
    assert day[0].max() == 0 and night[2].min() >= 250


def test_the_disc_is_where_the_answer_says_and_exactly_one_step_lighter():
    test = explorers.just_visible_step()
    assert "= 0.035" in moved(test, step=2)
    assert "= 0.017" in moved(test, step=1, reveal=True)
    for trial in range(1, 13):
        place = "ABCD".index(moved(test, trial=trial)[-2])
        assert shown(test)[155, 95:690:170].tolist() == list(128 + np.eye(4)[place])
    assert "= 0.634" in moved(test, background=4)


def test_the_two_squares_are_the_same_gray_in_the_png():
    squares = explorers.simultaneous_contrast()
    row = shown(squares)[175]
    assert row[[50, 650]].tolist() == [18, 238]
    assert set(row[150:210]) == set(row[490:550]) == {128}
    moved(squares, bridge=True)
    assert set(shown(squares)[175, 150:550]) == {128}


def test_the_png_of_a_ramp_holds_no_mach_bands_of_its_own():
    profile = np.interp(np.arange(680), [305, 375], [70, 190]).round()
    ramp = {"ramp": np.tile(profile, (180, 1))}
    row = shown(plots.images(ramp, maximum=255, side=680, alt=""))[100, 10:690]
    assert np.array_equal(row[2:-2], profile[2:-2])
