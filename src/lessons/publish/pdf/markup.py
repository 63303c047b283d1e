"""Typst source, in small pieces. An author's text only ever appears inside a string literal."""

import re

from turbohtml import Element

# Typst cannot break a word this long at the end of a line unless it is shown where.
LONG_WORD = re.compile(r"(\S{40,})")
LEAVE_OUT = "To leave a part out, give it the class `screen-only`; for a page, set `book: false`."


class Unsettable(Exception):
    """Something that the PDF has no way to show. `clue` is what to look for in the Markdown."""

    def __init__(self, reason: str, clue: str = "", advice: str = LEAVE_OUT) -> None:
        super().__init__(f"{reason}. {advice}")
        self.clue = clue


def children(element: Element, selector: str = "*") -> list[Element]:
    return [child for child in element if isinstance(child, Element) and child.matches(selector)]


def string(text: str) -> str:
    escaped = re.sub(r'[\\"\x00-\x1f]', lambda found: f"\\u{{{ord(found[0]):x}}}", text)
    return f'"{escaped}"'


def array(items: list[str]) -> str:
    return "(" + "".join(f"{item}," for item in items) + ")"


def record(**fields: str) -> str:
    return "(" + ", ".join(f"{name}: {value}" for name, value in fields.items()) + ")"


def content(markup: str) -> str:
    """Markup as an argument."""
    return f"[{markup}]"


def call(function: str, *arguments: str, **named: str) -> str:
    """Markup that calls a function of Typst's or of book.typ."""
    listed = [*arguments, *(f"{name}: {value}" for name, value in named.items())]
    return f"#{function}({', '.join(listed)})"


def boolean(value: object) -> str:
    return "true" if value else "false"


def verbatim(text: str) -> str:
    """Markup for text with every space kept."""
    pieces = LONG_WORD.split(text)
    return "".join(
        call("anywhere", string(piece)) if position % 2 else f"#{string(piece)}"
        for position, piece in enumerate(pieces)
        if piece
    )


def words(text: str) -> str:
    """Markup for running text. Typst drops a bare space at a paragraph's edge, as browsers do."""
    text = re.sub(r"[ \t\r\n\f]+", " ", text)
    return " " * text.startswith(" ") + verbatim(text.strip(" ")) + " " * text.endswith(" ")
