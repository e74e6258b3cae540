"""An explorer's picture, made the way `interact` with inline Matplotlib makes it.

For each move that is a new figure with new ticks, the drawing, and IPython's own
`print_figure`. The comparison favours `interact`: the background's artists and data are reused,
there is no layout pass, and text and images keep this package's quick artists.
"""

import ipywidgets
from IPython.core.pylabtools import print_figure
from IPython.display import Image, display
from matplotlib.figure import Figure


def inline_png(explorer, values):
    figure = explorer.figure
    Figure().subplots(1, len(figure.axes))
    for ax in figure.axes:
        ax.xaxis.reset_ticks()
        ax.yaxis.reset_ticks()
        ax.spines[:].set_animated(False)
    with explorer._painter.temporary_artists():
        figure.text(0.01, 0.99, explorer.draw(**values) or "", va="top")
        return print_figure(figure, "png")


def interactive(explorer):
    """The explorer's controls and picture, run by `interact`."""
    for control in explorer.controls.values():
        control.unobserve(explorer._refresh, "value")
    return ipywidgets.interactive(
        lambda **values: display(Image(inline_png(explorer, values))),
        **explorer.controls,
    )
