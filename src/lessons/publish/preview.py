"""What is kept from one rebuild to the next while a course is being previewed."""

from collections.abc import Iterable
from pathlib import Path

from lessons.publish.result import Result
from lessons.publish.run.fingerprints import MISSING
from lessons.publish.runner import Host


class Preview:
    def __init__(self) -> None:
        self.spare: Host | None = None
        self.version = ""
        self.watched: set[Path] = set()
        self.written: set[str] = set()
        self.seen: dict[Path, tuple[int, int]] = {}

    def keep_host_ready(self, version: str) -> None:
        """Have a warm host waiting, so that an edit to code need not wait for imports."""
        if version != self.version:
            self.close()
        self.spare, self.version = self.spare or Host(), version

    def take_host(self, version: str) -> Host:
        self.keep_host_ready(version)
        host, self.spare = self.spare or Host(), None
        return host

    def close(self) -> None:
        if self.spare:
            self.spare.stop()
        self.spare = None

    def new_inputs(self, results: Iterable[Result]) -> set[Path]:
        """The files that pages read from outside the watched folders."""
        results = list(results)
        self.written = {name for result in results for name in result["written"]}
        read = {
            Path(key[5:])
            for result in results
            for key, state in result["inputs"].items()
            if key.startswith("file:") and state != MISSING and "-packages" not in key
        }
        new = {path for path in read if self.watched.isdisjoint([path, *path.parents])}
        self.watched |= new
        return new

    def has_changed(self) -> bool:
        """Has anything changed since the last call, other than what the pages wrote?"""
        before, self.seen = self.seen, {}
        for root in self.watched:
            for path in [root, *root.rglob("*")] if root.is_dir() else [root]:
                try:
                    status = path.stat()
                except OSError:
                    continue
                if not path.is_dir():
                    self.seen[path] = (status.st_mtime_ns, status.st_size)
        changed = {path for path, _ in before.items() ^ self.seen.items()}
        return any(str(path) not in self.written for path in changed)
