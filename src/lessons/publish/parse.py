"""From a file to a Page."""

import functools
import json
import re
from pathlib import Path
from typing import Any

import yaml

from lessons.publish.exercises import check_exercises
from lessons.publish.fences import OPENING, read_fence
from lessons.publish.page import Block, Claim, Page, Span
from lessons.publish.problems import Problem
from lessons.publish.prose import CLAIM, CODE, IN_PARAGRAPH, MARKUP, View, read_prose
from lessons.publish.settings import STRICTNESS

LARGEST_PAGE = 500_000  # characters
FRONT_MATTER = re.compile(r"---[ \t]*\n(.*?\n)(?:---|\.\.\.)[ \t]*\n+", re.DOTALL)
CHAPTER = re.compile(r"^# +(?:(?:Chapter|Lesson) +(\d+)\b|(\d+)\. )", re.MULTILINE)
# Whatever is not prose. The last two forms are matched only so that they open nothing.
TOKEN = re.compile(
    rf"""
      {OPENING}
    | (?P<indented>(?<=\n\n)(?:[ ]{{4}}|\t))
    | <!--(?P<comment>(?s:.*?))(?P<closed>-->|\Z)
    | (?P<code>(?P<ticks>`++){IN_PARAGRAPH}+?(?<!`)(?P=ticks)(?!`)
              |<(?P<tag>script|style|pre|code)\b(?s:.*?)</(?P=tag)>)
    | (?P<mangled><!(?:[ ]?[–—]|-[=?]))  # a claim that an editor or a slip has spoilt
    | `+ | \\[\\`<]
    """,
    re.VERBOSE | re.MULTILINE,
)
# The inside of a claim: `= expression`, `? expression` or `given`.
COMMENT = re.compile(r"\s*(?:(?P<sign>=(?!=)|\?)(?P<expression>.*)|given\b.*)", re.DOTALL | re.I)
# <!---= x-->, <!--== x--> and <!--: x-->
NEARLY_A_CLAIM = re.compile(r"-+\s*(?:[=?]|given)|\s*(?:==|:)\s*[\w(]")
CLAIM_OPENING = re.compile(r"<!--\s*(?:=(?!=)|\?)")
CHECKED_THING = re.compile(r"<!--\s*[=?]|^\s*(?:```|~~~) ?py", re.MULTILINE)
MARKERS = re.compile(r"\s*(?:more\s*$|md:)")  # comments that Material's plugins act on
HOW_TO_CLAIM = "write a claim as <!--= expression --> or <!--? expression -->, with plain hyphens"
INDENTED_AS_CODE = "this is indented, so it would be shown as code and never checked; unindent it"
# A line under which an indent means "inside": a box, tab, item, footnote, tag or quotation.
CONTAINER = re.compile(r"^[ \t]*(?:!!!|\?\?\?|===|///|[-*+:][ \t]|\d+[.)][ \t]|\[\^|<|>)", re.M)
INDENTED = re.compile(r"(?:(?:[ ]{4}|\t).*\n?|[ \t]*\n)+")


def read_page(path: Path) -> Page:
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        return _refused(path, line, "this file is not UTF-8; save it as UTF-8")
    return parse_notebook(path, text) if path.suffix == ".ipynb" else parse_page(path, text)


@functools.lru_cache(maxsize=256)  # for `mkdocs serve`, where most pages have not changed
def parse_page(path: Path, text: str) -> Page:
    if len(text) > LARGEST_PAGE:
        return _refused(path, 1, f"a page holds at most {LARGEST_PAGE:,} characters; split it")
    page, view = Page(path, text), View(text)
    if front := FRONT_MATTER.match(text):
        _read_front_matter(page, front)
        view.blank(0, page.body - 1, CODE)
    _scan(page, view, page.body, len(text))
    read_prose(page, view)
    check_exercises(page, str(view))
    if chapter := CHAPTER.search(text, page.body):
        page.chapter = (
            int(chapter[1] or chapter[2]) if view.characters[chapter.start()] == "#" else None
        )
    return page


def parse_notebook(path: Path, text: str) -> Page:
    """A notebook's code cells run like a page's blocks. Its prose is not checked."""
    try:
        cells = [(cell["cell_type"], "".join(cell["source"])) for cell in json.loads(text)["cells"]]
    except (ValueError, KeyError, TypeError) as error:
        return _refused(path, getattr(error, "lineno", 1), "this is not a Jupyter notebook")
    page = Page(path, text, meta={"book": False})
    # The JSON parser gives no line numbers, so find where each cell's source is written.
    sources = re.finditer(r'(?<!\\)"source"\s*:\s*\[?\s*', text)
    for (kind, source), found in zip(cells, sources, strict=False):
        if kind == "code":
            code = re.sub(r"(?m)^%(matplotlib|pip)\b", r"# \g<0>", source)
            page.blocks.append(Block(*found.span(), "", "", code, page.line(found.end()), {}, {}))
        elif re.search(r"<!--\s*[=?]", source):
            message = "claims are not checked in a notebook; print the number from a code cell"
            page.problems.append(page.problem(found.end(), message))
    return page


def _refused(path: Path, line: int, message: str) -> Page:
    return Page(path, "", problems=[Problem(path, line, message)])


def _read_front_matter(page: Page, front: re.Match[str]) -> None:
    meta: Any = {}
    try:
        meta = yaml.safe_load(front[1])
    except yaml.YAMLError as error:
        message = f"the front matter is not valid YAML: {getattr(error, 'problem', error)}"
        page.problems.append(page.problem(0, message))
    if isinstance(meta, dict):
        page.meta, page.body = meta, front.end()
    if page.meta.get("unchecked", "warn") not in STRICTNESS:
        page.problems.append(page.problem(0, "`unchecked` must be error, warn or ignore"))


def _scan(page: Page, view: View, position: int, end: int) -> None:
    """Collect blocks and claims, and blank all code and comments out of the view."""
    while token := TOKEN.search(page.text, position, end):
        start, position = token.span()
        if (token["indented"] or token["fence"]) and _is_indented_code(page.text, start):
            position = (INDENTED.match(page.text, start) or token).end()
            view.blank(start, position - 1, CODE)
            if CHECKED_THING.search(page.text[start:position]):
                page.problems.append(page.problem(start, INDENTED_AS_CODE))
        elif token["fence"]:
            position, block = read_fence(page, token)
            view.blank(start, position, CODE)
            if block:
                page.blocks.append(block)
                for span in block.prose.values():
                    # Set apart as a paragraph of its own.
                    view.characters[span.start - 2 : span.end] = (
                        "\n\n" + page.text[span.start : span.end]
                    )
                    _scan(page, view, span.start, span.end)
        elif token["code"]:
            view.blank(start, position, CODE)
        elif token["mangled"]:
            page.problems.append(page.problem(start, HOW_TO_CLAIM))
        elif token["comment"] is not None:
            view.blank(start, position, CLAIM if _read_comment(page, token) else MARKUP)


def _is_indented_code(text: str, start: int) -> bool:
    """Is this indent Markdown's older kind of code block, rather than the inside of something?"""
    if not text.startswith(("\n\n    ", "\n\n\t"), start - 2):
        return False
    opener = start  # Go back to the last paragraph that starts at the margin.
    while opener and (opener == start or text[opener] in " \t\n"):
        opener = text.rfind("\n\n", 0, opener - 1)
        opener = opener + 2 if opener >= 0 else 0
    return not CONTAINER.search(text, opener, start)


def _read_comment(page: Page, token: re.Match[str]) -> bool:
    """Add the comment to the page's claims, if it is one."""
    if not token["closed"] or "<!--" in token["comment"]:
        page.problems.append(page.problem(token.start(), "this comment needs a closing `-->`"))
        return False
    if not MARKERS.match(token["comment"]):
        page.comments.append(_with_its_line(page, Span(*token.span())))
    comment = COMMENT.fullmatch(token["comment"])
    if not comment:
        if NEARLY_A_CLAIM.match(token["comment"]) and page.text[token.start() - 1].strip():
            page.problems.append(page.problem(token.start(), HOW_TO_CLAIM))
        return False
    expression = (comment["expression"] or "").replace("\xa0", " ").strip()
    if comment["sign"] and not expression:
        page.problems.append(page.problem(token.start(), "this claim has no expression"))
        return False
    kinds: dict[str | None, Any] = {"=": "value", "?": "truth", None: "given"}
    page.claims.append(Claim(*token.span(), kinds[comment["sign"]], expression, ()))
    return True


def _with_its_line(page: Page, comment: Span) -> Span:
    """A comment alone on a line takes the line with it, or it would split a paragraph."""
    line = page.text.rfind("\n", page.body, comment.start)
    alone = line >= 0 and not page.text[line : comment.start].strip("\n\t >")
    return Span(line, comment.end) if alone and page.text.startswith("\n", comment.end) else comment
