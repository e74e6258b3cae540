"""What chapter 06's pictures and both sketch pads show, against SciPy."""

import numpy as np
import pytest
from pytest import approx
from scipy import spatial, stats

from bayesnb import datasets, explorers, plots
from bayesnb.decision import GaussianClassifier
from bayesnb.drawing.style import (
    BLUE,
    GRAY,
    INK,
    LIGHT_GRAY,
    LOOKS,
    ORANGE,
    PURPLE,
    RED,
)
from tests.chapters.normal_classes import (
    Classes,
    assert_crossing,
    assert_named,
    assert_outlines,
    assert_regions,
    assert_straight_boundary,
    two_alike,
)
from tests.pictures import (
    assert_axes_named,
    colour_at,
    drawn,
    labels_in,
    lines_in,
    numbers_in,
    still,
    tinted_as,
    written_as,
)

FISH_MEANS = [[6, 7], [4, 6]]


@pytest.mark.parametrize(
    ("covariance", "prior"), [(1, 0.8), ([[1, 1], [1, 1.25]], 0.1)]
)
def test_each_panel_of_the_sketch_adds_one_step(covariance, prior):
    model = GaussianClassifier(FISH_MEANS, covariance, [prior, 1 - prior])
    picture = still(plots.sketching_steps(model))
    classes = two_alike(FISH_MEANS, covariance, prior)
    first, second, _ = picture.figure.axes
    assert_outlines(first, classes)
    assert [line.tolist() for line in lines_in(first, GRAY)] == [FISH_MEANS, [[5, 6.5]]]
    assert_crossing(second, classes)
    assert not lines_in(second, INK)
    assert_straight_boundary(picture, classes, panel=2)
    assert all(first.viewLim.contains(*mean) for mean in FISH_MEANS)


def test_the_purple_line_is_a_tangent_where_the_line_of_means_leaves_the_contour():
    covariance = [[1, 1], [1, 1.25]]
    picture = plots.sketching_steps(GaussianClassifier(FISH_MEANS, covariance))
    (ends,) = lines_in(picture.figure.axes[2], PURPLE)
    classes = two_alike(FISH_MEANS, covariance)
    assert ends.mean(axis=0) == approx(classes.point_at(1 / 8**0.5))  # Δ² = 8
    densities = classes.normals[0].pdf(ends)
    assert densities[0] == approx(densities[1])


@pytest.mark.parametrize(
    "model",
    [
        "fish",
        GaussianClassifier([0, 1], 1),
        GaussianClassifier(np.eye(2), [np.eye(2), 2 * np.eye(2)]),
        GaussianClassifier(np.ones((2, 2)), 1),
        GaussianClassifier(np.eye(2), 1, [0, 1]),
    ],
)
def test_only_a_straight_boundary_in_the_plane_is_sketched(model):
    with pytest.raises(ValueError, match="model must"):
        plots.sketching_steps(model)


def test_templates_are_upright_on_one_gray_scale_above_their_captions():
    images = datasets.digits()[0][[2, 4]] * [[1], [0.5]]
    picture = still(plots.template_row(images, ["two", "four"], alt=""))
    captions = dict(labels_in(picture.figure.axes[0]))
    for image, caption in zip(images, ["two", "four"], strict=True):
        left = captions[caption][0] - 3.5
        seen = [colour_at(picture, left + x, 7.5 - y)[0] for y, x in np.ndindex(8, 8)]
        assert seen == approx(1 - image / 16, abs=0.01)


def test_a_row_of_templates_names_a_bad_argument():
    with pytest.raises(ValueError, match="images must"):
        plots.template_row(np.zeros((2, 8)), [0, 1], alt="")
    with pytest.raises(ValueError, match="captions must"):
        plots.template_row(np.zeros((2, 64)), [0], alt="")


@pytest.mark.parametrize(("removed", "sigma"), [(0, 1), (0.5, 1), (1, 1), (1, 0.6)])
def test_the_curves_are_log_densities_plus_a_term_that_moves_no_boundary(
    removed, sigma
):
    def scores(x):
        return stats.norm.logpdf(np.c_[x], [-2, 0, 3], [1, sigma, 1])

    explorer = explorers.parabolas_to_lines()
    with drawn(explorer, removed=removed, sigma=sigma) as (ax,):
        for i, look in enumerate(LOOKS[:3]):
            x, g = lines_in(ax, look.color)[0].T
            assert g == approx(
                scores(x)[:, i] + (np.log(2 * np.pi) + removed * x**2) / 2
            )
        edges = [line[0, 0] for line in lines_in(ax, INK)]
    first, second = scores(edges)
    assert [first[0], second[1]] == approx([first[1], second[2]], abs=1e-3)
    assert numbers_in(explorer.readout)[-2:] == approx(edges, abs=0.005)
    assert_regions(explorer, lambda points: scores(points[:, 0]))


@pytest.mark.parametrize(
    ("prior", "sigma", "fraction"),
    [
        (0.5, 2, 0.5),
        (0.92, 1, 0.99),
        (0.93, 1, 1.02),
        (0.99, 1, 1.42),
        (0.99, 0.3, 0.58),
    ],
)
def test_the_boundary_slides_to_where_the_joints_tie(prior, sigma, fraction):
    explorer, classes = (
        explorers.sliding_boundary(),
        two_alike(FISH_MEANS, sigma**2, prior),
    )
    with drawn(explorer, prior=prior, sigma=sigma) as (left, right):
        assert_straight_boundary(explorer, classes)
        assert_axes_named(left, "lightness", "length")
        assert_axes_named(right, "P(sea bass)", "to the salmon")
        assert np.polyfit(*lines_in(left, LIGHT_GRAY)[0].T, 1) == approx([0.5, 4])
        for each, height in lines_in(right, GRAY)[0][::33]:
            assert height == approx(two_alike(FISH_MEANS, sigma**2, each).crossing())
        assert lines_in(right, INK)[0][0] == approx([prior, classes.crossing()])
        assert [lines_in(right, each)[0][0, 1] for each in (BLUE, ORANGE)] == [0, 1]
    assert numbers_in(explorer.readout)[-1] == round(classes.crossing(), 2) == fraction
    for i, name in enumerate(["sea bass mean", "salmon mean"]):
        assert written_as(explorer, name, panel=1) == i
        assert dict(labels_in(right))[name][1] == approx(i, abs=0.2)


def test_a_students_function_places_the_boundary():
    explorer = explorers.sliding_boundary(lambda means, sigma, prior: means[1])
    assert numbers_in(explorer.readout) == [4, 6, 1]
    with drawn(explorer) as (left, right):
        assert lines_in(left, INK)[0].mean(axis=0) == approx([4, 6])
        assert lines_in(right, INK)[0][0, 1] == approx(1)


@pytest.mark.parametrize(
    ("prior", "sigma", "lightness", "called"),
    [(1 / 3, 1, 6, "trout"), (0.01, 1.2, 6, "salmon"), (0.9, 0.8, 3, "trout")],
)
def test_three_regions_meet_where_the_joints_tie(prior, sigma, lightness, called):
    means, names = [*FISH_MEANS, [lightness, 4]], ["sea bass", "salmon", "trout"]
    classes = Classes(means, [sigma**2] * 3, [(1 - prior) / 2] * 2 + [prior])
    explorer = explorers.shifted_cells()
    with drawn(explorer, prior=prior, sigma=sigma, lightness=lightness) as (ax,):
        assert_outlines(ax, classes)
        assert_named(explorer, classes, names)
        for color, scores in [
            (INK, classes.scores),
            (GRAY, lambda points: -spatial.distance.cdist(points, means)),
        ]:
            (rays,) = lines_in(ax, color)
            ranked = np.sort(scores(rays[np.isfinite(rays[:, 0])]))
            assert len(ranked) == 6
            assert ranked[:, -1] == approx(ranked[:, -2])
    assert_regions(explorer, classes.scores)
    assert called == names[classes.scores(means[2]).argmax()]
    assert f"called a {called}" in explorer.readout


@pytest.mark.parametrize(
    ("name", "puzzle", "means", "covariance", "prior", "answer"),
    [
        ("spherical", "A", [[3, 2], [7, 4]], 1, 0.5, [20, 0.5, 117]),
        ("spherical", "B", [[3, 5], [7, 1]], 4, 0.2, [8, 0.33, 45]),
        ("spherical", "C", [[7, 3], [5, 3]], 2, 0.9, [2, 1.6, 90]),
        ("spherical", "D", [[6, 1], [4, 5]], 0.25, 0.95, [80, 0.54, 27]),
        ("shared", "A", [[3, 2], [7, 4]], [[4, 0], [0, 1]], 0.5, [8, 0.5, 153]),
        ("shared", "B", [[3, 3], [6, 3]], [[2, 1], [1, 1]], 0.9, [9, 0.74, 45]),
        ("shared", "C", [[3, 2], [6, 5]], [[2, 1], [1, 2]], 0.2, [6, 0.27, 135]),
        ("shared", "D", [[7, 2], [5, 4]], [[1, -1], [-1, 2]], 0.95, [4, 1.24, 90]),
    ],
)
def test_the_sketch_pads_answers(name, puzzle, means, covariance, prior, answer):
    pad, classes = (
        getattr(explorers, f"sketch_{name}")(),
        two_alike(means, covariance, prior),
    )
    with drawn(pad, puzzle=puzzle, shown=2) as (ax,):
        assert_crossing(ax, classes)
        assert not lines_in(ax, INK)
    assert numbers_in(pad.readout.splitlines()[-1])[0] == answer[0]
    with drawn(pad, shown=3, crossing=-0.5) as (ax,):  # the red line covers no name
        assert_straight_boundary(pad, classes)
        run, rise = np.diff(lines_in(ax, INK)[0], axis=0)[0]
    assert numbers_in(pad.readout.splitlines()[-1])[:2] == answer[1:]
    angle = np.degrees(np.arctan2(rise, run)) % 180
    assert [round(classes.crossing(), 2), round(angle)] == answer[1:]


@pytest.mark.parametrize(("crossing", "angle"), [(0.25, 30), (1.5, 125)])
def test_the_readers_line_follows_the_sliders_while_the_answer_is_hidden(
    crossing, angle
):
    pad = explorers.sketch_spherical()
    with drawn(pad, crossing=crossing, angle=angle) as (ax,):
        ends, cross = lines_in(ax, RED)
        assert not lines_in(ax, INK) and not lines_in(ax, GRAY)
    point = [3 + 4 * crossing, 2 + 2 * crossing]
    assert cross[0] == approx(point) and ends.mean(axis=0) == approx(point)
    assert np.polyfit(*ends.T, 1)[0] == approx(np.tan(np.radians(angle)))
    assert tinted_as(pad, 9.5, 6.5) is None
