"""The Bayes classifier for independent yes-or-no features."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from bayesnb.arguments import Array, Floats, as_number, require
from bayesnb.decision.classifier import Classifier, split_by_class
from bayesnb.decision.validation import as_samples, frozen


def _require_binary(rows: Array, first_row: int = 0) -> None:
    if rows.dtype != bool:
        require((rows == 0) | (rows == 1), rows, "X must hold only 0 and 1", first_row)


class BinaryClassifier(Classifier):
    """The Bayes classifier for features that are 0 or 1, and independent in each class.

    `p` has shape (c, d), with p[i, k] = P(x_k = 1 | ω_i). Priors are equal unless given.

    >>> model = BinaryClassifier([[0.8, 0.8, 0.8], [0.5, 0.5, 0.5]])
    >>> print(model.predict([[1, 1, 0], [1, 0, 0]]), model.boundary().w.round(3))
    [0 1] [1.386 1.386 1.386]
    """

    _no_score = "is impossible under every class. Fit with smoothing above 0"

    def __init__(
        self,
        p: ArrayLike,
        priors: ArrayLike | None = None,
        labels: ArrayLike | None = None,
    ) -> None:
        p = self.p = frozen(as_samples(p, "p"))
        require((p >= 0) & (p <= 1), p, "p must hold probabilities from 0 to 1")
        if len(p) < 2:
            raise ValueError("p must have a row for each of two or more classes")
        super().__init__(len(p), p.shape[1], priors, labels)
        # An answer of probability 0 would put ln 0 in the sum. It is left out here,
        # and counted apart: one such answer rules its class out.
        log_yes = np.log(np.where(p > 0, p, 1))
        log_no = np.log1p(-np.where(p < 1, p, 0))
        self._w, self._log_all_no = log_yes - log_no, log_no.sum(axis=1)
        self._w0 = (self._log_all_no + self._log_priors)[:, np.newaxis]
        self._certain = (p == 0).astype(float) - (p == 1)
        self._any_certain = self._certain.any()

    @classmethod
    def fit(
        cls,
        X: ArrayLike,
        y: ArrayLike,
        priors: ArrayLike | None = None,
        smoothing: float = 1.0,
    ) -> Self:
        """Estimate each p as (ones + smoothing) / (n + 2·smoothing), sorted by label.

        Priors default to the class frequencies.

        >>> print(BinaryClassifier.fit([1, 1, 0, 1], list("aabb")).p.ravel())
        [0.75 0.5 ]
        """
        smoothing = as_number(smoothing, "smoothing", low=0)
        samples = as_samples(X, "X")
        _require_binary(samples)
        labels, groups, frequencies = split_by_class(samples, y)
        p = [(x.sum(axis=0) + smoothing) / (len(x) + 2 * smoothing) for x in groups]
        priors = frequencies if priors is None else priors
        return cls(p, priors, labels)._fitted_on(X)

    def _log_joint(self, rows: Array) -> Floats:
        """g_i(x) = Σ_k x_k ln[p_ik / (1 − p_ik)] + Σ_k ln(1 − p_ik) + ln P(ω_i)."""
        x = rows.astype(float, copy=False).T
        scores = self._w @ x + self._w0
        if self._any_certain:
            impossible = self._certain @ x + (self.p == 1).sum(axis=1, keepdims=True)
            scores[impossible > 0] = -np.inf
        return scores

    def _log_likelihood_ratio(self, i: int, j: int) -> tuple[Floats, Floats, float]:
        infinite = self._certain[i] != self._certain[j]
        if infinite.any():
            raise ValueError(
                f"p is exactly 0 or 1 for feature {infinite.argmax()}, so its weight "
                "is infinite. Fit with smoothing above 0"
            )
        W = np.zeros((self.dimension, self.dimension))
        return W, self._w[i] - self._w[j], self._log_all_no[i] - self._log_all_no[j]

    def _check(self, rows: Array, first_row: int) -> None:
        _require_binary(rows, first_row)

    def __repr__(self) -> str:
        return f"<BinaryClassifier of {self.labels.tolist()}, d = {self.dimension}>"
