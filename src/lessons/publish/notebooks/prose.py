"""Turns the site's inline Markdown into Jupyter's: links, images, footnotes and dollar signs."""

import base64
import html
import mimetypes
import posixpath
import re
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import quote, unquote, urljoin, urlsplit

from lessons.publish.book import Book, BuiltPage
from lessons.publish.headings import headings
from lessons.publish.prose import ATTRIBUTES

# [label]: address "title"
DEFINITION = re.compile(r"^[ \t]*\[([^\]^][^\]]*)\]:[ \t]+<?([^\s>]+)>?(?:[ \t]+[\"'(].*)?$", re.M)
# Such a paragraph speaks of a widget or a button, and a notebook has neither.
SCREEN_ONLY = re.compile(r"(?:\A|(?<=\n\n))(?:.+\n)+ *\{:? *\.screen-only *\} *$", re.M)
INLINE = re.compile(
    rf"""
      (?P<ticks>`++)(?s:.+?)(?<!`)(?P=ticks)(?!`)  # code, which stays as it is
    | (?P<dollar>\\?\$)
    | \\.  # an escaped character, likewise
    | \[\^(?P<note>[^\]\s]+)\]:?  # a footnote's mark
    | (?P<image>!?)\[(?P<text>(?:[^\[\]]|\[[^\[\]]*\])*+)\]  # [text](target) or [text][label]
      (?: \(\s*(?P<target><[^>]*>|(?:[^()\n]|\([^()\n]*\))*?)(?:\s+(?:"[^"]*"|'[^']*'))?\s*\)
        | \[(?P<label>[^\[\]^]*)\] )?
    | (?P<tag><(?:img|a)\s[^>]*?\b(?P<attribute>src|href)=)"(?P<address>[^"]*)"
    | (?P<attributes>[ ]*{ATTRIBUTES})
    | (?P<container><\w+\s[^<>]*\bmarkdown\b[^<>]*>)  # <div markdown>
    """,
    re.VERBOSE,
)


def docs_folder(built: BuiltPage) -> Path:
    return built.page.path.parents[built.name.count("/")]


class Prose:
    """The converter for one page. `notebooks` names the notebook of each page that has one."""

    def __init__(self, book: Book, built: BuiltPage, notebooks: Mapping[str, str]) -> None:
        self.book, self.built, self.notebooks = book, built, notebooks
        # Jupyter reads each cell alone, so a link's definition in another cell would be lost.
        self.definitions = {k.lower(): url for k, url in DEFINITION.findall(built.page.text)}

    def __call__(self, text: str) -> str:
        return INLINE.sub(self._convert, SCREEN_ONLY.sub("", DEFINITION.sub("", text)))

    def _convert(self, found: re.Match[str]) -> str:
        if found["dollar"]:
            return "<span>&#36;</span>"  # In an element of its own, it cannot start a formula.
        if found["note"]:
            return f"<sup>{found['note']}</sup>"
        if found["text"] is not None:
            return self._link(found)
        if found["tag"]:
            find = self._picture if found["attribute"] == "src" else self._address
            return f'{found["tag"]}"{html.escape(find(html.unescape(found["address"])) or "#")}"'
        if found["container"]:
            return f"{found[0]}\n\n"
        return "" if found["attributes"] else found[0]

    def _link(self, found: re.Match[str]) -> str:
        text = self(found["text"])
        target = found["target"] or self.definitions.get((found["label"] or found["text"]).lower())
        if not target:  # Only brackets.
            return f"{found['image']}[{text}]{found.string[found.end('text') + 1 : found.end()]}"
        address = (self._picture if found["image"] else self._address)(target.strip("<>"))
        return f"{found['image']}[{text}]({address})" if address else text

    def _name(self, target: str) -> str | None:
        """The file in the docs folder that `target` means, unless it is a full address."""
        url = urlsplit(target)
        if url.scheme or url.netloc:
            return None
        if not url.path:
            return self.built.name
        here = posixpath.dirname(self.built.name)
        return posixpath.normpath(posixpath.join(here, unquote(url.path))).lstrip("/")

    def _picture(self, target: str) -> str | None:
        if (name := self._name(target)) is None:
            return target
        path = (self.book.site / name).resolve()
        if not (path.is_relative_to(self.book.site.resolve()) and path.is_file()):
            return None
        content = base64.b64encode(path.read_bytes()).decode()
        return f"data:{mimetypes.guess_type(name)[0]};base64,{content}"

    def _address(self, target: str) -> str | None:
        """Another notebook if there is one, or else the site if its address is known."""
        if (name := self._name(target)) is None:
            return target
        fragment = urlsplit(target).fragment
        page = next((page for page in self.book.pages if page.name == name), None)
        if page and name in self.notebooks:
            notebook = "" if page is self.built else quote(self.notebooks[name])
            return notebook + _anchor(page, unquote(fragment)) or None
        if not self.book.site_url:
            return None
        address = urljoin(self.book.site_url, page.url if page else quote(name))
        return f"{address}#{fragment}" if fragment else address


def _anchor(page: BuiltPage, fragment: str) -> str:
    """Jupyter names a heading by its words, joined with hyphens."""
    words = next((h.name.strip() for h in headings(page.html) if h.id == fragment), "")
    # The site may curl the quotes that the author typed straight.
    words = words.translate(str.maketrans("‘’“” ", "''\"\"-"))
    return words and f"#{quote(words, safe=':?,')}"
