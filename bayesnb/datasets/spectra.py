"""Real spectra, all at the same 81 wavelengths: 380 to 780 nm in steps of 5 nm."""

from typing import NamedTuple

import numpy as np

from bayesnb.arguments import Floats
from bayesnb.datasets.tables import read_table


class StandardCurves(NamedTuple):
    """The CIE's curves. Each has a row for each wavelength.

    Attributes
    ----------
    wavelength : array of shape (81,)
        In nm.
    photopic : array of shape (81,)
        The eye's sensitivity by day, V(λ), with a peak of 1.
    scotopic : array of shape (81,)
        The same by night, V′(λ).
    matching : array of shape (81, 3)
        The colour-matching functions x̄, ȳ and z̄.
    daylight : array of shape (81,)
        The power per nm of illuminant D65, scaled to 100 at 560 nm.
    tungsten : array of shape (81,)
        The same for illuminant A.
    """

    wavelength: Floats
    photopic: Floats
    scotopic: Floats
    matching: Floats
    daylight: Floats
    tungsten: Floats


def cie() -> StandardCurves:
    """The standard observer and two standard lamps, from 380 to 780 nm in steps of 5.

    Commission Internationale de l'Éclairage (CIE): V(λ) of 1924, V′(λ) of 1951, the 2°
    observer of 1931, and illuminants D65 and A. CC BY-SA 4.0.

    Returns
    -------
    StandardCurves
        A named tuple of arrays with 81 rows: `wavelength` in nm, the eye's sensitivity
        by day (`photopic`) and by night (`scotopic`), the three colour-matching
        functions (`matching`), and the power of two lamps (`daylight` and `tungsten`).

    Examples
    --------
    >>> curves = cie()
    >>> print(curves.wavelength[curves.photopic.argmax()])
    555.0
    """
    column = _columns("cie")
    return StandardCurves(
        column["wavelength_nm"],
        column["V_photopic"],
        column["V_scotopic"],
        np.column_stack([column["xbar"], column["ybar"], column["zbar"]]),
        column["D65"],
        column["A"],
    )


def color_checker() -> dict[str, Floats]:
    """The reflectances of the 24 patches of a ColorChecker chart.

    Measured by N. Ohta, and distributed with colour-science under its BSD-3 licence.

    Returns
    -------
    dict from str to array of shape (81,)
        Each patch by name, in reading order, at the same wavelengths as `cie`.

    Examples
    --------
    >>> list(color_checker())[-3:]
    ['neutral 5', 'neutral 3.5', 'black 2']
    """
    columns = _columns("colorchecker_ohta")
    del columns["wavelength_nm"]
    # The gray patches' names end with their optical density, in brackets.
    return {name.partition(" (")[0]: values for name, values in columns.items()}


def _columns(name: str) -> dict[str, Floats]:
    header, rows = read_table(name)
    return dict(zip(header, np.array(rows, float).T, strict=True))
