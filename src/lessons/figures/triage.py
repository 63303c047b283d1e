"""Chapter 6: sharing out a pass, and the two kinds of mistake that a threshold trades."""

from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from lessons.figures.style import (
    ERROR,
    INK,
    MODEL,
    PAPER,
    SICK,
    STONE,
    WIDTH,
    panel,
    sketch,
    styled,
)


@styled
def batches_combining(sizes: Sequence[int], nudges: Sequence[float], combined: float) -> Figure:
    """Show each batch as a tray of records that gives one nudge, and the nudges becoming one."""
    figure, axes = sketch(3.5)
    arrow = {"arrowstyle": "-|>", "color": INK, "lw": 1.3}
    middles = WIDTH * (np.arange(len(sizes)) + 0.5) / len(sizes)
    for middle, size, nudge in zip(middles, sizes, nudges, strict=True):
        axes.text(middle, 3.27, f"{size} records", ha="center")
        rows, columns = np.divmod(np.arange(size), 20)
        x, y = middle + 0.065 * (columns - 9.5), 3.12 - 0.065 * rows
        axes.plot(x, y, ".", ms=6, mew=0, color=STONE)
        axes.annotate("", (middle, 1.98), (middle, 2.36), arrowprops=arrow)
        axes.text(middle, 1.8, _signed(nudge), ha="center", color=MODEL, weight="bold", size=13)
        axes.annotate("", (2.6 + 0.3 * (middle - 2.6), 1.15), (middle, 1.7), arrowprops=arrow)
    box = {"boxstyle": "round,pad=0.45", "fc": "none", "ec": STONE, "lw": 1.5}
    axes.text(2.6, 0.95, "Drysska averages them, by batch size", ha="center", va="center", bbox=box)
    axes.annotate("", (2.6, 0.35), (2.6, 0.75), arrowprops=arrow)
    axes.text(2.6, 0.14, _signed(combined), ha="center", color=MODEL, weight="bold", size=15)
    return figure


@styled
def confusion_dots(caught: int, missed: int, false_alarms: int, cleared: int) -> Figure:
    """Give every patient a dot in one of four boxes. The two boxes of mistakes are tinted."""
    figure, axes = sketch(3.1)
    left, middle, right = 0.8, 2.9, 5.15
    top, between, bottom = 2.75, 1.05, 0.05
    for count, name, (x0, x1), (y0, y1), sick, wrong in [
        (caught, "caught", (middle, right), (between, top), True, False),
        (missed, "missed", (left, middle), (between, top), True, True),
        (false_alarms, "false alarms", (middle, right), (bottom, between), False, True),
        (cleared, "cleared", (left, middle), (bottom, between), False, False),
    ]:
        corners = ([x0, x1, x1, x0], [y0, y0, y1, y1])
        axes.fill(*corners, color=ERROR, alpha=0.13 * wrong, lw=0)
        axes.fill(*corners, fill=False, color=STONE, lw=1)
        axes.text(x0 + 0.13, y1 - 0.28, f"{count} {name}", weight="bold")
        rows, columns = np.divmod(np.arange(count), 8)
        look = {"color": SICK} if sick else {"color": STONE, "mfc": "none", "mew": 1.5}
        axes.plot(x0 + 0.22 + 0.25 * columns, y1 - 0.52 - 0.24 * rows, "o", ms=12, **look)
    for x, words in [((left + middle) / 2, "not flagged"), ((middle + right) / 2, "flagged")]:
        axes.text(x, top + 0.12, words, ha="center")
    for y, words in [((top + between) / 2, "sick"), ((between + bottom) / 2, "well")]:
        axes.text(left - 0.12, y, words, ha="right", va="center")
    return figure


@styled
def mistakes_by_threshold(
    thresholds: ArrayLike, missed: ArrayLike, false_alarms: ArrayLike, usual: float
) -> Figure:
    """Count both kinds of mistake at every threshold, with the `usual` one marked."""
    thresholds = np.asarray(thresholds)
    figure, axes = panel(left=0.75, top=0.35)
    axes.axvline(usual, color=STONE, lw=1)
    axes.text(usual, 1.03, f"threshold {usual}", ha="center", transform=axes.get_xaxis_transform())
    for counts, name, colour, dashes, end, side in [
        (np.asarray(missed), "sick, but missed", ERROR, "-", -1, "right"),
        (np.asarray(false_alarms), "false alarms", INK, "--", 0, "left"),
    ]:
        axes.plot(thresholds, counts, color=colour, ls=dashes)
        axes.plot(usual, np.interp(usual, thresholds, counts), "o", color=colour, ms=8, mec=PAPER)
        axes.annotate(
            name,
            (thresholds[end], counts[end]),
            (-8 if end else 8, 5),
            textcoords="offset points",
            ha=side,
            color=colour,
            weight="bold",
        )
    axes.margins(x=0, y=0.14)
    axes.set_ylim(bottom=0)
    axes.set(xlabel="Flag anyone whose prediction is above…", ylabel="Later patients")
    return figure


def _signed(number: float) -> str:
    return f"{number:+.3f}".replace("-", "−")
