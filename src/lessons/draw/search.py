"""Choose the draw: deal records again and again until real training lands on the story's figures.

Nothing is nudged. Each stage has its own numbered random streams, and keeps the first deal that
fits. The streams are NumPy's `RandomState`, the one kind that NumPy promises never to change.
"""

from collections.abc import Iterator
from itertools import count
from pathlib import Path

import numpy as np
from numpy.random import RandomState
from numpy.typing import ArrayLike

from lessons.checks import Array
from lessons.datasets import ATTENDANCE_EDGES, GUESSES, SEVEN, SLEEP_EDGES, TEN, THRESHOLD, TWELVE
from lessons.draw import school, villages
from lessons.scoring import accuracy, confusion
from lessons.table import Table
from lessons.training import Model, train

FIRST, LATER, OTHERS, QUEUE, SLEEP, ATTENDANCE, EXAM, OTHER_CLASSES = range(8)
PATIENCE = 300  # deals of one stage, before going back to the stage before it
HIDDEN = ("wealth", "nutrition")


def search() -> dict[str, Table]:
    """Every simulated table of the course, by the name of its file."""
    records, later = next(_fitting_villages())
    slept = next(
        hours
        for hours in (school.hours_slept(rng, school.CLASS_SIZE) for rng in _deals(SLEEP))
        if _rounds_to(_group_means(hours, SLEEP_EDGES), [4.0, 7.1, 9.5], 0.1)
    )
    attended = next(
        shares
        for shares in (school.attendance(rng, school.CLASS_SIZE) for rng in _deals(ATTENDANCE))
        if _rounds_to(_group_means(shares, ATTENDANCE_EDGES), [0.56, 0.74, 0.90], 0.01)
    )
    return {
        "villages.csv": records,
        "later-patients.csv": later,
        "queue.csv": _fitting_queue(records),
        "students.csv": school.sit_exam(next(_deals(EXAM)), slept, attended),
        "new-students.csv": school.other_classes(next(_deals(OTHER_CLASSES))),
    }


def write(tables: dict[str, Table], folder: Path) -> None:
    """Save each table as CSV, without the columns that nobody in the story could record."""
    folder.mkdir(parents=True, exist_ok=True)
    for filename, table in tables.items():
        names = [name for name in table.columns if name not in HIDDEN]
        np.savetxt(folder / filename, table[names], "%g", ",", header=",".join(names), comments="")


def _fitting_villages() -> Iterator[tuple[Table, Table]]:
    for first in map(villages.first_village, _deals(FIRST)):
        angle, baseline = np.polyfit(first["age"], first["sickness"], 1)
        if not _rounds_to([baseline, angle], [1.35, 0.058], [0.01, 0.001]):
            continue
        seven = _train(first, SEVEN)
        for later in map(villages.later_patients, _deals(LATER, PATIENCE)):
            scores = [_accuracy(seven.after(passes), later) for passes in (1, 10, 30)]
            if not _rounds_to(scores, [0.58, 0.74, 0.82], 0.01):
                continue
            for rng in _deals(OTHERS, PATIENCE):
                records = villages.four_villages(rng, first)
                twelve, ten, with_roof = (
                    _accuracy(_train(records, factors), later)
                    for factors in (TWELVE, TEN, [*TEN, "stone_roof"])
                )
                if _rounds_to([twelve, ten], [0.79, 0.84], 0.01) and with_roof > ten:
                    yield records, later


def _fitting_queue(records: Table) -> Table:
    model = _train(records, TEN, passes=50)
    return next(
        queue
        for queue in map(villages.queue, _deals(QUEUE))
        if confusion(model.predict(queue) > THRESHOLD, queue["sickness"] > THRESHOLD)
        == (39, 4, 2, 5)
    )


def _deals(stage: int, limit: int | None = None) -> Iterator[RandomState]:
    return (RandomState([stage, deal]) for deal in (range(limit) if limit else count()))


def _rounds_to(values: ArrayLike, targets: ArrayLike, unit: ArrayLike) -> bool:
    """Whether each value rounds to its target, and is not so near a half as to leave doubt."""
    return bool(np.all(np.abs(np.subtract(values, targets)) < np.multiply(0.45, unit)))


def _train(records: Table, factors: list[str], passes: int = 30) -> Model:
    return train(records, factors, "sickness", guesses=GUESSES, passes=passes)


def _accuracy(model: Model, patients: Table) -> float:
    return accuracy(model.predict(patients) > THRESHOLD, patients["sickness"] > THRESHOLD)


def _group_means(values: Array, edges: tuple[float, float]) -> list[float]:
    return [values[np.digitize(values, edges) == group].mean() for group in range(3)]
