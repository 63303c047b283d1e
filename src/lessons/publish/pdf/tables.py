"""Tables, from Markdown or from pandas."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import product
from typing import NamedTuple

from turbohtml import Element

from lessons.publish.pdf.markup import array, boolean, call, children, content, record, string

NUMBER = re.compile(r"[-−+]?[\d.,]+(e[-+]?\d+)?%?|NaN|\.\.\.|")
# What takes all the room it is given, and so has no width of its own.
ELASTIC = "table, pre, img, svg, ul, ol, dl, p, div, blockquote, details, [display=block]"


class Cell(NamedTuple):
    element: Element
    x: int
    y: int
    across: int
    down: int


def table(element: Element, inside: Callable[[Element], str]) -> str:
    """Set a table, with `inside` giving the markup of what a cell holds."""
    rows = [row for row in element.select("tr") if row.closest("table") == element]
    heading = next((y for y, row in enumerate(rows) if not row.matches("thead > tr")), len(rows))
    cells = list(placed(rows))
    columns: dict[int, list[Cell]] = defaultdict(list)
    for cell in cells:
        for x in range(cell.x, cell.x + cell.across):
            columns[x].append(cell)
    numeric = {
        x: all(NUMBER.fullmatch(cell.element.text.strip()) for cell in column if cell.y >= heading)
        for x, column in columns.items()
    }
    captions = [call("run-in", content(inside(title))) for title in children(element, "caption")]
    if not cells:
        return "".join(captions)

    def setting(cell: Cell) -> str:
        body = content(inside(cell.element))
        return record(
            body=f"strong({body})" if cell.element.tag == "th" else body,
            x=str(cell.x),
            y=str(cell.y),
            colspan=str(cell.across),
            rowspan=str(cell.down),
            align=alignment(cell, numeric[cell.x]),
        )

    return "".join(captions) + call(
        "sheet",
        array([setting(cell) for cell in cells]),
        array([extent(columns[x]) for x in range(len(columns))]),
        heading=str(heading),
        repeat=boolean(not element.select("thead a, thead [id]")),  # a label may occur only once
        elastic=boolean(element.select(ELASTIC)),
    )


def placed(rows: list[Element]) -> Iterator[Cell]:
    """Each cell in the first place that the spans of earlier ones have left free."""
    taken: set[tuple[int, int]] = set()
    for y, row in enumerate(rows):
        x = 0
        for element in children(row, "th, td"):
            while (x, y) in taken:
                x += 1
            across, down = span(element, "colspan"), min(span(element, "rowspan"), len(rows) - y)
            taken.update(product(range(x, x + across), range(y, y + down)))
            yield Cell(element, x, y, across, down)


def span(element: Element, name: str) -> int:
    value = element.attr(name) or ""
    return min(max(int(value), 1), 1000) if value.isdecimal() else 1


def alignment(cell: Cell, numeric: bool) -> str:
    """As the author asked; otherwise numbers to the right and words to the left."""
    if asked := re.search(r"text-align: ?(left|center|right)", cell.element.attr("style") or ""):
        return asked[1]
    if cell.across > 1:
        return "center"
    return "right" if numeric else "left"


def extent(column: list[Cell]) -> str:
    """A column's longest word, which must fit, and how many more letters it would like."""
    texts = [cell.element.text for cell in column if cell.across == 1]
    word = max((word[:40] for text in texts for word in text.split()), key=len, default="")
    length = max(map(len, texts), default=0)
    if any(cell.element.select(ELASTIC) for cell in column):
        length += 40
    return array([string(word), str(length - len(word) + 1)])
