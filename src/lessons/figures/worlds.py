"""How the numbers are made: the chosen draw among the unchosen ones."""

from collections.abc import Mapping

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from numpy.typing import ArrayLike

from lessons.figures.style import ERROR, INK, STONE, UNSEEN, panel, styled


@styled
def spread_of_worlds(worlds: Mapping[str, ArrayLike], chosen: Mapping[str, float]) -> Figure:
    """Give each experiment a histogram of its accuracies, with a stroke at the chosen draw's."""
    figure, axes = panel(0.68 * len(worlds), left=1.35, right=0.25, top=0.1)
    edges = np.arange(0.5005, 0.92, 0.005)
    counts = np.array([np.histogram(scores, edges)[0] for scores in worlds.values()])
    for row, (name, heights) in enumerate(zip(worlds, 0.8 * counts / counts.max(), strict=True)):
        axes.stairs(heights - row, edges, baseline=-row, fill=True, color=UNSEEN, alpha=0.55)
        axes.axhline(-row, color=STONE, lw=0.6)
        axes.plot([chosen[name]] * 2, [-row, 0.7 - row], color=INK, lw=2, solid_capstyle="butt")
    first = next(iter(worlds))
    axes.text(chosen[first], 0.74, "the course's draw", ha="center", va="bottom")
    axes.set_yticks(0.3 - np.arange(len(worlds)), list(worlds))
    axes.tick_params(axis="y", length=0, labelcolor=INK)
    axes.spines.left.set_visible(False)
    axes.set(xlim=(0.5, 0.9), ylim=(1 - len(worlds), 1.05), xlabel="accuracy on later patients")
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    return figure


@styled
def ten_against_twelve(ten: ArrayLike, twelve: ArrayLike, chosen: float) -> Figure:
    """Count the worlds by how far ten factors beat twelve in each."""
    leads = 100 * np.subtract(ten, twelve)
    figure, axes = panel(2.0, top=0.35)
    edges = np.arange(np.floor(min(leads.min(), -2)), np.ceil(leads.max()) + 1, 0.5) + 0.05
    axes.stairs(*np.histogram(leads, edges), fill=True, color=UNSEEN, alpha=0.55)
    for lead, words, colour, dashes in [
        (0, "a tie", ERROR, "--"),
        (100 * chosen, "the course's draw", INK, "-"),
    ]:
        axes.axvline(lead, color=colour, lw=2, ls=dashes)
        axes.text(lead, 1.04, words, ha="center", transform=axes.get_xaxis_transform())
    axes.set(xlabel="lead of ten factors over twelve (percentage points)", ylabel="worlds")
    return figure
