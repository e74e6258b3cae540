"""A sensor's photon noise and full well, and a camera made of such sensors."""

import numpy as np
import pytest
import scipy.stats
import skimage.measure

from bayesnb import datasets, imaging


def test_expose_follows_a_poisson_distribution_clipped_at_the_full_well():
    counts = np.rint(12 * imaging.expose(np.full(200_000, 9.0), 12, rng=0)).astype(int)
    poisson = scipy.stats.poisson(9)
    expected = np.append(poisson.pmf(np.arange(12)), poisson.sf(11))
    np.testing.assert_allclose(np.bincount(counts) / len(counts), expected, atol=0.003)


def test_expose_keeps_the_shape_repeats_with_a_seed_and_survives_any_brightness():
    light = np.array([[0, 200, 255]], np.uint8)
    first = imaging.expose(light, 1000, rng=3)
    assert first.shape == (1, 3) and first[0, 0] == 0
    assert np.array_equal(first, imaging.expose(light, 1000, np.random.default_rng(3)))
    assert imaging.expose(1e300, 1, rng=0) == 1


def test_capture_averages_each_scene_alone_and_adds_poisson_noise():
    scenes = datasets.fish_on_belt(6, rng=1).reflectance.reshape(2, 3, 16, 48)
    blocks = skimage.measure.block_reduce(scenes, (1, 1, 4, 4), np.mean)
    np.testing.assert_allclose(
        imaging.capture(scenes, (4, 12), 1e12, 0), blocks, atol=1e-4
    )
    counts = 400 * imaging.capture(np.full((5000, 4, 4), 0.25), (2, 2), 1600, 0)
    assert [counts.mean(), counts.var()] == pytest.approx([100, 100], rel=0.03)


@pytest.mark.parametrize(
    ("function", "arguments", "name"),
    [
        (imaging.expose, ([-1], 10, 0), "electrons"),
        (imaging.expose, ([np.nan], 10, 0), "electrons"),
        (imaging.expose, ([1], 0, 0), "full_well"),
        (imaging.expose, ([1], 10, None), "rng"),
        (imaging.capture, ([1, 2], (1, 1), 100, 0), "light"),
        (imaging.capture, ([[-1]], (1, 1), 100, 0), "light"),
        (imaging.capture, ([[1]], 4, 100, 0), "shape"),
        (imaging.capture, ([[1]], (4, 4), 10, 0), "electrons"),
    ],
)
def test_bad_input_is_named(function, arguments, name):
    with pytest.raises(ValueError, match=f"^{name}"):
        function(*arguments)
