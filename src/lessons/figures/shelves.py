"""The two weights as heaps on Trviksha's shelf, and the nudges that build them."""

from collections.abc import Mapping

from matplotlib.figure import Figure

from lessons.checks import Array
from lessons.figures.pebbles import heap, shelf
from lessons.figures.style import INK, STONE, WIDTH, sketch, styled

ROW = 1.4  # inches


@styled
def heaps_and_nudges(path: Array, passes: Mapping[str, int], worth: float) -> Figure:
    """One shelf for each named pass: both heaps as the pass finds them, and its nudge to each."""
    height = ROW * len(passes) + 0.3
    figure, axes = sketch(height)
    centres = [0.26 * WIDTH, 0.76 * WIDTH]
    for centre, name in zip(centres, ["Baseline", "Angle"], strict=True):
        axes.text(centre, height - 0.2, name, ha="center", weight="bold")
    for row, (name, number) in enumerate(passes.items(), start=1):
        level = height + 0.1 - row * ROW
        shelf(axes, 0.1, WIDTH - 0.1, level)
        axes.text(WIDTH / 2, level + 0.66, name, ha="center", style="italic")
        before, nudges = path[number - 1], path[number] - path[number - 1]
        for centre, weight, nudge in zip(centres, before, nudges, strict=True):
            left, right = centre - 0.58, centre + 0.66
            heap(axes, left, level, weight, worth=worth, size=9)
            heap(axes, right, level, nudge, worth=worth, colour=STONE, size=9)
            axes.annotate(
                "",
                (centre - 0.02, level + 0.2),
                (centre + 0.24, level + 0.2),
                arrowprops={"arrowstyle": "->", "color": INK},
            )
            axes.text(left, level - 0.27, f"heap {weight:.2f}", ha="center")
            axes.text(right, level - 0.27, f"nudge {nudge:+.2f}", ha="center")
    return figure
