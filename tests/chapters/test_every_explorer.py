"""What must hold for each explorer, whichever chapter it belongs to."""

import inspect
import io
import itertools
from xml.etree import ElementTree

import ipywidgets as widgets
import numpy as np
import pytest
from PIL import Image

from bayesnb import explorers
from tests.drawing.saved import blurred_difference, saved, saved_pixels
from tests.pictures import pixels_of

EXPLORERS = [
    pytest.param(function, id=f"{function.__module__.split('.')[-1][:4]}-{name}")
    for name, function in inspect.getmembers(explorers, inspect.isfunction)
]


def extremes(control):
    if isinstance(control, widgets.Checkbox):
        return [False, True]
    if hasattr(control, "options"):
        options = control.options
        values = list(options.values() if isinstance(options, dict) else options)
        is_slider = isinstance(control, widgets.SelectionSlider)
        return [values[0], values[-1]] if is_slider else values
    return [control.min, control.max]


@pytest.mark.parametrize("make", EXPLORERS)
def test_every_control_works_through_its_extremes(make):
    explorer = make()
    first = explorer.frame
    assert explorer.error is None
    assert len(explorer.alt) > 30
    assert Image.open(io.BytesIO(first)).width <= 720
    start = {name: control.value for name, control in explorer.controls.items()}
    assert start

    def move(values):
        for name, value in values.items():
            explorer.controls[name].value = value
            assert explorer.error is None, (values, explorer.error)
            assert "nan" not in explorer.readout.split(), values
        return explorer.frame

    for name, control in explorer.controls.items():
        frames = {move({name: value}) for value in [*extremes(control), start[name]]}
        assert len(frames) > 1, f"{name} changes nothing"
    corners = list(itertools.product(*map(extremes, explorer.controls.values())))
    for index in np.random.default_rng(0).permutation(len(corners))[:16]:
        move(dict(zip(start, corners[index], strict=True)))
    assert move(start) == first, "the picture depends on the way to it"
    assert explorer._painter.is_quick, "draw does more than add to the axes"


@pytest.mark.parametrize("make", EXPLORERS)
def test_two_copies_share_no_state(make):
    moved, still = make(), make()
    before = still.frame
    assert moved.frame == before
    for control in moved.controls.values():
        control.value = extremes(control)[-1]
    still._refresh()
    assert still.frame == before


@pytest.mark.parametrize("make", EXPLORERS)
def test_a_saved_figure_is_the_frame_on_the_screen(make):
    explorer = make()
    control = next(iter(explorer.controls.values()))
    control.value = extremes(control)[-1]
    # On the screen, a frame's tints lie over the background's lines and labels.
    assert blurred_difference(saved_pixels(explorer), pixels_of(explorer)) < 60
    texts = ElementTree.fromstring(saved(explorer, format="svg")).itertext()
    lines = {text.replace("\N{NO-BREAK SPACE}", " ") for text in texts}
    assert set(explorer.readout.splitlines()) <= lines
    control.value = extremes(control)[0]
    assert explorer._painter.is_quick, "saving has made the later frames slow"
