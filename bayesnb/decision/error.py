"""How well the best rule does: the exact Bayes error and risk, and two bounds."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np
import scipy

from bayesnb.arguments import Array, ArrayLike, Floats, as_instance
from bayesnb.decision.binary import BinaryClassifier
from bayesnb.decision.classifier import Classifier
from bayesnb.decision.gaussian import GaussianClassifier
from bayesnb.decision.overlap import log_chernoff, overlap
from bayesnb.decision.validation import as_loss

MAX_BINARY_FEATURES = 24


def bayes_error(classifier: Classifier) -> float:
    """The least probability of error of any rule: ∫ [1 − max_i P(ω_i | x)] p(x) dx.

    Parameters
    ----------
    classifier : GaussianClassifier or BinaryClassifier
        Two normal classes, or any number of classes with at most 24 binary features.

    Returns
    -------
    float
        The exact error, if the classifier's densities and priors are the true ones.

    Examples
    --------
    >>> round(bayes_error(GaussianClassifier([0, 2], 1)), 6)
    0.158655
    """
    return bayes_risk(classifier, None)


def bayes_risk(classifier: Classifier, loss: ArrayLike | None) -> float:
    """The least expected loss of any rule: `R* = ∫ min_i R(α_i | x) p(x) dx`.

    Parameters
    ----------
    classifier : GaussianClassifier or BinaryClassifier
        Two normal classes, or any number of classes with at most 24 binary features.
    loss : array of shape (actions, classes), or None
        The cost of action i when the class is j. One action may be to reject. With
        None, every mistake costs 1.

    Returns
    -------
    float
        The exact risk, if the classifier's densities and priors are the true ones.

    Examples
    --------
    >>> round(bayes_risk(GaussianClassifier([0, 2], 1), [[0, 2], [1, 0]]), 6)
    0.217429
    """
    if isinstance(classifier, BinaryClassifier):
        loss = as_loss(loss, classifier.labels.tolist())
        return _sum_over_patterns(classifier.p, loss * classifier.priors)
    _require_two_classes(classifier)
    assert isinstance(classifier, GaussianClassifier)
    # Action i risks a_i p₁(x) + b_i p₂(x). The least of these lines is a linear part,
    # plus one min(…, …) for each point at which the best action changes.
    costs = as_loss(loss, classifier.labels.tolist()) * classifier.priors
    actions = _useful_actions(costs)
    first, second = classifier.densities
    changes = sum(
        overlap(first, second, next_a - a, b - next_b)
        for (a, b), (next_a, next_b) in pairwise(actions)
    )
    risk = float(actions[0][0] + actions[-1][1] + changes)
    # Rounding must not make it worse than taking one action for every x.
    return min(risk, *(float(a + b) for a, b in actions))


def bhattacharyya_bound(classifier: Classifier) -> float:
    """An upper bound on the Bayes error: ∫ √(P₁p₁(x) P₂p₂(x)) dx.

    P₁ and P₂ are the priors, and p₁ and p₂ are the densities.

    Parameters
    ----------
    classifier : GaussianClassifier or BinaryClassifier
        It must have two classes.

    Returns
    -------
    float

    Examples
    --------
    >>> round(bhattacharyya_bound(GaussianClassifier([0, 2], 1)), 6)
    0.303265
    """
    return float(np.exp(_log_bound(classifier)(0.5)))


def chernoff_bound(classifier: Classifier) -> float:
    """An upper bound on the Bayes error: min_β ∫ (P₁p₁(x))^β (P₂p₂(x))^(1−β) dx.

    β runs from 0 to 1. Since β = ½ gives `bhattacharyya_bound`, this is never larger.

    Parameters
    ----------
    classifier : GaussianClassifier or BinaryClassifier
        It must have two classes.

    Returns
    -------
    float

    Examples
    --------
    >>> round(chernoff_bound(GaussianClassifier([0, 2], 1, [0.9, 0.1])), 6)
    0.1
    """
    log_bound = _log_bound(classifier)
    if log_bound(0.5) == -np.inf:
        return 0.0
    options = {"xatol": 1e-10}
    search = scipy.optimize.minimize_scalar(log_bound, bounds=(0, 1), options=options)
    return float(np.exp(min(search.fun, *map(log_bound, (0, 0.5, 1)))))


def _require_two_classes(classifier: Classifier) -> None:
    kinds = "a GaussianClassifier or a BinaryClassifier"
    as_instance(classifier, "classifier", Classifier, kinds)  # type: ignore[type-abstract]
    if len(classifier.priors) != 2:
        raise ValueError(
            f"classifier must have two classes, but has {len(classifier.priors)}. "
            "With more, estimate the error by simulation"
        )


def _log_bound(classifier: Classifier) -> Callable[[float], float]:
    """The function β → ln ∫ (P₁p₁)^β (P₂p₂)^(1−β) dx."""
    _require_two_classes(classifier)
    if isinstance(classifier, GaussianClassifier):
        log_integral = log_chernoff(*classifier.densities)
    else:
        assert isinstance(classifier, BinaryClassifier)
        p, q = classifier.p

        def log_integral(beta: Array) -> Array:
            yes = p**beta * q ** (1 - beta)
            return np.log(yes + (1 - p) ** beta * (1 - q) ** (1 - beta)).sum()

    def function(beta: float) -> float:
        weights = scipy.special.xlogy([beta, 1 - beta], classifier.priors).sum()
        with np.errstate(divide="ignore"):
            return float(weights + log_integral(np.asarray(beta)))

    return function


def _useful_actions(costs: Floats) -> list[tuple[float, float]]:
    """The rows (a, b) that are best somewhere: the lower left of their convex hull."""
    hull: list[tuple[float, float]] = []
    for a, b in sorted(costs.tolist()):
        if hull and b >= hull[-1][1]:
            continue
        while len(hull) > 1:
            (a0, b0), (a1, b1) = hull[-2:]
            if (b1 - b0) * (a - a0) < (b - b0) * (a1 - a0):
                break
            hull.pop()
        hull.append((a, b))
    return hull


def _sum_over_patterns(p: Floats, costs: Floats) -> float:
    """Σ_x min_i Σ_j costs[i, j] P(x | ω_j), over all 2^d patterns x."""
    if p.shape[1] > MAX_BINARY_FEATURES:
        raise ValueError(
            f"classifier has {p.shape[1]} binary features, but the exact sum over all "
            f"patterns stops at {MAX_BINARY_FEATURES}. Simulate, or use a bound"
        )
    # The last features are enumerated a block at a time, to keep memory small.
    block, rest = _pattern_probabilities(p[:, :14]), _pattern_probabilities(p[:, 14:])
    return float(sum(((costs * tail) @ block).min(axis=0).sum() for tail in rest.T))


def _pattern_probabilities(p: Floats) -> Floats:
    """P(x | ω_j) for every pattern x, with shape (classes, 2^d)."""
    table = np.ones((len(p), 1))
    for yes in p.T[..., np.newaxis]:
        table = np.hstack([table * (1 - yes), table * yes])
    return table
