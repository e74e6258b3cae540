"""One engine for every explorer: a fixed background, and a little drawing on top."""

import contextlib
import html
import threading
from collections.abc import Callable
from typing import Any

import ipywidgets as widgets
from matplotlib.figure import Figure

from bayesnb.arguments import as_function, as_instance
from bayesnb.drawing.figure import Picture
from bayesnb.drawing.keyboard import KeyGuard
from bayesnb.drawing.painter import Painter
from bayesnb.drawing.style import INK, RED

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


class Explorer(Picture):
    """A picture with controls.

    Parameters
    ----------
    figure : matplotlib.figure.Figure
        Whatever is on it already is the background, and is rendered once.
    draw : function
        It is called with each control's value, by name, whenever one changes. What it
        adds to the axes lasts for one frame, and text that it returns is written above
        them. It may also change or clear what is there, or leave the limits open, but
        each frame is then several times slower.
    alt : str
        What the picture shows, for a reader who cannot see it.
    **controls : widgets
        One for each argument of `draw`: from `controls`, or any other from ipywidgets.

    Attributes
    ----------
    figure : matplotlib.figure.Figure
        `explorer.figure.savefig("name.png", dpi=300)` saves the frame on the screen.
    draw : function
    alt : str
    controls : dict from name to widget
        Set a control's `value` to move it.
    error : Exception or None
        What `draw` raised for the current frame, if anything.

    Examples
    --------
    >>> from bayesnb import plots
    >>> from bayesnb.explorers import controls
    >>> figure, ax = plots.canvas(xlim=(0, 1), ylim=(0, 2))
    >>> def draw(slope):
    ...     ax.plot([0, 1], [0, slope])
    ...     return f"y = {slope:.1f} x"
    >>> line = Explorer(figure, draw, slope=controls.slider("slope", 1, 0, 2, 0.1))
    >>> line.controls["slope"].value = 1.5
    >>> line.readout, line.error
    ('y = 1.5 x', None)
    """

    def __init__(
        self,
        figure: Figure,
        draw: Callable[..., str | None],
        /,
        alt: str = "A picture with controls",
        **controls: widgets.ValueWidget,
    ) -> None:
        super().__init__(figure, alt)
        self.draw = as_function(draw, "draw")
        self.controls = {
            name: as_instance(
                each, name, widgets.ValueWidget, "a control, like a slider"
            )
            for name, each in controls.items()
        }
        self.error: Exception | None = None
        self._lock = threading.RLock()  # JupyterLab may call back on another thread
        self._painter = Painter(figure)
        self._image = widgets.Image(format="png")
        self._message = widgets.HTML(layout={"display": "none"})
        width = f"{round(figure.bbox.width)}px"
        panel = widgets.Box(
            [*controls.values(), KeyGuard()],
            layout={"flex_flow": "row wrap", "max_width": width},
        )
        self._widget = widgets.VBox(
            [panel, self._image, self._message], layout={"align_items": "flex-start"}
        )
        self._refresh()
        for control in controls.values():
            control.observe(self._refresh, "value")

    @property
    def frame(self) -> bytes:
        """The current picture, as the bytes of a PNG file."""
        return bytes(self._image.value)

    @property
    def readout(self) -> str:
        """The text above the current picture."""
        return self._painter.readout

    def _refresh(self, change: object = None) -> None:
        with self._lock:
            values = {name: control.value for name, control in self.controls.items()}
            try:
                self._paint(lambda: self.draw(**values), INK)
                self.error = None
            except Exception as error:  # JupyterLab hides errors in callbacks
                self.error = error
                # This fails too if the figure itself cannot be rendered.
                with contextlib.suppress(Exception):
                    self._paint(lambda: f"No picture: {type(self.error).__name__}", RED)
            self._message.value = _explain(self.error)
            self._message.layout.display = None if self.error else "none"

    def _paint(self, draw: Callable[[], object], color: str) -> None:
        self._image.value = self._painter.paint(draw, color)

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = super()._repr_mimebundle_()
        data[WIDGET_VIEW] = self._widget._repr_mimebundle_()[WIDGET_VIEW]
        # The save hook drops the view from outputs with this mark, and keeps the PNG.
        return data, metadata | {"bayesnb": {"explorer": True}}


def _explain(error: Exception | None) -> str:
    if error is None:
        return ""
    if isinstance(error, NotImplementedError) and not str(error):
        return "This picture needs your function. Write it, then run both cells again."
    return f"<pre>{html.escape(f'{type(error).__name__}: {error}')}</pre>"
