"""Let a student's own function drive a picture."""

import copy
from collections.abc import Callable
from typing import Any

from bayesnb.arguments import Floats, as_floats


def result_of(
    function: Callable[..., Any], *arguments: Any, shape: tuple[int, ...]
) -> Floats:
    """Call `function` on copies of the arguments, and require numbers of this shape."""
    result = as_floats(function(*copy.deepcopy(arguments)), "your function's result")
    if result.shape != shape:
        raise ValueError(
            f"your function's result must have shape {shape}, but has {result.shape}"
        )
    return result
