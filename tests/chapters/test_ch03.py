"""Chapter 03's explorers and claims, against SciPy and closed forms."""

import re

import numpy as np
import pytest
from scipy import optimize, stats

from bayesnb import datasets, decision, explorers


def read(explorer, **settings):
    for name, value in settings.items():
        explorer.controls[name].value = value
    return np.array(re.findall(r"\d[\d.]*\d|\d", explorer.readout), float)


def areas(threshold, prior):
    tails = stats.norm.cdf(threshold, 6, 1.2), stats.norm.sf(threshold, 4, 1)
    return np.multiply(tails, [prior, 1 - prior])


@pytest.mark.parametrize(("threshold", "prior"), [(4.6, 2 / 3), (5.5, 2 / 3), (3, 0.1)])
def test_the_error_is_two_areas_and_the_least_is_unavoidable(threshold, prior):
    parts = areas(threshold, prior)
    least = optimize.minimize_scalar(lambda t: areas(t, prior).sum(), bounds=(2, 8)).fun
    shown = read(explorers.error_areas(), threshold=threshold, prior=prior)
    expected = [*parts, parts.sum(), least, parts.sum() - least]
    assert shown == pytest.approx(expected, abs=6e-5)


def test_four_times_the_fish_halve_the_bar_and_most_bars_cover():
    explorer = explorers.counted_error()
    assert read(explorer)[2] == 0.074
    assert read(explorer, n=400)[2] == pytest.approx(0.074 / 2, abs=0.002)
    covered = [read(explorer, catch=catch)[3] for catch in range(1, 11)]
    assert np.mean(covered) / 40 == pytest.approx(0.95, abs=0.025)
    assert read(explorer, n=25, catch=1)[0] == 0


@pytest.mark.parametrize(("threshold", "mean"), [(4.6, 6), (6.05, 6), (3, 4), (8, 9)])
def test_the_roc_point_is_the_two_right_tails(threshold, mean):
    shown = read(explorers.roc_point(), threshold=threshold, mean=mean)
    assert shown == pytest.approx(
        stats.norm.sf(threshold, [mean, 4], [1.2, 1]), abs=0.005
    )


def test_the_minimax_threshold_is_equally_many_sigmas_from_both_means():
    explorer = explorers.wrong_season()
    assert list(read(explorer)) == [4.6, 0.173, 0.275]
    sigmas = 2 / (1.2 + 1)
    level = round(stats.norm.sf(sigmas), 3)
    assert list(read(explorer, design=0.545)) == [round(4 + sigmas, 2), level, level]


def test_the_penguins_gap_between_training_and_test_error_is_mostly_luck():
    flipper, kind = datasets.penguins("flipper_length_mm")
    gaps = []
    for seed in range(40):
        x_train, x_test, y_train, y_test = datasets.split(flipper, kind, seed)
        model = decision.GaussianClassifier.fit(x_train, y_train)
        trained = np.mean(model.predict(x_train) != y_train)
        gaps.append(np.mean(model.predict(x_test) != y_test) - trained)
    assert gaps[1] < 0
    assert abs(np.mean(gaps)) < gaps[0] / 3
