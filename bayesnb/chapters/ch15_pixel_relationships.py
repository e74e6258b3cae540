"""Chapter 15: a pixel's neighbours, shortest paths, and the components of a photograph."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array

from bayesnb.arguments import Array, ArrayLike, as_floats, as_function
from bayesnb.drawing.controls import menu, slider, steps, switch
from bayesnb.drawing.engine import Explorer
from bayesnb.drawing.figure import Picture, canvas
from bayesnb.drawing.own_photograph import working_copy
from bayesnb.drawing.raster import fitted_size, panels, pixel_axes, pixels, to_bytes
from bayesnb.drawing.style import BLUE, GRAY, GREEN, INK, ORANGE, PURPLE, RED
from bayesnb.drawing.text import label
from bayesnb.imaging import components, shortest_path
from bayesnb.imaging.adjacency import ADJACENCIES, N4, ND, links
from bayesnb.imaging.arguments import as_image, as_mask

_PAINTS = np.rint(255 * to_rgba_array([RED, BLUE, GREEN, ORANGE, PURPLE])[:, :3])
_SMALL = np.array([[3, 1, 2, 1], [2, 2, 0, 2], [1, 2, 1, 1], [1, 0, 1, 2]])
Pixel = tuple[int, int]


def painted(labels: ArrayLike, under: ArrayLike | None = None) -> Array:
    """Colour the labelled pixels of an image, for `plots.images` to show.

    Labels 1, 2, 3, 4 and 5 are red, blue, green, orange and purple. Then the colours
    repeat.

    Parameters
    ----------
    labels : array of shape (rows, columns)
        Whole numbers, as from `imaging.components`, or a mask. 0 is the background.
    under : array of shape (rows, columns), optional
        A gray image to show in the background, which is otherwise black.

    Returns
    -------
    array of shape (rows, columns, 3)
        Red, green and blue, as uint8.

    Examples
    --------
    >>> from bayesnb import plots
    >>> plots.painted([[0, 1, 2]]).tolist()
    [[[0, 0, 0], [196, 60, 0], [0, 114, 178]]]
    """
    labels = as_image(labels, "labels")
    if labels.ndim != 2 or labels.dtype.kind == "f" or labels.min() < 0:
        raise ValueError("labels must be a 2-D array of integers, none below 0")
    gray = np.zeros(labels.shape, np.uint8)
    if under is not None:
        gray = to_bytes(as_image(under, "under"))
    if gray.shape != labels.shape:
        raise ValueError(f"under must have shape {labels.shape}, but has {gray.shape}")
    # The palette has the 256 grays, and then the paints.
    palette = np.vstack([np.arange(256).repeat(3).reshape(-1, 3), _PAINTS])
    index = np.where(labels, 256 + (labels.astype(int) - 1) % len(_PAINTS), gray)
    return palette.astype(np.uint8).take(index, axis=0)


def adjacency_links(mask: ArrayLike) -> Picture:
    """Draw a small mask three times, with its 4-, 8- and m-adjacent pixels joined.

    Parameters
    ----------
    mask : array of shape (rows, columns)
        True or 1 where a pixel's level is in V. At most 20 × 20.

    Returns
    -------
    Picture

    Examples
    --------
    >>> from bayesnb import plots
    >>> plots.adjacency_links([[0, 1, 1], [0, 1, 0], [0, 0, 1]])
    <Picture: The pixels of V as dots, three times. ...>
    """
    mask = as_mask(mask)
    if max(mask.shape) > 20:
        raise ValueError(f"mask must be at most 20 × 20, but has shape {mask.shape}")
    size = fitted_size(mask.shape, 210, 210, 70)
    figure, axes = panels([size] * 3, [f"{each}-adjacency" for each in ADJACENCIES])
    for ax, adjacency in zip(axes, ADJACENCIES, strict=True):
        _squared_paper(ax, mask.astype(int))
        _tint_mask(ax, mask)
        _draw_links(ax, mask, adjacency, INK)
    alt = (
        "The pixels of V as dots, three times. 4-adjacency joins them across sides, "
        "8-adjacency across corners too, and m-adjacency at corners with no way round."
    )
    return Picture(figure, alt)


def _squared_paper(ax: Axes, image: Array) -> None:
    """Rule a square for each pixel, with its value in the corner, clear of any links."""
    pixel_axes(ax, image.shape)
    rows, columns = image.shape
    ax.hlines(np.arange(rows + 1) - 0.5, -0.5, columns - 0.5, GRAY, linewidth=0.7)
    ax.vlines(np.arange(columns + 1) - 0.5, -0.5, rows - 0.5, GRAY, linewidth=0.7)
    for (row, column), value in np.ndenumerate(image):
        label(ax, column - 0.17, row - 0.49, str(value), va="top")


def _tint_mask(ax: Axes, mask: Array) -> None:
    """Colour the pixels of V, letting what is written on them show through."""
    rgba = mask[..., np.newaxis] * np.array([255, 190, 0, 80], np.uint8)
    pixels(ax, rgba, extent=(-0.5, mask.shape[1] - 0.5, mask.shape[0] - 0.5, -0.5))


def _draw_links(ax: Axes, mask: Array, adjacency: int | str, color: str) -> None:
    """A dot on each pixel of V, and a line between each adjacent pair."""
    ends = [
        point
        for step, linked in links(mask, adjacency).items()
        for pixel in np.argwhere(linked)
        for point in (pixel, pixel + step, (np.nan, np.nan))
        if step > (0, 0)  # each pair once
    ]
    ax.plot(*np.array(ends).reshape(-1, 2).T[::-1], color=color, linewidth=1.3)
    ax.plot(*np.nonzero(mask)[::-1], "o", color=color, markersize=5)


def pixel_neighbours() -> Explorer:
    """The 4- and 8-neighbours of a chosen pixel, and which of them are adjacent to it."""
    titles = ["N₄(p) and 4-adjacency", "N₈(p) and 8-adjacency"]
    figure, axes = panels([(330, 330)] * 2, titles, readout_lines=2)
    for ax in axes:
        _squared_paper(ax, _SMALL)
        ax.set(xlim=(-1.5, 4.5), ylim=(4.5, -1.5))

    def draw(row: int, column: int, V: tuple[int, ...]) -> str:
        mask, text = np.isin(_SMALL, V), []
        for ax, offsets in zip(axes, (N4, N4 + ND), strict=True):
            _tint_mask(ax, mask)
            around = np.add(offsets, (row, column))
            is_inside = ((around >= 0) & (around < 4)).all(axis=1)
            inside = around[is_inside]
            adjacent = inside[mask[tuple(inside.T)] & mask[row, column]]
            spokes = np.full((2 * len(adjacent), 2), (row, column))
            spokes[::2] = adjacent
            ax.plot(*spokes.T[::-1], "o-", color=BLUE, linewidth=2, markersize=11)
            ax.plot(*inside.T[::-1], "o", color=BLUE, fillstyle="none", markersize=11)
            ax.plot(*around[~is_inside].T[::-1], "x", color=RED, markersize=9, mew=2)
            ax.plot(column, row, "o", color=INK, markersize=15)
            label(ax, column, row, "p", "white", va="center", offset=(0, 2))
            n = len(offsets)
            text.append(
                f"{n}-neighbours: {len(inside)} inside, {len(adjacent)} adjacent"
            )
        return (
            f"p = ({row}, {column}) has level {_SMALL[row, column]}, which is "
            f"{'in' if mask[row, column] else 'not in'} V (yellow).    "
            "○ neighbour    ● adjacent    × outside\n"
            f"{text[0]}        {text[1]}"
        )

    sets = [(1, 2), (0, 1), (1,), (2,), (0, 1, 2, 3)]
    return Explorer(
        figure,
        draw,
        alt="A 4 by 4 image, twice. Rings mark the neighbours of one pixel, and spokes "
        "join it to those that are adjacent to it.",
        row=slider("row of p", 1, 0, 3),
        column=slider("column of p", 1, 0, 3),
        V=menu("V", {str(set(each)): each for each in sets}),
    )


def pixel_paths(
    search: Callable[[Array, Pixel, Pixel, int], ArrayLike | None] = shortest_path,
) -> Explorer:
    """Shortest 4-, 8- and m-paths across a small image, as V changes.

    Parameters
    ----------
    search : function, optional
        Your own `search(mask, start, end, adjacency)`, for the 4-path and the 8-path. It
        returns a list of (row, column) pairs, or None if there is no path.
    """
    as_function(search, "search")
    start, end = (3, 0), (0, 3)
    titles = [f"{each}-path" for each in ADJACENCIES]
    figure, axes = panels([(224, 224)] * 3, titles, readout_lines=1)
    for ax in axes:
        _squared_paper(ax, _SMALL)
        for name, (row, column) in (("p", start), ("q", end)):
            label(ax, column, row, name, RED, va="center", size=15, offset=(14, -13))

    def draw(**chosen: bool) -> str:
        V = [level for level in range(4) if chosen[f"has_{level}"]]
        mask, lengths = np.isin(_SMALL, V), []
        paths = [search(mask.copy(), start, end, each) for each in (4, 8)]
        paths.append(shortest_path(mask, start, end, "m"))
        for ax, adjacency, path in zip(axes, ADJACENCIES, paths, strict=True):
            _tint_mask(ax, mask)
            _draw_links(ax, mask, adjacency, GRAY)
            if path is None:
                lengths.append(f"{adjacency}-path: none")
                continue
            points = as_floats(path, "your path", ndim=2)
            if points.shape[1] != 2:
                raise ValueError("your path must be a list of (row, column) pairs")
            ax.plot(*points.T[::-1], "o-", color=RED, linewidth=3, markersize=7)
            length = len(points) - 1
            lengths.append(f"{adjacency}-path: {length} step{'s' * (length != 1)}")
        return "        ".join([f"V = {{{', '.join(map(str, V))}}}", *lengths])

    return Explorer(
        figure,
        draw,
        alt="A 4 by 4 image three times, with a shortest 4-path, 8-path and m-path from "
        "its bottom left to its top right, where there is one.",
        **{f"has_{k}": switch(f"{k} is in V", k in (1, 2)) for k in range(4)},
    )


def thresholded_components(image: ArrayLike | None = None) -> Explorer:
    """The components of a photograph and their areas, as V and the adjacency change.

    Parameters
    ----------
    image : array of shape (rows, columns), optional
        Your own gray image, as `imaging.read_image` gives. A large one is first reduced
        to fit 320 × 384. The default is the photograph "coins".
    """
    gray = to_bytes(working_copy(image, 320, 384, "coins"))
    height, width = fitted_size(gray.shape, 320, 384)
    figure, (picture, chart) = canvas(1, 2, height=400)
    figure.set_layout_engine("none")
    scale = np.tile(figure.bbox.size, 2)
    box = [8 + (384 - width) // 2, 30 + (320 - height) // 2, width, height]
    picture.set_position(box / scale)
    picture.set_axis_off()
    chart.set_position([472, 48, 238, 298] / scale)
    chart.set(xlim=(0, 61), ylim=(0.7, 150_000), yscale="log", ylabel="area (pixels)")
    chart.set_xlabel("the 60 largest components")
    chart.set_yticks(10 ** np.arange(5), ["1", "10", "100", "1000", "10000"])
    chart.minorticks_off()
    label(
        picture, 0.5, 0, "colour: kept    gray: dropped", GRAY, va="top", inside=False
    )

    @lru_cache(maxsize=32)
    def measured(threshold: int, adjacency: int, dark: bool) -> tuple[Array, ...]:
        """The labels, each component's area, and whether it touches the border."""
        mask = gray < threshold if dark else gray >= threshold
        labels, count = components(mask, adjacency)
        border = np.concatenate([labels[0], labels[-1], labels[:, 0], labels[:, -1]])
        areas = np.bincount(labels.ravel(), minlength=count + 1)
        return labels, areas[1:], np.bincount(border, minlength=count + 1)[1:] > 0

    def draw(
        threshold: int, adjacency: int, least: int, clear: bool, dark: bool
    ) -> str:
        labels, areas, at_border = measured(threshold, adjacency, dark)
        kept = (areas >= least) & ~(at_border & clear)
        # A colour for each label: the kept ones are numbered again, the rest are gray.
        colors = painted([np.append(0, kept.cumsum())])[0]
        colors[1:][~kept] = 200
        pixels(picture, colors.take(labels, axis=0))
        order = np.argsort(-areas, kind="stable")[:60]
        for wanted, fill in ((True, INK), (False, "white")):
            ranks = np.flatnonzero(kept[order] == wanted)
            chart.plot(ranks + 1, areas[order[ranks]], "o", color=INK, mfc=fill, ms=3.5)
        chart.plot([0, 61], [least, least], ":", color=RED)
        label(chart, 61, 150_000, "● kept   ○ dropped", ha="right", va="top")
        return (
            f"V = levels {'below' if dark else 'of at least'} {threshold}, with "
            f"{adjacency}-adjacency\nComponents: {len(areas)} found, {kept.sum()} kept"
        )

    return Explorer(
        figure,
        draw,
        alt="The components of a thresholded photograph in colours, and a chart of their "
        "areas, on which objects lie far above specks.",
        threshold=slider("threshold", 120, 5, 250, 5),
        adjacency=menu("adjacency", [8, 4]),
        least=steps(
            "least area", 200, [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000]
        ),
        clear=switch("drop if at border", True),
        dark=switch("objects are dark"),
    )
