"""Chapter 01's explorer of posteriors, against SciPy and the numbers in the text."""

import pytest
from scipy import optimize, stats

from bayesnb import explorers


@pytest.mark.parametrize(("prior", "quoted"), [(0.67, 4.6), (0.2, 5.8)])
def test_the_posteriors_cross_where_the_joints_are_equal(prior, quoted):
    def lead(x):
        return prior * stats.norm.pdf(x, 6, 1.2) - (1 - prior) * stats.norm.pdf(x, 4)

    exact = optimize.brentq(lead, 1, 9)
    explorer = explorers.posterior()
    explorer.controls["prior"].value = prior
    assert explorer.readout.endswith(f"cross at x = {exact:.2f}.")
    assert round(exact, 1) == quoted
