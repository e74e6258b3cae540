"""Chapter 09: what the text says its explorers show, and its pictures' refusals."""

import re

import numpy as np
import pytest
from sklearn.naive_bayes import BernoulliNB

from bayesnb import datasets, explorers, plots


def numbers(explorer, **settings):
    """The decimal numbers in the readout, after the controls have been set."""
    for name, value in settings.items():
        explorer.controls[name].value = value
    found = re.findall(r"-?\d+\.\d+", explorer.readout.replace("−", "-"))
    return [float(each) for each in found]


def test_the_cube_shows_the_textbook_weights_and_errors():
    cube = explorers.binary_cube()
    assert numbers(cube) == [1.39, 1.39, 1.39, -2.75, 0.302]
    assert numbers(cube, p3=0.5) == [1.39, 1.39, 0, -1.83, 0.305]
    assert numbers(cube, p3=0.8, prior=0.8)[:4] == [1.39, 1.39, 1.39, -1.36]


def test_the_walk_ends_at_the_posterior_of_bayes_formula():
    walk = explorers.answers_add_up()
    assert numbers(walk)[0] == 2.55
    odds = (2 * 0.8 * 0.4 * 0.1) / (0.16 * 0.7 * 0.6)
    expected = [np.log(odds), odds / (1 + odds)]
    assert numbers(walk, spotted=1) == pytest.approx(expected, abs=0.005)
    assert numbers(walk, facing_left=0)[0] == -0.05
    assert walk.readout.endswith("salmon")
    assert numbers(walk, pale=-1, long=-1, spotted=-1) == [0.69, 0.667]


def test_a_students_total_replaces_the_walks():
    assert numbers(explorers.answers_add_up(lambda x, p, q, prior: -1.5))[0] == -1.5


def test_a_flip_moves_g_by_the_weight_that_scikit_learn_finds():
    gray, digit = datasets.digits([3, 8])
    train, test, known, _ = datasets.split(gray >= 8, digit, rng=0)
    oracle = BernoulliNB().fit(train, known)
    explorer = explorers.flip_a_pixel()
    for image in (0, 29):
        both = np.array([test[image], test[image] | (np.arange(64) == 42)])
        g = oracle.predict_joint_log_proba(both) @ [1, -1]
        shown = numbers(explorer, image=image, flip=True)
        assert shown == pytest.approx([-4.41, *g], abs=0.005)
    assert round(g[0], 1) == 4.3
    assert explorer.readout.endswith("decide 8")
    assert numbers(explorer, row=0, column=0)[0] == -0.04


def test_pictures_refuse_what_is_not_a_digit():
    half = np.full(64, 0.5)
    with pytest.raises(ValueError, match="w must hold 64"):
        plots.pixel_weights({"p": half, "q": half}, [1, 2], alt="")
    with pytest.raises(ValueError, match="chances must hold probabilities"):
        plots.pixel_weights({"p": half, "q": 4 * half}, half, alt="")
    with pytest.raises(ValueError, match="gray and ink"):
        plots.ink_or_paper([half] * 3, [half] * 2)
