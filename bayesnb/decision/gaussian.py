"""The Bayes classifier for normal classes, in its three cases."""

from itertools import repeat
from typing import Any, Self

import numpy as np

from bayesnb.arguments import (
    ArrayLike,
    Floats,
    as_choice,
    as_floats,
    as_integer,
    as_number,
)
from bayesnb.decision.blocks import in_blocks
from bayesnb.decision.classifier import Classifier, split_by_class
from bayesnb.decision.normal import Normal, mean_and_scatter
from bayesnb.decision.validation import check_covariance, frozen
from bayesnb.labelled import (
    aligned,
    axes_of,
    features_of,
    names_of,
    require_one_order,
    with_names,
)

# If one class is very far away, the terms of wᵗx + w0 are so large that rounding hides
# the difference between two others. Past this size, the whole discriminant is used.
MAX_LINEAR_TERM = 1e6


class GaussianClassifier(Classifier):
    """The Bayes classifier for c classes with normal densities N(μ_i, Σ_i).

    Parameters
    ----------
    means : array of shape (c, d)
        A row of d features for each class. With one feature, a flat list will do.
    covariances : float, or array of shape (d, d) or (c, d, d)
        One variance σ² (case 1), one matrix for all classes (case 2), or a matrix for
        each class (case 3). With one feature, a flat list of variances will do.
    priors : array of shape (c,), optional
        P(ω_i). They are equal unless given.
    labels : array of shape (c,), optional
        The classes' names. The default is the row names of `means`, or else 0, 1, 2, …

    Attributes
    ----------
    means : array of shape (c, d)
    covariances : array of shape (c, d, d)
        It has this shape in all three cases.
    densities : tuple of Normal
        p(x | ω_i), for each class.
    priors : array of shape (c,)
    labels : array of shape (c,)
    dimension : int
        The number of features, d.

    Examples
    --------
    >>> fish = GaussianClassifier([6, 4], [1.44, 1], labels=["sea bass", "salmon"])
    >>> print(fish.predict([3.5, 6.5]))
    ['salmon' 'sea bass']
    """

    _why_no_score = "is too large: its distance from the means overflows"

    def __init__(
        self,
        means: ArrayLike,
        covariances: ArrayLike,
        priors: ArrayLike | None = None,
        labels: ArrayLike | None = None,
    ) -> None:
        self.means = self._set_classes(means, "means", priors, labels)
        table: Any = covariances
        if getattr(getattr(table, "index", None), "nlevels", 1) == 2:  # groupby().cov()
            covariances = {k: table.loc[k] for k in table.index.unique(0)}  # type: ignore[assignment]
        if not self._features and len(axes_of(covariances)) > 1:
            self._features = names_of(covariances, -1)
        self.covariances = frozen(self._one_matrix_a_class(covariances, means))
        named_means = [with_names(mean, self._features) for mean in self.means]
        self.densities = tuple(map(Normal, named_means, self.covariances))
        self._whitening = np.array([normal.whitening for normal in self.densities])
        self._log_determinants = np.linalg.slogdet(self.covariances).logabsdet

        # With a shared Σ, w_i = Σ⁻¹ μ_i and w_i0 = −½ μ_iᵗ Σ⁻¹ μ_i + ln P(ω_i). Taking
        # away those of the average mean m changes no decision, and keeps them small.
        m, whitening = self.means.mean(axis=0), self._whitening[0]
        self._w = (self.means - m) @ whitening.T @ whitening
        self._w0 = -np.vecdot(self._w, self.means + m) / 2 + self._log_priors
        largest_term = (abs(self._w) @ abs(self.means).T).max()
        is_precise = len(self.means) == 2 or largest_term < MAX_LINEAR_TERM
        self._is_linear = is_precise and (self.covariances == self.covariances[0]).all()
        if self._is_linear:  # larger terms have larger rounding errors
            self._rounding += largest_term * np.finfo(float).eps * 4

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
        """Estimate each class's mean, covariance and prior from labelled samples.

        Parameters
        ----------
        X : array of shape (n, d)
            A row for each sample. With one feature, a flat list will do.
        y : array of shape (n,)
            The label of each row.
        covariance : {"full", "shared", "spherical"}, default "full"
            A matrix for each class (case 3), one pooled matrix (case 2), or the mean
            of the pooled variances (case 1).
        priors : array of shape (c,), optional
            In the order of the sorted labels; a dict or a Series is matched by name. The
            default is their frequencies in y.
        ddof : int, default 1
            The divisor of a class's Σ is n_i − ddof. Of a pooled Σ, it is n − c · ddof.
        shrinkage : float from 0 to 1, default 0
            With shrinkage γ, Σ becomes (1 − γ) Σ + γ σ² I, where σ² is the mean of its
            variances. The effect depends on the features' units.

        Returns
        -------
        GaussianClassifier
            Its classes are sorted by label.

        Examples
        --------
        >>> model = GaussianClassifier.fit([1, 3, 7, 9], ["a", "a", "b", "b"], "shared")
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
            estimates = map(_estimate, scatters, divisors, owners, repeat(shrinkage))
            covariances = np.array(list(estimates))
        else:
            shrinkage = 1.0 if covariance == "spherical" else shrinkage
            pooled, owner = np.sum(scatters, axis=0), "the pooled classes"
            covariances = _estimate(pooled, sum(divisors), owner, shrinkage)
        named_means = [with_names(mean, features_of(X)) for mean in means]
        priors = frequencies if priors is None else priors
        return cls(named_means, covariances, priors, labels)

    @in_blocks
    def discriminants(self, X: ArrayLike) -> Floats:
        """The log score: `g_i(x) = −½ r_i² − (d/2) ln 2π − ½ ln |Σ_i| + ln P(ω_i)`.

        Here r_i² = (x − μ_i)ᵗ Σ_i⁻¹ (x − μ_i) is the squared Mahalanobis distance.

        Parameters
        ----------
        X : array of shape (..., d)
            One point or many, with the d features on the last axis.

        Returns
        -------
        array of shape (..., c)
            ln p(x | ω_i) + ln P(ω_i), for each of the c classes.

        Examples
        --------
        >>> GaussianClassifier([[0, 0], [2, 0]], 1).discriminants([0, 0]).round(2)
        array([-2.53, -4.53])
        """
        x = np.transpose(X).copy()  # a column for each point
        mu = self.means[:, :, np.newaxis]  # a column for each class
        A = self._whitening  # a matrix for each class, with A_iᵗ A_i = Σ_i⁻¹
        z = A @ (x - mu)  # so zᵗz = (x − μ_i)ᵗ Σ_i⁻¹ (x − μ_i) = r_i²
        r_squared = np.einsum("ikn,ikn->in", z, z).T  # add up z² over the features k
        constant = -self.dimension / 2 * np.log(2 * np.pi)
        size = -0.5 * self._log_determinants
        return -0.5 * r_squared + (constant + size + self._log_priors)

    def _scores(self, X: ArrayLike) -> Floats:
        """With a shared Σ the quadratic term drops out: g_i(x) = w_iᵗ x + w_i0."""
        if self._is_linear:
            w = self._w[:, :, np.newaxis]  # a column for each class
            return (X @ w)[..., 0].T + self._w0
        return self.discriminants(X)

    def _log_likelihood_ratio(self, i: int, j: int) -> tuple[Floats, Floats, float]:
        first, second = self.densities[i], self.densities[j]
        inverse_i, inverse_j = (n.whitening.T @ n.whitening for n in (first, second))
        # Written around the midpoint m, so that nothing large cancels when Σ_i = Σ_j.
        m, half_gap = (first.mean + second.mean) / 2, (first.mean - second.mean) / 2
        W = (inverse_j - inverse_i) / 2
        slope = (inverse_i + inverse_j) @ half_gap
        at_midpoint = half_gap @ W @ half_gap + first.log_peak - second.log_peak
        return W, slope - 2 * W @ m, at_midpoint - slope @ m + m @ W @ m

    def _one_matrix_a_class(self, covariances: Any, means: Any) -> Floats:
        """Any form of `covariances`, as a checked array of shape (c, d, d)."""
        c, d = self.means.shape
        features, ndim = self._features, len(axes_of(covariances))
        is_shared = ndim == 2 and (d > 1 or len(covariances) == 1)
        rows = features if is_shared else self.labels.tolist()
        if ndim and not is_shared and not names_of(covariances, 0):
            require_one_order(names_of(means, 0), rows, "means and covariances")
        covariances = aligned(covariances, "covariances", rows, features, features)
        given = as_floats(covariances, "covariances")
        if d == 1 and given.shape in ((c,), (c, 1)):
            given = given.reshape(c, 1, 1)
        if given.ndim == 0:
            given = given * np.eye(d)
        if given.shape not in ((d, d), (c, d, d)):
            raise ValueError(
                f"covariances must be a number or have shape {d, d} or {c, d, d} to "
                f"match the means, but has shape {given.shape}"
            )
        matrices = np.broadcast_to(given, (c, d, d))
        for label, matrix in zip(self.labels, matrices, strict=True):
            owner = f": the matrix of class '{label}'" if given.ndim == 3 else ""
            check_covariance(matrix, f"covariances{owner}")
        return matrices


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
