"""Normal classes worked out by SciPy, and checks that a panel shows them."""

import re
from types import SimpleNamespace

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal
from scipy import optimize, spatial, stats

from bayesnb.drawing.style import GRAY, INK, LOOKS
from bayesnb.drawing.text import Label
from tests.pictures import lines_in, pixels_of, tinted_as


class Classes:
    """Normal classes, with a covariance for each."""

    def __init__(self, means, covariances, priors):
        self.means, self.priors = np.array(means, float), priors
        self.normals = list(map(stats.multivariate_normal, means, covariances))

    def scores(self, points):
        """ln p(x | ω) P(ω), with a column for each class."""
        logs = [normal.logpdf(points) for normal in self.normals]
        return np.transpose(logs) + np.log(self.priors)

    def g(self, points):
        return self.scores(points) @ [1, -1]

    def point_at(self, fraction):
        """The point that is this fraction of the way from μ₁ to μ₂."""
        return self.means[0] + np.multiply.outer(fraction, np.diff(self.means.T)[:, 0])

    def crossing(self):
        """The fraction at which a straight boundary cuts the line of means."""
        return optimize.brentq(lambda f: self.g(self.point_at(f)), -9, 9)


def two_alike(means, covariance, prior=0.5):
    return Classes(means, [covariance] * 2, [prior, 1 - prior])


def numbers_in(text):
    found = re.findall(r"-?[0-9]+(?:\.[0-9]+)?", text.replace("−", "-"))
    return [float(each) for each in found]


def labels_in(ax):
    """The text of each label, and its centre in the units of the axes."""
    to_data = ax.transData.inverted().transform
    return [
        (each.text, to_data(each.get_window_extent().get_points().mean(axis=0)))
        for each in ax.findobj(Label)
    ]


def still(picture):
    """The picture with its PNG rendered once, for reading many colours."""
    return SimpleNamespace(frame=picture.frame, figure=picture.figure)


def written_as(picture, text, panel=0):
    """The index of the class in whose colour a label is written."""
    picture, ax = still(picture), picture.figure.axes[panel]
    (label,) = [each for each in ax.findobj(Label) if each.text == text]
    left, bottom, right, top = label.get_window_extent().extents.astype(int)
    ink = 255 - pixels_of(picture)[::-1][bottom:top, left:right]
    # Black lines may cross the label, so take its most colourful pixel.
    up, across = np.unravel_index(np.ptp(ink, axis=2).argmax(), ink.shape[:2])
    x, y = ax.transData.inverted().transform((left + across + 0.5, bottom + up + 0.5))
    return tinted_as(picture, x, y, panel)


def assert_contour(points, mean, covariance, distance=1):
    """The points go right round the mean, at this Mahalanobis distance."""
    found = spatial.distance.cdist(
        points, [mean], "mahalanobis", VI=np.linalg.inv(covariance)
    )
    assert_allclose(found, distance)
    width = 2 * distance * np.sqrt(np.diag(covariance))
    assert_allclose(np.ptp(points, axis=0), width, rtol=0.01)


def assert_outlines(ax, classes):
    """Each class has its contour and its mean, in its own colour."""
    for normal, look in zip(classes.normals, LOOKS, strict=False):
        *_, contour, mean = lines_in(ax, look.color)
        assert_contour(contour, normal.mean, normal.cov)
        assert_allclose(mean, [normal.mean], atol=1e-9)


def assert_named(picture, classes, names, panel=0):
    """Each name is in its class's colour, and is nearer its mean than the others are."""
    places = dict(labels_in(picture.figure.axes[panel]))
    apart = spatial.distance.cdist(classes.means, [places[name] for name in names])
    assert_array_equal(optimize.linear_sum_assignment(apart**2)[1], range(len(names)))
    assert_array_equal(
        [written_as(picture, name, panel) for name in names], range(len(names))
    )


def assert_regions(picture, scores, panel=0, tints=(0, 1, 2)):
    """Twelve points in each class's region have its tint, apart from those drawn over."""
    picture, ax = still(picture), picture.figure.axes[panel]
    spread = np.random.default_rng(0).uniform(0.03, 0.97, (3000, 2))
    points = ax.viewLim.min + spread * ax.viewLim.size
    winners = scores(points).argmax(axis=1)
    for winner in np.unique(winners):
        seen = [tinted_as(picture, *x, panel) for x in points[winners == winner][:12]]
        right, hidden = seen.count(tints[winner]), seen.count(None)
        assert right >= len(seen) / 2, (winner, seen)
        assert right + hidden >= len(seen) - 2, (winner, seen)


def assert_crossing(ax, classes):
    """A gray line joins the means, and another runs from their midpoint to x₀."""
    *_, join, midpoint, shift = lines_in(ax, GRAY)
    assert_allclose(join, classes.means, atol=1e-9)
    assert_allclose(midpoint, classes.point_at([0.5]), atol=1e-9)
    assert_allclose(shift, classes.point_at([0.5, classes.crossing()]), atol=1e-9)
    if ax.viewLim.contains(*shift[1]):
        name, x0 = ax.transData.transform([dict(labels_in(ax))["x₀"], shift[1]])
        assert np.hypot(*(name - x0)) < 20  # pixels


def assert_straight_boundary(picture, classes, panel=0):
    """The panel has both classes, x₀, a line on which g is 0, and the two regions."""
    ax = picture.figure.axes[panel]
    assert_outlines(ax, classes)
    assert_named(picture, classes, ["μ₁", "μ₂"], panel)
    assert_crossing(ax, classes)
    ends = lines_in(ax, INK)[0]
    assert_allclose(classes.g(ends), 0, atol=1e-6)
    assert not any(ax.viewLim.contains(*end) for end in ends), "the line stops short"
    for half_plane in ax.patches:
        assert_allclose(classes.g(half_plane.get_xy()[[0, 3]]), 0, atol=1e-6)
    assert_regions(picture, classes.scores, panel)
