"""What a student sees with `??`, and how a sheet recognises a ready-made answer."""

import sys

import pytest
from IPython.core.oinspect import getsource

from bayesnb import decision
from bayesnb.decision import BinaryClassifier, GaussianClassifier

MAX_LINES = 40
GAUSSIAN, BINARY = GaussianClassifier([0, 1], 1), BinaryClassifier([0.2, 0.7])


@pytest.mark.parametrize(
    ("function", "steps"),
    [
        (decision.posterior, ["likelihood * prior", "joint / evidence"]),
        (
            GaussianClassifier.discriminants,
            ["x - mu", "-0.5 * r_squared", "log_priors"],
        ),
        (GAUSSIAN.discriminants, ["x - mu", "log_determinants"]),
        (GAUSSIAN.posterior, ["np.exp(g", "joint / joint.sum"]),
        (BINARY.discriminants, ["w @ x", "+ w0", "log_priors"]),
        (BINARY.posterior, ["np.exp(g", "joint / joint.sum"]),
    ],
)
def test_the_source_shows_the_formula_within_a_screen(function, steps):
    source = getsource(function)
    assert len(source.splitlines()) <= MAX_LINES
    code = source.rpartition('"""')[2]
    assert [step for step in steps if step not in code] == []


def test_a_profiler_sees_a_method_under_its_own_name():
    names, previous = [], sys.getprofile()
    sys.setprofile(lambda frame, *_: names.append(frame.f_code.co_qualname))
    try:
        GAUSSIAN.posterior(0)
    finally:
        sys.setprofile(previous)
    assert names[0] == "Classifier.posterior"
