"""Labelled input in any order gives what plain arrays give in the right one."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats

from bayesnb import datasets, decision
from bayesnb.decision import BinaryClassifier, GaussianClassifier, Normal
from tests.decision.random_cases import random_classes

CLASSES, FEATURES = ["bass", "salmon", "trout"], ["light", "length", "mass"]
TURN = [1, 2, 0]  # not its own inverse, so that aligning backwards shows
POINTS, INDEX = random_classes(np.random.default_rng(0), 3, 3)
X, Y = pd.DataFrame(POINTS, columns=FEATURES), pd.Series(np.take(CLASSES, INDEX))
PRIORS = pd.Series([0.6, 0.3, 0.1], CLASSES)
LOSS = pd.DataFrame([[0, 9, 2], [1, 0, 5], [3, 1, 0]], CLASSES, CLASSES)
MEANS, GROUPS = X.groupby(Y).mean(), dict(list(X.groupby(Y)))
MODEL = GaussianClassifier.fit(X, Y)


def turned(table):
    """The same Series or data frame, with every axis in another order."""
    return table.iloc[TURN] if table.ndim == 1 else table.iloc[TURN, ::-1]


@pytest.mark.parametrize("form", [pd.Series, dict])
def test_priors_are_matched_to_the_labels(form):
    priors = form(turned(PRIORS))
    for model in (
        GaussianClassifier.fit(X, Y, priors=priors),
        BinaryClassifier.fit(X > 0, Y, priors),
        GaussianClassifier([0, 1, 2], 1, priors, CLASSES),
        GaussianClassifier(MEANS, 1, priors),
    ):
        assert model.priors.tolist() == [0.6, 0.3, 0.1]


def test_numbers_are_names_if_they_match_and_positions_if_pandas_chose_them():
    priors = pd.Series([0.7, 0.3])
    assert GaussianClassifier([0, 1], 1, priors, [1, 0]).priors[0] == 0.3
    assert GaussianClassifier([0, 1], 1, priors, ["b", "a"]).priors[0] == 0.7
    counted = pd.Series([1, 1, 1, 0]).value_counts(normalize=True)
    assert_allclose(decision.posterior([1, 1], counted), [0.25, 0.75])


def test_a_classifiers_loss_is_matched_to_its_labels():
    expected = np.take(CLASSES, (MODEL.posterior(POINTS) @ LOSS.to_numpy().T).argmin(1))
    assert_array_equal(MODEL.predict(X, turned(LOSS)), expected)
    binary = BinaryClassifier.fit(X > 0, Y)
    normal = GaussianClassifier([6, 4], 1, [0.7, 0.3], CLASSES[:2])
    for model, loss in [(binary, LOSS), (normal, LOSS.iloc[:, :2])]:
        plain = decision.bayes_risk(model, loss.to_numpy())
        assert_allclose(decision.bayes_risk(model, loss.iloc[:, ::-1]), plain)


@pytest.mark.parametrize("form", [pd.Series, dict])
def test_free_functions_follow_the_names_of_their_first_argument(form):
    likelihood = form(pd.Series([1, 2, 8], CLASSES))
    posterior = decision.posterior(likelihood, form(turned(PRIORS)))
    assert_allclose(posterior, [0.3, 0.3, 0.4])
    posterior = form(pd.Series(posterior, CLASSES))
    assert_allclose(decision.conditional_risk(posterior, turned(LOSS)), [2.3, 1.2, 3.5])
    assert decision.bayes_action(posterior, turned(LOSS)) == 1
    assert decision.bayes_action(posterior) == 2
    prior = form(pd.Series([0.75, 0.25], CLASSES[:2]))
    theta = decision.likelihood_ratio_threshold(prior, LOSS.iloc[[1, 0], [1, 0]])
    assert_allclose(theta, 3)


def test_a_table_of_likelihoods_is_matched_by_its_columns():
    joint = POINTS**2 * PRIORS.to_numpy()
    posterior = decision.posterior(
        pd.DataFrame(POINTS**2, columns=CLASSES), turned(PRIORS)
    )
    assert_allclose(posterior, joint / joint.sum(1, keepdims=True))


def test_parameters_are_matched_to_the_classes_and_the_features():
    by_class = {name: turned(GROUPS[name].cov()) for name in reversed(CLASSES)}
    rows = [MEANS.iloc[0], turned(MEANS.iloc[1]), turned(MEANS.iloc[2]).to_dict()]
    for means in (MEANS.iloc[TURN], rows, dict(zip(CLASSES, rows, strict=True))):
        for covariances in (by_class, X.groupby(Y).cov()):
            model = GaussianClassifier(means, covariances, labels=CLASSES)
            assert_allclose(model.means, MEANS)
            assert_allclose(model.covariances, [GROUPS[name].cov() for name in CLASSES])
    assert_allclose(GaussianClassifier(MEANS, turned(X.cov())).covariances[0], X.cov())
    p = (X > 0).groupby(Y).mean()
    assert_allclose(BinaryClassifier(p.iloc[TURN], labels=CLASSES).p, p)
    assert BinaryClassifier(p).labels.tolist() == CLASSES


@pytest.mark.parametrize("column", ["mass", ["mass"]])
def test_one_feature_has_its_classes_down_the_index(column):
    groups = X[column].groupby(Y)
    model = GaussianClassifier(groups.mean(), groups.var().iloc[TURN])
    assert_allclose(model.covariances.ravel(), X["mass"].groupby(Y).var())
    assert_allclose(model.posterior(X["mass"][::-1]), model.posterior(POINTS[::-1, 2]))


def test_points_are_matched_to_the_features():
    binary, normal = BinaryClassifier.fit(X > 0, Y), Normal.fit(X)
    for function, table in [
        (MODEL.posterior, X),
        (MODEL.discriminants, X),
        (MODEL.boundary(), X),
        (MODEL.densities[1].logpdf, X),
        (GaussianClassifier(MEANS, 1).posterior, X),
        (GaussianClassifier(MEANS.to_numpy(), X.cov()).posterior, X),
        (normal.mahalanobis, X),
        (binary.posterior, X > 0),
        (binary.boundary(), X > 0),
    ]:
        expected, other = function(table.to_numpy()), table.iloc[:, TURN]
        assert_allclose(function(other), expected)
        assert_allclose(function(other.iloc[4]), expected[4])
        assert_allclose(function(other.to_dict("records")), expected)
    assert_array_equal(MODEL.predict(X.iloc[:, TURN]), MODEL.predict(POINTS))


def test_a_normal_matches_its_covariance_and_its_linear_map():
    normal = Normal(X.mean(), turned(X.cov()))
    assert_allclose(normal.pdf(X), stats.multivariate_normal(X.mean(), X.cov()).pdf(X))
    A = pd.DataFrame([[1, 0], [2, 1], [0, 5]], FEATURES, ["u", "v"])
    mapped = X @ A
    expected = stats.multivariate_normal(mapped.mean(), mapped.cov()).pdf(mapped)
    assert_allclose(normal.transform(turned(A["u"])).mean, mapped["u"].mean())
    assert_allclose(normal.transform(A.iloc[TURN]).pdf(mapped[["v", "u"]]), expected)


def test_a_frame_keeps_its_names_through_split():
    train, test, y, _ = datasets.split(X, Y, rng=0)
    model = GaussianClassifier.fit(train, y)
    assert_allclose(
        model.posterior(test.iloc[:, TURN]), model.posterior(test.to_numpy())
    )


def test_rows_that_were_shuffled_together_are_accepted():
    rows = X.sample(frac=1, random_state=0)
    assert_allclose(GaussianClassifier.fit(rows, Y[rows.index]).means, MEANS)


MISSPELT = PRIORS.rename({"salmon": "Salmon"})
TABLE = pd.DataFrame([PRIORS, PRIORS], ["a", "b"])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: GaussianClassifier.fit(X, Y, priors=MISSPELT), r"priors .* has \['Salmon'\]"),
        (lambda: BinaryClassifier.fit(X > 0, Y, dict(MISSPELT)), "priors .*'Salmon'"),
        (lambda: GaussianClassifier.fit(X, Y, priors=PRIORS[:2]), "priors .*'trout'"),
        (lambda: GaussianClassifier([0, 1, 2], 1, PRIORS), r"priors .* names \[0, 1, 2\]"),
        (lambda: GaussianClassifier(MEANS, 1, labels=list("abc")), "means .*'bass'"),
        (lambda: GaussianClassifier(MEANS, LOSS), "covariances .*'light'"),
        (lambda: MODEL.predict(X, LOSS.rename({"bass": "cod"})), "loss .*'cod'"),
        (lambda: MODEL.predict(X.rename(columns={"mass": "kg"})), r"X .* has \['kg'\]"),
        (lambda: MODEL.predict(X.assign(year=1)), r"X .* has \['year'\]"),
        (lambda: MODEL.predict(X[:3].to_dict("list")), "X must hold real numbers"),
        (lambda: decision.posterior(PRIORS, MISSPELT), "prior .*'Salmon'"),
        (lambda: decision.posterior([1, 2, 3], PRIORS), "prior .*same names"),
        (lambda: decision.posterior(TABLE, TABLE[::-1]), "likelihood and prior .* index"),
        (lambda: decision.bayes_action(MODEL.posterior(X), LOSS), "loss .*same names"),
        (lambda: decision.conditional_risk(MISSPELT, LOSS), "loss .*'salmon'"),
        (lambda: MODEL.predict(X, LOSS.to_dict()), "loss .* is a dict"),
        (lambda: MODEL.predict(X, turned(LOSS).reset_index(drop=True)), "only one"),
        (lambda: MODEL.predict(X, turned(LOSS).set_axis(range(3), axis=1)), "only one"),
        (lambda: GaussianClassifier(PRIORS, [1, 2, 3], labels=CLASSES[::-1]), "only one"),
        (lambda: GaussianClassifier(MEANS, 1, [0.6, 0.3, 0.1], CLASSES[::-1]), "only one"),
        (lambda: GaussianClassifier([0, 2], 1, {0: 0.1, 1: 0.9}, [1, 2]), r"has \[0\]"),
        (lambda: GaussianClassifier.fit(X[["mass"]], Y).predict(X["light"]), "'light'"),
        (lambda: GaussianClassifier.fit(X["mass"], Y).predict(X[["light"]]), "'light'"),
        (lambda: Normal.fit(X["mass"]).pdf(X["light"]), "'light'"),
        (lambda: GaussianClassifier.fit(X, Y[::-1]), "X and y .* same index"),
        (lambda: BinaryClassifier.fit(X[::-1] > 0, Y), "X and y .* same index"),
        (lambda: GaussianClassifier.fit(X["mass"][1:], Y[:-1]), "X and y .* same index"),
        (lambda: BinaryClassifier.fit(X[["mass", "mass"]] > 0, Y), "names must all differ"),
    ],
)  # fmt: skip
def test_names_that_do_not_match_are_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()
