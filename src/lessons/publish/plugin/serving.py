"""What is kept from one rebuild to the next under `mkdocs serve`."""

import contextlib
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig

from lessons.publish.result import Result
from lessons.publish.run.fingerprints import MISSING
from lessons.publish.runner import Host

NOT_THE_AUTHORS = re.compile(r"(site|dist)-packages|^/(sys|proc|etc|usr/share)/")
Snapshot = set[tuple[str, int, int]]


class SpareHost:
    """A warm host kept waiting, so that an edit to code need not wait for imports."""

    def __init__(self) -> None:
        self.host: Host | None = None
        self.version = ""

    def prepare(self, version: str) -> Host:
        if version != self.version:
            self.close()
        self.host, self.version = self.host or Host(), version
        return self.host

    def take(self, version: str) -> Host:
        host, self.host = self.prepare(version), None
        return host

    def close(self) -> None:
        if self.host:
            self.host.stop()
        self.host = None


class Rebuilds:
    """Rebuilds when anything that a page read changes, and not when a page writes a file."""

    def __init__(self, config: MkDocsConfig) -> None:
        self.server: Any = None
        self.results: list[Result] = []
        self.seen = _snapshot([config.docs_dir, config.config_file_path, *config.watch])

    def attach(self, server: Any, builder: Callable[[], None]) -> None:
        self.server = server
        server.builder = lambda: builder() if self._has_changed() else None
        # MkDocs has no setting for these, and by default they wait up to 0.6 s after a save.
        server.build_delay = 0.03
        for emitter in server.observer.emitters:
            emitter._timeout = 0.1
        self.follow(self.results)

    def follow(self, results: Iterable[Result]) -> None:
        self.results = list(results)
        if not self.server:
            return
        for key, state in (item for result in self.results for item in result["inputs"].items()):
            kind, _, name = key.partition(":")
            if kind == "file" and state != MISSING and not NOT_THE_AUTHORS.search(name):
                places = map(str, [name, *Path(name).parents])
                if not any(place in self.server._watched_paths for place in places):
                    self.seen |= _snapshot([name])
                    self.server.watch(name)

    def _has_changed(self) -> bool:
        before, self.seen = self.seen, _snapshot(self.server._watched_paths)
        written = {name for result in self.results for name in result["written"]}
        return any(name not in written for name, _, _ in before ^ self.seen)


def _snapshot(roots: Iterable[str]) -> Snapshot:
    files = set()
    for root in map(Path, roots):
        for path in root.rglob("*") if root.is_dir() else [root]:
            with contextlib.suppress(OSError):
                if not path.is_dir():
                    status = path.stat()
                    files.add((str(path), status.st_mtime_ns, status.st_size))
    return files
