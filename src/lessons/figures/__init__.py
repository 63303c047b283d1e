"""The course's pictures. Each function takes arrays and returns a matplotlib Figure."""

from lessons.figures.layer import connected_layer, error_by_column
from lessons.figures.own_data import predicted_against_true, weights_by_size
from lessons.figures.penguins import bill_reversal, mass_by_flipper, mass_by_row

__all__ = [
    "bill_reversal",
    "connected_layer",
    "error_by_column",
    "mass_by_flipper",
    "mass_by_row",
    "predicted_against_true",
    "weights_by_size",
]
