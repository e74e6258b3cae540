"""Pick the one object out of each of many pictures."""

import numpy as np
from numpy.typing import ArrayLike

from bayesnb.arguments import Array, as_numbers
from bayesnb.imaging.adjacency import components
from bayesnb.imaging.arguments import as_mask


def largest_component(masks: ArrayLike, adjacency: int | str) -> Array:
    """Keep only the largest component of each mask, in an array of shape (..., M, N).

    The first in reading order wins a tie, and an empty mask stays empty.

    >>> print(largest_component([[1, 0, 1, 1]], 8).astype(int))
    [[0 0 1 1]]
    """
    masks = as_numbers(masks, "masks")
    if masks.ndim < 2 or masks.size == 0:
        raise ValueError(
            "masks must have shape (..., rows, columns) and not be empty, but has "
            f"shape {masks.shape}"
        )
    rows, columns = masks.shape[-2:]
    stack = as_mask(masks.reshape(-1, columns), "masks").reshape(-1, rows, columns)
    # Label them all as one tall picture, with an empty row to keep them apart.
    tall = np.pad(stack, [(0, 0), (0, 1), (0, 0)]).reshape(-1, columns)
    labels, count = components(tall, adjacency)
    pixels = np.flatnonzero(tall)
    label = labels.ravel()[pixels]
    owner = np.full(count + 1, -1)
    owner[label] = pixels // ((rows + 1) * columns)
    # Sort by picture, then by falling area. Each picture's first label is its winner.
    order = np.lexsort((-np.bincount(label, minlength=1), owner))
    wins = np.zeros(count + 1, bool)
    wins[order[1:]] = np.diff(owner[order]) > 0
    tall.reshape(-1)[pixels] = wins[label]
    return tall.reshape(-1, rows + 1, columns)[:, :-1].reshape(masks.shape)
