"""Where the links and images of a page point: into the book, into the site or elsewhere."""

from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit

from turbohtml import Element

from lessons.publish.book import Book, BuiltPage
from lessons.publish.pdf.markup import Unsettable

# Stands in for the address of a site that has none, so that relative links can be resolved.
NOWHERE = "https://site.invalid/"


def label(page: BuiltPage, name: str = "") -> str:
    """The book-wide name of a page, or of the element with that id on it."""
    return f"{page.name}#{name}"


class Addresses:
    def __init__(self, book: Book, articles: list[tuple[BuiltPage, Element]]) -> None:
        self.site = book.site.resolve()
        self.root = book.site_url.rstrip("/") + "/" if book.site_url else NOWHERE
        self.labels: dict[tuple[str | None, str], str] = {}
        for page, article in articles:
            path, _ = self.place(page, "")
            for name in ["", *(element.attr("id") or "" for element in article.select("[id]"))]:
                self.labels[path, name] = label(page, name)
        self.linked = {
            self.target(page, link.attr("href") or "")
            for page, article in articles
            for link in article.select("a[href]")
        }

    def absolute(self, page: BuiltPage, address: str) -> str:
        try:
            return urljoin(urljoin(self.root, page.url), address)
        except ValueError as error:
            raise Unsettable(f"{address} is not a valid address", address, "Mend it.") from error

    def place(self, page: BuiltPage, address: str) -> tuple[str | None, str]:
        """The path within the site (None for another site) and the fragment."""
        url = self.absolute(page, address)
        if not url.startswith(self.root):
            return None, ""
        parts = urlsplit("/" + url.removeprefix(self.root))
        return unquote(parts.path).removesuffix("/index.html").strip("/"), unquote(parts.fragment)

    def target(self, page: BuiltPage, address: str) -> str | None:
        """The label that a link lands on, if it stays within the book."""
        path, fragment = self.place(page, address)
        return self.labels.get((path, fragment)) or self.labels.get((path, ""))

    def public(self, page: BuiltPage, address: str) -> str | None:
        """The address on the web, if there is one."""
        url = self.absolute(page, address)
        return None if url.startswith(NOWHERE) else url

    def file(self, page: BuiltPage, address: str) -> Path | None:
        """The file of the site that an address names, if there is one."""
        path, _ = self.place(page, address)
        if path is None:
            return None
        file = (self.site / path).resolve()
        return file if file.is_relative_to(self.site) and file.is_file() else None
