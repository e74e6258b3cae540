"""The area under the lower of two weighted normal densities, to about 12 digits.

For positive a and b, min(a, b) = (1/2πi) ∫ a^β b^(1−β) / [β(1 − β)] dβ, along any path
that climbs through the real axis between 0 and 1. Put the weighted densities in for
a and b and integrate over x first: that gives Chernoff's closed form, and leaves one
integral over β, whatever the number of features.
"""

from collections.abc import Callable

import numpy as np
import scipy

from bayesnb.arguments import Array
from bayesnb.decision.normal import Normal, in_common_axes

# The trapezoid rule in u, where the distance along the path is exp(u − exp(−u)) / 20
# widths of the integrand's peak.
_STEP = 0.06
_U = np.arange(-3.6, 42, _STEP)
_DISTANCE = np.exp(_U - np.exp(-_U)) / 20
_WEIGHT = _STEP * _DISTANCE * (1 + np.exp(-_U))
_NEGLIGIBLE = -45  # ln of a term's size beside the integrand at the saddle
_UNDERFLOW = -760


def log_chernoff(first: Normal, second: Normal) -> Callable[[Array], Array]:
    """The function β → ln ∫ p₁(x)^β p₂(x)^(1−β) dx, for real or complex β."""
    gap, v = in_common_axes(first, second)

    def function(beta: Array) -> Array:
        beta = np.asarray(beta)[..., np.newaxis]
        mix = v + beta * (1 - v)
        terms = beta * (1 - beta) * gap**2 / mix + np.log(mix) - (1 - beta) * np.log(v)
        return -terms.sum(axis=-1) / 2

    return function


def overlap(first: Normal, second: Normal, a: float, b: float) -> float:
    """∫ min(a p₁(x), b p₂(x)) dx, for weights a, b ≥ 0."""
    if a == 0 or b == 0:
        return 0.0
    chernoff = log_chernoff(first, second)

    def log_integrand(beta: Array) -> Array:
        weights = beta * np.log(a) + (1 - beta) * np.log(b)
        return chernoff(beta) + weights - np.log(beta * (1 - beta))

    # Starting at the saddle point, no term is much larger than the result.
    saddle = scipy.optimize.minimize_scalar(log_integrand, bounds=(0, 1))
    if saddle.fun < _UNDERFLOW:
        return 0.0
    nudge = min(saddle.x, 1 - saddle.x) / 10
    drop = saddle.fun - log_integrand(saddle.x + 1j * nudge).real
    width = nudge / np.sqrt(2 * drop)

    def terms_along(direction: complex) -> Array:
        """The rule's terms on a ray from the saddle, until they have died away."""
        logs = log_integrand(saddle.x + direction * width * _DISTANCE) - saddle.fun
        is_negligible = logs.real + np.log1p(_DISTANCE) < _NEGLIGIBLE
        logs = logs[is_negligible.cumsum() == 0]
        return direction * width * _WEIGHT[: len(logs)] * np.exp(logs)

    # Leaning the path turns oscillation into decay on one side, and into growth on
    # the other. Its mirror image below the real axis doubles the imaginary part.
    with np.errstate(over="ignore", invalid="ignore"):
        rays = [terms_along(np.exp(1j * np.pi * turn)) for turn in (3 / 8, 5 / 8)]
        best = min(rays, key=lambda ray: np.nan_to_num(np.abs(ray).sum(), nan=np.inf))
    return float(np.exp(saddle.fun) * best.sum().imag / np.pi)
