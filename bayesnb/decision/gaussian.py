"""The Bayes classifier for normal classes, in its three cases."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from bayesnb.arguments import (
    Array,
    Floats,
    as_choice,
    as_floats,
    as_integer,
    as_number,
    require,
)
from bayesnb.decision.blocks import TIE
from bayesnb.decision.classifier import Classifier, split_by_class
from bayesnb.decision.normal import Normal, mean_and_scatter
from bayesnb.decision.validation import as_samples, check_covariance, frozen

# Past this squared distance from the middle of the means, a far class would cost two near
# ones their digits in wᵗx + w0.
LINEAR_REACH = 1e6
MANY_FEATURES = 16


class GaussianClassifier(Classifier):
    """The Bayes classifier for classes with densities N(μ_i, Σ_i).

    `means` has shape (c, d). `covariances` is a number σ² (case 1), one (d, d) matrix
    for all classes (case 2), or has shape (c, d, d) (case 3). With one feature, means
    and variances may be flat lists. Priors are equal unless given.

    >>> fish = GaussianClassifier([6, 4], [1.44, 1], labels=["sea bass", "salmon"])
    >>> print(fish.predict([3.5, 6.5]))
    ['salmon' 'sea bass']

    `.means` has shape (c, d) and `.covariances` has shape (c, d, d) in every case;
    `.densities` holds each class's `Normal`.
    """

    _no_score = "is too large: its distance from the means overflows"
    _scores_show_bad_input = True  # a NaN or an infinity spoils every score

    def __init__(
        self,
        means: ArrayLike,
        covariances: ArrayLike,
        priors: ArrayLike | None = None,
        labels: ArrayLike | None = None,
    ) -> None:
        self.means = frozen(as_samples(means, "means"))
        c, d = self.means.shape
        if c < 2:
            raise ValueError("means must have a row for each of two or more classes")
        super().__init__(c, d, priors, labels)
        self.covariances = frozen(self._one_matrix_a_class(covariances))
        self.densities = tuple(map(Normal, self.means, self.covariances))

        # Measuring from the middle of the means keeps large offsets out of products.
        origin = self.means.mean(axis=0)
        self._origin = origin[:, np.newaxis]
        whitening = np.array([normal.whitening for normal in self.densities])
        white_means = np.einsum("ijk,ik->ij", whitening, self.means - origin)
        log_peaks = np.array([normal.log_peak for normal in self.densities])
        self._peaks = (log_peaks + self._log_priors)[:, np.newaxis]
        # Row block i of this, times (x, 1), is Σ_i^(−½) (x − μ_i).
        self._whiten = np.dstack([whitening, -white_means]).reshape(c * d, d + 1)

        squared_lengths = (white_means**2).sum(axis=1)
        shared = (self.covariances == self.covariances[0]).all()
        self._is_linear = shared and (c == 2 or squared_lengths.max() < LINEAR_REACH)
        # The linear machine: w_i = Σ⁻¹ μ_i and w_i0 = −½ μ_iᵗ Σ⁻¹ μ_i + ln P(ω_i).
        self._w = white_means @ whitening[0]
        self._w0 = (self._log_priors - squared_lengths / 2)[:, np.newaxis]

        # With many features NumPy is quicker along a point than across the points, and
        # centring costs more than wᵗx. So it moves into w0, where that loses no digits.
        self._order: Any = "C" if d < MANY_FEATURES else "F"
        self._is_centred = d < MANY_FEATURES or (abs(self._w) @ abs(origin)).max() > 1e3
        if not self._is_centred:
            self._w0 -= self._w @ self._origin
        self._width = (c + d * self._is_centred) if self._is_linear else c * d

    @classmethod
    def fit(
        cls,
        X: ArrayLike,
        y: ArrayLike,
        covariance: str = "full",
        priors: ArrayLike | None = None,
        ddof: int = 1,
        shrinkage: float = 0.0,
    ) -> Self:
        """Estimate the classes from the rows of X and their labels y, sorted by label.

        `covariance` is "full" (case 3, with divisor n_i − ddof), "shared" (case 2,
        pooled with divisor n − c·ddof) or "spherical" (case 1, the mean of the pooled
        variances). `shrinkage` s replaces Σ by (1 − s) Σ + s tr(Σ)/d I, which depends
        on the features' units. Priors default to the class frequencies.

        >>> model = GaussianClassifier.fit([1, 3, 7, 9], list("aabb"), "shared")
        >>> print(model.means.ravel(), model.covariances.ravel())
        [2. 8.] [2. 2.]
        """
        as_choice(covariance, "covariance", ("full", "shared", "spherical"))
        ddof = as_integer(ddof, "ddof")
        shrinkage = as_number(shrinkage, "shrinkage", 0, 1)
        labels, groups, frequencies = split_by_class(X, y)
        means, scatters = zip(*map(mean_and_scatter, groups), strict=True)
        divisors = [len(group) - ddof for group in groups]
        if covariance == "full":
            owners = [f"class '{label}'" for label in labels]
            covariances = np.array(
                [
                    _estimate(*parts, shrinkage)
                    for parts in zip(scatters, divisors, owners, strict=True)
                ]
            )
        else:
            covariances = _estimate(
                np.sum(scatters, axis=0),
                sum(divisors),
                "the pooled classes",
                1.0 if covariance == "spherical" else shrinkage,
            )
        priors = frequencies if priors is None else priors
        return cls(means, covariances, priors, labels)._fitted_on(X)

    def _log_joint(self, rows: Array) -> Floats:
        """g_i(x) = −½ (x − μ_i)ᵗ Σ_i⁻¹ (x − μ_i) − ½ ln |2π Σ_i| + ln P(ω_i)."""
        x = np.empty((self.dimension + 1, len(rows)), order=self._order)
        np.subtract(rows.T, self._origin, out=x[:-1])
        x[-1] = 1
        z = np.matmul(self._whiten, x, order=self._order).reshape(
            *self.means.shape, len(rows)
        )
        if self._order == "C":
            squared = np.einsum("ikn,ikn->in", z, z)
        else:  # the same sum, by the routine that is quicker in this layout
            squared = np.vecdot(z.mT, z.mT)
        return self._peaks - 0.5 * np.ascontiguousarray(squared)

    def _scores(self, rows: Array) -> Floats:
        """With a shared Σ the quadratic term drops out: g_i(x) = w_iᵗ x + w_i0."""
        if not self._is_linear:
            return self._log_joint(rows)
        scores = self._w @ self._centred(rows)
        scores += self._w0
        return scores

    def _winners(self, rows: Array, first_row: int) -> Array:
        """Two such classes need one dichotomizer: g(x) = (w₁ − w₂)ᵗ x + w₁₀ − w₂₀."""
        if self._is_linear and len(self._w) == 2:
            lead = (self._w[0] - self._w[1]) @ self._centred(rows)
            if np.isfinite(lead).all():
                return (lead < self._w0[1] - self._w0[0] - TIE).view(np.uint8)
        return super()._winners(rows, first_row)

    def _centred(self, rows: Array) -> Array:
        if not self._is_centred:
            return rows.T
        return np.subtract(rows.T, self._origin, order=self._order)

    def _log_likelihood_ratio(self, i: int, j: int) -> tuple[Floats, Floats, float]:
        first, second = self.densities[i], self.densities[j]
        inverse_i, inverse_j = (n.whitening.T @ n.whitening for n in (first, second))
        # Written around the midpoint m, so that nothing large cancels when Σ_i = Σ_j.
        m, half_gap = (first.mean + second.mean) / 2, (first.mean - second.mean) / 2
        W = (inverse_j - inverse_i) / 2
        slope = (inverse_i + inverse_j) @ half_gap
        at_midpoint = half_gap @ W @ half_gap + first.log_peak - second.log_peak
        return W, slope - 2 * W @ m, at_midpoint - slope @ m + m @ W @ m

    def _check(self, rows: Array, first_row: int) -> None:
        require(np.isfinite(rows), rows, "X must be finite", first_row)

    def _one_matrix_a_class(self, covariances: ArrayLike) -> Floats:
        c, d = self.means.shape
        given = as_floats(covariances, "covariances")
        if d == 1 and given.shape in ((c,), (c, 1)):
            given = given.reshape(c, 1, 1)
        if given.ndim == 0:
            given = given * np.eye(d)
        if given.shape == (d, d):
            check_covariance(given, "covariances")
        elif given.shape == (c, d, d):
            for label, matrix in zip(self.labels, given, strict=True):
                check_covariance(matrix, f"covariances: the matrix of class '{label}'")
        else:
            raise ValueError(
                f"covariances must be a number or have shape ({d}, {d}) or "
                f"({c}, {d}, {d}) to match the means, but has shape {given.shape}"
            )
        return np.broadcast_to(given, (c, d, d))

    def __repr__(self) -> str:
        return f"<GaussianClassifier of {self.labels.tolist()}, d = {self.dimension}>"


def _estimate(scatter: Floats, divisor: int, owner: str, shrinkage: float) -> Floats:
    """A covariance from a scatter matrix, shrunk towards a multiple of I."""
    if divisor <= 0:
        raise ValueError(f"X has too few rows of {owner} to estimate a covariance")
    d, covariance = len(scatter), scatter / divisor
    sphere = np.trace(covariance) / d * np.eye(d)
    covariance = (1 - shrinkage) * covariance + shrinkage * sphere
    advice = ". Use more samples, fewer features or some shrinkage, as in shrinkage=0.1"
    if not sphere.any():
        advice = ". Its rows are all equal, which even shrinkage cannot mend"
    check_covariance(covariance, f"X: the covariance of {owner}", advice)
    return covariance
