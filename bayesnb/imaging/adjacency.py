"""Which pixels belong together: components and paths under 4-, 8- and m-adjacency.

A mask is True at the pixels whose gray level is in the set V.
"""

import numpy as np
import scipy

from bayesnb.arguments import Array, ArrayLike, as_choice
from bayesnb.imaging.arguments import as_mask, as_pixel

ADJACENCIES: tuple[int | str, ...] = (4, 8, "m")
N4 = ((-1, 0), (0, -1), (0, 1), (1, 0))
ND = ((-1, -1), (-1, 1), (1, -1), (1, 1))
MAX_PATH_PIXELS = 16_000_000  # in V; the graph takes about 100 bytes for each


def components(mask: ArrayLike, adjacency: int | str) -> tuple[Array, int]:
    """Number the connected components from 1, in reading order.

    m-adjacency drops a diagonal step only where two other steps can replace it, so
    it gives the same components as 8-adjacency.

    Parameters
    ----------
    mask : array of bool, of shape (rows, columns)
        True at the pixels whose gray level is in V.
    adjacency : {4, 8, "m"}

    Returns
    -------
    labels : array of int, of shape (rows, columns)
        The number of each pixel's component, or 0 for the background.
    count : int
        The number of components.

    Examples
    --------
    >>> labels, count = components([[1, 0], [0, 1]], 4)
    >>> print(labels)
    [[1 0]
     [0 2]]
    """
    mask = as_mask(mask)
    connectivity = 1 if as_choice(adjacency, "adjacency", ADJACENCIES) == 4 else 2
    neighbours = scipy.ndimage.generate_binary_structure(2, connectivity)
    labels, count = scipy.ndimage.label(mask, neighbours)
    return labels, int(count)


def links(mask: Array, adjacency: int | str) -> dict[tuple[int, int], Array]:
    """For each step (down, right), a mask of the pixels from which it is allowed."""
    rows, columns = mask.shape
    padded = np.pad(mask, 1)  # so that the border's outer neighbours are not in V

    def neighbour(down: int, right: int) -> Array:
        return padded[1 + down : 1 + down + rows, 1 + right : 1 + right + columns]

    steps = N4 if adjacency == 4 else N4 + ND
    result = {step: mask & neighbour(*step) for step in steps}
    if adjacency == "m":
        # A diagonal counts only if neither pixel that both ends touch is in V.
        for down, right in ND:
            result[down, right] &= ~neighbour(down, 0) & ~neighbour(0, right)
    return result


def shortest_path(
    mask: ArrayLike, start: tuple[int, int], end: tuple[int, int], adjacency: int | str
) -> list[tuple[int, int]] | None:
    """A path with the fewest steps between two pixels, staying on pixels in V.

    Parameters
    ----------
    mask : array of bool, of shape (rows, columns)
        True at the pixels whose gray level is in V.
    start, end : (int, int)
        Each is a (row, column).
    adjacency : {4, 8, "m"}

    Returns
    -------
    list of (int, int), or None
        The pixels from `start` to `end`, both included. None if there is no path.

    Examples
    --------
    >>> shortest_path([[1, 1], [0, 1]], (0, 0), (1, 1), "m")
    [(0, 0), (0, 1), (1, 1)]
    """
    mask = as_mask(mask)
    start, end = as_pixel(start, "start", mask.shape), as_pixel(end, "end", mask.shape)
    as_choice(adjacency, "adjacency", ADJACENCIES)
    if (count := np.count_nonzero(mask)) > MAX_PATH_PIXELS:
        raise ValueError(
            f"mask has {count:,} True pixels; the limit is {MAX_PATH_PIXELS:,}"
        )
    if not (mask[start] and mask[end]):
        return None
    # The pixels in V, numbered in reading order, are the nodes of a graph.
    node = mask.cumsum(dtype=np.int32).reshape(mask.shape) - 1
    graph, target = _graph(mask, node, adjacency), node[end]
    _, towards_end = scipy.sparse.csgraph.breadth_first_order(graph, target)
    path = [node[start]]
    while path[-1] != target:
        path.append(towards_end[path[-1]])
        if path[-1] < 0:  # the search from the end never came to the start
            return None
    rows, columns = np.unravel_index(np.flatnonzero(mask)[path], mask.shape)
    return list(zip(rows.tolist(), columns.tolist(), strict=True))


def _graph(mask: Array, node: Array, adjacency: int | str) -> object:
    """The sparse matrix that has a 1 for each pair of adjacent nodes."""
    steps = links(mask, adjacency)
    # Both tables have a row for each node and a column for each step.
    allowed = np.column_stack([each[mask] for each in steps.values()])
    reached = np.column_stack([np.roll(node, (-i, -j), (0, 1))[mask] for i, j in steps])
    starts = np.append(0, allowed.sum(axis=1).cumsum()).astype(np.int32)
    entries = np.broadcast_to(1.0, starts[-1]), reached[allowed], starts
    return scipy.sparse.csr_array(entries, shape=(len(allowed), len(allowed)))
