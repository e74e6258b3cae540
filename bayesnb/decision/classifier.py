"""What all classifiers share: one log score for each class feeds every prediction."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from bayesnb.arguments import Array, Floats, as_integer, as_labels
from bayesnb.decision.blocks import first_index_of, map_blocks
from bayesnb.decision.boundary import Boundary
from bayesnb.decision.rules import bayes_action
from bayesnb.decision.validation import (
    as_loss,
    as_points,
    as_priors,
    as_samples,
    frozen,
)


def split_by_class(X: ArrayLike, y: ArrayLike) -> tuple[Array, list[Floats], Floats]:
    """The sorted labels, each label's rows of X, and each label's share of the rows."""
    samples = as_samples(X, "X")
    labels, index = np.unique(as_labels(y, "y", len(samples)), return_inverse=True)
    if len(labels) < 2:
        raise ValueError(f"y must hold two or more classes, but has only '{labels[0]}'")
    groups = [samples[index == i] for i in range(len(labels))]
    return labels, groups, np.bincount(index) / len(index)


class Classifier(ABC):
    """The base of `GaussianClassifier` and `BinaryClassifier`.

    Points X have shape (..., d). With one feature, a flat X is that many points.
    """

    _no_score: str  # why a valid point can have no finite score
    _scores_show_bad_input = False
    _columns: tuple[object, ...] = ()  # of the data frame that it was fitted on

    def __init__(
        self,
        classes: int,
        dimension: int,
        priors: ArrayLike | None,
        labels: ArrayLike | None,
    ) -> None:
        self.dimension = dimension
        labels = np.arange(classes) if labels is None else labels
        self.labels = frozen(as_labels(labels, "labels", classes))
        if len(set(self.labels)) < classes:
            raise ValueError(f"labels must all differ, but are {self.labels.tolist()}")
        named: Any = priors
        if hasattr(named, "keys") and set(named.keys()) == set(self.labels):
            priors = [named[label] for label in self.labels]  # a dict or a Series
        self.priors = frozen(as_priors(priors, classes))
        with np.errstate(divide="ignore"):
            self._log_priors = np.log(self.priors)
        self._width = classes + dimension

    def discriminants(self, X: ArrayLike) -> Floats:
        """g_i(x) = ln p(x | ω_i) + ln P(ω_i), of shape (..., classes)."""

        def formula(rows: Array, first_row: int) -> Floats:
            self._check(rows, first_row)
            return self._log_joint(rows)

        return self._each(formula, X)

    def posterior(self, X: ArrayLike) -> Floats:
        """P(ω_i | x) = exp g_i(x) / Σ_j exp g_j(x), of shape (..., classes)."""
        return self._each(self._posterior, X)

    def predict(self, X: ArrayLike, loss: ArrayLike | None = None) -> Array:
        """The label of least risk; the first class wins a tie.

        `loss[i, j]` is the cost of deciding class i when the truth is class j.
        Without it, the most probable class wins.
        """
        if loss is not None:
            loss = as_loss(loss, len(self.labels), square=True)

        def decide(rows: Array, first_row: int) -> Array:
            if loss is None:
                return self.labels.take(self._winners(rows, first_row), mode="clip")
            return self.labels[bayes_action(self._posterior(rows, first_row).T, loss)]

        return self._each(decide, X)

    def boundary(self, i: int = 0, j: int = 1) -> Boundary:
        """The W, w and w0 of g_i − g_j, for the classes at positions i and j."""
        last = len(self.labels) - 1
        i, j = as_integer(i, "i", 0, last), as_integer(j, "j", 0, last)
        if i == j:
            raise ValueError(f"i and j must be different classes, but both are {i}")
        if self.priors[i] == self.priors[j] == 0:
            raise ValueError("i and j both have prior 0, so they have no boundary")
        W, w, w0 = self._log_likelihood_ratio(i, j)
        return Boundary(W, w, float(w0 + self._log_priors[i] - self._log_priors[j]))

    def _fitted_on(self, X: ArrayLike) -> Self:
        self._columns = tuple(getattr(X, "columns", ()))
        return self

    def _each(self, function: Callable[[Array, int], Array], X: ArrayLike) -> Array:
        if (
            self._columns
            and tuple(getattr(X, "columns", self._columns)) != self._columns
        ):
            raise ValueError(
                f"X must have the columns {list(self._columns)}, in that order"
            )
        with np.errstate(invalid="ignore", over="ignore"):  # diagnosed from the scores
            return map_blocks(function, as_points(X, "X", self.dimension), self._width)

    def _winners(self, rows: Array, first_row: int) -> Array:
        scores, top = self._scores_and_top(rows, first_row)
        return first_index_of(top, scores)

    def _posterior(self, rows: Array, first_row: int) -> Floats:
        scores, top = self._scores_and_top(rows, first_row)
        scores -= top  # so that the largest term is 1, and the sum cannot underflow
        joint = np.exp(scores, out=scores)
        joint /= joint.sum(axis=0)
        return joint

    def _scores_and_top(self, rows: Array, first_row: int) -> tuple[Floats, Floats]:
        if not self._scores_show_bad_input:
            self._check(rows, first_row)
        scores = self._scores(rows)
        top = scores.max(axis=0)
        if not np.isfinite(top).all():
            self._check(rows, first_row)
            row = first_row + np.isfinite(top).argmin()
            raise ValueError(f"X in row {row} (counting from 0) {self._no_score}")
        return scores, top

    def _scores(self, rows: Array) -> Floats:
        """`_log_joint`, give or take a term that all classes share."""
        return self._log_joint(rows)

    @abstractmethod
    def _check(self, rows: Array, first_row: int) -> None:
        """Refuse values that the features cannot take."""

    @abstractmethod
    def _log_joint(self, rows: Array) -> Floats:
        """The discriminants of rows of shape (n, d), with shape (classes, n)."""

    @abstractmethod
    def _log_likelihood_ratio(self, i: int, j: int) -> tuple[Floats, Floats, float]:
        """The W, w and w0 of ln p(x | ω_i) − ln p(x | ω_j)."""
