"""One kind of HTML at a time: it is either set or refused by name."""

import base64
import io
from html import escape
from pathlib import Path

import matplotlib
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from lessons.publish.maths import to_mathml
from lessons.publish.problems import PublishError


def drawing(words):
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" width="200" height="40">'
        f'<text y="20">{words}</text></svg>'
    )


def picture(number):
    return f'<div class="picture" data-picture="{number}" aria-label="A sketch"></div>'


def png():
    Image.new("RGB", (3000, 9000)).save(file := io.BytesIO(), "png")
    return file.getvalue()


@settings(max_examples=8)
@given(st.text("#$*_`<>@\\\"'[](){}/=+-~:;.,&%ab1 ", min_size=1, max_size=25))
def test_text_stays_text_wherever_it_is(typeset, text):
    places = ["h1", "h2", "p", "pre", "code", "blockquote", "table><tr><td", "details><summary"]
    pages = [f"<{tag}>Q{number}{escape(text)}Z" for number, tag in enumerate(places)]
    book = typeset(*pages, title=f"T{text}Z")
    assert f"T{text}Z" in book
    assert [tag for number, tag in enumerate(places) if f"Q{number}{text}Z" not in book] == []


@pytest.mark.parametrize(
    ("html", "words"),
    [
        ("<p>No heading</p>", "Untitled 1 No heading"),
        ("<h1>A</h1><h4>Deep</h4><h2>Shallow</h2><h1>Again</h1>", "Deep Shallow Again"),
        ('<h2><a href="../1/">Linked</a> title</h2>', "Linked (p. 3) title"),
        ('<ol start="7"><li>seven<ul><li>inner</ul><li>eight</ol>', "7. seven • inner 8. eight"),
        ('<ul><li><input type="checkbox" checked> done</ul>', "☑ done"),
        ("<p>H<sub>2</sub>O <kbd>Esc</kbd> <del>no</del><br><mark>yes</mark>", "H2O Esc no yes"),
        ("<table><caption>Ports</caption><tr><td>a<tr><td>b<td>c</table>", "Ports a b c"),
        ("<table><thead><tr><th>Empty</thead></table>", "Empty"),
        ('<table><tr><td rowspan="9">a<td><table><tr><td>b</table></table>', "a b"),
        ('<div class="footnote"><ol><li id="fn:1">Never cited</ol></div>', "Never cited"),
        (
            '<div class="tabbed-set"><input><label>Old</label><div class="tabbed-content">style',
            "Old style",
        ),
        ('<details class="answer"><summary>Loose</summary>answer</details>', "Loose answer"),
        ("<h1></h1><h2></h2><p>Blank</p>", "Blank"),
        ("<p>before</p><pre></pre><p>after</p>", "before after"),
        ("<p>Ελληνικά, русский, Zoë → ✓</p>", "Ελληνικά, русский, Zoë → ✓"),
        (f"<p>{drawing('Inline drawing')}</p>", "Inline drawing"),
    ],
)
def test_it_is_set(typeset, html, words):
    assert words in typeset(html)


@pytest.mark.parametrize(
    ("tex", "shown"),
    [
        (r"\hat y = w_1 x^2 - 1{,}000", "=w1x2−1,000"),
        (r"\sum_{i=1}^n \left( \sqrt[3]{a} \right)", "∑"),
        (r"\begin{aligned} a &= b \\ &= \text{the rest} \end{aligned}", "a=b=the rest"),
        (r"\begin{pmatrix} 11 & 12 \\ 13 \end{pmatrix}", "11 13 12"),
        (r"\begin{cases} 1 & \text{if wet} \\ 0 & \text{if dry} \end{cases}", "if wet if dry"),
        (r"\underbrace{a + b}_{\text{total}} \boxed{\binom nk} \cancel{\mathrel{q}}", "total"),
        (" + ".join(f"{n}" for n in range(100, 160)), "158 + 159"),
    ],
)
def test_a_formula_is_set(typeset, tex, shown):
    assert shown in typeset(to_mathml(tex, True))


def test_a_long_table_repeats_its_heading(typeset):
    rows = "".join(f"<tr><td>row {n}." for n in range(100))
    book = typeset(f"<table><thead><tr><th>Soundings<tbody>{rows}</table>")
    assert book.pages_with("Soundings") == list(range(3, book.page_of("row 99.") + 1))


def test_a_long_table_may_have_links_in_its_heading(typeset):
    rows = "<tr><td>row" * 100
    book = typeset(f'<table><thead><tr><th id="top"><a href="#top">Up</a><tbody>{rows}</table>')
    assert book.links(3) == [3]


def test_a_box_taller_than_a_page_runs_on(typeset):
    book = typeset('<div class="admonition">' + "".join(f"<p>{n}!" for n in range(100, 180)))
    assert book.page_of("100!") < book.page_of("179!")


def test_a_linked_image_needs_no_alt_text(typeset):
    html = '<a href="https://example.org/"><img src="../a.svg"></a>'
    assert typeset(html, files={"a.svg": drawing("a").encode()}).links(3) == [
        "https://example.org/"
    ]


def test_a_wide_table_is_shrunk_to_fit(typeset):
    cells = [f"column_{n}" for n in range(12)]
    assert " ".join(cells) in typeset("<table><tr><td>" + "<td>".join(cells))


def test_a_huge_image_fits_one_page_from_a_file_or_a_data_address(typeset):
    address = "data:image/png;base64," + base64.b64encode(data := png()).decode()
    html = f'<p><img alt="Tall" src="../my%20art/a.png"></p><p><img src="{address}"></p>'
    book = typeset(html, files={"my art/a.png": data})
    assert [len(page.images) for page in book.reader.pages] == [0, 0, 1, 1]


def test_links_out_of_a_site_with_no_address_are_plain_text(typeset):
    book = typeset('<a href="../manual/">manual</a> <a href="https://example.org/">web</a>')
    assert "manual web" in book
    assert book.links(3) == ["https://example.org/"]


def test_a_link_to_what_is_not_printed_lands_on_its_page(typeset):
    links = '<a href="../2/#gone">a</a> <a href="../2/index.html#row">b</a>'
    book = typeset(links, '<p id="gone" class="screen-only">x</p><table><tr id="row"><td>y')
    assert set(book.links(3)) == {4}


def test_front_matter_chooses_the_cover(typeset):
    pictures = [drawing("First sketch"), drawing("Second sketch")]
    book = typeset(picture(0) + picture(1), pictures=pictures, meta={"cover": 2})
    assert book.pages_with("First sketch") == [3]
    assert book.pages_with("Second sketch") == [1, 3]
    with pytest.raises(PublishError, match=r"1\.md:1: .* no picture 3"):
        typeset(picture(0) + picture(1), pictures=pictures, meta={"cover": 3})


def test_contents_are_named_in_the_language_of_the_course(typeset):
    assert "Inhaltsverzeichnis" in typeset("<p>Ebbe</p>", language="de")


@pytest.mark.parametrize(
    ("html", "named"),
    [
        ('<video src="a.mp4"></video>', "<video>"),
        ("<div><script>draw()</script></div>", "<script>"),
        ('<img src="https://example.org/a.png">', "https://example.org/a.png"),
        ('<img src="absent.png">', "absent.png"),
        ('<img src="../%2e%2e/outside.svg">', "outside.svg"),
        ('<img src="data:image/png;base64,a">', "damaged"),
        ('<a href="http://[">a</a>', "not a valid address"),
        ('<pre><img src="a.png"></pre>', "<img>"),
        ("<p>数</p>", 'no font has "数"'),
        ("<pre>数</pre>", 'no font has "数"'),
        ("<math><mglyph></mglyph></math>", "<mglyph>"),
    ],
)
def test_what_cannot_be_set_is_refused_with_its_page_and_line(typeset, html, named):
    files = {"../outside.svg": drawing("Private").encode(), "index.html": b""}
    with pytest.raises(PublishError) as refusal:
        typeset("<p>Fine</p>", f"<p>Fine</p>\n{html}", files=files)
    assert "2.md:2: " in str(refusal.value)
    assert "1.md" not in str(refusal.value)
    assert named in str(refusal.value)


def test_every_page_at_fault_is_named_at_once(typeset):
    pages = [picture(0), '<img src="../a.png">', picture(1), "<table><tr>" + "<td>wide" * 90]
    with pytest.raises(PublishError) as refusal:
        typeset(*pages, files={"a.png": b"not an image"}, pictures=[drawing("a"), drawing("数")])
    lines = str(refusal.value).splitlines()
    assert [Path(line.partition(":1: ")[0]).name for line in lines] == ["2.md", "3.md", "4.md"]


def test_a_title_that_cannot_be_set_names_the_configuration(typeset):
    with pytest.raises(PublishError, match=r"mkdocs\.yml: .*数"):
        typeset("<p>Fine</p>", title="数")


def test_a_course_can_bring_its_own_font(typeset):
    font = Path(matplotlib.get_data_path(), "fonts/ttf/LastResortHE-Regular.ttf")
    if not font.exists():
        pytest.skip("needs matplotlib 3.11, for a font that has every character")
    assert "数" in typeset("<p>数</p>", files={"fonts/any.ttf": font.read_bytes()})
