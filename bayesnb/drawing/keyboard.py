"""Keep the keys that are pressed in an explorer's controls away from the notebook."""

from pathlib import Path

import anywidget


class KeyGuard(anywidget.AnyWidget):
    """An unseen widget that turns JupyterLab's shortcuts off in the box that holds it."""

    _esm = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")

    def __init__(self) -> None:
        super().__init__(layout={"display": "none"})
