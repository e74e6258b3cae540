"""Chapter 14: a new grid over the old, the bilinear patch, and resized photographs."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from bayesnb.arguments import Array, ArrayLike, as_function
from bayesnb.drawing.controls import slider, steps, switch
from bayesnb.drawing.engine import Explorer
from bayesnb.drawing.figure import canvas
from bayesnb.drawing.own_photograph import working_copy
from bayesnb.drawing.raster import panels, pixels, to_bytes
from bayesnb.drawing.student import result_of
from bayesnb.drawing.style import GRAY, PURPLE, RED
from bayesnb.drawing.text import label
from bayesnb.imaging import resize

_TINY = np.array([[20, 120, 200], [60, 240, 160], [0, 90, 40]], np.uint8)


def new_grid() -> Explorer:
    """A grid of any size laid over a 3 × 3 image, and what nearest neighbour gives."""
    titles = ["the new grid and its centres, over the old image", "the new image"]
    figure, (old, new) = panels([(330, 330)] * 2, titles, readout_lines=2)
    for ax in (old, new):
        ax.set(xlim=(0, 1), ylim=(1, 0))
    pixels(old, _TINY)

    def draw(rows: int, columns: int) -> str:
        pixels(new, resize(_TINY, (rows, columns), "nearest"))
        down, across = np.arange(1, rows) / rows, np.arange(1, columns) / columns
        ends = [0, 1, np.nan]
        lines = (
            np.append(across.repeat(3), np.tile(ends, rows - 1)),
            np.append(np.tile(ends, columns - 1), down.repeat(3)),
        )
        for ax in (old, new):
            ax.plot(*lines, color=RED, linewidth=1)
        x, y = np.meshgrid(*((np.arange(m) + 0.5) / m for m in (columns, rows)))
        old.plot(x.ravel(), y.ravel(), "o", color=RED, markeredgecolor="white", ms=6)
        text = []
        for name, m in (("rows", rows), ("columns", columns)):
            copied = resize([[0, 1, 2]], (1, m), "nearest")[0]
            counts = ", ".join(map(str, np.bincount(copied, minlength=3)))
            text.append(f"Old {name} 0, 1, 2 are copied {counts} times.")
        return "\n".join(text)

    return Explorer(
        figure,
        draw,
        alt="A red grid with a dot in each cell lies over a 3 by 3 image. Beside it, "
        "each cell has taken the gray level that lies under its dot.",
        rows=slider("new rows", 5, 1, 12),
        columns=slider("new columns", 5, 1, 12),
    )


def bilinear_patch() -> Explorer:
    """v = ax + by + cxy + d between four pixel centres, with two cuts through it."""
    figure, (patch, cuts) = canvas(1, 2, height=390, widths=[1, 1.1])
    patch.set(xlim=(-0.22, 1.22), ylim=(1.22, -0.22), aspect="equal")
    patch.set(xlabel="y (across)", ylabel="x (down)", xticks=[0, 1], yticks=[0, 1])
    cuts.set(xlim=(0, 1), ylim=(0, 260), xlabel="y (across)", ylabel="gray level v")
    label(cuts, 0.02, 258, "—  along the row of the dot", RED, ha="left", va="top")
    label(cuts, 0.02, 240, "- -  along the diagonal", PURPLE, ha="left", va="top")
    t = np.linspace(0, 1, 101)
    (d, right), (below, _) = _TINY[:2, :2].tolist()
    a, b = below - d, right - d

    def draw(corner: int, twist: bool, x: float, y: float) -> str:
        c = (corner - a - b - d) * twist

        def v(x: Array | float, y: Array | float) -> Array:
            return np.asarray(a * x + b * y + c * x * y + d)

        pixels(patch, v(t[:, np.newaxis], t), 255, extent=(0, 1, 1, 0))
        for (row, column), level in np.ndenumerate([[d, right], [below, corner]]):
            gray = str(level / 255)
            patch.plot(column, row, "o", color=gray, markeredgecolor=GRAY, ms=18)
            label(patch, column, 1.28 * row - 0.14, str(level), va="center")
        patch.plot([0.05, 0.95], [0.05, 0.95], "--", color=PURPLE, linewidth=2)
        cuts.plot(t, v(t, t), "--", color=PURPLE, linewidth=2)
        for ax, line, dot in ((patch, [x, x], x), (cuts, v(x, t[::100]), v(x, y))):
            ax.plot([0, 1], line, color=RED, linewidth=2)
            ax.plot(y, dot, "o", color=RED, mec="white", ms=9, clip_on=False)
        cross_term = f"{'−' if c < 0 else '+'} {abs(c)} xy " * twist
        return (
            f"v = {a} x + {b} y {cross_term}+ {d}        "
            f"v({x:.2f}, {y:.2f}) = {v(x, y):.1f}\n"
            f"The formula gives {v(1, 1)} at the bottom right, where the pixel is {corner}."
        )

    return Explorer(
        figure,
        draw,
        alt="A smoothly shaded square between four gray corners. Along a row its gray "
        "level is a straight line, and along the diagonal it is a curve.",
        x=slider("x (down)", 0.75, 0.0, 1.0, 0.05),
        y=slider("y (across)", 0.25, 0.0, 1.0, 0.05),
        corner=slider("bottom right pixel", 240, 0, 250, 10),
        twist=switch("keep the cxy term", True),
    )


def zoomed_photograph(image: ArrayLike | None = None) -> Explorer:
    """Part of a photograph, zoomed by nearest neighbour and by bilinear interpolation.

    Parameters
    ----------
    image : array of shape (rows, columns), optional
        Your own gray image, as `imaging.read_image` gives. A large one is first reduced
        to fit 512 × 512. The default is the photograph "camera".
    """
    gray, side = to_bytes(working_copy(image, 512, 512)), 336
    figure, axes = _square_panels(side, ["nearest neighbour", "bilinear"])

    def draw(factor: int, down: int, across: int) -> str:
        size = np.minimum(side // factor, gray.shape)
        middle = np.multiply(gray.shape, [down, across]) // 100
        top, left = np.clip(middle - size // 2, 0, gray.shape - size)
        part = gray[top : top + size[0], left : left + size[1]]
        jumps = []
        for ax, method in zip(axes, ("nearest", "bilinear"), strict=True):
            zoomed = resize(part, tuple(size * factor), method)
            _draw_centred(ax, zoomed)
            signed = zoomed.astype(np.int16)
            jumps.append(max(np.abs(np.diff(signed, axis=k)).max() for k in (0, 1)))
        return (
            f"{size[0]} × {size[1]} pixels become {size[0] * factor} × {size[1] * factor}."
            f"\nLargest jump from one pixel to the next: nearest {jumps[0]}, "
            f"bilinear {jumps[1]} gray levels"
        )

    return Explorer(
        figure,
        draw,
        alt="One part of a photograph zoomed twice: into sharp square blocks by nearest "
        "neighbour, and into a smooth blur by bilinear interpolation.",
        down=slider("look down (%)", 30, 0, 100),
        across=slider("look across (%)", 52, 0, 100),
        factor=steps("zoom factor", 4, [2, 3, 4, 6, 8, 12, 16, 24]),
    )


def shrunk_photograph(
    image: ArrayLike | None = None,
    average: Callable[[Array, int], ArrayLike] | None = None,
) -> Explorer:
    """A photograph shrunk by nearest neighbour, bilinear interpolation and averaging.

    Parameters
    ----------
    image : array of shape (rows, columns), optional
        Your own gray image, as `imaging.read_image` gives. A large one is first reduced
        to fit 512 × 512, and its middle 448 × 448 is used. The default is
        the photograph "brick".
    average : function, optional
        Your own `average(image, k)`, for the third panel. It returns the mean of each
        k × k block of the image.
    """
    gray, side = to_bytes(working_copy(image, 512, 512, "brick")), 224
    if average is not None:
        as_function(average, "average")
    methods = ["nearest", "bilinear", "area"]
    figure, axes = _square_panels(
        side, ["nearest (deleting)", "bilinear", "area (averaging)"]
    )
    size = np.minimum(2 * side, gray.shape)
    top, left = (gray.shape - size) // 2
    # Repeated edges leave room for the shift, and for one block of a tiny image.
    padded = np.pad(gray[top:, left:], (0, 24), mode="edge")

    @lru_cache(maxsize=80)
    def shrunk(factor: int, shift: int) -> list[Array]:
        rows, columns = np.maximum(size // factor, 1).tolist()
        part = padded[: rows * factor, shift : shift + columns * factor]
        results = [resize(part, (rows, columns), method) for method in methods]
        if average is not None:
            own = result_of(average, part, factor, shape=(rows, columns))
            results[-1] = to_bytes(own, 255)
        return results

    def draw(factor: int, shift: int) -> str:
        changes = []
        for ax, method, shifted, unshifted in zip(
            axes, methods, shrunk(factor, shift), shrunk(factor, 0), strict=True
        ):
            _draw_centred(ax, shifted, factor // 2)
            change = np.abs(shifted.astype(int) - unshifted).mean()
            changes.append(f"{method} {change:.1f}")
        rows, columns = shifted.shape
        return (
            f"Shrunk to {rows} × {columns}, with each new pixel shown as "
            f"{factor // 2} × {factor // 2}.\n"
            f"Mean change of gray level caused by the shift: {', '.join(changes)}"
        )

    return Explorer(
        figure,
        draw,
        alt="A photograph shrunk in three ways. Thin lines break into dashes under "
        "nearest neighbour and bilinear, and stay whole but fainter when averaged.",
        factor=slider("shrink factor", 8, 2, 16, 2),
        shift=slider("shift (old pixels)", 0, 0, 8),
    )


def _square_panels(side: int, titles: list[str]) -> tuple[Figure, list[Axes]]:
    """Panels whose coordinates are screen pixels."""
    figure, axes = panels([(side, side)] * len(titles), titles, readout_lines=2)
    for ax in axes:
        ax.set(xlim=(0, side), ylim=(0, side))
    return figure, axes


def _draw_centred(ax: Axes, image: Array, zoom: int = 1) -> None:
    """Draw the image in the middle of its panel, enlarged exactly `zoom` times."""
    height, width = np.multiply(image.shape, zoom)
    left, bottom = (np.round(ax.bbox.size) - [width, height]) // 2
    pixels(ax, image, extent=(left, left + width, bottom, bottom + height))
