"""Which pixels belong together: components and paths under 4-, 8- and m-adjacency.

A mask is True at the pixels whose gray level is in the set V.
"""

import numpy as np
import scipy
from numpy.typing import ArrayLike

from bayesnb.arguments import Array, as_choice
from bayesnb.imaging.arguments import as_mask, as_pixel

ADJACENCIES: tuple[int | str, ...] = (4, 8, "m")
N4 = ((-1, 0), (0, -1), (0, 1), (1, 0))
ND = ((-1, -1), (-1, 1), (1, -1), (1, 1))
MAX_PATH_PIXELS = 16_000_000  # in V; the graph takes about 100 bytes for each


def components(mask: ArrayLike, adjacency: int | str) -> tuple[Array, int]:
    """Number the connected components from 1, in reading order: `labels, count`.

    The background is 0. m-adjacency drops only diagonals that have a way round, so its
    components are those of 8-adjacency.

    >>> components([[1, 0], [0, 1]], 4)[1], components([[1, 0], [0, 1]], 8)[1]
    (2, 1)
    """
    mask = as_mask(mask)
    reach = 1 if as_choice(adjacency, "adjacency", ADJACENCIES) == 4 else 2
    labels, count = scipy.ndimage.label(
        mask, scipy.ndimage.generate_binary_structure(2, reach)
    )
    return labels, int(count)


def links(mask: Array, adjacency: int | str) -> dict[tuple[int, int], Array]:
    """For each step (down, right), the pixels that are adjacent to the one it reaches."""
    rows, columns = mask.shape
    padded = np.pad(mask, 1)  # so that the border's outer neighbours are not in V

    def neighbour(down: int, right: int) -> Array:
        return padded[1 + down : 1 + down + rows, 1 + right : 1 + right + columns]

    result = {
        step: mask & neighbour(*step) for step in (N4 if adjacency == 4 else N4 + ND)
    }
    if adjacency == "m":
        # A diagonal counts only if neither pixel that both ends touch is in V.
        for down, right in ND:
            result[down, right] &= ~neighbour(down, 0) & ~neighbour(0, right)
    return result


def shortest_path(
    mask: ArrayLike, start: tuple[int, int], end: tuple[int, int], adjacency: int | str
) -> list[tuple[int, int]] | None:
    """A path of fewest steps, as (row, column) pairs from `start` to `end`, or None.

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
    # The pixels of V, in reading order, are the nodes of a graph.
    pixels = np.flatnonzero(mask)
    source, target = pixels.searchsorted(
        np.ravel_multi_index(np.transpose([start, end]), mask.shape)
    )
    _, towards_end = scipy.sparse.csgraph.breadth_first_order(
        _graph(mask, pixels, adjacency), target
    )
    towards_end[target] = target
    if towards_end[source] < 0:
        return None
    # Follow the pointers, doubling both the path and the length of a jump each time.
    path, jump = np.array([source]), towards_end.clip(0)
    while path[-1] != target:
        path, jump = np.append(path, jump[path]), jump[jump]
    rows, columns = np.divmod(
        pixels[path[: np.argmax(path == target) + 1]], mask.shape[1]
    )
    return list(zip(rows.tolist(), columns.tolist(), strict=True))


def _graph(mask: Array, pixels: Array, adjacency: int | str) -> object:
    """The sparse adjacency matrix of the mask's pixels."""
    node = np.zeros(mask.size, np.int32)
    node[pixels] = np.arange(len(pixels))
    steps = links(mask, adjacency)
    linked = np.column_stack([each[mask] for each in steps.values()])
    offsets = [down * mask.shape[1] + right for down, right in steps]
    reached = np.column_stack(
        [node.take(pixels + each, mode="clip") for each in offsets]
    )
    targets = reached[linked]
    starts = np.append(0, linked.sum(axis=1).cumsum()).astype(np.int32)
    weights = np.broadcast_to(1.0, len(targets))
    return scipy.sparse.csr_array((weights, targets, starts), shape=(len(pixels),) * 2)
