"""Puts the data and helpers that a chapter reads inside its notebook, so that it is one file."""

import hashlib
import logging
import sys
from pathlib import Path, PurePosixPath

from lessons.publish import PACKAGE
from lessons.publish.book import Book, BuiltPage
from lessons.publish.notebooks.cells import Cell, code, markdown
from lessons.publish.notebooks.prose import docs_folder

log = logging.getLogger("mkdocs.plugins.lessons")

UNPACK = """\
# Saves the files that this chapter reads in a folder beside the notebook, and works there.
def _unpack(files, folder):
    import os, pathlib, sys

    folder = globals().setdefault("_files", pathlib.Path(folder).absolute())
    for name, content in files.items():
        if not (folder / name).exists():  # Keep any changes that you have made.
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
    (folder / {here!r}).mkdir(parents=True, exist_ok=True)
    os.chdir(folder / {here!r})
    sys.path.insert(0, os.getcwd())


_unpack({{
{files}}}, {folder!r})"""


def input_cells(book: Book, built: BuiltPage) -> list[Cell]:
    files, withheld = _inputs(book, built)
    cells = []
    if withheld:
        names = ", ".join(f"`{name}`" for name in withheld)
        log.info(f"{built.name}: its notebook lacks {names}, which the site does not publish")
        cells.append(markdown(f"This chapter also reads {names}. Ask its author for a copy."))
    if files:
        listing = "".join(f"    {name!r}: (\n{_literal(files[name])}    ),\n" for name in files)
        # A new edition of the data gets a new folder, so that an old copy is never used instead.
        edition = hashlib.sha256(listing.encode()).hexdigest()[:6]
        page = PurePosixPath(built.name)
        folder = f"{page.stem}-files-{edition}"
        source = UNPACK.format(files=listing, folder=folder, here=str(page.parent))
        cells.append(code(source, folded=True))
    return cells


def _inputs(book: Book, built: BuiltPage) -> tuple[dict[str, bytes], list[str]]:
    """The author's files that the page used: those that the site publishes, and the rest."""
    named = docs_folder(built)
    docs = named.resolve()
    not_the_authors = [Path(sys.prefix).resolve(), PACKAGE.resolve()]
    files, withheld = {}, set()
    for key in sorted(built.result["inputs"]):
        kind, _, location = key.partition(":")
        if kind not in ("file", "kind") or location in built.result["written"]:
            continue
        if not location.startswith((str(docs.parent), str(named.parent))):
            continue
        path = Path(location)
        if not path.is_file() or path.samefile(built.page.path):
            continue
        name = next((path.relative_to(d) for d in (docs, named) if path.is_relative_to(d)), None)
        if name and path.resolve().is_relative_to(docs) and (book.site / name).is_file():
            # The site's copy, which for a notebook is the one without saved outputs.
            files[name.as_posix()] = (book.site / name).read_bytes()
        elif kind == "file" and not any(map(path.is_relative_to, not_the_authors)):
            withheld.add(path.name)
    return dict(sorted(files.items())), sorted(withheld)


def _literal(content: bytes) -> str:
    """Python for these exact bytes, in which a text file can still be read line by line."""
    return "".join(f"        {line!r}\n" for line in content.splitlines(keepends=True) or [b""])
