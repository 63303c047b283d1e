"""The widgets of chapters 4 to 6: one patient's sum, the choice of factors, and the queue."""

import itertools
import math
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from lessons.checks import Array
from lessons.datasets import GUESSES, SEVEN, THRESHOLD, TWELVE
from lessons.figures.style import ERROR, INK, MODEL, SICK, STONE, UNSEEN
from lessons.figures.widgets.controls import Knob, Slider, Tick
from lessons.figures.widgets.frames import Frame
from lessons.figures.widgets.marks import (
    Axis,
    Boxes,
    Dots,
    Handle,
    Label,
    Line,
    Mark,
    Plot,
    Segments,
)
from lessons.figures.widgets.sums import Sum, follow, when
from lessons.figures.widgets.widget import Widget
from lessons.scoring import accuracy, confusion
from lessons.table import Table
from lessons.training import Model, train

YesOrNo = NDArray[np.bool_]

_DOTS_IN_A_ROW = 11


def weighted_sum(
    model: Model, records: Table, *, patient: int = 0, threshold: float = THRESHOLD
) -> Widget:
    """Change the factors of one row of `records`, and see each term, the score and the flag."""
    factors = model.factors
    baseline, weights = model.descent.weights[0], model.descent.weights[1:]
    old = round(0.9 * records["age"].max(), -1)
    highest = baseline + (model.inputs(records) * weights).max(axis=0).sum()
    scores = Axis("Running total", 0, 1.15 * highest)
    names = ["Baseline", *(_name(factor) for factor in factors), "Score"]
    rows = -np.arange(len(names))
    down = Axis("", rows[-1] - 0.6, 1.4, ticks=dict(zip(rows.tolist(), names, strict=True)))

    def draw(**knobs: Sum) -> Frame:
        values = follow(lambda raw: model.scale.apply([raw]) * weights, list(knobs.values()))
        terms = [Sum.of(baseline), *(values.row(place) for place in range(len(factors)))]
        totals = list(itertools.accumulate(terms))
        score = totals[-1]
        marks = [
            Boxes(0, rows[::2] - 0.5, scores.high, rows[::2] + 0.5, colour=STONE, opacity=0.08),
            Boxes([Sum.of(0), *totals[:-1]], rows[:-1] - 0.3, totals, rows[:-1] + 0.3, opacity=0.5),
            Segments(totals, rows[:-1] + 0.3, totals, rows[1:] - 0.3, colour=MODEL, width=1.5),
            Dots(totals, rows[:-1], size=7),
            Boxes(0, rows[-1] - 0.3, score, rows[-1] + 0.3),
            Line(threshold, [down.low, 0.5], colour=INK, width=1, dashed=True),
            Label(threshold, 1, "Threshold"),
            *(
                Label(scores.high, row, f"{term:+.2f}", align="right")
                for row, term in zip(rows[:-1], terms, strict=True)
            ),
            Label(scores.high, rows[-1], f"{score:.2f}", align="right", bold=True),
        ]
        return Frame(
            [Plot(marks, scores, down, height=290)],
            {"Score": f"{score:.2f}", "Patient": when(score > threshold, "Flagged", "Not flagged")},
            met=(score < threshold) & (knobs["age"] > old),
        )

    def knob(factor: str) -> Knob:
        column = records[factor]
        step = 1 if (column == column.round()).all() else 0.01
        return Knob(_name(factor), column.min(), column.max(), step, start=column[patient])

    return Widget(
        draw,
        {factor: knob(factor) for factor in factors},
        task=f"Make up a patient older than {old:g} whom the model does not flag.",
        success="Age pushes the score up, but the other factors can outweigh it.",
    )


def switchboard(
    records: Table,
    later: Table,
    *,
    passes: int = 30,
    guesses: Mapping[str, float] = GUESSES,
    threshold: float = THRESHOLD,
) -> Widget:
    """Tick the five new factors. Each choice is trained on `records` and tried on `later`."""
    new = [factor for factor in TWELVE if factor not in SEVEN]
    tables = (records, later)
    predictions = {}
    for ticks in itertools.product([False, True], repeat=len(new)):
        factors = [*SEVEN, *itertools.compress(new, ticks)]
        model = train(records, factors, "sickness", guesses=guesses, passes=passes)
        predictions[ticks] = [model.predict(table) for table in tables]
    percent = {
        ticks: [
            100 * accuracy(scores > threshold, table["sickness"] > threshold)
            for scores, table in zip(both, tables, strict=True)
        ]
        for ticks, both in predictions.items()
    }
    every = np.array(list(percent.values()))
    goal = math.floor(every[:, 1].max())
    accuracies = Axis("Accuracy (%)", every.min() - 2, every.max() + 2)
    kinds = Axis("", -0.6, 1.6, ticks={1: "Records", 0: "Later"})

    numbers = [_averages(table["number"], table) for table in tables]
    truths = [_averages(table["sickness"], table) for table in tables]
    trends = {
        ticks: np.concatenate(list(map(_averages, both, tables)))
        for ticks, both in predictions.items()
    }
    floor, top = np.min([*trends.values()]) - 1, np.max([*trends.values()]) + 0.3
    border, last = records["number"].max(), later["number"].max()
    backdrop = [
        Boxes(border, floor, last, top, colour=UNSEEN, opacity=0.1),
        Label(border / 2, floor + 0.35, "Records", colour=STONE),
        Label((border + last) / 2, floor + 0.35, "Later patients", colour=UNSEEN),
        Dots(numbers[0], truths[0], colour=STONE),
        Dots(numbers[1], truths[1], colour=UNSEEN),
    ]
    sickness = Axis("Average score: real (dots), model (line)", floor, top)

    def draw(**ticked: bool) -> Frame:
        ticks = tuple(ticked.values())
        on_records, on_later = percent[ticks]
        marks = [
            Line(percent[ticks], [1, 0], colour=STONE, width=1.5),
            Dots(percent[ticks], [1, 0], size=18, colour=[STONE, UNSEEN]),
        ]
        trend = Line(np.concatenate(numbers), trends[ticks], width=3)
        return Frame(
            [
                Plot([*backdrop, trend], Axis("Patient number", 0, last), sickness, height=220),
                Plot(marks, accuracies, kinds, height=120),
            ],
            {
                "Factors": f"{len(SEVEN) + sum(ticks)}",
                "Records": f"{on_records:.0f}%",
                "Later patients": f"{on_later:.0f}%",
            },
            met=round(on_later) >= goal,
        )

    return Widget(
        draw,
        {factor: Tick(_name(factor), start=True) for factor in new},
        task=f"Switch factors off and on until the model gets {goal}% of later patients right.",
        success="Worse on the records, better on new people. But choosing used them up as a test.",
    )


def _averages(values: Array, table: Table) -> Array:
    """The average in each run of about a hundred patients, in the order of their numbers."""
    runs = np.array_split(values[np.argsort(table["number"])], max(1, len(table) // 100))
    return np.array([run.mean() for run in runs])


def queue(scores: Array, sick: YesOrNo, *, threshold: float = THRESHOLD) -> Widget:
    """Drag the threshold, and the patients move through the confusion matrix."""
    tenths = np.arange(math.floor(10 * scores.min()) - 1, math.ceil(10 * scores.max()) + 1)
    thresholds = np.union1d(tenths / 10, threshold)
    outcomes = [confusion(scores > cut, sick) for cut in thresholds]
    most_cleared = max(outcome.cleared for outcome in outcomes if outcome.missed == 0)
    everyone = accuracy(np.ones(len(sick), bool), sick)

    line = Axis("The model's score", thresholds[0] - 0.1, thresholds[-1] + 0.1)
    scatter = (np.argsort(np.argsort(scores)) % 4 - 1.5) * 0.2  # keeps neighbours apart
    strip = _people(scores, np.where(sick, 1.3 + scatter, 0.3 + scatter / 2), sick, size=8)
    strip_rows = Axis("", -0.1, 2.5, ticks={1.3: "Sick", 0.3: "Well"})
    grid_columns = Axis("", 0, 2, ticks={0.5: "Not flagged", 1.5: "Flagged"})
    grid_rows = Axis("", 0, 1.6, ticks={1.1: "Sick", 0.3: "Well"})

    def draw(cut: float) -> Frame:
        flagged = scores > cut
        counts = confusion(flagged, sick)
        divider = [
            Boxes(cut, strip_rows.low, line.high, 2.15, opacity=0.12),
            Line(cut, [strip_rows.low, 2.15]),
            Handle(cut, 2.15, lambda x, _: {"cut": x}),
        ]
        cells = [
            *_cell(0, 0.6, 1.6, f"Missed: {counts.missed}", ERROR),
            *_cell(1, 0.6, 1.6, f"Caught: {counts.caught}", STONE),
            *_cell(0, 0, 0.6, f"Cleared: {counts.cleared}", STONE),
            *_cell(1, 0, 0.6, f"False alarms: {counts.false_alarms}", ERROR),
        ]
        seated = _people(*_seats(scores, flagged, sick), sick, size=10)
        return Frame(
            [
                Plot([*divider, *strip], line, strip_rows, height=160),
                Plot([*cells, *seated], grid_columns, grid_rows, height=210),
            ],
            {
                "Accuracy": f"{accuracy(flagged, sick):.0%}",
                "Flagging everyone": f"{everyone:.0%}",
            },
            met=counts.missed == 0 and counts.cleared == most_cleared,
        )

    return Widget(
        draw,
        {"cut": Slider("Threshold", thresholds, "{:.1f}", start=threshold)},
        task=f"Drag the threshold so that nobody is missed and {most_cleared} people are cleared.",
        success="But you chose it knowing who fell ill. The next queue may not be so kind.",
    )


def _people(x: Array, y: Array, sick: YesOrNo, size: float) -> Sequence[Mark]:
    return [
        Dots(x[sick], y[sick], size=size, colour=SICK),
        Dots(x[~sick], y[~sick], size=size - 1, colour=STONE, hollow=True),
    ]


def _cell(left: float, bottom: float, top: float, words: str, colour: str) -> Sequence[Mark]:
    return [
        Boxes(left + 0.015, bottom + 0.03, left + 0.985, top, colour=colour, opacity=0.12),
        Label(left + 0.06, top - 0.13, words, align="left", bold=True),
    ]


def _seats(scores: Array, flagged: YesOrNo, sick: YesOrNo) -> tuple[Array, Array]:
    """Seat each cell's surest cases first, so that only those who change cells have to move."""
    seats = np.zeros(len(scores))
    for flag, ill in itertools.product([False, True], repeat=2):
        cell = (flagged == flag) & (sick == ill)
        seats[cell] = np.argsort(np.argsort(-scores[cell] if flag else scores[cell]))
    row, column = np.divmod(seats, _DOTS_IN_A_ROW)
    return flagged + 0.09 + 0.082 * column, np.where(sick, 1.25, 0.25) - 0.15 * row


def _name(factor: str) -> str:
    return "Patient number" if factor == "number" else factor.replace("_", " ").capitalize()
