"""Chapter 06's claims about its explorers, against SciPy and closed forms."""

import re

import numpy as np
import pytest
from scipy import optimize, stats

from bayesnb import decision, explorers, plots


def numbers(explorer, **settings):
    for name, value in settings.items():
        explorer.controls[name].value = value
    assert explorer.error is None
    last = explorer.readout.splitlines()[-1].replace("−", "-")
    return [float(each) for each in re.findall(r"-?[0-9]+\.?[0-9]*", last)]


def tie(means, covariance, prior):
    """The share of the way from the first mean to the second at which the joints tie."""
    first, second = (stats.multivariate_normal(mean, covariance) for mean in means)

    def lead(share):
        x = first.mean + share * (second.mean - first.mean)
        return first.logpdf(x) - second.logpdf(x) + np.log(prior / (1 - prior))

    return optimize.brentq(lead, -9, 9)


def test_removing_the_square_moves_no_boundary():
    explorer = explorers.parabolas_to_lines()
    for removed in [0, 0.5, 1]:
        assert numbers(explorer, removed=removed)[-2:] == [-1, 1.5]


@pytest.mark.parametrize(
    ("prior", "sigma", "share"),
    [
        (0.5, 2, 0.5),
        (0.92, 1, 0.99),
        (0.93, 1, 1.02),
        (0.99, 1, 1.42),
        (0.99, 0.3, 0.58),
    ],
)
def test_the_boundary_slides_to_where_the_joints_tie(prior, sigma, share):
    assert numbers(explorers.sliding_boundary(), prior=prior, sigma=sigma)[-1] == share
    assert round(tie([[6, 7], [4, 6]], sigma**2, prior), 2) == share


def test_a_students_function_places_the_boundary():
    assert numbers(explorers.sliding_boundary(lambda m, s, p: m[1])) == [4, 6, 1]


@pytest.mark.parametrize(
    ("name", "puzzle", "means", "covariance", "prior", "answer"),
    [
        ("spherical", "A", [[3, 2], [7, 4]], 1, 0.5, [20, 0.5, 117]),
        ("spherical", "B", [[3, 5], [7, 1]], 4, 0.2, [8, 0.33, 45]),
        ("spherical", "C", [[7, 3], [5, 3]], 2, 0.9, [2, 1.6, 90]),
        ("spherical", "D", [[6, 1], [4, 5]], 0.25, 0.95, [80, 0.54, 27]),
        ("shared", "A", [[3, 2], [7, 4]], [[4, 0], [0, 1]], 0.5, [8, 0.5, 153]),
        ("shared", "B", [[3, 3], [6, 3]], [[2, 1], [1, 1]], 0.9, [9, 0.74, 45]),
        ("shared", "C", [[3, 2], [6, 5]], [[2, 1], [1, 2]], 0.2, [6, 0.27, 135]),
        ("shared", "D", [[7, 2], [5, 4]], [[1, -1], [-1, 2]], 0.95, [4, 1.24, 90]),
    ],
)
def test_the_sketch_pads_answers(name, puzzle, means, covariance, prior, answer):
    pad = getattr(explorers, f"sketch_{name}")()
    assert numbers(pad, puzzle=puzzle, shown=2)[0] == answer[0]
    assert numbers(pad, shown=3)[:2] == answer[1:]
    assert round(tie(means, covariance, prior), 2) == answer[1]
    # A step along the stated angle leaves the likelihood ratio all but unchanged.
    first, second = (stats.multivariate_normal(mean, covariance) for mean in means)
    turns = np.radians(np.arange(180))
    x = np.mean(means, axis=0) + np.column_stack([np.cos(turns), np.sin(turns)])
    assert np.abs(first.logpdf(x) - second.logpdf(x)).argmin() == answer[2]


def test_rare_trout_lose_their_own_mean():
    explorer = explorers.shifted_cells()
    assert "called a trout" in explorer.readout
    numbers(explorer, prior=0.01, sigma=1.2)
    assert "called a salmon" in explorer.readout
    density = stats.multivariate_normal([6, 4], 1.2**2).pdf
    assert 0.495 * density([4, 6]) > 0.01 * density([6, 4])


@pytest.mark.parametrize(
    "model",
    [
        "fish",
        decision.GaussianClassifier([0, 1], 1),
        decision.GaussianClassifier(np.eye(2), [np.eye(2), 2 * np.eye(2)]),
        decision.GaussianClassifier(np.ones((2, 2)), 1),
        decision.GaussianClassifier(np.eye(2), 1, [0, 1]),
    ],
)
def test_only_a_straight_boundary_in_the_plane_is_sketched(model):
    with pytest.raises(ValueError, match="model must"):
        plots.sketching_steps(model)


def test_the_recipe_is_drawn_with_the_steps_that_the_text_names():
    picture = plots.sketching_steps(decision.GaussianClassifier([[6, 7], [4, 6]], 1))
    titles = [ax.get_title() for ax in picture.figure.axes]
    assert titles == ["1. Join", "2. Slide", "3. Draw"]
    assert all(ax.viewLim.contains(6, 7) for ax in picture.figure.axes)


def test_a_row_of_templates_names_a_bad_argument():
    with pytest.raises(ValueError, match="images must"):
        plots.template_row(np.zeros((2, 8)), [0, 1], alt="")
    with pytest.raises(ValueError, match="captions must"):
        plots.template_row(np.zeros((2, 64)), [0], alt="")
