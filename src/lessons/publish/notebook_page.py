"""A notebook as a page of the site: its cells with fresh outputs, rendered by mkdocs-jupyter."""

import json
import re
import tempfile
from html import unescape
from pathlib import Path
from typing import Any

from lessons.publish.cache import Cache
from lessons.publish.page import Page
from lessons.publish.result import Output, Result
from lessons.publish.svg import inline_svg

HEADING = re.compile(r'<h([1-3]) id="([^"]*)"[^>]*>(.*?)(?:<a class="anchor-link".*?)?</h\1>', re.S)


def notebook_html(page: Page, result: Result, cache: Cache) -> str:
    return cache.remember(
        lambda: _render(page, result), page.path.name, page.text, result["blocks"]
    )


def headings(html: str) -> list[tuple[int, str, str]]:
    """Each heading's level, id and words."""
    return [
        (int(level), name, unescape(re.sub(r"<[^>]*>", "", words)))
        for level, name, words in HEADING.findall(html)
    ]


def _render(page: Page, result: Result) -> str:
    from mkdocs_jupyter.convert import nb2html  # A second to import, so only when needed.

    notebook = json.loads(page.text)
    cells = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    for number, (cell, ran) in enumerate(zip(cells, result["blocks"], strict=True), 1):
        cell["execution_count"] = number
        cell["outputs"] = [_output(o, f"cell-{number}-{n}") for n, o in enumerate(ran["outputs"])]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, page.path.name)
        path.write_text(json.dumps(notebook), encoding="utf-8")
        html: str = nb2html(str(path), execute=False)
    return re.sub(r"<script\b.*?</script>", "", html, flags=re.DOTALL)


def _output(output: Output, name: str) -> dict[str, Any]:
    if output["kind"] in ("text", "error"):
        return {"output_type": "stream", "name": "stdout", "text": output["text"]}
    html = output["text"]
    if output["kind"] == "figure":
        html = f'<div class="picture">{inline_svg(html, name)}</div>'
    return {"output_type": "display_data", "metadata": {}, "data": {"text/html": html}}
