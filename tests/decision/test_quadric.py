"""The naming of quadrics and the roots of quadratics, against closed forms."""

import numpy as np
import pytest
from scipy import stats

from bayesnb.decision import GaussianClassifier
from bayesnb.decision.quadric import name_quadric, sign_changes


def pair(gap, first, second, prior=0.5):
    covariances = [np.diag(c) if np.ndim(c) == 1 else c for c in (first, second)]
    return GaussianClassifier([[0, 0], gap], covariances, [prior, 1 - prior])


SHAPES = [
    ("circle", pair([3, 0], [1, 1], [4, 4])),
    ("circle", pair([3, 0], [1, 1 / 2], [2, 2 / 3])),  # though neither class is round
    ("ellipse", pair([2, 0], [1, 2], [3, 4])),
    ("ellipse", pair([0, 0], [1, 1], [4, 16], 1 / 9 + 1e-6)),
    ("parabola", pair([0, -8], [0.5, 2], [2, 2])),
    ("parabola", pair([0, 2], [1, 3], [4, 3])),
    ("parabola", pair([2, 1e-5], [1, 3], [4, 3], 0.01)),
    ("hyperbola", pair([2, 0], [[2, 1], [1, 2]], [2, 2])),
    ("hyperbola", pair([0, 0], [1, 4], [4, 1], 0.5001)),
    ("crossing lines", pair([0, 0], [1, 4], [4, 1])),
    ("crossing lines", pair([0, 0], [1, 4], [9, 1], 0.4)),
    ("crossing lines", pair([4, 0], [[1, 0.8], [0.8, 1]], [[1, -0.8], [-0.8, 1]])),
    ("parallel lines", pair([2, 0], [1, 3], [4, 3])),
    ("parallel lines", pair([0, 0], [1, 3], [4, 3])),
    ("line", pair([1, 2], [[2, 1], [1, 3]], [[2, 1], [1, 3]], 0.9)),
    ("no boundary", pair([0, 0], [1, 2], [1, 2])),
    ("no boundary", pair([0, 0], [1, 2], [1, 2], 0.7)),
    ("no boundary", pair([0, 0], [1, 1], [4, 16], 0.1)),
    ("no boundary", pair([0, 0], [1, 1], [4, 16], 1 / 9)),  # g is 0 at one point
    ("no boundary", pair([0, 0], [1, 3], [4, 3], 1 / 3)),  # g is 0 along one line
    ("no boundary", pair([1, 0], [1, 3], [4, 3], 0.1)),
    ("no boundary", pair([3, 0], [1, 4], [4, 1], 0.0)),
]


@pytest.mark.parametrize(("name", "model"), SHAPES)
def test_a_name_survives_swapped_classes_and_any_change_of_axes(name, model, rng):
    assert name_quadric(model) == name
    parts = model.means[::-1], model.covariances[::-1], model.priors[::-1]
    assert name_quadric(GaussianClassifier(*parts)) == name
    for scale in [1e-6, 1, 1e6]:
        turn = stats.special_ortho_group.rvs(2, random_state=rng)
        for A, expected in [
            (scale * turn, name),
            (np.diag([scale, 3]) @ turn, name.replace("circle", "ellipse")),
        ]:
            moved = GaussianClassifier(
                (model.means + 100) @ A.T, A @ model.covariances @ A.T, model.priors
            )
            assert name_quadric(moved) == expected


def test_random_pairs_agree_with_the_determinants_of_a_conic(rng):
    seen = set()
    for _ in range(300):
        first, second = stats.wishart.rvs(3, np.eye(2), size=2, random_state=rng)
        model = pair(rng.normal(size=2), first, second, rng.uniform(0.01, 0.99))
        g = model.boundary()
        conic = np.block([[g.W, g.w[:, None] / 2], [g.w / 2, g.w0]])
        real = np.linalg.det(conic) * np.trace(g.W) < 0
        closed = "ellipse" if real else "no boundary"
        seen.add(name := "hyperbola" if np.linalg.det(g.W) < 0 else closed)
        assert name_quadric(model) == name
    assert len(seen) == 3


def test_sign_changes_are_the_real_roots(rng):
    for coefficients in rng.normal(size=(50, 3)):
        roots = np.roots(coefficients)
        expected = np.sort(roots[np.isreal(roots)].real)
        assert sign_changes(*coefficients) == pytest.approx(expected)


def test_the_recipe_finds_the_crossings_and_the_slope_between_the_means(rng):
    between = 0
    for _ in range(100):
        covariances = stats.wishart.rvs(3, np.eye(2), size=2, random_state=rng)
        gap, prior = 3 * rng.normal(size=2), rng.uniform(0.1, 0.9)
        g = pair(gap, *covariances, prior).boundary()
        normals = np.linalg.inv(covariances) @ gap  # to the ellipses, on the join
        (first, second), sizes = normals @ gap, np.linalg.det(covariances)
        k = np.log(prior / (1 - prior)) - np.log(sizes[0] / sizes[1]) / 2
        for f in sign_changes(first - second, 2 * second, -second - 2 * k):
            assert g(f * gap) == pytest.approx(0, abs=1e-6)
            if 0 < f < 1:
                between += 1
                mixture = np.linalg.solve(normals.T, -2 * f * g.W @ gap - g.w)
                assert (mixture > 0).all()
    assert between > 20


@pytest.mark.parametrize("model", ["circle", GaussianClassifier([0, 1], 1)])
def test_only_two_classes_in_the_plane_have_a_named_boundary(model):
    with pytest.raises(ValueError, match="model must"):
        name_quadric(model)
