"""Runs one page, top to bottom, in a process that exists for nothing else."""

import ast
import contextlib
import inspect
import json
import numbers
import os
import pkgutil
import re
import sys
import textwrap
import traceback
import types
import warnings
from decimal import Decimal
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.figure import Figure

from lessons.publish.browser.watch import Watcher
from lessons.publish.result import Failure, Output, Ran, Value
from lessons.publish.run.drawings import is_drawing, picture
from lessons.publish.run.execute import describe, execute, grade, plain_warning, scratch_copy, shown
from lessons.publish.run.job import MOST_OUTPUT, MOST_TEXT, TOO_MUCH_TEXT, Job, Step, blank_result
from lessons.publish.run.libraries import INSTALLED, STANDARD
from lessons.publish.run.watch import Watch

# Terminal colours, a line that a progress bar wrote over, and other control characters.
INVISIBLE = re.compile(r"^.*\r(?!$)|\x1b\[[0-9;?]*[a-zA-Z]|[\0-\x08\x0b-\x1f\x7f]", re.MULTILINE)


class BlockError(Exception):
    """A block broke a rule, rather than raising by itself."""


def work(job: Job, printed: str, host: Connection) -> None:
    """Send the host each step's line as it starts, and at last the result."""
    run, watch = PageRun(job["path"], printed, job["effects"]), Watch()
    watch.start()
    for step in job["steps"]:
        host.send(step["line"])
        if not run.step(step):
            break
    watch.finish(run.result, "\n".join(step["code"] for step in job["steps"]))
    host.send(json.dumps(run.result))
    os._exit(0)  # A thread that the page left running must not hold the build up.


class PageRun:
    def __init__(self, path: str, printed: str, effects: bool) -> None:
        self.path = path
        self.result = blank_result()
        self.figures: list[Output] = []
        self.exercise: dict[str, Step] = {}
        main = sys.modules["__main__"] = types.ModuleType("__main__")
        self.namespace = vars(main)
        os.chdir(Path(path).parent)
        sys.path.insert(0, str(Path(path).parent))
        sys.argv = [Path(path).name]
        sys.dont_write_bytecode = True
        # Catching the file descriptors also catches what C code and subprocesses print.
        self.printed = Path(printed).open("a+b", buffering=0)  # noqa: SIM115
        os.dup2(self.printed.fileno(), 1)
        os.dup2(self.printed.fileno(), 2)
        warnings.formatwarning = plain_warning
        self.effects = Watcher(self.namespace) if effects else None
        plt.show = lambda *_, **__: self.collect_figures()

    def step(self, step: Step) -> bool:
        """Run one step, and say whether the page can go on."""
        if step["kind"] != "block":
            self.result["values"].append(self.claim(step))
            self.take_text()
            return True
        try:
            self.result["blocks"].append(self.block(step))
        except BlockError as error:
            self.result["failures"].append(Failure(line=step["line"], message=str(error)))
        except BaseException as error:
            line, message = describe(error, self.path)
            message += self.whereabouts(error)
            self.result["failures"].append(Failure(line=line or step["line"], message=message))
        return not self.result["failures"]

    def block(self, step: Step) -> Ran:
        ran, options = Ran(outputs=[]), step["options"]
        if "source" in options:
            ran["source"] = _listing(options["source"])
        if part := options.get("exercise"):
            self.exercise[part] = step
        if part == "check":
            self.try_starter()
        elif part != "starter" and options.get("eval") != "false":
            ran["outputs"] = self.outputs(step)
        if self.effects and options.get("eval") != "false":
            ran["effects"] = self.effects.look(step["code"])
        if part == "answer" and (hint := self.hint(self.namespace)):
            raise BlockError(f"this answer fails its own check: {hint}")
        size = sum(len(out["text"]) + len(out.get("widget", "")) for out in ran["outputs"])
        if size > MOST_OUTPUT:
            raise BlockError(f"this block's figures and tables are over {MOST_OUTPUT:,} bytes")
        return ran

    def outputs(self, step: Step) -> list[Output]:
        must_raise = step["options"].get("error") == "true"
        last: list[Output] = []
        try:
            value = execute(step["code"], self.namespace, self.path, step["line"])
        except Exception as error:
            if not must_raise:
                raise
            message = describe(error, self.path)[1].replace(f"{Path(self.path).parent}{os.sep}", "")
            last = [Output(kind="error", text=INVISIBLE.sub("", message))]
        else:
            if must_raise:
                raise BlockError("this block has `error: true` but raised no error")
            last = self.display(value)
        self.collect_figures()
        figures, self.figures = self.figures, []
        text = self.take_text()
        return ([Output(kind="text", text=text)] if text.strip() else []) + last + figures

    def display(self, value: Any) -> list[Output]:
        items = value if isinstance(value, list | tuple) else [value]
        if items and all(isinstance(item, Figure) for item in items):
            self.collect_figures(*items)
        elif hasattr(type(value), "_lessons_widget_"):
            widget = value._lessons_widget_()
            self.figures.append(picture(widget["figure"]))
            self.figures[-1].update({"widget": widget["html"], "assets": widget["assets"]})
        elif is_drawing(value):
            pass
        elif hasattr(type(value), "_repr_html_") and (html := value._repr_html_()):
            # pandas gives a styled table a random id.
            html = re.sub(r"\bT_[0-9a-f]{5}", f"T_{len(self.result['blocks'])}", html)
            return [Output(kind="html", text=INVISIBLE.sub("", html))]
        elif (text := shown(value)) is not None:
            ended = self.printed.seek(0, os.SEEK_END) == 0 or self._last_byte() == b"\n"
            print(text if ended else f"\n{text}", file=sys.__stdout__)
        return []

    def _last_byte(self) -> bytes:
        self.printed.seek(-1, os.SEEK_END)
        return self.printed.read(1)

    def collect_figures(self, *named: Figure) -> None:
        """Stands in for `plt.show`, and ends every block."""
        figures = [plt.figure(number) for number in plt.get_fignums()]
        figures += [item for item in named if item not in figures]
        # A figure's first child is its background, so one with no other is blank.
        self.figures += [picture(figure) for figure in figures if figure.get_children()[1:]]
        plt.close("all")

    def take_text(self) -> str:
        self.printed.seek(0)
        data = self.printed.read(MOST_TEXT + 1)
        self.printed.truncate(0)
        if len(data) > MOST_TEXT:
            raise BlockError(TOO_MUCH_TEXT)
        return INVISIBLE.sub("", data.decode("utf-8", "replace")).rstrip("\n")

    def hint(self, namespace: dict[str, Any]) -> str | None:
        check = self.exercise["check"]
        hint = grade(check["code"], namespace, self.path, check["line"])
        self.take_text()
        plt.close("all")
        return hint

    def try_starter(self) -> None:
        scratch, starter = scratch_copy(self.namespace), self.exercise["starter"]
        with contextlib.suppress(Exception):  # An unfinished starter may well raise.
            execute(starter["code"], scratch, self.path, starter["line"])
        if self.hint(scratch) is None:
            raise BlockError("the starter already passes this check, so the check tests nothing")

    def claim(self, step: Step) -> Value:
        try:
            value = execute(f"({step['code']}\n)", self.namespace, self.path, step["line"])
            if step["kind"] == "value":
                items = value if isinstance(value, tuple) and value else (value,)
                return Value(numbers=[_as_number(item) for item in items])
            if not isinstance(value, bool | np.bool_):
                raise BlockError(f"it gives {_brief(value)}, not True or False")
            return Value(truth=bool(value), detail="" if value else self.sides(step["code"]))
        except BlockError as error:
            return Value(error=str(error))
        except BaseException as error:
            return Value(error=describe(error, self.path)[1])

    def sides(self, expression: str) -> str:
        """The values on each side of a comparison that came out false."""
        tree = ast.parse(f"({expression}\n)", mode="eval").body
        sides = [tree.left, *tree.comparators] if isinstance(tree, ast.Compare) else []
        names = [ast.unparse(side) for side in sides if not isinstance(side, ast.Constant)]
        return ", ".join(f"{name} is {_brief(eval(name, self.namespace))}" for name in names)

    def whereabouts(self, error: BaseException) -> str:
        """Where in a helper module the error arose, if it did."""
        frames = traceback.walk_tb(error.__traceback__)
        places = [(frame.f_code.co_filename, line) for frame, line in frames]
        own = [place for place in places if not place[0].startswith((*INSTALLED, *STANDARD, "<"))]
        if not own or own[-1][0] == self.path or Path(own[-1][0]).parent == Path(__file__).parent:
            return ""
        return f" (raised at {Path(own[-1][0]).name}:{own[-1][1]})"


def _listing(name: str) -> str:
    try:
        return textwrap.dedent(inspect.getsource(pkgutil.resolve_name(name))).rstrip()
    except (ImportError, AttributeError, ValueError, TypeError, OSError) as error:
        raise BlockError(f"cannot show the source of `{name}`: {error}") from None


def _as_number(value: Any) -> str:
    if isinstance(value, np.ndarray) and value.size == 1:
        value = value.item()
    if isinstance(value, bool | np.bool_):
        raise BlockError(
            f"it gives {value}, not a number; for a true statement write <!--? ... -->"
        )
    if not isinstance(value, numbers.Real | Decimal):
        raise BlockError(f"it gives {_brief(value)}, not a number or a tuple of numbers")
    return str(value if isinstance(value, numbers.Integral | Decimal) else float(value))


def _brief(value: object) -> str:
    return textwrap.shorten(repr(value) if isinstance(value, str) else str(value), 60) or "nothing"
