"""The weighted sum, and how wrong it is. The first weight is always the baseline."""

import numpy as np
from numpy.typing import ArrayLike

from lessons.checks import Array, as_column, as_rows, one_weight_each, same_length


def predict(weights: ArrayLike, inputs: ArrayLike) -> Array:
    """For each case: the baseline, plus every input times its weight."""
    weights, inputs = as_column(weights, "weights"), as_rows(inputs)
    one_weight_each(weights, inputs.shape[1])
    predictions: Array = weights[0] + inputs @ weights[1:]
    return predictions


def misses(predictions: ArrayLike, truth: ArrayLike) -> Array:
    """Prediction minus truth, so a positive miss means that the prediction was too high."""
    predictions, truth = as_column(predictions, "predictions"), as_column(truth, "truth")
    same_length(predictions=predictions, truth=truth)
    return predictions - truth


def squared_error(predictions: ArrayLike, truth: ArrayLike) -> float:
    """Square every miss and take the average: the mean squared error."""
    return float(np.mean(misses(predictions, truth) ** 2))
