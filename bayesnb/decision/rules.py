"""Bayes' formula, risk, and the rules that follow from them."""

import numpy as np

from bayesnb.arguments import Array, ArrayLike, Floats, require_shape
from bayesnb.decision.validation import as_distribution, as_loss, as_weights, classes_of
from bayesnb.labelled import names_of, require_same_rows


def posterior(likelihood: ArrayLike, prior: ArrayLike) -> Floats:
    """Bayes' formula: P(ω_j | x) = p(x | ω_j) P(ω_j) / p(x).

    Parameters
    ----------
    likelihood : array of shape (..., classes)
        p(x | ω_j), for one measurement x or for many.
    prior : array of shape (classes,) or (..., classes)
        P(ω_j). If it names the classes, as a dict or a Series does, then `likelihood`
        must name them too.

    Returns
    -------
    array of shape (..., classes)
        The classes are in the order of `likelihood`.

    Examples
    --------
    >>> posterior([0.2, 0.6], [0.5, 0.5])
    array([0.25, 0.75])
    """
    likelihood, prior = _as_factors(likelihood, prior)
    joint = likelihood * prior
    evidence = joint.sum(axis=-1, keepdims=True)
    return joint / evidence


def conditional_risk(posterior: ArrayLike, loss: ArrayLike) -> Floats:
    """Expected loss of each action: R(α_i | x) = Σ_j loss[i, j] P(ω_j | x).

    Parameters
    ----------
    posterior : array of shape (..., classes)
    loss : array of shape (actions, classes)
        The cost of action i when the class is j. If its columns name the classes, then
        `posterior` must name them too.

    Returns
    -------
    array of shape (..., actions)
        The actions are in the order of the rows of `loss`.

    Examples
    --------
    >>> conditional_risk([0.5, 0.5], [[0, 6], [1, 0], [0.4, 0.4]])
    array([3. , 0.5, 0.4])
    """
    classes = classes_of(posterior, "posterior")
    posterior = as_distribution(posterior, "posterior", classes)
    return posterior @ as_loss(loss, classes).T


def bayes_action(posterior: ArrayLike, loss: ArrayLike | None = None) -> Array:
    """The action of least conditional risk: the i that minimizes R(α_i | x).

    Parameters
    ----------
    posterior : array of shape (..., classes)
    loss : array of shape (actions, classes), optional
        As in `conditional_risk`. Without it, every mistake costs 1, so the largest
        posterior wins.

    Returns
    -------
    integer array of shape (...)
        The row of `loss` to choose, counting from 0. The first wins a tie.

    Examples
    --------
    >>> print(bayes_action([0.7, 0.3]), bayes_action([0.7, 0.3], [[0, 6], [1, 0]]))
    0 1
    """
    classes = classes_of(posterior, "posterior")
    posterior = as_distribution(posterior, "posterior", classes)
    return least_risk(posterior, as_loss(loss, classes)).astype(int)


def likelihood_ratio_threshold(
    prior: ArrayLike, loss: ArrayLike | None = None
) -> float:
    """The threshold θ = (λ₁₂ − λ₂₂) P(ω₂) / [(λ₂₁ − λ₁₁) P(ω₁)], for two classes.

    The Bayes rule decides ω₁ if p(x | ω₁) / p(x | ω₂) > θ.

    Parameters
    ----------
    prior : array of shape (2,)
        P(ω₁) and P(ω₂). Also in a dict or a Series, ω₁ is the one that comes first.
    loss : array of shape (2, 2), optional
        `[[λ₁₁, λ₁₂], [λ₂₁, λ₂₂]]`, with λ₂₁ > λ₁₁. Without it, every mistake costs 1.
        If it names the classes, then `prior` must name them too.

    Returns
    -------
    float

    Examples
    --------
    >>> likelihood_ratio_threshold([0.75, 0.25], [[0, 6], [1, 0]])
    2.0
    """
    classes = classes_of(prior, "prior")
    prior = as_distribution(prior, "prior", classes)
    require_shape(prior.shape == (2,), prior, "prior must be 2 numbers")
    p1, p2 = prior
    (l11, l12), (l21, l22) = as_loss(loss, classes, square=True)
    if l21 <= l11:
        raise ValueError(
            f"loss must have λ₂₁ > λ₁₁ (on class ω₁, a mistake costs more than being "
            f"right), but λ₂₁ = {l21:g} and λ₁₁ = {l11:g}"
        )
    if p1 == 0:
        return np.inf if l12 > l22 else -np.inf
    return float((l12 - l22) * p2 / ((l21 - l11) * p1))


def least_risk(posterior: Floats, loss: Floats, rounding: float = 1e-13) -> Array:
    """The first action whose risk is the least, to within a relative `rounding`."""
    risk, error = posterior @ loss.T, rounding * (posterior @ np.abs(loss).T)
    return first_true(risk - error <= (risk + error).min(axis=-1, keepdims=True))


def first_true(flags: Array) -> Array:
    """The position of the first True on the last axis: argmax, but fast on a short one."""
    count = flags.shape[-1]
    countdown = np.arange(count, 0, -1, dtype=np.min_scalar_type(count))
    return count - (flags * countdown).max(axis=-1)


def _as_factors(likelihood: ArrayLike, prior: ArrayLike) -> tuple[Floats, Floats]:
    """The two factors of the joint, with each point's largest likelihood scaled to 1.

    That factor cancels in Bayes' formula, and keeps a tiny joint from rounding to 0.
    """
    rows = names_of(likelihood, 0), names_of(prior, 0)
    classes = classes_of(likelihood, "likelihood")
    likelihood = as_weights(likelihood, "likelihood", classes)
    prior = as_distribution(prior, "prior", classes)
    if likelihood.ndim == prior.ndim == 2:
        require_same_rows(*rows, "likelihood and prior")
    pairs = zip(likelihood.shape[-2::-1], prior.shape[-2::-1], strict=False)
    rows_differ = any(a != b and 1 not in (a, b) for a, b in pairs)
    if rows_differ or len(classes) != prior.shape[-1]:
        raise ValueError(
            f"likelihood has shape {likelihood.shape} and prior has shape "
            f"{prior.shape}, but both must have the classes on their last axis"
        )
    likelihood = likelihood * (prior > 0)
    largest = likelihood.max(axis=-1, keepdims=True)
    if not largest.all():
        raise ValueError(
            "likelihood is 0 under every class that the prior allows, so there is no "
            "posterior. If it underflowed, work in logarithms (chapter 04)"
        )
    return likelihood / largest, prior
