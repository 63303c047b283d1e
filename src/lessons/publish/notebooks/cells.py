"""Splits a page into cells, with its boxes and exercises in forms that Jupyter can show."""

import re
from collections.abc import Callable
from typing import Any

from markdown import Markdown

from lessons.publish.book import BuiltPage
from lessons.publish.fences import OPENING, fenced
from lessons.publish.page import Block, Formula, Span

Cell = dict[str, Any]

# Blocks and formulas are swapped for these marks, so that no rule for prose can touch them.
BLOCK = re.compile("(?P<margin>.*)\ue000(?P<index>\\d+)\ue001")
FORMULA = re.compile("\ue002(\\d+)\ue003")
FENCE = re.compile(OPENING)
# The first line of a box, a folded box or a tab: !!! note "Title", ??? answer, === "Title".
BOX = re.compile(
    r'(?P<mark>!!!|\?\?\?\+?|===[+!]*(?= +")) ?(?P<kind>[\w -]*?) *(?:"(?P<title>.*)")? *'
)
# The first line of a definition (`: text`) or of a footnote (`[^a]: text`).
HANGING = re.compile(r"(?::|\[\^(?P<note>[^\]\s]+)\]:)[ ]+(?P<text>.*)")
EXERCISE = re.compile(r'<span class="exercise-number">(.*?)</span>')
FIGURE = re.compile(r'data-block="(\d+)"|<span class="figure-number">(.*?)</span>')
EMPTY_QUOTE = re.compile(r"<blockquote>\s*</blockquote>")
VERDICTS = {"right": "**Right.**", "wrong": "**Not this one.**"}
MAY_RAISE = "*The next cell is meant to end in an error.*"
STILL = "*On the site, you can play with this one.*"
TRY_IT = (
    "*Run the folded cell, which holds the check. Then change the cell after it, and run that "
    "until it says you are right.*"
)


def markdown(source: str) -> Cell:
    return {"cell_type": "markdown", "metadata": {}, "source": source.splitlines(keepends=True)}


def code(source: str, folded: bool = False, raises: bool = False) -> Cell:
    metadata: dict[str, Any] = {"jupyter": {"source_hidden": True}} if folded else {}
    if raises:
        metadata["tags"] = ["raises-exception"]  # Run All goes on past it.
    cell: Cell = {"cell_type": "code", "metadata": metadata, "execution_count": None, "outputs": []}
    return markdown(source) | cell


class Chapter:
    """The page's `cells`, of which the first is its title."""

    def __init__(self, built: BuiltPage, prose: Callable[[str], str]) -> None:
        self.page, self.result, self.prose = built.page, built.result, prose
        self.exercises = iter(EXERCISE.findall(built.html))
        self.figures = _figure_numbers(built.html)
        self.to_html = Markdown()
        self.cells: list[Cell] = []
        self.text: list[str] = []  # the Markdown cell under way
        self.quotes = self.folds = 0  # how many boxes of each kind it is inside
        self.waiting: list[Cell] = []  # a fold cannot hold cells, so its code follows it
        self.graded = 0

        self.marked = list(self.page.text)
        for comment in self.page.comments:
            _swap(self.marked, comment, "")
        for index, formula in enumerate(self.page.formulas):
            _swap(self.marked, formula, f"\ue002{index}\ue003")
        body = list(self.marked)
        for index, block in enumerate(self.page.blocks):
            _swap(body, block, f"{block.prefix}\ue000{index}\ue001")
        lines = "".join(body[self.page.body :]).strip("\n").split("\n")
        self._say(lines.pop(0) if lines[0].startswith("# ") else f"# {built.title}")
        self._end_cell()
        self._walk([line.expandtabs(4) for line in lines])
        self._end_cell()

    def _walk(self, lines: list[str]) -> None:
        while lines:
            plain = []
            while lines and not _is_special(lines[0]):
                plain.append(lines.pop(0))
            if plain:
                self._say("\n".join(plain))
            if lines:
                self._special(lines.pop(0), lines)

    def _special(self, line: str, rest: list[str]) -> None:
        """Deal with `line`, and take the lines that belong to it from `rest`."""
        bare = line.lstrip(" ")
        if fence := FENCE.match(line):
            closing = re.compile(rf"[ >]*{fence['fence']}+ *")
            count = next((n for n, text in enumerate(rest, 1) if closing.fullmatch(text)), 0)
            self.text += [line, *rest[:count]]
            del rest[:count]
        elif bare != line:  # A cell cannot be inside a list, so the rest of the item leaves it.
            self._walk([bare, *_take_indented(rest, len(line) - len(bare))])
        elif block := BLOCK.fullmatch(line):
            self._block(int(block["index"]))
            self._walk(_take_indented(rest, 4) if block["margin"] else [])
        elif box := BOX.fullmatch(line):
            self._box(box, _take_indented(rest, 4))
        elif hanging := HANGING.fullmatch(line):
            mark = f"[^{hanging['note']}] " if hanging["note"] else ""
            self._quote([mark + hanging["text"], *_take_indented(rest, 4)])
        else:  # A section's heading.
            self._end_cell()
            self._say(line)

    def _box(self, box: re.Match[str], lines: list[str]) -> None:
        kind = box["kind"].partition(" ")[0].lower()
        title = kind.capitalize() if box["title"] is None else box["title"]
        if box["mark"].startswith("???"):
            self._fold(title, [VERDICTS.get(kind, ""), *lines], box["mark"].endswith("+"))
        elif kind == "exercise":
            self._end_cell()
            self._say("### " + ": ".join(filter(None, [next(self.exercises, ""), box["title"]])))
            self._walk(lines)
            self._end_cell()
        else:
            self._quote([title and f"**{title}**", "", *lines])

    def _quote(self, lines: list[str]) -> None:
        # A tag, because Jupyter would take the `>` in front of each line into a long formula.
        self.text.append("\n<blockquote>\n")
        self.quotes += 1
        self._walk(lines)
        self.quotes -= 1
        self.text.append("\n</blockquote>\n")

    def _fold(self, title: str, lines: list[str], is_open: bool) -> None:
        # The empty tag keeps a title such as "- 3" from being read as a list.
        summary = self.to_html.reset().convert(f"<b></b>{self.prose(title)}")
        summary = self._with_maths(summary.removeprefix("<p><b></b>").removesuffix("</p>"))
        self.text.append(f"\n<details{' open' * is_open}><summary>{summary}</summary>\n")
        self.folds += 1
        self._quote(lines)
        self.folds -= 1
        self.text.append("</details>\n")
        if not self.folds:
            waiting, self.waiting = self.waiting, []
            self._add(*waiting)

    def _block(self, index: int) -> None:
        block, ran = self.page.blocks[index], self.result["blocks"][index]
        if block.exercise == "check":
            return
        if block.exercise == "starter":
            self._graded(block, next(b for b in self.page.blocks[index:] if b.exercise == "check"))
            return
        if block.shows_code:
            listed = [ran.get("source"), block.code if self.folds or not block.runs else None]
            self.text += [f"\n{fenced('python', listing)}\n" for listing in listed if listing]
        if block.runs and block.code:
            self._run(block)
        if index in self.figures:
            caption = block.prose["fig-cap"]
            words = "".join(self.marked[caption.start : caption.end])
            still = f" {STILL}" if any("widget" in out for out in ran["outputs"]) else ""
            self._say(f"\n**{self.figures[index]}** {words}{still}\n")

    def _run(self, block: Block) -> None:
        top = []
        if not block.shows_output:
            top.append("%%capture")
        if self.folds:
            top.append("# The code from the folded box above.")
        elif not block.shows_code:
            top.append(
                "# Draws the figure." if "fig-cap" in block.prose else "# Behind the scenes."
            )
        if block.must_raise:
            self._say(f"\n{MAY_RAISE}\n")
        folded = bool(self.folds) or not block.shows_code
        self._add(code("\n".join([*top, block.code]), folded, block.must_raise))

    def _graded(self, starter: Block, check: Block) -> None:
        self.graded += 1
        self._say(f"\n{TRY_IT}\n")
        self._add(
            code(f"%%check task-{self.graded}\n{check.code}", folded=True),
            code(f"%%exercise task-{self.graded}\n{starter.code or 'pass'}"),
        )

    def _say(self, text: str) -> None:
        self.text.append(self._with_maths(self.prose(text)))

    def _with_maths(self, text: str) -> str:
        return FORMULA.sub(lambda mark: _tex(self.page.formulas[int(mark[1])]), text)

    def _add(self, *cells: Cell) -> None:
        if self.folds:
            self.waiting += cells
        elif cells:
            self._end_cell()
            self.cells += cells

    def _end_cell(self) -> None:
        """Finish the Markdown cell. Any box that is open goes on in the next one."""
        if self.folds:
            return
        text = "\n".join([*self.text, *["\n</blockquote>"] * self.quotes])
        while EMPTY_QUOTE.search(text):
            text = EMPTY_QUOTE.sub("", text)
        if text.strip("> \n"):
            self.cells.append(markdown(text.strip("\n")))
        self.text = ["<blockquote>\n"] * self.quotes


def _swap(characters: list[str], span: Span, mark: str) -> None:
    """Put `mark` in place of `span`, without moving anything else."""
    characters[span.start : span.end] = [mark, *[""] * (span.end - span.start - 1)]


def _is_special(line: str) -> bool:
    whole = BLOCK.fullmatch(line) or BOX.fullmatch(line.lstrip(" ")) or HANGING.fullmatch(line)
    return bool(whole or FENCE.match(line) or line.startswith("## "))


def _take_indented(lines: list[str], width: int) -> list[str]:
    taken = []
    while lines and not lines[0][:width].strip():
        taken.append(lines.pop(0)[width:])
    return taken


def _figure_numbers(html: str) -> dict[int, str]:
    """What the site calls each block's figure."""
    numbers, block = {}, 0
    for index, label in FIGURE.findall(html):
        if index:
            block = int(index)
        else:
            numbers[block] = label
    return numbers


def _tex(formula: Formula) -> str:
    dollars = "$$" if formula.display else "$"
    return dollars + formula.tex + dollars
