"""The normal density, in any number of dimensions."""

from typing import Self

import numpy as np
import scipy
from numpy.typing import ArrayLike

from bayesnb.arguments import Floats, as_floats, as_generator, as_integer, require
from bayesnb.decision.validation import as_points, as_samples, check_covariance, frozen


def mean_and_scatter(samples: Floats) -> tuple[Floats, Floats]:
    """The mean μ of the rows, and Σ_k (x_k − μ)(x_k − μ)ᵗ."""
    shifted = samples - samples[0]  # exact for a constant feature, however large
    centred = shifted - shifted.mean(axis=0)
    return samples[0] + shifted.mean(axis=0), centred.T @ centred


class Normal:
    """The density N(μ, Σ). In one dimension, give the mean and the variance σ².

    With d features, `mean` has shape (d,), `covariance` is (d, d) or a number σ² that
    stands for σ²I, and points have shape (..., d).

    >>> print(Normal(4, 1.0**2).pdf([4, 5]).round(3))
    [0.399 0.242]
    >>> print(Normal([0, 0], [[4, 0], [0, 1]]).mahalanobis([6, 4]))
    5.0
    """

    def __init__(self, mean: ArrayLike, covariance: ArrayLike) -> None:
        mean, matrix = as_floats(mean, "mean"), as_floats(covariance, "covariance")
        if mean.ndim > 1 or mean.size == 0:
            raise ValueError(
                f"mean must be a number or a flat list, but has shape {mean.shape}"
            )
        d = self.dimension = mean.size
        if matrix.ndim == 0 or matrix.size == d == 1:
            matrix = matrix.item() * np.eye(d)
        if matrix.shape != (d, d):
            raise ValueError(
                f"covariance must be a number or have shape ({d}, {d}) to match the "
                f"mean, but has shape {matrix.shape}"
            )
        check_covariance(matrix, "covariance")
        self.mean = frozen(mean)
        self.covariance = frozen(matrix.reshape(mean.shape * 2))
        # Σ = root rootᵗ, and z = whitening (x − μ) has covariance I.
        self.root = frozen(np.linalg.cholesky(matrix))
        self.whitening = frozen(scipy.linalg.lapack.dtrtri(self.root, lower=True)[0])
        # ln of the factor 1 / [(2π)^(d/2) |Σ|^½], which is the density at the mean.
        self.log_peak = float(
            -d / 2 * np.log(2 * np.pi) - np.log(np.diag(self.root)).sum()
        )

    @classmethod
    def fit(cls, X: ArrayLike, ddof: int = 1) -> Self:
        """Estimate μ and Σ from the n rows of X, with n − ddof as Σ's divisor.

        >>> Normal.fit([1, 3, 5])
        Normal(mean=3, covariance=4)
        """
        samples = as_samples(X, "X")
        if len(samples) <= as_integer(ddof, "ddof"):
            raise ValueError(f"X needs more than {ddof} rows, but has {len(samples)}")
        mean, scatter = mean_and_scatter(samples)
        check_covariance(scatter, "the covariance of X")
        return cls(
            mean if np.ndim(X) == 2 else mean[0], scatter / (len(samples) - ddof)
        )

    @property
    def std(self) -> Floats:
        """The standard deviation σ of each feature."""
        return np.linalg.norm(self.root, axis=1).reshape(self.mean.shape)[()]

    def mahalanobis(self, x: ArrayLike) -> Floats:
        """The distance r from the mean, where r² = (x − μ)ᵗ Σ⁻¹ (x − μ)."""
        return np.linalg.norm(self._whiten(x), axis=-1)

    def logpdf(self, x: ArrayLike) -> Floats:
        """ln p(x) = −½ r² − (d/2) ln 2π − ½ ln |Σ|."""
        return self.log_peak - (self._whiten(x) ** 2).sum(axis=-1) / 2

    def pdf(self, x: ArrayLike) -> Floats:
        """The density p(x)."""
        return np.exp(self.logpdf(x))

    def cdf(self, x: ArrayLike) -> Floats:
        """The area under a one-dimensional density to the left of x.

        >>> print(Normal(0, 1).cdf([0, 2]).round(3))
        [0.5   0.977]
        """
        if self.dimension != 1:
            raise ValueError(f"cdf needs a mean of 1 feature, not {self.dimension}")
        x = as_points(x, "x", 1)[..., 0]
        require(~np.isnan(x), x, "x must be a number or ±inf")
        return scipy.special.ndtr((x - self.mean.item()) / self.root.item())

    def sample(self, n: int, rng: np.random.Generator | int) -> Floats:
        """Draw n points: shape (n, d), or (n,) if the mean is a plain number."""
        z = as_generator(rng).standard_normal((as_integer(n, "n"), self.dimension))
        return (self.mean + z @ self.root.T).reshape(n, *self.mean.shape)

    def transform(self, A: ArrayLike) -> "Normal":
        """The density of y = Aᵗx, which is N(Aᵗμ, AᵗΣA). A is (d, k) or (d,).

        >>> Normal([1, 2], [[2, 1], [1, 3]]).transform([1, 1])
        Normal(mean=3, covariance=7)
        """
        A = np.atleast_1d(as_floats(A, "A"))
        if A.ndim > 2 or len(A) != self.dimension or A.size == 0:
            raise ValueError(
                f"A must have {self.dimension} rows, one for each feature, "
                f"but has shape {A.shape}"
            )
        covariance = A.T @ np.atleast_2d(self.covariance) @ A
        advice = ". A needs independent columns"
        check_covariance(np.atleast_2d(covariance), "AᵗΣA", advice)
        return Normal(A.T @ np.atleast_1d(self.mean), covariance)

    def _whiten(self, x: ArrayLike) -> Floats:
        points = as_points(as_floats(x, "x"), "x", self.dimension)
        return (points - self.mean) @ self.whitening.T

    def __repr__(self) -> str:
        mean, covariance = (
            np.array2string(a, separator=", ", formatter={"all": "{:.4g}".format})
            for a in (self.mean, self.covariance)
        )
        return f"Normal(mean={mean}, covariance={covariance})".replace("\n", "")


def in_common_axes(first: Normal, second: Normal) -> tuple[Floats, Floats]:
    """`gap, v` such that `first` is N(gap, diag(v)) in axes where `second` is N(0, I)."""
    axes, scales, _ = np.linalg.svd(second.whitening @ first.root)
    return axes.T @ second.whitening @ (first.mean - second.mean), scales**2
