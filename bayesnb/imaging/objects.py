"""The largest object in each of many pictures."""

import numpy as np

from bayesnb.arguments import Array, ArrayLike
from bayesnb.imaging.adjacency import components
from bayesnb.imaging.arguments import as_mask, as_stack


def largest_component(masks: ArrayLike, adjacency: int | str) -> Array:
    """Keep only the largest component of each mask, in an array of shape (..., M, N).

    The first in reading order wins a tie, and an empty mask stays empty.

    >>> print(largest_component([[1, 0, 1, 1]], 8).astype(int))
    [[0 0 1 1]]
    """
    masks = as_stack(masks, "masks")
    rows, columns = masks.shape[-2:]
    stack = as_mask(masks.reshape(-1, columns), "masks").reshape(-1, rows, columns)
    # Label them all as one tall picture, with an empty row to keep them apart.
    tall = np.pad(stack, [(0, 0), (0, 1), (0, 0)]).reshape(-1, columns)
    labels, _ = components(tall, adjacency)
    labels = labels.reshape(len(stack), -1)[:, : rows * columns]  # a row a picture
    area = np.bincount(labels.ravel())
    area[0] = 0  # the background
    largest = labels[np.arange(len(stack)), area[labels].argmax(axis=1), np.newaxis]
    return ((labels == largest) & (labels > 0)).reshape(masks.shape)
