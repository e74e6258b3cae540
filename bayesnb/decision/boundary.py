"""The boundary between two classes."""

from dataclasses import dataclass, field

import numpy as np

from bayesnb.arguments import ArrayLike, Floats, as_floats
from bayesnb.decision.validation import as_points
from bayesnb.labelled import Names


@dataclass(frozen=True, eq=False)
class Boundary:
    """The function g_i(x) − g_j(x) = xᵗWx + wᵗx + w0, which is 0 on the boundary.

    A classifier's method `boundary` makes one. Call it on points to get its values.

    Parameters
    ----------
    W : array of shape (d, d)
        It is all zeros if the boundary is a hyperplane.
    w : array of shape (d,)
    w0 : float
    features : list of d names, optional
        The columns of a data frame of points are matched to these.

    Attributes
    ----------
    W : array of shape (d, d)
    w : array of shape (d,)
    w0 : float

    Examples
    --------
    >>> from bayesnb.decision import GaussianClassifier
    >>> g = GaussianClassifier([[2, 1], [0, 0]], 1).boundary()
    >>> print(g.w, g.w0, g([2, 1]))
    [2. 1.] -2.5 2.5
    """

    W: Floats
    w: Floats
    w0: float
    features: Names = field(default_factory=list, repr=False)

    def __call__(self, X: ArrayLike) -> Floats:
        """Evaluate g_i(x) − g_j(x), which is positive on the side of class i.

        Parameters
        ----------
        X : array of shape (..., d)

        Returns
        -------
        array of shape (...)

        Examples
        --------
        >>> Boundary(np.zeros((2, 2)), np.array([1, 1]), -3)([[0, 0], [1, 2]])
        array([-3.,  0.])
        """
        x = as_floats(as_points(X, "X", len(self.w), self.features), "X")
        return np.sum(x @ self.W * x, axis=-1) + x @ self.w + self.w0
