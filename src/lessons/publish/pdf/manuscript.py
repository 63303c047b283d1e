"""The pages of a course, joined into the files that Typst compiles."""

from importlib.resources import files

from turbohtml import parse_fragment

from lessons.publish.book import Book, BuiltPage
from lessons.publish.pdf.addresses import Addresses
from lessons.publish.pdf.chapter import Chapter
from lessons.publish.pdf.images import Images
from lessons.publish.pdf.markup import Unsettable, call, content, string

# What has no meaning on paper.
SCREEN_ONLY = """
    .screen-only, [hidden], style, colgroup, .headerlink, .footnote-backref, .footnote > hr,
    .checked-count, .linenos, picture > source, [src$="#only-dark"], [src$="#gh-dark-mode-only"]
"""


def manuscript(book: Book, pages: list[BuiltPage]) -> dict[str, bytes]:
    articles = [(page, parse_fragment(page.html).remove(SCREEN_ONLY)) for page in pages]
    addresses = Addresses(book, articles)
    images = Images(addresses)
    chapters = [Chapter(page, article, addresses, images) for page, article in articles]
    language, _, region = book.language.replace("_", "-").partition("-")
    parts = [
        '#import "book.typ": *',
        call(
            "show: book.with",
            title=string(book.title),
            description=string(book.description),
            author=string(book.author),
            address=string(book.site_url),
            language=string(language or "en"),
            region=string(region) if len(region) == 2 else "none",
            art=cover(chapters),
        ),
        *(chapter.markup() for chapter in chapters),
    ]
    if answered := [chapter for chapter in chapters if chapter.answers]:
        parts.append(call("chapter", '"Answers"', "none", "[Answers]"))
        for chapter in answered:
            parts.append(call("answers", string(chapter.title), content("".join(chapter.answers))))
    template = files(__package__).joinpath("book.typ").read_bytes()
    return {"main.typ": "\n".join(parts).encode(), "book.typ": template, **images.files}


def cover(chapters: list[Chapter]) -> str:
    """The picture that a page's front matter names with `cover: 2`, or else the book's first."""
    for chapter in sorted(chapters, key=lambda chapter: "cover" not in chapter.page.page.meta):
        pictures = chapter.article.select("[data-picture]")
        wanted = chapter.page.page.meta.get("cover")
        if wanted is not None and wanted not in range(1, len(pictures) + 1):
            advice = f"The page has {len(pictures)}; the first is `cover: 1`."
            raise Unsettable(f"there is no picture {wanted} for the cover", "cover:", advice)
        if pictures:
            chosen = pictures[int(wanted or 1) - 1]
            return content(chapter.images.picture(chapter.page, chosen, "cover-art"))
    return "none"
