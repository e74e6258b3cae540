"""Chapter 00: a first explorer, for learning to use the controls."""

import numpy as np

from bayesnb.datasets import SALMON
from bayesnb.decision import Normal
from bayesnb.drawing import marks
from bayesnb.drawing.controls import slider
from bayesnb.drawing.engine import Explorer
from bayesnb.drawing.figure import canvas
from bayesnb.drawing.style import LOOKS
from bayesnb.drawing.text import label


def bell_curve() -> Explorer:
    """Fit a bell curve to the lightness of 2,000 simulated salmon, by hand."""
    look, x = LOOKS[1], np.linspace(0, 10, 300)
    heights, edges = np.histogram(SALMON.sample(2000, rng=0), 40, (0, 10), density=True)
    figure, ax = canvas(
        xlim=(0, 10), ylim=(0, 0.9), xlabel="lightness", ylabel="density"
    )
    ax.stairs(heights, edges, fill=True, color=look.color, alpha=0.3)
    label(ax, 2.6, 0.2, "2,000 simulated\nsalmon", look.color, ha="right")

    def draw(mean: float, spread: float) -> str:
        bell = Normal(mean, spread**2)
        marks.curve(ax, x, bell.pdf(x), look)
        label(ax, mean, float(bell.pdf(mean)), "your curve", look.color, offset=(0, 6))
        overlap = np.minimum(heights * np.diff(edges), np.diff(bell.cdf(edges))).sum()
        return f"Your curve covers {overlap:.0%} of the histogram."

    return Explorer(
        figure,
        draw,
        alt="A histogram of salmon lightness, and a bell curve that can be moved over it.",
        mean=slider("centre μ", 6.5, 1.0, 9.0, 0.1),
        spread=slider("spread σ", 0.6, 0.5, 2.5, 0.05),
    )
