"""Chapter 05's explorers, and what the text says that they show."""

import numpy as np
import pytest
from scipy import stats
from scipy.spatial.distance import mahalanobis

from bayesnb import decision, explorers, plots

COVARIANCE = np.array([[1.44, 0.75], [0.75, 0.64]])


def readout_at(explorer, **values):
    for name in values:
        explorer.controls[name].value = values[name]
        assert explorer.error is None
    return explorer.readout


def test_the_distance_is_least_along_the_cloud_and_greatest_across_it():
    angles = np.radians(np.arange(180))
    steps = 1.5 * np.column_stack([np.cos(angles), np.sin(angles)])
    r = [mahalanobis(step, [0, 0], np.linalg.inv(COVARIANCE)) for step in steps]
    assert (np.argmin(r), np.argmax(r)) == (31, 121)
    explorer = explorers.two_distances()
    for direction, stated in [(31, "1.09"), (121, "3.44")]:
        assert f"{r[direction]:.2f}" == stated
        assert f"r = {stated}" in readout_at(explorer, direction=direction)
    assert int(explorer.readout.split()[-3]) <= 5


def test_a_students_distance_drives_the_readout():
    explorer = explorers.two_distances(lambda X, mean, _: np.hypot(*(X - mean).T))
    assert "r = 1.50" in explorer.readout


@pytest.mark.parametrize(
    ("first", "second", "rho", "angle"),
    [
        (1.2, 0.8, 0.98, 33),
        (1.0, 1.0, 0.2, 45),
        (0.4, 1.6, 0.0, 90),
        (1.2, 0.8, -0.5, -25),
    ],
)
def test_the_ellipse_follows_the_eigenvectors(first, second, rho, angle):
    cross = rho * first * second
    vectors, values, _ = np.linalg.svd([[first**2, cross], [cross, second**2]])
    direction = np.cos(np.radians(angle)), np.sin(np.radians(angle))
    assert abs(vectors[:, 0] @ direction) > np.cos(np.radians(0.5))
    text = readout_at(
        explorers.covariance_ellipse(), first=first, second=second, rho=rho
    )
    assert f"λ₁ = {values[0]:.3f}, λ₂ = {values[1]:.3f}" in text
    assert f"at {angle}°" in text.replace("−", "-")


def test_a_shear_removes_the_covariance_and_equal_columns_flatten_the_cloud():
    explorer = explorers.linear_map_cloud()
    assert f"AᵗΣA = [[1.44, {0.75 - 0.5 * 1.44:.2f}]" in readout_at(explorer, a12=-0.5)
    assert "singular" not in explorer.readout
    assert "singular" in readout_at(explorer, a12=1.0, a21=1.0)


def test_the_stated_shares_within_two():
    assert stats.chi2.cdf(4, [1, 2, 10]).round(2).tolist() == [0.95, 0.86, 0.05]


@pytest.mark.parametrize(
    ("call", "name"),
    [
        (lambda: plots.covariance_quadrants({}), "clouds"),
        (lambda: plots.covariance_quadrants({"a": [[1, 2, 3]]}), "clouds"),
        (lambda: plots.density_hill(decision.Normal(0, 1)), "normal"),
        (lambda: plots.fitted_ellipses([1, 2], [0, 0], alt="none"), "X"),
        (lambda: plots.fitted_ellipses([[1, 2]], [0, 0], alt="none"), "labels"),
    ],
)
def test_pictures_name_a_bad_argument(call, name):
    with pytest.raises(ValueError, match=name):
        call()
