"""The numbers of the course's fish that several chapters draw."""

import numpy as np

from bayesnb.arguments import Floats
from bayesnb.datasets import SALMON, SEA_BASS

MEANS = np.array([[6.0, 7.0], [4.0, 6.0]])  # lightness, and length in decimetres
MEANS.flags.writeable = False
PRIOR = np.array([2 / 3, 1 / 3])
PRIORS = {
    f"{top}/{bottom}": top / bottom
    for top, bottom in [(1, 10), (1, 5), (1, 3), (1, 2), (2, 3), (4, 5), (9, 10)]
}


def likelihoods(x: Floats) -> Floats:
    """p(x | ω) of the fish, with a column for each species."""
    return np.column_stack([SEA_BASS.pdf(x), SALMON.pdf(x)])


def lightness_at(theta: float) -> float:
    """The lightness, from 0 to 10, at which the fish's likelihood ratio is θ."""
    x = np.linspace(0, 10, 501)
    return float(np.interp(np.log(theta), SEA_BASS.logpdf(x) - SALMON.logpdf(x), x))
