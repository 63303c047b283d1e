"""The rules of the simulated villages. No model ever sees these, only the records they give."""

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

from lessons.table import Table

VILLAGE_SIZES = (214, 142, 142, 143)
RECORDS = sum(VILLAGE_SIZES)
LATER_PATIENTS = 1000
QUEUE = 50

BASELINE = 1.35
# What one unit of each cause adds to sickness, and the value at which it adds nothing.
# The roof, the meals and the patient's number are not causes.
CAUSES = {
    "age": (0.058, 0),
    "near_water": (2.2, 0.5),
    "dried_fish": (1.9, 0.5),
    "prior_illness": (0.43, 0.35),
    "household": (-0.14, 5.5),
    "occupation": (0.17, 0.5),
    "location": (0.17, 0.5),
    "water_source": (0.95, 0.5),
    "pit_distance": (-0.95, 0.5),
    "nutrition": (-0.55, 0),
}
NEWEST_VILLAGE = 0.8
LUCK = 0.85
FEELS_UNWELL = 4.3


def patients(rng: RandomState, village: NDArray[np.int_], first_number: int) -> Table:
    """One patient for each entry of `village`, with the `wealth` and `nutrition` nobody records."""
    count = len(village)
    wealth = rng.normal(size=count)
    nutrition = 0.9 * wealth + rng.normal(0, np.sqrt(1 - 0.9**2), count)
    people = Table(
        {
            "number": first_number + np.arange(count),
            "village": village,
            "age": rng.randint(1, 81, count),
            "near_water": rng.random(count).round(2),
            "dried_fish": rng.random(count).round(2),
            "prior_illness": (rng.random(count) < 0.35).astype(int),
            "household": rng.randint(1, 11, count),
            "occupation": (rng.randint(0, 4, count) / 3).round(2),
            "location": rng.random(count).round(2),
            "water_source": (rng.randint(0, 4, count) / 3).round(2),
            "meals": np.digitize(nutrition + rng.normal(0, 1, count), (-1.2, 0, 1.2)) + 1,
            "pit_distance": rng.random(count).round(2),
            "stone_roof": (wealth + rng.normal(0, 0.3, count) > 0.25).astype(int),
            "wealth": wealth,
            "nutrition": nutrition,
        }
    )
    sickness = expected_sickness(people) + rng.normal(0, LUCK, count)
    # A healer cannot lay out fewer than no pebbles.
    return people.with_columns(sickness=np.maximum(sickness, 0).round(1))


def expected_sickness(people: Table) -> NDArray[np.float64]:
    """Each person's sickness before luck has its say."""
    effects = sum(weight * (people[name] - zero) for name, (weight, zero) in CAUSES.items())
    return np.asarray(BASELINE + effects + NEWEST_VILLAGE * (people["village"] == 4))


def first_village(rng: RandomState) -> Table:
    return patients(rng, np.full(VILLAGE_SIZES[0], 1), 1)


def four_villages(rng: RandomState, first: Table) -> Table:
    """The first village's records, followed by the other three, village by village."""
    others = patients(rng, np.repeat([2, 3, 4], VILLAGE_SIZES[1:]), len(first) + 1)
    return Table({name: np.append(first[name], others[name]) for name in first.columns})


def later_patients(rng: RandomState) -> Table:
    return patients(rng, _any_village(rng, LATER_PATIENTS), RECORDS + 1)


def queue(rng: RandomState) -> Table:
    """The first people to feel unwell. How one feels is one's sickness, blurred."""
    people = patients(rng, _any_village(rng, 10 * QUEUE), 0)
    feeling = people["sickness"] + rng.normal(size=len(people))
    waiting = people.rows(np.flatnonzero(feeling > FEELS_UNWELL)[:QUEUE])
    return waiting.with_columns(number=RECORDS + LATER_PATIENTS + 1 + np.arange(QUEUE))


def _any_village(rng: RandomState, count: int) -> NDArray[np.int_]:
    return rng.choice([1, 2, 3, 4], count, p=np.divide(VILLAGE_SIZES, RECORDS))
