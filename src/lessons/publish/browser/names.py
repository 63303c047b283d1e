"""The page's names that a block uses, read from its code. This file also runs in the browser."""

import ast
import dis
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from types import CodeType

EVERYTHING = "*"
_REFLECTION = {"globals", "locals", "vars", "dir", "eval", "exec"}
_COMPREHENSIONS = {"<listcomp>", "<setcomp>", "<dictcomp>"}
_IMPORTS = (ast.Import, ast.ImportFrom)
_BINDINGS = (ast.Assign, ast.AnnAssign, ast.FunctionDef, ast.ClassDef, *_IMPORTS)


@dataclass
class Names:
    reads: set[str] = field(default_factory=set)  # may be used before the block sets them
    deferred: set[str] = field(default_factory=set)  # used by its functions, whenever they run
    sets: set[str] = field(default_factory=set)  # certain to be given a new value
    assigns: set[str] = field(default_factory=set)  # may be given one, other than by an import


def names_in(code: str) -> Names:
    """Raises SyntaxError if `code` is not Python."""
    names = Names()
    with warnings.catch_warnings(action="ignore"):
        _follow(ast.parse(code).body, names.sets, names)
    if names.reads & _REFLECTION:
        names.reads.add(EVERYTHING)
    if names.deferred & _REFLECTION:
        names.deferred.add(EVERYTHING)
    return names


def _follow(statements: list[ast.stmt], bound: set[str], names: Names) -> None:
    for statement in statements:
        if isinstance(statement, ast.For):
            targets = _scan(ast.Assign([statement.target], statement.iter), bound, names)
            _follow(statement.body, bound | targets, names)
            _follow(statement.orelse, set(bound), names)
        elif isinstance(statement, ast.If | ast.While):
            _scan(ast.Expr(statement.test), bound, names)
            _follow(statement.body, set(bound), names)
            _follow(statement.orelse, set(bound), names)
        else:
            stored = _scan(statement, bound, names)
            if isinstance(statement, _BINDINGS):
                bound |= stored


def _scan(statement: ast.stmt, bound: set[str], names: Names) -> set[str]:
    """Notes what one statement uses, and returns the names that it stores.

    The compiler has already worked out every scope, so this reads its instructions.
    """
    if isinstance(statement, ast.ImportFrom) and statement.module == "__future__":
        return set()
    # Inside a loop, a lone `break` or `continue` compiles too.
    loop = ast.While(ast.Constant(True), [statement], [])
    module = compile(ast.fix_missing_locations(ast.Module([loop], [])), "<block>", "exec")
    stored = set()
    for instruction, deferred in _instructions(module, deferred=False):
        name = instruction.argval
        if instruction.opname in ("LOAD_NAME", "LOAD_GLOBAL", "DELETE_NAME"):
            if deferred:
                names.deferred.add(name)
            if name not in bound:
                names.reads.add(name)
        elif instruction.opname in ("STORE_NAME", "STORE_GLOBAL") and not deferred:
            stored.add(name)
    if isinstance(statement, ast.Import):  # `import a.b` adds to whatever `a` already holds.
        dotted = (alias.name for alias in statement.names if "." in alias.name and not alias.asname)
        names.reads |= {name.split(".")[0] for name in dotted} - bound
    if not isinstance(statement, _IMPORTS):
        names.assigns |= stored
    return stored


def _instructions(code: CodeType, deferred: bool) -> Iterator[tuple[dis.Instruction, bool]]:
    for instruction in dis.get_instructions(code):
        yield instruction, deferred
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _instructions(inner, deferred or inner.co_name not in _COMPREHENSIONS)


def imports_in(tree: ast.AST) -> set[str]:
    """All that is imported anywhere in `tree`. `from a import b` gives "a.b"."""
    found = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            parent = "." * node.level + (f"{node.module}." if node.module else "")
            found |= {parent + alias.name for alias in node.names}
    return found
