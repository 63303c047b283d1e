"""Chapter 7: the weighted sum as a layer, and what each added column is worth."""

from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Circle
from numpy.typing import ArrayLike

from lessons.figures.style import INK, MODEL, STONE, UNSEEN, panel, sketch, styled


@styled
def connected_layer(names: Sequence[str], weights: ArrayLike, output: str) -> Figure:
    """Join each input to the output by a line that bears its weight. The baseline comes first."""
    baseline, *slopes = np.asarray(weights, dtype=float)
    height = 0.62 * len(names) + 0.6
    figure, axes = sketch(height)
    levels = height - 0.65 - 0.62 * np.arange(len(names))
    centre = np.array([3.75, levels.mean()])

    for x, heading in [(0.85, "inputs"), (2.15, "weights"), (4.7, "output")]:
        axes.text(x, height - 0.2, heading, ha="center", weight="bold")
    for name, slope, level in zip(names, slopes, levels, strict=True):
        start = np.array([1.6, level])
        along = (centre - start) / np.linalg.norm(centre - start)
        axes.text(1.38, level, name, ha="right", va="center")
        axes.add_patch(Circle((1.6, level), 0.12, color=STONE, alpha=0.7, lw=0))
        ends = np.array([start + 0.2 * along, centre - 0.44 * along])
        axes.plot(*ends.T, color=MODEL, lw=1.8)
        x, y = start + 0.55 * along
        label = f"× {slope:.1f}".replace("-", "−")
        axes.text(x, y + 0.15, label, ha="center", weight="bold")

    x, y = centre
    arrow = {"arrowstyle": "-|>", "color": INK, "lw": 1.4}
    axes.add_patch(Circle((x, y), 0.34, fill=False, color=INK, lw=1.4))
    axes.text(x, y, "add", ha="center", va="center")
    axes.annotate("", (x, y - 0.36), (x, y - 0.85), arrowprops=arrow | {"color": MODEL})
    axes.text(x, y - 0.9, f"bias {baseline:.1f}", ha="center", va="top", weight="bold")
    axes.annotate("", (x + 0.7, y), (x + 0.36, y), arrowprops=arrow)
    axes.text(x + 0.72, y, output.replace(" ", "\n"), va="center")
    return figure


@styled
def error_by_column(names: Sequence[str], trained: ArrayLike, unseen: ArrayLike) -> Figure:
    """Pair the error on the class with the error on new students, as each column joins."""
    figure, axes = panel(0.68 * len(names), left=1.25, top=0.45)
    places = np.arange(len(names))
    for errors, shift, label, fill, rim in [
        (trained, -0.2, "the class", "none", STONE),
        (unseen, 0.2, "new students", UNSEEN, UNSEEN),
    ]:
        bars = axes.barh(places + shift, errors, 0.32, label=label, fc=fill, ec=rim, lw=1.4)
        axes.bar_label(bars, fmt="%.1f", padding=3)
    axes.set_yticks(places, names)
    axes.tick_params(axis="y", length=0, labelcolor=INK)
    axes.invert_yaxis()
    axes.margins(x=0.14)
    axes.set_xlabel("Error (marks, squared)")
    axes.legend(ncols=2, loc="lower left", bbox_to_anchor=(0, 1), borderpad=0)
    return figure
