import tracemalloc

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import special, stats
from sklearn.discriminant_analysis import (
    LinearDiscriminantAnalysis,
    QuadraticDiscriminantAnalysis,
)
from sklearn.neighbors import NearestCentroid

from bayesnb import datasets
from bayesnb.datasets.tables import DATA
from bayesnb.decision import BinaryClassifier, GaussianClassifier
from tests.decision.random_cases import random_classes, random_covariance

SIZES = [(2, 1), (2, 2), (3, 5), (10, 20)]


def parabola(classifier):
    """The boundary as x₂ = c₀ + c₁x₁ + c₂x₁²."""
    b = classifier.boundary()
    assert_allclose([b.W[0, 1], b.W[1, 1]], 0, atol=1e-14)
    return -np.array([b.w0, b.w[0], b.W[0, 0]]) / b.w[1]


def test_the_textbook_parabola_given_and_fitted():
    given = GaussianClassifier([[3, 6], [3, -2]], [np.diag([0.5, 2]), 2 * np.eye(2)])
    X = [(3, 4), (2, 6), (4, 6), (3, 8), (3, 0), (1, -2), (3, -4), (5, -2)]
    y = [0] * 4 + [1] * 4
    for classifier in (given, GaussianClassifier.fit(X, y, ddof=0)):
        assert_allclose(
            parabola(classifier), [3.5142132049, -1.125, 0.1875], rtol=1e-10
        )
    assert_allclose(parabola(GaussianClassifier.fit(X, y))[0], 3.4564509398, rtol=1e-10)


@pytest.mark.parametrize(
    ("kind", "row_71"), [("shared", 0.2532282247), ("full", 0.3359441831)]
)
@pytest.mark.parametrize(("scale", "offset"), [(1, 0), (0.01, 0), (1, 1e8)])
def test_iris_in_any_unit_and_at_any_origin(kind, row_71, scale, offset):
    X, y = datasets.iris()
    X = X * scale + offset
    model = GaussianClassifier.fit(X, y, kind)
    assert (np.flatnonzero(model.predict(X) != y) + 1).tolist() == [71, 84, 134]
    assert_allclose(model.posterior(X[70])[1], row_71, rtol=1e-5 if offset else 1e-9)


@pytest.mark.parametrize(("c", "d"), SIZES)
@pytest.mark.parametrize("case", [1, 2, 3])
def test_every_case_agrees_with_scipy(rng, c, d, case):
    means, priors = rng.normal(size=(c, d)), rng.dirichlet(np.ones(c))
    full = [random_covariance(rng, d) for _ in range(c)]
    given = {1: 1.7, 2: full[0], 3: full}[case]
    each = {1: [1.7 * np.eye(d)] * c, 2: [full[0]] * c, 3: full}[case]
    model, X = (
        GaussianClassifier(means, given, priors),
        2 * rng.normal(size=(30_001, d)),
    )
    logs = [
        stats.multivariate_normal(m, s).logpdf(X)
        for m, s in zip(means, each, strict=True)
    ]
    g = np.transpose(logs) + np.log(priors)
    assert_allclose(model.discriminants(X), g, atol=1e-9)
    assert_allclose(
        model.posterior(X), special.softmax(g, axis=1), rtol=1e-8, atol=1e-290
    )
    assert_array_equal(model.predict(X), g.argmax(1))
    assert_allclose(model.boundary(c - 1, 0)(X), g[:, -1] - g[:, 0], atol=1e-8)
    assert model.boundary().W.any() == (case == 3)
    loss = rng.uniform(0, 1, (c, c))
    assert_array_equal(
        model.predict(X, loss), (special.softmax(g, 1) @ loss.T).argmin(1)
    )


@pytest.mark.parametrize(("c", "d"), SIZES)
def test_fitting_agrees_with_scikit_learn(rng, c, d):
    X, y = random_classes(rng, c, d)
    peers = {
        ("full", 0): QuadraticDiscriminantAnalysis(),
        ("shared", 0): LinearDiscriminantAnalysis(solver="lsqr"),
        ("shared", 0.3): LinearDiscriminantAnalysis(solver="lsqr", shrinkage=0.3),
        ("full", 0.3): QuadraticDiscriminantAnalysis(solver="eigen", shrinkage=0.3),
    }
    for (kind, shrinkage), peer in peers.items():
        model = GaussianClassifier.fit(X, y, kind, ddof=0, shrinkage=shrinkage)
        assert_allclose(model.posterior(X), peer.fit(X, y).predict_proba(X), atol=1e-9)
    nearest = GaussianClassifier.fit(X, y, "spherical", priors=np.full(c, 1 / c))
    assert_array_equal(nearest.predict(X), NearestCentroid().fit(X, y).predict(X))


@pytest.mark.parametrize("kind", ["spherical", "shared", "full"])
def test_decisions_survive_a_change_of_origin_and_of_units(rng, kind):
    for X, y in [random_classes(rng, 3, 4), datasets.breast_cancer()]:
        d = X.shape[1]
        units = 10 ** rng.uniform(-8, 8, 1 if kind == "spherical" else d)
        moved = (X + 1e4 * X.std(0) * rng.normal(size=d)) * units
        before, after = (
            GaussianClassifier.fit(x, y, kind).predict(x) for x in (X, moved)
        )
        assert_array_equal(before, after)


def test_far_tails_and_far_classes_keep_their_digits():
    model = GaussianClassifier([0, 1], 1)
    assert_allclose(model.posterior(40), [special.expit(-39.5), 1])
    assert model.predict([-1e200, 1e200]).tolist() == [0, 1]
    with_outlier = GaussianClassifier([0, 1, 1e9], 1)
    assert_allclose(with_outlier.posterior(0.75)[1], special.expit(0.25), rtol=1e-6)


def test_priors_with_rounding_or_a_zero_are_accepted():
    GaussianClassifier([0, 1], 1, [0.5, 0.5000000000000002])
    model = GaussianClassifier([0, 1, 2], [1, 2, 3], [0.5, 0, 0.5])
    assert 1 not in model.predict(np.linspace(-9, 9, 999))
    assert model.posterior(1)[1] == 0
    for certain in (0, 1):
        pair = GaussianClassifier([0, 1], 1, np.eye(2)[certain])
        assert pair.predict([-99, 99]).tolist() == [certain] * 2


def test_shapes_labels_and_ties(rng):
    model = GaussianClassifier([[0, 0], [2, 0]], 1, labels=["b", "a"])
    assert model.predict([1, 5]) == "b"
    assert set(model.predict(np.tile([1, 5], (1000, 1)))) == {"b"}
    assert model.posterior(np.empty((0, 2))).shape == (0, 2)
    grid = rng.normal(size=(2, 300, 200)).T  # not contiguous, and several blocks
    assert_allclose(model.posterior(grid), model.posterior(grid.copy()))
    assert model.predict(grid).shape == (200, 300)
    frame = pd.DataFrame({"x": [9, 8, 1, 2], "kind": ["z", "z", "k", "k"]})
    fitted = GaussianClassifier.fit(frame[["x"]], frame["kind"])
    assert fitted.labels.tolist() == ["k", "z"]
    assert fitted.predict(np.array([0, 255], np.uint8)).tolist() == ["k", "z"]


@pytest.mark.parametrize("method", ["predict", "posterior", "discriminants"])
def test_working_memory_does_not_grow_with_the_rows(rng, method):
    X, y = random_classes(rng, 3, 4)
    models = [GaussianClassifier.fit(X, y, kind) for kind in ("shared", "full")]
    for model in [*models, BinaryClassifier.fit(X > 0, y)]:
        extra = []
        for rows in (50_000, 400_000):
            points = rng.integers(0, 2, (rows, 4), dtype=np.uint8)
            tracemalloc.start()
            result = getattr(model, method)(points)
            extra.append(tracemalloc.get_traced_memory()[1] - result.nbytes)
            tracemalloc.stop()
        assert extra[1] < extra[0] + 100_000


@pytest.mark.parametrize("dtypes", [{}, {"dtype_backend": "numpy_nullable"}])
def test_missing_values_are_named_by_row(dtypes):
    table = pd.read_csv(DATA / "penguins.csv", **dtypes)
    with pytest.raises(ValueError, match=r"X .*missing value.* row 3 "):
        GaussianClassifier.fit(table.iloc[:, 2:6], table["species"])
    with pytest.raises(ValueError, match=r"y .*missing value.* row 3 "):
        GaussianClassifier.fit(table["year"], table["sex"])
    X = np.zeros(100_000)
    X[70_000] = np.nan
    with pytest.raises(ValueError, match="row 70000 "):
        GaussianClassifier([0, 1], 1).predict(X)


LINE = [(0, 0), (1, 1), (2, 2), (5, 0), (6, 2), (7, 1)], list("aaabbb")
PAIR = GaussianClassifier([[0, 0], [1, 1]], 1)


def test_shrinkage_mends_a_singular_class():
    with pytest.raises(ValueError, match=r"class 'a' is singular.*shrinkage"):
        GaussianClassifier.fit(*LINE)
    assert (
        GaussianClassifier.fit(*LINE, shrinkage=0.1).predict(LINE[0]).tolist()
        == LINE[1]
    )


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (
            lambda: GaussianClassifier([0, 1, 2], 1, [-1, 1, 1]),
            "priors must not be neg",
        ),
        (lambda: GaussianClassifier([0, 1], 1, [0.5, 0.6]), "priors must add up to 1"),
        (lambda: GaussianClassifier([0, 1], 1, [1]), "priors must be 2 numbers"),
        (lambda: GaussianClassifier([0, 1], [1, 0]), "class '1' is singular"),
        (lambda: GaussianClassifier([0], 1), "means must have .* two or more"),
        (lambda: GaussianClassifier(np.eye(2), [1, 2]), "covariances must be a number"),
        (lambda: GaussianClassifier(np.eye(2), [[1, 2], [2, 1]]), "positive definite"),
        (
            lambda: GaussianClassifier([0, 1], 1, labels=["a", "a"]),
            "labels must all differ",
        ),
        (
            lambda: GaussianClassifier.fit(*LINE, "diagonal"),
            "covariance must be one of",
        ),
        (
            lambda: GaussianClassifier.fit(*LINE, shrinkage=2),
            "shrinkage must be from 0 to 1",
        ),
        (lambda: GaussianClassifier.fit(LINE[0], "ab"), "y must be a flat list of 6"),
        (lambda: GaussianClassifier.fit([1, 2], [0, 0]), "y must hold two or more"),
        (
            lambda: GaussianClassifier.fit([1, 2, 3], [0, 0, 1]),
            "too few rows of class '1'",
        ),
        (
            lambda: GaussianClassifier.fit([0.1] * 3 + [1, 2], [0, 0, 0, 1, 1]),
            "singular",
        ),
        (lambda: PAIR.predict([1, 2, 3]), "X must have 2 features"),
        (lambda: PAIR.predict([1, np.inf]), "X must be finite"),
        (lambda: PAIR.discriminants([1, np.nan]), "X must be finite"),
        (
            lambda: PAIR.predict([1, 2], np.ones((3, 2))),
            r"loss must have shape \(2, 2\)",
        ),
        (lambda: PAIR.boundary(0, 2), "j must be from 0 to 1"),
        (lambda: PAIR.boundary(1, 1), "i and j must be different"),
        (lambda: GaussianClassifier([0, 1], [1, 2]).posterior(1e200), "too large"),
    ],
)
def test_bad_input_names_the_argument_and_the_cause(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_exact_ties_go_to_the_first_class(rng):
    assert BinaryClassifier([[0.75] * 2, [0.25] * 2]).predict(
        [[0, 1], [1, 0]]
    ).tolist() == [0, 0]
    for _ in range(50):
        means = np.sort(rng.choice(12, 4, replace=False))
        model, middles = (
            GaussianClassifier(means, rng.uniform(0.5, 3)),
            (means[1:] + means[:-1]) / 2,
        )
        for loss in (None, 1 - np.eye(4)):
            assert (
                model.predict(np.tile(middles, 100), loss).tolist() == [0, 1, 2] * 100
            )
    assert GaussianClassifier([0, 3000], 1).predict(1e20) == 1


def test_ties_go_to_the_first_class_at_any_origin(rng):
    for offset in 10 ** np.arange(9):
        means = offset + np.array([[0, 0], [2, 4], [10, 6]])
        middles = (means[1:] + means[:-1]) / 2
        for c in (2, 3):
            model = GaussianClassifier(means[:c], rng.uniform(0.5, 3))
            for loss in (None, 1 - np.eye(c)):
                assert_array_equal(model.predict(middles[: c - 1], loss), range(c - 1))


def test_a_masked_label_is_a_missing_value():
    y = np.ma.array([0, 0, 1, 1, 9], mask=[0, 0, 0, 0, 1])
    with pytest.raises(ValueError, match=r"y .*missing value.* row 4"):
        GaussianClassifier.fit([1, 2, 5, 7, 8], y)


@pytest.mark.parametrize("loss", [None, [[0, 2], [1, 0]]])
def test_a_point_without_a_score_is_named_by_its_row_in_any_block(loss):
    X = np.zeros(200_000)
    X[150_000] = 1e200
    with pytest.raises(ValueError, match=r"X in row 150000 .* too large"):
        GaussianClassifier([0, 1], [1, 2]).predict(X=X, loss=loss)
