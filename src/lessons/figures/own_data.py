"""The workbook's pictures, which must cope with any names and any number of columns."""

import textwrap
from collections.abc import Iterable

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from lessons.figures.style import INK, MODEL, UNSEEN, panel, styled


def _label(name: str, width: int) -> str:
    """A reader's column name on two lines at most, with its dollar signs kept as text."""
    return textwrap.fill(name, width, max_lines=2, placeholder="…").replace("$", r"\$")


@styled
def weights_by_size(names: Iterable[str], weights: ArrayLike, target: str) -> Figure:
    """One bar for each weight, the largest at the top."""
    sizes = np.asarray(weights, dtype=float)
    order = np.argsort(np.abs(sizes))
    labels = np.array([_label(name, 20) for name in names])
    figure, axes = panel(0.36 * len(sizes) + 0.2, left=1.85, right=0.25, bottom=0.75)
    axes.barh(range(len(sizes)), sizes[order], color=MODEL, height=0.6)
    axes.set_yticks(range(len(sizes)), labels[order])
    axes.tick_params(axis="y", length=0, labelcolor=INK)
    axes.spines["left"].set_visible(False)
    axes.axvline(0, color=INK, lw=0.8)
    axes.set_xlabel(_label(f"change in predicted {target}", 34))
    return figure


@styled
def predicted_against_true(predictions: ArrayLike, answers: ArrayLike, target: str) -> Figure:
    """One dot for each held-out row. Perfect predictions would lie on the dashed line."""
    figure, axes = panel(3.1, left=1.1, bottom=0.75)
    axes.plot(answers, predictions, "o", color=UNSEEN, mew=0, alpha=0.7)
    middle = float(np.mean(np.asarray(answers)))
    axes.axline((middle, middle), slope=1, color=INK, lw=1, ls="--", label="no miss")
    axes.set(xlabel=_label(f"true {target}", 34), ylabel=_label(f"predicted {target}", 34))
    axes.legend()
    return figure
