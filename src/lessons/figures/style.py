"""The look that every figure shares: its colours, its size and its margins.

A drawing function is marked ``@styled`` and starts from `panel`, `panels` or `sketch`.
Margins are fixed, in inches, because automatic layout draws a figure twice.
"""

from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from typing import ParamSpec

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

# Each colour means one thing. The hues follow Okabe and Ito's colour-blind palette, and are
# mid-tones that show on a light or a dark page. Never let hue work alone: in grey print they
# are alike, and without green cones UNSEEN and SICK are close to STONE. Add a label, a dash or
# a marker shape.
MODEL = "#1673c4"
"""The model: the stick, the weights, their path and what they predict."""
ERROR = "#d55e00"
"""Being wrong: misses, the error and its surface, mistakes, a false pattern."""
UNSEEN = "#009e73"
"""Cases that the model was not trained on, and scores measured on them."""
SICK = "#cc79a7"
"""People who fell ill. Those who stayed well are hollow and grey."""

INK = "#222222"
"""Words and arrows."""
STONE = "#777777"
"""The records that the model learns from, shelves, and anything that is only context."""
PAPER = "#ffffff"
"""The page itself, for a rim that lifts a marker off what lies under it."""

WIDTH = 5.2
"""Inches. At this width the text is still readable when the figure is shrunk to a phone."""

_SHEET = matplotlib.rc_params_from_file(
    Path(__file__).with_name("course.mplstyle"), use_default_template=False
)

Arguments = ParamSpec("Arguments")


def styled(draw: Callable[Arguments, Figure]) -> Callable[Arguments, Figure]:
    """Make a drawing function use the course's style sheet, leaving other figures alone."""

    @wraps(draw)
    def draw_in_style(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Figure:
        with matplotlib.rc_context(_SHEET):
            figure = draw(*args, **kwargs)
            # Most ticks are made only when the figure is saved, as copies of the first one.
            for axes in figure.axes:
                if axes.axison:
                    axes.xaxis.get_major_ticks(1)
                    axes.yaxis.get_major_ticks(1)
        return figure

    return draw_in_style


def panels(
    heights: Sequence[float],
    *,
    left: float = 0.65,
    right: float = 0.15,
    top: float = 0.35,
    bottom: float = 0.55,
    gap: float = 0.65,
) -> tuple[Figure, list[Axes]]:
    """Stack one graph for each height, from the top down. All lengths are in inches."""
    total = top + sum(heights) + gap * (len(heights) - 1) + bottom
    figure = Figure(figsize=(WIDTH, total))
    ceiling = total - top
    for height in heights:
        floor = ceiling - height
        axes = figure.add_axes(
            (left / WIDTH, floor / total, (WIDTH - left - right) / WIDTH, height / total)
        )
        axes.locator_params(nbins=5, steps=[1, 2, 5, 10])
        ceiling = floor - gap
    return figure, figure.axes


def panel(
    height: float = 2.7,
    *,
    left: float = 0.65,
    right: float = 0.15,
    top: float = 0.15,
    bottom: float = 0.55,
) -> tuple[Figure, Axes]:
    """Make one graph, `height` inches tall inside its margins. A title needs ``top=0.35``."""
    figure, (axes,) = panels([height], left=left, right=right, top=top, bottom=bottom)
    return figure, axes


def sketch(height: float) -> tuple[Figure, Axes]:
    """Make a blank sheet for a diagram, measured in inches from its bottom left corner."""
    figure, axes = panel(height, left=0, right=0, top=0, bottom=0)
    axes.set(xlim=(0, WIDTH), ylim=(0, height))
    axes.set_axis_off()
    return figure, axes
