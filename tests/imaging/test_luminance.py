"""The relative luminance of a surface under a lamp."""

import numpy as np
import pytest

from bayesnb import datasets, imaging


def test_relative_luminance_is_a_weighted_mean():
    cie = datasets.cie()
    chart = np.reshape(list(datasets.color_checker().values()), (4, 6, 81))
    expected = np.average(chart, axis=-1, weights=cie.tungsten * cie.scotopic)
    found = imaging.relative_luminance(chart, 7 * cie.tungsten, cie.scotopic)
    assert found == pytest.approx(expected)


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
