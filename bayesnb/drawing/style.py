"""The house style: colours that colour-blind readers can tell apart, and class looks."""

import re
from typing import Any, NamedTuple

from matplotlib.colors import to_rgb

# From Okabe and Ito's palette, with the orange darkened so that it reads as text.
BLUE, ORANGE, GREEN, PURPLE, RED = "#0072b2", "#cc7a00", "#009e73", "#b8609a", "#c43c00"
INK, GRAY, LIGHT_GRAY = "#222222", "#6b6b6b", "#d9d9d9"

FISH_AXES: dict[str, Any] = {"xlabel": "lightness x₁", "ylabel": "length x₂ (dm)"}

WIDTH = 720  # pixels: fits beside JupyterLab's file browser on a laptop
DPI = 100


class Look(NamedTuple):
    """How a class is drawn. The line and the marker repeat what the colour says."""

    color: str
    linestyle: str
    marker: str

    @property
    def tint(self) -> tuple[float, float, float]:
        """The colour, pale enough to lie behind curves and text."""
        red, green, blue = (1 - 0.17 * (1 - part) for part in to_rgb(self.color))
        return red, green, blue


LOOKS = (
    Look(BLUE, "-", "o"),
    Look(ORANGE, "--", "^"),
    Look(GREEN, "-.", "s"),
    Look(PURPLE, ":", "D"),
    Look(RED, "-", "v"),
    Look(GRAY, "--", "P"),
)
COLORS = [look.color for look in LOOKS]
# Curves that belong to no class do not borrow the first two classes' colours.
NEUTRAL_LOOKS = (
    Look(INK, "-", "o"),
    Look(PURPLE, "--", "D"),
    Look(GREEN, "-.", "s"),
    Look(RED, ":", "v"),
    Look(GRAY, "--", "P"),
)
_CLASS_NAMES = (
    ("sea bass", "ω₁", "adelie", "benign", "setosa", "digit 3"),
    ("salmon", "ω₂", "gentoo", "malignant", "versicolor", "digit 8"),
    ("trout", "ω₃", "chinstrap", "virginica"),
    ("ω₄",),
    ("ω₅",),
)


def named_look(name: object) -> Look | None:
    """The look of the one class that `name` mentions, or else None.

    Only whole words count, and not those that follow "not", "non" or "no".

    >>> [named_look(name) == LOOKS[1] for name in ("P(salmon | x)", "not salmon")]
    [True, False]
    """
    words = " ".join(re.findall(r"[^\W_]+|¬", str(name).lower()))
    words = re.sub(r"(\b(not|non|no)|¬) (an? )?\S+", "|", words)
    found = [
        look
        for look, names in zip(LOOKS, _CLASS_NAMES, strict=False)
        if re.search(rf"\b({'|'.join(names)})s?\b", words)
    ]
    return found[0] if len(found) == 1 else None


def looks_of(names: list[str]) -> list[Look]:
    """A look for each name: its class's if it mentions one, or else a neutral one.

    >>> [look.color for look in looks_of(["decide salmon", "total"])] == [ORANGE, INK]
    True
    """
    looks = [named_look(name) for name in names]
    taken = {look.color for look in looks if look}
    spare = [look for look in NEUTRAL_LOOKS if look.color not in taken] * len(names)
    return [look or spare.pop(0) for look in looks]
