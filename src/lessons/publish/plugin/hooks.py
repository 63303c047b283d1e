"""MkDocs' events, in the order in which they come."""

import atexit
import functools
import gc
import logging
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

from markdown.extensions.toc import nest_toc_tokens
from mkdocs.config import base
from mkdocs.config import config_options as c
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority, get_plugin_logger
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import get_toc
from mkdocs.utils import get_relative_url

from lessons.publish import downloads, extension, staging
from lessons.publish.book import Book
from lessons.publish.cache import Cache
from lessons.publish.headings import headings
from lessons.publish.plugin import theme
from lessons.publish.plugin.conversions import Conversions
from lessons.publish.plugin.files import (
    add_downloads,
    add_notebook,
    add_written,
    convert_in_order_of,
    copied_as_they_are,
    misnamed_pages,
    pages_to_run,
)
from lessons.publish.plugin.serving import Rebuilds, SpareHost
from lessons.publish.problems import PublishError, counted
from lessons.publish.runner import Host, software_version
from lessons.publish.settings import DEFAULTS, STRICTNESS
from lessons.publish.site import ASSETS, SiteBuild

log = get_plugin_logger("lessons")
build_log = logging.getLogger("mkdocs.commands.build")


class Options(base.Config):
    unchecked = c.Choice(STRICTNESS, default=DEFAULTS["unchecked"])
    timeout = c.Type((int, float), default=DEFAULTS["timeout"])
    downloads = c.ListOfItems(c.Choice(("pdf", "html", "notebooks")), default=[])
    run_in_browser = c.Type(bool, default=False)


class LessonsPlugin(BasePlugin[Options]):
    serving = False
    rebuilds: Rebuilds | None = None
    stage: Path | None = None

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self.serving, self.spare = command == "serve", SpareHost()
        # A build makes little garbage, and looking for it takes a tenth of the time.
        gc.freeze()
        gc.set_threshold(100_000)

    @event_priority(100)
    def on_config(self, config: MkDocsConfig) -> None:
        self.mkdocs, self.pieces = config, extension.Pieces()
        self.folder = (
            Path(config.config_file_path or "mkdocs.yml").absolute().parent / ".cache/lessons"
        )
        self.cache = Cache(self.folder, software_version())
        self.conversions = Conversions(self.cache, self.pieces)
        theme.speed_up(config.theme, self.cache)
        extensions: list[Any] = config.markdown_extensions
        extensions += [name for name in extension.NEEDED if name not in extensions] + [self.pieces]
        config.mdx_configs.setdefault("pymdownx.tabbed", {}).setdefault("alternate_style", True)
        config.extra_css.insert(0, f"{ASSETS}/lessons.css")
        config.extra_javascript.insert(0, f"{ASSETS}/lessons.js")
        downloads.configure(config, self.config.downloads, self.serving)
        self.kinds = [] if self.serving else self.config.downloads

    @event_priority(100)
    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        """Set the pages running now, so that they overlap the rest of MkDocs' work."""
        new_host: Callable[[], Host] = Host
        if self.serving:
            self.rebuilds = self.rebuilds or Rebuilds(config)
            new_host = functools.partial(self.spare.take, self.cache.version)
        docs, paths = Path(config.docs_dir), pages_to_run(config, with_drafts=self.serving)
        highlight = extension.Highlighter(
            config.mdx_configs.get("pymdownx.highlight", {}), self.cache
        )
        self.build = SiteBuild(docs, paths, self.config, highlight, self.cache, new_host, log)
        self.site, self.stage = config.site_dir, staging.new_stage(self.folder)
        config.site_dir = str(self.stage)
        build_log.addFilter(self._name_the_real_site)
        atexit.register(self._clean_up)  # Ctrl-C reaches no other hook.

    @event_priority(100)
    def on_files(self, files: Files, *, config: MkDocsConfig) -> None:
        for name in misnamed_pages(files):
            log.warning(f"{name} is not built or checked as a page; its name must end in .md")
        for name, source in self.build.pages.items():
            if name.endswith(".ipynb"):
                add_notebook(name, source, files, config)
        self.absent = add_downloads(self.build.pages, self.kinds, files, config)

    @event_priority(-200)
    def on_nav(self, nav: Any, *, config: MkDocsConfig, files: Files) -> None:
        self.order = [page.file for page in nav.pages]
        convert_in_order_of(self.build.as_they_finish, files)

    @event_priority(100)
    def on_pre_page(self, page: Page, *, config: MkDocsConfig, files: Files) -> None:
        if source := self.build.pages.get(page.file.src_uri):
            # MkDocs need not read the file again, nor stumble on one that is not UTF-8. Its public
            # setter would also make it forget where the file is.
            vars(page.file)["_content"] = "" if source.path.suffix == ".ipynb" else source.text
            vars(page)["render"] = functools.partial(self.conversions.render, page)

    @event_priority(100)
    def on_page_markdown(
        self, markdown: str, *, page: Page, config: MkDocsConfig, files: Files
    ) -> str:
        name, self.pieces.pieces = page.file.src_uri, []
        if name not in self.build.pages:
            return markdown
        article = _plainly(self.build.check, name)
        add_written(self.build.written(name), files, config)
        if not article:  # Keep the headings, so that links to them raise no errors of their own.
            return "\n\n".join(line for line in markdown.splitlines() if line.startswith("#"))
        self.pieces.pieces = article.pieces
        return str(article.markdown)

    def on_page_content(self, html: str, *, page: Page, config: MkDocsConfig, files: Files) -> str:
        name = page.file.src_uri
        html = self.build.content(name, html, config.use_directory_urls and not page.is_index)
        if name.endswith(".ipynb") and (found := [h for h in headings(html) if h.level <= 3]):
            tokens: Any = [heading._asdict() for heading in found]
            page.meta.setdefault("title", tokens[0]["name"])
            page.present_anchor_ids = {token["id"] for token in tokens}
            page.toc = get_toc(nest_toc_tokens(tokens))  # type: ignore[arg-type]
        return downloads.unlink(html, page.url, self.absent)

    def on_env(self, env: Any, *, config: MkDocsConfig, files: Files) -> None:
        """Every page has run by now."""
        errors = self.build.all_errors()
        for error in errors:
            log.error(str(error))
        if errors and not self.serving:
            raise PluginError(f"{counted(len(errors), 'error')}; the site was left as it was")
        self.order += [file for file in files.documentation_pages() if file not in self.order]
        if self.config.run_in_browser:
            self.build.offer_run(copied_as_they_are(files), self.serving)

    @event_priority(100)
    def _before_search(self, /, context: Any, *, page: Page, **_: Any) -> None:
        self.content, page.content = page.content, theme.for_search(page.content or "")

    @event_priority(-1)
    def _after_search(self, /, context: Any, *, page: Page, **_: Any) -> None:
        page.content = self.content

    on_page_context = CombinedEvent(_before_search, _after_search)

    @event_priority(-50)
    def on_post_page(self, output: str, *, page: Page, config: MkDocsConfig) -> str:
        root = get_relative_url(ASSETS, page.url).removesuffix(ASSETS)
        return self.build.whole_page(page.file.src_uri, output, root)

    @event_priority(-200)  # after every other plugin has written its files
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        self.build.write_assets(Path(config.site_dir))
        if self.kinds:
            _plainly(downloads.write, self._book(config), self.kinds)
        staging.move_into_place(Path(config.site_dir), Path(self.site))
        self.cache.prune()
        self._clean_up()
        log.info(self.build.summary())
        if self.rebuilds:
            self.rebuilds.follow(self.build.runner.results.values())
            self.spare.prepare(self.cache.version)

    def on_build_error(self, *, error: Exception) -> None:
        self._clean_up()

    def on_serve(self, server: Any, *, config: MkDocsConfig, builder: Callable[[], None]) -> None:
        if self.rebuilds:
            self.rebuilds.attach(server, builder)

    def on_shutdown(self) -> None:
        self._clean_up()
        self.spare.close()

    def _book(self, config: MkDocsConfig) -> Book:
        return Book(
            title=config.site_name,
            description=config.site_description or "",
            author=config.site_author or "",
            language=config.theme.get("language") or "en",
            site_url=config.site_url or "",
            repo_url=config.repo_url or "",
            site=Path(config.site_dir),
            cache=self.folder,
            pages=[
                self.build.built(name, page.url, str(page.title), page.content or "")
                for name, page in {file.src_uri: file.page for file in self.order}.items()
                if page and name in self.build.articles
            ],
        )

    def _name_the_real_site(self, record: logging.LogRecord) -> bool:
        record.msg = str(record.msg).replace(str(self.stage), self.site)
        return True

    def _clean_up(self) -> None:
        if self.stage:
            atexit.unregister(self._clean_up)
            build_log.removeFilter(self._name_the_real_site)
            self.build.runner.stop()
            shutil.rmtree(self.stage, ignore_errors=True)
            self.mkdocs.site_dir, self.stage = self.site, None


def _plainly(work: Callable[..., Any], *arguments: object) -> Any:
    """Do `work`, and report the engine's errors without a traceback."""
    try:
        return work(*arguments)
    except PublishError as error:
        raise PluginError(str(error)) from None
