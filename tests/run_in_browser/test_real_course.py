"""The course's own code gives the reader what it gave the build."""

import pytest
from support import ROOT, serve

from lessons.publish.parse import read_page

DOCS = ROOT / "docs"
PAGES = [page for page in map(read_page, sorted(DOCS.rglob("*.md"))) if page.blocks]


def html_name(source):
    return source.path.relative_to(DOCS).with_suffix(".html").as_posix()


@pytest.mark.parametrize("source", PAGES, ids=lambda page: page.path.stem)
def test_every_runnable_block_gives_the_built_output(read, real_site, source):
    with serve(real_site.parent) as url:
        run_every_block(read, f"{url}{real_site.name}/", source)


@pytest.mark.parametrize("source", PAGES, ids=lambda page: page.path.stem)
def test_and_does_so_from_disk(read, unzipped, source):
    run_every_block(read, f"{unzipped.as_uri()}/", source)


def run_every_block(read, site, source):
    with read(site, html_name(source)) as reader:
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
