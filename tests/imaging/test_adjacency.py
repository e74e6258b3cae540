import itertools

import networkx
import numpy as np
import pytest
from numpy.testing import assert_array_equal
from skimage import measure

from bayesnb.imaging import components, shortest_path
from bayesnb.practice.compare import SamePartition, ShortestPath


def graph_by_definition(mask, adjacency):
    pixels = set(map(tuple, np.argwhere(mask).tolist()))
    graph = networkx.empty_graph(pixels)
    for p, q in itertools.combinations(pixels, 2):
        gap = sorted(np.abs(np.subtract(p, q)))
        alone = not {(p[0], q[1]), (q[0], p[1])} & pixels
        if gap == [0, 1] or (
            gap == [1, 1] and (adjacency == 8 or (adjacency == "m" and alone))
        ):
            graph.add_edge(p, q)
    return graph


@pytest.mark.parametrize("adjacency", [4, 8, "m"])
def test_components_and_paths_follow_the_definitions(rng, adjacency):
    for _ in range(60):
        mask = rng.random(rng.choice([1, 2, 5, 8], 2)) < 0.65
        graph = graph_by_definition(mask, adjacency)
        labels, count = components(
            mask.astype(rng.choice(["bool", "uint8", "float"])), adjacency
        )
        assert count == networkx.number_connected_components(graph)
        assert_array_equal(
            labels, measure.label(mask, connectivity=1 + (adjacency != 4))
        )
        start, end = (tuple(rng.integers(mask.shape).tolist()) for _ in range(2))
        path = shortest_path(mask, start, end, adjacency)
        if not (mask[start] and labels[start] == labels[end]):
            assert path is None
            continue
        every = list(
            itertools.islice(networkx.all_shortest_paths(graph, start, end), 999)
        )
        assert path in every
        assert all(
            ShortestPath()(each, path, (mask, start, end, adjacency))
            for each in every[:9]
        )


def test_known_answers():
    image = [[3, 1, 2, 1], [2, 2, 0, 2], [1, 2, 1, 1], [1, 0, 1, 2]]
    for V, steps in [([0, 1], [None, 4, 5]), ([1, 2], [6, 4, 6])]:
        paths = [
            shortest_path(np.isin(image, V), (3, 0), (0, 3), a) for a in (4, 8, "m")
        ]
        assert [path and len(path) - 1 for path in paths] == steps
    mask, ends = np.array([[0, 1, 1], [0, 1, 0], [0, 0, 1]]), [(0, 2), (2, 2)]
    routes = [
        networkx.all_simple_paths(graph_by_definition(mask, a), *ends)
        for a in (8, "m", 4)
    ]
    assert [len(list(each)) for each in routes] == [2, 1, 0]
    assert shortest_path(mask, *ends, "m") == [(0, 2), (0, 1), (1, 1), (2, 2)]
    assert shortest_path(mask, *ends, 4) is None


def test_a_path_that_winds_through_a_million_pixels():
    mask = np.ones((1001, 1000), bool)
    mask[1::4, :-1] = mask[3::4, 1:] = False
    assert len(shortest_path(mask, (0, 0), (1000, 999), 4)) == mask.sum()


def test_the_comparisons_refuse_near_misses():
    inputs, right = ([[1, 1], [0, 1]], (0, 0), (1, 1), 4), [(0, 0), (0, 1), (1, 1)]
    for wrong in [
        [(0, 0), (1, 0), (1, 1)],
        [(0, 0), (1, 1)],
        right[::-1],
        [(0, 0), (0, -1), (1, 1)],
        None,
    ]:
        assert not ShortestPath()(wrong, right, inputs)
    assert SamePartition()([7, 0, 3, 3], [1, 0, 2, 2], ())
    for wrong in [[1, 0, 1, 1], [1, 0, 2, 3], [0, 1, 2, 2]]:
        assert not SamePartition()(wrong, [1, 0, 2, 2], ())


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: components([[0, 255]], 4), "mask must hold only True and False"),
        (lambda: components(np.ones((2, 2, 3)), 4), "mask must be 2-D"),
        (lambda: components([[1]], 6), "adjacency must be one of 4, 8, 'm'"),
        (
            lambda: shortest_path([[1]], (-1, 0), (0, 0), 4),
            "start's row must be from 0 to 0",
        ),
        (lambda: shortest_path([[1]], (0, 0), 0, 4), "end must be a pair"),
    ],
)
def test_bad_input_names_the_argument_and_the_cause(call, message):
    with pytest.raises(ValueError, match=message):
        call()
