"""The boundary between two classes."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from bayesnb.arguments import Floats, as_floats
from bayesnb.decision.validation import as_points


@dataclass(frozen=True, eq=False)
class Boundary:
    """The coefficients of g_i(x) − g_j(x) = xᵗWx + wᵗx + w0, which is 0 on the boundary.

    W is all zeros where the boundary is a hyperplane.
    """

    W: Floats
    w: Floats
    w0: float

    def __call__(self, X: ArrayLike) -> Floats:
        """g_i − g_j at points of shape (..., d): positive on the side of class i."""
        x = as_points(as_floats(X, "X"), "X", len(self.w))
        return np.sum(x @ self.W * x, axis=-1) + x @ self.w + self.w0
