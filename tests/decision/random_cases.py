"""Seeded random parameters for property tests."""

import numpy as np


def random_covariance(rng, d):
    root = rng.normal(size=(d, d + 2))
    return root @ root.T / d + 0.05 * np.eye(d)


def random_classes(rng, c, d, n=40):
    """Rows from c overlapping normal classes of unequal sizes, and their labels."""
    sizes = n + 3 * d + 5 * np.arange(c)
    groups = [
        rng.multivariate_normal(rng.normal(size=d), random_covariance(rng, d), size)
        for size in sizes
    ]
    return np.vstack(groups), np.repeat(np.arange(c), sizes)
