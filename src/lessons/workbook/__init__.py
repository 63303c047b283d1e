"""The steps of the workbook "Your own data". This is the only teaching code that uses pandas."""

from lessons.workbook.fitting import compare, fit
from lessons.workbook.preparing import prepare
from lessons.workbook.reading import TableError, read_table

__all__ = ["TableError", "compare", "fit", "prepare", "read_table"]
