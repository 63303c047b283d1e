"""A teacher's course on another subject, built by MkDocs and read back from its PDF."""

import io
import re
import shutil
import subprocess

import pytest
from PIL import Image
from support import Course

MARKUP = r'#panic("no") $x$ *b* _i_ `r` <script> @ref \ ] // = + -'
LONG_LINE = "".join(f"{n:04}" for n in range(50))
LONG_BLOCK = "\n".join(f"depth_{n} = {n}" for n in range(150))

TIDES = f"""
# Chapter 1: Tides

The moon pulls.[^1] So does the sun.[^sun] The moon pulls harder.[^1]
See [the heights](../second.md#heights), [the next page](../second.md) and
[the manual](../manual.md#setup).

> **Keeper:** When is high water?
>
> **Pilot:** Later than yesterday.

![A red buoy](pictures/buoy.png)

```python
#| echo: false
#| fig-cap: The water rises and *falls*.
#| fig-alt: {MARKUP}
from matplotlib.figure import Figure
figure = Figure((4, 2))
figure.subplots().plot([0, 1, 0])
figure.suptitle("Harbour gauge")
figure
```

```python
#| echo: false
print({MARKUP!r})
```

=== "Spring"
    The range is widest.

=== "Neap"
    The range is narrowest.

??? note "With fractions"
    Inside the fold is $\\frac{{p + q}}{{z}}$.

!!! exercise "Which pulls harder?"
    Pick a body.

    ??? wrong "The sun"
        It is too far off.

    ??? right "The moon"
        It is near.

!!! exercise "Count the tides"
    How many come in a day?

    ??? answer
        About two of them.

[^1]: First page's note.
[^sun]: A note on the sun.
"""

SECOND = f"""
# Tables

Opening of the second page.[^1]

```python
{LONG_BLOCK}
```

```python
serial = "{LONG_LINE}"
```

## Heights

Where the heights are. Back to [the gauge](sea/tides.md#figure-1).

| Port | Metres |
|---|---|
| Avonmouth | 12.3 |

```python
#| echo: false
import pandas as pd
index = pd.MultiIndex.from_product([["Dover"], ["ebb", "flood"]])
pd.DataFrame({{"knots": [1.25, 2.75]}}, index=index)
```

```python
#| echo: false
#| fig-cap: A dial at rest.
#| fig-alt: A dial.
from matplotlib.figure import Figure
class Dial:
    def _lessons_widget_(self):
        figure = Figure((3, 1))
        figure.suptitle("Resting dial")
        return {{"figure": figure, "html": "<button>Turn the dial</button>", "assets": {{}}}}
Dial()
```

Only for the screen.
{{ .screen-only }}

[^1]: Second page's note.
"""


def build(root):
    buoy = io.BytesIO()
    Image.new("RGB", (60, 40), "red").save(buoy, "png")
    files = {
        "sea/tides.md": TIDES,
        "sea/pictures/buoy.png": buoy.getvalue(),
        "second.md": SECOND,
        "third.md": "# Tables\n\nOpening of the third page.",
        "glossary.md": "# Glossary\n\nEbb\n:   Water on its way out.",
        "manual.md": "---\nbook: false\n---\n# Manual\n\n## Setup\n\nFor authors alone.",
    }
    config = {
        "site_name": "Sea & Shore",
        "site_author": "A. Teacher",
        "site_url": "https://example.org/a/b/",
        "nav": [name for name in files if name.endswith(".md")],
    }
    course = Course(root, files, config, downloads=["pdf"], unchecked="ignore")
    course.build()
    return course.site / "downloads/course.pdf"


@pytest.fixture(scope="module")
def book(tmp_path_factory, printed):
    return printed(build(tmp_path_factory.mktemp("tides")))


def test_the_cover_has_the_title_the_author_and_the_first_figure(book):
    assert book.reader.metadata.title == "Sea & Shore"
    for words in ["Sea & Shore", "A. Teacher", "Harbour gauge"]:
        assert 1 in book.pages_with(words)


def test_bookmarks_and_contents_give_the_true_pages_though_two_share_a_title(book):
    expected = [
        (1, "Chapter 1: Tides", book.page_of("The moon pulls.")),
        (1, "Tables", book.page_of("Opening of the second page")),
        (2, "Heights", book.page_of("Where the heights are")),
        (1, "Tables", book.page_of("Opening of the third page")),
        (1, "Glossary", book.page_of("Ebb Water on its way out")),
        (1, "Answers", book.page_of("About two of them")),
    ]
    assert list(book.bookmarks())[: len(expected)] == expected
    assert book.links(2) == [page for *_, page in expected]
    for _, title, page in expected:
        assert re.search(rf"{title.replace(' ', '')}\.*{page}", book.pages[2])


def test_later_pages_of_a_chapter_have_a_running_head(book):
    opening = book.page_of("Opening of the second page")
    heads = book.pages_with("Sea & Shore Tables")
    assert heads == list(range(opening + 1, book.page_of("Opening of the third page")))


def test_a_block_of_150_lines_is_whole(book):
    assert [n for n in range(150) if f"depth_{n} = {n}" not in book] == []


def test_a_line_of_200_characters_is_whole(book):
    assert LONG_LINE in book


def test_nothing_runs_into_the_margin(book):
    if not shutil.which("pdftotext"):
        pytest.skip("measuring words needs pdftotext")
    boxes = subprocess.check_output(["pdftotext", "-bbox", book.path, "-"], encoding="utf-8")
    a4_less_an_inch = 595 - 72
    assert max(map(float, re.findall(r'xMax="([\d.]+)"', boxes))) < a4_less_an_inch


@pytest.mark.parametrize(
    "words",
    [
        "Keeper: When is high water?",
        "Spring The range is widest.",
        "Neap The range is narrowest.",
        "With fractions Inside the fold",
        "Figure 1.1 The water rises and falls.",
        "Port Metres Avonmouth 12.3",
        "Dover",
        "ebb 1.25",
        "flood 2.75",
        "Resting dial",
        MARKUP,
    ],
)
def test_it_is_on_the_page(book, words):
    assert words in book


@pytest.mark.parametrize("words", ["For authors alone", "Only for the screen", "Turn the dial"])
def test_it_stays_on_the_site(book, words):
    assert words not in book


def test_each_page_keeps_its_own_footnote_1(book):
    assert book.page_of("1 First page's note.") == book.page_of("The moon pulls.1")
    assert book.page_of("2 A note on the sun.") == book.page_of("pulls harder.1")
    assert book.page_of("1 Second page's note.") == book.page_of("second page.1")


def test_a_fraction_is_set_as_maths(book):
    assert [formula["/Alt"] for formula in book.tags("Formula")] == ["(p + q) over z"]
    assert "𝑝+𝑞 𝑧" in book
    assert "frac{" not in book


def test_pictures_have_their_alt_text_and_only_the_photograph_is_pixels(book):
    described = [figure["/Alt"] for figure in book.tags("Figure") if "/Alt" in figure]
    assert described == [MARKUP, "A red buoy", MARKUP, "A dial."]
    assert [image.image.size for page in book.reader.pages for image in page.images] == [(60, 40)]


def test_links_land_and_say_their_page(book):
    heights, second = book.page_of("Where the heights are"), book.page_of("of the second page")
    links = book.links(book.page_of(f"the heights (p. {heights})"))
    assert {heights, second, "https://example.org/a/b/manual.html#setup"} <= set(links)
    assert book.page_of("The water rises") in book.links(heights)


def test_answers_are_at_the_back_and_linked_both_ways(book):
    question = book.page_of("Pick a body. A The sun B The moon")
    answer = book.page_of("A Wrong: The sun It is too far off. B Right: The moon It is near.")
    assert answer == len(book.pages)
    assert answer in book.links(question)
    assert question in book.links(answer)
    assert f"Exercise 1.1 Which pulls harder? Answer on page {answer}" in book
    assert f"Exercise 1.1 Which pulls harder? Question on page {question}" in book


def test_it_is_tagged(book):
    assert book.reader.root_object["/MarkInfo"]["/Marked"]
    assert book.reader.root_object["/Lang"] == "en"
    assert len(book.tags("Table")) == 2
    assert book.tags("TH")


def test_a_build_in_another_folder_gives_the_same_bytes(book, tmp_path):
    assert build(tmp_path / "Zoë 数据").read_bytes() == book.path.read_bytes()
