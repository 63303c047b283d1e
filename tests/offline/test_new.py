"""`lessons new`. The same from a wheel and from a git URL is in .ci/installed."""

import json

import pytest
from support import ROOT, python

from lessons.publish.cli import main, requirements


def contents(folder):
    paths = (p for p in folder.rglob("*") if p.is_file() and "__pycache__" not in p.parts)
    return {path.relative_to(folder): path.read_bytes() for path in paths}


def test_the_starter_builds_with_every_download_and_catches_a_wrong_number(tmp_path):
    course = tmp_path / "Zoë" / "my course"
    assert main(["new", str(course)]) == 0
    build = python("-m", "mkdocs", "build", "--strict", cwd=course)
    assert build.returncode == 0, build.stdout
    for name in ("course.pdf", "course-html.zip", "notebooks/01-the-year.ipynb"):
        assert (course / "site/downloads" / name).stat().st_size > 1000

    chapter = course / "docs/chapters/01-the-year.md"
    text = chapter.read_text("utf-8").replace("It is 1.5", "There are 8 planets. It is 1.6")
    chapter.write_text(text, "utf-8")
    checked = python("-m", "pytest", "--lessons", "docs", cwd=course)
    assert "2 failed" in checked.stdout


def test_full_copies_the_course_into_an_empty_folder(tmp_path):
    assert main(["new", str(tmp_path), "--full"]) == 0
    assert contents(tmp_path / "docs") == contents(ROOT / "docs")
    for name in ("mkdocs.yml", ".github/workflows/pages.yml"):
        assert (tmp_path / name).read_bytes() == (ROOT / name).read_bytes()


@pytest.mark.parametrize("flags", [[], ["--full"]])
@pytest.mark.parametrize("target", [".", ".hidden", ".hidden/below"])
def test_nothing_is_overwritten(tmp_path, capsys, flags, target):
    (tmp_path / ".hidden").write_text("mine")
    assert main(["new", str(tmp_path / target), *flags]) == 1
    assert str(tmp_path) in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize(
    ("url", "line"),
    [
        ("https://example.org/p.git", "pebbles-and-weights @ git+https://example.org/p.git@abc"),
        ("file:///home/me/p", "./pebbles_and_weights-"),
    ],
)
def test_requirements_name_a_place_that_another_computer_can_reach(url, line):
    origin = {"url": url, "vcs_info": {"vcs": "git", "commit_id": "abc"}}
    assert requirements(json.dumps(origin)).splitlines()[-1].startswith(line)
