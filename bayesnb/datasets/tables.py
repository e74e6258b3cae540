"""Real labelled measurements, and a way to split them for training and testing."""

import csv
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from bayesnb.arguments import (
    Array,
    ArrayLike,
    Floats,
    as_choice,
    as_generator,
    as_labels,
    as_number,
    as_numbers,
)
from bayesnb.labelled import names_of, require_same_rows

DATA = Path(__file__).parent / "data"


def penguins(
    *features: str, classes: Sequence[str] | None = None
) -> tuple[Floats, Array]:
    """Measurements of 342 Adelie, Chinstrap and Gentoo penguins.

    Gorman, Williams and Fraser (2014), Palmer Station LTER; packaged by Horst, Hill
    and Gorman. CC0. Two more birds, which were not measured, are left out.

    Parameters
    ----------
    *features : str
        Any of "bill_length_mm", "bill_depth_mm", "flipper_length_mm" and
        "body_mass_g". By default, all four.
    classes : list of str, optional
        The species to keep. By default, all three.

    Returns
    -------
    X : array of shape (n, features)
        With exactly one feature named, its shape is (n,).
    y : array of str, of shape (n,)
        The species of each bird.

    Examples
    --------
    >>> flipper, species = penguins("flipper_length_mm", classes=["Adelie", "Gentoo"])
    >>> print(flipper.shape, flipper[0], species[0])
    (274,) 181.0 Adelie
    """
    return _load("penguins", features, classes, label=0, measured=slice(2, 6))


def breast_cancer(*features: str) -> tuple[Floats, Array]:
    """Measurements of the cell nuclei in 569 breast biopsies.

    Wolberg, Mangasarian, Street and Street; UCI, doi 10.24432/C5DW2B. CC BY 4.0.

    Parameters
    ----------
    *features : str
        Any of "mean_radius", "radius_error" and "worst_radius", and the same three for
        texture, perimeter, area, smoothness, compactness, concavity, concave_points,
        symmetry and fractal_dimension. By default, all 30.

    Returns
    -------
    X : array of shape (569, features)
        With exactly one feature named, its shape is (569,).
    y : array of str, of shape (569,)
        "benign" or "malignant".

    Examples
    --------
    >>> X, y = breast_cancer("mean_radius", "mean_texture")
    >>> print(X[0], y[0])
    [17.99 10.38] malignant
    """
    return _load("wdbc", features, None)


def iris(*features: str) -> tuple[Floats, Array]:
    """Measurements of 150 iris flowers.

    Fisher (1936); UCI, doi 10.24432/C56C76. CC BY 4.0.

    Parameters
    ----------
    *features : str
        Any of "sepal_length_cm", "sepal_width_cm", "petal_length_cm" and
        "petal_width_cm". By default, all four.

    Returns
    -------
    X : array of shape (150, features)
        With exactly one feature named, its shape is (150,).
    y : array of str, of shape (150,)
        "setosa", "versicolor" or "virginica".

    Examples
    --------
    >>> X, y = iris()
    >>> print(X[0], y[0])
    [5.1 3.5 1.4 0.2] setosa
    """
    return _load("iris", features, None)


def digits(classes: Sequence[int] | None = None) -> tuple[Floats, Array]:
    """1,797 handwritten digits, each an image of 8 × 8 pixels.

    Alpaydin and Kaynak (1998); UCI, doi 10.24432/C50P49. CC BY 4.0.

    Parameters
    ----------
    classes : list of int, optional
        The digits to keep. By default, all ten.

    Returns
    -------
    X : array of shape (n, 64)
        Each image in reading order, from 0 (paper) to 16 (ink).
    y : array of int, of shape (n,)
        The digit that each image shows.

    Examples
    --------
    >>> X, y = digits(classes=[3, 8])
    >>> X.shape
    (357, 64)
    """
    return _load("optdigits", (), classes, label_type=int)


def split(
    X: ArrayLike, y: ArrayLike, rng: np.random.Generator | int, held_out: float = 0.5
) -> tuple[Array, Array, Array, Array]:
    """Hold out a random fraction of each class for testing.

    Parameters
    ----------
    X : array of shape (n, ...)
        A row for each example.
    y : array of shape (n,)
        The class of each row. If both come from pandas, they need the same index.
    rng : numpy.random.Generator or int
        A random generator, or a seed for one.
    held_out : float
        The fraction to hold out, from 0 to 1.

    Returns
    -------
    X_train, X_test, y_train, y_test : array
        The rows of each stay in their original order. An X from pandas gives two such.

    Examples
    --------
    >>> X_train, X_test, y_train, y_test = split(*iris(), rng=0, held_out=0.2)
    >>> X_train.shape, X_test.shape
    ((120, 4), (30, 4))
    """
    rows = np.atleast_1d(as_numbers(X, "X"))
    labels, rng = as_labels(y, "y", len(rows)), as_generator(rng)
    require_same_rows(names_of(X, 0), names_of(y, 0), "X and y")
    held_out = as_number(held_out, "held_out", 0, 1)
    is_test = np.zeros(len(rows), bool)
    for label in np.unique(labels):
        members = rng.permutation(np.flatnonzero(labels == label))
        is_test[members[: round(held_out * len(members))]] = True
    rows = getattr(X, "iloc", rows)  # so that a data frame keeps its columns' names
    return rows[~is_test], rows[is_test], labels[~is_test], labels[is_test]


def read_table(name: str) -> tuple[list[str], list[list[str]]]:
    """The header and the rows of one of the package's CSV files."""
    with (DATA / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        header, *rows = csv.reader(file)
    return header, rows


def _load(
    name: str,
    features: Sequence[str],
    classes: Sequence[object] | None,
    label: int = -1,
    measured: slice = slice(-1),
    label_type: type = str,
) -> tuple[Floats, Array]:
    """`X, y` from a table, in which `label` and `measured` say which columns to use."""
    header, rows = read_table(name)
    names = header[measured]
    rows = [row for row in rows if "NA" not in row[measured]]
    X = np.array([row[measured] for row in rows], dtype=float)
    y = np.array([label_type(row[label]) for row in rows])
    if features:
        columns = [names.index(as_choice(f, "features", names)) for f in features]
        X = X[:, columns if len(columns) > 1 else columns[0]]
    if classes is not None:
        known = np.unique(y).tolist()
        wanted = as_labels(np.atleast_1d(classes), "classes").tolist()  # type: ignore[arg-type]
        keep = np.isin(y, [as_choice(each, "classes", known) for each in wanted])
        X, y = X[keep], y[keep]
    return X, y
