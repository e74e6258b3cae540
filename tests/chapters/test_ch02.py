"""Chapter 02's explorers, against SciPy and closed forms."""

import re

import pytest
from scipy import integrate, optimize, stats

from bayesnb import explorers

BASS, SALMON = stats.norm(6, 1.2), stats.norm(4, 1)


def numbers(explorer, **settings):
    for name, value in settings.items():
        explorer.controls[name].value = value
    return [float(each) for each in re.findall(r"\d+(?:\.\d+)?", explorer.readout)]


def crossing(theta):
    return optimize.brentq(lambda x: BASS.pdf(x) / SALMON.pdf(x) - theta, 0, 10)


@pytest.mark.parametrize(("l12", "l21"), [(4, 1), (8, 2), (3, 3), (0.5, 8)])
def test_risk_lines_meet_at_the_break_even_posterior(l12, l21):
    expected = [0.34 * l12, 0.66 * l21, l12 / (l12 + l21)]
    shown = numbers(explorers.risk_lines(), l12=l12, l21=l21)
    assert shown == pytest.approx(expected, abs=0.006)


def test_risk_lines_reject_what_is_not_a_function():
    with pytest.raises(ValueError, match="formula"):
        explorers.risk_lines(3)


def test_no_threshold_beats_the_bayes_risk():
    explorer = explorers.beat_bayes_risk()
    for threshold, quoted in [(4.6, 0.447), (5.4, 0.313), (6.0, 0.364)]:
        exact = 4 / 3 * SALMON.sf(threshold) + 2 / 3 * BASS.cdf(threshold)
        assert round(exact, 3) == quoted
        assert numbers(explorer, threshold=threshold)[:2] == [quoted, 0.313]


@pytest.mark.parametrize(
    ("l12", "l21", "prior"), [(1, 1, 2 / 3), (4, 1, 2 / 3), (1, 1, 1 / 3), (1, 8, 0.9)]
)
def test_the_region_starts_where_the_ratio_reaches_theta(l12, l21, prior):
    theta = l12 * (1 - prior) / (l21 * prior)
    shown = numbers(explorers.likelihood_ratio(), l12=l12, l21=l21, prior=prior)
    assert shown[-2:] == pytest.approx([theta, crossing(theta)], abs=0.006)


def test_the_reject_band_and_the_price_at_which_it_closes():
    def least(x):
        bass, salmon = 2 / 3 * BASS.pdf(x), SALMON.pdf(x) / 3
        return min(4 * salmon, bass, 0.3 * (bass + salmon))

    ends = [crossing(p / (1 - p) / 2) for p in (0.3, 0.925)]
    low, high = 2 / 3 * BASS.cdf(ends) + SALMON.cdf(ends) / 3
    risk = integrate.quad(least, -2, 14, points=ends)[0]
    explorer = explorers.reject_band()
    assert numbers(explorer) == [round(100 * (high - low)), round(risk, 3)] == [46, 0.2]
    assert numbers(explorer, price=0.75)[0] > 0
    assert numbers(explorer, price=0.8) == [0, 0.313]
