"""Reads one fenced block, and the options at the top of a Python one."""

import difflib
import re

from lessons.publish.page import Block, Page, Span

ITEM = r"(?:[-*+:]|\d+[.)])"  # what starts an item of a list, or a definition
OPENING = (
    rf"^(?P<prefix>[ \t>]*(?:{ITEM}[ \t]+)?)"
    r"(?P<fence>`{3,}(?=[^`\n]*$)|~{3,})[ \t]*(?P<header>.*)"
)
# python, py, python3 or {.python
PYTHON = re.compile(r"(?:\{[ ]*)?\.?(?:python3?|py3?)(?=$|[\s}])", re.IGNORECASE)
# `#| name: value`, loosely enough that a slip is reported rather than run as a comment.
OPTION = re.compile(
    r"[ \t]*#[ ]?\|[ \t]*(?P<name>[^:=\s]*)[ \t]*(?P<colon>:?)[ \t]*(?P<value>.*?)\s*"
)
OTHER_LANGUAGES = ("cython", "jython", "python2")
SWITCH = ("true", "false")
OPTIONS: dict[str, tuple[str, ...]] = {
    "echo": SWITCH,
    "output": SWITCH,
    "eval": SWITCH,
    "error": SWITCH,
    "fig-dark": SWITCH,
    "check-labels": SWITCH,
    "exercise": ("starter", "check", "answer"),
    "fig-cap": (),
    "fig-alt": (),
    "source": (),
}


def fenced(header: str, code: str) -> str:
    """Markdown for a block, in a fence that no run of backticks in `code` can close."""
    fence = "`" * (3 + max(map(len, re.findall("`+", code)), default=0))
    return f"{fence}{header}\n{code}\n{fence}"


def read_fence(page: Page, opening: re.Match[str]) -> tuple[int, Block | None]:
    """Where the fence that starts at `opening` ends, and its block if it holds Python."""
    margin = re.sub(r"[^\t>]", " ", opening["prefix"]).expandtabs(4)
    closing = re.compile(rf" {{0,3}}{opening['fence']}{opening['fence'][0]}*\s*")
    lines: list[tuple[int, str]] = []  # each line's offset and text, without the margin
    for line in re.compile(r"\n(.*)").finditer(page.text, opening.end()):
        text = _without_margin(line[1], margin)
        if text is None or re.fullmatch(rf"{opening['fence']} ?python\s*", text):
            break
        if closing.fullmatch(text):
            is_python = PYTHON.match(opening["header"])
            if fault := _header_fault(opening["header"]):
                page.problems.append(page.problem(opening.start(), fault))
            return line.end(), _block(page, opening, lines, line.end()) if is_python else None
        lines.append((line.end() - len(text), text))
    message = f"this fence is never closed: end it with {opening['fence']}, indented alike"
    page.problems.append(page.problem(opening.start(), message))
    return opening.end() + sum(len(text) + 1 for _, text in lines), None


def _header_fault(header: str) -> str | None:
    if PYTHON.match(header):
        option = re.search(rf"\b({'|'.join(OPTIONS)})\s*=\s*(\w*)", header)
        return option and f"write `#| {option[1]}: {option[2].lower()}` as the block's first line"
    language = header.partition(" ")[0].lower()
    if language not in OTHER_LANGUAGES and difflib.get_close_matches(language, ["python"], 1, 0.8):
        return f"a `{language}` block would not run; did you mean `python`?"
    return None


def _without_margin(line: str, margin: str) -> str | None:
    """`line` less the indent of its fence, or None if it lies outside that indent."""
    width = 0
    while width < len(line) and line[width] in (" \t>" if ">" in margin else " \t"):
        if len(line[:width].expandtabs(4)) >= len(margin):
            break
        width += 1
    short = len(margin) - len(line[:width].expandtabs(4))
    # Markdown lets a line be less indented than a fence that is itself in no box or list.
    if line[width:] and short > 0 and (len(margin) > 3 or margin.count(">") > line.count(">")):
        return None
    return line[width:]


def _block(page: Page, opening: re.Match[str], lines: list[tuple[int, str]], end: int) -> Block:
    options: dict[str, str] = {}
    prose: dict[str, Span] = {}
    top = 0
    while top < len(lines) and (OPTION.fullmatch(lines[top][1]) or not lines[top][1].strip()):
        top += 1
    for index, (offset, text) in enumerate(lines):
        if not (option := OPTION.fullmatch(text)):
            continue
        name, value = option["name"], option["value"]
        if index >= top:
            if name in OPTIONS:
                page.problems.append(page.problem(offset, f"move `{name}` above the block's code"))
        elif not option["colon"]:
            page.problems.append(
                page.problem(offset, "write an option on one line, as `name: value`")
            )
        elif fault := _fault(name, value, options):
            page.problems.append(page.problem(offset, fault))
        else:
            options[name] = value.lower() if OPTIONS[name] else value
            if name in ("fig-cap", "fig-alt"):
                prose[name] = Span(offset + option.start("value"), offset + option.end("value"))
    code = "\n".join(text for _, text in lines[top:]).rstrip()
    line = page.line(opening.start()) + 1 + (top if code else 0)
    prefix, header = opening["prefix"], opening["header"].strip()
    return Block(opening.start(), end, prefix, header, code, line, options, prose)


def _fault(name: str, value: str, so_far: dict[str, str]) -> str | None:
    if name not in OPTIONS:
        nearest = difflib.get_close_matches(name.lower(), OPTIONS, n=1, cutoff=0)[0]
        return f"unknown option `{name}`; did you mean `{nearest}`? There are: {', '.join(OPTIONS)}"
    if name in so_far:
        return f"`{name}` is set twice"
    if OPTIONS[name] and value.lower() not in OPTIONS[name]:
        return f"`{name}` must be {' or '.join(OPTIONS[name])}, not `{value}`"
    return None if value else f"`{name}` needs a value on the same line"
