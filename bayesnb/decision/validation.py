"""Checks of the arguments that are particular to decision theory."""

from collections.abc import Mapping

import numpy as np

from bayesnb.arguments import (
    Array,
    ArrayLike,
    Floats,
    as_floats,
    as_numbers,
    require,
    require_shape,
)
from bayesnb.labelled import (
    Names,
    aligned,
    axes_of,
    features_of,
    names_of,
    require_one_order,
)

SUM_TOLERANCE = 1e-6  # admits probabilities kept in single precision
MIN_EIGENVALUE = 1e-12  # of a correlation matrix, so that units play no part


def classes_of(value: ArrayLike, name: str) -> Names:
    """The names along the last axis, or 0, 1, 2, … if it has none."""
    return names_of(value, -1) or list(range(as_weights(value, name, []).shape[-1]))


def as_weights(value: ArrayLike, name: str, classes: Names) -> Floats:
    """Non-negative numbers with a class on each position of the last axis."""
    weights = as_floats(aligned(value, name, classes), name)
    if weights.ndim == 0 or weights.shape[-1] == 0:
        raise ValueError(f"{name} needs one number for each class, as a list")
    require(weights >= 0, weights, f"{name} must not be negative")
    return weights


def as_distribution(value: ArrayLike, name: str, classes: Names) -> Floats:
    """Probabilities that add up to 1 along the last axis."""
    distribution = as_weights(value, name, classes)
    total = np.asarray(distribution.sum(axis=-1))
    wrong = np.abs(total - 1) > SUM_TOLERANCE
    if wrong.any():
        raise ValueError(
            f"{name} must add up to 1 over the classes (the last axis), "
            f"but adds up to {total[wrong][0]:.7g}"
        )
    return distribution


def as_loss(value: ArrayLike | None, classes: Names, square: bool = False) -> Floats:
    """A loss matrix of shape (actions, classes); None is the zero-one loss.

    If it is `square`, the actions are to decide each of the classes.
    """
    c = len(classes)
    if value is None:
        return 1 - np.eye(c)
    if isinstance(value, Mapping):  # its keys may be the rows, or the columns
        raise ValueError("loss must be a list of rows or a data frame, but is a dict")
    actions, columns = names_of(value, 0), names_of(value, 1)
    for named, other in ((actions, columns), (columns, actions)):
        if other == list(range(c)):
            require_one_order(named, classes, "the rows and the columns of loss")
    actions = classes if square else actions
    loss = as_floats(aligned(value, "loss", actions, classes), "loss")
    rows = len(loss) if loss.ndim and loss.size and not square else c
    rule = f"loss must have shape ({c if square else 'actions'}, {c})"
    rule += ", a row for each action and a column for each class"
    require_shape(loss.shape == (rows, c), loss, rule)
    return loss


def as_points(value: ArrayLike, name: str, dimension: int, features: Names) -> Array:
    """Points of shape (..., dimension). With one feature, that axis may be left out."""
    if features and (dimension > 1 or len(axes_of(value)) > 1):
        value = aligned(value, name, features)
    elif features and names_of(value, 0) != features:  # a Series, of the one feature
        aligned(dict.fromkeys(features_of(value) or features), name, features)
    points = as_numbers(value, name)
    if dimension == 1 and (points.ndim < 2 or points.shape[-1] != 1):
        return points[..., np.newaxis]
    rule = f"{name} must have {dimension} features on its last axis"
    require_shape(points.shape[-1:] == (dimension,), points, rule)
    return points


def as_samples(value: ArrayLike, name: str) -> Floats:
    """A table with a row for each sample. A flat list is one feature."""
    samples = as_floats(aligned(value, name, [], names_of(value, 1)), name)
    rule = f"{name} must have shape (samples, features) and not be empty"
    require_shape(samples.ndim in (1, 2) and samples.size > 0, samples, rule)
    return samples.reshape(len(samples), -1)


def check_covariance(matrix: Floats, name: str, advice: str = "") -> None:
    """Require a symmetric, positive definite matrix, in whatever units."""
    variances = np.diag(matrix)
    if variances.min() < 0:
        raise ValueError(f"{name} is not positive definite: it has a negative variance")
    if variances.min() == 0:
        raise ValueError(
            f"{name} is singular: feature {variances.argmin()} has variance 0{advice}"
        )
    correlation = matrix / np.sqrt(variances) / np.sqrt(variances)[:, np.newaxis]
    asymmetry = np.abs(correlation - correlation.T)
    if asymmetry.max() > 1e-7:
        i, j = np.unravel_index(asymmetry.argmax(), matrix.shape)
        raise ValueError(
            f"{name} is not symmetric: entry [{i}, {j}] is {matrix[i, j]:g} "
            f"and entry [{j}, {i}] is {matrix[j, i]:g}"
        )
    smallest = np.linalg.eigvalsh(correlation)[0]
    if smallest < -MIN_EIGENVALUE:
        raise ValueError(
            f"{name} is not positive definite: its covariances are too large for its "
            "variances, so some direction would have a negative variance"
        )
    if smallest < MIN_EIGENVALUE:
        raise ValueError(
            f"{name} is singular: a feature is a linear function of the others{advice}"
        )


def frozen(array: Array) -> Array:
    """A read-only copy, so that what was precomputed from it stays true."""
    copy = np.array(array)
    copy.flags.writeable = False
    return copy
