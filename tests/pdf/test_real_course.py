"""The PDF of this course."""

import re

import pytest
from support import ROOT


@pytest.fixture(scope="module")
def book(real_site, printed):
    return printed(real_site / "downloads/course.pdf")


def chapter(book, title):
    starts = [(name, page) for depth, name, page in book.bookmarks() if depth == 1]
    (position,) = [n for n, (name, _) in enumerate(starts) if name.startswith(title)]
    return "".join(book.pages[n] for n in range(starts[position][1], starts[position + 1][1]))


@pytest.mark.parametrize(("number", "accuracy"), [(4, "82%"), (5, "79%"), (5, "84%")])
def test_the_accuracies_are_in_their_chapters(book, number, accuracy):
    assert accuracy in chapter(book, f"Chapter {number}:")


def test_it_holds_the_course_and_not_the_manual(book):
    titles = [name for depth, name, _ in book.bookmarks() if depth == 1]
    chapters = [name.partition(":")[0] for name in titles if name.startswith("Chapter")]
    assert chapters == [f"Chapter {n}" for n in range(1, 9)]
    assert "Glossary" in titles
    assert titles[-1] == "Answers"
    assert "fig-cap" not in book


def test_every_figure_and_exercise_of_the_site_is_there(book, real_site):
    site = "".join(page.read_text("utf-8") for page in real_site.glob("chapters/**/*.html"))
    figures = re.findall(r'class="figure-number">([^<]+)', site)
    exercises = re.findall(r'class="exercise-number">([^<]+)', site)
    assert len(figures) > 20 and len(exercises) >= 32
    assert [name for name in figures + exercises if name not in book] == []


def test_it_is_small_and_says_nothing_of_this_machine(book):
    assert book.path.stat().st_size < 5_000_000
    assert str(ROOT).encode() not in book.path.read_bytes()
    assert str(ROOT) not in book
