"""The error of every possible stick, drawn as a landscape, and walks across it."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.transforms import Affine2D
from mpl_toolkits.mplot3d import Axes3D

from lessons.checks import Array
from lessons.descent import Descent
from lessons.figures.style import ERROR, INK, MODEL, PAPER, WIDTH, panel, panels, styled
from lessons.model import predict, squared_error


@dataclass(frozen=True)
class Bowl:
    """The error over all (baseline, angle) pairs. Every contour is the same ellipse, resized."""

    best: Array
    lowest: float
    stretch: Array

    @classmethod
    def of(cls, inputs: Array, truth: Array) -> "Bowl":
        """The bowl for predicting `truth` from one factor."""
        terms = np.column_stack([np.ones(len(inputs)), inputs])
        best = np.linalg.lstsq(terms, truth)[0]
        stretch = np.linalg.inv(np.linalg.cholesky(terms.T @ terms / len(terms))).T
        return cls(best, squared_error(predict(best, inputs), truth), stretch)

    def contour(self, error: float) -> Affine2D:
        """The transform that turns a circle of radius 1 into all the sticks with this error."""
        (a, c), (b, d) = self.stretch * np.sqrt(error - self.lowest)
        return Affine2D.from_values(a, b, c, d, *self.best)


def _shade(axes: Axes, bowl: Bowl, spacing: float, rings: int) -> None:
    """Draw contours that are evenly spaced on the ground, stronger where the error is higher."""
    circle = Path.unit_circle()
    hole = circle.transformed(Affine2D().scale(1, -1))  # Runs the other way round.
    contours = [bowl.contour(bowl.lowest + (spacing * ring) ** 2) for ring in range(1, rings + 2)]
    for ring, (inner, outer) in enumerate(pairwise(contours), start=1):
        band = Path.make_compound_path(circle.transformed(outer), hole.transformed(inner))
        tint = (ERROR, 0.34 * ring / rings)
        axes.add_artist(PathPatch(band, fc=tint, ec=(ERROR, 0.35), lw=0.5))


def _walk(axes: Axes, *coordinates: Array) -> None:
    axes.plot(*coordinates, "o-", color=MODEL, lw=2.2, ms=7, mec=PAPER, mew=0.6, gid="walk")


def _point_at(axes: Axes, words: str, place: Array, offset: tuple[float, float]) -> None:
    axes.annotate(
        words,
        (place[0], place[1]),
        xytext=offset,
        textcoords="offset points",
        ha="center",
        va="center",
        arrowprops={"arrowstyle": "-", "color": INK, "lw": 0.8, "shrinkB": 4},
    )


@styled
def error_map(inputs: Array, truth: Array, path: Array) -> Figure:
    """The error surface from above, for rescaled inputs, with the path of the weights."""
    figure, axes = panel(3.0)
    bowl = Bowl.of(inputs, truth)
    _shade(axes, bowl, spacing=0.6, rings=9)
    _walk(axes, *path.T)
    _point_at(axes, "Start", path[0], (14, 32))
    _point_at(axes, "First pass", path[1], (10, -34))
    _point_at(axes, "Lowest error", bowl.best, (0, 34))
    axes.set(xlim=(-0.5, 5.5), ylim=(-1, 3.1), aspect="equal")
    axes.set(xlabel="Baseline (for rescaled ages)", ylabel="Angle (for rescaled ages)")
    return figure


@styled
def error_bowl(inputs: Array, truth: Array, descent: Descent) -> Figure:
    """The error surface in three dimensions, cut off a little above the start of the walk."""
    figure = Figure(figsize=(WIDTH, 3.9))
    axes = Axes3D(figure, (-0.05, 0.06, 1, 0.98), computed_zorder=False)
    figure.add_axes(axes)
    bowl = Bowl.of(inputs, truth)
    around = np.linspace(0, 2 * np.pi, 49)
    circle = np.column_stack([np.cos(around), np.sin(around)])
    heights = bowl.lowest + np.linspace(0, 1, 10) ** 2 * (1.1 * descent.errors[0] - bowl.lowest)
    rings = np.array([bowl.contour(height).transform(circle) for height in heights])
    x, y, z = np.broadcast_arrays(rings[..., 0], rings[..., 1], heights[:, None])
    axes.plot_surface(x, y, z, rstride=1, cstride=48, color=ERROR, alpha=0.07, shade=False, lw=0)
    axes.plot_wireframe(x, y, z, rstride=1, cstride=4, color=ERROR, alpha=0.55, lw=0.6)
    _walk(axes, *descent.path.T, descent.errors)
    axes.text(*descent.path[0], 1.06 * descent.errors[0], "Start", ha="right", va="bottom")
    axes.set(xlabel="Baseline", ylabel="Angle", zlim=(0, heights[-1]))
    # A label on the upright axis itself would fall outside the figure.
    figure.text(0.85, 0.86, "Error", ha="center")
    axes.view_init(elev=20, azim=-58)
    axes.set_box_aspect((4, 4, 2.9), zoom=1.04)
    for axis in (axes.xaxis, axes.yaxis, axes.zaxis):
        axis.set_pane_color("none")
        axis.get_major_locator().set_params(nbins=3, steps=[1, 2, 4, 5, 10])
    axes.zaxis.get_major_ticks(1)
    axes.grid(False)
    return figure


@styled
def error_by_pass(errors: Array) -> Figure:
    """The error at the start and after each pass, with the first and last values written in."""
    figure, axes = panel(2.1)
    axes.plot(errors, "o-", color=ERROR)
    axes.text(0.3, errors[0], f"{errors[0]:.2f}", va="center")
    axes.text(len(errors) - 1, errors[-1] + 0.06 * errors[0], f"{errors[-1]:.2f}", ha="center")
    axes.set(xlabel="Passes", ylabel="Error", ylim=(0, 1.1 * errors[0]))
    return figure


@styled
def step_sizes(inputs: Array, truth: Array, walks: Mapping[str, Descent]) -> Figure:
    """Named walks from one start, seen from the side of a round bowl.

    On standard-scaled inputs each walk keeps to a straight line through the lowest point, so
    one slice through the bowl holds them all.
    """
    figure, stack = panels([1.0] * len(walks), gap=0.45)
    best = Bowl.of(inputs, truth).best
    start = next(iter(walks.values())).path[0]
    line = best + np.linspace(-1.7, 1.7, 41)[:, None] * (best - start)
    errors = [squared_error(predict(weights, inputs), truth) for weights in line]
    for axes, (name, descent) in zip(stack, walks.items(), strict=True):
        axes.fill_between(line[:, 0], errors, color=ERROR, alpha=0.15, lw=0)
        axes.plot(line[:, 0], errors, color=ERROR, lw=1.2)
        _walk(axes, descent.path[:, 0], descent.errors)
        _point_at(axes, "Start", np.array([start[0], descent.errors[0]]), (-30, -9))
        axes.set(title=name, ylabel="Error", ylim=(0, max(errors)), yticks=[], xticks=[])
        axes.margins(x=0)
    stack[-1].set_xlabel("The bowl, sliced along the walk")
    return figure


@styled
def valley_and_bowl(raw: Array, scaled: Array, truth: Array) -> Figure:
    """The same contours before and after scaling, at the same magnification in every direction."""
    figure, stack = panels([1.25, 2.5], gap=0.95)
    titles = ["Raw ages: a long valley", "Scaled ages: a round bowl"]
    for axes, inputs, title in zip(stack, [raw, scaled], titles, strict=True):
        bowl = Bowl.of(inputs, truth)
        _shade(axes, bowl, spacing=0.35, rings=4)
        axes.plot(*bowl.best, "x", color=INK, ms=7, mew=1.5)
        across, up = bowl.best
        reach = 4.0
        height = reach * axes.bbox.height / axes.bbox.width
        axes.set(xlim=(across - reach, across + reach), ylim=(up - height, up + height))
        axes.set(title=title, xlabel="Baseline", ylabel="Angle")
    return figure


@styled
def long_valley(inputs: Array, truth: Array, path: Array, close_up: int) -> Figure:
    """A walk on raw inputs: its first `close_up` passes magnified, and then all of it."""
    figure, (near, far) = panels([1.7, 1.9], left=0.75, gap=0.95)
    bowl = Bowl.of(inputs, truth)
    for axes in (near, far):
        _shade(axes, bowl, spacing=0.6, rings=12)
        axes.set(xlabel="Baseline", ylabel="Angle", ylim=(-0.015, 1.15 * path[:, 1].max()))
    _walk(near, *path[: close_up + 1].T)
    _point_at(near, "Start", path[0], (44, 2))
    near.set_title("Close up: from wall to wall")
    far.plot(*path.T, color=MODEL, gid="walk")
    far.plot(*path[-1], "o", color=MODEL, ms=7, mec=PAPER, mew=0.6)
    far.plot(*bowl.best, "x", color=INK, ms=8, mew=1.8)
    _point_at(far, f"After {len(path) - 1:,} passes", path[-1], (48, 36))
    _point_at(far, "Lowest error", bowl.best, (-6, -30))
    far.set(title="From afar: a crawl along the floor", xlim=(-0.08, 1.25 * bowl.best[0]))
    return figure
