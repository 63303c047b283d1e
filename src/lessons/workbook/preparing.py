"""A table of text made into inputs and answers, with a note of every decision taken."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from lessons.workbook.reading import TableError, as_numbers, holds_numbers, present, require_column

FEWEST_ROWS = 20
MOST_KINDS = 20
HELD_OUT = 0.25
# Such as "id", "Patient no.", "row_number" or "birdID".
LABEL_NAME = r"(?i:(.*[\W_])?(id|no\.?|number|index|row|#))|.*[a-z]I[Dd]"


@dataclass(frozen=True)
class Prepared:
    """The rows to learn from, and the rows kept back to judge by."""

    inputs: pd.DataFrame
    answers: pd.Series
    held_out: pd.Series
    """True for each row that is kept back."""
    notes: list[str]


def prepare(
    table: pd.DataFrame,
    target: str,
    decimal: str = ".",
    leave_out: Sequence[str] = (),
    kinds: Sequence[str] = (),
    keep: Sequence[str] = (),
) -> Prepared:
    """Make numbers of the columns that can help to predict `target`, and hold some rows out.

    Columns in `kinds` are groups even if written as numbers. Those in `keep` are used even if
    they look like labels. Gaps are filled and kinds are chosen from the training rows alone.
    """
    if decimal not in (".", ","):
        raise TableError('decimal must be "." or ",".')
    if any(isinstance(names, str) for names in (leave_out, kinds, keep)):
        raise TableError('leave_out, kinds and keep are lists, such as ["year"].')
    for name in [target, *leave_out, *kinds, *keep]:
        require_column(table, name)

    notes: list[str] = []
    answers = _answers(table, target, decimal, notes)
    shuffled = np.random.default_rng(0).permutation(len(answers))
    held_out = pd.Series(shuffled < HELD_OUT * len(answers), index=answers.index)
    if answers[~held_out].nunique() == 1:
        raise TableError(f"{target!r} is the same in every training row: nothing to predict.")

    columns: list[pd.Series] = []
    for name in table.columns.drop([target, *leave_out]):
        cells = table.loc[answers.index, name]
        if name in kinds or not holds_numbers(cells):
            columns += _column_for_each_kind(cells, held_out, name in keep, notes)
        elif name not in keep and _is_label(_numbers(table[name], decimal, [])):
            notes.append(f"{name}: left out, as it looks like a label (to use it, add it to keep).")
        else:
            columns += _filled(_numbers(cells, decimal, notes), held_out, notes)

    if not columns:
        raise TableError("\n".join([f"No column is left to predict {target!r} from.", *notes]))
    weights, training = len(columns) + 1, (~held_out).sum()
    if training < 2 * weights:
        raise TableError(
            f"{training} training rows are too few to settle {weights} weights. "
            "Add rows, or add columns to leave_out, until there are two rows or more to a weight."
        )
    return Prepared(pd.concat(columns, axis=1), answers, held_out, notes)


def _answers(table: pd.DataFrame, target: str, decimal: str, notes: list[str]) -> pd.Series:
    """The target as numbers, for the rows that have one."""
    if not holds_numbers(table[target]):
        raise TableError(
            f"{target!r} must hold numbers, but starts {list(table[target].head(3))}. "
            "For yes and no, write 1 and 0."
        )
    answers = _numbers(table[target], decimal, notes).dropna()
    if len(answers) < FEWEST_ROWS:
        raise TableError(
            f"Only {len(answers)} rows have a number for {target!r}. "
            f"It takes {FEWEST_ROWS} to have some to learn from and some to test on."
        )
    last = table.loc[answers.index[-1]]
    if last.str.fullmatch(r"(grand )?(totals?|sum):?", case=False).any():
        raise TableError(f"Row {last.name} seems to be a total of the others. Delete it.")
    if len(answers) < len(table):
        notes.append(f"Rows left out for having no {target}: {len(table) - len(answers)}.")
    if repeats := table.loc[answers.index].duplicated().sum():
        notes.append(f"Rows that repeat another: {repeats}. Mere copies would flatter the test.")
    return answers


def _numbers(cells: pd.Series, decimal: str, notes: list[str]) -> pd.Series:
    """The column as numbers, with a warning if 1.250 might have meant 1250."""
    numbers = as_numbers(cells, decimal)
    marked = present(cells)[lambda text: text.str.contains(decimal, regex=False)]
    if len(marked) and marked.str.fullmatch(r"-?[1-9]\d{0,2}[.,]\d{3}").all():
        notes.append(
            f"{cells.name}: {marked.iloc[0]} in row {marked.index[0]} was read as a decimal. "
            f'If "{decimal}" separates thousands, take it out of the file.'
        )
    return numbers


def _is_label(numbers: pd.Series) -> bool:
    """Whether every row has its own whole number, and they run in order or are named as labels."""
    known = numbers.dropna()
    if not known.is_unique or (known % 1 != 0).any():
        return False
    counts_up = len(known) > 1 and known.max() - known.min() + 1 == len(known)
    return bool(counts_up or re.fullmatch(LABEL_NAME, str(numbers.name)))


def _filled(numbers: pd.Series, held_out: pd.Series, notes: list[str]) -> list[pd.Series]:
    """The column with its gaps filled, or nothing if there is nothing to learn from it."""
    training = numbers[~held_out]
    if training.nunique() < 2:
        notes.append(f"{numbers.name}: left out, as it does not vary in the training rows.")
        return []
    if gaps := numbers.isna().sum():
        notes.append(
            f"{numbers.name}: empty cells ({gaps}) filled with the average, {training.mean():.4g}."
        )
    return [numbers.fillna(training.mean())]


def _column_for_each_kind(
    cells: pd.Series, held_out: pd.Series, keep: bool, notes: list[str]
) -> list[pd.Series]:
    """A column of ones and zeros for each kind, except the commonest."""
    cells = cells.replace("", "(empty)")
    counts = cells[~held_out].value_counts().sort_index()
    if len(counts) == 1:
        notes.append(f"{cells.name}: left out, as it does not vary in the training rows.")
        return []
    if not keep and len(counts) > min(MOST_KINDS, counts.sum() / 2):
        notes.append(
            f"{cells.name}: left out, as it is text of too many kinds ({cells.nunique()}), "
            f"such as {cells.iloc[0]!r} (to use it, add it to keep)."
        )
        return []
    usual = counts.idxmax()
    others = counts.index.drop(usual)
    notes.append(f"{cells.name}: one column each for {list(others)}, compared with {usual!r}.")
    if unseen := sorted(set(cells) - set(counts.index)):
        notes.append(f"{cells.name}: {unseen} only in held-out rows, so treated as {usual!r}.")
    return [(cells == kind).astype(float).rename(f"{cells.name} = {kind}") for kind in others]
