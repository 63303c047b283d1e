"""Spares each build the theme's slowest work."""

import re
from pathlib import Path
from typing import Any

import jinja2
from mkdocs.theme import Theme

from lessons.publish.cache import Cache

# Every page loads the search index, and parsing listings would be most of the time spent on it.
NOT_SEARCHED = re.compile(r"<pre\b.*?</pre>|<math.*?</math>", re.DOTALL)


class Bytecode(jinja2.BytecodeCache):
    def __init__(self, cache: Cache) -> None:
        self.cache = cache

    def load_bytecode(self, bucket: Any) -> None:
        if code := self.cache.get(bucket.key, bucket.checksum):
            bucket.bytecode_from_string(bytes.fromhex(code))

    def dump_bytecode(self, bucket: Any) -> None:
        self.cache.put(bucket.bytecode_to_string().hex(), bucket.key, bucket.checksum)


class Loader(jinja2.FileSystemLoader):
    def list_templates(self) -> list[str]:
        """MkDocs drops hidden folders from this list, so do not walk Material's 14,000 icons."""
        names = set()
        for root in map(Path, self.searchpath):
            for entry in root.glob("[!.]*"):
                paths = (path for path in [entry, *entry.rglob("*")] if path.is_file())
                names |= {path.relative_to(root).as_posix() for path in paths}
        return sorted(names)


def speed_up(theme: Theme, cache: Cache) -> None:
    def get_env() -> jinja2.Environment:
        env = Theme.get_env(theme)
        env.loader, env.bytecode_cache = Loader(theme.dirs), Bytecode(cache)
        return env

    vars(theme)["get_env"] = get_env


def for_search(html: str) -> str:
    return NOT_SEARCHED.sub("", html)
