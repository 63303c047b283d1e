"""The course's own code gives the reader what it gave the build."""

import zipfile

import pytest
from support import ROOT, serve

from lessons.publish.parse import read_page

DOCS = ROOT / "docs"
PAGES = [page for page in map(read_page, sorted(DOCS.rglob("*.md"))) if page.blocks]


@pytest.fixture(scope="module", params=["server", "disk"])
def site(request, fetched_runtime, real_site, tmp_path_factory):
    """The site's address. From disk, it is the archive that a reader downloads."""
    if request.param == "server":
        with serve(real_site.parent) as url:
            yield f"{url}{real_site.name}/"
    else:
        folder = tmp_path_factory.mktemp("unzipped")
        with zipfile.ZipFile(real_site / "downloads/course-html.zip") as archive:
            archive.extractall(folder)
        [runtime] = folder.rglob("part-00.js")
        top = runtime.parents[4]
        yield f"{top.as_uri()}/"


@pytest.mark.parametrize("source", PAGES, ids=lambda page: page.path.stem)
def test_every_runnable_block_gives_the_built_output(read, site, source):
    name = source.path.relative_to(DOCS).with_suffix(".html").as_posix()
    with read(site, name) as reader:
        offered = {int(block.get_attribute("data-block")): block for block in reader.blocks()}
        if source.chapter:
            shown = [
                index
                for index, block in enumerate(source.blocks)
                if block.shows_code and block.runs and "source" not in block.options
            ]
            assert list(offered) == shown, "every shown block of a chapter should offer Run"
            assert any(block.exercise == "starter" for block in source.blocks)
        for index, block in reversed(offered.items()):
            written, where = source.blocks[index], f"line {source.blocks[index].code_line}"
            printed, said = reader.run(block)
            if written.exercise == "starter":
                assert said.startswith(("Not yet. ", "Line ")), where
                answer = next(b for b in source.blocks[index:] if b.exercise == "answer")
                assert reader.run(block, answer.code)[1] == "That’s right.", where
                continue
            built = block.locator(".lesson-output:not(.run-output, .error)").all_text_contents()
            error = block.locator(".lesson-output.error").all_text_contents()
            assert said.partition(": ")[2] == "".join(error), where
            if written.shows_output:
                assert printed == "".join(built), where
