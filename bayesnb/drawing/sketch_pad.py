"""The puzzle in which a reader places a straight boundary by hand."""

from collections.abc import Mapping
from functools import cache

import numpy as np

from bayesnb.arguments import ArrayLike
from bayesnb.decision import GaussianClassifier
from bayesnb.drawing import plane
from bayesnb.drawing.controls import menu, slider
from bayesnb.drawing.engine import Explorer
from bayesnb.drawing.figure import canvas
from bayesnb.drawing.style import RED, Look

Puzzle = tuple[ArrayLike, ArrayLike, float]  # means, covariance and P(ω₁)


def sketch_pad(puzzles: Mapping[str, Puzzle]) -> Explorer:
    """An explorer in which the reader places a line, and then reveals the true boundary.

    `puzzles` maps each name in the menu to its means, its covariance and P(ω₁).
    """
    figure, ax = canvas(height=420, xlim=(-1, 11), ylim=(-1, 7), aspect="equal")
    ax.set(xlabel="x₁", ylabel="x₂", xticks=range(-1, 12), yticks=range(-1, 8))
    ax.grid(color="#ececec")
    ax.set_axisbelow(True)

    @cache
    def model_of(name: str) -> GaussianClassifier:
        means, covariance, prior = puzzles[name]
        return GaussianClassifier(means, covariance, [prior, 1 - prior])

    def draw(puzzle: str, shown: int, crossing: float, angle: int) -> str:
        model, (_, covariance, prior) = model_of(puzzle), puzzles[puzzle]
        first, second = model.means
        plane.construction(ax, model, shown)
        point, turn = first + crossing * (second - first), np.radians(angle)
        normal = np.array([-np.sin(turn), np.cos(turn)])
        plane.straight_line(ax, point, normal, Look(RED, "--", ""))
        ax.plot(*point, "x", color=RED, markersize=8, markeredgewidth=2)
        w, true_crossing = model.boundary().w, plane.crossing(model)[0]
        separation = model.densities[0].mahalanobis(second) ** 2
        true_angle = np.degrees(np.arctan2(w[0], -w[1])) % 180
        notes = [
            "Move the red dashed line to where you think the boundary is.",
            "Join the means, and mark the midpoint.",
            f"Δ² = {separation:.0f}, so s = {np.log(prior / (1 - prior)):z.2f} / "
            f"{separation:.0f} = {true_crossing - 0.5:z.2f}.",
            f"The boundary crosses at {true_crossing:.2f}, at {true_angle:.0f}°.    "
            f"Yours crosses at {crossing:z.2f}, at {angle}°.",
        ]
        return (
            f"μ₁ = ({first[0]:g}, {first[1]:g})     μ₂ = ({second[0]:g}, {second[1]:g})"
            f"     {'Σ' if np.ndim(covariance) else 'σ²'} = {covariance!s}"
            f"     P(ω₁) = {prior}\n{notes[shown]}"
        )

    return Explorer(
        figure,
        draw,
        alt="Two classes on squared paper, and a dashed line to move onto their boundary.",
        puzzle=menu("puzzle", list(puzzles)),
        shown=slider("steps revealed", 0, 0, 3),
        crossing=slider("your crossing", 0.2, -0.5, 2.0, 0.05),
        angle=slider("your angle (°)", 70, 0, 180, 5),
    )
