"""Runs code as a notebook would. Standard library only: the browser runs this same file."""

import ast
import contextlib
import copy
import re
import traceback
from typing import Any

Namespace = dict[str, Any]


def execute(code: str, namespace: Namespace, filename: str, line: int = 1) -> object:
    """Run `code`, which starts at `line` of `filename`, and return its last expression's value."""
    tree = ast.parse("\n" * (line - 1) + code, filename)
    last = None
    if tree.body and isinstance(tree.body[-1], ast.Expr) and not code.rstrip().endswith(";"):
        last = ast.Expression(tree.body[-1].value)
        tree.body.pop()
    exec(compile(tree, filename, "exec"), namespace)
    return eval(compile(last, filename, "eval"), namespace) if last else None


def shown(value: object) -> str | None:
    """How a last expression reads. Memory addresses go, since they differ from run to run."""
    if value is None:
        return None
    return repr(value) if isinstance(value, str) else re.sub(r" at 0x\w+(?=>)", "", repr(value))


def describe(error: BaseException, filename: str) -> tuple[int | None, str]:
    """The last line of `filename` that the error passed through, and a short message."""
    name = type(error).__name__
    if isinstance(error, SyntaxError) and error.filename == filename:
        is_magic = (error.text or "").lstrip().startswith(("%", "!"))
        return (
            error.lineno,
            f"{name}: {error.msg}" + " (this line works only in Jupyter)" * is_magic,
        )
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == filename]
    if isinstance(error, SystemExit):
        message = "SystemExit: a block may not call exit()"
    elif isinstance(error, EOFError) and "reading a line" in str(error):
        message = "EOFError: a block cannot wait for input"
    elif isinstance(error, UnicodeDecodeError):
        message = f"{name}: a file read here is not {error.encoding}; save it as UTF-8"
    else:
        message = f"{name}: {error}".removesuffix(": ")
    return (lines[-1] if lines else None), message


def plain_warning(message: object, category: type, *_: Any, **__: Any) -> str:
    """For `warnings.formatwarning`. The usual form would publish a path on the author's disk."""
    return f"{category.__name__}: {message}\n"


def scratch_copy(namespace: Namespace) -> Namespace:
    """A namespace in which an attempt at an exercise can do no harm to the original."""
    scratch = dict(namespace)
    for name in (name for name in namespace if not name.startswith("__")):
        with contextlib.suppress(Exception):  # Modules and open files cannot be copied.
            scratch[name] = copy.deepcopy(namespace[name])
    return scratch


def grade(check_code: str, namespace: Namespace, filename: str, line: int = 1) -> str | None:
    """None if the check passes, or else the hint of the first `assert` that fails."""
    try:
        execute(check_code, dict(namespace), filename, line)
    except AssertionError as error:
        return str(error) or "That is not the answer yet."
    except Exception as error:
        return describe(error, filename)[1]
    return None
