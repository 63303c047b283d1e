"""Numbers drawn as the office keeps them: heaps of pebbles on shelves."""

import math

import numpy as np
from matplotlib.axes import Axes
from matplotlib.path import Path
from matplotlib.transforms import ScaledTranslation
from numpy.typing import ArrayLike

from lessons.figures.style import MODEL, STONE


def _outline(turn: float) -> Path:
    """A smooth, lopsided oval. Each `turn` puts the lumps somewhere else."""
    around = np.linspace(0, 2 * np.pi, 7, endpoint=False) + turn
    radius = 1 + 0.1 * np.sin(3 * around + 5 * turn)
    corners = np.column_stack([radius * np.cos(around), 0.8 * radius * np.sin(around)])
    midpoints = (corners + np.roll(corners, -1, axis=0)) / 2
    curves = np.stack([corners, midpoints], axis=1).reshape(-1, 2)
    codes = [Path.MOVETO, *[Path.CURVE3] * len(curves), Path.CLOSEPOLY]
    return Path(np.vstack([midpoints[-1], curves, midpoints[-1]]), codes)


SHAPES = [_outline(turn) for turn in (0.2, 1.5, 2.9)]


def strew(axes: Axes, x: ArrayLike, y: ArrayLike, *, colour: str = STONE, size: float = 7) -> None:
    """Put one pebble, `size` points wide, at each place on a graph."""
    axes.plot(x, y, ls="", marker=SHAPES[0], ms=size, mew=0, color=colour, alpha=0.7)


def heap(
    axes: Axes,
    x: float,
    y: float,
    number: float,
    *,
    worth: float,
    colour: str = MODEL,
    size: float = 10,
) -> None:
    """Pile up `number` on the point (x, y), in pebbles that are each `worth` so much.

    What is left over becomes one smaller pebble, and a negative number is drawn hollow.
    A heap of n pebbles is about sqrt(2n) pebbles wide, each of `size` points.
    """
    amount = round(abs(number) / worth, 1)
    count = math.ceil(amount)
    base = math.ceil((math.sqrt(8 * count + 1) - 1) / 2)
    places = np.array(
        [
            (column - (base - row - 1) / 2, 0.4 + 0.7 * row)
            for row in range(base)
            for column in range(base - row)
        ]
    )
    whole, left_over = int(amount), amount % 1
    groups = [
        (places[first : whole : len(SHAPES)], shape, 1.0) for first, shape in enumerate(SHAPES)
    ]
    groups.append((places[whole:count], SHAPES[0], math.sqrt(left_over)))
    foot = ScaledTranslation(x, y, axes.transData)  # type: ignore[arg-type]
    inches = axes.figure.dpi_scale_trans + foot
    for group, shape, width in groups:
        if len(group):
            across, up = group.T
            axes.plot(
                across * size / 72,
                (up - 0.35 * (1 - width)) * size / 72,  # A small pebble sits lower.
                transform=inches,
                linestyle="",
                marker=shape,
                markersize=size * width,
                markeredgewidth=0.9 if number < 0 else 0,
                markerfacecolor="none" if number < 0 else colour,
                color=colour,
                clip_on=False,
            )


def shelf(axes: Axes, left: float, right: float, y: float) -> None:
    """Draw a stone slab whose top is at height `y`, for heaps to stand on."""
    thickness = 5
    lowered = ScaledTranslation(0, -thickness / 2 / 72, axes.figure.dpi_scale_trans)
    axes.plot(
        [left, right],
        [y, y],
        transform=axes.transData + lowered,
        linewidth=thickness,
        color=STONE,
        alpha=0.55,
        clip_on=False,
    )
