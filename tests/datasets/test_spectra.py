"""The CIE's curves and the colour chart, against physics and the sRGB standard."""

import numpy as np
import pytest
from scipy import constants

from bayesnb import datasets

CIE = datasets.cie()
PATCHES = np.array(list(datasets.color_checker().values()))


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
