"""Bayes' formula, risk, and the rules that follow from them."""

import numpy as np
from numpy.typing import ArrayLike

from bayesnb.arguments import Array, Floats
from bayesnb.decision.validation import as_distribution, as_loss, as_priors, as_weights


def posterior(likelihood: ArrayLike, prior: ArrayLike) -> Floats:
    """Bayes' formula: P(ω_j | x) = p(x | ω_j) P(ω_j) / p(x).

    `likelihood` has shape (..., classes). `prior` has shape (classes,), or the
    likelihood's shape where each x has a prior of its own.

    >>> posterior([0.2, 0.6], [0.5, 0.5])
    array([0.25, 0.75])
    """
    likelihood = as_weights(likelihood, "likelihood")
    prior = as_distribution(prior, "prior")
    pairs = zip(likelihood.shape[-2::-1], prior.shape[-2::-1], strict=False)
    if likelihood.shape[-1] != prior.shape[-1] or any(
        a != b and 1 not in (a, b) for a, b in pairs
    ):
        raise ValueError(
            f"likelihood has shape {likelihood.shape} and prior has shape "
            f"{prior.shape}, but both must have the classes on their last axis"
        )
    largest = (likelihood * (prior > 0)).max(axis=-1, keepdims=True)
    if not largest.all():
        raise ValueError(
            "likelihood is 0 under every class that the prior allows, so there is no "
            "posterior. If it underflowed, work in logarithms (chapter 04)"
        )
    # A common factor cancels, and this one keeps tiny likelihoods from underflowing.
    joint = likelihood * (prior > 0) / largest * prior
    return joint / joint.sum(axis=-1, keepdims=True)


def conditional_risk(posterior: ArrayLike, loss: ArrayLike) -> Floats:
    """Expected loss of each action: R(α_i | x) = Σ_j loss[i, j] P(ω_j | x).

    `posterior` has shape (..., classes) and `loss` has shape (actions, classes).

    >>> conditional_risk([0.5, 0.5], [[0, 6], [1, 0], [0.4, 0.4]])
    array([3. , 0.5, 0.4])
    """
    posterior = as_distribution(posterior, "posterior")
    return posterior @ as_loss(loss, classes=posterior.shape[-1]).T


def bayes_action(posterior: ArrayLike, loss: ArrayLike | None = None) -> Array:
    """The index of the action of least conditional risk; the lowest wins a tie.

    Without a `loss`, every mistake costs 1, and the largest posterior wins.

    >>> print(bayes_action([0.7, 0.3]), bayes_action([0.7, 0.3], [[0, 6], [1, 0]]))
    0 1
    """
    if loss is None:
        return as_distribution(posterior, "posterior").argmax(axis=-1)
    risk = conditional_risk(posterior, loss)
    # Risks that differ only by the rounding of their sums are tied.
    rounding = 1e-13 * conditional_risk(posterior, np.abs(np.asarray(loss, float)))
    return (risk - rounding <= (risk + rounding).min(-1, keepdims=True)).argmax(-1)


def likelihood_ratio_threshold(
    prior: ArrayLike, loss: ArrayLike | None = None
) -> float:
    """θ in the two-class rule "decide ω₁ if p(x | ω₁) / p(x | ω₂) > θ".

    θ = (λ₁₂ − λ₂₂) P(ω₂) / [(λ₂₁ − λ₁₁) P(ω₁)], which needs λ₂₁ > λ₁₁.

    >>> likelihood_ratio_threshold([0.75, 0.25], [[0, 6], [1, 0]])
    2.0
    """
    p1, p2 = as_priors(prior, 2, "prior")
    (l11, l12), (l21, l22) = as_loss(loss, classes=2, square=True)
    if l21 <= l11:
        raise ValueError(
            f"loss must have λ₂₁ > λ₁₁ (on class ω₁, a mistake costs more than being "
            f"right), but λ₂₁ = {l21:g} and λ₁₁ = {l11:g}"
        )
    if p1 == 0:
        return np.inf if l12 > l22 else -np.inf
    return float((l12 - l22) * p2 / ((l21 - l11) * p1))
