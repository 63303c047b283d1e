"""The course's records. The villages and the students are simulated; the penguins are real."""

import csv
from importlib.resources import files

import numpy as np

from lessons.table import Table

THRESHOLD = 3.7  # a sickness score above this counts as sick

GUESSES = {
    "age": 3,
    "near_water": 2,
    "dried_fish": 1,
    "prior_illness": 2,
    "household": -1,
    "occupation": 1,
    "location": 1,
}
SEVEN = list(GUESSES)
TEN = [*SEVEN, "water_source", "meals", "pit_distance"]
TWELVE = [*TEN, "stone_roof", "number"]

# Where one group of students ends and the next begins, for numpy.digitize.
SLEEP_EDGES = (5.5, 8.5)
ATTENDANCE_EDGES = (0.65, 0.82)


def first_village() -> Table:
    """Grothvik's own patients: the seven factors, and each patient's `sickness` score."""
    records = four_villages()
    return records.rows(records["village"] == 1).only(*SEVEN, "sickness")


def four_villages() -> Table:
    """Four healers' patients: the twelve factors, `village` and `sickness`."""
    return _read("villages.csv")


def later_patients() -> Table:
    """Patients from all four villages who came afterwards. They are for testing, not training."""
    return _read("later-patients.csv")


def queue() -> Table:
    """People who felt unwell and came to Grothvik's door, with how sick they turned out to be."""
    return _read("queue.csv")


def students() -> Table:
    """One class: hours `studied`, hours `slept`, `attendance`, register `number`, exam `score`."""
    return _read("students.csv")


def new_students() -> Table:
    """Five other classes, each with its own register. They are for testing, not training."""
    return _read("new-students.csv")


def penguins() -> Table:
    """The Palmer penguins (CC0; Gorman, Williams and Fraser; Horst, Hill and Gorman).

    A measurement that was not taken is `nan`. Drop those rows with `without_gaps`.
    """
    return _read("penguins.csv", text=("species", "island", "sex"))


def _read(filename: str, text: tuple[str, ...] = ()) -> Table:
    lines = (files("lessons") / "data" / filename).read_text(encoding="utf-8").splitlines()
    return Table(
        {
            name: cells if name in text else [np.nan if c == "NA" else float(c) for c in cells]
            for name, *cells in zip(*csv.reader(lines), strict=True)
        }
    )
