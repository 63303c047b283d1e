"""A table of records whose columns have names."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lessons.checks import as_column, same_length

SHOWN = 5  # rows, when a table is printed
GAPS = ["nan", "NA", "None", ""]  # how a missing value is written


class Table:
    """Records in rows, with named columns.

    `table["age"]` is one column. `table[["age", "meals"]]` is several side by side, ready to be
    a model's inputs. `len(table)` counts the rows.
    """

    def __init__(self, columns: Mapping[str, ArrayLike]) -> None:
        self.columns = {name: np.atleast_1d(values) for name, values in columns.items()}
        same_length(**self.columns)

    def __len__(self) -> int:
        return len(next(iter(self.columns.values()), []))

    def __getitem__(self, names: str | Sequence[str]) -> NDArray[Any]:
        if isinstance(names, int | slice | np.ndarray):
            raise TypeError("Square brackets pick columns by name. To pick rows, use .rows().")
        if not isinstance(names, str):
            return np.column_stack([as_column(self[name], f"column {name!r}") for name in names])
        if names not in self.columns:
            raise KeyError(f"There is no column {names!r}. Choose from: {', '.join(self.columns)}.")
        return self.columns[names]

    def rows(self, which: Any) -> "Table":
        """Some of the rows: by position, as in `rows(0)`, or by a test, as in `rows(ages > 60)`."""
        return Table({name: values[which] for name, values in self.columns.items()})

    def only(self, *names: str) -> "Table":
        """The same rows with only these columns."""
        return Table({name: self[name] for name in names})

    def with_columns(self, **columns: ArrayLike) -> "Table":
        """A copy with columns added or replaced. A single value is repeated in every row."""
        filled = {
            name: np.full(len(self), values) if np.isscalar(values) else values
            for name, values in columns.items()
        }
        return Table({**self.columns, **filled})

    def without_gaps(self, *names: str) -> "Table":
        """The rows that have a value in every one of these columns, or in all if none is named."""
        columns = [self[name].astype(str) for name in names or self.columns]
        return self.rows(~np.isin(columns, GAPS).any(axis=0))

    def __repr__(self) -> str:
        columns = []
        for name, values in self.columns.items():
            cells = [name, *(f"{v:g}" if isinstance(v, float) else str(v) for v in values[:SHOWN])]
            columns.append([cell.rjust(max(map(len, cells))) for cell in cells])
        lines = ["  ".join(row) for row in zip(*columns, strict=True)]
        if len(self) > SHOWN:
            lines.append(f"... and {len(self) - SHOWN} more")
        return "\n".join(lines)
