"""Controls in the house style. Any other ipywidgets control works as well."""

from collections.abc import Mapping, Sequence
from typing import Any

import ipywidgets as widgets

from bayesnb.arguments import as_choice, as_number


def _look(description: str) -> dict[str, Any]:
    """Two controls to a row."""
    return {
        "description": str(description),
        "style": {"description_width": "initial"},
        "layout": {"width": "340px", "margin": "2px 10px"},
    }


def slider(
    description: str, value: float, low: float, high: float, step: float = 1
) -> widgets.ValueWidget:
    """A slider from `low` to `high`. It gives integers if all four numbers are."""
    as_number(high, "high", as_number(low, "low"))
    as_number(value, "value", low, high)
    as_number(step, "step", 1e-9)
    numbers = {"value": value, "min": low, "max": high, "step": step}
    if all(isinstance(number, int) for number in numbers.values()):
        return widgets.IntSlider(**numbers, **_look(description))
    decimals = len(f"{step:.9f}".rstrip("0").partition(".")[2])
    look = _look(description) | {"readout_format": f".{decimals}f"}
    return widgets.FloatSlider(**numbers, **look)


def steps(
    description: str, value: Any, options: Sequence[Any] | Mapping[str, Any]
) -> widgets.ValueWidget:
    """A slider that stops only at the `options`: values, or a dict from label to value."""
    as_choice(value, "value", _values(options))
    return widgets.SelectionSlider(options=options, value=value, **_look(description))


def menu(
    description: str, options: Sequence[Any] | Mapping[str, Any], value: Any = None
) -> widgets.ValueWidget:
    """A drop-down list of `options`, which starts at `value` or else at the first."""
    values = _values(options)
    value = values[0] if value is None else as_choice(value, "value", values)
    return widgets.Dropdown(options=options, value=value, **_look(description))


def switch(description: str, value: bool = False) -> widgets.ValueWidget:
    """A tick box."""
    return widgets.Checkbox(value=bool(value), **_look(description))


def _values(options: Sequence[Any] | Mapping[str, Any]) -> list[Any]:
    if not isinstance(options, (Sequence, Mapping)) or not options:
        raise ValueError("options must be a list or a dict, and not empty")
    return list(options.values() if isinstance(options, Mapping) else options)
