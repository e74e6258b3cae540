"""Chapter 04's explorers, and what the text says that they show."""

import io

import numpy as np
import pytest
from PIL import Image
from scipy import stats

from bayesnb import explorers, plots
from bayesnb.chapters.ch04_discriminant_functions import MEANS, PRIOR, SPREADS

NAMES = ["sea bass", "salmon", "trout"]


def log_scores(X, means=MEANS, spreads=SPREADS, prior=PRIOR):
    each = stats.norm.logpdf(np.asarray(X)[..., np.newaxis, :], means, spreads)
    return each.sum(axis=-1) + np.log(prior)


def move(explorer, **values):
    for name, value in values.items():
        explorer.controls[name].value = value
    assert explorer.error is None
    return explorer.readout


def test_the_winner_changes_at_the_lengths_that_the_text_gives():
    network = explorers.discriminant_network()
    for length, winner in [(4.5, 2), (4.6, 2), (4.7, 1), (6, 1), (6.1, 0), (8, 0)]:
        assert log_scores([5, length]).argmax() == winner
        assert f"winner is {NAMES[winner]}," in move(network, length=length)


def test_a_winner_needs_no_majority():
    joint = np.exp(log_scores([5.5, 5]))
    assert joint.max() / joint.sum() < 0.5
    readout = move(explorers.discriminant_network(), lightness=5.5, length=5)
    assert f"winner is {NAMES[joint.argmax()]}," in readout


def test_which_transforms_keep_the_decisions():
    explorer = explorers.score_transforms()
    for score in ["posterior", "log score"]:
        for change in ["2g + 5", "exp g", "g − mean of the three"]:
            assert "the same" in move(explorer, score=score, change=change)
        assert "100%" in move(explorer, change="−g")
        assert "changes" in move(explorer, change="3g for salmon only")
    assert "changes" in move(explorer, score="log score", change="g rounded")
    assert "100%" in move(explorer, change="g²")
    assert "the same" in move(explorer, score="posterior")


def test_the_trout_prior_shifts_the_other_two_scores_alike():
    seen = []

    def formula(*arguments):
        seen.append(log_scores(*arguments))
        return seen[-1]

    own, built_in = (
        explorers.regions_and_priors(formula),
        explorers.regions_and_priors(),
    )
    assert "sea bass 0.067, salmon 0.033, trout 0.900" in move(own, trout=0.9)
    move(built_in, trout=0.9)
    first, second = (np.array(Image.open(io.BytesIO(e.frame))) for e in (own, built_in))
    assert np.abs(first.astype(int) - second).max() <= 2  # the same, but for rounding
    before, after = seen[0], seen[-1]
    assert np.allclose(before[:, 0] - before[:, 1], after[:, 0] - after[:, 1])
    assert np.sum(after.argmax(axis=1) == 2) > np.sum(before.argmax(axis=1) == 2)


@pytest.mark.parametrize("scores", [3, lambda X: X, lambda X: log_scores(X) * np.nan])
def test_fish_regions_names_bad_scores(scores):
    with pytest.raises(ValueError, match="scores"):
        plots.fish_regions(scores)
