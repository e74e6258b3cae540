import itertools

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.naive_bayes import BernoulliNB

from bayesnb import decision
from bayesnb.decision import BinaryClassifier


def joint_by_products(model):
    X = np.array(list(itertools.product([0, 1], repeat=model.dimension)))
    return X, np.where(X[:, np.newaxis], model.p, 1 - model.p).prod(-1) * model.priors


@pytest.mark.parametrize(
    ("p3", "w3", "w0", "error"),
    [(0.8, 1.3862943611, -2.7488721956, 0.302), (0.5, 0, -1.8325814637, 0.305)],
)
def test_the_textbook_three_features(p3, w3, w0, error):
    model = BinaryClassifier([[0.8, 0.8, p3], [0.5] * 3])
    assert_allclose(model.boundary().w, [1.3862943611, 1.3862943611, w3], atol=1e-10)
    assert_allclose(model.boundary().w0, w0)
    assert_allclose(decision.bayes_error(model), error)


@pytest.mark.parametrize(("c", "d", "smoothing"), [(2, 1, 1), (3, 8, 0.5), (10, 64, 2)])
@pytest.mark.parametrize("dtype", [bool, np.uint8, int, float])
def test_agrees_with_scikit_learn(rng, c, d, smoothing, dtype):
    y = rng.integers(c, size=5000)
    X = (rng.random((5000, d)) < rng.random((c, d))[y]).astype(dtype)
    model, peer = (
        BinaryClassifier.fit(X, y, smoothing=smoothing),
        BernoulliNB(alpha=smoothing),
    )
    assert_allclose(model.discriminants(X), peer.fit(X, y).predict_joint_log_proba(X))
    assert_allclose(model.posterior(X), peer.predict_proba(X))
    assert_array_equal(model.predict(X), peer.predict(X))


def test_certain_features_give_exact_posteriors(rng):
    for _ in range(30):
        model = BinaryClassifier(
            rng.choice([0, 0.3, 0.6, 1], (3, 4)), rng.dirichlet([1] * 3)
        )
        X, joint = joint_by_products(model)
        possible = joint.any(1)
        expected = joint[possible] / joint[possible].sum(1, keepdims=True)
        assert_allclose(model.posterior(X[possible]), expected)
        for x in X[~possible]:
            with pytest.raises(ValueError, match="impossible under every class"):
                model.predict(x)


@pytest.mark.parametrize(("c", "d"), [(2, 1), (2, 6), (4, 5), (2, 16)])
def test_error_and_risk_are_the_sums_over_all_patterns(rng, c, d):
    model = BinaryClassifier(rng.random((c, d)).round(1), rng.dirichlet(np.ones(c)))
    joint, loss = joint_by_products(model)[1], rng.uniform(0, 3, (c + 1, c))
    error = decision.bayes_error(model)
    assert_allclose(error, 1 - joint.max(1).sum(), atol=1e-13)
    assert_allclose(decision.bayes_risk(model, loss), (joint @ loss.T).min(1).sum())
    if c == 2:
        bhattacharyya = decision.bhattacharyya_bound(model)
        assert_allclose(bhattacharyya, np.sqrt(joint.prod(1)).sum())
        assert error - 1e-12 <= decision.chernoff_bound(model) <= bhattacharyya


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: BinaryClassifier([[1.2], [0.5]]), "p must hold probabilities"),
        (lambda: BinaryClassifier([[0.2, 0.5]]), "p must have a row for each"),
        (lambda: BinaryClassifier([0.2, 0.5]).predict([0, 2]), "only 0 and 1.*row 1"),
        (lambda: BinaryClassifier([0.2, 0.5]).predict([-1]), "X must hold only 0 and 1"),
        (lambda: BinaryClassifier([0.2, 0.5]).predict([0.5]), "X must hold only 0 and 1"),
        (lambda: BinaryClassifier.fit([0, 16], [0, 1]), "X must hold only 0 and 1"),
        (lambda: BinaryClassifier.fit([0, 1], [0, 1], smoothing=-1), "smoothing"),
        (lambda: BinaryClassifier([1, 0.5]).boundary(), "feature 0.*infinite"),
        (lambda: decision.bayes_error(BinaryClassifier(np.full((2, 25), 0.5))), "stops at 24"),
    ],
)  # fmt: skip
def test_bad_input_names_the_argument_and_the_cause(call, message):
    with pytest.raises(ValueError, match=message):
        call()
