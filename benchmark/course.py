"""One synthetic course, written out in the form that each tool expects."""

import json
import random
from pathlib import Path

WORDS = """
pebble stick weight error slope record village healer nudge shelf the a of and
""".split()  # noqa: SIM905
COMPUTE = """\
import numpy as np
rng = np.random.default_rng({seed})
inputs = rng.normal(size=(500, 8))
truth = inputs @ np.arange(8.0) + rng.normal(size=500)
weights = {start}
errors = []
for _ in range({passes}):
    misses = inputs @ weights - truth
    weights = weights - 0.001 * inputs.T @ misses / len(truth)
    errors.append(np.mean(misses**2))
print("error", round(errors[-1], 3), "edit {edit}")"""
DRAW = """
import matplotlib.pyplot as plt
figure, axes = plt.subplots()
axes.plot(errors)
axes.set(xlabel="pass", ylabel="error")
"""
# markdown-exec shows a figure when the block prints its SVG. The other two show it unasked.
PRINT_SVG = """\
import io
svg = io.StringIO()
figure.savefig(svg, format="svg")
plt.close(figure)
print(svg.getvalue())"""
SITE = """\
site_name: Benchmark
theme: {{name: material, font: false}}
markdown_extensions: [pymdownx.superfences]
plugins: [search, {plugin}]
"""
PLUGINS = {
    "lessons": "lessons",
    "zensical": "markdown-exec",
    "markdown-exec": "markdown-exec",
    "mkdocs-jupyter": "{mkdocs-jupyter: {execute: true, include: ['*.ipynb'], ignore: ['*.md']}}",
    "not run": "",
}


def write_course(root: Path, tool: str, pages: int, passes: int) -> None:
    (root / "docs").mkdir(parents=True)
    (root / "mkdocs.yml").write_text(SITE.format(plugin=PLUGINS[tool]))
    (root / "docs" / "index.md").write_text("# Benchmark\n")
    for number in range(pages):
        write_page(root, tool, number, passes)


def write_page(
    root: Path, tool: str, number: int, passes: int, prose: int = 0, code: int = 0
) -> None:
    """600 words, six blocks that share state, three figures. `prose` and `code` count edits."""
    choose = random.Random(number).choices
    cells = [("markdown", f"# Page {WORDS[number % 10]}\n\nDraft{prose}.")]
    for index in range(6):
        start = "weights" if index else "np.zeros(8)"
        source = COMPUTE.format(seed=number, start=start, passes=passes, edit=code)
        cells.append(("markdown", f"## Part {WORDS[index]}\n\n{' '.join(choose(WORDS, k=100))}."))
        cells.append(("code", source + (DRAW if index % 2 else "")))
    if tool == "mkdocs-jupyter":
        (root / "docs" / f"page{number}.ipynb").write_text(_notebook(cells))
    else:
        parts = [text if kind == "markdown" else _fence(tool, text, number) for kind, text in cells]
        (root / "docs" / f"page{number}.md").write_text("\n\n".join(parts) + "\n")


def _fence(tool: str, code: str, page: int) -> str:
    if tool in ("lessons", "not run"):
        return f"```python\n{code.rstrip()}\n```"
    options = f'exec="on" source="above" session="page{page}"'
    if "figure" in code:
        return f'```python {options} html="on"\n{code}{PRINT_SVG}\n```'
    return f'```python {options} result="text"\n{code}\n```'


def _notebook(cells: list[tuple[str, str]]) -> str:
    setup = ("code", "%config InlineBackend.figure_formats = ['svg']")
    unrun = {"outputs": [], "execution_count": None}
    return json.dumps(
        {
            "nbformat": 4,
            "nbformat_minor": 4,
            "metadata": {"kernelspec": {"name": "python3", "display_name": "Python"}},
            "cells": [
                {"cell_type": kind, "source": text, "metadata": {}}
                | (unrun if kind == "code" else {})
                for kind, text in [setup, *cells]
            ],
        }
    )
