"""Finds the formulas and numbers in a page's prose, and the numbers that each claim can bind.

It works on a view of the page: a string of the same length in which everything that is not prose
has been blanked out, so that an offset means the same in both.
"""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace

from lessons.publish.numerals import CONTINUES, read_numbers, share_unit
from lessons.publish.page import Claim, Formula, Number, Page, Span

CODE, CLAIM, MARKUP = "\0", "\1", "\2"  # what each kind of blank is filled with

IN_PARAGRAPH = r"(?:[^\n]|\n(?![ \t>]*\n))"  # any character short of a blank line
ATTRIBUTES = r"\{:?[ ]*(?:[.\#][a-zA-Z]|[a-z-]{2,}=)[^{}\n]*\}"  # {.class}, {#id} or {width=3}
# Each way to write maths. A lone $ counts only if it cannot be a price, as in "$5 and $6".
FORMULA = re.compile(
    rf"""
      \$\$(?P<dollars>{IN_PARAGRAPH}+?)\$\$
    | (?:^|(?<=[ >]))\\\[(?P<brackets>{IN_PARAGRAPH}+?)\\\](?=\x01*[ ]*$)
    | (?P<environment>\\begin\{{(?P<name>[a-z]+\*?)\}}{IN_PARAGRAPH}+?\\end\{{(?P=name)\}})
    | \\\((?P<round>{IN_PARAGRAPH}+?)\\\)
    | \$(?!\s)(?P<inline>(?:\\.|(?![$\\\0]){IN_PARAGRAPH})++)(?<!\s)\$(?!\d)
    | (?P<unclosed>\$\$) | \\.
    """,
    re.VERBOSE | re.MULTILINE,
)
# [text](address), [text][label], an image in either form, or <a>.
LINK = re.compile(
    r"(?P<image>!?)\[(?:[^\[\]\n]|\n(?!\n)|\[[^\[\]]*\])*+\]"
    r"(?P<target>\((?:[^()\n]|\([^()\n]*\))*+\)|\[[^\[\]\n]*\])"
    r"|<a\s[^<>]*>.*?</a>"
)
NOT_PROSE = re.compile(
    rf"""
      (?i:</?(?!su[bp]>)[a-z][a-z0-9-]*(?:\s[^<>]*)?/?>)      # a tag, but not <sub> or <sup>
    | &\#\w+; | &frac\d+; | &sup\d;                           # an entity with a digit in it
    | \b(?:https?://|www\.|mailto:|doi:)[^\s<>\x01]+          # a bare address
    | \[\^[^\]\s]+\]                                          # a footnote's mark
    | ^[ >]*\[[^\]^]+\]:[ ]+\S+(?:[ ]+["'(].*)?$              # a link's definition
    | ^\*\[[^\]]+\]:                                          # an abbreviation's name
    | --8<--.*                                                # a snippet
    | {ATTRIBUTES}
    | ^[ \t>]*\#+[ ]+\d+(?:\.\d*)+(?=[ ][A-Z])                # a heading's own number
    """,
    re.VERBOSE | re.MULTILINE,
)
LIST_MARKER = re.compile(r"^[ \t>]*(?:[-*+][ ]+)?\d{1,3}[.)](?=[ \t])", re.MULTILINE)
# A number that a line break happens to leave at the margin is not a list marker.
OPENS_A_LIST = re.compile(r"^[ \t>]*(?:[-*+:] |\d+[.)] |[!?=]{3}|#|\0|<)|:\n\Z", re.MULTILINE)
# The 2 of m/s^2, w_{2} or H<sub>2</sub>O, but not of 10^2.
INDEX = re.compile(r"(?<=[^\s\d])(?:[_^]\{|\^|<su[bp]>)[-−]?\d(?![\d%]|\.\d)")
# The 3 or 2.1 of a reference. After "the" or "each", as in "each chapter 3 times", it is none.
PLACE = r"[1-9]\d*+(?:\.\d++)*+(?![ ]?%|,\d)"
REFERENCE = re.compile(
    rf"""
    \b(?=[A-Za-z.]++\s+\d)  # for speed alone
    (?<!\b[Tt]he\ )(?<!\b[Tt]his\ )(?<!\b[Tt]hat\ )(?<!\b[Ee]ach\ )(?<!\b[Aa]\ )(?<!\b[Aa]n\ )
    (?:\b(?:(?i:chapter|section|exercise|lesson|equation|appendix)|Figure|Fig\.|Table|Python)
        (?:(?i:s)\s+{PLACE}(?:(?:,?\s+(?:and|or|to)\s+|,\s+|[-–]){PLACE})*|\s+{PLACE})
    | \b(?i:figure|table|step|part|page|line|question)\s+[1-9]\d?\b(?![.,]\d|[ ]?%)
    | \b(?i:steps|pages|lines|questions)\s+[1-9]\d?(?:\s(?:and|to)\s|[-–])\d\d?\b(?![.,]\d|[ ]?%))
    | \b[1-4]D\b
    """,
    re.VERBOSE,
)
# What may stand between a number and its claim: closing marks, other claims, one line break.
CLOSE_BY = re.compile(r"(?:[*_~^=$})\]\"'”’°.,;:!? \t\xa0\x01\x02]|\\[)\]])*(?:\n[ \t>]*)?")
PARAGRAPH = re.compile(r"(?:.+\n?)+")
NUMERIC = re.compile(r"[\d\x01%¼-¾⅐-⅞]|[cC]ent\b")  # Without one, spelled numbers do not matter.
# A number written with whole numbers up to 10, such as 2, 2^2 or \frac12.
SMALL = re.compile(r"[-−]?(?:\\[dt]?frac|\\sqrt)?(?:[{},^/_ ]*(?:10|\d)(?![\d.]))+[{}²³]*")


class View:
    def __init__(self, text: str) -> None:
        self.characters = list(text)

    def blank(self, start: int, end: int, filler: str) -> None:
        self.characters[start:end] = filler * (end - start)

    def __str__(self) -> str:
        return "".join(self.characters)


def read_prose(page: Page, view: View) -> None:
    """Fill in the page's formulas and numerals, and its claims' numbers."""
    text = str(view)
    no_maths = [block.prose["fig-alt"] for block in page.blocks if "fig-alt" in block.prose]
    page.links = list(no_maths)
    exempt: list[Span] = []
    links = list(LINK.finditer(text))
    no_maths += [Span(*link.span("target" if not link["image"] else 0)) for link in links]
    page.formulas = [found for found in _formulas(page, text) if not _within(found, no_maths)]

    for link in links:
        if not _within(span := Span(*link.span()), page.formulas):
            page.links.append(span)
            exempt += [] if link["image"] else [span]
            if link["target"]:
                view.blank(*link.span("target"), MARKUP)
    for markup in NOT_PROSE.finditer(text):
        if not _within(Span(*markup.span()), page.formulas):
            view.blank(*markup.span(), MARKUP)

    for marker in LIST_MARKER.finditer(text):
        above = re.split(r"\n[ \t>]*\n", text[max(0, marker.start() - 2000) : marker.start()])[-1]
        if not above.strip() or OPENS_A_LIST.search(above):
            view.blank(*marker.span(), MARKUP)

    text = str(view)
    paragraphs = (found.span() for found in PARAGRAPH.finditer(text))
    numbers = [n for at in paragraphs if NUMERIC.search(text, *at) for n in read_numbers(text, *at)]
    indices = _indices(text)
    # An index needs no claim, and takes one only if it is the last thing before the comment.
    numbers = [n for n in numbers if n.end not in indices or text.startswith(CLAIM, n.end)]
    page.numerals = [
        number
        for number in needing_claims(text, numbers)
        if not _within(number, exempt)
        and not (_is_small(number) and _within(number, page.formulas))
    ]
    ends = [number.end for number in numbers]
    page.claims = [
        claim if claim.kind == "truth" else _bind(page, text, claim, numbers, ends)
        for claim in page.claims
    ]


def needing_claims(text: str, numbers: list[Number]) -> list[Number]:
    references = {i for found in REFERENCE.finditer(text) for i in range(*found.span())}
    indices = _indices(text)
    return [
        n
        for n in numbers
        if (n.percent or not n.spelled) and n.start not in references and n.end not in indices
    ]


def _indices(text: str) -> set[int]:
    return {index.end() for index in INDEX.finditer(text)}


def _is_small(number: Number) -> bool:
    return bool(SMALL.fullmatch(number.text)) and -10 <= (number.value or 0) <= 10


def _within(span: Span, others: Sequence[Span]) -> bool:
    return any(other.holds(span) for other in others)


def _formulas(page: Page, text: str) -> list[Formula]:
    formulas = []
    for match in FORMULA.finditer(text):
        if match["unclosed"]:
            message = "this $$ is never closed; a formula cannot hold a blank line"
            page.problems.append(page.problem(match.start(), message))
        for group in ("dollars", "brackets", "environment", "round", "inline"):
            if match[group]:
                tex = re.sub(r"\n[ \t>]*", "\n", page.plain(Span(*match.span(group)))).strip()
                formulas.append(Formula(*match.span(), tex, group not in ("round", "inline")))
    return formulas


def _bind(page: Page, text: str, claim: Claim, numbers: list[Number], ends: list[int]) -> Claim:
    count = bisect_right(ends, claim.start)
    last = numbers[count - 1] if count else None
    if last is None or not _is_just_before(page, text, last, claim):
        fault = (
            "no number comes straight before this claim; put it right after its number, "
            "before any unit, or use <!--? ... --> for words"
        )
    elif last.end == claim.start and CONTINUES.match(text, claim.end):
        fault = f"this claim splits the number that starts `{last.text}`; put it after all of it"
    elif last.value is None and claim.kind == "value":
        fault = (
            f"cannot read `{last.text}` as one number with one meaning; "
            "write it like −1,234.5 or 82% or twelve, or claim each part of a ratio or fraction"
        )
    else:
        bound = [last]
        for index in range(count - 2, -1, -1):
            between = text[numbers[index].end : bound[0].start]
            if re.search(r"\x01|\n[ \t>]*\n", between):
                break
            bound.insert(0, share_unit(numbers[index], bound[0], between))
        return replace(claim, numbers=tuple(bound))
    page.problems.append(page.problem(claim.start, fault))
    if last in page.numerals and page.line(last.start) == page.line(claim.start):
        page.numerals.remove(last)  # One message is enough.
    return claim


def _is_just_before(page: Page, text: str, number: Number, claim: Claim) -> bool:
    ends = [f.end for f in page.formulas if f.holds(number) and f.end <= claim.start]
    return bool(CLOSE_BY.fullmatch(text, ends[0] if ends else number.end, claim.start))
