"""Chapter 09's pictures and explorers: yes-or-no answers, and the weight of each."""

from collections.abc import Callable, Mapping
from itertools import combinations, product

import numpy as np
import scipy
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.patches import PathPatch, Polygon, Rectangle
from matplotlib.path import Path

from bayesnb import datasets
from bayesnb.arguments import Array, ArrayLike, Floats, as_floats, as_function, require
from bayesnb.decision import BinaryClassifier, bayes_error
from bayesnb.drawing import marks
from bayesnb.drawing.controls import menu, slider, steps, switch
from bayesnb.drawing.engine import Explorer
from bayesnb.drawing.figure import Picture, canvas
from bayesnb.drawing.student import result_of
from bayesnb.drawing.style import BLUE, GRAY, INK, LOOKS, ORANGE, RED
from bayesnb.drawing.text import label

# P(yes | sea bass) and P(yes | salmon), invented
_QUESTIONS = {
    "pale": (0.8, 0.16),
    "long": (0.6, 0.3),
    "spotted": (0.1, 0.6),
    "facing left": (0.5, 0.5),
}


def _as_digit(values: ArrayLike, name: str) -> Floats:
    pixels = as_floats(values, name)
    if pixels.shape not in ((64,), (8, 8)):
        raise ValueError(f"{name} must hold 64 pixels, but has shape {pixels.shape}")
    return pixels.reshape(8, 8)


def _frame_pixels(ax: Axes, title: str) -> None:
    """Axes for an 8 × 8 image, with row 0 at the top."""
    ax.set(xlim=(-0.5, 7.5), ylim=(7.5, -0.5), aspect="equal", title=title)
    ax.set(xticks=range(8), yticks=range(8), xlabel="column", ylabel="row")
    ax.spines[:].set_visible(True)


def _show_weights(ax: Axes, w: Floats, title: str) -> None:
    """Weights as an image: ω₁'s colour above 0, and ω₂'s below."""
    colors = LinearSegmentedColormap.from_list("weights", [ORANGE, "white", BLUE])
    limit = np.abs(w).max() or 1
    image = ax.imshow(w.reshape(8, 8), cmap=colors, vmin=-limit, vmax=limit)
    ax.figure.colorbar(image, cax=ax.inset_axes((1.04, 0, 0.06, 1)))
    _frame_pixels(ax, title)


def ink_or_paper(gray: ArrayLike, ink: ArrayLike) -> Picture:
    """Digits in shades of gray, above their black-and-white versions.

    Parameters
    ----------
    gray : array of shape (n, 64)
        From 2 to 10 digits. A pixel runs from 0 (paper) to 16 (ink).
    ink : array of shape (n, 64)
        The same digits, with 1 for ink and 0 for paper.

    Returns
    -------
    Picture

    Examples
    --------
    >>> from bayesnb import datasets, plots
    >>> gray = datasets.digits()[0][:2]
    >>> plots.ink_or_paper(gray, gray >= 8)
    <Picture: Handwritten digits in shades of gray, ...>
    """
    gray, ink = as_floats(gray, "gray", ndim=2), as_floats(ink, "ink", ndim=2)
    if not 2 <= len(gray) <= 10 or len(ink) != len(gray):
        raise ValueError("gray and ink must have the same number of rows, from 2 to 10")
    figure, axes = canvas(2, len(gray), height=190, xticks=[], yticks=[])
    for row, name, images, top in zip(
        axes, ("gray", "ink"), (gray, ink), (16, 1), strict=True
    ):
        row[0].set_ylabel(f"0 to {top}" if top > 1 else "0 or 1")
        for ax, image in zip(row, images, strict=True):
            ax.imshow(_as_digit(image, f"a row of {name}"), "gray_r", vmin=0, vmax=top)
            ax.spines[:].set_visible(True)
    alt = "Handwritten digits in shades of gray, and below them in black and white."
    return Picture(figure, alt)


def pixel_weights(
    chances: Mapping[str, ArrayLike], w: ArrayLike, *, alt: str
) -> Picture:
    """Each pixel's chance of ink in two classes, and its weight, as three images.

    A chance runs from white for 0 to black for 1. A positive weight has the first
    class's colour, and a negative weight has the second's.

    Parameters
    ----------
    chances : dict from str to array of shape (64,) or (8, 8)
        A title and the chances for each of the two classes.
    w : array of shape (64,) or (8, 8)
    alt : str
        What the picture shows, for a reader who cannot see it.

    Returns
    -------
    Picture

    Examples
    --------
    >>> import numpy as np
    >>> from bayesnb import plots
    >>> p, q = np.linspace(0.1, 0.9, 64), np.full(64, 0.5)
    >>> w = np.log(p * (1 - q) / (q * (1 - p)))
    >>> plots.pixel_weights({"p": p, "q": q}, w, alt="Weights that grow with p.")
    <Picture: Weights that grow with p.>
    """
    if not isinstance(chances, Mapping) or len(chances) != 2:
        raise ValueError("chances must be a dict from two titles to 64 numbers each")
    figure, axes = canvas(1, 3, height=250)
    for ax, (title, values) in zip(axes, chances.items(), strict=False):
        p = _as_digit(values, f"chances[{title!r}]")
        require((p >= 0) & (p <= 1), p, "chances must hold probabilities from 0 to 1")
        ax.imshow(p, cmap="gray_r", vmin=0, vmax=1)
        _frame_pixels(ax, title)
    _show_weights(axes[2], _as_digit(w, "w"), "weight w")
    return Picture(figure, alt)


def _signed(value: float) -> str:
    """Two decimals, with a sign unless they round to 0."""
    return f"{value:+z.2f}".replace("+0.00", "0.00")


def binary_cube() -> Explorer:
    """Three binary features as the corners of a cube, cut by the plane g = 0."""
    corners = np.array(sorted(product([0, 1], repeat=3), key=sum))
    names = ["".join(map(str, corner)) for corner in corners]
    flat = corners @ np.array([[1, 0], [-0.42, 0.3], [0, 1]])  # an oblique view
    edges = [
        (i, j)
        for i, j in combinations(range(8), 2)
        if np.abs(corners[i] - corners[j]).sum() == 1
    ]
    figure, (cube, scores) = canvas(1, 2, height=370, widths=[5, 4])
    cube.set(xlim=(-0.7, 1.25), ylim=(-0.2, 1.5), aspect="equal")
    cube.set_axis_off()
    for i, j in edges:
        hidden = "110" in (names[i], names[j])
        cube.plot(*flat[[i, j]].T, ":" if hidden else "-", color=GRAY, linewidth=1)
    # The plane may cover these two corners, so each frame writes their names over it.
    inner = {"001": (0.15, -0.09), "110": (0.15, 0.06)}
    for name, place in zip(names, flat, strict=True):
        if name not in inner:
            x, y = place
            label(cube, x, y + (0.1 if name[2] == "1" else -0.1), name, va="center")
    for name, x, y in [("x₁", 0.5, -0.08), ("x₂", -0.27, 0.09), ("x₃", 1.09, 0.5)]:
        label(cube, x, y, name, GRAY, va="center")
    scores.set(
        xlim=(-8.5, 8.5), ylim=(7.6, -1.4), xlabel="g(x)", ylabel="pattern x₁x₂x₃"
    )
    scores.set_yticks(range(8), names)
    scores.axvline(0, color=INK, linewidth=1)
    label(scores, 4.3, -0.7, "● decide ω₁", BLUE)
    label(scores, -4.3, -0.7, "▲ decide ω₂", ORANGE)

    def draw(p1: float, p2: float, p3: float, prior: float) -> str:
        model = BinaryClassifier([[p1, p2, p3], [0.5] * 3], [prior, 1 - prior])
        plane = model.boundary()
        g = plane(corners).round(9)
        first = g >= 0
        cuts = [  # the points where the plane cuts an edge
            flat[i] + (flat[j] - flat[i]) * g[i] / (g[i] - g[j])
            for i, j in edges
            if first[i] != first[j]
        ]
        if cuts:
            x, y = (cuts - np.mean(cuts, axis=0)).T
            outline = np.array(cuts)[np.argsort(np.arctan2(y, x))]
            cube.add_artist(Polygon(outline, fc=(0, 0, 0, 0.13), ec=INK, lw=1.3))
        for look, own in zip(LOOKS, (first, ~first), strict=False):
            marks.points(cube, flat[own], look, markersize=11)
            rows = np.column_stack([g, range(8)])[own]
            marks.points(scores, rows, look, markersize=8)
        for name, shift in inner.items():
            x, y = flat[names.index(name)] + shift
            label(cube, x, y, name, va="center", box=True)
        for row, value in enumerate(g):
            place = -0.9 if value >= 0 else 0.9
            side = "right" if value >= 0 else "left"
            label(scores, place, row, _signed(value), GRAY, ha=side, va="center")
        return (
            f"w = ({', '.join(map(_signed, plane.w))})        w₀ = {_signed(plane.w0)}"
            f"        Bayes error {bayes_error(model):.3f}"
        )

    return Explorer(
        figure,
        draw,
        alt="A cube with a pattern of three answers at each corner. A plane separates the "
        "corners of the two classes, and a chart gives g at each corner.",
        p1=slider("p₁  (q₁ = 0.5)", 0.8, 0.1, 0.9, 0.05),
        p2=slider("p₂  (q₂ = 0.5)", 0.8, 0.1, 0.9, 0.05),
        p3=slider("p₃  (q₃ = 0.5)", 0.8, 0.1, 0.9, 0.05),
        prior=slider("prior P(ω₁)", 0.5, 0.05, 0.95, 0.05),
    )


def answers_add_up(
    log_odds: Callable[[Array, Floats, Floats, float], float] | None = None,
) -> Explorer:
    """The discriminant g as a chain of arrows: the prior, and then each answer.

    Parameters
    ----------
    log_odds : function, optional
        Your own `log_odds(x, p, q, prior)`, which returns g as a number. `x`, `p` and `q`
        have shape (4,), and `prior` is P(sea bass). In `x`, 1 is yes, 0 is no, and −1 is
        not asked.

    Returns
    -------
    Explorer
    """
    if log_odds is not None:
        as_function(log_odds, "log_odds")
    p, q = np.array(list(_QUESTIONS.values())).T
    # What an answer adds to g. Row 0 is for no, row 1 for yes, and row −1 for not asked.
    evidence = np.log([(1 - p) / (1 - q), p / q, np.ones(4)])
    figure, ax = canvas(height=340, xlim=(-8, 8), ylim=(5.6, -1.3))
    ax.set_xlabel("g, the logarithm of the odds on a sea bass")
    rows = [f"{name}?  p = {a:g}, q = {b:g}" for name, (a, b) in _QUESTIONS.items()]
    ax.set_yticks(range(6), ["prior", *rows, "total"])
    marks.shade_intervals(
        ax, np.linspace(-8, 8, 100), np.repeat([1, 0], 50), datasets.FISH
    )

    def draw(prior: float, **answers: int) -> str:
        x = np.array(list(answers.values()))
        moves = np.append(np.log(prior / (1 - prior)), evidence[x, range(4)])
        path = np.append(0, moves.cumsum())
        g = path[-1]
        if log_odds is not None:
            g = float(result_of(log_odds, x, p, q, prior, shape=()))
        words = ["", *(["no: ", "yes: ", "not asked: "][each] for each in x)]
        heights = np.repeat(range(6), 2)[1:-1]
        ax.plot(np.repeat(path[1:], 2), heights, ":", color=GRAY, linewidth=1)
        for row, (move, word) in enumerate(zip(moves, words, strict=True)):
            start, end = path[row : row + 2]
            if abs(move) > 1e-9:
                marks.arrow(
                    ax, (start, row), (end, row), BLUE if move > 0 else ORANGE, 2.5
                )
            if max(start, end) < 3.8:
                place, side = max(start, end) + 0.2, "left"
            else:
                place, side = min(start, end) - 0.2, "right"
            label(ax, place, row, word + _signed(move), ha=side, va="center")
        kind = int(g < 0)
        marks.points(ax, np.array([[g, 5]]), LOOKS[kind], markersize=11)
        return (
            f"g = {_signed(g)}        P(sea bass | answers) = {scipy.special.expit(g):.3f}"
            f"        decide {datasets.FISH[kind]}"
        )

    fractions = [(1, 20), (1, 10), (1, 3), (1, 2), (2, 3), (9, 10), (19, 20)]
    priors = {f"{bass}/{fish}": bass / fish for bass, fish in fractions}
    options = {"yes": 1, "no": 0, "not asked": -1}
    return Explorer(
        figure,
        draw,
        alt="A chain of arrows, one for the prior and one for each answer. Each points "
        "right for sea bass or left for salmon, and the chain ends at g.",
        pale=menu("pale?", options, 1),
        long=menu("long?", options, 0),
        spotted=menu("spotted?", options, 0),
        facing_left=menu("facing left?", options, 1),
        prior=steps("prior P(sea bass)", 2 / 3, priors),
    )


def flip_a_pixel() -> Explorer:
    """A held-out 3 or 8 with one pixel to flip, beside the weights that judge it."""
    gray, digit = datasets.digits([3, 8])
    train, test, known, truth = datasets.split(gray >= 8, digit, rng=0)
    g = BinaryClassifier.fit(train, known).boundary()
    figure, (page, weights, gauge) = canvas(1, 3, height=330, widths=[3, 3, 1])
    _frame_pixels(page, "the answers x")
    _show_weights(weights, g.w, "weights w, dotted where x = 1")
    gauge.set(xlim=(-1, 1), ylim=(-25, 25), xticks=[], title="g(x)")
    gauge.axhline(0, color=INK, linewidth=1)
    label(gauge, 0, 25, "decide 3", BLUE, va="top")
    label(gauge, 0, -25, "decide 8", ORANGE)
    square = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) - 0.5

    def draw(image: int, flip: bool, row: int, column: int) -> str:
        x, pixel = test[image].copy(), 8 * row + column
        before = float(g(x))
        x[pixel] ^= flip
        after, inked = float(g(x)), np.argwhere(x.reshape(8, 8))[:, ::-1]
        ink = Path.make_compound_path_from_polys(inked[:, np.newaxis] + square)
        page.add_artist(PathPatch(ink, facecolor=INK, linewidth=0))
        weights.plot(*inked.T, "o", color=INK, markersize=3)
        for ax in (page, weights):
            corner = (column - 0.5, row - 0.5)
            ax.add_artist(Rectangle(corner, 1, 1, fill=False, ec=RED, lw=2.5, zorder=5))
        gauge.plot([-0.6, 0.6], [before] * 2, ":", color=GRAY)
        marks.points(gauge, np.array([[0, after]]), LOOKS[after < 0], markersize=11)
        change = f"{_signed(before)} → " if flip else ""
        return (
            f"truly {truth[image]}        this pixel's w = {_signed(g.w[pixel])}        "
            f"g = {change}{_signed(after)}        decide {8 if after < 0 else 3}"
        )

    return Explorer(
        figure,
        draw,
        alt="A digit in black and white with one pixel outlined, the 64 weights as an "
        "image, and a gauge that shows g.",
        image=slider("held-out digit", 0, 0, 39),
        flip=switch("flip this pixel"),
        row=slider("row", 5, 0, 7),
        column=slider("column", 2, 0, 7),
    )
