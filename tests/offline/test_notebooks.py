"""A teacher's chapters as notebooks, run in a real kernel far from the course's folder."""

import base64
import shutil
import zipfile

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook, new_output
from support import Course, python

from lessons.publish.notebooks import wheel

TIDES = r"""
# Chapter 1: Tides

The highest is 4.5<!--= 9 / 2 --> m<!--? 9 > 2 -->, and $h_1 = 4.5<!--= 9 / 2 -->$.
A chart costs \$5<!--given--> or $6<!--given-->. Type `[x](y.md) <!--= x -->` to see.[^note]
See [the *next* one](../two/moon.md#far-away), [above](#the-heights), [the words][words]
and [elsewhere](https://example.org/a_(b)){ .md-button }.

![A dot](pictures/dot.svg)

Now drag
the slider.
{ .screen-only }

[^note]: Or do not.
[words]: ../glossary.md

## The heights

```python
import helper
heights = helper.read("../data/heights.csv")
print(heights, helper.NAME)
```

```python
#| echo: false
#| fig-cap: It peaks at 4.5<!--= max(heights) -->.
#| fig-alt: A line.
from matplotlib.figure import Figure
figure = Figure()
figure.subplots().plot(heights)
figure
```

```python
#| error: true
heights[9]
```

```python
#| eval: false
launch_the_boat()
```

```python
#| source: textwrap.indent
```

```python
#| output: false
print("hush")
quiet = 1
```

!!! warning "Mind the *mud*"
    $$
    a = b
    $$

    ```python
    print("in a box")
    ```

    Still in the box.

- An item.

    ```python
    print("in a list")
    ```

    More of the item.

````markdown
!!! note "Only quoted"
    [left](alone.md)
````

!!! exercise "Which `way`?"
    ??? wrong "In, if `a < b`"
        It is later than that.

    ??? right "Out"
        So it is.

!!! exercise "Double it"
    ```python
    #| exercise: starter
    heights.clear()
    def double(x):
        return x
    ```

    ```python
    #| exercise: check
    assert double(2) == 4, "Twice two is four."
    ```

    ??? answer
        Multiply.

        ```python
        #| exercise: answer
        def double(x):
            return 2 * x
        ```

```python
print(double(max(heights)) + quiet)
```
"""
HELPER = """
NAME = "Zoë"
def read(path):
    return [float(line) for line in open(path)]
"""
MOON = """
# Chapter 2: The moon

## Far away

```python
for name in ("../../outside.txt", "../marks.csv", "../.token", "../saved.ipynb"):
    open(name).read()
```
"""
DOT = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle r="9"/></svg>'


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    saved = new_output("stream", text="PRIVATE")
    files = {
        "index.md": "# Home\n\n[One](downloads/notebooks/tides.ipynb)",
        "glossary.md": "# Words",
        "manual.md": "---\nbook: false\n---\n# Manual\n\n```python\n1\n```",
        "one/tides.md": TIDES,
        "one/helper.py": HELPER,
        "one/pictures/dot.svg": DOT,
        "data/heights.csv": b"1.5\r\n4.5\r\n",
        "two/moon.md": MOON,
        "one/same.md": "# One\n\n```python\n1\n```",
        "two/same.md": "No title.\n\n```python\n2\n```",
        "../outside.txt": "PRIVATE",
        "marks.csv": "PRIVATE",
        ".token": "PRIVATE",
        "saved.ipynb": nbformat.writes(new_notebook(cells=[new_code_cell("1", outputs=[saved])])),
    }
    config = {"site_url": "https://example.org/sea/", "exclude_docs": "marks.csv"}
    course = Course(tmp_path_factory.mktemp("Zoë 数据"), files, config, downloads=["notebooks"])
    course.log = course.build().stdout
    course.notebooks = course.site / "downloads" / "notebooks"
    return course


def read(path):
    notebook = nbformat.read(path, as_version=nbformat.NO_CONVERT)
    nbformat.validate(notebook)
    return notebook


def prose(notebook):
    return "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")


def outputs(notebook, containing):
    (cell,) = (c for c in notebook.cells if c.cell_type == "code" and containing in c.source)
    return cell.outputs


def run(notebook, folder):
    return NotebookClient(notebook, resources={"metadata": {"path": folder}}).execute()


@pytest.fixture(scope="module")
def tides(course, tmp_path_factory):
    """The notebook once run, with more tries at the exercise and its files unpacked again."""
    notebook = read(course.notebooks / "tides.ipynb")
    (unpack,) = (cell.source for cell in notebook.cells if "_unpack" in cell.source)
    extra = [
        "%%exercise task-1\ndef double(x): return x + x",
        "%%exercise task-1\n\nnonsense",
        unpack,
        "import os; print(os.getcwd().count('-files-'))",
    ]
    notebook.cells += map(nbformat.v4.new_code_cell, extra)
    return run(notebook, tmp_path_factory.mktemp("learner"))


def test_chapters_and_pages_with_code_get_valid_notebooks(course):
    found = sorted(course.notebooks.glob("*.ipynb"))
    assert [path.stem for path in found] == ["moon", "one--same", "tides", "two--same"]
    assert all(read(path).cells[0].source.startswith("# ") for path in found)


def test_the_csv_and_the_helper_travel_inside_the_notebook(tides):
    assert outputs(tides, "helper.NAME)")[0].text == "[1.5, 4.5] Zoë\n"
    assert outputs(tides, "count('-files-')")[0].text == "1\n"


def test_files_that_the_site_does_not_publish_are_named_but_not_carried(course):
    text = (course.notebooks / "moon.ipynb").read_text("utf-8")
    assert "PRIVATE" not in text
    assert str(course.root) not in text
    for told in (text, course.log):
        assert "`.token`, `marks.csv`, `outside.txt`" in told


def test_no_claims_or_options_are_left(tides):
    everything = "\n".join(cell.source for cell in tides.cells)
    assert everything.count("<!--") == 1
    assert "`[x](y.md) <!--= x -->`" in everything
    assert "#|" not in everything
    assert "drag" not in everything
    assert "The highest is 4.5 m, and $h_1 = 4.5$." in everything


def test_prices_are_not_maths(tides):
    assert "costs <span>&#36;</span>5 or <span>&#36;</span>6." in prose(tides)


def test_a_figure_made_without_pyplot_shows_with_its_caption(tides):
    assert ["image/png" in output.data for output in outputs(tides, "Figure()")] == [True]
    assert "**Figure 1.1** It peaks at 4.5." in prose(tides)


def test_block_options(tides):
    assert outputs(tides, "heights[9]")[0].ename == "IndexError"
    assert outputs(tides, "hush") == []
    assert "```python\nlaunch_the_boat()\n```" in prose(tides)
    assert "```python\ndef indent(text, prefix" in prose(tides)


def test_boxes_become_html_that_each_cell_closes(tides):
    assert outputs(tides, "in a box")[0].text == "in a box\n"
    assert outputs(tides, "in a list")[0].text == "in a list\n"
    text = prose(tides)
    assert "**Mind the *mud***\n\n$$a = b$$" in text
    assert "\nMore of the item." in text
    assert "### Exercise 1.1: Which `way`?" in text
    assert "<summary>In, if <code>a &lt; b</code></summary>" in text
    assert '````markdown\n!!! note "Only quoted"\n    [left](alone.md)\n````' in text
    assert text.count("!!!") == 1
    assert "???" not in text
    for cell in tides.cells:
        for tag in ("blockquote", "details"):
            assert cell.source.count(f"<{tag}>") == cell.source.count(f"</{tag}>")


def test_an_exercise_is_graded_and_leaves_the_chapter_alone(tides):
    assert outputs(tides, "heights.clear()")[0].text == "Not yet. Twice two is four.\n"
    assert outputs(tides, "x + x")[0].text == "That's right.\n"
    assert outputs(tides, "nonsense")[0].text.startswith("Not yet. Line 3: NameError")
    assert outputs(tides, "+ quiet")[0].text == "10.0\n"


def test_checks_and_answers_start_folded(tides):
    for secret in ("Twice two", "return 2 * x"):
        (cell,) = (c for c in tides.cells if c.cell_type == "code" and secret in c.source)
        assert cell.metadata.jupyter.source_hidden


def test_links_and_images_work_away_from_the_site(tides):
    text = prose(tides)
    assert "[the *next* one](moon.ipynb#Far-away), [above](#The-heights)" in text
    assert "[the words](https://example.org/sea/glossary.html)" in text
    assert "[elsewhere](https://example.org/a_(b))." in text
    assert f"![A dot](data:image/svg+xml;base64,{base64.b64encode(DOT.encode()).decode()})" in text
    assert "to see.<sup>note</sup>" in text


def test_the_install_command_names_a_wheel_that_pip_takes(course, tides, tmp_path):
    with zipfile.ZipFile(course.site / "downloads" / "course-notebooks.zip") as bundle:
        bundle.extractall(tmp_path)
    name = prose(tides).partition("%pip install ")[2].split()[0]
    flags = ("--no-index", "--no-deps", "--no-compile", "--target", "installed")
    installing = python("-m", "pip", "install", *flags, name, cwd=tmp_path)
    assert installing.returncode == 0, installing.stdout
    use = (
        "import lessons.publish.jupyter, lessons.datasets as d;"
        "print(len(d.first_village()), d.__file__)"
    )
    used = python("-c", use, cwd=tmp_path / "installed").stdout
    assert used.startswith(f"214 {tmp_path}"), used


def test_the_wheels_version_changes_with_the_teaching_code(tmp_path, monkeypatch):
    monkeypatch.setattr(wheel, "PACKAGE", shutil.copytree(wheel.PACKAGE, tmp_path / "lessons"))
    before, _ = wheel.learner_wheel()
    assert wheel.learner_wheel()[0] == before
    (tmp_path / "lessons/model.py").write_text("changed = True")
    assert wheel.learner_wheel()[0] != before
