"""A reader's CSV file as a table of text, and its columns as numbers."""

import difflib
import re
import unicodedata
from pathlib import Path

import pandas as pd

# What people and programs write in place of a number that they do not have.
MISSING = {"", "-", "–", "—", "?", ".", "na", "n/a", "#n/a", "nan", "null", "none", "\\n"}

# A number with or without trimmings: 1,5 and $12 and (300) and 4 kg, but not 2024-01-31.
NUMBER_LIKE = r"\W{0,3}\d[\d.,'’\s]*([eE][-+]?\d+)?\D{0,5}"


class TableError(ValueError):
    """Something in the file, or in the settings, that the reader must put right."""


def read_table(
    file: str | Path, separator: str = ",", skip_lines: int = 0, encoding: str = "utf-8"
) -> pd.DataFrame:
    """Every cell as text, with the rows numbered as a spreadsheet numbers them."""
    advice = (
        'If semicolons or tabs separate the columns, set separator=";" or separator="\\t". '
        "If anything comes before the column names, set skip_lines to the number of such lines."
    )
    try:
        # Left to find the names and types for itself, pandas would guess without saying so.
        cells = pd.read_csv(
            Path(file),
            sep=separator,
            skiprows=skip_lines,
            encoding=encoding,
            header=None,
            dtype=str,
            keep_default_na=False,
            skip_blank_lines=False,
            skipinitialspace=True,
            engine="python",  # the only one that tells a short row from empty cells
        )
    except OSError as error:
        raise TableError(f"Cannot open {Path(file).absolute()}: {error.strerror}.") from None
    except UnicodeError:
        raise TableError(
            f'{file} is not {encoding} text. Save it as "CSV UTF-8", or set encoding.'
        ) from None
    except (pd.errors.ParserError, pd.errors.EmptyDataError) as error:
        raise TableError(f"{file} does not split into a table ({error}). {advice}") from None
    if cells.shape[1] < 2:
        raise TableError(f"{file} has no second column when split at {separator!r}. {advice}")

    cells.index += 1 + skip_lines
    cut_short = cells.isna().any(axis=1)
    cells = cells.fillna("").map(lambda cell: unicodedata.normalize("NFC", cell).strip())
    filled = cells != ""
    cells = cells.loc[filled.any(axis=1), filled.any(axis=0)]
    if len(cells) < 2:
        raise TableError(f"{file} needs a row of column names and some rows below it.")
    for row in cells.index[cut_short[cells.index]]:
        raise TableError(
            f"Row {row} of {file} has fewer cells than the first row. Complete it or delete it."
        )

    names = pd.Index([name or f"column {place + 1}" for place, name in cells.iloc[0].items()])
    for name in names[names.duplicated()]:
        raise TableError(
            f"Row {cells.index[0]} of {file} should name each column, but has {name!r} twice."
        )
    return cells.iloc[1:].set_axis(names, axis=1)


def require_column(table: pd.DataFrame, name: str) -> None:
    """Refuse a name that no column has, and suggest the one that was meant."""
    if name in table.columns:
        return
    for row in table.index[(table == name).any(axis=1)]:
        raise TableError(f"If the column names are in row {row}, set skip_lines={row - 1}.")
    by_lower_case = {column.lower(): column for column in table.columns}
    close = difflib.get_close_matches(name.lower(), by_lower_case, n=1)
    guess = f" Did you mean {by_lower_case[close[0]]!r}?" if close else ""
    raise TableError(f"No column is called {name!r}.{guess} The columns are {list(table.columns)}.")


def present(cells: pd.Series) -> pd.Series:
    """The cells that do not stand for a missing number."""
    return cells[~cells.str.lower().isin(MISSING)]


def holds_numbers(cells: pd.Series) -> bool:
    """Whether a column is meant as numbers, going by most of its cells."""
    return bool(present(cells).str.fullmatch(NUMBER_LIKE).mean() >= 0.5)


def as_numbers(cells: pd.Series, decimal: str) -> pd.Series:
    """A column as numbers, with NaN in the gaps. A cell that could be misread is refused."""
    text = present(cells).str.replace("−", "-")
    mark = re.escape(decimal)
    plain = text.str.fullmatch(rf"[-+]?([0-9]+{mark}?[0-9]*|{mark}[0-9]+)([eE][-+]?[0-9]{{1,2}})?")
    for row, cell in text[~plain].items():
        other = "," if decimal == "." else "."
        fix = f'If "{other}" is your decimal mark, set decimal="{other}". ' if other in cell else ""
        raise TableError(
            f"Row {row}, column {cells.name!r}: {cell!r} is not a plain number. {fix}"
            "Take out any units and thousands separators, or empty the cell. "
            "If the column is not meant as amounts, add it to kinds or to leave_out."
        )
    return text.str.replace(decimal, ".").astype(float).reindex(cells.index)
