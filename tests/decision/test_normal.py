import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import spatial, stats

from bayesnb.decision import Normal
from tests.decision.random_cases import random_covariance


@pytest.mark.parametrize("d", [2, 3, 12])
def test_density_and_distance_agree_with_scipy(rng, d):
    mean, covariance = rng.normal(size=d), random_covariance(rng, d)
    x, normal = rng.normal(size=(4, 5, d)), Normal(mean, covariance)
    assert_allclose(
        normal.logpdf(x), stats.multivariate_normal(mean, covariance).logpdf(x)
    )
    distance = spatial.distance.mahalanobis(x[0, 0], mean, np.linalg.inv(covariance))
    assert_allclose(normal.mahalanobis(x[0, 0]), distance)
    assert_allclose(normal.std**2, np.diag(covariance))


def test_one_dimension_takes_a_variance_and_flat_points():
    normal, oracle, x = Normal(6, 1.44), stats.norm(6, 1.2), np.array([-30.0, 5, 6, 9])
    assert_allclose(normal.pdf(x), oracle.pdf(x))
    assert_allclose(normal.pdf(x[:, np.newaxis]), oracle.pdf(x))
    assert_allclose(normal.cdf(x), oracle.cdf(x))
    assert np.shape(normal.pdf(5)) == ()
    assert normal.sample(3, 0).shape == (3,)


def test_cdf_reaches_both_infinities():
    assert Normal(0, 1).cdf([-np.inf, np.inf]).tolist() == [0, 1]


def test_samples_and_their_linear_maps_have_the_stated_moments(rng):
    normal, A = Normal([1, -2, 3], random_covariance(rng, 3)), rng.normal(size=(3, 2))
    x, mapped = normal.sample(200_000, rng), normal.transform(A)
    assert_allclose(np.cov(x.T), normal.covariance, atol=0.03)
    assert_allclose((x @ A).mean(0), mapped.mean, atol=0.03)
    assert_allclose(np.cov((x @ A).T), mapped.covariance, rtol=0.03, atol=0.02)
    assert_allclose(Normal.fit(x).covariance, np.cov(x.T))
    assert_allclose(Normal.fit(x[:5], ddof=0).covariance, np.cov(x[:5].T, ddof=0))


def test_singularity_is_judged_without_units():
    assert_allclose(Normal([0, 0], np.diag([1, 1e-10])).mahalanobis([0, 1e-5]), 1)
    assert_allclose(
        Normal([0, 0], np.diag([1e30, 1e-30])).logpdf([0, 0]), -np.log(2 * np.pi)
    )


def test_later_changes_to_an_argument_do_not_reach_the_density():
    mean = np.zeros(2)
    normal = Normal(mean, 1)
    mean += 5
    assert normal.mahalanobis([0, 0]) == 0


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (
            lambda: Normal([0, 0], [[0.8, 0.2], [0.1, 1.4]]),
            "covariance is not symmetric",
        ),
        (
            lambda: Normal([0, 0], [[1, 2], [2, 1]]),
            "covariance is not positive definite",
        ),
        (lambda: Normal([0, 0], [[1, 1], [1, 1]]), "covariance is singular"),
        (lambda: Normal(0, -1), "covariance.*negative variance"),
        (lambda: Normal([0, 0], [1, 2]), r"covariance must .* shape \(2, 2\)"),
        (lambda: Normal([0, 0], 1).pdf([1, 2, 3]), "x must have 2 features"),
        (lambda: Normal([0, 0], 1).cdf([1, 2]), "cdf needs"),
        (lambda: Normal(0, 1).cdf(np.nan), "x .*missing value"),
        (lambda: Normal(0, 1).sample(2.5, 0), "n must be an integer"),
        (lambda: Normal(0, 1).sample(2, "seed"), "rng"),
        (lambda: Normal([0, 0], 1).transform([[1, 2], [2, 4]]), "A needs independent"),
        (lambda: Normal.fit([3]), "X needs more than 1 rows"),
    ],
)
def test_bad_input_names_the_argument_and_the_cause(call, message):
    with pytest.raises(ValueError, match=message):
        call()
