"""Decides which of a page's blocks the browser can run, and what must go with them."""

import ast
import re
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path

from lessons.publish import PACKAGE
from lessons.publish.browser.names import imports_in, names_in
from lessons.publish.browser.needs import FILE, Effects, Step, needs
from lessons.publish.page import Block, Page
from lessons.publish.result import Ran, Result
from lessons.publish.run.fingerprints import FOLDER, MISSING

MOST_FILE_BYTES = 5_000_000

# The parts of the standard library that work in a browser as they do anywhere else.
STANDARD_MODULES = frozenset(
    """
    __future__ abc array ast base64 bisect calendar cmath collections colorsys contextlib copy csv
    dataclasses datetime decimal difflib enum fractions functools graphlib gzip hashlib heapq html
    inspect io itertools json math numbers operator os pathlib pickle pprint random re reprlib
    statistics string struct sys textwrap time timeit tomllib traceback types typing unicodedata
    warnings zipfile zlib
    """.split()  # noqa: SIM905
)
_ABOUT_THE_MACHINE = re.compile(r"\b(?:environ|getenv|__import__)\b")


def teaching_files() -> list[Path]:
    return sorted(
        path for path in [*PACKAGE.glob("*.py"), *PACKAGE.glob("data/*")] if path.is_file()
    )


@dataclass
class Plan:
    steps: list[Step] = field(default_factory=list)  # every block that the browser can run
    offered: list[int] = field(default_factory=list)  # those that get a Run button
    graded: list[int] = field(default_factory=list)
    files: list[Path] = field(default_factory=list)  # helper modules and data


class Planner:
    """Of the files in `docs`, only those that the site has `published` anyway are ever used."""

    def __init__(self, docs: Path, published: Collection[Path]) -> None:
        self.docs, self.published = docs, published
        self.teaching = set(teaching_files())
        modules = (path.stem for path in self.teaching if path.suffix == ".py")
        self.teaching_modules = {f"lessons.{name}" for name in modules}

    def plan(self, page: Page, result: Result) -> Plan:
        return _PagePlanner(self, page, result).plan

    def may_publish(self, path: Path) -> bool:
        return (
            path in self.published
            and path.is_file()
            and path.resolve().is_relative_to(self.docs.resolve())
            and path.stat().st_size <= MOST_FILE_BYTES
        )


class _PagePlanner:
    def __init__(self, course: Planner, page: Page, result: Result) -> None:
        self.course, self.folder = course, page.path.parent
        self.found = {
            key for key, state in result["inputs"].items() if state not in (MISSING, FOLDER)
        }
        self.modules = [key for key in self.found if key.startswith(FILE) and key.endswith(".py")]
        in_docs = (f"{FILE}{course.docs}", f"kind:{course.docs}")
        looked_at = {key.partition(":")[2] for key in self.found if key.startswith(in_docs)}
        looked_at -= set(result["written"])
        self.plan = Plan(files=sorted(filter(course.may_publish, map(Path, looked_at))))
        self.readable = course.teaching | set(self.plan.files)
        self.earlier: list[Effects] = []
        self.beyond_browser: set[int] = set()  # positions in `earlier`
        blocks = list(zip(page.blocks, result["blocks"], strict=True))
        for index, (block, ran) in enumerate(blocks):
            if not block.runs or not block.code or block.exercise == "check":
                continue
            if block.exercise != "starter":
                self._add_block(index, block, ran)
            elif block.shows_code:
                self._add_exercise(index, blocks[index:])

    def _add_block(self, index: int, block: Block, ran: Ran) -> None:
        code, effects = block.code, self._effects(ran)
        works = self._works(block, ran)
        whole = works and self._can_import(ran["effects"]["imports"])
        if works and not whole:
            code, works = self._without_foreign_imports(code, effects)
        if block.must_raise:  # It stopped part of the way through.
            effects["sets"] = []
        if works and self._has_what_it_needs(effects):
            # Importing a name again changes nothing, but spares the block that first imported it.
            effects["changes"] = sorted({*effects["changes"], *effects["sets"]})
            self.plan.steps.append(
                Step(block=index, code=code, effects=effects, raises=block.must_raise, check=None)
            )
            plain = all(output["kind"] in ("text", "error") for output in ran["outputs"])
            if whole and plain and block.shows_code and "source" not in ran:
                self.plan.offered.append(index)
        else:
            self.beyond_browser.add(len(self.earlier))
        self.earlier.append(effects)

    def _add_exercise(self, index: int, blocks: list[tuple[Block, Ran]]) -> None:
        parts = (starter, _), (check, _), _ = [
            next((block, ran) for block, ran in blocks if block.exercise == part)
            for part in ("starter", "check", "answer")
        ]
        begun, checking, finished = (self._effects(ran) for _, ran in parts)
        supplied = set(begun["sets"]) & set(finished["sets"])
        reads = {*begun["reads"], *finished["reads"]} | (set(checking["reads"]) - supplied)
        # An attempt leaves nothing behind: the page goes on from the worked answer.
        effects = Effects(reads=sorted(reads), deferred=[], sets=[], changes=[])
        if (
            all(self._works(block, ran) for block, ran in parts)
            and all(self._can_import(ran["effects"]["imports"]) for _, ran in parts)
            and self._has_what_it_needs(effects)
        ):
            self.plan.steps.append(
                Step(
                    block=index, code=starter.code, effects=effects, raises=False, check=check.code
                )
            )
            self.plan.offered.append(index)
            self.plan.graded.append(index)

    def _has_what_it_needs(self, effects: Effects) -> bool:
        return self.beyond_browser.isdisjoint(needs(effects, self.earlier))

    def _works(self, block: Block, ran: Ran) -> bool:
        """Imports aside, could the browser do what this block did?"""
        seen = ran["effects"]
        written = {
            Path(name.removeprefix(FILE)) for name in seen["changes"] if name.startswith(FILE)
        }
        read = {Path(name.removeprefix(FILE)) for name in seen["reads"] if name in self.found}
        self.readable |= {path for path in written if path.is_relative_to(self.course.docs)}
        return (
            read | written <= self.readable
            and not seen["lacks"]
            and not any(output["kind"] == "figure" for output in ran["outputs"])
            and not _ABOUT_THE_MACHINE.search(block.code)
            and str(self.course.docs) not in block.code
        )

    def _can_import(self, names: Collection[str], seen: frozenset[str] = frozenset()) -> bool:
        return all(self._can_import_one(name, seen) for name in names)

    def _can_import_one(self, name: str, seen: frozenset[str]) -> bool:
        top = name.split(".")[0]
        if not top or top in seen:  # within a helper that is already being looked at
            return True
        if helper := self._helper_files(top):
            return self.readable.issuperset(helper) and all(
                self._can_import(imports_in(ast.parse(path.read_bytes())), seen | {top})
                for path in helper
            )
        if top == "lessons":
            return ".".join(name.split(".")[:2]) in self.course.teaching_modules
        return top == "numpy" or top in STANDARD_MODULES

    def _helper_files(self, module: str) -> list[Path]:
        stem = self.folder / module
        paths = (Path(key.removeprefix(FILE)) for key in self.modules if str(stem) in key)
        return [path for path in paths if stem in (path.with_suffix(""), *path.parents)]

    def _without_foreign_imports(self, code: str, effects: Effects) -> tuple[str, bool]:
        """A set-up block often imports matplotlib for later. The rest of it can still be used.

        Such imports are taken out of `code` and `effects`, and count as a block of their own.
        """
        foreign, rest = ast.Module([], []), ast.Module([], [])
        for statement in ast.parse(code).body:
            is_import = isinstance(statement, ast.Import | ast.ImportFrom)
            lacking = is_import and not self._can_import(imports_in(statement))
            (foreign if lacking else rest).body.append(statement)
        names = names_in(ast.unparse(foreign)).sets
        used = {node.id for node in ast.walk(rest) if isinstance(node, ast.Name)}
        starred = any(name.endswith("*") for name in imports_in(foreign))
        if starred or names & used or not self._can_import(imports_in(rest)):
            return code, False
        self.beyond_browser.add(len(self.earlier))
        self.earlier.append(
            Effects(reads=[], deferred=[], sets=sorted(names), changes=sorted(names))
        )
        effects["sets"] = sorted(set(effects["sets"]) - names)
        effects["changes"] = sorted(set(effects["changes"]) - names)
        return ast.unparse(rest), True

    def _effects(self, ran: Ran) -> Effects:
        """What was recorded, with no path of the author's machine left in it."""
        in_docs = f"{FILE}{self.course.docs}"

        def public(kind: str) -> list[str]:
            return [
                name.replace(in_docs, FILE).replace("\\", "/")
                for name in ran["effects"][kind]
                if name.startswith(in_docs) or not name.startswith(FILE)
            ]

        return Effects(
            reads=public("reads"),
            deferred=public("deferred"),
            sets=public("sets"),
            changes=public("changes"),
        )
