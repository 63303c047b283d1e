"""The real course's archive and notebooks."""

import html
import re
from urllib.parse import unquote

import nbformat
import pytest
from nbclient import NotebookClient
from playwright.sync_api import expect
from support import ROOT, serve

from lessons.publish.parse import read_page

CHAPTERS = sorted((ROOT / "docs" / "chapters").glob("*.md"))


@pytest.fixture(params=["from disk", "under /a/b/"])
def root(request, unzipped):
    if request.param == "from disk":
        yield f"{unzipped.as_uri()}/"
    else:
        with serve(unzipped.parents[1]) as host:
            yield f"{host}a/b/"


def test_navigation_numbers_maths_widgets_and_search(visitor, root):
    page = visitor.open(root, "index.html")
    page.locator(".md-sidebar--primary").get_by_role("link", name="The weighted sum").click()
    page.wait_for_url("**/04-*")
    expect(page.locator("p .checked", has_text="82%").first).to_be_visible()
    page.locator(".md-footer__link--next").click()
    page.wait_for_url("**/05-*")
    for number in ("79%", "84%"):
        expect(page.locator("p .checked", has_text=number).first).to_be_visible()

    page.locator(".md-sidebar--primary").get_by_role("link", name="The weights").click()
    page.wait_for_url("**/02-*")
    page.locator("details:has(math) > summary").first.click()
    expect(page.locator("details[open] math").first).to_be_visible()
    loaded = "async () => (await document.fonts.ready, [...document.fonts].map(f => f.status))"
    assert "loaded" in page.evaluate(loaded)

    page.locator(".md-sidebar--primary").get_by_role("link", name="The stick").click()
    page.wait_for_url("**/01-the-stick.html")
    widget = page.locator(".widget").first
    widget.wait_for()
    before = widget.inner_text()
    widget.get_by_role("slider").first.press("End")
    expect(widget).not_to_have_text(before, use_inner_text=True)

    assert "The phantom factor" in visitor.search("confounder")
    page.locator(".md-search-result__link[href*='05-the-phantom']").first.click()
    page.wait_for_url("**/05-*")
    expect(page.locator("h1").last).to_contain_text("The phantom factor")


def test_every_link_in_the_archive_lands(unzipped):
    for path in unzipped.rglob("*.html"):
        links = re.findall(r'<[a-z][^<>]*\s(?:href|src)="([^"#?:]+)["#?]', path.read_text("utf-8"))
        assert links
        assert [link for link in links if not (path.parent / unquote(link)).is_file()] == [], path


def test_the_download_page_offers_every_chapter(real_site):
    offered = (real_site / "download.html").read_text("utf-8")
    for chapter in CHAPTERS:
        assert f'href="downloads/notebooks/{chapter.stem}.ipynb"' in offered


def with_claims(cells, page):
    """The cells, each followed by asserts for the numbers that the chapter types after it."""
    blocks = [b for b in page.blocks if b.runs and b.code and b.exercise in (None, "answer")]
    ends = [block.start for block in blocks[1:]] + [len(page.text)]
    for cell in cells:
        yield cell
        if blocks and cell.cell_type == "code" and cell.source.endswith(blocks[0].code):
            start, end = blocks.pop(0).start, ends.pop(0)
            claims = (c for c in page.claims if start < c.start < end and c.kind != "given")
            yield nbformat.v4.new_code_cell("\n".join(map(as_assert, claims)))
    assert blocks == []


def as_assert(claim):
    if claim.kind == "truth":
        return f"assert ({claim.expression})"
    typed = [(float(number.value or 0), float(number.step)) for number in claim.numbers]
    return (
        f"assert all(abs(value - typed) <= 0.5001 * step for value, (typed, step) in "
        f"zip(__import__('numpy').ravel(({claim.expression}))[::-1], {typed[::-1]}))"
    )


@pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda path: path.stem)
def test_a_notebook_gives_its_chapters_numbers_and_figures(real_site, chapter, tmp_path):
    notebook = nbformat.read(real_site / f"downloads/notebooks/{chapter.stem}.ipynb", 4)
    nbformat.validate(notebook)
    assert not re.search(r"<!--|#\||!!!|\?\?\?", nbformat.writes(notebook))
    notebook.cells = list(with_claims(notebook.cells, read_page(chapter)))
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()

    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    site = (real_site / f"chapters/{chapter.stem}.html").read_text("utf-8")
    assert sum("image/png" in out.get("data", {}) for out in outputs) == site.count("data-picture=")
    printed = "".join(
        out.get("text") or out.get("data", {}).get("text/plain", "") for out in outputs
    )
    for shown in re.findall(r'<pre class="lesson-output"[^>]*>(.*?)</pre>', site, re.DOTALL):
        assert "".join(html.unescape(shown).split()) in "".join(printed.split())
