"""python -m benchmarks.classifiers: prediction beside scikit-learn, and the exact error."""

from functools import partial

import numpy as np
from sklearn.discriminant_analysis import (
    LinearDiscriminantAnalysis,
    QuadraticDiscriminantAnalysis,
)
from sklearn.naive_bayes import BernoulliNB

from bayesnb.decision import BinaryClassifier, GaussianClassifier, bayes_error
from benchmarks.timing import header, medians, ms, row
from tests.decision.random_cases import random_classes

ROWS = [1, 100, 10_000, 300_000, 1_000_000]
PEERS = {
    "full": QuadraticDiscriminantAnalysis,
    "shared": LinearDiscriminantAnalysis,
    "binary": BernoulliNB,
}


def prediction(rng):
    print("scikit-learn's time over ours, for predict / predict_proba\n")
    header("Model", "d", "Classes", *(f"n = {n:,}" for n in ROWS))
    for kind, peer_class in PEERS.items():
        for d in (2, 64):
            for c in (2, 10):
                X, y = random_classes(rng, c, d)
                if kind == "binary":
                    X = (X > 0).astype(float)
                    ours = BinaryClassifier.fit(X, y)
                else:
                    ours = GaussianClassifier.fit(X, y, kind, ddof=0)
                peer, cells = peer_class().fit(X, y), []
                for n in ROWS:
                    points = X[rng.integers(len(X), size=n)]
                    assert np.allclose(
                        ours.posterior(points[:999]), peer.predict_proba(points[:999])
                    )
                    methods = (
                        ours.predict,
                        peer.predict,
                        ours.posterior,
                        peer.predict_proba,
                    )
                    t = medians(*(partial(each, points) for each in methods), fewest=3)
                    cells.append(f"{t[1] / t[0]:.1f} / {t[3] / t[2]:.1f}")
                row(kind, d, c, *cells)


def simulated_error(model, rng):
    draws = (density.sample(500_000, rng) for density in model.densities)
    return np.mean(
        [np.mean(model.predict(x) != label) for label, x in enumerate(draws)]
    )


def exact_error(rng):
    header("d", "Exact error, ms", "A million draws, ms", "Ratio")
    for d in (1, 2, 8, 64):
        model = GaussianClassifier.fit(*random_classes(rng, 2, d), priors=[0.5, 0.5])
        exact, drawn = medians(
            partial(bayes_error, model), partial(simulated_error, model, rng)
        )
        row(d, ms(exact), ms(drawn), f"{drawn / exact:.0f}")


if __name__ == "__main__":
    prediction(np.random.default_rng(0))
    print()
    exact_error(np.random.default_rng(0))
