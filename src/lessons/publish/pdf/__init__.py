"""The course as a book: a tagged PDF, set by Typst from the HTML of the site's pages."""

import shutil
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory

import typst

from lessons.publish.book import Book, BuiltPage
from lessons.publish.pdf.manuscript import manuscript
from lessons.publish.pdf.markup import Unsettable
from lessons.publish.problems import PublishError

FIGURE_FONTS = ["DejaVuSans.ttf", "DejaVuSans-*.ttf", "DejaVuSerif.ttf", "STIXGeneral.ttf"]


def write_pdf(book: Book, target: Path) -> None:
    pages = [built for built in book.pages if built.page.in_book]
    try:
        pdf = typeset(book, pages)
    except Unsettable as error:
        raise blame(book, pages, error) from None
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_bytes(pdf)


def typeset(book: Book, pages: list[BuiltPage]) -> bytes:
    with TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name)
        for file, data in manuscript(book, pages).items():
            (folder / file).write_bytes(data)
        try:
            # PDF/UA, the standard for accessible PDF, also makes a missing character an error.
            return typst.compile(
                folder / "main.typ", font_paths=fonts(book, folder), pdf_standards=["ua-1"]
            )
        except typst.TypstError as error:
            reason = error.message.removeprefix("PDF/UA-1 error: ")
            reason = reason.removeprefix("assertion failed: ")
            text, missing, _ = reason.partition(" could not be displayed")
            if missing:
                advice = "Put a .ttf or .otf font that has it in docs/fonts."
                clue = text.removeprefix('the text `"').removesuffix('"`')
                raise Unsettable(f'no font has "{clue}"', clue, advice) from error
            raise Unsettable(reason) from error


def fonts(book: Book, folder: Path) -> typst.Fonts:
    """Typst's own fonts, the ones that figures are drawn in, and any that the course brings."""
    # Typst reads whole folders, and matplotlib's holds a font that draws a box for every
    # character, which would hide the ones that are missing.
    source = Path(str(distribution("matplotlib").locate_file("matplotlib/mpl-data/fonts/ttf")))
    for pattern in FIGURE_FONTS:
        for font in source.glob(pattern):
            shutil.copy(font, folder)
    return typst.Fonts(include_system_fonts=False, font_paths=[folder, book.site / "fonts"])


def blame(book: Book, pages: list[BuiltPage], error: Unsettable) -> PublishError:
    """Set the cover and then each page alone, to name every one that is at fault."""
    try:
        typeset(book, [])
    except Unsettable as fault:
        return PublishError(f"mkdocs.yml: The PDF's cover cannot be set: {fault}")
    faults = []
    for built in pages:
        try:
            typeset(book, [built])
        except Unsettable as fault:
            where = max(built.page.text.find(fault.clue), 0)
            faults.append(str(built.page.problem(where, f"This cannot go in the PDF: {fault}")))
    return PublishError("\n".join(faults) or f"The PDF cannot be set: {error}")
