"""Runs a reader's code. This file is used only in the browser, where worker.js starts it."""

import contextlib
import decimal
import io
import json
import os
import shutil
import sys
import types
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from lessons.publish.browser.edits import after_edit
from lessons.publish.browser.needs import Step, needs
from lessons.publish.run.execute import Namespace, describe, execute, grade, plain_warning, shown

DOCS = Path("/docs")
FIRST_CHARACTERS = 20_000  # shown as they are printed
LAST_CHARACTERS = 2_000  # shown at the end, if there were more
LONGEST_MESSAGE = 600
READER = "<your code>"

Report = dict[str, Any]


class Printer(io.TextIOBase):
    """Passes on the start of what is printed, and keeps the end. The page never gets more."""

    def __init__(self, send: Callable[[str], None]) -> None:
        self.send, self.room, self.tail, self.beyond = send, FIRST_CHARACTERS, "", 0
        self.at_line_start = True

    def write(self, text: str) -> int:
        head, rest = text[: self.room], text[self.room :]
        if head:
            self.room -= len(head)
            self.send(head)
        if text:
            self.at_line_start = text.endswith("\n")
        self.beyond += len(rest)
        self.tail = (self.tail + rest[-LAST_CHARACTERS:])[-LAST_CHARACTERS:]
        return len(text)

    def finish(self) -> None:
        if left_out := self.beyond - len(self.tail):
            self.send(f"\n[… {left_out:,} characters left out …]\n")
        self.send(self.tail)


class Session:
    def __init__(self, page: str, post: Callable[[str], None]) -> None:
        described = json.loads(page)
        self.folder = DOCS / described["folder"]
        self.steps: list[Step] = described["steps"]
        self.files = {path: path.read_bytes() for path in DOCS.rglob("*") if path.is_file()}
        self.post: Callable[[Report], None] = lambda report: post(json.dumps(report))
        self.search_path = [str(self.folder), *sys.path]
        sys.dont_write_bytecode = False  # The teaching code is imported again for every run.
        warnings.formatwarning = plain_warning

    def run(self, request: str) -> None:
        """`request` names a block, and gives the reader's version of each block they changed."""
        asked = json.loads(request)
        edits = {int(block): code for block, code in asked["edits"].items()}
        step = next(step for step in self.steps if step["block"] == asked["block"])
        earlier = [s for s in self.steps if s["block"] < step["block"] and s["check"] is None]
        code = edits.get(step["block"], step["code"])
        if step["check"] is not None:
            # A right answer must not fail because of an experiment further up the page.
            edits = {step["block"]: code}
        *before, own = (after_edit(s, edits.get(s["block"])) for s in [*earlier, step])
        needed = [earlier[index] for index in needs(own, before)]
        self.post({"using": [other["block"] for other in needed if other["block"] in edits]})
        printer = Printer(lambda text: self.post({"printed": text}))
        with self._clean_slate() as namespace:
            report = _prepare(needed, edits, namespace) or _attempt(step, code, namespace, printer)
        printer.finish()
        self.post({"done": True, **report})

    @contextlib.contextmanager
    def _clean_slate(self) -> Iterator[Namespace]:
        """Undo what earlier runs did, so that the same code gives the same result."""
        os.chdir("/")
        shutil.rmtree(DOCS, ignore_errors=True)
        self.folder.mkdir(parents=True)
        for path, content in self.files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        os.chdir(self.folder)
        sys.path[:] = self.search_path
        for name, module in list(sys.modules.items()):
            is_helper = str(getattr(module, "__dict__", {}).get("__file__")).startswith(str(DOCS))
            if is_helper or name.split(".")[0] == "lessons":
                del sys.modules[name]
        for folder in [name for name in sys.path_importer_cache if name.startswith(str(DOCS))]:
            del sys.path_importer_cache[folder]
        main = sys.modules["__main__"] = types.ModuleType("__main__")
        sys.stdin = io.StringIO()
        with np.printoptions(), np.errstate(), decimal.localcontext(), warnings.catch_warnings():
            yield vars(main)
        vars(main).clear()


def _prepare(steps: list[Step], edits: dict[int, str], namespace: Namespace) -> Report | None:
    """Run earlier blocks in silence, and report the first that fails."""
    for step in steps:
        filename = f"<block {step['block']}>"
        try:
            with _printing_to(Printer(lambda _: None)):
                execute(edits.get(step["block"], step["code"]), namespace, filename)
        except BaseException as error:
            if not step["raises"]:
                return _failure(step, error, filename)
    return None


def _attempt(step: Step, code: str, namespace: Namespace, printer: Printer) -> Report:
    try:
        with _printing_to(printer):
            if (text := shown(execute(code, namespace, READER))) is not None:
                printer.write(text if printer.at_line_start else f"\n{text}")
            if step["check"] is None:
                return {}
            printer.write("" if printer.at_line_start else "\n")
            hint = grade(step["check"], namespace, "<check>")
        if hint is not None:
            _raise_readers_error(step["check"], namespace)
    except BaseException as error:
        return _failure(step, error, READER)
    return {"passed": hint is None, "hint": hint and hint[:LONGEST_MESSAGE]}


def _raise_readers_error(check: str, namespace: Namespace) -> None:
    """If the check failed inside the reader's function, its line helps more than a hint does."""
    try:
        with _printing_to(Printer(lambda _: None)):
            execute(check, dict(namespace), "<check>")
    except Exception as error:
        if describe(error, READER)[0] is not None:
            raise


def _failure(step: Step, error: BaseException, filename: str) -> Report:
    line, message = describe(error, filename)
    if isinstance(error, ModuleNotFoundError):
        message = f"ModuleNotFoundError: {error.name} is not available in the page"
    return {"error": {"block": step["block"], "line": line, "message": message[:LONGEST_MESSAGE]}}


@contextlib.contextmanager
def _printing_to(printer: Any) -> Iterator[None]:
    with contextlib.redirect_stdout(printer), contextlib.redirect_stderr(printer):
        yield
