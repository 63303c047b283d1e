"""The headings of a page, read back from its HTML."""

import re
from html import unescape
from typing import NamedTuple

# The words end at the link to the heading itself, if it has one.
HEADING = re.compile(r'<h(\d)[^>]* id="([^"]*)"[^>]*>(.*?)(?:<a class="headerlink"|</h\1>)', re.S)


class Heading(NamedTuple):
    """With the field names of an entry in Markdown's table of contents."""

    level: int
    id: str
    name: str


def headings(html: str) -> list[Heading]:
    return [Heading(int(level), id, text_of(words)) for level, id, words in HEADING.findall(html)]


def text_of(html: str) -> str:
    return unescape(re.sub(r"<[^>]*>", "", html))
