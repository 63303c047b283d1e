"""Judging yes-or-no answers: who was flagged, against who really fell sick."""

from typing import NamedTuple

from numpy.typing import ArrayLike

from lessons.checks import as_yes_or_no, same_length


class Confusion(NamedTuple):
    """The confusion matrix: how many cases ended in each of the four possible ways."""

    caught: int  # flagged, and sick
    missed: int  # not flagged, but sick
    false_alarms: int  # flagged, but well
    cleared: int  # not flagged, and well


def confusion(flagged: ArrayLike, sick: ArrayLike) -> Confusion:
    """Count the caught, the missed, the false alarms and the cleared."""
    flagged, sick = as_yes_or_no(flagged, "flags"), as_yes_or_no(sick, "outcomes")
    same_length(flagged=flagged, sick=sick)
    return Confusion(
        caught=int((flagged & sick).sum()),
        missed=int((~flagged & sick).sum()),
        false_alarms=int((flagged & ~sick).sum()),
        cleared=int((~flagged & ~sick).sum()),
    )


def accuracy(flagged: ArrayLike, sick: ArrayLike) -> float:
    """The share of cases in which the flag agreed with what happened, from 0 to 1."""
    counts = confusion(flagged, sick)
    return (counts.caught + counts.cleared) / sum(counts)
