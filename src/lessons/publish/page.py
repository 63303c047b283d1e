"""A page as its author wrote it. Every `start` and `end` is an offset into `Page.text`."""

from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path
from typing import Any, Literal

from lessons.publish.problems import Problem


@dataclass(frozen=True)
class Span:
    start: int
    end: int

    def holds(self, other: "Span") -> bool:
        return self.start <= other.start < self.end


@dataclass(frozen=True)
class Number(Span):
    """A number as typed. `82%` has value 0.82 and step 0.01, the size of its last place."""

    text: str
    value: Decimal | None  # None when the form is unreadable or ambiguous
    step: Decimal = Decimal(1)
    unit: Decimal = Decimal(1)  # 0.01 for a percentage, 1000 for "thousand"
    spelled: bool = False

    @property
    def percent(self) -> bool:
        return self.unit < 1


@dataclass(frozen=True)
class Formula(Span):
    tex: str
    display: bool


@dataclass(frozen=True)
class Claim(Span):
    """One `<!--= -->`, `<!--? -->` or `<!--given-->` comment."""

    kind: Literal["value", "truth", "given"]
    expression: str
    numbers: tuple[Number, ...]  # those it could bind; the last is the one just before it


@dataclass(frozen=True)
class Block(Span):
    """A Python fence, from the start of its first line to the end of its last."""

    prefix: str  # the indent, and any `>`, in front of the fence
    header: str  # what follows the backticks
    code: str  # without the option lines
    code_line: int
    options: dict[str, str]
    prose: dict[str, Span]  # where the values of fig-cap and fig-alt are

    @property
    def exercise(self) -> str | None:
        """The part this block plays in a graded exercise: starter, check or answer."""
        return self.options.get("exercise")

    @property
    def runs(self) -> bool:
        return self.options.get("eval") != "false"

    @property
    def shows_code(self) -> bool:
        return self.options.get("echo") != "false" and self.exercise != "check"

    @property
    def shows_output(self) -> bool:
        return self.options.get("output") != "false"

    @property
    def must_raise(self) -> bool:
        return self.options.get("error") == "true"


@dataclass
class Page:
    path: Path
    text: str  # the whole file, with \n line ends
    body: int = 0  # where the front matter ends
    meta: dict[str, Any] = field(default_factory=dict)
    chapter: int | None = None  # the 3 of "# Chapter 3: The long valley"
    blocks: list[Block] = field(default_factory=list)
    claims: list[Claim] = field(default_factory=list)
    comments: list[Span] = field(default_factory=list)  # claims and notes; none is published
    formulas: list[Formula] = field(default_factory=list)
    numerals: list[Number] = field(default_factory=list)  # those that need a claim
    links: list[Span] = field(default_factory=list)  # links and alt text: no place for a mark
    problems: list[Problem] = field(default_factory=list)

    @property
    def in_book(self) -> bool:
        """Whether the PDF and the notebooks take this page."""
        return bool(self.meta.get("book", True))

    def line(self, offset: int) -> int:
        return self.text.count("\n", 0, offset) + 1

    def problem(self, offset: int, message: str) -> Problem:
        return Problem(self.path, self.line(offset), message)

    def plain(self, span: Span) -> str:
        """The text of `span` without its comments."""
        parts, position = [], span.start
        for comment in self.comments:
            if span.holds(comment):
                parts.append(self.text[position : comment.start])
                position = comment.end
        return "".join(parts) + self.text[position : span.end]
