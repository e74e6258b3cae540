"""Chapter 07's claims about its explorers. test_ch06.py covers both sketch pads."""

import numpy as np
import pytest
from scipy import stats

from bayesnb import datasets, decision, explorers, plots


def readout(explorer, **settings):
    for name, value in settings.items():
        explorer.controls[name].value = value
    assert explorer.error is None
    return " ".join(explorer.readout.split())


@pytest.mark.parametrize(
    ("angle", "text", "error"),
    [
        (27, "2.24 apart ÷ spread 1.36", 0.206),
        (-34, "1.10 apart ÷ spread 0.39 = 2.83", stats.norm.cdf(-(8**0.5) / 2)),
    ],
)
def test_the_best_direction_is_not_along_the_gap(angle, text, error):
    said = readout(explorers.best_direction(), angle=angle)
    assert text in said
    assert said.endswith(f"error {error:.3f}")


def test_a_students_function_gives_the_error():
    assert readout(explorers.best_direction(lambda w, m, s: 0.25)).endswith("0.250")


@pytest.mark.parametrize(
    ("settings", "text"),
    [
        ({"rho": 0.5}, "w = (2.00, 0.00)"),
        ({"rho": 0.8}, "w = (3.33, −1.67)"),
        ({"rho": 0.8}, "tilted 53°"),
        ({"rho": 0.8, "prior": 0.9}, "tilted 53°"),
        ({"rho": 0.8, "length": 8}, "tilted 0°"),
        ({"rho": -0.9, "length": 8}, "tilted 0°"),
        ({"sigma": 2, "length": 8}, f"tilted {45 - np.degrees(np.arctan(1 / 4)):.0f}°"),
    ],
)
def test_the_tilt(settings, text):
    assert text in readout(explorers.tilting_boundary(), **settings)


@pytest.mark.parametrize("prior", [0.5, 0.9])
def test_whitening_restores_the_right_angle_and_changes_no_decision(prior):
    explorer = explorers.whitened_boundary()
    said = [readout(explorer, whitened=each, prior=prior) for each in (0, 0.5, 1)]
    assert said[0].startswith("tilt 60° ruler between the means 2.24 Δ = 2.83")
    assert said[2].startswith("tilt 0° ruler between the means 2.83 Δ = 2.83")
    assert len({each.partition("Δ")[2] for each in said}) == 1


def test_the_pictures_name_a_bad_argument():
    with pytest.raises(ValueError, match="x must"):
        plots.contours_through_fish(
            decision.GaussianClassifier(np.eye(2), 1), [1, 2, 3]
        )
    with pytest.raises(ValueError, match="X must"):
        plots.pooling_classes(*datasets.iris(), "", "")
