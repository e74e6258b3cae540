from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from bayesnb import decision


def test_posterior_agrees_with_exact_fractions(rng):
    for _ in range(20):
        counts = rng.integers(1, 50, (3, 4))  # measurements by classes
        likelihood, prior = counts / counts.sum(0), counts.sum(0) / counts.sum()
        exact = [
            [float(Fraction(int(n), int(row.sum()))) for n in row] for row in counts
        ]
        assert_allclose(decision.posterior(likelihood, prior), exact)


def test_posterior_of_likelihoods_at_the_ends_of_the_float_range():
    assert_allclose(decision.posterior([5e-324, 15e-324], [0.5, 0.5]), [0.25, 0.75])
    assert_allclose(decision.posterior([1e308, 1e308], [0.9, 0.1]), [0.9, 0.1])
    assert_allclose(decision.posterior([1e300, 1e-300], [0, 1]), [0, 1])


def test_arguments_may_be_data_frames_and_are_left_unchanged():
    likelihood, prior = pd.DataFrame([[0.2, 0.6]]), np.array([0.5, 0.5])
    assert_allclose(decision.posterior(likelihood, pd.Series(prior)), [[0.25, 0.75]])
    assert likelihood.to_numpy().tolist() == [[0.2, 0.6]]


def test_bayes_action_has_the_least_risk_of_all_actions(rng):
    posterior, loss = rng.dirichlet(np.ones(3), (5, 8)), rng.uniform(0, 9, (4, 3))
    risk = np.einsum("ij,abj->abi", loss, posterior)
    assert_allclose(decision.conditional_risk(posterior, loss), risk)
    assert (decision.bayes_action(posterior, loss) == risk.argmin(-1)).all()


def test_the_lowest_index_wins_a_tie_even_through_rounding():
    assert decision.bayes_action([0.5, 0.5]) == 0
    assert decision.bayes_action([0.9, 0.1], [[0, 3], [1 / 3, 0]]) == 0
    assert decision.bayes_action([0.2, 0.4, 0.4], 1 - np.eye(3)) == 1
    assert decision.bayes_action([1, 1e-30], [[0, 1], [0, 0]]) == 1


def test_the_threshold_decides_as_the_risks_do(rng):
    for _ in range(50):
        prior, likelihood = rng.dirichlet([1, 1]), rng.uniform(0.01, 1, (30, 2))
        loss = rng.uniform(0, 1, (2, 2)) + [[0, rng.uniform(0, 5)], [1, 0]]  # noqa: RUF005
        theta = decision.likelihood_ratio_threshold(prior, loss)
        action = decision.bayes_action(decision.posterior(likelihood, prior), loss)
        assert ((likelihood[:, 0] / likelihood[:, 1] > theta) == (action == 0)).all()
    assert decision.likelihood_ratio_threshold([0.2, 0.8]) == 4
    assert decision.likelihood_ratio_threshold([0, 1]) == np.inf


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        ("posterior", ([1, 1], [0.5, 0.6]), "prior must add up to 1.*1.1"),
        ("posterior", ([1, 1, 1], [-1, 1, 1]), "prior must not be negative"),
        ("posterior", ([1, -1], [0.5, 0.5]), "likelihood must not be negative"),
        ("posterior", ([1, 1, 1], [0.5, 0.5]), "likelihood has shape.*last axis"),
        ("posterior", ([0, 0], [0.5, 0.5]), "likelihood is 0 under every class"),
        (
            "posterior",
            ([[1, 1], [1]], [0.5, 0.5]),
            "likelihood must have rows of equal",
        ),
        ("posterior", ([[1, 1], [1, np.nan]], [0.5, 0.5]), "missing value.*row 1"),
        ("posterior", ("abc", [0.5, 0.5]), "likelihood must hold real numbers"),
        ("posterior", ([1j, 1], [0.5, 0.5]), "likelihood must hold real numbers"),
        (
            "posterior",
            ([10**400, 1], [0.5, 0.5]),
            "likelihood has a number .* too large",
        ),
        ("posterior", (None, [0.5, 0.5]), "likelihood must hold real numbers"),
        ("posterior", (0.3, 1), "likelihood needs one number for each class"),
        ("conditional_risk", ([0.5, 0.5], [0, 1]), "loss must have shape"),
        ("conditional_risk", ([0.5, 0.5], [[0, 1, 1]]), "loss must have shape"),
        ("bayes_action", ([0.2, 0.2],), "posterior must add up to 1"),
        ("likelihood_ratio_threshold", ([0.5, 0.5], np.eye(2)), "loss must have λ₂₁"),
        ("likelihood_ratio_threshold", ([0.2, 0.3, 0.5],), "prior must be 2 numbers"),
    ],
)
def test_bad_input_names_the_argument_and_the_cause(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        getattr(decision, function)(*arguments)
