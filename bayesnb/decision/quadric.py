"""The shape of the boundary between two normal classes."""

import numpy as np

from bayesnb.arguments import Floats, as_instance
from bayesnb.decision.gaussian import GaussianClassifier
from bayesnb.decision.normal import in_common_axes

NOISE = 1e-9  # a coefficient this small, measured in standard deviations, counts as 0


def as_plane_model(
    model: GaussianClassifier, name: str = "model"
) -> GaussianClassifier:
    """A classifier of two normal classes in the plane."""
    as_instance(model, name, GaussianClassifier, "a GaussianClassifier")
    if model.means.shape != (2, 2):
        raise ValueError(
            f"{name} must have two classes and two features, "
            f"but its means have shape {model.means.shape}"
        )
    return model


def name_quadric(model: GaussianClassifier) -> str:
    """The kind of curve on which the decision changes, for two classes in the plane.

    Parameters
    ----------
    model : GaussianClassifier
        It must have two classes and two features.

    Returns
    -------
    str
        One of "circle", "ellipse", "parabola", "hyperbola", "crossing lines", "parallel
        lines", "line" and "no boundary". If g₁ − g₂ touches 0 but keeps its sign, there
        is no boundary.

    Examples
    --------
    >>> name_quadric(GaussianClassifier([[0, 0], [3, 0]], [np.eye(2), 4 * np.eye(2)]))
    'circle'
    """
    first, second = as_plane_model(model).densities
    if not model.priors.all():
        return "no boundary"
    # In axes z where ω₂ is N(0, I) and ω₁ is N(gap, diag(v)), units play no part, and
    # g₁ − g₂ = Σ_k a_k z_k² + b_k z_k + c.
    gap, v = in_common_axes(first, second)
    a = (1 - 1 / v) / 2
    bends = np.abs(a) > NOISE
    if (np.abs(gap[~bends]) > NOISE).any():  # g climbs steadily along a flat axis
        return "parabola" if bends.any() else "line"
    if not bends.any():
        return "no boundary"
    # Completing the squares leaves Σ_k a_k (z_k − centre_k)² + level.
    terms = [*(gap[bends] ** 2 / (1 - v[bends]) / 2), *-np.log(v) / 2]
    level = sum(terms) + np.log(model.priors[0]) - np.log(model.priors[1])
    level_is_zero = abs(level) <= NOISE * (1 + np.abs(terms).sum())
    if bends.all() and a.prod() < 0:
        return "crossing lines" if level_is_zero else "hyperbola"
    if level_is_zero or level * a[bends][0] > 0:
        return "no boundary"
    if not bends.all():
        return "parallel lines"
    low, high = np.linalg.eigvalsh(model.boundary().W)
    return "circle" if high - low <= NOISE * abs(high) else "ellipse"


def sign_changes(a: float, b: float, c: float) -> Floats:
    """The t at which a t² + b t + c changes sign, in order, for t of a size near 1.

    >>> print(sign_changes(1, 0, -4), sign_changes(0, 2, -6), sign_changes(1, 0, 0))
    [-2.  2.] [3.] []
    """
    if abs(a) <= NOISE:
        return np.array([-c / b] if abs(b) > NOISE else [])
    under_root = b**2 - 4 * a * c
    if under_root <= NOISE * abs(a):
        return np.array([])
    return np.sort((-b + np.array([-1, 1]) * np.sqrt(under_root)) / (2 * a))
