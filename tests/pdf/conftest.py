"""Reading a PDF back, and setting one straight from HTML."""

import re
import unicodedata
from functools import cached_property

import pytest
from pypdf import PdfReader

from lessons.publish.book import Book, BuiltPage
from lessons.publish.page import Page
from lessons.publish.pdf import write_pdf


def squeezed(text):
    """Without spaces, line ends and soft hyphens, which depend on the layout."""
    return re.sub(r"[\s\xad]", "", unicodedata.normalize("NFKC", text))


class Printed:
    """Pages are counted from 1, as the book counts them."""

    def __init__(self, path):
        self.path, self.reader = path, PdfReader(path)

    @cached_property
    def pages(self):
        return {n: squeezed(page.extract_text()) for n, page in enumerate(self.reader.pages, 1)}

    def pages_with(self, text):
        return [number for number, words in self.pages.items() if squeezed(text) in words]

    def page_of(self, text):
        (number,) = self.pages_with(text)
        return number

    def __contains__(self, text):
        return bool(self.pages_with(text))

    def links(self, number):
        """Where each link on a page goes: a page number or a URL."""
        found = []
        for annotation in self.reader.pages[number - 1].annotations or []:
            link = annotation.get_object()
            if "/A" in link:
                found.append(link["/A"]["/URI"])
            elif isinstance(place := link["/Dest"].get_object(), list):
                found.append(self.reader.get_page_number(place[0].get_object()) + 1)
            else:
                found.append(self._number(self.reader.named_destinations[place]))
        return found

    def bookmarks(self, items=None, depth=1):
        for item in self.reader.outline if items is None else items:
            if isinstance(item, list):
                yield from self.bookmarks(item, depth + 1)
            else:
                yield depth, item.title, self._number(item)

    def _number(self, destination):
        return self.reader.get_destination_page_number(destination) + 1

    def tags(self, kind):
        """The structure elements of one kind, in reading order."""

        def walk(node):
            node = node.get_object()
            if isinstance(node, list):
                for child in node:
                    yield from walk(child)
            elif isinstance(node, dict):
                if node.get("/S") == f"/{kind}":
                    yield node
                yield from walk(node["/K"]) if "/K" in node else ()

        return list(walk(self.reader.root_object["/StructTreeRoot"]))


@pytest.fixture(scope="session")
def printed():
    return Printed


@pytest.fixture(scope="session")
def typeset(tmp_path_factory):
    """Set pages given as HTML. They are called 1.md, 2.md and so on."""

    def typeset(*articles, files=None, meta=None, pictures=(), **details):
        site = tmp_path_factory.mktemp("book") / "site"
        for name, content in (files or {}).items():
            (site / name).parent.mkdir(parents=True, exist_ok=True)
            (site / name).write_bytes(content)
        figures = [{"kind": "figure", "text": svg} for svg in pictures]
        pages = [
            BuiltPage(
                Page(site / f"{n}.md", html, meta=meta or {}),
                {},
                f"{n}.md",
                f"{n}/",
                f"Untitled {n}",
                html,
                figures,
            )
            for n, html in enumerate(articles, 1)
        ]
        usual = {"title": "Tides", "description": "", "author": "", "language": "en"}
        usual |= {"site_url": "", "repo_url": "", "site": site, "cache": site.parent / "cache"}
        write_pdf(Book(**usual | details, pages=pages), site / "book.pdf")
        return Printed(site / "book.pdf")

    return typeset
