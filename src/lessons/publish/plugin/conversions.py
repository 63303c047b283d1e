"""Remembers what MkDocs made of each page's Markdown, so that an edit converts only that page."""

import logging
from collections.abc import Iterable
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import AnchorLink, get_toc
from mkdocs.utils import CountHandler

from lessons.publish.cache import Cache
from lessons.publish.extension import NEEDED, Pieces
from lessons.publish.run.fingerprints import digest

# These read nothing but the page. With any other, such as snippets, every page is converted.
SELF_CONTAINED = {
    *NEEDED,
    *("abbr", "fenced_code", "footnotes", "md_in_html", "sane_lists", "smarty", "tables", "toc"),
    *("pymdownx.arithmatex", "pymdownx.highlight", "pymdownx.inlinehilite", "pymdownx.tasklist"),
}
log = logging.getLogger("mkdocs")


class Conversions:
    def __init__(self, cache: Cache, pieces: Pieces) -> None:
        self.cache, self.pieces = cache, pieces
        self.surroundings: dict[int, str] = {}  # by the number of files, which blocks can add to

    def render(self, page: Page, config: MkDocsConfig, files: Files) -> None:
        """Stands in for `page.render`."""
        others = [name for name in config.markdown_extensions if not isinstance(name, Pieces)]
        if not SELF_CONTAINED.issuperset(others):
            Page.render(page, config, files)
            return
        if len(files) not in self.surroundings:
            targets = sorted((file.src_uri, file.url, file.inclusion.name) for file in files)
            settings = others, config.mdx_configs, config.validation, config.use_directory_urls
            self.surroundings[len(files)] = digest(repr([targets, settings]))
        key = self.surroundings[len(files)], page.file.src_uri, page.markdown, self.pieces.pieces
        if saved := self.cache.get(key):
            _restore(page, saved, files)
            return
        log.addHandler(remarks := CountHandler())
        try:
            Page.render(page, config, files)
        finally:
            log.removeHandler(remarks)
        # A bad link has to be reported by every build, and --quiet or --verbose would hide it.
        if not remarks.get_counts() and log.getEffectiveLevel() == logging.INFO:
            self.cache.put(_saved(page), key)


def _saved(page: Page) -> dict[str, Any]:
    return {
        "content": page.content,
        "title": page._title_from_render,
        "toc": _tokens(page.toc),
        "anchors": sorted(page.present_anchor_ids or ()),
        "links": {file.src_uri: links for file, links in (page.links_to_anchors or {}).items()},
    }


def _restore(page: Page, saved: dict[str, Any], files: Files) -> None:
    page.content, page._title_from_render = saved["content"], saved["title"]
    page.toc, page.present_anchor_ids = get_toc(saved["toc"]), set(saved["anchors"])
    page.links_to_anchors = {files.src_uris[name]: links for name, links in saved["links"].items()}


def _tokens(toc: Iterable[AnchorLink]) -> list[dict[str, Any]]:
    return [
        {"name": link.title, "id": link.id, "level": link.level, "children": _tokens(link.children)}
        for link in toc
    ]
