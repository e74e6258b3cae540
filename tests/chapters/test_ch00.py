"""Chapter 00's explorer, and the fish and helpers that the next chapters' tests use."""

import re

import numpy as np
import pytest
from matplotlib.colors import to_rgb
from scipy import optimize, stats

from bayesnb import explorers
from bayesnb.drawing.style import COLORS, ORANGE
from bayesnb.drawing.text import Label
from tests.pictures import drawn, lines_in, moved, pixels_of, tinted_as

BASS, SALMON = stats.norm(6, 1.2), stats.norm(4, 1)


def joints(x, prior=2 / 3):
    """p(x | ω) P(ω): the sea bass's, and then the salmon's."""
    return np.array([prior * BASS.pdf(x), (1 - prior) * SALMON.pdf(x)])


def posteriors(x, prior=2 / 3):
    return joints(x, prior) / joints(x, prior).sum(axis=0)


def crossing(theta):
    """The lightness at which the likelihood ratio is θ."""
    return optimize.brentq(lambda x: BASS.pdf(x) / SALMON.pdf(x) - theta, 0, 10)


def numbers(explorer, **values):
    """The numbers in the readout, with these controls set."""
    readout = moved(explorer, **values).readout.replace("−", "-")
    return [float(each) for each in re.findall(r"-?\d+(?:\.\d+)?", readout)]


def curve_in(ax, color):
    """The x and y of the only line of many points in this colour."""
    (curve,) = (line for line in lines_in(ax, color) if len(line) > 5)
    return curve.T


def dot_in(ax, color):
    """The only single point in this colour."""
    ((dot,),) = (line for line in lines_in(ax, color) if len(line) == 1)
    return dot


def labels_in(ax):
    return [each for each in ax.artists if isinstance(each, Label)]


def label_in(ax, text):
    """The only label that is this text, or else the only one that contains it."""
    containing = [each for each in labels_in(ax) if text in each.text]
    (found,) = [each for each in containing if each.text == text] or containing
    return found


def place_of(ax, text):
    """The centre of the label with this text, in the axes' units."""
    corners = label_in(ax, text).get_window_extent().get_points()
    return ax.transData.inverted().transform(corners.mean(axis=0))


def written_as(picture, label):
    """The index of the class in whose colour a label is written, or None."""
    left, bottom, right, top = label.get_window_extent().extents.round().astype(int)
    pixels = pixels_of(picture)[::-1][bottom:top, left:right].reshape(-1, 1, 3) / 255
    distances = np.abs(pixels - [to_rgb(color) for color in COLORS[:4]]).max(axis=2)
    counts = np.sum(distances < 0.15, axis=0)
    return counts.argmax() if counts.any() else None


@pytest.mark.parametrize(("mean", "spread"), [(6.5, 0.6), (4, 1), (2, 2.5)])
def test_the_bell_is_the_normal_density_and_overlaps_the_salmon(mean, spread):
    explorer, bell = explorers.bell_curve(), stats.norm(mean, spread)
    with drawn(explorer, mean=mean, spread=spread) as (ax,):
        x, y = curve_in(ax, ORANGE)
        assert y == pytest.approx(bell.pdf(x))
        assert place_of(ax, "your curve")[0] == pytest.approx(mean)
        assert written_as(explorer, label_in(ax, "your curve")) == 1
    overlap = np.trapezoid(np.minimum(bell.pdf(x), SALMON.pdf(x)), x)
    assert numbers(explorer) == pytest.approx([100 * overlap], abs=5)


def test_the_histogram_is_the_density_of_the_salmon():
    explorer = moved(explorers.bell_curve(), mean=9)
    (histogram,) = explorer.figure.axes[0].patches
    heights, edges, _ = histogram.get_data()
    counts = np.round(2000 * heights * np.diff(edges))
    fewest, most = stats.binom.interval(0.999, 2000, np.diff(SALMON.cdf(edges)))
    assert np.all((fewest <= counts) & (counts <= most))
    assert [tinted_as(explorer, 4.1, y) for y in (0.3, 0.5)] == [1, None]
