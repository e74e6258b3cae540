"""Chapter 15's links, paths and components, as they are drawn, and its sheet's answers."""

import itertools
from pathlib import Path

import numpy as np
import pytest
from scipy import ndimage
from scipy.sparse import csgraph
from skimage import measure, segmentation

from bayesnb import datasets, explorers, imaging, plots
from bayesnb.chapters import ch15_pixel_relationships as chapter
from bayesnb.course.answer_key import run_keys
from bayesnb.course.source import read_source
from bayesnb.drawing.style import BLUE, GRAY, GREEN, INK, ORANGE, PURPLE, RED
from bayesnb.practice import Sheet
from tests.chapters.image_panels import assert_shows, assert_titled
from tests.pictures import colour_at, drawn, labels_in, lines_in, moved, rgb, segments

SHEET = "15_pixel_relationships"
SMALL = np.array([[3, 1, 2, 1], [2, 2, 0, 2], [1, 2, 1, 1], [1, 0, 1, 2]])
PAINTS = np.array([rgb(each) for each in (RED, BLUE, GREEN, ORANGE, PURPLE)])


def readout_at(explorer, **values):
    return " ".join(moved(explorer, **values).readout.split())


def pixels_on(line):
    return {(row, column) for column, row in line.tolist()}


def links_on(line):
    return segments(line[:, ::-1])


def adjacent_pairs(mask, adjacency):
    """Every adjacent pair of pixels, straight from the definitions."""
    V = set(map(tuple, np.argwhere(mask).tolist()))

    def n4(p):
        return {q for q in V if abs(p[0] - q[0]) + abs(p[1] - q[1]) == 1}

    def is_adjacent(p, q):
        diagonal = abs(p[0] - q[0]) == abs(p[1] - q[1]) == 1
        corner = {4: False, 8: diagonal, "m": diagonal and not n4(p) & n4(q)}
        return q in n4(p) or corner[adjacency]

    return {
        frozenset(pair) for pair in itertools.combinations(V, 2) if is_adjacent(*pair)
    }


def assert_paper(picture, index, image, mask):
    """Each pixel has its value written on it, and those of V are yellow."""
    written = {
        (round(y), round(x)): int(text)
        for text, (x, y) in labels_in(picture.figure.axes[index])
        if text.isdigit()
    }
    assert written == dict(np.ndenumerate(image))
    for (row, column), in_v in np.ndenumerate(mask):
        red, _, blue = colour_at(picture, column + 0.38, row - 0.18, index)
        assert (red - blue > 0.2) == in_v


@pytest.mark.parametrize(
    "mask",
    [[[0, 1, 1], [0, 1, 0], [0, 0, 1]], [[1, 0, 1, 1], [0, 1, 1, 1], [1, 0, 0, 1]]],
)
def test_the_links_follow_the_three_definitions(mask):
    picture = plots.adjacency_links(mask)
    for index, adjacency in enumerate([4, 8, "m"]):
        ax = picture.figure.axes[index]
        links, dots = lines_in(ax, INK)
        assert_titled(picture, index, f"{adjacency}-adjacency")
        assert links_on(links) == adjacent_pairs(mask, adjacency)
        assert pixels_on(dots) == set(zip(*np.nonzero(mask), strict=True))
        assert_paper(picture, index, mask, mask)


@pytest.mark.parametrize(
    ("p", "V"), [((1, 2), (1, 2)), ((1, 2), (0, 1)), ((0, 3), (0, 1, 2, 3))]
)
def test_neighbours_stop_at_the_border_and_adjacency_needs_both_pixels(p, V):
    explorer, mask = explorers.pixel_neighbours(), np.isin(SMALL, V)
    for index, n in enumerate([4, 8]):
        with drawn(explorer, row=p[0], column=p[1], V=V) as axes:
            (spokes, rings), (crosses,), (dot,) = (
                lines_in(axes[index], color) for color in (BLUE, RED, INK)
            )
        steps = np.argwhere(ndimage.generate_binary_structure(2, n // 4)) - 1
        around = set(map(tuple, (p + steps).tolist())) - {p}
        inside = around & set(np.ndindex(4, 4))
        adjacent = {pair for pair in adjacent_pairs(mask, n) if p in pair}
        assert pixels_on(dot) == {p}
        assert (pixels_on(rings), pixels_on(crosses)) == (inside, around - inside)
        assert links_on(spokes) == adjacent
        for row, column in inside:
            is_filled = np.allclose(
                255 * colour_at(explorer, column + 0.05, row, index), rgb(BLUE)
            )
            assert is_filled == ({p, (row, column)} in adjacent)
        assert_titled(explorer, index, f"{n}-adjacency")
        assert_paper(explorer, index, SMALL, mask)
        assert (
            f"{n}-neighbours: {len(inside)} inside, {len(adjacent)} adjacent"
            in explorer.readout
        )


@pytest.mark.parametrize("V", [(1, 2), (0, 1), (0, 2)])
def test_each_path_follows_its_links_in_the_fewest_steps(V):
    explorer, mask = explorers.pixel_paths(), np.isin(SMALL, V)
    for index, adjacency in enumerate([4, 8, "m"]):
        with drawn(explorer, **{f"has_{k}": k in V for k in range(4)}) as axes:
            (links, _), paths = lines_in(axes[index], GRAY), lines_in(axes[index], RED)
        pairs, graph = adjacent_pairs(mask, adjacency), np.zeros((4, 4, 4, 4))
        for p, q in pairs:
            graph[p + q] = 1
        distances = csgraph.shortest_path(graph.reshape(16, 16), directed=False)
        fewest = distances.reshape(graph.shape)[3, 0, 0, 3]
        names = dict(labels_in(axes[index]))
        assert [names[end].round()[::-1].tolist() for end in "pq"] == [[3, 0], [0, 3]]
        assert_titled(explorer, index, f"{adjacency}-path")
        assert links_on(links) == pairs
        assert len(paths) == np.isfinite(fewest)
        for path in paths:
            assert path[[0, -1], ::-1].tolist() == [[3, 0], [0, 3]]
            assert len(path) - 1 == fewest and links_on(path) <= pairs
        assert_paper(explorer, index, SMALL, mask)


def test_the_paths_have_the_textbook_lengths():
    paths = explorers.pixel_paths()
    assert readout_at(paths).endswith("4-path: 6 steps 8-path: 4 steps m-path: 6 steps")
    said = readout_at(paths, has_0=True, has_2=False)
    assert said == "V = {0, 1} 4-path: none 8-path: 4 steps m-path: 5 steps"


def test_a_students_search_draws_the_first_two_paths():
    said = readout_at(explorers.pixel_paths(lambda mask, start, end, _: [start, end]))
    assert said.endswith("4-path: 1 step 8-path: 1 step m-path: 6 steps")
    assert "your path" in str(explorers.pixel_paths(lambda *_: 6).error)


@pytest.mark.parametrize(
    ("threshold", "adjacency", "least", "clear", "dark"),
    [(120, 8, 200, True, False), (160, 4, 20, False, False), (60, 8, 5, True, True)],
)
def test_the_components_and_their_areas_are_scikit_images(
    threshold, adjacency, least, clear, dark
):
    explorer = explorers.thresholded_components()
    with drawn(
        explorer,
        threshold=threshold,
        adjacency=adjacency,
        least=least,
        clear=clear,
        dark=dark,
    ) as (_, chart):
        filled, hollow = sorted(
            chart.lines[:2], key=lambda line: line.get_mfc() == "white"
        )
        (limit,) = lines_in(chart, RED)
    mask = (datasets.photograph("coins") >= threshold) != dark
    labels = measure.label(mask, connectivity=adjacency // 4)
    inner = segmentation.clear_border(labels) if clear else labels
    regions = measure.regionprops(labels)
    kept = [each.label for each in measure.regionprops(inner) if each.area >= least]
    image = np.dstack([200 * mask] * 3)
    for number, paint in zip(kept, itertools.cycle(PAINTS)):
        image[labels == number] = paint
    assert_shows(explorer, 0, image)
    ranked = list(enumerate(sorted(regions, key=lambda each: -each.area)[:60], 1))
    for dots, is_kept in [(filled, True), (hollow, False)]:
        assert dots.get_xydata().tolist() == [
            [rank, each.area]
            for rank, each in ranked
            if (each.label in kept) == is_kept
        ]
    assert limit[:, 1].tolist() == [least, least]


@pytest.mark.parametrize(
    ("threshold", "adjacency", "found", "kept"),
    [(120, 8, 83, 24), (120, 4, 183, 24), (160, 8, 405, 24), (90, 8, 174, 18)],
)
def test_the_coins_are_counted_as_scikit_image_counts(
    threshold, adjacency, found, kept
):
    mask = datasets.photograph("coins") >= threshold
    labels = measure.label(mask, connectivity=adjacency // 4)
    clear = np.isin(labels, labels[[0, -1]]) | np.isin(labels, labels[:, [0, -1]])
    areas = np.bincount(labels[~clear])
    assert (labels.max(), np.sum(areas >= 200)) == (found, kept)
    explorer = explorers.thresholded_components()
    said = readout_at(explorer, threshold=threshold, adjacency=adjacency)
    assert said.endswith(f"{found} found, {kept} kept")


def test_at_160_two_coins_are_lost_and_two_are_counted_twice():
    coins = datasets.photograph("coins")
    whole = measure.label(segmentation.clear_border(coins >= 120))
    pieces = [
        p for p in measure.regionprops(measure.label(coins >= 160)) if p.area >= 200
    ]
    owners = [whole[tuple(piece.coords[0])] for piece in pieces]
    assert np.bincount(np.unique(owners, return_counts=True)[1]).tolist() == [0, 20, 2]


@pytest.mark.parametrize(
    ("shape", "white"),
    [
        ((1, 1), np.uint8(255)),
        ((1, 5000), np.uint16(65535)),
        ((5000, 2), 1.0),
        ((37, 23), np.float32(1)),
        ((3000, 4000), np.uint8(255)),
    ],
)
def test_any_image_is_reduced_once_and_works_at_the_extremes(shape, white, monkeypatch):
    image, sizes = np.full(shape, white), []
    image[: shape[0] // 2] = 0

    def watched(mask, adjacency):
        sizes.append(mask.size)
        return imaging.components(mask, adjacency)

    monkeypatch.setattr(chapter, "components", watched)
    explorer = explorers.thresholded_components(image)
    assert readout_at(explorer, clear=False, least=1).endswith("1 found, 1 kept")
    moved(explorer, threshold=250, adjacency=4, dark=True, least=2000)
    moved(explorer, threshold=5)
    assert max(sizes) <= 320 * 384


def test_five_paints_repeat_and_label_0_shows_what_is_under_it():
    labels = [[0, 1, 2, 3], [4, 5, 6, 0]]
    under = np.array([[77, 1, 2, 3], [4, 5, 6, 99]], np.uint8)
    expected = [[[77] * 3, *PAINTS[:3]], [*PAINTS[3:], PAINTS[0], [99] * 3]]
    assert np.array_equal(plots.painted(labels, under), expected)
    assert np.array_equal(plots.painted([[False, True]]), [[[0] * 3, PAINTS[0]]])


@pytest.mark.parametrize(
    ("call", "name"),
    [
        (lambda: plots.painted([[0.5]]), "labels"),
        (lambda: plots.painted([[-1]]), "labels"),
        (lambda: plots.painted([[1]], np.zeros((2, 2))), "under"),
        (lambda: plots.adjacency_links([[2]]), "mask"),
        (lambda: plots.adjacency_links(np.ones((30, 30))), "mask"),
        (lambda: explorers.pixel_paths(4), "search"),
        (lambda: explorers.thresholded_components(np.zeros((4, 4, 3))), "image"),
    ],
)
def test_bad_input_is_refused_by_name(call, name):
    with pytest.raises(ValueError, match=f"^{name} must"):
        call()


@pytest.fixture(scope="module")
def solved():
    source = read_source(Path(__file__).parents[2] / f"source/sheets/{SHEET}.md")
    return {each.key.name: each.solution for each in run_keys(source)}


def test_the_answers_worked_by_hand(solved):
    given = solved["depth"].__globals__
    paths = [
        imaging.shortest_path(given["maze"], (0, 0), (0, 5), a) for a in (4, 8, "m")
    ]
    assert solved["path_lengths"] == [len(path) - 1 for path in paths]
    assert solved["objects_and_holes"] == [2, 3]
    table = np.array([[7, 2, 6, 1], [6, 1, 7, 6], [0, 7, 3, 7]])
    found = solved["adjacent_to"](table, [6, 7], (1, 2), "m")
    assert sorted(found) == solved["mixed_adjacent"]


def test_the_sheets_solutions_agree_with_other_libraries(solved, rng):
    for adjacency, metric in [(4, "taxicab"), (8, "chessboard")]:
        classes = rng.integers(0, 3, (6, 7))
        expected = measure.label(classes, connectivity=adjacency // 4)
        assert np.array_equal(solved["label_fish"](classes, adjacency), expected)
        expected = ndimage.distance_transform_cdt(classes > 0, metric)
        assert np.array_equal(solved["depth"](classes > 0, adjacency), expected)


def test_another_shortest_path_and_another_numbering_pass(solved):
    def from_the_end(mask, start, end, adjacency):
        path = solved["find_path"](mask, end, start, adjacency)
        return path and path[::-1]

    def renumbered(classes, adjacency):
        return solved["label_fish"](classes[::-1], adjacency)[::-1] * 3

    sheet = Sheet(SHEET)
    assert sheet.check("find_path", from_the_end).status == "right"
    assert sheet.check("label_fish", renumbered).status == "right"
