"""The MkDocs plugin: the only module that knows MkDocs."""

import atexit
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

import jinja2
from markdown.extensions.toc import nest_toc_tokens
from mkdocs.config import base
from mkdocs.config import config_options as c
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, event_priority, get_plugin_logger
from mkdocs.structure.files import File, Files, get_files, set_exclusions
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import get_toc
from mkdocs.utils import get_relative_url

from lessons.publish import downloads, extension, page, staging
from lessons.publish.book import Book, BuiltPage
from lessons.publish.browser.site import RunInBrowser
from lessons.publish.cache import Cache
from lessons.publish.notebook_page import headings, notebook_html
from lessons.publish.preview import Preview
from lessons.publish.problems import PublishError
from lessons.publish.runner import Host, software_version
from lessons.publish.site import ASSETS, SiteBuild, error_page

log = get_plugin_logger("lessons")


class Options(base.Config):
    unchecked = c.Choice(("error", "warn", "ignore"), default="warn")
    timeout = c.Type((int, float), default=60)
    downloads = c.ListOfItems(c.Choice(("pdf", "html", "notebooks")), default=[])
    run_in_browser = c.Type(bool, default=False)


class NotebookFile(File):
    def is_documentation_page(self) -> bool:
        return True


class DownloadFile(File):
    """Known to MkDocs so that links to it are checked, but written only once the site is whole."""

    def copy_file(self, dirty: bool = False) -> None:
        pass


class LessonsPlugin(BasePlugin[Options]):  # type: ignore[no-untyped-call]
    preview: Preview | None = None  # under `mkdocs serve`
    server: Any = None
    build: SiteBuild
    stage: Path | None = None

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self.preview = Preview() if command == "serve" else None

    @event_priority(100)
    def on_config(self, config: MkDocsConfig) -> None:
        self.pieces = extension.Pieces()
        extensions: list[Any] = config.markdown_extensions
        extensions += [name for name in extension.NEEDED if name not in extensions] + [self.pieces]
        config.extra_css.insert(0, f"{ASSETS}/lessons.css")
        config.extra_javascript.insert(0, f"{ASSETS}/lessons.js")
        downloads.configure(config, self.config.downloads, bool(self.preview))

    @event_priority(100)
    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        """Set the pages running now, so that they overlap the rest of MkDocs' work."""
        self.folder = (
            Path(config.config_file_path or "mkdocs.yml").absolute().parent / ".cache/lessons"
        )
        version = software_version()
        docs = Path(config.docs_dir)
        paths = [
            docs / file.src_path
            for file in get_files(config)
            if (file.is_documentation_page() or file.src_uri.endswith(".ipynb"))
            and (file.inclusion.is_in_serve() if self.preview else file.inclusion.is_included())
        ]
        preview = self.preview
        if preview and not preview.watched:
            watched = [config.docs_dir, config.config_file_path, *config.watch]
            preview.watched = {Path(path) for path in watched if path}
            preview.has_changed()
        new_host = (lambda: preview.take_host(version)) if preview else Host
        highlighting = config.mdx_configs.get("pymdownx.highlight", {})
        cache = Cache(self.folder, version)
        self.build = SiteBuild(docs, paths, self.config, highlighting, cache, new_host, log)
        self.site, self.stage = config.site_dir, staging.new_stage(self.folder)
        config.site_dir = str(self.stage)
        self.mkdocs = config
        self.built: dict[Path, Page] = {}
        atexit.register(self._clean_up)  # Ctrl-C reaches no other hook.

    @event_priority(100)
    def on_files(self, files: Files, *, config: MkDocsConfig) -> None:
        """A notebook becomes a page, and is offered for download beside it."""
        for file in list(files):
            if file.src_uri.endswith(".ipynb") and self._source(file):
                files.remove(file)
                as_page = NotebookFile(
                    file.src_uri, file.src_dir, file.dest_dir, config.use_directory_urls
                )
                files.append(as_page)
                copy = Path(as_page.abs_dest_path).with_name(Path(file.src_uri).name)
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(self.build.docs / file.src_path, copy)
        self._expect_downloads(files, config)

    def on_nav(self, nav: Any, *, config: MkDocsConfig, files: Files) -> None:
        self.order = [item.file.src_uri for item in nav.pages]

    @event_priority(100)
    def on_pre_page(self, page: Page, *, config: MkDocsConfig, files: Files) -> None:
        if source := self._source(page.file):
            # MkDocs need not read the file again, nor stumble on one that is not UTF-8.
            vars(page.file)["_content"] = "" if source.path.suffix == ".ipynb" else source.text

    @event_priority(100)
    def on_page_markdown(
        self, markdown: str, *, page: Page, config: MkDocsConfig, files: Files
    ) -> str:
        self.pieces.pieces = []
        if not (source := self._source(page.file)):
            return markdown
        self.failed = _plainly(lambda: self.build.check(source))
        for path in self.build.written(source):
            name = path.relative_to(self.build.docs).as_posix()
            if name not in files.src_uris and path.suffix != ".md":
                files.append(
                    File(name, config.docs_dir, config.site_dir, config.use_directory_urls)
                )
                set_exclusions(files, config)
        if article := self.build.articles.get(source.path):
            self.pieces.pieces = article.pieces
            return article.markdown
        # Only the headings, so that links to them raise no errors of their own.
        return "\n\n".join(line for line in markdown.splitlines() if line.startswith("#"))

    def on_page_content(self, html: str, *, page: Page, config: MkDocsConfig, files: Files) -> str:
        if not (source := self._source(page.file)):
            return html
        if self.failed:
            return error_page(self.failed)
        if article := self.build.articles.get(source.path):
            self.built[source.path] = page
            return downloads.unlink(self.build.finish_html(article, html), page.url, self.absent)
        result = self.build.runner.result(source)
        own_folder = config.use_directory_urls and not page.is_index
        html = notebook_html(source, result, self.build.cache, own_folder=own_folder)
        tokens = [
            {"level": level, "id": name, "name": words} for level, name, words in headings(html)
        ]
        if tokens:
            page.meta.setdefault("title", tokens[0]["name"])
        page.toc = get_toc(nest_toc_tokens(tokens))  # type: ignore[arg-type]
        page.present_anchor_ids = {str(token["id"]) for token in tokens}
        return html

    def on_env(self, env: jinja2.Environment, *, config: MkDocsConfig, files: Files) -> None:
        """Every page has run by now."""
        errors = self.build.errors + self.build.runner.shared_files()
        for error in errors:
            log.error(str(error))
        if errors and not self.preview:
            raise PluginError(
                f"{len(errors)} error{'s' * (len(errors) > 1)}; the site was left as it was"
            )
        env.bytecode_cache = TemplateCache(self.build.cache)
        published = [file.src_uri for file in files if file.inclusion.is_included()]
        self.browser = RunInBrowser(self.build.docs, published, log.info, bool(self.preview))

    @event_priority(-50)
    def on_post_page(self, output: str, *, page: Page, config: MkDocsConfig) -> str:
        source = self._source(page.file)
        if source and (article := self.build.articles.get(source.path)):
            root = get_relative_url(ASSETS, page.url).removesuffix(ASSETS)
            if self.config.run_in_browser:
                output = self.browser.add_to(output, source, self.build.runner.result(source), root)
            return self.build.finish_page(article, output, root)
        return output

    @event_priority(-200)  # after every other plugin has written its files
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        stage = Path(config.site_dir)
        self.build.write_assets(stage)
        self.browser.write(stage)
        if self.config.downloads and not self.preview:
            _plainly(lambda: downloads.write(self._book(config), self.config.downloads))
        staging.move_into_place(stage, Path(self.site))
        self.build.cache.prune()
        self._clean_up()
        log.info(self.build.summary())
        if self.preview:
            self.preview.keep_host_ready(self.build.cache.version)
            self._watch_inputs()

    def on_build_error(self, *, error: Exception) -> None:
        self._clean_up()

    def on_serve(self, server: Any, *, config: MkDocsConfig, builder: Callable[[], None]) -> None:
        self.server = server
        if preview := self.preview:
            self._watch_inputs()
            server.builder = lambda: builder() if preview.has_changed() else None

    def on_shutdown(self) -> None:
        self._clean_up()
        if self.preview:
            self.preview.close()

    def _expect_downloads(self, files: Files, config: MkDocsConfig) -> None:
        pages = {f.src_uri: source for f in files if (source := self._source(f))}
        self.absent = set()
        for name, kind in downloads.targets(pages).items():
            if name not in files.src_uris:
                files.append(DownloadFile(name, None, config.site_dir, use_directory_urls=False))
                if self.preview or kind not in self.config.downloads:
                    self.absent.add(name)
            elif kind in self.config.downloads:
                raise PluginError(
                    f"{name} in the docs folder has the name of a download; rename it"
                )

    def _book(self, config: MkDocsConfig) -> Book:
        place = {name: index for index, name in enumerate(self.order)}
        pages = [
            BuiltPage(
                page=self.build.pages[path],
                result=self.build.runner.results[path],
                name=built.file.src_uri,
                url=built.url,
                title=str(built.title),
                html=built.content or "",
                pictures=self.build.articles[path].pictures,
            )
            for path, built in self.built.items()
        ]
        return Book(
            title=config.site_name,
            description=config.site_description or "",
            author=config.site_author or "",
            language=config.theme.get("language") or "en",
            site_url=config.site_url or "",
            repo_url=config.repo_url or "",
            site=Path(config.site_dir),
            cache=self.folder,
            pages=sorted(pages, key=lambda built: place.get(built.name, len(place))),
        )

    def _source(self, file: File) -> page.Page | None:
        return self.build.pages.get(self.build.docs / file.src_path)

    def _watch_inputs(self) -> None:
        if self.preview and self.server:
            for path in self.preview.new_inputs(self.build.runner.results.values()):
                self.server.watch(str(path))

    def _clean_up(self) -> None:
        if self.stage:
            atexit.unregister(self._clean_up)
            self.build.runner.stop()
            shutil.rmtree(self.stage, ignore_errors=True)
            self.mkdocs.site_dir, self.stage = self.site, None


class TemplateCache(jinja2.BytecodeCache):
    """Spares each build from compiling the theme again."""

    def __init__(self, cache: Cache) -> None:
        self.cache = cache

    def load_bytecode(self, bucket: Any) -> None:
        if code := self.cache.get(bucket.key, bucket.checksum):
            bucket.bytecode_from_string(bytes.fromhex(code))

    def dump_bytecode(self, bucket: Any) -> None:
        self.cache.put(bucket.bytecode_to_string().hex(), bucket.key, bucket.checksum)


def _plainly(work: Callable[[], Any]) -> Any:
    """Do `work`, and report the engine's errors without a traceback."""
    try:
        return work()
    except PublishError as error:
        raise PluginError(str(error)) from None
