"""A Jupyter notebook for each chapter, and the wheel that they need."""

import json
from collections.abc import Mapping
from urllib.parse import quote, urljoin

from lessons.publish.book import Book, BuiltPage
from lessons.publish.notebooks.cells import Cell, Chapter, code, markdown
from lessons.publish.notebooks.inputs import input_cells
from lessons.publish.notebooks.prose import Prose
from lessons.publish.notebooks.wheel import learner_wheel

INSTALL = """\
**Before you start.** Run the cells from top to bottom, with Shift+Enter. A folded cell has to be \
run too; click it to read it.

If the next cell says `No module named 'lessons'`, or you last installed from another edition of \
the course, install the course's code. It is in the file `{wheel}`, which comes in the course's \
download of all its notebooks. Put it in the same folder as this notebook (in Colab, upload \
it).{link} Run this in a new cell, then restart the kernel:

```
%pip install ./{wheel}
```"""


def notebooks(book: Book, names: Mapping[str, str], folder: str) -> dict[str, bytes]:
    """The files for `folder` of the site. `names` gives the notebook of each page that has one."""
    wheel, content = learner_wheel()
    link = f" You can also [download it]({urljoin(book.site_url, folder)}/{quote(wheel)})."
    install = markdown(INSTALL.format(wheel=wheel, link=link if book.site_url else ""))
    files = {
        names[built.name]: _notebook(book, built, names, install)
        for built in book.pages
        if built.name in names
    }
    return files | {wheel: content}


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
