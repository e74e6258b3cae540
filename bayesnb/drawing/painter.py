"""Render a figure over and over, redrawing as little of it as is safe."""

import contextlib
from collections.abc import Callable, Iterator
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine

from bayesnb.drawing.figure import encode
from bayesnb.drawing.style import COLORS, DPI
from bayesnb.drawing.text import READOUT_SIZE, Label, readout_height, with_minus_signs


class Painter:
    """Keeps the rendered background, and lays over it what a drawing function adds.

    A function that does more than add to the axes, such as changing their limits or
    clearing them, gets the whole figure rendered for every frame. A frame's artists stay
    on the figure until the next frame, so that `savefig` saves what is on the screen.
    """

    def __init__(self, figure: Figure) -> None:
        self.figure, self.readout = figure, ""
        self._layout = figure.get_layout_engine()
        self._temporary: set[Artist] = set()
        # When a cell is run again, its figure may still hold another explorer's frame.
        if earlier := getattr(figure, "painter", None):
            earlier._remove_frame()
            self._layout, self._temporary = earlier._layout, earlier._temporary
        figure.painter = self  # type: ignore[attr-defined]
        self._axes: list[Axes] = figure.findobj(Axes)
        self._data_limits = {ax: ax.dataLim.frozen() for ax in self._axes}
        self.is_quick = all(ax.name != "3d" for ax in self._axes)
        self._background: Any = None
        self._fixed: list[Artist] = []
        self._readout_lines = -1

    def paint(self, draw: Callable[[], object], color: str) -> bytes:
        """The PNG of one frame. Text that `draw` returns goes above it, in `color`."""
        if self.is_quick and self._has_changed():  # it was saved or edited meanwhile
            self._render_background(self._readout_lines)
        with self._automatic_layout(), self.temporary_artists() as added:
            text = draw()
            self.readout = with_minus_signs(text) if isinstance(text, str) else ""
            lines = len(self.readout.splitlines())
            if lines <= self._readout_lines:
                self.is_quick = self.is_quick and self._has_only_added(added())
                self._add_readout(color)
                self._render_frame(added())
                return encode(self.figure)
        self._render_background(lines)  # at first, and if the text needs more room
        return self.paint(draw, color)

    @contextlib.contextmanager
    def temporary_artists(self) -> Iterator[Callable[[], list[Artist]]]:
        """Remove the last frame, and give a function that lists what the next one adds."""
        self._remove_frame()
        before = set(self._parts())

        def added() -> list[Artist]:
            return [artist for artist in self._parts() if artist not in before]

        try:
            yield added
        finally:
            self._temporary.update(a for a in added() if not self._is_heading(a))

    def _is_heading(self, artist: Artist) -> bool:
        """Matplotlib reuses a `suptitle`, and version 3.9 fails if it has been removed."""
        figure = self.figure
        headings = figure.get_suptitle(), figure.get_supxlabel(), figure.get_supylabel()
        return artist in [text for text in figure.texts if text.get_text() in headings]

    @contextlib.contextmanager
    def _automatic_layout(self) -> Iterator[None]:
        """The layout is off at other times, so that saving cannot move the axes."""
        self.figure.set_layout_engine(self._layout or "none")
        try:
            yield
        finally:
            self.figure.set_layout_engine("none")

    def _remove_frame(self) -> None:
        for artist in self._temporary.intersection(self._parts()):
            if colorbar := getattr(artist, "colorbar", None):
                colorbar.remove()
        for artist in self._temporary.intersection(self._parts()):
            with contextlib.suppress(NotImplementedError):  # a title, after ax.clear()
                artist.remove()
        self._temporary.clear()
        for ax, limits in self._data_limits.items():
            ax.containers.clear()
            ax.set_prop_cycle(color=COLORS)  # so that a line keeps its colour
            ax.dataLim.set(limits.frozen())  # so that open limits forget this frame

    def _add_readout(self, color: str) -> None:
        top_left = (0, 1)
        text = Label(top_left, self.readout, color, top_left, READOUT_SIZE, (8, -5))
        text.set_transform(self.figure.transFigure)
        self.figure.add_artist(text)

    def _render_frame(self, added: list[Artist]) -> None:
        canvas: Any = self.figure.canvas
        self._animate_spines(self.is_quick)
        if self.is_quick:
            canvas.restore_region(self._background)
            for artist in sorted([*added, *self._spines()], key=Artist.get_zorder):
                self.figure.draw_artist(artist)
        else:
            canvas.draw()

    def _render_background(self, readout_lines: int) -> None:
        self._remove_frame()
        self._animate_spines(True)
        canvas: Any = self.figure.canvas
        with self._automatic_layout():
            if isinstance(self._layout, ConstrainedLayoutEngine):
                strip = (
                    readout_height(readout_lines) / DPI / self.figure.get_figheight()
                )
                self._layout.set(rect=(0, 0, 1, 1 - strip))
                if any(ax.get_aspect() != "auto" for ax in self._axes):
                    self.figure.draw_without_rendering()  # such axes need a second pass
            canvas.draw()
        self._background = canvas.copy_from_bbox(canvas.get_renderer().bbox)
        self._readout_lines = readout_lines
        self._limits = [ax.viewLim.bounds for ax in self._axes]
        self._fixed = [a for a in self._parts() if not isinstance(a, Axes)]
        for artist in self._fixed:
            artist.stale = False  # Matplotlib sets it again when the artist changes

    def _has_changed(self) -> bool:
        return any(artist.stale for artist in self._fixed)

    def _has_only_added(self, added: list[Artist]) -> bool:
        return (
            [ax.viewLim.bounds for ax in self._axes] == self._limits
            and not self._has_changed()
            and set(self._fixed) <= set(self._parts())
            and all(a.axes in self._axes and not isinstance(a, Axes) for a in added)
        )

    def _parts(self) -> list[Artist]:
        owners: list[Artist] = [self.figure, *self._axes]
        return [artist for owner in owners for artist in owner.get_children()]

    def _spines(self) -> list[Artist]:
        return [s for ax in self._axes if ax.axison for s in ax.spines.values()]

    def _animate_spines(self, animated: bool) -> None:
        """Spines are left out of the background, to be drawn over what touches them."""
        for spine in self._spines():
            spine.set_animated(animated)
