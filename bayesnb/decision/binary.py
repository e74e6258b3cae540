"""The Bayes classifier for independent yes-or-no features."""

from typing import Self

import numpy as np

from bayesnb.arguments import Array, ArrayLike, Floats, as_number, require
from bayesnb.decision.blocks import in_blocks
from bayesnb.decision.classifier import Classifier, split_by_class
from bayesnb.decision.validation import as_samples
from bayesnb.labelled import features_of, with_names


class BinaryClassifier(Classifier):
    """The Bayes classifier for features that are 0 or 1, and independent in each class.

    Parameters
    ----------
    p : array of shape (c, d)
        `p[i, k]` is P(x_k = 1 | ω_i), for c classes and d features.
    priors : array of shape (c,), optional
        P(ω_i). They are equal unless given.
    labels : array of shape (c,), optional
        The classes' names. The default is the row names of `p`, or else 0, 1, 2, …

    Attributes
    ----------
    p : array of shape (c, d)
    priors : array of shape (c,)
    labels : array of shape (c,)
    dimension : int
        The number of features, d.

    Examples
    --------
    >>> model = BinaryClassifier([[0.8, 0.8, 0.8], [0.5, 0.5, 0.5]])
    >>> print(model.predict([[1, 1, 0], [1, 0, 0]]), model.boundary().w.round(3))
    [0 1] [1.386 1.386 1.386]
    """

    _why_no_score = "is impossible under every class. Fit with smoothing above 0"

    def __init__(
        self,
        p: ArrayLike,
        priors: ArrayLike | None = None,
        labels: ArrayLike | None = None,
    ) -> None:
        p = self.p = self._set_classes(p, "p", priors, labels)
        require((p >= 0) & (p <= 1), p, "p must hold probabilities from 0 to 1")
        # Where p is 0 or 1, ln 0 is left out, and `discriminants` deals with it apart.
        self._certain = np.argwhere((p == 0) | (p == 1)).tolist()
        self._log_yes = np.log(np.where(p > 0, p, 1))
        self._log_no = np.log1p(-np.where(p < 1, p, 0))

    @classmethod
    def fit(
        cls,
        X: ArrayLike,
        y: ArrayLike,
        priors: ArrayLike | None = None,
        smoothing: float = 1.0,
    ) -> Self:
        """Estimate each p by counting: (ones + smoothing) / (n + 2 · smoothing).

        Parameters
        ----------
        X : array of shape (n, d)
            A row of 0s and 1s for each sample.
        y : array of shape (n,)
            The label of each row.
        priors : array of shape (c,), optional
            In the order of the sorted labels. The default is their frequencies in y.
        smoothing : float, default 1
            How many imaginary 0s, and how many imaginary 1s, to add to each count.

        Returns
        -------
        BinaryClassifier
            Its classes are sorted by label.

        Examples
        --------
        >>> print(BinaryClassifier.fit([1, 1, 0, 1], ["a", "a", "b", "b"]).p.ravel())
        [0.75 0.5 ]
        """
        smoothing = as_number(smoothing, "smoothing", low=0)
        cls._require_valid(as_samples(X, "X"), 0)
        labels, groups, frequencies = split_by_class(X, y)
        p = [(x.sum(axis=0) + smoothing) / (len(x) + 2 * smoothing) for x in groups]
        p = [with_names(row, features_of(X)) for row in p]
        return cls(p, frequencies if priors is None else priors, labels)

    @in_blocks
    def discriminants(self, X: ArrayLike) -> Floats:
        """The log score of each class: g_i(x) = Σ_k w_ik x_k + w_i0.

        The weights are w_ik = ln p_ik − ln(1 − p_ik), and the bias is
        w_i0 = Σ_k ln(1 − p_ik) + ln P(ω_i). Here i counts classes and k features, so
        chapter 9's p and q are the two rows of `p`, and its g is g₁ − g₂.

        Parameters
        ----------
        X : array of shape (..., d)
            One point or many, with d 0s and 1s on the last axis.

        Returns
        -------
        array of shape (..., c)
            ln P(x | ω_i) + ln P(ω_i), which is −∞ where the class is impossible.

        Examples
        --------
        >>> BinaryClassifier([[0.8, 0.8], [0.5, 0.5]]).discriminants([1, 0]).round(2)
        array([-2.53, -2.08])
        """
        x = np.transpose(X)  # a column for each point
        w = self._log_yes - self._log_no  # ln p − ln(1 − p)
        w0 = self._log_no.sum(axis=1) + self._log_priors
        g = (w @ x).T + w0
        for i, k in self._certain:  # if p is 0 or 1, the other answer rules class i out
            g[x[k] != self.p[i, k], i] = -np.inf
        return g

    @staticmethod
    def _require_valid(X: Array, first_row: int) -> None:
        require((X == 0) | (X == 1), X, "X must hold only 0 and 1", first_row)

    def _log_likelihood_ratio(self, i: int, j: int) -> tuple[Floats, Floats, float]:
        for row, k in self._certain:
            if row in (i, j) and self.p[i, k] != self.p[j, k]:
                raise ValueError(
                    f"p is exactly 0 or 1 for feature {k}, so its weight is infinite. "
                    "Fit with smoothing above 0"
                )
        w, w0 = self._log_yes - self._log_no, self._log_no.sum(axis=1)
        return np.zeros((self.dimension, self.dimension)), w[i] - w[j], w0[i] - w0[j]
