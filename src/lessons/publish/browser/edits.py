"""The effects of a block that a reader has edited. This file runs in the browser."""

import ast
import re

from lessons.publish.browser.names import names_in
from lessons.publish.browser.needs import RANDOM, SETTINGS, Effects, Step

_SETTERS = {"set_printoptions", "seterr", "getcontext", "chdir"}
_NEVER_ALTERED = {"np", "numpy", "math"}


def after_edit(step: Step, code: str | None) -> Effects:
    """The edit has never been run, so a new statement is taken to alter all that it mentions."""
    was = step["effects"]
    if code is None:
        return was
    try:
        names, new = names_in(code), _statements(code)
    except (SyntaxError, ValueError):
        return was
    old = _statements(step["code"])
    nodes = [node for shape in new if shape not in old for node in ast.walk(new[shape])]
    words = {getattr(node, "id", None) or getattr(node, "attr", "") for node in nodes}
    shared = {RANDOM} if words & {"random", "seed"} else set()
    if words & _SETTERS:
        shared.add(SETTINGS)
    altered = (names.reads & words) - _NEVER_ALTERED
    return Effects(
        reads=sorted({*was["reads"], *names.reads, *shared}),
        deferred=sorted(names.deferred),
        sets=[] if step["raises"] else sorted(names.sets),
        changes=sorted({*was["changes"], *names.assigns, *names.sets, *altered, *shared}),
    )


def _statements(code: str) -> dict[str, ast.stmt]:
    """Each statement but `print(...)`, by its text with the numbers blanked out."""
    try:
        statements = ast.parse(code).body
    except SyntaxError:  # The author's block is broken on purpose, for the reader to mend.
        return {}
    shapes = {re.sub(r"\b\d[\d.e-]*", "0", ast.unparse(s)): s for s in statements}
    return {shape: s for shape, s in shapes.items() if not re.fullmatch(r"print\([^()]*\)", shape)}
