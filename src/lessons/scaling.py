"""Putting inputs on one scale. Learn it from the training rows, then use it for every row."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from lessons.checks import Array, as_column, as_numbers, as_rows, one_weight_each


@dataclass(frozen=True)
class Scale:
    """For each column, a centre to take away and a spread to divide by."""

    centre: Array
    spread: Array

    def apply(self, inputs: ArrayLike) -> Array:
        """The inputs on this scale, in the shape that they came in."""
        rows = as_rows(inputs)
        if rows.shape[1] != len(self.centre):
            raise ValueError(f"This scale is for {len(self.centre)} columns, not {rows.shape[1]}.")
        return ((rows - self.centre) / self.spread).reshape(np.shape(as_numbers(inputs, "inputs")))

    def raw_weights(self, weights: ArrayLike) -> Array:
        """Turn weights for scaled inputs into weights that predict the same from raw inputs."""
        weights = as_column(weights, "weights")
        one_weight_each(weights, len(self.centre))
        per_unit = weights[1:] / self.spread
        return np.append(weights[0] - per_unit @ self.centre, per_unit)

    def scaled_weights(self, weights: ArrayLike) -> Array:
        """Turn weights for raw inputs into weights that predict the same from scaled inputs."""
        weights = as_column(weights, "weights")
        one_weight_each(weights, len(self.centre))
        return np.append(weights[0] + weights[1:] @ self.centre, weights[1:] * self.spread)


def standard_scale(inputs: ArrayLike) -> Scale:
    """The scale on which every column averages 0 and has a standard deviation of 1."""
    rows = _varying(inputs)
    return Scale(rows.mean(axis=0), rows.std(axis=0))


def range_scale(inputs: ArrayLike) -> Scale:
    """The scale on which every column averages 0 and its lowest and highest values are 2 apart."""
    rows = _varying(inputs)
    return Scale(rows.mean(axis=0), np.ptp(rows, axis=0) / 2)


def _varying(inputs: ArrayLike) -> Array:
    rows = as_rows(inputs)
    for position, width in enumerate(np.ptp(rows, axis=0)):
        if width == 0:
            raise ValueError(
                f"The column at position {position} is {rows[0, position]:g} in every row, "
                "so it cannot tell one case from another. Leave it out."
            )
    return rows
