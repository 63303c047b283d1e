"""One build of a course, with nothing in it that is particular to MkDocs."""

import logging
import re
from collections.abc import Callable
from html import escape
from importlib.resources import files
from pathlib import Path
from typing import Any

from lessons.publish.article import Article
from lessons.publish.cache import Cache
from lessons.publish.check import check
from lessons.publish.extension import Highlighter
from lessons.publish.glossary import mark_terms, read_terms
from lessons.publish.maths import web_font
from lessons.publish.page import Page
from lessons.publish.parse import read_page
from lessons.publish.problems import Problem
from lessons.publish.runner import Host, Runner

ASSETS = "assets/lessons"
# A claim that reaches the HTML came in by a way that the engine does not read, such as a snippet.
STRAY_CLAIM = re.compile(r"<!--\s*(?:=(?!=)|\?)")


class SiteBuild:
    """Starts running the pages as soon as it is made."""

    def __init__(
        self,
        docs: Path,
        paths: list[Path],
        options: Any,
        highlighting: dict[str, Any],
        cache: Cache,
        new_host: Callable[[], Host],
        log: logging.LoggerAdapter[Any],
    ) -> None:
        self.docs, self.options, self.cache, self.log = docs, options, cache, log
        self.runner = Runner(
            map(read_page, paths),
            options.timeout,
            cache,
            self._progress,
            new_host,
            options.run_in_browser,
        )
        self.pages = self.runner.pages
        self.highlight = Highlighter(highlighting, cache)
        self.articles: dict[Path, Article] = {}
        self.errors: list[Problem] = []
        self.numbers_checked = 0
        glossary = self.pages.get(docs / "glossary.md")
        self.terms = read_terms(glossary) if glossary else {}

    def check(self, page: Page) -> list[Problem]:
        """Wait for the page to run. Make its article, or else return what is wrong with it."""
        result = self.runner.result(page)
        report = check(page, result, self.options.unchecked)
        for warning in report.warnings:
            self.log.warning(str(warning))
        self.errors += report.errors
        self.numbers_checked += report.numbers_checked
        if not report.errors and page.path.suffix != ".ipynb":
            self.articles[page.path] = Article(page, result, report, self.highlight)
        return report.errors

    def finish_html(self, article: Article, html: str) -> str:
        if STRAY_CLAIM.search(html):
            message = (
                "text included from elsewhere holds a claim; claims must be in the page itself"
            )
            self.errors.append(article.page.problem(0, message))
        html = article.finish(html)
        return html if article.page.chapter is None else mark_terms(html, self.terms)

    def finish_page(self, article: Article, html: str, root: str) -> str:
        """Add the pictures to a whole page, and the scripts that its widgets need."""
        names = dict.fromkeys(name for p in article.pictures for name in p.get("assets", {}))
        tags = "".join(
            f'<link rel="stylesheet" href="{root}{ASSETS}/{name}">'
            if name.endswith(".css")
            else f'<script defer src="{root}{ASSETS}/{name}"></script>'
            for name in names
        )
        return article.with_pictures(html.replace("</head>", f"{tags}</head>", 1))

    def write_assets(self, site: Path) -> None:
        folder = site / ASSETS
        folder.mkdir(parents=True, exist_ok=True)
        assets = {a.name: a.read_bytes() for a in files(__package__).joinpath("assets").iterdir()}
        for picture in (p for article in self.articles.values() for p in article.pictures):
            assets |= {name: text.encode() for name, text in picture.get("assets", {}).items()}
        if with_maths := [a.page for a in self.articles.values() if a.page.formulas]:
            assets["maths.woff2"] = web_font(with_maths, self.cache)
        for name, content in assets.items():
            (folder / name).write_bytes(content)

    def written(self, page: Page) -> list[Path]:
        """The files that the page's code left in the docs folder."""
        paths = map(Path, self.runner.result(page)["written"])
        return [path for path in paths if path.is_relative_to(self.docs) and path.is_file()]

    def summary(self) -> str:
        counts = [
            (len(self.runner.jobs), "page", "run"),
            (self.runner.reused, "page", "reused"),
            (self.numbers_checked, "number", "checked"),
        ]
        return ", ".join(f"{n} {noun}{'s' * (n != 1)} {verb}" for n, noun, verb in counts)

    def _progress(self, path: Path, done: int, total: int) -> None:
        self.log.info(f"[{done}/{total}] {path.relative_to(self.docs).as_posix()}")


def error_page(errors: list[Problem]) -> str:
    """What a preview shows in place of a page that failed."""
    lines = escape("\n\n".join(map(str, errors)))
    return f'<h1>This page has errors</h1>\n<pre class="lesson-output error">{lines}</pre>'
