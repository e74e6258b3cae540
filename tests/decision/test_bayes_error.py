from itertools import pairwise

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import integrate, stats

from bayesnb.decision import (
    GaussianClassifier,
    bayes_error,
    bayes_risk,
    bhattacharyya_bound,
    chernoff_bound,
)
from tests.decision.random_cases import random_covariance


def error_from_crossings(means, variances, priors):
    """The closed form in one dimension: the loser's area between the crossings."""
    (m1, m2), (v1, v2) = means, variances
    gap = m2 - m1  # measure x from m1
    a, b = (v1 - v2) / (2 * v1 * v2), -gap / v2
    c = gap**2 / (2 * v2) + np.log(priors[0] / priors[1]) + np.log(v2 / v1) / 2
    roots = [-c / b] if a == 0 and b else []
    if a and b * b > 4 * a * c:
        q = -(b + np.copysign(np.sqrt(b * b - 4 * a * c), b)) / 2
        roots = sorted([q / a, c / q])
    first_wins, total = (a or -b or c) > 0, 0
    for low, high in pairwise([-np.inf, *roots, np.inf]):
        loser = int(first_wins)
        z = (np.array([low, high]) - gap * loser) / np.sqrt(variances[loser])
        areas = -stats.norm.sf(z) if z[0] > 0 else stats.norm.cdf(z)
        total, first_wins = total + priors[loser] * np.diff(areas)[0], not first_wins
    return total


def test_textbook_errors_and_bounds():
    parabola = GaussianClassifier([[3, 6], [3, -2]], [np.diag([0.5, 2]), 2 * np.eye(2)])
    shifted = GaussianClassifier([np.zeros(8), 2.56 * np.eye(8)[0]], 1)
    nested = GaussianClassifier(np.zeros((2, 8)), [np.eye(8), 4 * np.eye(8)])
    for model, function, value in [
        (parabola, bayes_error, 0.002073162281186),
        (parabola, bhattacharyya_bound, 0.008191002721),
        (parabola, chernoff_bound, 0.008189916839),
        (shifted, bayes_error, 0.100272567954),
        (nested, bayes_error, 0.090013271490),
        (nested, bhattacharyya_bound, 0.2048),
        (nested, chernoff_bound, 0.196037016711),
        (GaussianClassifier([0, 20], 1), bayes_error, 7.6198530242e-24),
    ]:
        assert_allclose(function(model), value, rtol=1e-10)


def test_one_dimension_agrees_with_the_closed_form(rng):
    for _ in range(400):
        gap = rng.choice(
            [0, 10 ** rng.uniform(-9, 0), rng.uniform(0, 5), rng.uniform(5, 40)]
        )
        ratio = rng.choice(
            [1, 1 + 10 ** rng.uniform(-13, -1), 10 ** rng.uniform(-6, 6)]
        )
        prior = rng.choice([0.5, rng.uniform(0.01, 0.99), 10 ** rng.uniform(-12, -2)])
        case = [0, gap], [1, ratio], [prior, 1 - prior]
        expected = error_from_crossings(*case)
        assert_allclose(
            bayes_error(GaussianClassifier(*case)),
            expected,
            1e-10,
            1e-300,
            err_msg=str(case),
        )


@pytest.mark.parametrize("d", [2, 5, 64])
@pytest.mark.parametrize("ratio", [1 + 1e-7, 1.05, 3, 400])
def test_nested_spheres_agree_with_the_noncentral_chi_square(rng, d, ratio):
    gap = np.sqrt(ratio - 1) * 0.7 * (ratio > 1.01)
    model = GaussianClassifier(
        [np.zeros(d), gap * np.eye(d)[0]], [np.eye(d), ratio * np.eye(d)]
    )
    centre = gap / (ratio - 1)  # class 0 wins inside a ball around −centre
    radius2 = ratio * (centre**2 + d * np.log(ratio) / (ratio - 1))
    outside = stats.ncx2.sf(radius2, d, centre**2)
    inside = stats.ncx2.cdf(radius2 / ratio, d, (centre + gap) ** 2 / ratio)
    assert_allclose(bayes_error(model), (outside + inside) / 2, rtol=1e-9)


def test_a_saddle_shaped_boundary_agrees_with_quadrature():
    means, variances = np.array([[0, 0], [1, 0.5]]), np.array([[1, 3], [2.5, 0.4]])
    model = GaussianClassifier(means, [np.diag(v) for v in variances], [0.3, 0.7])

    def slice_error(x):
        weights = model.priors * stats.norm.pdf(
            x, means[:, 0], np.sqrt(variances[:, 0])
        )
        return error_from_crossings(means[:, 1], variances[:, 1], weights)

    expected = integrate.quad(slice_error, -12, 12, epsabs=1e-11, limit=300)[0]
    assert_allclose(bayes_error(model), expected, rtol=1e-8)


def test_error_is_below_both_bounds_and_survives_any_linear_map(rng):
    for d in rng.integers(1, 9, 40):
        means, priors = rng.normal(size=(2, d)), rng.dirichlet([1, 1])
        covariances = np.array([random_covariance(rng, d) for _ in range(2)])
        model = GaussianClassifier(means, covariances, priors)
        error = bayes_error(model)
        assert error <= chernoff_bound(model) <= bhattacharyya_bound(model)
        A = random_covariance(rng, d) * 10 ** rng.uniform(-5, 5, d)
        mapped = GaussianClassifier(
            (means @ A)[::-1], (A.T @ covariances @ A)[::-1], priors[::-1]
        )
        assert_allclose(bayes_error(mapped), error, rtol=1e-9)


def test_identical_classes_and_a_class_that_never_wins():
    assert_allclose(
        bayes_error(GaussianClassifier(np.ones((2, 3)), 2)), 0.5, rtol=1e-12
    )
    assert_allclose(
        bayes_error(GaussianClassifier([0, 0], [1, 2], [0.1, 0.9])), 0.1, 1e-12
    )
    certain = GaussianClassifier([0, 1], 1, [1, 0])
    assert bayes_error(certain) == chernoff_bound(certain) == 0
    assert bayes_error(GaussianClassifier([0, 1e6], [1, 2])) == 0


@pytest.mark.parametrize("actions", [1, 2, 3, 7])
def test_risk_agrees_with_summing_the_least_conditional_risk(rng, actions):
    x, step = np.linspace(-15, 15, 300_001, retstep=True)
    joint = stats.norm.pdf(x[:, np.newaxis], [0, 1.5], [1, 1.7]) * [0.6, 0.4]
    model = GaussianClassifier([0, 1.5], [1, 1.7**2], [0.6, 0.4])
    for _ in range(8):
        loss = rng.integers(-2, 9, (actions, 2))
        expected = (loss @ joint.T).min(0).sum() * step
        assert_allclose(bayes_risk(model, loss), expected, atol=1e-8)


@pytest.mark.parametrize("function", [bayes_error, chernoff_bound, bhattacharyya_bound])
def test_bad_classifiers_are_refused(function):
    with pytest.raises(ValueError, match="classifier must have two classes"):
        function(GaussianClassifier([0, 1, 2], 1))
    with pytest.raises(ValueError, match="classifier must be a GaussianClassifier"):
        function([0, 1])
