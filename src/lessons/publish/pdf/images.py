"""Figures that the code drew, and images that the author added."""

import re
from hashlib import sha256
from urllib.request import DataHandler, Request

from turbohtml import Element, Html

from lessons.publish.book import BuiltPage
from lessons.publish.pdf.addresses import Addresses
from lessons.publish.pdf.markup import Unsettable, call, string


class Images:
    """Gives the markup for each image, and gathers the files that Typst will need."""

    def __init__(self, addresses: Addresses) -> None:
        self.addresses = addresses
        self.files: dict[str, bytes] = {}

    def picture(self, page: BuiltPage, element: Element, function: str = "picture") -> str:
        svg = page.pictures[int(element.attr("data-picture") or 0)]["text"]
        svg = svg.replace("<text style=", '<text xml:space="preserve" style=')  # runs of spaces
        alt = string(element.attr("aria-label") or "Figure")
        return call(function, self._keep(svg.encode()), alt)

    def img(self, page: BuiltPage, element: Element) -> str:
        width = "auto"
        if size := re.fullmatch(r"([0-9]+(?:\.[0-9]+)?)(px|%)?", element.attr("width") or ""):
            width = size[0] if size[2] == "%" else f"{size[1]} * 0.75pt"
        data = self._read(page, element.attr("src") or "")
        return self._illustration(element, data, element.attr("alt"), width)

    def svg(self, element: Element) -> str:
        data = element.serialize(Html(xml=True)).encode()
        width = "auto" if element.closest(".twemoji") is None else "1em"  # Material's icons
        return self._illustration(element, data, element.attr("aria-label"), width)

    def _illustration(self, element: Element, data: bytes, alt: str | None, width: str) -> str:
        # An image with no alt text is mere decoration, which a link may not be.
        if not alt and (link := element.closest("a[href]")):
            alt = link.attr("href")
        return call("illustration", self._keep(data), string(alt) if alt else "none", width)

    def _read(self, page: BuiltPage, source: str) -> bytes:
        if source.startswith("data:"):
            try:
                return bytes(DataHandler().data_open(Request(source)).read())
            except ValueError as error:
                raise Unsettable("an image's data: address is damaged", "data:") from error
        if file := self.addresses.file(page, source):
            return file.read_bytes()
        reason = f"the image {source} is not a file in the docs folder"
        raise Unsettable(reason, source.rpartition("/")[2], "Save a copy there.")

    def _keep(self, data: bytes) -> str:
        """The name that Typst will know the image by. It tells the format from the content."""
        if b"<foreignObject" in data and b"<switch" not in data:
            advice = "Export it with plain SVG text, or as a PNG."
            raise Unsettable("an SVG image holds HTML, which would be lost", ".svg", advice)
        name = sha256(data).hexdigest()
        self.files[name] = data
        return string(name)
