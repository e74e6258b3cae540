"""Checks of the arguments that are particular to decision theory."""

import numpy as np
from numpy.typing import ArrayLike

from bayesnb.arguments import Array, Floats, as_floats, as_numbers, require

SUM_TOLERANCE = 1e-6  # admits probabilities kept in single precision
SMALLEST_EIGENVALUE = 1e-12  # of a correlation matrix, so that units play no part


def as_weights(value: ArrayLike, name: str) -> Floats:
    """Non-negative numbers with a class on each position of the last axis."""
    weights = as_floats(value, name)
    if weights.ndim == 0 or weights.shape[-1] == 0:
        raise ValueError(f"{name} needs one number for each class, as a list")
    require(weights >= 0, weights, f"{name} must not be negative")
    return weights


def as_distribution(value: ArrayLike, name: str) -> Floats:
    """Probabilities that add up to 1 along the last axis."""
    distribution = as_weights(value, name)
    total = np.asarray(distribution.sum(axis=-1))
    wrong = np.abs(total - 1) > SUM_TOLERANCE
    if wrong.any():
        raise ValueError(
            f"{name} must add up to 1 over the classes (the last axis), "
            f"but adds up to {total[wrong][0]:.7g}"
        )
    return distribution


def as_priors(value: ArrayLike | None, classes: int, name: str = "priors") -> Floats:
    """One probability for each class; None makes them equal."""
    if value is None:
        return np.full(classes, 1 / classes)
    priors = as_distribution(value, name)
    if priors.shape != (classes,):
        raise ValueError(
            f"{name} must be {classes} numbers, one for each class, "
            f"but has shape {priors.shape}"
        )
    return priors


def as_loss(value: ArrayLike | None, classes: int, square: bool = False) -> Floats:
    """A loss matrix of shape (actions, classes); None is the zero-one loss."""
    if value is None:
        return 1 - np.eye(classes)
    loss = as_floats(value, "loss")
    actions = classes if square or not loss.ndim else max(len(loss), 1)
    if loss.shape != (actions, classes):
        raise ValueError(
            f"loss must have shape ({classes if square else 'actions'}, {classes}), a "
            f"row for each action and a column for each class, but has {loss.shape}"
        )
    return loss


def as_points(value: ArrayLike, name: str, dimension: int) -> Array:
    """Points of shape (..., dimension). With one feature, that axis may be left out."""
    points = as_numbers(value, name)
    if dimension == 1 and (points.ndim < 2 or points.shape[-1] != 1):
        return points[..., np.newaxis]
    if points.ndim == 0 or points.shape[-1] != dimension:
        raise ValueError(
            f"{name} must have {dimension} features on its last axis, "
            f"but has shape {points.shape}"
        )
    return points


def as_samples(value: ArrayLike, name: str) -> Floats:
    """A table with a row for each sample. A flat list is one feature."""
    samples = as_floats(value, name)
    if samples.ndim not in (1, 2) or samples.size == 0:
        raise ValueError(
            f"{name} must have shape (samples, features) and not be empty, "
            f"but has shape {samples.shape}"
        )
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
    if smallest < -SMALLEST_EIGENVALUE:
        raise ValueError(
            f"{name} is not positive definite: its covariances are too large for its "
            "variances, so some direction would have a negative variance"
        )
    if smallest < SMALLEST_EIGENVALUE:
        raise ValueError(
            f"{name} is singular: a feature is a linear function of the others{advice}"
        )


def frozen(array: Array) -> Array:
    """A read-only copy, so that what was precomputed from it stays true."""
    copy = np.array(array)
    copy.flags.writeable = False
    return copy
