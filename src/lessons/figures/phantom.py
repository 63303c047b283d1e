"""Chapter 5: factors that look useful in the records and mislead outside them."""

from collections.abc import Collection, Mapping
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch
from matplotlib.ticker import PercentFormatter
from numpy.typing import ArrayLike

from lessons.figures.style import ERROR, INK, PAPER, STONE, UNSEEN, panel, sketch, styled


@styled
def accuracy_by_model(
    accuracies: Mapping[str, float], misled: Collection[str], decimals: int = 0
) -> Figure:
    """Give each model a dot on one accuracy axis. The `misled` models get a cross instead."""
    figure, axes = panel(0.55 * len(accuracies), left=1.75, right=0.25, top=0.05)
    for row, (name, accuracy) in enumerate(accuracies.items()):
        marker, colour = ("X", ERROR) if name in misled else ("o", UNSEEN)
        axes.plot(accuracy, row, marker, color=colour, ms=13, mec=PAPER)
        axes.annotate(
            f"{accuracy:.{decimals}%}",
            (accuracy, row),
            (0, 9),
            textcoords="offset points",
            ha="center",
            weight="bold",
        )
    axes.set_yticks(range(len(accuracies)), list(accuracies))
    axes.tick_params(axis="y", length=0, labelcolor=INK, labelsize=11)
    axes.grid(axis="y", alpha=0.4)
    axes.spines.left.set_visible(False)
    axes.set(ylim=(len(accuracies) - 0.55, -0.65), xlabel="Accuracy on later patients")
    axes.set_xlim(min(accuracies.values()) - 0.03, max(accuracies.values()) + 0.02)
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    return figure


@styled
def roof_and_wealth() -> Figure:
    """Show wealth causing both the roof and the food, and only the food reaching sickness."""
    figure, axes = sketch(3.0)
    places = {
        "wealth": (2.6, 2.55),
        "stone roof": (0.95, 1.5),
        "better food": (4.25, 1.5),
        "less sickness": (2.6, 0.4),
    }
    boxes = {}
    for name, (x, y) in places.items():
        boxes[name] = FancyBboxPatch(
            (x - 0.55, y - 0.1),
            1.1,
            0.2,
            boxstyle="round,pad=0.14",
            fill=False,
            color=STONE,
            lw=1.5,
            ls=":" if name == "wealth" else "-",
        )
        axes.add_patch(boxes[name])
        axes.text(x, y, name, ha="center", va="center", weight="bold")
    cause = {"arrowstyle": "-|>", "color": INK, "lw": 1.6, "mutation_scale": 16}
    company = {"arrowstyle": "-", "color": ERROR, "lw": 2, "ls": (0, (3, 2))}
    for start, end, look in [
        ("wealth", "stone roof", cause),
        ("wealth", "better food", cause),
        ("better food", "less sickness", cause),
        ("stone roof", "less sickness", company),
    ]:
        ends = {"patchA": boxes[start], "patchB": boxes[end], "shrinkA": 5, "shrinkB": 5}
        axes.annotate("", places[end], places[start], arrowprops=look | ends)
    axes.text(3.4, 2.6, "not in the records", va="center", style="italic")
    axes.text(1.65, 2.08, "buys", ha="right")
    axes.text(3.55, 2.08, "buys")
    axes.text(3.55, 0.8, "causes")
    axes.text(1.55, 0.9, "only goes\nalong with", ha="right", va="top", color=ERROR, weight="bold")
    return figure


@styled
def sickness_by_number(
    numbers: ArrayLike,
    sickness: ArrayLike,
    villages: ArrayLike,
    later_numbers: ArrayLike,
    later_sickness: ArrayLike,
    believed: ArrayLike,
) -> Figure:
    """Set average sickness beside the model's line. `believed` is its baseline and slope."""
    numbers, sickness, villages = np.asarray(numbers), np.asarray(sickness), np.asarray(villages)
    later_numbers, later_sickness = np.asarray(later_numbers), np.asarray(later_sickness)
    baseline, slope = np.asarray(believed)
    edge, end = numbers.max(), later_numbers.max()
    figure, axes = panel(3.0, top=0.35)
    axes.axvspan(0, edge, color=STONE, alpha=0.1, lw=0)
    for village in np.unique(villages):
        own = villages == village
        axes.plot(numbers[own][[0, -1]] + [12, -12], [sickness[own].mean()] * 2, color=STONE, lw=5)
    newest = villages == villages[-1]
    axes.text(edge - 8, sickness[newest].mean() + 0.1, "newest\nvillage", ha="right", va="bottom")
    for group in np.array_split(np.arange(len(later_numbers)), 5):
        level = later_sickness[group].mean()
        axes.plot(later_numbers[group][[0, -1]] + [12, -12], [level] * 2, color=UNSEEN, lw=5)
    for span, dashes in [(np.array([0, edge]), "-"), (np.array([edge, end]), "--")]:
        axes.plot(span, baseline + slope * span, color=ERROR, ls=dashes)
    bold: dict[str, Any] = {"weight": "bold", "va": "center"}
    top = baseline + slope * end
    axes.text(0.87 * end, top, "what the model\nexpects", ha="right", color=ERROR, **bold)
    low = later_sickness.mean() - 0.5
    axes.text((edge + end) / 2, low, "what happened", ha="center", color=UNSEEN, **bold)
    for middle, words in [(edge / 2, "the records"), ((edge + end) / 2, "later patients")]:
        axes.text(middle, 1.03, words, ha="center", transform=axes.get_xaxis_transform())
    axes.set(xlim=(0, end), ylim=(low - 0.4, top + 0.35), xlabel="Patient number")
    axes.set_ylabel("Average sickness score")
    return figure
