"""A Jupyter notebook for each chapter, and the wheel that they need."""

import json
from collections.abc import Mapping
from urllib.parse import quote, urljoin

from lessons.publish.book import Book, BuiltPage
from lessons.publish.notebooks import wheel
from lessons.publish.notebooks.cells import Cell, Chapter, code, markdown
from lessons.publish.notebooks.inputs import input_cells
from lessons.publish.notebooks.prose import Prose

INSTALL = """\
**Before you start.** Run the cells from top to bottom, with Shift+Enter. A folded cell has to be \
run too; click it to read it.

If the next cell says `No module named 'lessons'`, install the course's code. {source} Run this \
in a new cell, then restart the kernel:

```
%pip install {wheel}
```"""
BESIDE = (
    f"It is in the file `{wheel.NAME}`, which comes in the course's download of all its "
    "notebooks. Put it in the same folder as this notebook (in Colab, upload it)."
)


def notebooks(book: Book, names: Mapping[str, str], folder: str) -> dict[str, bytes]:
    """The files for `folder` of the site. `names` gives the notebook of each page that has one."""
    source = BESIDE
    if book.site_url:
        source += (
            f" You can also [download it]({urljoin(book.site_url, folder)}/{quote(wheel.NAME)})."
        )
    install = markdown(INSTALL.format(source=source, wheel=f"./{wheel.NAME}"))
    files = {
        names[built.name]: _notebook(book, built, names, install)
        for built in book.pages
        if built.name in names
    }
    return files | {wheel.NAME: wheel.learner_wheel()}


def _notebook(book: Book, built: BuiltPage, names: Mapping[str, str], install: Cell) -> bytes:
    title, *rest = Chapter(built, Prose(book, built, names)).cells
    setup = [install, code("%load_ext lessons.publish.jupyter"), *input_cells(book, built)]
    notebook = {
        "cells": [cell | {"id": f"cell-{n}"} for n, cell in enumerate([title, *setup, *rest])],
        "metadata": {
            "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
            "language_info": {"name": "python"},
        },
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return (json.dumps(notebook, ensure_ascii=False, indent=1, sort_keys=True) + "\n").encode()
