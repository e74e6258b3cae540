"""Match labelled input (a dict, a Series or a data frame) by name, not by position."""

import reprlib
from collections.abc import Mapping
from typing import Any

import numpy as np

Names = list[Any]  # the names along one axis; empty if it has none


def axes_of(value: Any) -> list[Any]:
    """For each axis of `value`, its index, columns or keys, or else None."""
    if hasattr(value, "columns"):
        return [getattr(value, "index", None), value.columns]
    keys = value.keys() if hasattr(value, "keys") else None
    items = list(value.values()) if isinstance(value, Mapping) else value
    if isinstance(items, (list, tuple)):
        return [keys, *(axes_of(items[0]) if items else [])]
    return [keys] * getattr(value, "ndim", 0)


def names_of(value: Any, axis: int) -> Names:
    """The names along one axis of `value`, if it has that axis and they are given."""
    names = next(iter(axes_of(value)[axis:]), None)
    return [] if names is None else list(names)


def features_of(samples: Any) -> Names:
    """The names of a table's columns. A Series is one column, and has that one's name."""
    name = getattr(samples, "name", None)
    return [name] if isinstance(name, str) else names_of(samples, 1)


def with_names(values: Any, names: Names) -> Any:
    """The values as a dict, if there are names for them."""
    if len(set(names)) < len(names):
        raise ValueError(f"features' names must all differ, but are {names}")
    return dict(zip(names, values, strict=True)) if names else values


def aligned(value: Any, name: str, *wanted: Names) -> Any:
    """`value`, with each axis put in the order of the names that are `wanted` for it.

    Fewer lists than axes apply to the last axes, and extra lists are ignored. An axis
    stays as it is if it has no names, or if none are wanted.
    """
    axes = axes_of(value)
    wanted = (*[[]] * (len(axes) - len(wanted)), *wanted)[: len(axes)]
    if isinstance(value, Mapping) and wanted[0]:
        items = list(value.values())
        value = [items[i] for i in _positions(value, wanted[0], name)]
    if isinstance(value, (list, tuple)) and any(wanted[1:]):
        return [aligned(item, name, *wanted[1:]) for item in value]
    if hasattr(value, "shape"):
        for axis, (given, names) in enumerate(zip(axes, wanted, strict=True)):
            if given is not None and names and list(given) != names:
                value = np.asarray(value).take(_positions(given, names, name), axis)
    return value


def require_same_rows(first: Names, second: Names, both: str) -> None:
    """Refuse two indexes that differ, since either order could be the one meant."""
    if first and second and first != second:
        raise ValueError(
            f"{both} must have the same index, in the same order. Line them up "
            "with .reindex(), or use .to_numpy() to pair them by position"
        )


def require_one_order(named: Names, wanted: Names, both: str) -> None:
    """Refuse to reorder something that a plain list goes with: it may be in either order."""
    if named != wanted and set(named) == set(wanted):
        raise ValueError(
            f"{both}: only one of them names the classes, and not in the order {wanted}. "
            "Use that order, or name the classes in both"
        )


def _positions(given: Any, wanted: Names, name: str) -> list[int]:
    names, numbers = list(given), list(range(len(wanted)))
    if len(names) == len(set(names)) == len(wanted) and set(names) == set(wanted):
        return [names.index(each) for each in wanted]
    if names == numbers and not isinstance(given, Mapping):
        return names  # pandas numbers an axis that has no names
    advice = "Use the same names in every argument"
    if wanted == numbers:
        advice += ", as with labels=… or pd.DataFrame(posterior, columns=model.labels)"
    odd = [each for each in names if each not in wanted] or names
    raise ValueError(
        f"{name} must have just the names {reprlib.repr(wanted)}, once each, but has "
        f"{reprlib.repr(odd)}. {advice}; or give an array, which is read by position"
    )
