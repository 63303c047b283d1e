"""Catches slips in exercises, which would otherwise print an answer beside its question."""

import difflib
import re

from lessons.publish.page import Page

BOX = re.compile(r"^(?P<indent>[ \t]*)(?P<mark>!!!|\?\?\?\+?)(?P<rest>.*)", re.MULTILINE)
# What follows the mark: one or more kinds, then a title in straight quotes. Both are optional.
HEADER = re.compile(r' ?(?P<kinds>[\w-]+(?: +[\w-]+)*)?(?: *"(?P<title>.*)")? *')
PARTS = ("answer", "right", "wrong")
MEANT = {"solution": "answer", "correct": "right", "incorrect": "wrong"}


def check_exercises(page: Page, view: str) -> None:
    """`view` is the page with its code blanked out."""
    inside = -1  # where the latest exercise ends
    fault: str | None
    for box in BOX.finditer(view):
        header = HEADER.fullmatch(box["rest"])
        kinds = ((header and header["kinds"]) or "").split()
        end = _end(page.text, box)
        if not header:
            fault = f'write this line as {box["mark"]} kind "Title", with straight quotes'
        elif kinds[:1] == ["exercise"]:
            fault, inside = _exercise_fault(box, kinds, view[box.end() : end]), end
        else:
            fault = _part_fault(box, kinds[0] if kinds else "", box.start() < inside)
        if fault:
            page.problems.append(page.problem(box.start(), fault))
    _check_graded(page)


def _end(text: str, box: re.Match[str]) -> int:
    """Where the lines that are indented under a box end."""
    depth = len(box["indent"].expandtabs(4)) + 4
    for line in re.compile(r"^[ \t]*(?=\S)", re.MULTILINE).finditer(text, box.end()):
        if len(line[0].expandtabs(4)) < depth:
            return line.start()
    return len(text)


def _exercise_fault(box: re.Match[str], kinds: list[str], body: str) -> str | None:
    if box["mark"] != "!!!" or len(kinds) > 1:
        return 'start an exercise with !!! exercise "Title"'
    if not body.strip():
        return "this exercise is empty; indent its text by four spaces"
    if re.search(r"\?\?\? ?wrong\b", body) and not re.search(r"\?\?\? ?(right|correct)\b", body):
        return "this exercise has `wrong` options but no `right` one"
    return None


def _part_fault(box: re.Match[str], kind: str, in_exercise: bool) -> str | None:
    if kind in PARTS:
        if not in_exercise:
            return f"`{kind}` belongs inside an exercise; indent it by four spaces under one"
        return None if box["mark"] == "???" else f"write ??? {kind}, so that it starts folded"
    known = [*PARTS, *MEANT] if in_exercise else ["exercise"]
    if near := difflib.get_close_matches(kind.lower(), known, n=1, cutoff=0.8):
        return f"unknown box `{kind}`; did you mean `{MEANT.get(near[0], near[0])}`?"
    return None


def _check_graded(page: Page) -> None:
    parts = [block for block in page.blocks if block.exercise]
    order = "a graded exercise is a starter, a check and an answer, in that order"
    for index, block in enumerate(parts):
        due = ("starter", "check", "answer")[index % 3]
        if block.exercise != due or (block is parts[-1] and due != "answer"):
            page.problems.append(page.problem(block.start, order))
            return
        if not block.runs:
            page.problems.append(page.problem(block.start, "an exercise's blocks have to run"))
