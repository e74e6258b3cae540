"""Argument checks. Each raises a ValueError that names the argument and the cause."""

import numbers
import reprlib
from collections.abc import Collection, Hashable
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

if TYPE_CHECKING:
    from numpy.typing import ArrayLike as ArrayLike
    from numpy.typing import NDArray

    Floats = NDArray[np.float64]
    Array = NDArray[Any]
else:  # Shift+Tab would spell out NumPy's long definitions, so it gets just the names
    ArrayLike, Floats, Array = (
        type(name, (), {"__module__": "builtins"})
        for name in ("ArrayLike", "Floats", "Array")
    )
T = TypeVar("T")


def describe_item(value: object, index: tuple[int, ...]) -> str:
    """An item of an array and where it is, for an error message."""
    text = reprlib.repr(value.item() if isinstance(value, np.generic) else value)
    if text in ("nan", "None", "<NA>", "'NA'", "'nan'", "''"):
        text = f"a missing value ({text})"
    return f"{text} in row {index[0]} (counting from 0)" if index else text


def as_numbers(value: ArrayLike, name: str) -> Array:
    """An array of real numbers, in their own dtype and not copied if it is one."""
    if np.ma.is_masked(value):
        value = np.ma.filled(np.ma.asarray(value, dtype=float), np.nan)
    try:
        array = np.asarray(value)
    except (ValueError, TypeError):
        raise ValueError(f"{name} must have rows of equal length") from None
    if array.dtype.kind in "biuf":
        return array
    for index, item in np.ndenumerate(np.asarray(value, dtype=object)):
        if isinstance(item, (str, complex)) or not hasattr(item, "__float__"):
            found = describe_item(item, index)
            raise ValueError(f"{name} must hold real numbers, but has {found}")
    is_whole = array.size and all(
        isinstance(item, numbers.Integral) for item in array.flat
    )
    try:
        return array.astype("i8" if is_whole and np.abs(array).max() < 2**63 else "f8")
    except OverflowError:
        raise ValueError(f"{name} has a number that is too large for a float") from None


def require(good: Array, values: Array, rule: str, first_row: int = 0) -> None:
    """Raise a ValueError that states `rule` and the first value that is not `good`.

    If `values` is a block from a longer table, `first_row` says where it starts.
    """
    if not good.all():
        index = tuple(np.argwhere(~good)[0])
        place = (index[0] + first_row,) if index else ()
        raise ValueError(f"{rule}, but has {describe_item(values[index], place)}")


def require_shape(good: bool, array: Array, rule: str) -> None:
    """Raise a ValueError that states `rule` and the array's shape, unless it is `good`."""
    if not good:
        raise ValueError(f"{rule}, but has shape {array.shape}")


def as_floats(value: ArrayLike, name: str, ndim: int | None = None) -> Floats:
    """An array of finite floats, with `ndim` axes if that is given."""
    array = as_numbers(value, name).astype(float, copy=False)
    if ndim is not None:
        wanted = {0: "one number", 1: "a flat list of numbers"}.get(ndim, f"{ndim}-D")
        require_shape(array.ndim == ndim, array, f"{name} must be {wanted}")
    require(np.isfinite(array), array, f"{name} must be finite")
    return array


def as_number(
    value: ArrayLike, name: str, low: float = -np.inf, high: float = np.inf
) -> float:
    """One finite number from `low` to `high`."""
    number = float(as_floats(value, name, ndim=0))
    if not low <= number <= high:
        span = f"at least {low:g}" if high == np.inf else f"from {low:g} to {high:g}"
        raise ValueError(f"{name} must be {span}, but is {number:g}")
    return number


def as_integer(value: object, name: str, low: int = 0, high: int | None = None) -> int:
    """One whole number from `low` to `high`."""
    if isinstance(value, bool) or not isinstance(value, numbers.Integral):
        raise ValueError(f"{name} must be an integer, but is {reprlib.repr(value)}")
    number = int(value)
    if number < low or (high is not None and number > high):
        span = f"at least {low}" if high is None else f"from {low} to {high}"
        raise ValueError(f"{name} must be {span}, but is {number}")
    return number


def as_choice(value: T, name: str, choices: Collection[object]) -> T:
    """One of a few fixed values."""
    if not isinstance(value, Hashable) or value not in choices:
        listed = ", ".join(map(repr, choices))
        raise ValueError(
            f"{name} must be one of {listed}, but is {reprlib.repr(value)}"
        )
    return value


def as_instance(value: object, name: str, kind: type[T], example: str) -> T:
    """An object of one class, which `example` describes to the user."""
    if not isinstance(value, kind):
        raise ValueError(f"{name} must be {example}, but is {reprlib.repr(value)}")
    return value


def as_function(value: T, name: str) -> T:
    """Something that can be called."""
    if not callable(value):
        raise ValueError(
            f"{name} must be a function (its name, without brackets), "
            f"but is {reprlib.repr(value)}"
        )
    return value


def as_generator(rng: np.random.Generator | int) -> np.random.Generator:
    """A random generator, from itself or from a seed."""
    if isinstance(rng, np.random.Generator):
        return rng
    return np.random.default_rng(as_integer(rng, "rng (a Generator or a seed)"))


def as_labels(y: ArrayLike, name: str, rows: int | None = None) -> Array:
    """A flat array of class labels, none of them missing."""
    if np.ma.is_masked(y):
        y = np.ma.asarray(y).tolist()  # None where it is masked
    try:
        labels = np.asarray(y)
    except ValueError:
        raise ValueError(f"{name} must be a flat list of labels") from None
    count = "" if rows is None else f"{rows} "
    rule = f"{name} must be a flat list of {count}labels"
    require_shape(labels.ndim == 1 and rows in (None, len(labels)), labels, rule)
    if labels.dtype.kind == "O":
        known = [isinstance(label, (str, numbers.Real)) for label in labels]
        require(np.array(known), labels, f"{name} must hold words or numbers")
        labels = np.array(labels.tolist())
    if labels.dtype.kind in "fU":
        present = labels != "nan" if labels.dtype.kind == "U" else ~np.isnan(labels)
        require(present, labels, f"{name} must have a label in every row")
    return labels
