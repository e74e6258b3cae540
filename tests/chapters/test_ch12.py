"""The sensor, the scene, and what chapter 12 says its explorers show."""

import numpy as np
import pytest
import scipy.stats

from bayesnb import datasets, explorers, imaging


def readout(explorer, **values):
    for name, value in values.items():
        explorer.controls[name].value = value
    assert explorer.error is None
    return explorer.readout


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


@pytest.mark.parametrize(
    ("function", "arguments", "name"),
    [
        (imaging.expose, ([-1], 10, 0), "electrons"),
        (imaging.expose, ([np.nan], 10, 0), "electrons"),
        (imaging.expose, ([1], 0, 0), "full_well"),
        (imaging.expose, ([1], 10, None), "rng"),
        (datasets.belt_scene, ([1, 2], [1, 2, 3]), "x and y"),
        (datasets.belt_scene, (1, "far"), "y"),
        (explorers.moving_lamp, (None, 3), "camera"),
    ],
)
def test_bad_input_is_named(function, arguments, name):
    with pytest.raises(ValueError, match=f"^{name}"):
        function(*arguments)


def test_the_scene_is_a_continuous_reflectance_with_5_mm_stripes():
    scene = datasets.belt_scene(*np.ogrid[-10:130:0.5, -10:170:0.5])
    assert 0 < scene.min() < scene.max() < 1
    line = datasets.belt_scene(54, np.arange(0, 160, 0.01))
    assert np.abs(np.diff(line)).max() < 0.01
    assert np.abs(np.fft.rfft(line[4500:7500]))[1:].argmax() + 1 == 30 / 5


def test_the_three_sensors_finish_after_1_32_and_768_ticks():
    race = explorers.three_sensors()
    for ticks in [1, 31, 32, 745, 768]:
        assert readout(race, ticks=ticks).endswith(
            f"single sensor {ticks},   strip {min(24 * ticks, 768)},   array 768"
        )


@pytest.mark.parametrize(("height", "levels"), [(20, [73, 40]), (100, [94, 222])])
def test_the_cards_read_as_the_cosine_cubed_law_says(height, levels):
    lines = readout(explorers.moving_lamp(), position=5, height=height).splitlines()
    assert [int(line.split()[-1]) for line in lines] == levels
    lux = 1000 * np.cos(np.arctan(np.hypot(9, [0, 30]) / height)) ** 3
    assert np.round(lux * [0.3, 0.8] / 800 * 255).tolist() == levels


def test_a_short_exposure_is_noisy_and_a_long_one_saturates():
    sensor = explorers.sensor_exposure()
    assert "25 electrons: noise 20.0%" in readout(sensor, exposure=1 / 64)
    assert "\n66% of the pixels" in readout(sensor, exposure=2)
    assert np.mean(datasets.photograph("camera") > 127) == pytest.approx(0.66, abs=0.02)
