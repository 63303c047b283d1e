"""Tables, from Markdown or from pandas."""

import re
from collections.abc import Callable
from itertools import zip_longest

from turbohtml import Element

from lessons.publish.pdf.markup import Unsettable, array, boolean, call, content, string

NUMBER = re.compile(r"[-−+]?[\d.,]+(e[-+]?\d+)?%?|NaN|\.\.\.|")


def table(element: Element, inside: Callable[[Element], str]) -> str:
    """Set a table, with `inside` giving the markup of what a cell holds."""
    rows = [row for row in element.select("tr") if row.closest("table") == element]
    columns = list(zip_longest(*element.rows(), fillvalue=""))
    if not columns:
        return inside(element)
    heading = sum(row.matches("thead > tr") for row in rows)
    cells: list[list[str]] = []
    taken: set[tuple[int, int]] = set()
    for y, row in enumerate(rows):
        cells.append([])
        x = 0
        for cell in (child for child in row if isinstance(child, Element)):
            while (x, y) in taken:
                x += 1
            across, down = span(cell, "colspan"), min(span(cell, "rowspan"), len(rows) - y)
            taken |= {(x + i, y + j) for i in range(across) for j in range(down)}
            body = content(inside(cell))
            cells[-1].append(
                call(
                    "table.cell",
                    content(call("strong", body)) if cell.tag == "th" else body,
                    x=str(x),
                    y=str(y),
                    colspan=str(across),
                    rowspan=str(down),
                    align=alignment(cell, columns[x][heading:]) if across == 1 else "center",
                ).removeprefix("#")
            )
    caption = next((child for child in element.select("caption") if child.parent == element), None)
    return call(
        "sheet",
        array([extent(column) for column in columns]),
        array([cell for row in cells[:heading] for cell in row]),
        array([cell for row in cells[heading:] for cell in row]),
        caption="none" if caption is None else content(inside(caption)),
        rows=str(len(rows)),
        long=boolean(len(rows) > 12 or len(element.text) > 1200),
    )


def span(cell: Element, name: str) -> int:
    value = cell.attr(name) or "1"
    if not value.isdecimal() or int(value) == 0:
        raise Unsettable(f'a table cell with {name}="{value}"')
    return int(value)


def alignment(cell: Element, column: tuple[str, ...]) -> str:
    """As the author asked; otherwise numbers to the right and words to the left."""
    asked = re.search(r"text-align: ?(left|center|right)", cell.attr("style") or "")
    if asked:
        return asked[1]
    return "right" if all(NUMBER.fullmatch(text) for text in column) else "left"


def extent(column: tuple[str, ...]) -> str:
    """A column's longest word, which must fit, and the length of its longest cell."""
    longest = max((word[:40] for text in column for word in text.split()), key=len, default="")
    return array([string(longest), str(max(map(len, column)))])
