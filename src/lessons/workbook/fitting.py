"""The course's own descent, run until it settles and then judged on the held-out rows."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from lessons.descent import descend
from lessons.model import misses, predict, squared_error
from lessons.scaling import standard_scale
from lessons.workbook.preparing import Prepared

PASSES_BETWEEN_CHECKS = 100
CLOSE_ENOUGH = 1e-4  # of the target's standard deviation


@dataclass(frozen=True)
class Fit:
    """What descent learned from the training rows, and its predictions for the held-out ones."""

    weights: pd.DataFrame
    """A row for each column: its weight `per unit`, and `scaled`, per standard deviation."""
    baseline: float
    settled: bool
    predictions: pd.Series
    notes: list[str]


def fit(data: Prepared, most_passes: int = 20_000) -> Fit:
    """Scale the training rows and walk downhill until the weights reach the bottom."""
    rows, truth = data.inputs[~data.held_out], data.answers[~data.held_out]
    scale = standard_scale(rows)
    inputs = scale.apply(rows)

    # Steps explode above 2 / (the valley's sharpest curvature), so half of that is always safe.
    step_size = len(inputs) / float(np.linalg.norm(inputs, 2)) ** 2
    # A long flat valley can look like the bottom, so algebra marks the work. It sets no weight.
    bottom, _, rank, _ = np.linalg.lstsq(np.column_stack([np.ones(len(inputs)), inputs]), truth)

    weights, passes, settled = np.zeros(len(bottom)), 0, False
    while not settled and passes < most_passes:
        more = min(PASSES_BETWEEN_CHECKS, most_passes - passes)
        weights = descend(inputs, truth, step_size=step_size, passes=more, start=weights).weights
        passes += more
        settled = bool(np.abs(weights - bottom).max() < CLOSE_ENOUGH * truth.std())

    notes = [
        f"Settled within {passes:,} passes, with a step size of {step_size:.2g}."
        if settled
        else f"NOT SETTLED after {passes:,} passes, so do not trust the weights. Raise "
        "most_passes, or look for columns that nearly copy each other and leave one out."
    ]
    if rank < len(weights):
        notes.append(
            "Some columns can be worked out exactly from others, so other weights would fit "
            "just as well. Leave one of them out before you read the weights."
        )
    baseline, *per_unit = scale.raw_weights(weights)
    unseen = data.inputs[data.held_out]
    return Fit(
        weights=pd.DataFrame({"per unit": per_unit, "scaled": weights[1:]}, index=rows.columns),
        baseline=baseline,
        settled=settled,
        predictions=pd.Series(predict(weights, scale.apply(unseen)), index=unseen.index),
        notes=notes,
    )


def compare(data: Prepared, model: Fit) -> list[str]:
    """Set the model against always guessing the training rows' average, on the held-out rows."""
    truth = data.answers[data.held_out]
    guesses = np.full(len(truth), data.answers[~data.held_out].mean())
    guess_miss = squared_error(guesses, truth) ** 0.5
    model_miss = squared_error(model.predictions, truth) ** 0.5

    gains = misses(guesses, truth) ** 2 - misses(model.predictions, truth) ** 2
    luck = 2 * gains.std(ddof=1) / len(gains) ** 0.5  # two standard errors
    if model_miss < 0.01 * guess_miss:
        verdict = "That is nearly perfect. Does one of the columns give the answer away?"
    elif gains.mean() > luck:
        verdict = "The model beats the average, by more than luck would usually explain."
    elif gains.mean() > 0:
        verdict = "The model is ahead, but on this many rows that could be luck."
    else:
        verdict = "The model does no better than guessing the average."
    return [
        f"Typical miss on {len(truth)} held-out rows:",
        f"  guessing the average  {guess_miss:.4g}",
        f"  the model             {model_miss:.4g}",
        verdict,
        *([] if model.settled else ["The descent had not settled, so this is not its best."]),
    ]
