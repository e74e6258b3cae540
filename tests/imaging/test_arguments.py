import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from bayesnb import datasets, imaging

LAMP = pd.Series([1.0, 3.0], index=[450, 600])
PATCHES = pd.DataFrame([[1.0, 0.2], [0.0, 1.0]], ["blue", "red"], LAMP.index)


@pytest.mark.parametrize(
    "function",
    [
        imaging.retinal_size,
        imaging.receptor_response,
        datasets.belt_scene,
        lambda surface, lamp: imaging.relative_luminance(surface, lamp, [1, 1]),
    ],
)
@pytest.mark.parametrize("first", [PATCHES, PATCHES.loc["blue"]])
def test_pandas_labels_must_agree(function, first):
    assert_allclose(function(first, LAMP), function(first.to_numpy(), [1, 3]))
    for other in (LAMP[::-1], LAMP.rename({600: 650})):
        with pytest.raises(ValueError, match="must have the same index"):
            function(first, other)


def test_a_lamp_and_a_sensitivity_must_list_the_same_wavelengths():
    with pytest.raises(ValueError, match="sensitivity must have the same index"):
        imaging.relative_luminance([1, 0.2], LAMP, LAMP[::-1])


def test_a_shape_of_small_integers_does_not_overflow():
    shape = np.array([16, 48], np.uint8)
    assert_allclose(imaging.capture(np.full((16, 48), 0.5), shape, 1e12, 0), 0.5, 1e-3)
