"""The book, the archive and the notebooks, all made from one built course."""

import html
import re
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import PurePosixPath
from posixpath import dirname, join, normpath
from typing import Any
from urllib.parse import unquote, urlsplit

from lessons.publish import archive
from lessons.publish.book import Book
from lessons.publish.page import Page
from lessons.publish.zips import zipped

FOLDER = "downloads"
PDF = f"{FOLDER}/course.pdf"
HTML = f"{FOLDER}/course-html.zip"
NOTEBOOKS = f"{FOLDER}/notebooks"
NOTEBOOKS_ZIP = f"{FOLDER}/course-notebooks.zip"
MATERIAL_FONTS = {"text": "Roboto", "code": "Roboto Mono"}  # fetched from Google
LINK = re.compile(r'<a\s[^>]*?\bhref="([^"]*)"[^>]*>(.*?)</a>', re.DOTALL)


def notebook_names(pages: Mapping[str, Page]) -> dict[str, str]:
    """The file name of each page's notebook: chapters have one, as do pages that show code."""
    paths = {
        name: PurePosixPath(name).with_suffix(".ipynb")
        for name, page in pages.items()
        if page.in_book
        and (page.chapter is not None or any(b.runs and b.shows_code for b in page.blocks))
    }
    # Folded, because many disks do not tell capitals from small letters.
    uses = Counter(path.name.casefold() for path in paths.values())
    return {
        name: path.name if uses[path.name.casefold()] == 1 else "--".join(path.parts)
        for name, path in paths.items()
    }


def configure(config: Any, kinds: Collection[str], previewing: bool) -> None:
    """Give MkDocs' `config` the settings without which a site does not work from disk."""
    if "html" not in kinds:
        return
    config.use_directory_urls = False
    if config.theme.get("font") == MATERIAL_FONTS:  # Fonts that the author chose are left alone.
        config.theme["font"] = False
    if not previewing:
        config.extra["polyfills"] = [archive.SHIM, *config.extra.get("polyfills", [])]


def targets(pages: Mapping[str, Page]) -> dict[str, str]:
    """Each download that a page may link to, with the kind that must be on for it to exist."""
    notebooks = {f"{NOTEBOOKS}/{name}": "notebooks" for name in notebook_names(pages).values()}
    return {PDF: "pdf", HTML: "html", NOTEBOOKS_ZIP: "notebooks", **notebooks}


def unlink(text: str, url: str, absent: Collection[str]) -> str:
    """The HTML of the page at `url`, with its links to `absent` downloads made plain text."""

    def keep_or_drop(link: re.Match[str]) -> str:
        address = urlsplit(html.unescape(link[1]))
        target = unquote(normpath(join(dirname(url), address.path)))
        return link[2] if target in absent and not address.netloc else link[0]

    return LINK.sub(keep_or_drop, text)


def write(book: Book, kinds: Collection[str]) -> None:
    """Write the downloads into the finished site."""
    (book.site / FOLDER).mkdir(exist_ok=True)
    site = {}
    if "html" in kinds:
        archive.make_searchable_from_disk(book.site)
        site = archive.read_site(book.site)
    # Typst and zlib both let go of the interpreter, so a thread is enough to use a second core.
    with ThreadPoolExecutor(1) as pool:
        packing = pool.submit(archive.pack, _without_itself(site), book.cache) if site else None
        made: dict[str, bytes] = {}
        for kind, make in MAKERS.items():
            if kind in kinds:
                made |= make(book)
    if packing:
        (book.site / HTML).write_bytes(zipped(made, onto=packing.result(), level=1))


def _without_itself(site: dict[str, bytes]) -> dict[str, bytes]:
    """The archive holds the other downloads, but it cannot hold the archive."""
    name = PurePosixPath(HTML).name.encode()
    return site | {
        url: unlink(content.decode(), url, [HTML]).encode()
        for url, content in site.items()
        if url.endswith(".html") and name in content
    }


def _pdf(book: Book) -> dict[str, bytes]:
    from lessons.publish.pdf import write_pdf

    write_pdf(book, book.site / PDF)
    return {PDF: (book.site / PDF).read_bytes()}


def _notebooks(book: Book) -> dict[str, bytes]:
    from lessons.publish.notebooks import notebooks

    names = notebook_names({built.name: built.page for built in book.pages})
    files = notebooks(book, names, NOTEBOOKS)
    made = {f"{NOTEBOOKS}/{name}": content for name, content in files.items()}
    made[NOTEBOOKS_ZIP] = zipped(files)
    (book.site / NOTEBOOKS).mkdir(exist_ok=True)
    for path, content in made.items():
        (book.site / path).write_bytes(content)
    return made


MAKERS: dict[str, Callable[[Book], dict[str, bytes]]] = {"notebooks": _notebooks, "pdf": _pdf}
