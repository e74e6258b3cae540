"""The fish sorter, against scikit-image and scikit-learn."""

import numpy as np
import pytest
import skimage.measure
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from bayesnb import datasets, imaging
from bayesnb.imaging.objects import largest_component

PICTURES, COVER = np.zeros((2, 2, 6), int), np.zeros((2, 16, 48))


def photograph(catch, rows, bits):
    filled = imaging.capture(catch.reflectance, (rows, 3 * rows), 480_000, rng=1)
    return imaging.quantize(filled, bits)


def trained(known, rows, bits):
    levels = photograph(known, rows, bits)
    return imaging.FishSorter(levels, bits, known.cover, known.species)


@pytest.fixture(scope="module")
def known():
    return datasets.fish_on_belt(1000, rng=1)


@pytest.mark.parametrize(("adjacency", "connectivity"), [(4, 1), (8, 2)])
def test_the_largest_component_agrees_with_scikit_image(adjacency, connectivity):
    rng = np.random.default_rng(0)
    masks = rng.random((200, 3, 5)) < rng.uniform(-0.2, 1.1, (200, 1, 1))
    before = masks.copy()
    for mask, kept in zip(masks, largest_component(masks, adjacency), strict=True):
        labels = skimage.measure.label(mask, connectivity=connectivity)
        winner = 1 + np.bincount(labels.ravel(), minlength=2)[1:].argmax()
        assert np.array_equal(kept, labels == winner)
    assert np.array_equal(masks, before)
    assert not largest_component(np.zeros((2, 2, 2), bool), adjacency).any()


def test_the_sorter_agrees_with_scikit_image_and_scikit_learn(known):
    sorter, levels = trained(known, 8, 3), photograph(known, 8, 3)
    X = sorter.measure(levels)
    for picture, x in zip(levels[:50], X, strict=False):
        regions = skimage.measure.regionprops(
            skimage.measure.label(picture >= 2), picture
        )
        fish = max(regions, key=lambda region: region.area)
        expected = [
            (fish.intensity_mean + 0.5) / 0.8,
            (fish.bbox[3] - fish.bbox[1]) / 2,
        ]
        assert x == pytest.approx(expected)
    found, posterior = X[:, 1] >= 2, sorter.posterior(levels)
    oracle = LinearDiscriminantAnalysis(solver="lsqr").fit(
        X[found], known.species[found]
    )
    np.testing.assert_allclose(
        posterior[found], oracle.predict_proba(X[found]), atol=0.02
    )
    lost = np.bincount(known.species[~found], minlength=2) + 1
    assert sorter.posterior(np.zeros((8, 24), int)) == pytest.approx(lost / lost.sum())


def test_a_camera_that_finds_too_few_fish_falls_back_on_counting(known):
    sorter = trained(known, 2, 1)
    assert sorter.model is None
    posterior = sorter.posterior(photograph(known, 2, 1))
    assert len(np.unique(posterior[:, 0])) <= 2
    assert posterior[:, 0].mean() == pytest.approx(
        np.mean(known.species == 0), abs=0.01
    )


@pytest.mark.parametrize(
    ("function", "arguments", "name"),
    [
        (largest_component, ([1, 0], 8), "masks"),
        (largest_component, ([[2]], 8), "masks"),
        (imaging.FishSorter, (PICTURES[0], 2, COVER, [0, 1]), "levels"),
        (imaging.FishSorter, (PICTURES + 4, 2, COVER, [0, 1]), "levels"),
        (imaging.FishSorter, (PICTURES + 0.5, 2, COVER, [0, 1]), "levels"),
        (imaging.FishSorter, (PICTURES, 2, COVER[:1], [0, 1]), "cover"),
        (imaging.FishSorter, (PICTURES, 2, COVER, [0, 2]), "species"),
    ],
)
def test_bad_pictures_are_refused_by_name(function, arguments, name):
    with pytest.raises(ValueError, match=f"^{name}"):
        function(*arguments)
