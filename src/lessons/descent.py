"""Gradient descent: nudge every weight downhill, and repeat."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from lessons.checks import Array, as_column, as_rows, same_length
from lessons.model import misses, predict, squared_error


def gradient(weights: ArrayLike, inputs: ArrayLike, truth: ArrayLike) -> Array:
    """How steeply half the squared error climbs as each weight grows.

    For the baseline that is the average miss. For a factor it is the average of miss times input.
    """
    miss = misses(predict(weights, inputs), truth)
    return np.append(miss.mean(), miss @ as_rows(inputs) / len(miss))


def split(inputs: ArrayLike, truth: ArrayLike, batches: int) -> list[tuple[Array, Array]]:
    """Cut the records, in order, into nearly equal batches. Each is a pair: inputs and truth."""
    inputs, truth = as_rows(inputs), as_column(truth, "truth")
    same_length(inputs=inputs, truth=truth)
    if not 1 <= batches <= len(truth):
        raise ValueError(f"{len(truth)} records cannot be cut into {batches} batches.")
    return list(zip(np.array_split(inputs, batches), np.array_split(truth, batches), strict=True))


def combined_gradient(weights: ArrayLike, batches: list[tuple[Array, Array]]) -> Array:
    """The gradient of all the records, from one gradient a batch. Bigger batches count for more."""
    gradients = np.array([gradient(weights, inputs, truth) for inputs, truth in batches])
    sizes = [len(truth) for _, truth in batches]
    combined: Array = sizes @ gradients / sum(sizes)
    return combined


@dataclass(frozen=True)
class Descent:
    """A whole walk downhill. `path[n]` and `errors[n]` are the weights and error after n passes."""

    path: Array
    errors: Array

    @property
    def weights(self) -> Array:
        """The weights at the end of the walk."""
        return np.array(self.path[-1])


def descend(
    inputs: ArrayLike,
    truth: ArrayLike,
    *,
    step_size: float,
    passes: int,
    start: ArrayLike | None = None,
    batches: int = 1,
    may_explode: bool = False,
) -> Descent:
    """Begin at `start`, or with every weight at zero, and nudge the weights once in each pass.

    A step so large that the error grows is refused, unless you ask to watch with `may_explode`.
    The walk then ends early if its numbers become too big for the computer to hold.
    """
    if not 0 <= step_size < np.inf or passes < 0:
        raise ValueError("The step size and the number of passes must be zero or more.")
    inputs, shares = as_rows(inputs), split(inputs, truth, batches)
    weights = np.zeros(inputs.shape[1] + 1) if start is None else as_column(start, "start")
    path, errors = [weights], [squared_error(predict(weights, inputs), truth)]
    rounding = 1e-12 * (errors[0] + np.mean(np.square(truth)))

    for number in range(1, passes + 1):
        try:
            with np.errstate(over="raise", invalid="raise"):
                weights = weights - step_size * combined_gradient(weights, shares)
                error = squared_error(predict(weights, inputs), truth)
        except FloatingPointError:
            error = np.inf
        if error > errors[-1] + rounding and not may_explode:
            raise ValueError(
                f"The error grew in pass {number}, so a step size of {step_size:g} will explode. "
                "Try a smaller step size, or scale the inputs."
            )
        if error == np.inf:
            break
        path.append(weights)
        errors.append(error)
    return Descent(np.array(path), np.array(errors))
