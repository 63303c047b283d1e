"""Unchosen worlds: the villages dealt afresh, to see which findings are more than luck."""

import numpy as np
from numpy.random import RandomState

from lessons.checks import Array
from lessons.datasets import GUESSES, SEVEN, TEN, THRESHOLD, TWELVE
from lessons.draw import villages
from lessons.scaling import range_scale
from lessons.table import Table

STREAM = 100  # apart from every stream that the search for the course's draw uses
STEP_SIZE = 0.15

# Each experiment of chapters 4 and 5: its factors, how many records it learns from, and its passes.
EXPERIMENTS = {
    "one pass": (SEVEN, villages.VILLAGE_SIZES[0], 1),
    "ten passes": (SEVEN, villages.VILLAGE_SIZES[0], 10),
    "seven": (SEVEN, villages.VILLAGE_SIZES[0], 30),
    "twelve": (TWELVE, villages.RECORDS, 30),
    "ten": (TEN, villages.RECORDS, 30),
    "ten and roof": ([*TEN, "stone_roof"], villages.RECORDS, 30),
}


def many_worlds(count: int) -> Table:
    """A row for each world and a column for each experiment: accuracy on its later patients."""
    results = [experiments(*world(number)) for number in range(count)]
    return Table({name: [result[name] for result in results] for name in EXPERIMENTS})


def world(number: int) -> tuple[Table, Table]:
    """One world's records and later patients."""
    rng = RandomState([STREAM, number])
    return villages.four_villages(rng, villages.first_village(rng)), villages.later_patients(rng)


def experiments(records: Table, later: Table) -> dict[str, float]:
    """What `train` and `accuracy` would give for each experiment, by a quicker road."""
    inputs, later_inputs = records[TWELVE], later[TWELVE]
    sick = later["sickness"] > THRESHOLD
    scores = {}
    for name, (factors, rows, passes) in EXPERIMENTS.items():
        columns = [TWELVE.index(factor) for factor in factors]
        start = np.array([0.0, *(GUESSES.get(factor, 0) for factor in factors)])
        weights = _raw_weights(inputs[:rows, columns], records["sickness"][:rows], start, passes)
        flagged = weights[0] + later_inputs[:, columns] @ weights[1:] > THRESHOLD
        scores[name] = float(np.mean(flagged == sick))
    return scores


def _raw_weights(inputs: Array, truth: Array, start: Array, passes: int) -> Array:
    """Every pass multiplies the weights' distance from the best fit by the same matrix."""
    scale = range_scale(inputs)
    design = np.column_stack([np.ones(len(truth)), scale.apply(inputs)])
    curvature = design.T @ design / len(truth)
    best = np.linalg.solve(curvature, truth @ design / len(truth))
    shrink = np.linalg.matrix_power(np.eye(len(start)) - STEP_SIZE * curvature, passes)
    return scale.raw_weights(best + shrink @ (start - best))
