"""Runs pages through the engine without MkDocs, many to a host, which keeps tests quick."""

import textwrap
from dataclasses import dataclass

from lessons.publish.check import Report, check
from lessons.publish.page import Page
from lessons.publish.parse import read_page
from lessons.publish.result import Result
from lessons.publish.runner import Runner


def block(code, **options):
    lines = [f"#| {name.replace('_', '-')}: {value}\n" for name, value in options.items()]
    return f"```python\n{''.join(lines)}{textwrap.dedent(code).strip()}\n```\n\n"


@dataclass
class Checked:
    page: Page
    result: Result
    report: Report
    reran: bool

    @property
    def errors(self):
        return [(problem.line, problem.message) for problem in self.report.errors]

    @property
    def outputs(self):
        return [output for ran in self.result["blocks"] for output in ran["outputs"]]

    @property
    def printed(self):
        return "\n".join(output["text"] for output in self.outputs if output["kind"] != "figure")


def run_files(paths, cache=None, timeout=60):
    """`paths` maps any name to a page's file."""
    pages = {name: read_page(path) for name, path in paths.items()}
    runner = Runner(pages.values(), timeout, cache)
    results = {name: runner.result(page) for name, page in pages.items()}
    runner.stop()
    return {
        name: Checked(
            page, results[name], check(page, results[name], "error"), str(page.path) in runner.jobs
        )
        for name, page in pages.items()
    }


def run_texts(folder, texts, **options):
    paths = {name: folder / f"page{number}.md" for number, name in enumerate(texts)}
    for name, path in paths.items():
        path.write_text(texts[name], encoding="utf-8")
    return run_files(paths, **options)
