"""Pages as pytest items: one for each claim, and one for the rest of the page."""

import functools
import warnings
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from lessons.publish.check import Report, check
from lessons.publish.page import Claim, Page
from lessons.publish.parse import read_page
from lessons.publish.runner import Runner
from lessons.publish.settings import settings_for


class PageTests:
    """Runs the selected pages afresh and side by side, with no cache."""

    def __init__(self) -> None:
        self.runners: dict[Path, Runner] = {}

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> "PageFile | None":
        if file_path.suffix not in (".md", ".markdown", ".ipynb") or file_path.name[0] == ".":
            return None
        asked_for = parent.session.isinitpath(file_path)
        if settings_for(file_path).leaves_out(file_path) and not asked_for:
            return None
        file = PageFile.from_parent(parent, path=file_path)
        file.tests = self
        return file

    def start(self, session: pytest.Session) -> None:
        by_timeout: dict[float, dict[Path, Page]] = defaultdict(dict)
        for item in session.items:
            if isinstance(item, PageItem):
                by_timeout[float(item.file.options["timeout"])][item.path] = item.file.page
        for timeout, pages in by_timeout.items():
            self.runners |= dict.fromkeys(pages, Runner(pages.values(), timeout))

    def pytest_sessionfinish(self) -> None:
        for runner in set(self.runners.values()):
            runner.stop()


class PageFile(pytest.File):
    tests: PageTests

    def collect(self) -> Iterator["PageItem"]:
        self.page = read_page(self.path)
        self.options = settings_for(self.path).options
        yield PageItem.from_parent(self, name="page", claim=None)
        names: dict[str, int] = defaultdict(int)
        for claim in self.page.claims:
            if claim.kind != "given":
                name = f"line {self.page.line(claim.start)}: {' '.join(claim.expression.split())}"
                names[name] += 1
                again = f" ({names[name]})" * (names[name] > 1)
                yield PageItem.from_parent(self, name=name + again, claim=claim)

    @functools.cached_property
    def report(self) -> Report:
        if not self.tests.runners:
            self.tests.start(self.session)
        result = self.tests.runners[self.path].result(self.page)
        return check(self.page, result, self.options["unchecked"])


class PageItem(pytest.Item):
    def __init__(self, *, claim: Claim | None, parent: PageFile, **options: Any) -> None:
        super().__init__(parent=parent, **options)
        self.claim, self.file = claim, parent

    def runtest(self) -> None:
        report = self.file.report
        if self.claim is None:
            problems = report.page_errors
            for warning in report.warnings:
                warnings.warn_explicit(warning.message, UserWarning, str(self.path), warning.line)
        else:
            verdict = next(verdict for verdict in report.verdicts if verdict.claim is self.claim)
            if not verdict.reached:
                pytest.skip("a block stopped the page before this claim")
            # A claim with no readable number before it was refused when the page was read.
            unbound = self.claim.kind == "value" and not self.claim.numbers
            line = self.file.page.line(self.claim.start)
            problems = verdict.problems + [p for p in report.faults if unbound and p.line == line]
        if problems:
            pytest.fail("\n".join(map(str, problems)), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        line = self.file.page.line(self.claim.start) if self.claim else 1
        return self.path, line - 1, f"{self.path.name} {self.name}"
