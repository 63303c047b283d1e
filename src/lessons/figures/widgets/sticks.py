"""The widgets of chapters 1 to 3: lay the stick, watch the tablet lay it, and choose its step."""

import math
from collections.abc import Sequence

import numpy as np

from lessons.checks import Array
from lessons.descent import Descent, descend, gradient
from lessons.figures.style import ERROR, INK, MODEL, STONE
from lessons.figures.surface import Bowl
from lessons.figures.widgets.controls import Choice, Knob, Slider
from lessons.figures.widgets.frames import Frame
from lessons.figures.widgets.marks import (
    Axis,
    Dots,
    Handle,
    Label,
    Line,
    Mark,
    Plot,
    Segments,
    Shape,
)
from lessons.figures.widgets.sums import Numbers, Sum, follow, mean_square
from lessons.figures.widgets.widget import Widget
from lessons.model import predict
from lessons.scaling import standard_scale

STEP_SIZES = (
    *(0.0001, 0.0002, 0.0004, 0.0006, 0.0008, 0.0009, 0.001, 0.003, 0.01, 0.03),
    *(0.05, 0.1, 0.2, 0.4, 0.6, 0.8, 1, 1.2, 1.4, 1.6, 1.8, 1.9, 2.1),
)
_SETTLED = 1.01  # times the lowest error


def stick(ages: Array, sickness: Array) -> Widget:
    """Move the angle and the baseline. The misses and the place on the error surface follow."""
    bowl = Bowl.of(ages, sickness)
    goal = math.ceil(100 * _SETTLED * bowl.lowest) / 100
    oldest = ages.max()
    baselines, angles = (
        Axis("Baseline", -1, 5),
        Axis("Angle (more orange is more error)", -0.02, 0.12),
    )

    def draw(angle: Sum, baseline: Sum) -> Frame:
        predictions = follow(lambda weights: predict(weights, ages), [baseline, angle])
        error = mean_square(predictions - sickness)
        tip = baseline + angle * oldest
        stick = [
            Line([0, oldest], [baseline, tip], width=4),
            Handle(0, baseline, lambda _, y: {"baseline": y, "angle": (tip - y) / oldest}),
            Handle(oldest, tip, lambda _, y: {"angle": (y - baseline) / oldest}),
        ]
        place = [
            Dots(baseline, angle, size=10),
            Handle(baseline, angle, lambda x, y: {"baseline": x, "angle": y}),
        ]
        surface = Plot([*_contours(bowl, 0.45), *place], baselines, angles, height=190)
        plots = [_records(ages, sickness, predictions, stick), surface]
        return Frame(plots, {"Error": f"{error:.2f}"}, met=error < goal)

    return Widget(
        draw,
        {
            "angle": Knob("Angle", angles.low, angles.high, step=0.001, start=0.01),
            "baseline": Knob("Baseline", baselines.low, baselines.high, step=0.05, start=4.5),
        },
        task=f"Drag the ends of the stick, or the sliders, until the error is below {goal:.2f}.",
        success="No stick does much better. Your dot is on the lowest ground of the map.",
    )


def descent(
    ages: Array,
    sickness: Array,
    *,
    step_size: float = 0.6,
    passes: int = 10,
    start: Sequence[float] | None = None,
) -> Widget:
    """Play the descent on standard-scaled ages. `start` is a baseline and angle on that scale."""
    scale = standard_scale(ages)
    inputs = scale.apply(ages)
    walk = descend(inputs, sickness, step_size=step_size, passes=passes, start=start)
    nudges = np.append(np.inf, abs(np.diff(walk.path, axis=0)).max(axis=1))
    tiny = 10.0 ** math.ceil(math.log10(max(nudges[-1], 0.001)))
    contours = _contours(Bowl.of(inputs, sickness), 0.5)
    baselines, angles = _around(walk.path, "Baseline (rescaled)", "Angle (rescaled)")

    def arithmetic(done: int) -> str:
        if done == 0:
            return "No passes yet. Press Step to see the first one worked out."
        before, after = walk.path[done - 1 : done + 1]
        slopes = gradient(before, inputs, sickness)
        sums = [
            f"{_signed(old)} − {step_size:g} × ({_signed(slope)}) ≈ {_signed(new)}"
            for old, slope, new in zip(before, slopes, after, strict=True)
        ]
        return (
            f"Average miss: {_signed(slopes[0])}\nNew baseline: {sums[0]}\n"
            f"Average of miss × rescaled age: {_signed(slopes[1])}\nNew angle: {sums[1]}"
        )

    def draw(done: int) -> Frame:
        raw = scale.raw_weights(walk.path[done])
        ends = np.array([0, ages.max()])
        # Every frame has as many points as the whole path, so that the newest stretch can grow.
        so_far = walk.path[np.minimum(np.arange(passes + 1), done)]
        route = [
            Dots(*_columns(walk.path), size=6, hollow=True),
            Line(*_columns(so_far)),
            Dots(*_columns(so_far), size=6),
            Dots(*_columns(so_far[-1:]), size=13),
        ]
        words = f"{_signed(raw[0], 2)} + {_signed(raw[1])} × age"
        stick = [
            Line(ends, predict(raw, ends), width=4),
            Label(0, 0.95 * sickness.max(), words, colour=MODEL, align="left", bold=True),
        ]
        return Frame(
            [
                _records(ages, sickness, predict(raw, ages), stick, height=215),
                Plot([*contours, *route], baselines, angles, height=215, same_scale=True),
            ],
            {
                "Bigger nudge": f"{nudges[done]:.4f}" if done else "None",
                "Error": f"{walk.errors[done]:.2f}",
            },
            note=arithmetic(done),
            met=nudges[done] < tiny,
        )

    return Widget(
        draw,
        {"done": Slider("Passes", range(passes + 1), start=1, play=True)},
        task=f"Step until both nudges are smaller than {tiny:g}. Guess first: how many passes?",
        success=f"It took {np.argmax(nudges < tiny)} passes. Flat ground gives tiny nudges.",
    )


def valley(ages: Array, sickness: Array, *, passes: int = 30) -> Widget:
    """Choose a step size, and raw or scaled ages: the walk crawls, settles, zigzags or explodes."""
    quick = 3
    columns = {False: ages, True: standard_scale(ages).apply(ages)}
    bowls = {scaled: Bowl.of(inputs, sickness) for scaled, inputs in columns.items()}
    contours = {scaled: _contours(bowl, 0.6) for scaled, bowl in bowls.items()}
    (raw_baseline, raw_angle), (baseline, angle) = bowls[False].best, bowls[True].best
    views = {
        False: (
            Axis("Baseline", -0.1 * raw_baseline, 1.25 * raw_baseline),
            Axis("Angle", -0.5 * raw_angle, 3.3 * raw_angle),
        ),
        True: (
            Axis("Baseline", -0.25 * baseline, 2.25 * baseline),
            Axis("Angle", angle - 0.85 * baseline, angle + 0.85 * baseline),
        ),
    }

    shares = Axis("Angle (solid), baseline (dashed)", -0.8, 3, ticks={0: "Start", 1: "Best"})

    def draw(scaled: bool, step_size: float) -> Frame:
        bowl = bowls[scaled]
        walk = descend(
            columns[scaled], sickness, step_size=step_size, passes=passes, may_explode=True
        )
        # Far off the plot, an exploding walk is not worth storing.
        path = walk.path[: 1 + np.count_nonzero(walk.errors[:-1] < 100 * walk.errors[0])]
        route = [
            Dots(*_columns(bowl.best[None]), size=11, hollow=True, colour=INK),
            Label(bowl.best[0], 1.6 * bowl.best[1], "Lowest"),
            Line(*_columns(path), width=1.6),
            Dots(*_columns(path), size=5.5),
        ]
        baseline_share, angle_share = _columns(path / bowl.best)
        progress = [
            Line([0, passes], 1, colour=STONE, width=1),
            Line(np.arange(len(path)), angle_share, width=1.6),
            Line(np.arange(len(path)), baseline_share, colour=INK, width=2, dashed=True),
        ]
        (settled,) = np.nonzero(walk.errors < _SETTLED * bowl.lowest)
        verdict, reason = _verdict(walk, settles=len(settled) > 0)
        last = walk.errors[-1]
        return Frame(
            [
                Plot([*contours[scaled], *route], *views[scaled], same_scale=scaled),
                Plot(progress, Axis("Passes", 0, passes), shares, height=175),
            ],
            {
                "The walk": verdict,
                "Last error": f"{last:,.2f}" if last < 1e4 else "Huge",
                "Settled": f"Pass {settled[0]}" if len(settled) else "No",
            },
            note=reason,
            met=any(settled <= quick),
        )

    return Widget(
        draw,
        {
            "scaled": Choice("Ages", {"Raw": False, "Scaled": True}),
            "step_size": Slider("Step size", STEP_SIZES, start=0.0002),
        },
        task=f"Make it crawl, zigzag and explode. Then make it settle within {quick} passes.",
        success="Scaled ages make a round bowl, where one step size suits both weights.",
    )


def _verdict(walk: Descent, settles: bool) -> tuple[str, str]:
    if walk.errors[-1] > walk.errors[0]:
        return "Explodes", "Each step overshoots, and lands higher up the far side."
    first, second = np.diff(walk.path[:3], axis=0)
    if first @ second < -1e-9 * (first @ first):
        end = "In the end it settles." if settles else "The bottom is still some way off."
        return "Zigzags", f"Steps overshoot, but land lower down the far side. {end}"
    if settles:
        return "Settles", f"The error gets within {_SETTLED - 1:.0%} of the lowest there is."
    return "Crawls", "Every step goes downhill, but the bottom is still some way off."


def _records(
    ages: Array, sickness: Array, predictions: Numbers, stick: Sequence[Mark], height: float = 240
) -> Plot:
    marks = [
        Segments(ages, sickness, ages, predictions, colour=ERROR, opacity=0.45),
        Dots(ages, sickness, size=5.5, colour=STONE, opacity=0.9),
        *stick,
    ]
    across = Axis("Age (years)", -0.04 * ages.max(), 1.04 * ages.max())
    return Plot(marks, across, Axis("Sickness score", -1, sickness.max() + 0.5), height)


def _contours(bowl: Bowl, spacing: float) -> list[Mark]:
    """Tint all that lies outside each contour. The tints pile up where the error is high."""
    around = np.linspace(0, 2 * np.pi, 49)
    far_and_backwards = 30 * np.array([[1, 0], [0, -1], [-1, 0], [0, 1], [1, 0]])
    outside = np.vstack([np.column_stack([np.cos(around), np.sin(around)]), far_and_backwards])
    contours = [bowl.contour(bowl.lowest + (spacing * ring) ** 2) for ring in range(1, 10)]
    return [
        Shape(*_columns(contour.transform(outside)), colour=ERROR, opacity=0.06)
        for contour in contours
    ]


def _around(path: Array, across: str, up: str) -> tuple[Axis, Axis]:
    """Axes that hold a whole path, with room to see the bowl about its end."""
    margin = 0.3 * np.ptp(path, axis=0).max()
    low, high = path.min(axis=0) - margin / 3, path.max(axis=0) + margin
    return Axis(across, low[0], high[0]), Axis(up, low[1], high[1])


def _columns(points: Array) -> tuple[Array, Array]:
    return points[:, 0], points[:, 1]


def _signed(number: float, places: int = 3) -> str:
    return f"{number:z.{places}f}".replace("-", "−")
