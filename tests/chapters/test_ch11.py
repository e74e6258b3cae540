"""Chapter 11: the spectra, their luminances and colours, and what the explorers say."""

import numpy as np
import pytest
from scipy import constants
from skimage.color import xyz2rgb

from bayesnb import datasets, explorers, imaging, plots
from bayesnb.chapters.ch11_light_and_spectrum import _screen_colors as screen_colors

CIE = datasets.cie()
PATCHES = np.array(list(datasets.color_checker().values()))


def readout(explorer, **values):
    for name, value in values.items():
        explorer.controls[name].value = value
    return explorer.readout


def test_the_spectra_share_one_grid():
    assert np.array_equal(CIE.wavelength, np.arange(380, 781, 5))
    assert PATCHES.shape == (24, 81) and 0 < PATCHES.min() < PATCHES.max() < 1
    assert CIE.matching[:, 1] == pytest.approx(CIE.photopic, abs=1e-6)


def test_tungsten_follows_plancks_law_at_2856_kelvin():
    metres = CIE.wavelength * 1e-9
    power = metres**-5 / np.expm1(
        constants.h * constants.c / (metres * constants.k * 2856)
    )
    expected = 100 * power / power[CIE.wavelength == 560]
    assert CIE.tungsten == pytest.approx(expected, rel=2e-3)


def test_daylight_has_the_white_point_of_srgb():
    sums = CIE.daylight @ CIE.matching
    assert sums[:2] / sums.sum() == pytest.approx([0.3127, 0.3290], abs=1e-4)


def test_relative_luminance_is_a_weighted_mean():
    chart = PATCHES.reshape(4, 6, 81)
    expected = np.average(chart, axis=-1, weights=CIE.tungsten * CIE.scotopic)
    found = imaging.relative_luminance(chart, 7 * CIE.tungsten, CIE.scotopic)
    assert found == pytest.approx(expected)


def test_the_chart_in_daylight_has_scikit_images_colours():
    xyz = (PATCHES * CIE.daylight) @ CIE.matching / (CIE.daylight @ CIE.photopic)
    # sRGB's curve and the power 2.2 part by a few levels near black.
    assert screen_colors(PATCHES, CIE.daylight) == pytest.approx(
        255 * xyz2rgb(xyz), abs=6
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([1, 1, 1], [1, 1], [1, 1]), "a value for each wavelength"),
        (([1, 1], [1, 0], [0, 1]), "lamp gives no light"),
        (([1, -1], [1, 1], [1, 1]), "reflectance must not be negative"),
    ],
)
def test_bad_input_is_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        imaging.relative_luminance(*arguments)


@pytest.mark.parametrize("lamps", [{}, {"short": [1, 2]}, {"off": np.zeros(81)}, [1]])
def test_a_bad_lamp_is_named(lamps):
    with pytest.raises(ValueError, match="lamps"):
        plots.color_charts(lamps, alt="")


def test_half_the_wavelength_has_twice_the_energy():
    spectrum = explorers.along_the_spectrum()
    assert spectrum.readout.startswith("visible")
    assert spectrum.readout.endswith("2.48 eV")
    halved = readout(spectrum, wavelength=250e-9)
    assert halved.startswith("ultraviolet") and halved.endswith("4.96 eV")


def test_a_flat_paint_is_gray_and_a_dip_in_the_middle_is_magenta():
    paint = explorers.mix_a_paint()
    assert readout(paint, outside=0.9).endswith("red 243, green 243, blue 243")
    assert readout(paint, inside=0.05).endswith("red 255, green 97, blue 245")
    assert readout(paint, inside=0.2, outside=0.2).count("123") == 3


def test_the_gray_level_depends_on_the_lamp():
    explorer = explorers.lamp_and_surface()
    for patch, lamp, level in [
        ("red", "daylight", 97),
        ("red", "650 nm only", 215),
        ("red", "450 nm only", 65),
        ("white 9.5", "650 nm only", 242),
        ("black 2", "450 nm only", 56),
        ("blue", "450 nm only", 155),
        ("blue", "650 nm only", 60),
    ]:
        assert readout(explorer, patch=patch, lamp=lamp).endswith(f"level {level}")


def test_a_filter_changes_the_colours_and_not_the_white():
    chart = explorers.filtered_chart()
    assert "red 0.61    white 9.5 0.89" in chart.readout
    assert "red 0.05    white 9.5 0.89" in readout(chart, centre=470)
