"""`mkdocs build` and `pytest --lessons`, as an author runs them."""

import json
import re
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from pages import block
from support import Course, contents, python

NASTY = "<script>alert(1)</script> `a` $x$ *b* <!--= 1 --> \ue0000\ue001"
PAGE = f"""---
title: Zoë
---
# Chapter 2: Zoë scores 82%<!--= 0.819 + 0 -->

```python
import matplotlib.pyplot as plt
share = float(open("数据.csv").read())
print({NASTY!r})
{{"b", "a", "c"}}
```

A pass gets **82%**<!--= share --> right, each pass.
<!-- A private note -->
It costs \\$2<!--given-->, and $\\hat y^2$.

| a | b |
|---|---|
| 1<!--= 0 | 1 --> | c |

!!! exercise "Guess"
    1. First

        ~~~ python
        #| fig-cap: *Rising* to 82%<!--= share -->
        #| fig-alt: "<b> `a` $x$ 82%<!--= share -->
        plt.scatter(range(100_000), range(100_000), color="navy")

        plt.title("Zoë <i>")
        ~~~

    2. Second

```python
#| echo: false
#| output: false
print("hidden")
```
"""
FILES = {
    "index.md": "# Home",
    "deep/er/page.md": PAGE,
    "deep/er/数据.csv": "0.819",
    "glossary.md": "# Words\n\nPass, epoch\n:   One *trip* through\n    the records.\n\n    More.",
}
SIMPLE = block("n = int(open('n.txt').read())") + "It is 1<!--= n -->."


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("clean"), FILES, unchecked="error")
    course.log = course.build().stdout
    course.page = course.html("deep/er/page.html")
    return course


def test_the_build_shows_progress_and_ends_on_a_summary(built):
    assert "[1/1] deep/er/page.md" in built.log
    assert "1 page run, 0 pages reused, 5 numbers checked" in built.log
    assert f"to directory: {built.site}" in built.log


def test_a_checked_number_is_marked_and_counted(built):
    assert '<strong><span class="checked" tabindex="0" data-note="share = 0.819">82%<' in built.page
    assert 'data-note="0 | 1 = 1">1</span></td>' in built.page
    assert 'id="chapter-2-zoe-scores-82"' in built.page
    assert "5 numbers." in built.page


def test_comments_are_not_published(built):
    assert "<!--" not in built.page
    assert "each pass.\nIt costs" in built.page


def test_printed_text_and_alt_text_stay_text(built):
    assert NASTY.replace("<", "&lt;").replace(">", "&gt;") in built.page
    assert 'aria-label="&quot;&lt;b&gt; `a` $x$ 82%"' in built.page
    assert "Zoë &lt;i&gt;</text>" in built.page
    assert "hidden<" not in built.page


def test_a_figure_keeps_its_place_in_a_list_in_a_box(built):
    order = "Exercise 2.1.*<ol>.*First.*<svg.*Figure 2.1.*<em>Rising.*</li>.*Second.*</ol>"
    assert re.search(order, built.page, re.DOTALL)
    assert built.page.count("<ol>") == 1


def test_maths_is_set_at_build_time(built):
    assert "costs $2, and" in built.page
    assert "<mi>y</mi>" in built.page
    assert (built.site / "assets/lessons/maths.woff2").read_bytes().startswith(b"wOF2")


def test_only_the_first_use_of_a_term_is_explained(built):
    assert re.findall(r'class="term"[^>]*data-note="(.*?)">(\w+)', built.page) == [
        ("One trip through the records.", "pass")
    ]


def test_figures_stay_out_of_the_search_index(built):
    index = json.loads((built.site / "search/search_index.json").read_text(encoding="utf-8"))
    assert 0 < len(str(index["docs"])) < 3000


def test_an_untidy_copy_built_from_elsewhere_gives_the_same_bytes(built, tmp_path):
    untidy = FILES | {"deep/er/page.md": PAGE.replace("\n", "\r\n").encode("utf-8-sig")}
    course = Course(tmp_path / "Zoë 数据", untidy, unchecked="error")
    locale = {"LC_ALL": "C", "PYTHONIOENCODING": "latin-1"}
    config = course.root / "mkdocs.yml"
    run = python("-m", "mkdocs", "build", "--strict", "-f", config, cwd=tmp_path, env=locale)
    assert run.returncode == 0, run.stdout
    assert contents(course.site) == contents(built.site)
    assert not any(bytes(tmp_path) in content for content in contents(course.site).values())


def test_a_cached_build_is_the_same_and_imports_no_numpy(built):
    cold = contents(built.site)
    run = built.build(env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert "0 pages run, 1 page reused" in run.stdout
    assert re.search(r"\| +mkdocs$", run.stdout, re.MULTILINE)
    assert not re.search(r"\| +(numpy|matplotlib)$", run.stdout, re.MULTILINE)
    assert contents(built.site) == cold


def test_a_failure_exits_1_every_time_and_leaves_the_good_site(tmp_path):
    course = Course(tmp_path, {"index.md": SIMPLE, "n.txt": "1", "old.md": "Old"})
    course.build()
    good = contents(course.site)
    course.write(
        "index.md", SIMPLE.replace("It is 1", "# Is 2")
    )  # Compared again, though not rerun.
    course.write("other.md", block("1 / 0"))
    for _ in range(2):
        run = course.try_build()
        assert run.returncode == 1
        assert re.findall(r"docs.(\w+\.md:\d+)", run.stdout) == ["index.md:5", "other.md:2"]
        assert "Traceback" not in run.stdout
        assert contents(course.site) == good
    assert not list(tmp_path.glob(".cache/lessons/site-*"))

    (course.site / ".git").mkdir()
    for name in ("other.md", "old.md"):
        (course.docs / name).unlink()
    course.write("n.txt", "2")
    course.build()
    assert (course.site / ".git").exists()
    assert not (course.site / "old.html").exists()


def test_unchecked_numbers_warn_by_default(tmp_path):
    files = {"index.md": "\n# A\nIt is 7.", "b.md": "---\nunchecked: ignore\n---\n8"}
    Course(tmp_path, files)
    run = python("-m", "mkdocs", "build", cwd=tmp_path)
    assert run.returncode == 0
    assert re.findall(r"WARNING.*docs.(.*): unchecked number (\d)", run.stdout) == [
        ("index.md:2", "7")
    ]


def test_two_builds_at_once_and_a_damaged_cache_end_in_the_right_site(built, tmp_path):
    course = Course(tmp_path, FILES, unchecked="error")
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda _: course.build(), range(2)))
    assert contents(course.site) == contents(built.site)
    for entry in tmp_path.glob(".cache/lessons/entries/*"):
        entry.write_bytes(entry.read_bytes()[:-9])
    shutil.rmtree(course.site)
    course.build()
    assert contents(course.site) == contents(built.site)


def test_the_cache_does_not_grow_with_edits(tmp_path):
    course, sizes = Course(tmp_path, {}), []
    for number in range(2):
        course.write("index.md", block(f"x = {number}"))
        course.build()
        sizes.append(len(list(tmp_path.glob(".cache/**/*"))))
    assert sizes[0] == sizes[1]


def test_a_file_that_a_block_writes_is_published_but_not_shared(tmp_path):
    writer = block("with open('out.csv', 'w') as file: file.write('1')") + "[Data](out.csv)"
    course = Course(tmp_path, {"index.md": writer})
    course.build()
    assert (course.site / "out.csv").read_text() == "1"
    course.write("reader.md", block("open('out.csv').read()"))
    assert (
        "reader.md:1: this page reads out.csv, which index.md writes" in course.try_build().stdout
    )


def test_two_pages_may_share_a_folder_and_a_log_but_not_a_scratch_file(tmp_path):
    code = """
        import os, tempfile
        os.makedirs("out", exist_ok=True)
        print(1, file=open("out/log", "a"))
        with tempfile.TemporaryDirectory() as own:
            open(f"{own}/t.csv", "w").close()
    """
    course = Course(tmp_path, dict.fromkeys(["a.md", "b.md"], block(code)))
    course.build()
    for name in ("a.md", "b.md"):
        course.write(name, block(f"print({name!r}, file=open('t.csv', 'w'))\nopen('t.csv').read()"))
    assert "a.md:1: this page writes t.csv, which b.md writes" in course.try_build().stdout


def test_a_notebook_is_offered_without_its_saved_outputs(tmp_path):
    saved = [{"output_type": "stream", "name": "stdout", "text": "private marks"}]
    cell = {"cell_type": "code", "source": "6 * 7", "metadata": {}, "execution_count": 1}
    notebook = {"cells": [cell | {"outputs": saved}], "nbformat": 4}
    notebook |= {"metadata": {"widgets": {"state": {"a": saved}}}, "nbformat_minor": 4}
    course = Course(tmp_path, {"n.ipynb": json.dumps(notebook, separators=(",", " : "))})
    course.build()
    assert ">42<" in course.html("n.html")
    assert json.loads((course.site / "n.ipynb").read_text())["cells"][0]["source"] == "6 * 7"
    assert not any(b"private marks" in content for content in contents(course.site).values())


def test_a_page_that_is_not_converted_again_still_has_its_links_checked(tmp_path):
    files = {"index.md": "# A\n\n[There](b.md#part)", "b.md": "## Part"}
    course = Course(tmp_path, files, {"validation": {"anchors": "warn"}})
    course.build()
    course.write("b.md", "## Renamed")
    assert "does not contain an anchor '#part'" in course.try_build().stdout
    (course.docs / "b.md").unlink()
    python("-m", "mkdocs", "build", "--quiet", cwd=tmp_path)
    for _ in range(2):
        assert "'b.md' is not found" in course.try_build().stdout


def test_an_edit_to_a_snippet_reaches_its_page(tmp_path):
    snippets = {"markdown_extensions": ["pymdownx.snippets"]}
    course = Course(tmp_path, {"index.md": '--8<-- "part.txt"'}, snippets)
    for word in ("Before", "After"):
        (tmp_path / "part.txt").write_text(word)
        course.build()
        assert word in course.html()


def test_a_page_that_notepad_renamed_is_reported(tmp_path):
    run = Course(tmp_path, {"index.md": "Hi", "tides.md.txt": "5<!--= 6 -->"}).try_build()
    assert (run.returncode, "tides.md.txt is not built or checked" in run.stdout) == (1, True)


def test_a_claim_in_a_snippet_is_not_passed_over(tmp_path):
    course = Course(
        tmp_path, {"index.md": '--8<-- "part.txt"'}, {"markdown_extensions": ["pymdownx.snippets"]}
    )
    (tmp_path / "part.txt").write_text("5<!--= 2 + 2 -->")
    assert "claims must be in the page itself" in course.try_build().stdout


def test_pytest_makes_a_test_of_each_claim_and_each_page(tmp_path):
    page = SIMPLE + "\nNot 2<!--= n -->, 3<!--given--> or 4<!--? n > 0 -->."
    course = Course(
        tmp_path,
        {"index.md": page, "n.txt": "1", "b.md": "Hi", "draft.md": "5"},
        {"draft_docs": "draft.md"},
        unchecked="error",
    )
    run = course.pytest()
    assert run.returncode == 1
    assert "2 failed, 3 passed" in run.stdout
    assert "index.md:6: the text says 2, but `n` gives 1" in run.stdout
    assert "index.md:6: unchecked number 4" in run.stdout
    assert not (tmp_path / ".cache").exists()
    assert "no tests ran" in python("-m", "pytest", "docs", cwd=tmp_path).stdout
