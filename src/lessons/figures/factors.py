"""Chapter 4: many weights at once, as they learn and as they sit on the wall."""

import math
from collections.abc import Collection, Mapping, Sequence

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from numpy.typing import ArrayLike

from lessons.figures.pebbles import heap, shelf
from lessons.figures.style import INK, MODEL, PAPER, STONE, UNSEEN, WIDTH, panel, sketch, styled

HEAPS_ON_A_SHELF = 4


@styled
def weights_by_pass(names: Sequence[str], path: ArrayLike, stress: Collection[str]) -> Figure:
    """Draw a line for each weight, named at its end. Those in `stress` stand out."""
    path = np.asarray(path, dtype=float)
    height = 3.6
    figure, axes = panel(height, right=1.35)
    axes.axhline(0, color=STONE, lw=0.8, ls=":")
    axes.locator_params(axis="y", nbins=7)
    last = len(path) - 1
    levels = _spread_out(path[-1], gap=0.19 * np.ptp(path) * 1.1 / height)
    for name, weights, level in zip(names, path.T, levels, strict=True):
        strong = name in stress
        colour = MODEL if strong else STONE
        axes.plot(weights, color=colour, lw=2.4 if strong else 1.2)
        axes.annotate(
            name.replace("_", " "),
            (last, weights[-1]),
            (1.07 * last, level),
            va="center",
            color=MODEL if strong else INK,
            weight="bold" if strong else "normal",
            arrowprops={"arrowstyle": "-", "color": colour, "lw": 0.6, "relpos": (0, 0.5)},
        )
    axes.set(xlim=(0, last), xlabel="Passes", ylabel="Weight (points of sickness)")
    return figure


@styled
def accuracy_by_pass(accuracies: ArrayLike, marked: Sequence[int], age_alone: float) -> Figure:
    """Follow accuracy from pass 0, printing it at the `marked` passes."""
    accuracies = np.asarray(accuracies, dtype=float)
    figure, axes = panel(left=0.8, right=0.3)
    axes.axhline(age_alone, color=STONE, lw=1.2, ls="--")
    axes.text(0.5, age_alone + 0.006, f"age alone, {age_alone:.0%}", va="bottom")
    axes.plot(accuracies, color=UNSEEN)
    for number in marked:
        point = (number, accuracies[number])
        axes.plot(*point, "o", color=UNSEEN, ms=9, mec=PAPER, clip_on=False)
        at_end = number == len(accuracies) - 1
        axes.annotate(
            f"{point[1]:.0%}",
            point,
            (-20, 9) if at_end else (7, -13),
            textcoords="offset points",
            weight="bold",
        )
    axes.set(xlim=(0, len(accuracies) - 1), ylim=(0.5, 0.9), xlabel="Passes")
    axes.set_ylabel("Accuracy on later patients")
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    return figure


@styled
def pebble_wall(models: Mapping[str, Mapping[str, float]], worth: float) -> Figure:
    """Shelve each model under its heading, with a heap for each of its named weights."""
    heading, storey = 0.3, 1.0
    shelves = sum(math.ceil(len(weights) / HEAPS_ON_A_SHELF) for weights in models.values())
    level = heading * len(models) + storey * shelves
    figure, axes = sketch(level)
    bay = (WIDTH - 0.2) / HEAPS_ON_A_SHELF
    for title, weights in models.items():
        axes.text(0.1, level - 0.05, title, va="top", weight="bold")
        level -= heading
        named = list(weights.items())
        for first in range(0, len(named), HEAPS_ON_A_SHELF):
            row = named[first : first + HEAPS_ON_A_SHELF]
            level -= storey
            ledge = level + 0.42
            shelf(axes, 0.15, 0.05 + bay * len(row), ledge)
            for place, (name, weight) in enumerate(row):
                middle = 0.1 + bay * (place + 0.5)
                heap(axes, middle, ledge, weight, worth=worth, size=11)
                axes.text(middle, ledge - 0.12, name.replace("_", " "), ha="center", va="top")
    return figure


def _spread_out(levels: ArrayLike, gap: float) -> list[float]:
    """Raise labels just enough to keep each a `gap` above the one below it."""
    spread = [float(level) for level in np.ravel(levels)]
    floor = -math.inf
    for index in np.argsort(spread):
        spread[index] = floor = max(spread[index], floor + gap)
    return spread
