"""The belt, the camera and the sorter, and what chapter 16 says its explorers show."""

import numpy as np
import pytest
import scipy.stats
import skimage.measure
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from bayesnb import datasets, decision, explorers, imaging
from bayesnb.imaging.objects import largest_component

LOSS = np.array([[0, 4], [1, 0]])


def readout(explorer, **values):
    for name, value in values.items():
        explorer.controls[name].value = value
    assert explorer.error is None
    return explorer.readout


def photograph(catch, rows, bits, seed=1):
    shares = imaging.capture(catch.reflectance, (rows, 3 * rows), 480_000, seed)
    return imaging.quantize(shares, bits)


def trained(known, rows, bits):
    levels = photograph(known, rows, bits)
    return imaging.FishSorter(levels, bits, known.cover, known.species)


@pytest.fixture(scope="module")
def known():
    return datasets.fish_on_belt(1000, rng=1)


def test_the_scenes_show_the_courses_fish(known):
    for kind, (mean, spread, length) in enumerate([(6, 1.2, 7), (4, 1, 6)]):
        own = (known.features[known.species == kind] - [mean, length]) / [spread, 1]
        assert min(scipy.stats.kstest(each, "norm").pvalue for each in own.T) > 0.01
    assert 0 < known.reflectance.min() < known.reflectance.max() < 1
    skin = np.mean(known.reflectance, axis=(1, 2), where=known.cover == 1)
    # The belly of the palest fish is clipped, since no reflectance reaches 1.
    np.testing.assert_allclose(10 * skin, known.features[:, 0], rtol=0.04)
    columns = known.cover.max(axis=1).sum(axis=1)
    np.testing.assert_allclose(columns / 4, known.features[:, 1], atol=0.25)


def test_capture_averages_each_scene_alone_and_adds_poisson_noise(known):
    scenes = known.reflectance[:6].reshape(2, 3, 16, 48)
    blocks = skimage.measure.block_reduce(scenes, (1, 1, 4, 4), np.mean)
    np.testing.assert_allclose(
        imaging.capture(scenes, (4, 12), 1e12, 0), blocks, atol=1e-4
    )
    counts = 400 * imaging.capture(np.full((5000, 4, 4), 0.25), (2, 2), 1600, 0)
    assert [counts.mean(), counts.var()] == pytest.approx([100, 100], rel=0.03)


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


PICTURES, COVER = np.zeros((2, 2, 6), int), np.zeros((2, 16, 48))


@pytest.mark.parametrize(
    ("function", "arguments", "name"),
    [
        (datasets.fish_on_belt, (0, 0), "n"),
        (datasets.fish_on_belt, (5, None), "rng"),
        (imaging.capture, ([1, 2], (1, 1), 100, 0), "light"),
        (imaging.capture, ([[-1]], (1, 1), 100, 0), "light"),
        (imaging.capture, ([[1]], 4, 100, 0), "shape"),
        (imaging.capture, ([[1]], (4, 4), 10, 0), "electrons"),
        (largest_component, ([1, 0], 8), "masks"),
        (largest_component, ([[2]], 8), "masks"),
        (imaging.FishSorter, (PICTURES[0], 2, COVER, [0, 1]), "levels"),
        (imaging.FishSorter, (PICTURES + 4, 2, COVER, [0, 1]), "levels"),
        (imaging.FishSorter, (PICTURES + 0.5, 2, COVER, [0, 1]), "levels"),
        (imaging.FishSorter, (PICTURES, 2, COVER[:1], [0, 1]), "cover"),
        (imaging.FishSorter, (PICTURES, 2, COVER, [0, 2]), "species"),
        (explorers.camera_shop, ([1, 2],), "losses"),
        (explorers.camera_shop, ({8: [0] * 99},), "losses"),
        (explorers.camera_shop, ({(8, 2): [0, 1]},), "losses"),
        (explorers.camera_shop, (None, 3), "choose"),
    ],
)
def test_bad_input_is_named(function, arguments, name):
    with pytest.raises(ValueError, match=f"^{name}"):
        function(*arguments)


def test_the_first_fish_is_saved_by_the_losses_and_lost_in_dim_light():
    stages = explorers.sorter_stages()
    assert stages.readout.startswith("A salmon") and "= 0.58." in stages.readout
    assert stages.readout.endswith("as salmon.")
    assert "No fish found.\nP(sea bass) = 0.23." in readout(stages, bits=1)
    assert stages.readout.endswith("as salmon.")
    assert readout(stages, bits=4, lamp="dim").endswith("as sea bass.")


def test_the_shop_sells_what_the_chapter_says(known):
    unseen, losses = datasets.fish_on_belt(6000, rng=2), {}
    for rows, bits in [(2, 3), (4, 1), (4, 2), (8, 1), (8, 2), (16, 2), (16, 3)]:
        posterior = trained(known, rows, bits).posterior(
            photograph(unseen, rows, bits, 2)
        )
        losses[rows, bits] = LOSS[
            decision.bayes_action(posterior, LOSS), unseen.species
        ]
    shop, paid = explorers.camera_shop(losses), losses[8, 2]
    assert shop.readout.endswith(f"{paid.mean():.3f} ± {2 * scipy.stats.sem(paid):.3f}")
    for target, cost in [(0.33, "48"), (0.28, "2,304"), (0.3, "384")]:
        assert f" {cost} bits" in readout(shop, target=target)
    assert "no camera" in readout(shop, fish=500)
    assert "48 bits a picture,   risk 0.268" in readout(shop, careful=False)


def risk_of(known, unseen, rows, bits, electrons=480_000, lamp=1):
    old, new = (
        imaging.quantize(
            imaging.capture(lamp * each.reflectance, (rows, 3 * rows), electrons, seed),
            bits,
        )
        for seed, each in enumerate([known, unseen])
    )
    sorter = imaging.FishSorter(old, bits, known.cover, known.species)
    action = decision.bayes_action(sorter.posterior(new), LOSS)
    return LOSS[action, unseen.species].mean()


@pytest.mark.parametrize("seed", [10, 20, 30])
def test_the_conclusions_hold_for_other_catches(seed):
    fish = datasets.fish_on_belt(1000, seed), datasets.fish_on_belt(6000, seed + 1)
    ours = risk_of(*fish, 8, 2)
    assert ours < 0.30
    assert risk_of(*fish, 4, 2) > ours + 0.015
    assert risk_of(*fish, 8, 6) == pytest.approx(ours, abs=0.02)
    assert risk_of(*fish, 8, 2, electrons=10_000) == pytest.approx(ours, abs=0.02)
    assert risk_of(*fish, 8, 2, 300) > risk_of(*fish, 4, 2, 300) + 0.05
    # One bit does well only while its step lies near the least-risk threshold.
    assert risk_of(*fish, 8, 1, lamp=0.7) > risk_of(*fish, 8, 1) + 0.1


def test_a_drifting_lamp_does_harm_until_the_sorter_is_trained_again():
    drift = explorers.drifting_lamp()
    for lamp, refunds, cheap in [(100, 23, 101), (70, 1, 352), (130, 89, 19)]:
        assert (
            f" {refunds} refunded,   {cheap} sold cheaply,   "
            f"risk {(4 * refunds + cheap) / 700:.2f}"
        ) in readout(drift, lamp=lamp)
    for lamp in [70, 130]:
        assert "risk 0.27" in readout(drift, lamp=lamp, retrain=True)
