"""Tells MkDocs about the files that the engine runs, turns into pages or makes."""

import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure.files import File, Files, get_files, set_exclusions

from lessons.publish import downloads
from lessons.publish.notebook_page import without_outputs
from lessons.publish.page import Page


class NotebookFile(File):
    def is_documentation_page(self) -> bool:
        return True


class DownloadFile(File):
    """Known to MkDocs so that links to it are checked, but written only once the site is whole."""

    def copy_file(self, dirty: bool = False) -> None:
        pass


def pages_to_run(config: MkDocsConfig, with_drafts: bool) -> list[Path]:
    return [
        Path(config.docs_dir, file.src_path)
        for file in get_files(config)
        if (file.is_documentation_page() or file.src_uri.endswith(".ipynb"))
        and (file.inclusion.is_in_serve() if with_drafts else file.inclusion.is_included())
    ]


def copied_as_they_are(files: Files) -> list[str]:
    """The files that readers get whole. A page is not one: its comments are never published."""
    return [f.src_uri for f in files if f.inclusion.is_included() and not f.is_documentation_page()]


def misnamed_pages(files: Files) -> list[str]:
    """Files such as notes.MD, or Notepad's notes.md.txt, which MkDocs would only copy."""
    copied = copied_as_they_are(files)
    return [name for name in copied if re.search(r"\.md(\.txt)?$", name, re.IGNORECASE)]


def add_notebook(name: str, page: Page, files: Files, config: MkDocsConfig) -> None:
    """A notebook becomes a page, and is offered for download beside it."""
    files.remove(files.src_uris[name])
    files.append(NotebookFile(name, config.docs_dir, config.site_dir, config.use_directory_urls))
    copy = Path(files.src_uris[name].abs_dest_path).with_name(Path(name).name)
    copy.parent.mkdir(parents=True, exist_ok=True)
    if not page.problems:
        copy.write_bytes(without_outputs(page).encode())


def add_written(names: list[str], files: Files, config: MkDocsConfig) -> None:
    """Publish what a block wrote in this build, as the next build would find it anyway."""
    for name in names:
        file = File(name, config.docs_dir, config.site_dir, config.use_directory_urls)
        if name not in files.src_uris and not file.is_documentation_page():
            files.append(file)
            set_exclusions(files, config)


def add_downloads(
    pages: Mapping[str, Page], kinds: list[str], files: Files, config: MkDocsConfig
) -> set[str]:
    """Returns the downloads that a page may link to but this build will not make."""
    absent = set()
    for name, kind in downloads.targets(pages).items():
        if name not in files.src_uris:
            files.append(DownloadFile(name, None, config.site_dir, use_directory_urls=False))
            absent |= set() if kind in kinds else {name}
        elif kind in kinds:
            raise PluginError(f"{name} in the docs folder has the name of a download; rename it")
    return absent


def convert_in_order_of(arrange: Callable[[list[str]], Iterator[str]], files: Files) -> None:
    """MkDocs next asks for the pages in order to convert them. Just that once, arrange them."""

    def documentation_pages(**options: Any) -> Iterator[File]:
        del vars(files)["documentation_pages"]
        names = [file.src_uri for file in files.documentation_pages(**options)]
        return (files.src_uris[name] for name in arrange(names))

    vars(files)["documentation_pages"] = documentation_pages
