"""The simulated scenes: one continuous fish, and many fish on a belt."""

import numpy as np
import pytest
import scipy.stats

from bayesnb import datasets


def test_the_scene_is_a_continuous_reflectance_with_5_mm_stripes():
    scene = datasets.belt_scene(*np.ogrid[-10:130:0.5, -10:170:0.5])
    assert 0 < scene.min() < scene.max() < 1
    line = datasets.belt_scene(54, np.arange(0, 160, 0.01))
    assert np.abs(np.diff(line)).max() < 0.01
    assert np.abs(np.fft.rfft(line[4500:7500]))[1:].argmax() + 1 == 30 / 5


def test_the_scenes_show_the_courses_fish():
    known = datasets.fish_on_belt(1000, rng=1)
    for kind, (mean, spread, length) in enumerate([(6, 1.2, 7), (4, 1, 6)]):
        own = (known.features[known.species == kind] - [mean, length]) / [spread, 1]
        assert min(scipy.stats.kstest(each, "norm").pvalue for each in own.T) > 0.01
    assert 0 < known.reflectance.min() < known.reflectance.max() < 1
    skin = np.mean(known.reflectance, axis=(1, 2), where=known.cover == 1)
    # The belly of the palest fish is clipped, since no reflectance reaches 1.
    np.testing.assert_allclose(10 * skin, known.features[:, 0], rtol=0.04)
    columns = known.cover.max(axis=1).sum(axis=1)
    np.testing.assert_allclose(columns / 4, known.features[:, 1], atol=0.25)


@pytest.mark.parametrize(
    ("function", "arguments", "name"),
    [
        (datasets.belt_scene, ([1, 2], [1, 2, 3]), "x and y"),
        (datasets.belt_scene, (1, "far"), "y"),
        (datasets.fish_on_belt, (0, 0), "n"),
        (datasets.fish_on_belt, (5, None), "rng"),
    ],
)
def test_a_bad_scene_is_refused_by_name(function, arguments, name):
    with pytest.raises(ValueError, match=f"^{name}"):
        function(*arguments)
