"""Draw a frame with matplotlib, for print, for notebooks and for browsers without scripts."""

import textwrap
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lessons.figures.style import panels, styled
from lessons.figures.widgets.frames import Frame
from lessons.figures.widgets.marks import Boxes, Dots, Label, Line, Mark, Plot, Segments, Shape
from lessons.figures.widgets.sums import Settings, written

_PIXELS_PER_INCH = 100
_LETTER_WIDTH = 0.085  # inches
_LINE_HEIGHT = 0.22


@styled
def picture(frame: Frame, settings: Settings) -> Figure:
    """The frame's plots, one under another, between its readouts and its note."""
    readouts = [f"{name}: {written(text, settings)}" for name, text in frame.readouts.items()]
    unbroken = "     ".join(readout.replace(" ", "\N{NO-BREAK SPACE}") for readout in readouts)
    lines = textwrap.wrap(unbroken, 52, break_on_hyphens=False)
    note = [
        line
        for paragraph in written(frame.note, settings).splitlines()
        for line in textwrap.wrap(paragraph, 58, break_on_hyphens=False)
    ]
    names = [name for plot in frame.plots for name in plot.y.named_ticks().values()]
    figure, graphs = panels(
        [plot.height / _PIXELS_PER_INCH for plot in frame.plots],
        left=0.2 + _LETTER_WIDTH * max(map(len, names), default=0),
        top=0.4 + _LINE_HEIGHT * len(lines),
        bottom=0.55 + (0.1 + _LINE_HEIGHT * len(note) if note else 0),
        gap=0.95,
    )
    if lines:
        heading = "\n".join(lines).replace("\N{NO-BREAK SPACE}", " ")
        top = 1 - 0.05 / figure.get_figheight()
        figure.text(0.5, top, heading, ha="center", va="top", weight="bold", parse_math=False)
    if note:
        foot = 0.05 / figure.get_figheight()
        figure.text(0.03, foot, "\n".join(note), va="bottom", parse_math=False)
    for axes, plot in zip(graphs, frame.plots, strict=True):
        _set_up(axes, plot)
        for layer, mark in enumerate(plot.marks):
            _draw(axes, mark, settings, layer)
    return figure


def _set_up(axes: Axes, plot: Plot) -> None:
    for side, drawn, axis in (("bottom", axes.xaxis, plot.x), ("left", axes.yaxis, plot.y)):
        ticks = axis.named_ticks()
        drawn.set_ticks(list(ticks), list(ticks.values()), parse_math=False)
        axes.spines[side].set_visible(bool(ticks))
    axes.set(xlim=(plot.x.low, plot.x.high), ylim=(plot.y.low, plot.y.high))
    axes.set_xlabel(plot.x.label, parse_math=False)
    axes.set_ylabel(plot.y.label, parse_math=False, rotation=0, ha="left", va="bottom")
    axes.yaxis.set_label_coords(0, 1.03)
    if plot.same_scale:
        axes.set_aspect("equal")


def _draw(axes: Axes, mark: Mark, settings: Settings, layer: int) -> None:
    """Draw one mark. A handle is left out, since a picture cannot be dragged."""
    x, y, *ends = (np.broadcast_to(p.at(settings), mark.count) for p in mark.places.values())
    colour = mark.colours[0] if mark.colours else "none"
    look: dict[str, Any] = {"alpha": mark.opacity, "zorder": 1 + layer}
    match mark:
        case Line():
            dashes = "--" if mark.dashed else "-"
            axes.plot(x, y, color=colour, linewidth=mark.width, linestyle=dashes, **look)
        case Shape():
            axes.fill(x, y, color=colour, linewidth=0, **look)
        case Dots():
            face, rim = ("none", 1.3) if mark.hollow else (mark.colours, 0)
            area = np.square(mark.size)
            axes.scatter(x, y, area, facecolor=face, edgecolor=mark.colours, lw=rim, **look)
        case Segments():
            gaps = np.full(mark.count, np.nan)
            xs, ys = np.ravel([x, ends[0], gaps], "F"), np.ravel([y, ends[1], gaps], "F")
            axes.plot(xs, ys, color=colour, linewidth=mark.width, **look)
        case Boxes():
            width, height = ends[0] - x, ends[1] - y
            axes.bar(x, height, width, y, align="edge", color=colour, linewidth=0, **look)
        case Label():
            words = written(mark.text, settings)
            font = {"color": colour, "weight": "bold" if mark.bold else "normal"}
            axes.text(x[0], y[0], words, font, ha=mark.align, va="center", parse_math=False, **look)
