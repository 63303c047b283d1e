"""Records everything that a running page looks at, and notices when that cannot be known.

Python's audit events report opened files and listed folders. They miss `stat`, environment
variables, failed imports and randomness, so those are wrapped. The process ends with the page,
and nothing here is ever undone.
"""

import importlib.machinery
import importlib.util
import os
import re
import sys
import threading
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from lessons.publish.result import Result
from lessons.publish.run.chance import Chance, before
from lessons.publish.run.fingerprints import DEVICE, fingerprint
from lessons.publish.run.libraries import INSTALLED, is_fixed, is_loading

OUT_OF_SIGHT = (
    *("subprocess.", "os.system", "os.exec", "os.spawn", "os.posix_spawn", "os.fork"),
    *("os.startfile", "_winapi.CreateProcess", "winreg.", "sqlite3.connect", "os.getxattr"),
    *("socket.connect", "socket.send", "socket.bind", "socket.getaddrinfo", "socket.gethostby"),
)
CHANGES = {"os.remove", "os.rmdir", "os.mkdir", "os.rename", "os.link", "os.symlink"}
NO_DIR_FD = -1  # Otherwise the name is inside some open folder, as when `rmtree` empties one.
# Clocks and file dates are read below Python, where they cannot be wrapped.
UNSEEN_CALL = re.compile(
    r"\b(?:now|today|utcnow|time|time_ns|localtime|gmtime|ctime|asctime)\(|\.(?:now|today)\b"
    r"|\btime\.strftime|from time import|import time as|['\"](?:now|today)['\"]|\bRandom\(\)"
    r"|\bst_(?:size|[mca]time)|\bget(?:size|[mca]time)\b|\breadlink\b"
)
# Compiled libraries that open files only through Python. Any other might read one unseen.
OPEN_THROUGH_PYTHON = {
    *("pandas", "scipy", "sklearn"),
    *("charset_normalizer", "contourpy", "fontTools", "markupsafe", "psutil", "yaml"),
}


class Watch:
    def __init__(self) -> None:
        self.inputs: dict[str, str] = {}
        self.written: dict[str, str] = {}  # each path, and the kind of input that it becomes
        self.knowable = True
        self.environment = dict(os.environ)
        self.busy = threading.local()
        self.chance = Chance()

    def start(self) -> None:
        for name in ("stat", "lstat", "access"):
            before(os, name, self._looked_for)
        if sys.platform == "win32":  # These bypass os.stat there.
            for name in ("exists", "lexists", "isfile", "isdir"):
                before(os.path, name, self._looked_for)
        before(type(os.environ), "__getitem__", lambda _, name: self._note(f"env:{name}"))
        before(type(os.environ), "__iter__", self._unknowable)
        self.chance.start()
        sys.meta_path.insert(0, self)
        sys.addaudithook(self._audit)

    def finish(self, result: Result, code: str) -> None:
        """Put what was seen into `result`."""
        self.busy.now = True
        # If an input changed while the page ran, no one state of it explains the result.
        steady = all(fingerprint(key, self.environment) == was for key, was in self.inputs.items())
        sources = [code, *self._own_sources()]
        result["cacheable"] = (
            self.knowable
            and steady
            and not self.chance.was_used()
            and not any(map(UNSEEN_CALL.search, sources))
            and not any(self._unknown_extensions())
        )
        made = [f"{kind}:{path}" for path, kind in self.written.items()]
        result["inputs"] = self.inputs | {key: fingerprint(key, {}) for key in made}
        result["written"] = list(self.written)

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> None:
        """Note where an import looks, since a file that appears there later would win."""
        stem = name.rpartition(".")[2]
        for folder in sys.path if path is None else path:
            if not f"{folder}{os.sep}".startswith(INSTALLED):
                for ending in ("", ".py", f"{os.sep}__init__.py"):
                    self._looked_for(f"{folder or '.'}{os.sep}{stem}{ending}")

    def _audit(self, event: str, args: tuple[Any, ...]) -> None:
        # Drawing one figure calls id() thousands of times.
        if event == "builtins.id" or getattr(self.busy, "now", False):
            return
        if event == "open":
            if path := _absolute(args[0]):
                self._opened(path, args[2])
        elif event in ("os.listdir", "os.scandir"):
            by_import = sys._getframe(1).f_code.co_filename.startswith("<frozen importlib")
            if not by_import and (path := _absolute(args[0] or ".")):
                self._note(f"list:{path}")
        elif event in CHANGES and args[-1] == NO_DIR_FD:
            for path in filter(None, map(_absolute, args[:2])):
                self.written.setdefault(path, "file")
        elif event.startswith(OUT_OF_SIGHT) or (event == "ctypes.dlopen" and args[0]):
            self._unknowable()

    def _opened(self, path: str, flags: int) -> None:
        if path.startswith("/proc/") and is_loading():
            return
        if path.endswith(".pyc") and "__pycache__" in path:
            if not path.startswith(INSTALLED):
                # Python trusts bytecode by date and size, which misses a quick edit.
                raise FileNotFoundError(path)
            path = importlib.util.source_from_cache(path)
        if not flags & (os.O_WRONLY | os.O_TRUNC | os.O_EXCL):
            self._note(f"file:{path}")
            if self.inputs.get(f"file:{path}") == DEVICE:
                self._unknowable()
        if flags & (os.O_WRONLY | os.O_RDWR):
            self.written.setdefault(path, "kind" if flags & os.O_APPEND else "file")

    def _looked_for(self, path: object = None, *_: object, **__: object) -> None:
        if found := _absolute(path):
            self._note(f"kind:{found}")

    def _note(self, key: str) -> None:
        kind, _, name = key.partition(":")
        # A folder that the page made, or only made sure of, may hold files that it did not.
        own_work = kind != "list" and self.written.get(name) == "file"
        if key in self.inputs or own_work or getattr(self.busy, "now", False):
            return
        self.busy.now = True
        try:
            self.inputs[key] = fingerprint(key, self.environment)
        finally:
            self.busy.now = False

    def _unknowable(self, *_: object) -> None:
        self.knowable = False

    def _own_sources(self) -> Iterator[str]:
        for key in self.inputs:
            kind, _, path = key.partition(":")
            mine = kind == "file" and path.endswith(".py") and not path.startswith(INSTALLED)
            if mine and Path(path).is_file():
                yield Path(path).read_text(encoding="utf-8", errors="replace")

    def _unknown_extensions(self) -> Iterator[str]:
        for module in list(sys.modules.values()):
            spec = getattr(module, "__dict__", {}).get("__spec__")
            if spec and isinstance(spec.loader, importlib.machinery.ExtensionFileLoader):
                known = OPEN_THROUGH_PYTHON.intersection(Path(spec.origin).parts)
                if not known and not is_fixed(spec.origin):
                    yield spec.origin


def _absolute(path: object) -> str | None:
    """The full name of `path`, or None if it is not one whose content can change a result."""
    if not isinstance(path, str | bytes | os.PathLike):
        return None
    full = os.path.abspath(os.fsdecode(path))  # noqa: PTH100 (resolve() would follow links)
    return None if is_fixed(full) else full
