"""The course's pictures. Each function takes arrays and returns a matplotlib Figure."""

from lessons.figures.layer import connected_layer, error_by_column
from lessons.figures.own_data import predicted_against_true, weights_by_size
from lessons.figures.penguins import bill_reversal, mass_by_flipper, mass_by_row
from lessons.figures.shelves import heaps_and_nudges
from lessons.figures.stick import (
    misses_as_squares,
    pebbles_on_grid,
    stick_and_misses,
    stick_as_two_numbers,
    sticks_by_pass,
)
from lessons.figures.surface import (
    error_bowl,
    error_by_pass,
    error_map,
    long_valley,
    step_sizes,
    valley_and_bowl,
)

__all__ = [
    "bill_reversal",
    "connected_layer",
    "error_bowl",
    "error_by_column",
    "error_by_pass",
    "error_map",
    "heaps_and_nudges",
    "long_valley",
    "mass_by_flipper",
    "mass_by_row",
    "misses_as_squares",
    "pebbles_on_grid",
    "predicted_against_true",
    "step_sizes",
    "stick_and_misses",
    "stick_as_two_numbers",
    "sticks_by_pass",
    "valley_and_bowl",
    "weights_by_size",
]
