"""Normal classes worked out by SciPy, and checks that a panel shows them."""

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal
from scipy import optimize, spatial, stats

from bayesnb.drawing.style import GRAY, INK, LOOKS
from tests.pictures import labels_in, lines_in, still, tinted_as, written_as

BASS, SALMON = stats.norm(6, 1.2), stats.norm(4, 1)


def joints(x, prior=2 / 3):
    """p(x | ω) P(ω): the sea bass's, and then the salmon's."""
    return np.array([prior * BASS.pdf(x), (1 - prior) * SALMON.pdf(x)])


def posteriors(x, prior=2 / 3):
    return joints(x, prior) / joints(x, prior).sum(axis=0)


def crossing(theta):
    """The lightness at which the likelihood ratio is θ."""
    return optimize.brentq(lambda x: BASS.pdf(x) / SALMON.pdf(x) - theta, 0, 10)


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


def assert_contour(points, mean, covariance, distance=1, rtol=1e-7):
    """The points go right round the mean, at this Mahalanobis distance."""
    found = spatial.distance.cdist(
        points, [mean], "mahalanobis", VI=np.linalg.inv(covariance)
    )
    assert_allclose(found, distance, rtol=rtol)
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
