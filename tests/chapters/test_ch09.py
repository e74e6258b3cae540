"""What chapter 09's pictures show, against Bayes' formula and scikit-learn."""

from itertools import product

import numpy as np
import pytest
from matplotlib.colors import to_rgb
from pytest import approx
from scipy import spatial, special, stats
from sklearn.naive_bayes import BernoulliNB

from bayesnb import datasets, explorers, plots
from bayesnb.drawing.style import BLUE, GRAY, INK, ORANGE
from tests.chapters.normal_classes import assert_regions
from tests.pictures import (
    assert_axes_named,
    assert_key,
    colour_at,
    drawn,
    labels_in,
    lines_in,
    moved,
    numbers_in,
    still,
    written_as,
)


def colours_of_digit(picture, panel):
    """The 64 pixels as they lie on the page, each read off-centre to miss its dot."""
    ax = picture.figure.axes[panel]
    places = [
        ((column + 0.25) / 8, 1 - (row + 0.25) / 8) for row, column in np.ndindex(8, 8)
    ]
    points = (ax.transAxes - ax.transData).transform(places)
    return np.array([colour_at(picture, x, y, panel) for x, y in points])


def colours_of_weights(w):
    """White at 0, and a class's full colour at the weight of greatest size."""
    full = np.where(np.c_[w] > 0, to_rgb(BLUE), to_rgb(ORANGE))
    return 1 - (1 - full) * np.abs(np.c_[w]) / np.abs(w).max()


def test_each_digit_is_upright_above_its_black_and_white_version():
    gray = datasets.digits()[0][[2, 4]] * [[1], [0.7]]
    picture = still(plots.ink_or_paper(gray, gray >= 8))
    for panel, darkness in enumerate([*gray / 16, *(gray >= 8)]):
        assert colours_of_digit(picture, panel)[:, 0] == approx(1 - darkness, abs=0.01)


def test_chances_are_grays_and_a_weight_has_the_colour_of_the_class_it_favours(rng):
    p, q, w = *rng.uniform(0.2, 0.8, (2, 64)), rng.uniform(-3, 1, 64)
    picture = still(plots.pixel_weights({"p": p, "q": q}, w, alt=""))
    for panel, (title, chances) in enumerate([("p", p), ("q", q)]):
        assert picture.figure.axes[panel].get_title() == title
        assert colours_of_digit(picture, panel)[:, 0] == approx(1 - chances, abs=0.01)
    assert colours_of_digit(picture, 2) == approx(colours_of_weights(w), abs=0.02)


def test_pictures_refuse_what_is_not_a_digit():
    half = np.full(64, 0.5)
    with pytest.raises(ValueError, match="w must hold 64"):
        plots.pixel_weights({"p": half, "q": half}, [1, 2], alt="")
    with pytest.raises(ValueError, match="chances must hold probabilities"):
        plots.pixel_weights({"p": half, "q": 4 * half}, half, alt="")
    with pytest.raises(ValueError, match="gray and ink"):
        plots.ink_or_paper([half] * 3, [half] * 2)


def log_odds(x, p, q, prior):
    joints = [stats.bernoulli.pmf(x, each).prod(axis=-1) for each in (p, q)]
    return np.log(prior * joints[0] / ((1 - prior) * joints[1]))


def test_the_cube_shows_the_textbook_weights_and_errors():
    cube = explorers.binary_cube()
    assert numbers_in(cube.readout) == [1.39, 1.39, 1.39, -2.75, 0.302]
    assert numbers_in(moved(cube, p3=0.5).readout) == [1.39, 1.39, 0, -1.83, 0.305]
    assert numbers_in(moved(cube, p3=0.8, prior=0.8).readout)[3] == -1.36


@pytest.mark.parametrize(("p", "prior"), [([0.8] * 3, 0.5), ([0.9, 0.3, 0.6], 0.35)])
def test_the_plane_cuts_the_cube_between_the_corners_of_the_two_classes(p, prior):
    explorer, corners = explorers.binary_cube(), np.array([*product([0, 1], repeat=3)])
    names, g = ["".join(map(str, x)) for x in corners], log_odds(corners, p, 0.5, prior)
    places = corners @ [[1, 0], [-0.42, 0.3], [0, 1]]
    with drawn(explorer, p1=p[0], p2=p[1], p3=p[2], prior=prior) as (cube, chart):
        labels = dict(labels_in(cube))
        apart = spatial.distance.cdist([labels[name] for name in names], places)
        assert apart.argmin(axis=1).tolist() == list(range(8))
        along_edges = [labels[name] for name in ("x₁", "x₂", "x₃")]
        middles = (
            places[[0, 0, 4]] + places[[4, 2, 5]]
        ) / 2  # of 000–100, 000–010, 100–101
        assert along_edges == approx(middles, abs=0.1)
        sides = dict(labels_in(chart))
        assert sides["▲ decide ω₂"][0] < 0 < sides["● decide ω₁"][0]
        assert_key(explorer, "*decide ω₁", BLUE, panel=1)
        assert_key(explorer, "*decide ω₂", ORANGE, panel=1)
        ticks = [tick.get_text() for tick in chart.get_yticklabels()]
        rows = np.array([ticks.index(name) for name in names])
        for color, own in [(BLUE, g > 0), (ORANGE, g < 0)]:
            assert_same_points(lines_in(cube, color)[0], places[own])
            assert_same_points(lines_in(chart, color)[0], np.c_[g, rows][own])
        values = [
            [*numbers_in(text), round(y)] for text, (_, y) in labels_in(chart)[2:]
        ]
        assert_same_points(values, np.c_[g.round(2), rows])
        (section,) = cube.patches
    edges = spatial.distance.cdist(corners, corners) == 1
    cuts = [
        np.average(places[[i, j]], axis=0, weights=[-g[j], g[i]])
        for i, j in np.argwhere(edges & np.outer(g > 0, g < 0))
    ]
    assert_same_points(section.get_xy()[:-1], cuts)
    perimeter = np.hypot(*np.diff(section.get_xy().T)).sum()
    assert perimeter == approx(
        spatial.ConvexHull(cuts).area
    )  # the outline is not tangled


def assert_same_points(shown, expected):
    apart = spatial.distance.cdist(shown, expected)
    assert len(shown) == len(expected)
    assert apart.min(axis=0) == approx(0, abs=1e-6)


@pytest.mark.parametrize(
    ("x", "prior", "total"),
    [
        ([1, 0, 0, 1], 2 / 3, 2.55),
        ([1, 0, 1, 0], 2 / 3, -0.05),
        ([-1, 1, -1, -1], 1 / 10, -1.5),
    ],
)
def test_each_arrow_ends_at_the_log_odds_of_the_answers_so_far(x, prior, total):
    p, q, x = (
        np.array([0.8, 0.6, 0.1, 0.5]),
        np.array([0.16, 0.3, 0.6, 0.5]),
        np.array(x),
    )
    known = [(x >= 0) & (np.arange(4) < count) for count in range(5)]
    path = [0, *(log_odds(x[each], p[each], q[each], prior) for each in known)]
    answers = dict(
        zip(["pale", "long", "spotted", "facing_left"], x.tolist(), strict=True)
    )
    explorer, g = explorers.answers_add_up(), path[-1]
    with drawn(explorer, prior=prior, **answers) as (ax,):
        for color, sign in [(BLUE, 1), (ORANGE, -1)]:
            rows = np.flatnonzero(sign * np.diff(path) > 1e-9)
            arrows = [[path[row], row, path[row + 1], row] for row in rows]
            expected = arrows + [[g, 5]] * int(sign * g > 0)
            shown = [line[:2].ravel().tolist() for line in lines_in(ax, color)]
            assert shown == [approx(each) for each in expected]
        steps = [numbers_in(text)[0] for text, _ in labels_in(ax)[2:]]
        assert steps == approx(np.diff(path), abs=0.005)
        words = [text.partition(":")[0] for text, _ in labels_in(ax)[3:]]
        assert words == [{1: "yes", 0: "no", -1: "not asked"}[each] for each in x]
    questions = [tick.get_text() for tick in ax.get_yticklabels()[1:5]]
    assert list(map(numbers_in, questions)) == np.c_[p, q].tolist()
    assert_regions(explorer, lambda points: np.outer(points[:, 0], [1, -1]))
    assert numbers_in(explorer.readout) == [total, round(special.expit(g), 3)]
    assert explorer.readout.endswith("sea bass" if g > 0 else "salmon")


def test_a_students_total_places_the_last_dot():
    explorer = explorers.answers_add_up(lambda x, p, q, prior: -1.5)
    assert numbers_in(explorer.readout)[0] == -1.5
    with drawn(explorer) as (ax,):
        assert lines_in(ax, ORANGE)[-1].tolist() == [[-1.5, 5]]


@pytest.mark.parametrize(
    ("image", "flip", "row", "column", "weight", "decided"),
    [(0, False, 0, 0, -0.04, 3), (29, True, 5, 2, -4.41, 8)],
)
def test_a_flip_moves_g_by_the_weight_that_scikit_learn_finds(
    image, flip, row, column, weight, decided
):
    gray, digit = datasets.digits([3, 8])
    train, test, known, truth = datasets.split(gray >= 8, digit, rng=0)
    oracle = BernoulliNB().fit(train, known)
    w = [1, -1] @ special.logit(np.exp(oracle.feature_log_prob_))
    x = test[image] ^ (flip & (np.arange(64) == 8 * row + column))
    before, after = oracle.predict_joint_log_proba([test[image], x]) @ [1, -1]
    explorer = moved(explorers.flip_a_pixel(), image=image, flip=flip)
    with drawn(explorer, row=row, column=column) as (page, weights, gauge):
        assert_same_points(lines_in(weights, INK)[0], np.argwhere(x.reshape(8, 8).T))
        assert lines_in(gauge, GRAY)[0][:, 1] == approx(before)
        assert lines_in(gauge, BLUE if decided == 3 else ORANGE)[0][0, 1] == approx(
            after
        )
        for ax in (page, weights):
            assert_axes_named(ax, "column", "row")
            assert ax.patches[-1].get_center() == approx([column, row])
    assert np.array_equal(colours_of_digit(explorer, 0)[:, 0] < 0.5, x)
    assert colours_of_digit(explorer, 1) == approx(colours_of_weights(w), abs=0.02)
    assert (
        dict(labels_in(gauge))["decide 3"][1] > 0 == written_as(explorer, "decide 3", 2)
    )
    expected = [truth[image], weight, *[before] * flip, after, decided]
    assert numbers_in(explorer.readout) == approx(expected, abs=0.005)
