"""Chapter 06's pictures and explorers: straight boundaries between round classes."""

from collections.abc import Callable, Sequence

import numpy as np

from bayesnb.arguments import ArrayLike, Floats, as_floats, as_function, as_labels
from bayesnb.datasets import FISH
from bayesnb.decision import GaussianClassifier
from bayesnb.drawing import marks, plane
from bayesnb.drawing.controls import slider, steps
from bayesnb.drawing.engine import Explorer
from bayesnb.drawing.figure import Picture, canvas
from bayesnb.drawing.fish import MEANS
from bayesnb.drawing.sketch_pad import sketch_pad
from bayesnb.drawing.student import result_of
from bayesnb.drawing.style import GRAY, INK, LIGHT_GRAY, LOOKS, Look
from bayesnb.drawing.text import label


def sketching_steps(model: GaussianClassifier) -> Picture:
    """The three steps of sketching a straight boundary between two kinds of fish.

    The panels join the means, mark the point x₀, and draw the boundary through it.

    Parameters
    ----------
    model : GaussianClassifier
        Two classes with two features, different means and the same covariance.

    Returns
    -------
    Picture

    Examples
    --------
    >>> from bayesnb import decision, plots
    >>> model = decision.GaussianClassifier([[6, 7], [4, 6]], 1, [0.8, 0.2])
    >>> plots.sketching_steps(model)
    <Picture: Three panels. ...>
    """
    plane.require_straight_boundary(model)
    middle, spread = model.means.mean(axis=0), model.densities[0].std
    half_width = max(np.abs(model.means - middle).max(axis=0) + 1.15 * spread)
    xlim, ylim = np.add.outer(middle, [-half_width, half_width])
    figure, axes = canvas(1, 3, height=285, xlim=xlim, ylim=ylim, **plane.FISH_TO_SCALE)
    for step, title in enumerate(["1. Join", "2. Slide", "3. Draw"], start=1):
        axes[step - 1].set_title(title)
        axes[step - 1].label_outer()
        plane.construction(axes[step - 1], model, step)
    alt = (
        "Three panels. The means are joined and the midpoint marked; the point slides "
        "towards the rarer class; a straight boundary is drawn through it."
    )
    return Picture(figure, alt)


def template_row(images: ArrayLike, captions: Sequence[object], *, alt: str) -> Picture:
    """A row of 8 × 8 digits, with a caption under each.

    Parameters
    ----------
    images : array of shape (n, 64)
        From 1 to 12 digits. A pixel runs from 0 (paper) to 16 (ink).
    captions : sequence of length n
    alt : str
        What the picture shows, for a reader who cannot see it.

    Returns
    -------
    Picture

    Examples
    --------
    >>> from bayesnb import datasets, plots
    >>> images, digit = datasets.digits()
    >>> plots.template_row(images[:3], digit[:3], alt="Three digits.")
    <Picture: Three digits.>
    """
    images = as_floats(images, "images", ndim=2)
    if images.shape[1] != 64 or not 1 <= len(images) <= 12:
        raise ValueError(
            f"images must have 1 to 12 rows of 64 pixels, but has shape {images.shape}"
        )
    names = as_labels(np.asarray(captions), "captions", len(images))
    figure, ax = canvas(
        height=105, xlim=(-0.2, 9 * len(images) - 0.8), ylim=(-3.5, 8.3)
    )
    ax.set_axis_off()
    for left, image, name in zip(range(0, 108, 9), images, names, strict=False):
        place = (left, left + 8, 0, 8)
        ax.imshow(image.reshape(8, 8), "gray_r", vmin=0, vmax=16, extent=place)
        ax.plot(left + np.array([0, 8, 8, 0, 0]), [0, 0, 8, 8, 0], color=GRAY, lw=0.6)
        label(ax, left + 4, -0.5, str(name), va="top")
    return Picture(figure, alt)


def parabolas_to_lines() -> Explorer:
    """Three discriminants of one feature, as a shared x² term is taken out of them."""
    x, means, names = np.linspace(-4, 5, 451), np.array([-2, 0, 3]), ["ω₁", "ω₂", "ω₃"]
    figure, ax = canvas(
        height=350, xlim=(-4, 5), ylim=(-9, 12), xlabel="x", ylabel="discriminant g(x)"
    )

    def draw(removed: float, sigma: float) -> str:
        spread = np.array([1, sigma, 1])
        g = -(((x[:, np.newaxis] - means) / spread) ** 2) / 2 - np.log(spread)
        g += removed * x[:, np.newaxis] ** 2 / 2
        marks.shade_intervals(ax, x, g.argmax(axis=1), names)
        for column, look in zip(g.T, LOOKS, strict=False):
            marks.curve(ax, x, column, look)
        edges = []
        for k in np.flatnonzero(np.diff(g.argmax(axis=1))):
            # The old and the new winner tie somewhere between these two samples.
            lead = g[k : k + 2, g[k + 1].argmax()] - g[k : k + 2, g[k].argmax()]
            edges.append(float(np.interp(0, lead, x[k : k + 2])))
            marks.vertical(ax, edges[-1])
        places = " and ".join(f"{edge:.2f}" for edge in edges)
        return (
            f"Added to every g: {removed:.2f} × x²/2        Boundaries at x = {places}"
        )

    return Explorer(
        figure,
        draw,
        alt="Three parabolas, one for each class, which straighten into lines while "
        "the places where they cross stay fixed.",
        removed=slider("share of x² removed", 0.0, 0.0, 1.0, 0.05),
        sigma=slider("σ of ω₂ alone", 1.0, 0.5, 1.5, 0.1),
    )


def _crossing_point(means: Floats, sigma: float, prior: Floats) -> Floats:
    return plane.crossing(GaussianClassifier(means, sigma**2, prior))[1]


def sliding_boundary(
    formula: Callable[[Floats, float, Floats], ArrayLike] = _crossing_point,
) -> Explorer:
    """The boundary between two round classes, as the prior and the spread change.

    Parameters
    ----------
    formula : function, optional
        Your own `formula(means, sigma, prior)`, which returns the point x₀.
        `means` has shape (2, 2), `sigma` is a number, and `prior` and x₀ have shape (2,).

    Returns
    -------
    Explorer
    """
    as_function(formula, "formula")
    gap, priors = MEANS[0] - MEANS[1], np.linspace(0.005, 0.995, 199)
    figure, (left, right) = canvas(1, 2, height=380, widths=[1.35, 1])
    left.set(xlim=(0.5, 9.5), ylim=(3, 10), **plane.FISH_TO_SCALE)
    right.set(xlim=(0, 1), ylim=(-1.5, 2.5), xlabel="prior P(sea bass)")
    right.set_ylabel("x₀, as a share of the way to the salmon")
    for level, look in enumerate(LOOKS[:2]):
        right.axhline(level, color=look.color, linestyle=look.linestyle, linewidth=1)
    label(right, 1, 0, "sea bass mean", LOOKS[0].color, ha="right", va="top")
    label(right, 0, 1, "salmon mean", LOOKS[1].color, ha="left")
    plane.straight_line(
        left, MEANS[0], plane.quarter_turn(gap), Look(LIGHT_GRAY, "-", "")
    )

    def draw(prior: float, sigma: float) -> str:
        model = GaussianClassifier(MEANS, sigma**2, [prior, 1 - prior])
        x0 = result_of(formula, MEANS, sigma, model.priors, shape=(2,))
        fraction = (MEANS[0] - x0) @ gap / (gap @ gap)
        plane.half_planes(left, x0, gap)
        plane.class_outlines(left, model, ["μ₁", "μ₂"])
        plane.join_means(left, model)
        plane.mark_crossing(left, model, x0)
        shift = np.log(priors / (1 - priors)) * sigma**2 / (gap @ gap)
        right.plot(priors, 0.5 + shift, color=GRAY)
        right.plot(prior, fraction, "o", color=INK)
        return (
            f"x₀ = ({x0[0]:z.2f}, {x0[1]:z.2f}), which is {fraction:z.2f} of the way "
            "from the sea bass mean to the salmon mean"
        )

    return Explorer(
        figure,
        draw,
        alt="Two round classes with a straight boundary at right angles to the line of "
        "their means, and a curve of the boundary's place against the prior.",
        prior=slider("prior P(sea bass)", 0.67, 0.01, 0.99, 0.01),
        sigma=slider("spread σ", 1.0, 0.2, 2.0, 0.1),
    )


def shifted_cells() -> Explorer:
    """The regions of three round classes, beside those of the nearest mean."""
    figure, ax = canvas(
        height=420, xlim=(-1, 12), ylim=(1.5, 9.5), **plane.FISH_TO_SCALE
    )

    def draw(prior: float, sigma: float, lightness: float) -> str:
        means = np.vstack([MEANS, [lightness, 4]])
        model = GaussianClassifier(means, sigma**2, [(1 - prior) / 2] * 2 + [prior])
        # The three boundaries meet where g₁ − g₂ = g₁ − g₃ = 0, and run out from there.
        pairs = [model.boundary(0, j) for j in (1, 2)]
        w, w0 = np.array([each.w for each in pairs]), [-each.w0 for each in pairs]
        corner = np.linalg.solve(w, w0)
        midpoints = (means[0] + means[1:]) / 2  # the nearest mean changes at these
        nearest_mean_corner = np.linalg.solve(w, (w * midpoints).sum(axis=1))
        rays = plane.FAR * np.array(
            [plane.quarter_turn(means[i - 1] - means[i]) for i in range(3)]
        )
        for i in range(3):  # each class's region lies between two of the rays
            out = rays[i] + rays[i - 2]
            out *= plane.FAR / np.hypot(*out)
            wedge = corner + np.array([[0, 0], rays[i], out, rays[i - 2]])
            ax.fill(*wedge.T, color=LOOKS[i].color, alpha=0.13, lw=0, zorder=0)
        # All three rays as one line, which NaN breaks into pieces.
        spokes = np.stack([0 * rays, rays, np.nan * rays], axis=1).reshape(-1, 2)
        ax.plot(*(nearest_mean_corner + spokes).T, ":", color=GRAY)
        ax.plot(*(corner + spokes).T, color=INK, linewidth=1.6)
        plane.class_outlines(ax, model, [*FISH, "trout"])
        called = [*FISH, "trout"][model.predict(means[2])]
        return (
            f"Priors {model.priors[0]:.3f}, {model.priors[1]:.3f} and {prior:.3f}."
            f"    A fish at the trout's mean is called a {called}.\n"
            "Solid: the Bayes boundaries.    Dotted: those of the nearest mean."
        )

    priors = {"0.01": 0.01, "0.02": 0.02, "0.05": 0.05, "0.1": 0.1, "0.2": 0.2}
    priors |= {"1/3": 1 / 3, "0.5": 0.5, "0.7": 0.7, "0.9": 0.9}
    return Explorer(
        figure,
        draw,
        alt="Three round classes of fish, whose wedge-shaped regions meet at one point.",
        prior=steps("prior P(trout)", 1 / 3, priors),
        sigma=slider("spread σ", 1.0, 0.3, 1.6, 0.1),
        lightness=slider("trout's lightness", 6.0, 3.0, 9.0, 0.25),
    )


def sketch_spherical() -> Explorer:
    """Four case 1 boundaries to sketch, with the answer shown one step at a time."""
    return sketch_pad(
        {
            "A": ([[3, 2], [7, 4]], 1, 0.5),
            "B": ([[3, 5], [7, 1]], 4, 0.2),
            "C": ([[7, 3], [5, 3]], 2, 0.9),
            "D": ([[6, 1], [4, 5]], 0.25, 0.95),
        }
    )
