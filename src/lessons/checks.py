"""Checks that turn bad numbers into a plain message, before they can spoil an answer."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]


def as_numbers(values: ArrayLike, name: str) -> Array:
    """The values as an array of decimal numbers, none of them missing."""
    try:
        numbers = np.asarray(values, dtype=float)
    except (TypeError, ValueError):
        raise ValueError(f"The {name} must be numbers, in rows of equal length.") from None
    if numbers.size == 0:
        raise ValueError(f"There are no numbers in the {name}.")
    if not np.isfinite(numbers).all():
        row = np.argwhere(~np.isfinite(np.atleast_1d(numbers)))[0, 0]
        raise ValueError(f"A value in the {name} is missing or infinite, at position {row}.")
    return numbers


def as_column(values: ArrayLike, name: str) -> Array:
    """The values as one flat list of numbers."""
    numbers = np.atleast_1d(as_numbers(values, name))
    if numbers.ndim > 1:
        raise ValueError(f"The {name} must be one flat list of numbers, not a table.")
    return numbers


def as_rows(inputs: ArrayLike) -> Array:
    """The inputs as a row for each case and a column for each factor. A flat list is one factor."""
    numbers = as_numbers(inputs, "inputs")
    if numbers.ndim > 2:
        raise ValueError("The inputs must have a row for each case and a column for each factor.")
    return numbers if numbers.ndim == 2 else numbers.reshape(-1, 1)


def as_yes_or_no(values: ArrayLike, name: str) -> NDArray[np.bool_]:
    """The values as one flat list of True and False."""
    numbers = as_column(values, name)
    if not ((numbers == 0) | (numbers == 1)).all():
        raise ValueError(
            f"The {name} must be True or False. Compare scores with a threshold first."
        )
    return numbers.astype(bool)


def same_length(**lists: NDArray[np.generic]) -> None:
    """Insist that every list has one entry for each case."""
    if len({len(values) for values in lists.values()}) > 1:
        lengths = ", ".join(f"{name} has {len(values)}" for name, values in lists.items())
        raise ValueError(f"Each case needs one entry in every list, but {lengths}.")


def one_weight_each(weights: Array, factors: int) -> None:
    """Insist on a baseline followed by one weight for each factor."""
    if len(weights) != factors + 1:
        raise ValueError(
            f"These inputs need {factors + 1} weights, the baseline and then one for each "
            f"column, but got {len(weights)}."
        )
