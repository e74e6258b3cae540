"""Whole pictures of numbers that a cell has just computed.

Series come as a dict from name to values, and a name that mentions a class gets its
look. `settings`, such as `xlabel`, `ylim` and `yscale`, go to the axes.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from bayesnb.arguments import (
    Floats,
    as_floats,
    as_instance,
    as_integer,
    as_labels,
    as_numbers,
)
from bayesnb.decision import GaussianClassifier, Normal
from bayesnb.drawing import marks
from bayesnb.drawing.figure import Picture, canvas
from bayesnb.drawing.placement import label_curves
from bayesnb.drawing.style import GRAY, INK, LOOKS, Look, looks_of
from bayesnb.drawing.text import label


def curves(
    x: ArrayLike,
    series: Mapping[str, ArrayLike],
    *,
    alt: str,
    at: Mapping[str, float] | None = None,
    levels: Mapping[str, float] | None = None,
    errors: Mapping[str, ArrayLike] | None = None,
    dots: bool = False,
    **settings: Any,
) -> Picture:
    """Curves over x, each named where it runs.

    `at` marks named places on the x axis and `levels` on the y axis. `errors` gives
    some series error bars, and `dots` marks every point.
    """
    x = as_floats(x, "x", ndim=1)
    values = _as_series(series, "series", len(x))
    bars = _as_series(errors, "errors", len(x)) if errors else {}
    figure, ax = canvas(**settings)
    ax.margins(x=0.03 if dots else 0, y=0.12)
    named = {}
    for (name, y), look in zip(values.items(), looks_of(list(values)), strict=True):
        marks.curve(ax, x, y, look, marker=look.marker if dots else "", markersize=5)
        if name in bars:
            # One line for each bar, so that the labels keep clear of them.
            ends = [y - bars[name], y + bars[name]]
            ax.plot([x, x], ends, "_-", color=look.color, linewidth=1.5)
        named[name] = x, y, look.color
    if ax.get_yscale() == "linear" and "ylim" not in settings:
        _rest_on_zero(ax)
    for name, level in _as_places(levels, "levels").items():
        ax.axhline(level, color=GRAY, linewidth=1, linestyle=":")
        named[name] = x, np.full(len(x), level), GRAY
    _annotate(ax, named, at)
    return Picture(figure, alt)


def histograms(
    values: ArrayLike,
    labels: ArrayLike,
    *,
    alt: str,
    bins: ArrayLike = 25,
    bells: Mapping[Any, Normal] | GaussianClassifier | None = None,
    density: bool = False,
    at: Mapping[str, float] | None = None,
    **settings: Any,
) -> Picture:
    """A histogram of `values` for each label, in counts or as a `density`.

    `bells` adds curves on the same scale: a dict from label to `Normal`, or a model.
    """
    values = as_floats(values, "values", ndim=1)
    labels = as_labels(labels, "labels", len(values))
    if as_floats(bins, "bins").ndim == 0:
        edges = np.histogram_bin_edges(values, as_integer(bins, "bins", 1, 1000))
    elif len(edges := as_floats(bins, "bins", ndim=1)) < 2:
        raise ValueError("bins must be a number of bins, or two or more edges")
    names = np.unique(labels).tolist()
    if isinstance(bells, GaussianClassifier):
        bells = dict(zip(bells.labels.tolist(), bells.densities, strict=True))
    bells = as_instance(bells or {}, "bells", dict, "a dict from label to Normal")
    settings = {"ylabel": "density" if density else "count"} | settings
    figure, ax = canvas(**settings)
    ax.margins(x=0.01, y=0.15)
    named = {}
    for name, look in zip(names, class_looks(names), strict=True):
        own = values[labels == name]
        heights = np.histogram(own, edges, density=density)[0]
        x, y = np.repeat(edges, 2), np.pad(np.repeat(heights, 2), 1)
        marks.area(ax, x, y, look.color)
        # Under a bell the outline is hidden, but the labels still keep clear of it.
        marks.curve(ax, x, y, look, linewidth=1.5, visible=name not in bells)
        if name in bells:
            x = np.linspace(edges[0], edges[-1], 300)
            y = bells[name].pdf(x) * (1 if density else len(own) * np.diff(edges)[0])
            marks.curve(ax, x, y, look)
        named[str(name)] = x, y, look.color
    _rest_on_zero(ax)
    _annotate(ax, named, at)
    return Picture(figure, alt)


def scatter(
    X: ArrayLike,
    labels: ArrayLike,
    *,
    alt: str,
    model: GaussianClassifier | None = None,
    ellipses: Sequence[float] = (),
    **settings: Any,
) -> Picture:
    """Labelled points of shape (n, 2).

    A `model` adds its decision regions, rings the points that it gets wrong, and draws
    each class's `ellipses`, given as Mahalanobis distances.
    """
    X = as_plane_points(X, "X")
    labels = as_labels(labels, "labels", len(X))
    settings = {"height": 400} | settings
    figure, ax = canvas(**settings)
    names = np.unique(labels).tolist()
    if model is not None:
        as_instance(model, "model", GaussianClassifier, "a GaussianClassifier")
        names = model.labels.tolist()
    looks = class_looks(names)
    for name, look in zip(names, looks, strict=True):
        marks.points(ax, X[labels == name], look, label=str(name), alpha=0.85)
    if model is not None:
        ax.set(xlim=ax.get_xlim(), ylim=ax.get_ylim())
        marks.shade_regions(ax, model.discriminants, looks, steps=300)
        wrong = X[model.predict(X) != labels]
        if len(wrong):
            ring = {"fillstyle": "none", "markersize": 10, "markeredgewidth": 1}
            marks.points(ax, wrong, Look(INK, "", "o"), label="misclassified", **ring)
        for normal, look in zip(model.densities, looks, strict=True):
            for radius in as_floats(ellipses, "ellipses", ndim=1):
                marks.ellipse(ax, normal, radius, look)
    legend(ax)
    return Picture(figure, alt)


def bars(
    heights: Mapping[str, float], *, alt: str, decimals: int = 2, **settings: Any
) -> Picture:
    """One horizontal bar for each name, with its value written at its end."""
    as_integer(decimals, "decimals", 0, 12)
    values = {k: v.item() for k, v in _as_series(heights, "heights", 1).items()}
    settings = {"height": 70 + 34 * len(values)} | settings
    figure, ax = canvas(**settings)
    for row, (name, value) in enumerate(values.items()):
        color = looks_of([name])[0].color
        ax.barh(row, value, 0.65, color=GRAY if color == INK else color)
        side, shift = ("left", 3) if value >= 0 else ("right", -3)
        text = f"{value:.{decimals}f}".replace("-", "−")
        label(ax, value, row, text, ha=side, va="center", offset=(shift, 0))
    ax.set_yticks(range(len(values)), list(values))
    ax.invert_yaxis()
    ax.margins(x=0.12)
    return Picture(figure, alt)


def table(
    values: ArrayLike,
    rows: Sequence[Any],
    columns: Sequence[Any],
    *,
    alt: str,
    decimals: int = 0,
    **settings: Any,
) -> Picture:
    """A small matrix, such as a confusion matrix, shaded by the size of each entry."""
    values = as_floats(values, "values", ndim=2)
    as_integer(decimals, "decimals", 0, 12)
    if values.shape != (
        len(as_labels(rows, "rows")),
        len(as_labels(columns, "columns")),
    ):
        raise ValueError(
            f"values has shape {values.shape}, but there are {len(rows)} names of rows "
            f"and {len(columns)} of columns"
        )
    cell = (95, 48) if len(columns) < 6 else (45, 34)
    size = {"width": 150 + cell[0] * len(columns), "height": 60 + cell[1] * len(rows)}
    settings = size | settings
    figure, ax = canvas(**settings)
    shade = np.abs(values) / (np.abs(values).max() or 1)
    ax.imshow(shade, cmap="Purples", vmin=0, vmax=2.2, aspect="auto")
    for (row, column), value in np.ndenumerate(values):
        label(ax, column, row, f"{value:.{decimals}f}", va="center", size=14)
    ax.set_xticks(range(len(columns)), map(str, columns))
    ax.set_yticks(range(len(rows)), map(str, rows))
    ax.spines[:].set_visible(True)
    return Picture(figure, alt)


def as_plane_points(value: ArrayLike, name: str) -> Floats:
    """One or more points of shape (n, 2)."""
    points = as_floats(value, name, ndim=2)
    if points.shape[1] != 2 or not len(points):
        raise ValueError(
            f"{name} must have two columns, in shape (n, 2), but has {points.shape}"
        )
    return points


def class_looks(labels: Sequence[object]) -> list[Look]:
    """The looks of classes: by name if they are the course's, or else in order."""
    looks = looks_of([str(each) for each in labels])
    if all(look in LOOKS for look in looks):
        return looks
    return [LOOKS[i % len(LOOKS)] for i in range(len(labels))]


def legend(ax: Axes) -> None:
    """A key to markers, in one row above the axes, where it hides nothing."""
    ax.legend(
        loc="lower left",
        bbox_to_anchor=(0, 1),
        ncols=6,
        frameon=False,
        fontsize=9.5,
        labelcolor=INK,
        handletextpad=0.3,
        borderaxespad=0.1,
    )


def _as_series(series: object, name: str, length: int) -> dict[str, Floats]:
    if not isinstance(series, Mapping) or not series:
        raise ValueError(f"{name} must be a dict from names to numbers, and not empty")
    arrays = {str(k): as_numbers(v, f"{name}[{k!r}]") for k, v in series.items()}
    for key, array in arrays.items():
        if array.size != length:
            raise ValueError(f"{name}[{key!r}] has {array.size} values, not {length}")
    return {key: array.astype(float).ravel() for key, array in arrays.items()}


def _as_places(places: object, name: str) -> dict[str, float]:
    if places is None:
        return {}
    return {key: value.item() for key, value in _as_series(places, name, 1).items()}


def _annotate(ax: Axes, named: Mapping[str, Any], at: object) -> None:
    """Mark the places on the x axis, and then name the curves clear of them."""
    for name, place in _as_places(at, "at").items():
        marks.vertical(ax, place, name, GRAY)
    label_curves(ax, named)


def _rest_on_zero(ax: Axes) -> None:
    """Start the y axis at 0 if the data come down to it."""
    if 0 <= ax.dataLim.y0 < 0.1 * ax.dataLim.y1:
        ax.set_ylim(0, ax.get_ylim()[1])
