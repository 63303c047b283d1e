"""The widget of chapter 7: a knob for each column, and a button that turns them all downhill."""

import math

import numpy as np

from lessons.checks import Array
from lessons.datasets import ATTENDANCE_EDGES, SLEEP_EDGES
from lessons.descent import descend
from lessons.figures.style import ERROR, MODEL, STONE
from lessons.figures.widgets.controls import Control, Knob, Tick
from lessons.figures.widgets.frames import Button, Frame
from lessons.figures.widgets.marks import Axis, Dots, Label, Mark, Plot, Segments
from lessons.figures.widgets.sums import Sum, follow, mean_square
from lessons.figures.widgets.widget import Widget
from lessons.model import predict
from lessons.scaling import standard_scale
from lessons.table import Table
from lessons.training import train

_NAMES = {"studied": "Studied", "slept": "Slept", "attendance": "Attendance", "number": "Number"}
_SHADES = ("#a9d0f5", "#4a9be3", "#0b4f8f")  # MODEL, from pale to dark
_SIZES = (7, 10.5, 14)
_SETTINGS_OF_A_KNOB = 100
_STEP_SIZE = 0.25
_PASSES_SHOWN = [1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 20, 35]


def knob_lab(students: Table, new_students: Table) -> Widget:
    """Tick columns to add knobs, turn them by hand, or let gradient descent turn them."""
    scores, hours = students["score"], students["studied"]
    best = train(students, list(_NAMES), "score", passes=100, scaling=standard_scale)
    goal = math.ceil(1.2 * best.descent.errors[-1])
    shades = [_SHADES[group] for group in np.digitize(students["slept"], SLEEP_EDGES)]
    sizes = [_SIZES[group] for group in np.digitize(students["attendance"], ATTENDANCE_EDGES)]
    across = Axis("Hours studied", -0.3, hours.max() + 0.4)
    up = Axis("Exam score: real (rings), predicted (dots)", 5, 112)

    def draw(*, use_slept: bool, use_attendance: bool, use_number: bool, **knobs: Sum) -> Frame:
        ticked = [True, use_slept, use_attendance, use_number]
        columns = [name for name, on in zip(_NAMES, ticked, strict=True) if on]
        used = {name: knobs[name] for name in ["baseline", *columns]}

        def predicted(table: Table) -> Sum:
            return follow(lambda weights: predict(weights, table[columns]), list(used.values()))

        predictions = predicted(students)
        error = mean_square(predictions - scores)
        new_error = mean_square(predicted(new_students) - new_students["score"])
        marks = [
            Segments(hours, scores, hours, predictions, colour=ERROR, opacity=0.6),
            Dots(hours, scores, size=6, colour=STONE, hollow=True),
            Dots(
                hours,
                predictions,
                colour=shades if use_slept else MODEL,
                size=sizes if use_attendance else 9,
                trail=True,
            ),
            *_key(across, use_slept, use_attendance),
        ]
        terms = [f"{used[name]:+ .2f} × {name}" for name in columns]
        combinations = _in_words(_SETTINGS_OF_A_KNOB ** len(used))
        return Frame(
            [Plot(marks, across, up, height=250)],
            {"Error": f"{error:.1f}", "On new students": f"{new_error:.1f}"},
            note=(
                f"score = {used['baseline']:.1f} {' '.join(map(_unbroken, terms))}\n"
                f"At {_SETTINGS_OF_A_KNOB} settings a knob, {len(used)} knobs have "
                f"{combinations} combinations."
            ),
            met=error < goal,
            buttons=[_walk_downhill(students[columns], scores, used)],
        )

    controls: dict[str, Control] = {
        "use_slept": Tick("Slept"),
        "use_attendance": Tick("Attendance"),
        "use_number": Tick("Student number"),
        "baseline": Knob("Baseline", -20, 100, step=0.5, start=50),
    }
    for name, label in _NAMES.items():
        # At either end, a knob spreads the predictions about as widely as the real scores.
        reach = float(f"{np.ptp(scores) / np.ptp(students[name]):.1g}")
        controls[name] = Knob(label, -reach, reach, step=10 ** math.floor(math.log10(reach / 30)))
    return Widget(
        draw,
        controls,
        task=f"Tick columns and turn knobs until the error is below {goal}. Stuck? Walk downhill.",
        success="Now walk with and without the student number. Does it help?",
    )


def _walk_downhill(inputs: Array, truth: Array, knobs: dict[str, Sum]) -> Button:
    """Real descent, from wherever the reader has left the knobs.

    On squared error, the weights after any pass are a weighted sum of the starting weights. So
    a few descents here give the path from every start, and the page runs no optimiser.
    """
    scale = standard_scale(inputs)

    def path(start: Array) -> Array:
        walk = descend(
            scale.apply(inputs),
            truth,
            step_size=_STEP_SIZE,
            passes=_PASSES_SHOWN[-1],
            start=scale.scaled_weights(start),
        )
        return np.array([scale.raw_weights(weights) for weights in walk.path[_PASSES_SHOWN]])

    weights = follow(path, list(knobs.values()))
    places = np.arange(weights.size).reshape(-1, len(knobs))
    stops = [dict(zip(knobs, map(weights.row, stop), strict=True)) for stop in places]
    return Button("Walk downhill", stops)


def _key(across: Axis, shaded: bool, sized: bool) -> list[Mark]:
    """Say what shade and size mean, along the foot of the plot, once they mean something."""
    spots = across.low + (across.high - across.low) * np.array([0.03, 0.065, 0.11, 0.145])
    half = (across.high - across.low) * 0.45
    key: list[Mark] = []
    if shaded:
        key += [Dots(spots[:3], 13, size=10, colour=_SHADES)]
        key += [Label(spots[3], 13, "slept more", align="left")]
    if sized:
        key += [Dots(spots[:3] + half, 13, size=_SIZES)]
        key += [Label(spots[3] + half, 13, "attended more", align="left")]
    return key


def _unbroken(text: str) -> str:
    return text.replace(" × ", "\N{NO-BREAK SPACE}×\N{NO-BREAK SPACE}")


def _in_words(number: int) -> str:
    thousands = (len(str(number)) - 1) // 3
    return f"{number // 1000**thousands} {['thousand', 'million', 'billion'][thousands - 1]}"
