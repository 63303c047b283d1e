"""The stone grid: records as pebbles, a stick laid across them, and how far it misses."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from lessons.checks import Array
from lessons.figures.pebbles import strew
from lessons.figures.style import ERROR, INK, MODEL, STONE, panel, styled
from lessons.model import predict

AGES = (0, 82)
SCORES = (-0.3, 9.3)


def _grid(right: float = 0.15) -> tuple[Figure, Axes]:
    figure, axes = panel(3.0, left=0.55, right=right)
    axes.set(xlim=AGES, ylim=SCORES, xlabel="Age (years)", ylabel="Sickness score")
    return figure, axes


def _lay(axes: Axes, weights: ArrayLike, *, width: float = 3.5, alpha: float = 1) -> None:
    axes.plot(AGES, predict(weights, AGES), color=MODEL, lw=width, alpha=alpha, gid="stick")


def _join(axes: Axes, ages: Array, sickness: Array, weights: ArrayLike, width: float) -> None:
    """Join each pebble to the stick. One line broken by gaps keeps the picture small."""
    gaps = np.full(len(ages), np.nan)
    x = np.column_stack([ages, ages, gaps]).ravel()
    y = np.column_stack([sickness, predict(weights, ages), gaps]).ravel()
    axes.plot(x, y, color=ERROR, lw=width, solid_capstyle="butt", zorder=1.8, gid="misses")


@styled
def pebbles_on_grid(ages: Array, sickness: Array, marked: int) -> Figure:
    """Every record as a pebble, with guide lines to the record at position `marked`."""
    figure, axes = _grid()
    axes.grid()
    strew(axes, ages, sickness)
    age, score = ages[marked], sickness[marked]
    axes.plot([AGES[0], age, age], [score, score, SCORES[0]], color=INK, lw=1, ls="--")
    axes.plot(age, score, "o", ms=11, mfc="none", mew=1.6, color=INK)
    axes.text(2, score + 0.2, f"Age {age:g}, score {score:g}")
    return figure


@styled
def stick_as_two_numbers(weights: ArrayLike, years: int) -> Figure:
    """A stick with its baseline marked, and the height that it gains in so many years."""
    baseline, angle = np.asarray(weights)
    figure, axes = panel(2.3, left=0.55)
    axes.set(xlim=AGES, ylim=(0, 6.5), xlabel="Age (years)", ylabel="Predicted score")
    _lay(axes, weights)
    axes.plot(0, baseline, "o", ms=10, color=MODEL, clip_on=False, zorder=3)
    axes.text(3, baseline - 0.15, f"Baseline: it starts at {baseline:g}", va="top")
    young, old = 40, 40 + years
    low, high = predict(weights, [young, old])
    axes.plot([young, old, old], [low, low, high], color=INK, lw=1, ls="--")
    axes.text((young + old) / 2, low - 0.15, f"{years} years", ha="center", va="top")
    axes.text(old + 1.5, (low + high) / 2, f"up {high - low:.1f}", va="center")
    axes.text(young + 6, high + 0.2, f"Angle: {angle:g} a year", ha="right")
    return figure


@styled
def stick_and_misses(ages: Array, sickness: Array, weights: ArrayLike) -> Figure:
    """The pebbles and a stick, with an upright line for every miss."""
    figure, axes = _grid()
    _join(axes, ages, sickness, weights, width=0.7)
    strew(axes, ages, sickness)
    _lay(axes, weights)
    axes.text(0.02, 0.98, "Stick too low:\nnegative misses", va="top", transform=axes.transAxes)
    axes.text(0.99, 0.02, "Stick too high:\npositive misses", ha="right", transform=axes.transAxes)
    return figure


@styled
def misses_as_squares(ages: Array, sickness: Array, weights: ArrayLike) -> Figure:
    """A few records, each with a square whose side is its miss, labelled with its area."""
    figure, axes = _grid()
    across, up = axes.bbox.size
    years_per_point = (np.ptp(AGES) / across) / (np.ptp(SCORES) / up)
    for age, score, prediction in zip(ages, sickness, predict(weights, ages), strict=True):
        miss = prediction - score
        side = miss * years_per_point  # Its sign turns the square away from a rising stick.
        axes.add_patch(Rectangle((age, score), side, miss, fc=(ERROR, 0.22), ec=ERROR, lw=0.8))
        axes.annotate(
            f"{miss**2:.1f}",
            (age + side / 2, score),
            xytext=(0, -6 if miss > 0 else 6),
            textcoords="offset points",
            ha="center",
            va="top" if miss > 0 else "baseline",
        )
    _join(axes, ages, sickness, weights, width=2.2)
    _lay(axes, weights)
    axes.plot(ages, sickness, "o", ms=7, color=STONE)
    return figure


@styled
def sticks_by_pass(ages: Array, sickness: Array, sticks: Mapping[str, ArrayLike]) -> Figure:
    """Named sticks over the same pebbles, each drawn more strongly than the one before."""
    figure, axes = _grid(right=1.05)
    strew(axes, ages, sickness, size=6)
    for order, (name, weights) in enumerate(sticks.items(), start=1):
        share = order / len(sticks)
        _lay(axes, weights, width=1.2 + 2.3 * share**2, alpha=0.6 + 0.4 * share)
        axes.text(AGES[1] + 2, predict(weights, AGES)[1], name, va="center")
    return figure
