"""Audits of the real course's claims."""

import ast
import re
from dataclasses import replace
from decimal import Decimal

import pytest
import yaml
from pages import run_files
from support import ROOT

from lessons.publish.check import check
from lessons.publish.parse import parse_page

DOCS = ROOT / "docs"
PAGES = sorted(
    p.relative_to(DOCS).as_posix() for p in [*DOCS.glob("*.md"), *DOCS.glob("chapters/*")]
)
CHAPTERS = [name for name in PAGES if name.startswith("chapters/")]


@pytest.fixture(scope="module")
def course():
    return run_files({name: DOCS / name for name in PAGES})


def one_off(number, direction):
    """The number as it would be typed if it were one unit out in its last place."""
    moved = replace(number, value=number.value + direction * number.step)
    shown = (moved.value / moved.step).quantize(Decimal(1)) * (moved.step / moved.unit).normalize()
    ending = {Decimal("0.01"): " percent", 1000: " thousand", 10**6: " million", 10**9: " billion"}
    if re.search(r"e|\^", number.text) or number.step / number.unit > 1:
        return f"{moved.value / moved.step:.0f}e{moved.step.adjusted()}"
    return f"{shown:f}{ending.get(number.unit, '')}"


@pytest.mark.parametrize("name", PAGES)
def test_each_claimed_number_is_caught_when_it_is_one_unit_out(course, name):
    ran = course[name]
    assert ran.errors == []
    text = ran.page.text
    for typed, actual in (pair for verdict in ran.report.verdicts for pair in verdict.pairs):
        # A value exactly half way may be rounded either way, so that neighbour is not wrong.
        for direction in (
            d for d in (1, -1) if (actual - typed.value) * 2 * d < typed.step * Decimal("0.999999")
        ):
            wrong = one_off(typed, direction)
            page = parse_page(ran.page.path, text[: typed.start] + wrong + text[typed.end :])
            caught = [p for v in check(page, ran.result, "error").verdicts for p in v.problems]
            assert page.line(typed.start) in [p.line for p in caught], (typed.text, wrong)


@pytest.mark.parametrize("name", PAGES)
def test_no_claim_is_bound_to_a_constant(course, name):
    for claim in course[name].page.claims:
        if claim.kind != "given":
            nodes = ast.walk(ast.parse(f"({claim.expression})"))
            assert any(isinstance(node, ast.Name) for node in nodes), claim.expression


@pytest.mark.parametrize("name", CHAPTERS)
def test_a_chapter_is_strict_described_and_practised(course, name):
    page = course[name].page
    assert "unchecked" not in page.meta
    assert page.text.count("!!! exercise") >= 4
    assert "??? right" in page.text
    assert any(block.exercise for block in page.blocks)
    for block, ran in zip(page.blocks, course[name].result["blocks"], strict=True):
        if any(output["kind"] == "figure" for output in ran["outputs"]):
            assert block.prose.keys() == {"fig-cap", "fig-alt"}


def test_unchecked_numbers_are_errors():
    plugins = yaml.safe_load((ROOT / "mkdocs.yml").read_text(encoding="utf-8"))["plugins"]
    assert plugins[0]["lessons"]["unchecked"] == "error"


def test_every_page_can_be_cached(course):
    assert [name for name, ran in course.items() if ran.reran and not ran.result["cacheable"]] == []
