"""Chapter 15's explorers and pictures, and the answers that its sheet works by hand."""

from pathlib import Path

import numpy as np
import pytest
from scipy import ndimage
from skimage import measure, segmentation

from bayesnb import datasets, explorers, imaging, plots
from bayesnb.chapters import ch15_pixel_relationships as chapter
from bayesnb.course.answer_key import run_keys
from bayesnb.course.source import read_source
from bayesnb.practice import Sheet

SHEET = "15_pixel_relationships"


def moved(explorer, **values):
    for name, value in values.items():
        explorer.controls[name].value = value
        assert explorer.error is None
    return " ".join(explorer.readout.split())


@pytest.fixture(scope="module")
def solved():
    source = read_source(Path(__file__).parents[2] / f"source/sheets/{SHEET}.md")
    return {each.key.name: each.solution for each in run_keys(source)}


@pytest.mark.parametrize(
    ("pixel", "V", "counts"),
    [
        ((1, 2), (1, 2), (4, 0, 8, 0)),
        ((1, 2), (0, 1), (4, 1, 8, 4)),
        ((0, 0), (0, 1, 2, 3), (2, 2, 3, 3)),
    ],
)
def test_neighbours_stop_at_the_border_and_adjacency_needs_both_pixels(
    pixel, V, counts
):
    said = moved(explorers.pixel_neighbours(), row=pixel[0], column=pixel[1], V=V)
    text = "4-neighbours: {} inside, {} adjacent 8-neighbours: {} inside, {} adjacent"
    assert said.endswith(text.format(*counts))


def test_the_paths_have_the_textbook_lengths():
    paths = explorers.pixel_paths()
    assert moved(paths).endswith("4-path: 6 steps 8-path: 4 steps m-path: 6 steps")
    said = moved(paths, has_0=True, has_2=False)
    assert said == "V = {0, 1} 4-path: none 8-path: 4 steps m-path: 5 steps"


def test_a_students_search_draws_the_first_two_paths():
    said = moved(explorers.pixel_paths(lambda mask, start, end, _: [start, end]))
    assert said.endswith("4-path: 1 step 8-path: 1 step m-path: 6 steps")
    assert "your path" in str(explorers.pixel_paths(lambda *_: 6).error)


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
    said = moved(explorer, threshold=threshold, adjacency=adjacency)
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
    assert moved(explorer, clear=False, least=1).endswith("1 found, 1 kept")
    moved(explorer, threshold=250, adjacency=4, dark=True, least=2000)
    moved(explorer, threshold=5)
    assert max(sizes) <= 320 * 384


def test_painting_keeps_the_photograph_under_label_0():
    colors = plots.painted([[0, 1, 2, 6]], np.full((1, 4), 77, np.uint8))[0].tolist()
    assert colors[0] == [77] * 3
    assert colors[1] == colors[3] != colors[2]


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
