"""A notebook as a page of the site: its cells with fresh outputs, rendered by mkdocs-jupyter."""

import json
import re
import tempfile
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote

from lessons.publish.cache import Cache
from lessons.publish.page import Page
from lessons.publish.result import Output, Result
from lessons.publish.svg import UNDESCRIBED, inline_svg

# An address with no scheme that starts with neither / nor #.
RELATIVE_LINK = re.compile(r'(<(?:a|img)\b[^>]*? (?:href|src)=")(?![\w+.-]+:|[/#])([^"]+)"')

JUPYTER_FURNITURE = (
    ".jp-InputPrompt, .jp-OutputPrompt, .jp-Collapser, .celltoolbar, "
    ".zeroclipboard-container, .clipboard-copy-txt"
)
SITE_CLASSES = {
    ".jp-CodeCell": "lesson-block",
    ".highlight-ipynb": "highlight",
    ".jp-RenderedText > pre": "lesson-output",
    ".jp-RenderedHTML": "lesson-html",
    ".anchor-link": "headerlink",
}


def notebook_html(page: Page, result: Result, cache: Cache, *, own_folder: bool) -> str:
    """`own_folder` says that the page is name/index.html, one level below the notebook."""
    html = cache.remember(
        lambda: _in_site_style(_render(page, result)), page.path.name, page.text, result["blocks"]
    )
    if own_folder:
        html = RELATIVE_LINK.sub(r'\1../\2"', html)
    # The notebook's own file is copied beside the page.
    button = (
        f'<p><a class="md-button" href="./{quote(page.path.name)}" download>'
        "Download this notebook</a></p>"
    )
    before, title_end, after = html.partition("</h1>")
    return before + title_end + button + after if title_end else button + html


def without_outputs(page: Page) -> str:
    """The notebook to offer for download. Outputs saved in it may be stale, or private."""
    notebook = json.loads(page.text)
    notebook.get("metadata", {}).pop("widgets", None)  # where ipywidgets saves what it showed
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell |= {"outputs": [], "execution_count": None}
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"


def _render(page: Page, result: Result) -> str:
    from mkdocs_jupyter.convert import nb2html  # A second to import, so only when needed.

    notebook = json.loads(page.text)
    cells = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    for number, (cell, ran) in enumerate(zip(cells, result["blocks"], strict=True), 1):
        alt = str(cell.get("metadata", {}).get("alt", UNDESCRIBED))
        cell["execution_count"] = number
        cell["outputs"] = [
            _output(output, f"cell-{number}-{n}", alt) for n, output in enumerate(ran["outputs"])
        ]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, page.path.name)
        path.write_text(json.dumps(notebook), encoding="utf-8")
        html: str = nb2html(str(path), execute=False)
    return html


def _output(output: Output, name: str, alt: str) -> dict[str, Any]:
    if output["kind"] in ("text", "error"):
        return {"output_type": "stream", "name": "stdout", "text": output["text"]}
    html = output["text"]
    if output["kind"] == "figure":
        html = (
            f'<figure class="lesson-figure" data-search-exclude><div class="picture" role="img" '
            f'aria-label="{escape(alt)}">{inline_svg(output, name)}</div></figure>'
        )
    return {"output_type": "display_data", "metadata": {}, "data": {"text/html": html}}


def _in_site_style(html: str) -> str:
    """Keep only the cells. Around them are outside scripts and 600 kB of light-theme styles."""
    from turbohtml import parse_fragment

    (cells,) = parse_fragment(html).select(".jp-Notebook")
    for element in cells.select(JUPYTER_FURNITURE):
        element.decompose()
    for element in cells.select(".jp-Cell-inputWrapper[tabindex], .jp-OutputArea-output[tabindex]"):
        del element.attrs["tabindex"]
    for selector, name in SITE_CLASSES.items():
        for element in cells.select(selector):
            element.attrs["class"] = name
    for listing in cells.select(".highlight > pre"):
        listing.set_inner_html(f"<code>{listing.inner_html}</code>")
    for printed in cells.select(".lesson-output"):
        printed.attrs["tabindex"] = "0"
    return f'<div class="lesson-notebook">{cells.inner_html}</div>'
