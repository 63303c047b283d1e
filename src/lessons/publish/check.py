"""Compares what a page says with what its code computed."""

from dataclasses import dataclass, field
from decimal import Decimal

from lessons.publish.maths import formula_problems
from lessons.publish.numerals import agrees, read_numbers
from lessons.publish.page import Claim, Number, Page
from lessons.publish.problems import Problem
from lessons.publish.prose import needing_claims
from lessons.publish.result import Result, Value

NO_FIGURE = "this block has a caption but draws no figure; end it on one, or leave one open"


@dataclass
class Verdict:
    claim: Claim
    pairs: list[tuple[Number, Decimal]] = field(default_factory=list)  # typed and computed
    problems: list[Problem] = field(default_factory=list)
    reached: bool = True  # False when an earlier block stopped the page


@dataclass
class Report:
    faults: list[Problem]  # in the page's syntax, its maths or its blocks
    verdicts: list[Verdict]
    unchecked: list[Problem]
    strictness: str  # what to do about the unchecked

    @property
    def page_errors(self) -> list[Problem]:
        return sorted(self.faults + (self.unchecked if self.strictness == "error" else []))

    @property
    def errors(self) -> list[Problem]:
        return sorted(self.page_errors + [p for v in self.verdicts for p in v.problems])

    @property
    def warnings(self) -> list[Problem]:
        return self.unchecked if self.strictness == "warn" else []

    @property
    def numbers_checked(self) -> int:
        return len({number for verdict in self.verdicts for number, _ in verdict.pairs})


def check(page: Page, result: Result, unchecked: str) -> Report:
    faults = page.problems + formula_problems(page)
    faults += [Problem(page.path, f["line"], f["message"]) for f in result["failures"]]
    for block, ran in zip(page.blocks, result["blocks"], strict=False):
        drew = any(output["kind"] == "figure" for output in ran["outputs"])
        if block.prose and block.runs and not drew:
            faults.append(page.problem(block.start, NO_FIGURE))
    values = iter(result["values"])
    verdicts = [
        _judge(page, claim, next(values, None)) for claim in page.claims if claim.kind != "given"
    ]
    loose = _unchecked_prose(page, verdicts)
    if not result["failures"]:
        loose += _unchecked_labels(page, result, verdicts)
    return Report(faults, verdicts, loose, page.meta.get("unchecked", unchecked))


def exact(value: Decimal) -> str:
    """A computed value, less the noise in the last digits of a float."""
    return str(value) if value.as_tuple().exponent == 0 else f"{float(value):.12g}"


def _judge(page: Page, claim: Claim, value: Value | None) -> Verdict:
    if value is None:
        return Verdict(claim, reached=False)
    verdict, name = Verdict(claim), f"`{claim.expression}`"
    computed = [Decimal(number) for number in value.get("numbers", [])]
    fault = None
    if "error" in value:
        fault = f"cannot check {name}: {value['error']}"
    elif claim.kind == "truth" and not value["truth"]:
        fault = f"{name} is false: {value['detail']}".removesuffix(": ")
    elif len(computed) > len(claim.numbers) > 0:
        fault = f"{name} gives {len(computed)} numbers, but {len(claim.numbers)} come before it"
    elif claim.numbers:
        verdict.pairs = list(zip(claim.numbers[-len(computed) :], computed, strict=True))
    if fault:
        verdict.problems.append(page.problem(claim.start, fault))
    for typed, actual in verdict.pairs:
        if not agrees(typed, actual):
            percent = f" ({float(actual) * 100:.6g}%)" if typed.percent else ""
            message = f"the text says {typed.text}, but {name} gives {exact(actual)}{percent}"
            if typed.percent and agrees(typed, actual / 100):
                message += "; a percentage is a fraction, so divide by 100"
            verdict.problems.append(page.problem(typed.start, message))
    return verdict


def _given(page: Page) -> list[Number]:
    """The numbers marked `given`: the one before each comment, or all of a range or a date."""
    given: list[Number] = []
    for claim in page.claims:
        if claim.kind == "given" and claim.numbers:
            given.append(claim.numbers[-1])
            for earlier in reversed(claim.numbers[:-1]):
                if page.text[earlier.end : given[-1].start] not in ("-", "–", "--", " to "):
                    break
                given.append(earlier)
    return given


def _unchecked_prose(page: Page, verdicts: list[Verdict]) -> list[Problem]:
    covered = {number.start for number in _given(page)}
    for verdict in verdicts:
        # A claim that could not be worked out may have been meant for any number before it.
        bound = [number for number, _ in verdict.pairs] or verdict.claim.numbers
        covered.update(number.start for number in bound)
    advice = "follow it with <!--= expression -->, or <!--given--> if no code computes it"
    return [
        page.problem(number.start, f"unchecked number {number.text}: {advice}")
        for number in page.numerals
        if number.start not in covered
    ]


def _unchecked_labels(page: Page, result: Result, verdicts: list[Verdict]) -> list[Problem]:
    known = [pair for verdict in verdicts for pair in verdict.pairs]
    known += [(number, number.value) for number in _given(page) if number.value is not None]
    given = {number.text for number in _given(page)}

    def is_known(label: Number) -> bool:
        # A label may be more exact than the text, but a rougher one could match by luck.
        return label.text in given or any(
            (label.value == typed.value or label.step <= typed.step) and agrees(label, actual)
            for typed, actual in known
        )

    problems = []
    for block, ran in zip(page.blocks, result["blocks"], strict=True):
        if block.options.get("check-labels") == "false" or not block.shows_output:
            continue
        for label in dict.fromkeys(t for out in ran["outputs"] for t in out.get("labels", [])):
            for number in needing_claims(label, read_numbers(label)):
                if not is_known(number):
                    message = (
                        f"a figure prints {number.text} (in {' '.join(label.split())!r}), "
                        "which is not among this page's claimed or given numbers"
                    )
                    problems.append(page.problem(block.start, message))
    return problems
