"""A folder of JSON entries, each of which is either whole and right or ignored."""

import contextlib
import json
import os
import time
import uuid
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from lessons.publish.run.fingerprints import digest

T = TypeVar("T")
ABANDONED = 3600  # seconds after which a half-made file belongs to no living build


class Cache:
    def __init__(self, folder: Path, version: str) -> None:
        """`version` stands for all the software that made the entries."""
        self.folder, self.version = folder / "entries", version
        self.used: set[str] = set()
        self.folder.mkdir(parents=True, exist_ok=True)
        (folder / ".gitignore").write_text("*\n", encoding="utf-8")

    def get(self, *key: object) -> Any:
        path = self._path(key)
        try:
            check, _, body = path.read_text(encoding="ascii").partition("\n")
        except (OSError, ValueError):
            return None
        return json.loads(body) if check == digest(path.name + body) else None

    def put(self, value: object, *key: object) -> None:
        path, body = self._path(key), json.dumps(value)
        draft = path.with_name(f"{uuid.uuid4().hex}.draft")
        with contextlib.suppress(OSError):  # Without the entry, the next build is only slower.
            draft.write_text(f"{digest(path.name + body)}\n{body}", encoding="ascii")
            draft.replace(path)

    def remember(self, make: Callable[[], T], *key: object) -> T:
        """What `make` gives, which must depend on nothing but `key`."""
        value: T = self.get(*key)
        if value is None:
            self.put(value := make(), *key)
        return value

    def prune(self) -> None:
        """Drop what this build had no use for, so the cache stays the size of the course."""
        for name in set(os.listdir(self.folder)) - self.used:  # noqa: PTH208
            with contextlib.suppress(OSError):
                if not name.endswith(".draft") or is_abandoned(self.folder / name):
                    (self.folder / name).unlink()

    def _path(self, key: object) -> Path:
        name = f"{digest(self.version + repr(key))}.json"
        self.used.add(name)
        return self.folder / name


def is_abandoned(path: Path) -> bool:
    return time.time() - path.stat().st_mtime > ABANDONED
