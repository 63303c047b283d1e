"""Joins a page and its result into Markdown, with the finished HTML set aside."""

import re
from collections import defaultdict
from collections.abc import Callable
from html import escape
from itertools import count

from lessons.publish.cache import Cache
from lessons.publish.check import Report, exact
from lessons.publish.fences import ITEM
from lessons.publish.maths import to_mathml
from lessons.publish.page import Block, Formula, Number, Page, Span
from lessons.publish.problems import counted
from lessons.publish.result import Output, Ran, Result
from lessons.publish.run.fingerprints import digest
from lessons.publish.svg import UNDESCRIBED, inline_svg

# Stands in the Markdown for a piece of finished HTML: its number, between private-use characters.
SET_ASIDE = re.compile("\ue000(\\d+)\ue001")
PICTURE = re.compile(r'(<div class="picture" data-picture="(\d+)"[^>]*>)</div>')
# An exercise up to its title. Markdown titles an untitled one "Exercise", which the label replaces.
EXERCISE = re.compile(
    r'<div class="admonition exercise">\s*<p class="admonition-title">(?:Exercise(?=<))?'
)
Edit = tuple[int, int, str]


class Article:
    def __init__(
        self, page: Page, result: Result, report: Report, highlight: Callable[[str, str], str]
    ) -> None:
        self.page, self.report, self.highlight = page, report, highlight
        self.pieces: list[str] = []  # HTML, by the number that stands for it in the Markdown
        self.pictures: list[Output] = []
        self.figures = count(1)
        self.edits = self._prose_edits()
        blocks = [
            (block.start, block.end, self._block(index, block, ran))
            for index, (block, ran) in enumerate(zip(page.blocks, result["blocks"], strict=True))
        ]
        self.markdown = self._edited(Span(page.body, len(page.text)), blocks)

    def finish(self, html: str) -> str:
        """Number the exercises in the converted page, and say how much of it was checked."""
        numbers = count(1)

        def numbered(_: re.Match[str]) -> str:
            number = next(numbers)
            return (
                f'<div class="admonition exercise" id="exercise-{number}">'
                f'<p class="admonition-title">{self._label("exercise", number)} '
            )

        html = EXERCISE.sub(numbered, html)
        statements = sum(claim.kind == "truth" for claim in self.page.claims)
        counts = [(self.report.numbers_checked, "number"), (statements, "statement")]
        if said := " and ".join(counted(n, noun) for n, noun in counts if n):
            html += (
                f'\n<p class="checked-count" data-search-exclude>Checked against this page’s code: '
                f'{said}. <span class="screen-only">Point at or tap a number with a dotted line '
                "to see how.</span></p>"
            )
        return html

    def with_pictures(self, html: str, cache: Cache) -> str:
        """Put the pictures in, last of all: the search index must not see them."""

        def fill(match: re.Match[str]) -> str:
            picture = self.pictures[int(match[2])]
            name = f"picture-{match[2]}"
            key = digest(picture["text"]), picture["themed"], name
            svg = cache.remember(lambda: inline_svg(picture, name), key)
            return f"{match[1]}{svg}</div>{picture.get('widget', '')}"

        return PICTURE.sub(fill, html)

    def _aside(self, html: str) -> str:
        self.pieces.append(html)
        return f"\ue000{len(self.pieces) - 1}\ue001"

    def _edited(self, span: Span, extra: list[Edit]) -> str:
        """The text of `span` with its edits made. An edit inside another is dropped."""
        parts, position = [], span.start
        for start, end, text in sorted(self.edits + extra, key=lambda edit: (edit[0], -edit[1])):
            if position <= start and end <= span.end:
                parts += [self.page.text[position:start], text]
                position = end
        return "".join(parts) + self.page.text[position : span.end]

    def _prose_edits(self) -> list[Edit]:
        """Take the comments out, mark what they checked, and set the maths."""
        page = self.page
        notes: dict[Formula | Number, list[str]] = defaultdict(list)
        for verdict in self.report.verdicts:
            values = ", ".join(exact(value) for _, value in verdict.pairs)
            for number, _ in verdict.pairs:
                if not any(link.holds(number) for link in page.links):
                    marked = next((f for f in page.formulas if f.holds(number)), number)
                    notes[marked].append(f"{verdict.claim.expression} = {values}")

        def mark(span: Formula | Number) -> str:
            note = escape("\n".join(dict.fromkeys(notes[span])))
            return f'<span class="checked" tabindex="0" data-note="{note}">'

        edits = [(comment.start, comment.end, "") for comment in page.comments]
        for number in (span for span in notes if isinstance(span, Number)):
            start, end = _bounds(page, number)
            opening, closing = self._aside(mark(number)), self._aside("</span>")
            edits.append((start, end, opening + page.text[start:end] + closing))
        for formula in page.formulas:
            html = to_mathml(formula.tex, formula.display)
            html = f"{mark(formula)}{html}</span>" if formula in notes else html
            tag = "div" if formula.display and _stands_alone(page, formula) else "span"
            html = f'<{tag} class="arithmatex">{html}</{tag}>'
            edits.append((formula.start, formula.end, self._aside(html)))
        return edits

    def _block(self, index: int, block: Block, ran: Ran) -> str:
        code = "\n\n\n".join(filter(None, [ran.get("source"), block.code]))
        outputs = ran["outputs"] if block.shows_output else []
        html = self.highlight(block.header, code) if block.shows_code and code else ""
        html += "".join(_output(out) for out in outputs if out["kind"] != "figure")
        pictures = "".join(self._picture(block, out) for out in outputs if out["kind"] == "figure")
        opening = f'<div class="lesson-block" data-block="{index}">{html}'
        if pictures and "fig-cap" in block.prose:
            number = next(self.figures)
            opening += f'<figure class="lesson-figure" id="figure-{number}">{pictures}<figcaption>'
            caption = self._edited(block.prose["fig-cap"], [])
            paragraphs = [
                self._aside(opening),
                f"{self._aside(self._label('figure', number))} {caption}",
                self._aside("</figcaption></figure></div>"),
            ]
        else:
            figure = pictures and f'<figure class="lesson-figure">{pictures}</figure>'
            paragraphs = [self._aside(f"{opening}{figure}</div>")] if html or pictures else []
        # Each paragraph keeps the fence's place in its box, list or quotation.
        margin = re.sub(rf"{ITEM}[ \t]+$", "    ", block.prefix)
        gap = f"\n{margin.rstrip()}\n"
        first = block.prefix if margin != block.prefix else f"{margin.rstrip()}\n{margin}"
        return first + (gap + margin).join(paragraphs) + gap[:-1]

    def _picture(self, block: Block, output: Output) -> str:
        words = block.prose.get("fig-alt") or block.prose.get("fig-cap")
        alt = self.page.plain(words) if words else UNDESCRIBED
        themed = output["themed"] and block.options.get("fig-dark") != "false"
        self.pictures.append(output | {"themed": themed})
        number = len(self.pictures) - 1
        label = f'role="img" aria-label="{escape(alt)}"'
        return f'<div class="picture" data-picture="{number}" {label}></div>'

    def _label(self, kind: str, number: int) -> str:
        chapter = "" if self.page.chapter is None else f"{self.page.chapter}."
        return f'<span class="{kind}-number">{kind.title()} {chapter}{number}</span>'


def _output(output: Output) -> str:
    if output["kind"] == "html":
        return f'<div class="lesson-html" data-search-exclude>{output["text"]}</div>'
    kind = "lesson-output error" if output["kind"] == "error" else "lesson-output"
    # A browser drops one line break straight after <pre>.
    text = re.sub(r"\A\n", "\n\n", escape(output["text"], quote=False))
    return f'<pre class="{kind}" tabindex="0" data-search-exclude>{text}</pre>'


def _bounds(page: Page, number: Span) -> tuple[int, int]:
    """Where a number's mark goes: in `**82**%`, round the digits, or it would cross the bold."""
    typed = page.text[number.start : number.end]
    part = max(re.finditer(r"[^*_$\n]+", typed), key=lambda m: any(c.isdigit() for c in m[0]))
    return number.start + part.start(), number.start + part.end()


def _stands_alone(page: Page, formula: Formula) -> bool:
    """Has the formula a paragraph to itself, claims aside?"""
    before = page.text[max(page.body, formula.start - 80) : formula.start]
    after = page.plain(Span(formula.end, min(len(page.text), formula.end + 400)))
    return bool(
        re.search(r"\n[ \t>]*\n[ \t>]*$", before) and re.match(r" *(\n[ \t>]*\n|\s*$)", after)
    )
