"""What all classifiers share: one log score for each class feeds every prediction.

A table of scores is computed with a row for each class, and then transposed. That keeps
each class's scores together in memory, where NumPy compares and adds them far faster.
"""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np

from bayesnb.arguments import Array, ArrayLike, Floats, as_integer, as_labels, require
from bayesnb.decision.blocks import RowError, in_blocks
from bayesnb.decision.boundary import Boundary
from bayesnb.decision.rules import first_true, least_risk
from bayesnb.decision.validation import as_distribution, as_loss, as_samples, frozen
from bayesnb.labelled import (
    aligned,
    names_of,
    require_one_order,
    require_same_rows,
)


def split_by_class(X: ArrayLike, y: ArrayLike) -> tuple[Array, list[Floats], Floats]:
    """The sorted labels, each label's rows of X, and each label's frequency."""
    samples = as_samples(X, "X")
    labels, index = np.unique(as_labels(y, "y", len(samples)), return_inverse=True)
    require_same_rows(names_of(X, 0), names_of(y, 0), "X and y")
    if len(labels) < 2:
        raise ValueError(f"y must hold two or more classes, but has only '{labels[0]}'")
    groups = [samples[index == i] for i in range(len(labels))]
    return labels, groups, np.bincount(index) / len(index)


class Classifier(ABC):
    """The base of `GaussianClassifier` and `BinaryClassifier`. Create one of those.

    There are c classes and d features. With one feature, a flat X is that many points.
    A dict, a Series or a data frame is matched by name to the labels, and to the
    features if the classifier was given their names.

    Attributes
    ----------
    labels : array of shape (c,)
        The name of each class. Every result has the classes in this order.
    priors : array of shape (c,)
        P(ω_i).
    dimension : int
        The number of features, d.

    Examples
    --------
    >>> from bayesnb.decision import GaussianClassifier
    >>> isinstance(GaussianClassifier([6, 4], 1), Classifier)
    True
    """

    _why_no_score: str  # why a valid point can have no finite score
    _rounding = 1e-12  # scores that are closer than this are tied

    def _set_classes(self, table: Any, name: str, priors: Any, labels: Any) -> Floats:
        """Set the attributes, and return `table` with a row for each class, in order."""
        labels = names_of(table, 0) if labels is None else labels
        classes = as_labels(labels, "labels").tolist()
        if len(set(classes)) < len(classes):
            raise ValueError(f"labels must all differ, but are {classes}")
        if priors is not None and not names_of(priors, 0):
            require_one_order(names_of(table, 0), classes, f"{name} and priors")
        self._features = names_of(table, 1)
        table = as_samples(aligned(table, name, classes, self._features), name)
        c, self.dimension = table.shape
        if c < 2:
            raise ValueError(f"{name} must have a row for each of two or more classes")
        self.labels = frozen(as_labels(labels if classes else range(c), "labels", c))
        priors = np.full(c, 1 / c) if priors is None else priors
        self.priors = frozen(as_distribution(priors, "priors", self.labels.tolist()))
        if self.priors.shape != (c,):
            raise ValueError(f"priors must be {c} numbers, one for each class")
        with np.errstate(divide="ignore"):
            self._log_priors = np.log(self.priors)
        return frozen(table)

    @abstractmethod
    def discriminants(self, X: ArrayLike) -> Floats:
        """The log score of each class: g_i(x) = ln p(x | ω_i) + ln P(ω_i).

        Parameters
        ----------
        X : array of shape (..., d)

        Returns
        -------
        array of shape (..., c)

        Examples
        --------
        >>> from bayesnb.decision import GaussianClassifier
        >>> GaussianClassifier([6, 4], 1).discriminants(4).round(2)
        array([-3.61, -1.61])
        """

    @in_blocks
    def posterior(self, X: ArrayLike) -> Floats:
        """The probability of each class: P(ω_i | x) = exp g_i(x) / Σ_j exp g_j(x).

        Parameters
        ----------
        X : array of shape (..., d)
            One point or many, with the d features on the last axis.

        Returns
        -------
        array of shape (..., c)
            For each point, c probabilities that add up to 1.

        Examples
        --------
        >>> from bayesnb.decision import GaussianClassifier
        >>> GaussianClassifier([6, 4], 1).posterior([4, 5]).round(2)
        array([[0.12, 0.88],
               [0.5 , 0.5 ]])
        """
        g = self._scores(X)  # the discriminants, without terms that all classes share
        # Taking one number from every g_i divides the top and the bottom by one factor.
        joint = np.exp(g - self._largest(g))  # so a tiny exp g_i cannot round to 0
        return joint / joint.sum(axis=-1, keepdims=True)

    @in_blocks
    def predict(self, X: ArrayLike, loss: ArrayLike | None = None) -> Array:
        """Decide the class of largest g_i(x), or of least risk if there is a loss.

        Parameters
        ----------
        X : array of shape (..., d)
            One point or many, with the d features on the last axis.
        loss : array of shape (c, c), optional
            `loss[i, j]` is the cost of deciding class i when the truth is class j.

        Returns
        -------
        array of shape (...)
            A label for each point. The first class wins a tie.

        Examples
        --------
        >>> from bayesnb.decision import GaussianClassifier
        >>> fish = GaussianClassifier([6, 4], 1, labels=["sea bass", "salmon"])
        >>> print(fish.predict([4.5, 5.5]))
        ['salmon' 'sea bass']
        >>> print(fish.predict([4.5, 5.5], loss=[[0, 6], [1, 0]]))
        ['salmon' 'salmon']
        """
        if loss is not None:
            loss = as_loss(loss, self.labels.tolist(), square=True)
            return self.labels.take(least_risk(self.posterior(X), loss, self._rounding))
        g = self._scores(X)
        return self.labels.take(first_true(g >= self._largest(g) - self._rounding))

    def boundary(self, i: int = 0, j: int = 1) -> Boundary:
        """The boundary between two classes, where g_i(x) − g_j(x) = 0.

        Parameters
        ----------
        i, j : int, default 0 and 1
            The positions of the two classes in `labels`.

        Returns
        -------
        Boundary
            The W, w and w0 of g_i(x) − g_j(x) = xᵗWx + wᵗx + w0.

        Examples
        --------
        >>> from bayesnb.decision import GaussianClassifier
        >>> line = GaussianClassifier([[2, 1], [0, 0]], 1).boundary()
        >>> print(line.w, line.w0)
        [2. 1.] -2.5
        """
        last = len(self.labels) - 1
        i, j = as_integer(i, "i", 0, last), as_integer(j, "j", 0, last)
        if i == j:
            raise ValueError(f"i and j must be different classes, but both are {i}")
        if self.priors[i] == self.priors[j] == 0:
            raise ValueError("i and j both have prior 0, so they have no boundary")
        W, w, w0 = self._log_likelihood_ratio(i, j)
        w0 = float(w0 + self._log_priors[i] - self._log_priors[j])
        return Boundary(W, w, w0, self._features)

    def _scores(self, X: ArrayLike) -> Floats:
        """The discriminants of a block, apart from terms that all classes share."""
        return self.discriminants(X)

    def _largest(self, g: Floats) -> Floats:
        """The largest score in each row, which must be finite for a class to win."""
        largest = g.max(axis=-1, keepdims=True)
        if not np.isfinite(largest).all():
            raise RowError(np.isfinite(largest).argmin(), self._why_no_score)
        return largest

    @staticmethod
    def _require_valid(X: Array, first_row: int) -> None:
        """Refuse values that a feature cannot take."""
        if not np.isfinite(np.vdot(X, X)):  # one sum is quicker than a look at each
            require(np.isfinite(X), X, "X must be finite", first_row)

    @abstractmethod
    def _log_likelihood_ratio(self, i: int, j: int) -> tuple[Floats, Floats, float]:
        """The W, w and w0 of ln p(x | ω_i) − ln p(x | ω_j)."""

    def __repr__(self) -> str:
        name = type(self).__name__
        return f"<{name} of {self.labels.tolist()}, d = {self.dimension}>"
