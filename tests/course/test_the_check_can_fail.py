"""Break a copy of the real course in one way at a time, and see where the check points."""

import re
import shutil

import pytest
from support import ROOT, python

CHAPTER = "docs/chapters/05-the-phantom-factor.md"


@pytest.fixture
def copy(tmp_path):
    shutil.copytree(ROOT / "src", tmp_path / "src")
    shutil.copytree(ROOT / "docs/chapters", tmp_path / "docs/chapters")
    shutil.copy(ROOT / "mkdocs.yml", tmp_path)
    return tmp_path


def change(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


def line_of(copy, words):
    text = (copy / CHAPTER).read_text(encoding="utf-8")
    return text[: text.index(words)].count("\n") + 1


def failures(copy):
    run = python(
        "-m", "pytest", "--lessons", CHAPTER, cwd=copy, env={"PYTHONPATH": str(copy / "src")}
    )
    found = re.findall(r"^docs.chapters.05[\w-]+\.md:(\d+): (.*)", run.stdout, re.MULTILINE)
    assert run.returncode == bool(found), run.stdout
    return {int(line): message for line, message in found}


def test_the_untouched_copy_passes(copy):
    assert failures(copy) == {}


def test_a_number_changed_in_the_prose(copy):
    change(copy / CHAPTER, "**84%**", "**85%**")
    ((line, message),) = failures(copy).items()
    assert line == line_of(copy, "**85%**")
    assert "says 85%" in message


def test_a_number_added_with_no_claim(copy):
    change(copy / CHAPTER, "## Summary\n", "## Summary\n\nIt took 19 days.\n")
    ((line, message),) = failures(copy).items()
    assert line == line_of(copy, "It took 19")
    assert "unchecked number 19" in message


def test_a_figure_label_changed(copy):
    change(copy / CHAPTER, '"ten factors": score(ten, later)', '"ten factors": 0.97')
    ((line, message),) = failures(copy).items()
    above = (copy / CHAPTER).read_text(encoding="utf-8").split('"ten factors": 0.97')[0]
    assert line == above[: above.rindex("```python")].count("\n") + 1
    assert "a figure prints 97%" in message


def test_the_data_changed(copy):
    path = copy / "src/lessons/data/later-patients.csv"
    header, *rows = path.read_text().splitlines()
    assert header.endswith(",sickness")
    rows[:60] = [row.rpartition(",")[0] + ",0" for row in rows[:60]]
    path.write_text("\n".join([header, *rows]))
    assert "says 84%" in failures(copy)[line_of(copy, "**84%**")]


def test_the_gradient_flipped(copy):
    change(
        copy / "src/lessons/descent.py",
        "return np.append(miss.mean()",
        "return -np.append(miss.mean()",
    )
    ((line, message),) = failures(copy).items()
    assert line == line_of(copy, "return train(")
    assert "The error grew" in message
