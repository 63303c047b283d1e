"""The rules of the simulated school."""

import numpy as np
from numpy.random import RandomState

from lessons.checks import Array
from lessons.table import Table

CLASS_SIZE = 40
OTHER_CLASSES = 5

BASELINE = 2
# Marks for one unit of each cause. A student's number in the register is not a cause.
CAUSES = {"studied": 3.5, "slept": 2.5, "attendance": 35}
LUCK = 4


def hours_slept(rng: RandomState, count: int) -> Array:
    return rng.uniform(2.6, 10.5, count).round(1)


def attendance(rng: RandomState, count: int) -> Array:
    return rng.uniform(0.47, 0.98, count).round(2)


def sit_exam(rng: RandomState, slept: Array, attended: Array) -> Table:
    """Students with these habits study for a while and sit an exam marked out of 100."""
    count = len(slept)
    students = Table(
        {
            "number": np.arange(count) % CLASS_SIZE + 1,
            "studied": rng.uniform(0, 10, count).round(1),
            "slept": slept,
            "attendance": attended,
        }
    )
    earned = BASELINE + sum(marks * students[name] for name, marks in CAUSES.items())
    return students.with_columns(score=np.clip(earned + rng.normal(0, LUCK, count), 0, 100).round())


def other_classes(rng: RandomState) -> Table:
    count = OTHER_CLASSES * CLASS_SIZE
    return sit_exam(rng, hours_slept(rng, count), attendance(rng, count))
