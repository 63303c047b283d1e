"""Records what each block does, in the process where its page runs.

Code alone cannot show whether `train(weights)` alters its argument, or whether two names share
one list. So every value is fingerprinted after each block, and whatever differs was changed.
"""

import ast
import decimal
import hashlib
import os
import pickle
import random
import sys
import traceback
from pathlib import Path
from types import FunctionType, ModuleType, SimpleNamespace
from typing import Any

import numpy as np

from lessons.publish.browser.names import imports_in, names_in
from lessons.publish.browser.needs import FILE, RANDOM, SETTINGS

# Audit events for what a page in a browser cannot repeat.
_BEYOND_BROWSER = (
    "subprocess.",
    "socket.",
    "os.system",
    "os.fork",
    "os.posix_spawn",
    "os.listdir",
    "os.scandir",
    "_thread.start",
)
_DEFAULTS = ("__defaults__", "__kwdefaults__")
_LOOKED_INSIDE = {"numpy", "lessons", *sys.stdlib_module_names}


class Watcher:
    """Make one before a page's first block, in the page's folder, and `look` after each block."""

    def __init__(self, namespace: dict[str, Any]) -> None:
        self._namespace = namespace
        self._folder = Path.cwd()
        self._deferred: set[str] = set()
        self._opened: set[str] = set()
        self._written: set[str] = set()
        self._lacks: set[str] = set()
        self._before = self._fingerprints()
        sys.addaudithook(self._hear)

    def look(self, code: str) -> dict[str, list[str]]:
        """The `Effects` of the block that has just run, with its "imports" and what it "lacks"."""
        try:
            names, imports = names_in(code), imports_in(ast.parse(code))
        except SyntaxError:  # a block with `error: true`
            names, imports = names_in(""), set()
        self._deferred |= names.deferred
        before, after = self._before, self._fingerprints()
        changes = {name for name in before | after if before.get(name, 0) != after.get(name, 0)}
        opaque = {name for name, fingerprint in after.items() if fingerprint is None}
        changes |= opaque & (names.reads | self._deferred)
        effects = {
            "reads": names.reads | self._opened | (changes & {RANDOM}),
            "deferred": names.deferred,
            "sets": names.sets,
            "changes": changes | names.assigns | self._written,
            "imports": imports,
            "lacks": self._lacks,
        }
        self._before, self._opened, self._written, self._lacks = after, set(), set(), set()
        return {key: sorted(found) for key, found in effects.items()}

    def _hear(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and not isinstance(arguments[0], int):
            path, _, flags = arguments
            name = FILE + os.path.abspath(os.fsdecode(path))  # noqa: PTH100 (as Result.inputs has it)
            if name.endswith((".py", ".pyc")):  # Modules are followed through imports.
                return
            if flags & (os.O_WRONLY | os.O_RDWR):
                self._written.add(name)
            if not flags & os.O_TRUNC:
                self._opened.add(name)
        elif event.startswith(_BEYOND_BROWSER):
            callers = (
                frame.f_code.co_filename for frame, _ in traceback.walk_stack(sys._getframe())
            )
            if not any(caller.startswith("<frozen importlib") for caller in callers):
                self._lacks.add(event)

    def _fingerprints(self) -> dict[str, bytes | None]:
        values: dict[str, object] = {SETTINGS: _settings(), RANDOM: _random_state()}
        values |= {name: (id(value), value) for name, value in _own(self._namespace).items()}
        return {name: self._fingerprint(value) for name, value in values.items()}

    def _fingerprint(self, value: object) -> bytes | None:
        """None for a value that cannot be looked into, such as a generator or an open file."""
        digest = hashlib.sha1(usedforsecurity=False)
        pickler = _Pickler(SimpleNamespace(write=digest.update), protocol=5)
        pickler.page, pickler.folder = self._namespace.get("__name__"), self._folder
        try:
            pickler.dump(value)
        except Exception:
            return None
        return digest.digest()


class _Pickler(pickle.Pickler):
    """Writes down the state of a value, for comparing only: it could not be loaded again."""

    page: str | None
    folder: Path

    def reducer_override(self, value: Any) -> Any:
        if value is int:
            return NotImplemented
        state: object = None
        if isinstance(value, ModuleType):
            state = _own(vars(value)) if self._is_helper(value.__name__) else None
        elif isinstance(value, FunctionType | type):
            helper = self._is_helper(value.__module__)
            if helper or value.__module__ == self.page:
                cells = [cell.cell_contents for cell in getattr(value, "__closure__", None) or ()]
                defaults = [getattr(value, name, None) for name in _DEFAULTS]
                state = _own(vars(value)), cells, defaults, helper and sys.modules[value.__module__]
        elif not isinstance(value, property | staticmethod | classmethod):
            home = type(value).__module__
            if home.split(".")[0] in _LOOKED_INSIDE or home == self.page or self._is_helper(home):
                return NotImplemented
        return int, (id(value),), state

    def _is_helper(self, module: str) -> bool:
        file = getattr(sys.modules.get(module), "__file__", None)
        if not file or module == self.page:
            return False
        return str(file).startswith(str(self.folder / module.split(".")[0]))


def _own(attributes: Any) -> dict[str, Any]:
    return {
        name: value for name, value in attributes.items() if not name.startswith(("__", "_abc"))
    }


def _settings() -> str:
    context = decimal.getcontext()
    return repr((np.get_printoptions(), np.geterr(), context.prec, context.rounding, Path.cwd()))


def _random_state() -> object:
    return random.getstate(), np.random.get_state()
