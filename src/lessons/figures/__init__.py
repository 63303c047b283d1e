"""The course's pictures. Each function takes arrays and returns a matplotlib Figure."""

from lessons.figures.factors import accuracy_by_pass, pebble_wall, weights_by_pass
from lessons.figures.layer import connected_layer, error_by_column
from lessons.figures.own_data import predicted_against_true, weights_by_size
from lessons.figures.penguins import bill_reversal, mass_by_flipper, mass_by_row
from lessons.figures.phantom import accuracy_by_model, roof_and_wealth, sickness_by_number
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
from lessons.figures.triage import batches_combining, confusion_dots, mistakes_by_threshold
from lessons.figures.worlds import spread_of_worlds, ten_against_twelve

__all__ = [
    "accuracy_by_model",
    "accuracy_by_pass",
    "batches_combining",
    "bill_reversal",
    "confusion_dots",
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
    "mistakes_by_threshold",
    "pebble_wall",
    "pebbles_on_grid",
    "predicted_against_true",
    "roof_and_wealth",
    "sickness_by_number",
    "spread_of_worlds",
    "step_sizes",
    "stick_and_misses",
    "stick_as_two_numbers",
    "sticks_by_pass",
    "ten_against_twelve",
    "valley_and_bowl",
    "weights_by_pass",
    "weights_by_size",
]
