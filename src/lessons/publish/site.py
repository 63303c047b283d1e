"""One build of a course, with nothing in it that is particular to MkDocs.

A page goes by its path inside the docs folder, such as "chapters/01-the-stick.md".
"""

import logging
from collections.abc import Callable, Iterator
from html import escape
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lessons.publish.article import Article
from lessons.publish.book import BuiltPage
from lessons.publish.cache import Cache
from lessons.publish.check import check
from lessons.publish.glossary import mark_terms, read_terms
from lessons.publish.maths import formula_problems, web_font
from lessons.publish.notebook_page import notebook_html
from lessons.publish.parse import CLAIM_OPENING, read_page
from lessons.publish.problems import Problem, counted
from lessons.publish.runner import Host, Runner

if TYPE_CHECKING:
    from lessons.publish.browser.site import RunInBrowser

ASSETS = "assets/lessons"
# A claim that reaches the HTML came in by a way that the engine does not read, such as a snippet.
STRAYED = "included or generated text holds a claim; claims must be in the page itself"


class SiteBuild:
    """Starts running the pages as soon as it is made."""

    def __init__(
        self,
        docs: Path,
        paths: list[Path],
        options: Any,
        highlight: Callable[[str, str], str],
        cache: Cache,
        new_host: Callable[[], Host],
        log: logging.LoggerAdapter[Any],
    ) -> None:
        self.docs, self.options, self.cache, self.log = docs, options, cache, log
        self.highlight = highlight
        # Notebooks go first, because rendering one is slow and can overlap the other pages.
        paths = sorted(paths, key=lambda path: path.suffix != ".ipynb")
        pages, effects = map(read_page, paths), options.run_in_browser
        self.runner = Runner(pages, options.timeout, cache, self._progress, new_host, effects)
        self.pages = {self._name(path): page for path, page in self.runner.pages.items()}
        self.terms = read_terms(self.pages["glossary.md"]) if "glossary.md" in self.pages else {}
        self.articles: dict[str, Article] = {}
        self.errors: dict[str, list[Problem]] = {}
        self.numbers_checked = 0
        self.browser: RunInBrowser | None = None

    def as_they_finish(self, names: list[str]) -> Iterator[str]:
        """Each name as soon as its page has run, so that no page waits for a slower one."""
        running = {
            self.docs / name: name for name in names if str(self.docs / name) in self.runner.jobs
        }
        yield from (name for name in names if self.docs / name not in running)
        # Meanwhile, do what needs no result. All of it is remembered for later.
        for block in (block for path in running for block in self.runner.pages[path].blocks):
            if block.shows_code:
                self.highlight(block.header, block.code)
        if running:
            self._maths_font()
        while running:
            yield running.pop(self.runner.first_to_finish(running))

    def check(self, name: str) -> Article | None:
        """Wait for the page to run. It has an article unless it failed or is a notebook."""
        page = self.pages[name]
        result = self.runner.result(page)
        report = check(page, result, self.options.unchecked)
        for warning in report.warnings:
            self.log.warning(str(warning))
        self.errors[name] = report.errors
        self.numbers_checked += report.numbers_checked
        if not report.errors and page.path.suffix != ".ipynb":
            self.articles[name] = Article(page, result, report, self.highlight)
        return self.articles.get(name)

    def written(self, name: str) -> list[str]:
        """The files that the page's code left in the docs folder."""
        paths = map(Path, self.runner.result(self.pages[name])["written"])
        return [self._name(p) for p in paths if p.is_relative_to(self.docs) and p.is_file()]

    def content(self, name: str, html: str, own_folder: bool) -> str:
        """Finish what Markdown made of a page. Only a preview gets to show a page's errors."""
        if not self.errors.get(name) and CLAIM_OPENING.search(html):
            self.errors[name] = [Problem(self.docs / name, 1, STRAYED)]
        if errors := self.errors.get(name):
            lines = escape("\n\n".join(map(str, errors)))
            return f'<h1>This page has errors</h1><pre class="lesson-output error">{lines}</pre>'
        if article := self.articles.get(name):
            html = article.finish(html)
            return html if article.page.chapter is None else mark_terms(html, self.terms)
        if page := self.pages.get(name):
            return notebook_html(page, self.runner.result(page), self.cache, own_folder=own_folder)
        return html

    def all_errors(self) -> list[Problem]:
        by_page = [error for errors in self.errors.values() for error in errors]
        return sorted(by_page) + self.runner.shared_files()

    def offer_run(self, published: list[str], previewing: bool) -> None:
        from lessons.publish.browser.site import RunInBrowser

        self.browser = RunInBrowser(self.docs, published, self.log.info, previewing)

    def whole_page(self, name: str, html: str, root: str) -> str:
        """Add the pictures to a page in its theme, and the scripts that it needs."""
        if not (article := self.articles.get(name)):
            return html
        result = self.runner.result(article.page)
        tags = self.browser.tags(article.page, result, root) if self.browser else ""
        assets = dict.fromkeys(asset for p in article.pictures for asset in p.get("assets", {}))
        tags += "".join(
            f'<link rel="stylesheet" href="{root}{ASSETS}/{asset}">'
            if asset.endswith(".css")
            else f'<script defer src="{root}{ASSETS}/{asset}"></script>'
            for asset in assets
        )
        return article.with_pictures(html.replace("</head>", f"{tags}</head>", 1), self.cache)

    def write_assets(self, site: Path) -> None:
        folder = site / ASSETS
        folder.mkdir(parents=True, exist_ok=True)
        assets = {a.name: a.read_bytes() for a in files(__package__).joinpath("assets").iterdir()}
        for picture in (p for article in self.articles.values() for p in article.pictures):
            assets |= {name: text.encode() for name, text in picture.get("assets", {}).items()}
        if font := self._maths_font():
            assets["maths.woff2"] = font
        for name, content in assets.items():
            (folder / name).write_bytes(content)
        if self.browser:
            self.browser.write(site)

    def built(self, name: str, url: str, title: str, html: str) -> BuiltPage:
        page, pictures = self.pages[name], self.articles[name].pictures
        return BuiltPage(page, self.runner.result(page), name, url, title, html, pictures)

    def summary(self) -> str:
        counts = [
            (len(self.runner.jobs), "page", "run"),
            (self.runner.reused, "page", "reused"),
            (self.numbers_checked, "number", "checked"),
        ]
        return ", ".join(f"{counted(n, noun)} {verb}" for n, noun, verb in counts)

    def _maths_font(self) -> bytes | None:
        pages = [p for p in self.pages.values() if p.formulas and not formula_problems(p)]
        return web_font(pages, self.cache) if pages else None

    def _name(self, path: Path) -> str:
        return path.relative_to(self.docs).as_posix()

    def _progress(self, path: Path, done: int, total: int) -> None:
        self.log.info(f"[{done}/{total}] {self._name(path)}")
