import textwrap
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pages import block

from lessons.publish.parse import LARGEST_PAGE, parse_page, read_page

CODE = 'text = """a\n\n  b"""\nif text:\n\tprint(text)'


def parse(text):
    return parse_page(Path("page.md"), text)


def fenced(margin="", fence="```", header="python"):
    return textwrap.indent(f"{fence}{header}\n{CODE}\n{fence}\n", margin, lambda _: True)


@pytest.mark.parametrize(
    "text",
    [
        fenced(),
        fenced(fence="~~~"),
        fenced(header=" python"),
        fenced(header="Python"),
        fenced(header="py"),
        fenced(header="{python}"),
        fenced(header='{ .python title="x" }'),
        fenced(header='python hl_lines="1"'),
        "!!! note\n\n" + fenced("    "),
        "!!! note\n\n" + fenced("\t"),
        '=== "Tab"\n\n    - item\n\n' + fenced(" " * 8),
        "1. item\n" + fenced("   "),
        "- " + fenced("  ")[2:],
        fenced("> "),
    ],
)
def test_a_python_fence_is_found_with_its_code_intact(text):
    page = parse(text)
    assert ([found.code for found in page.blocks], page.problems) == ([CODE], [])


@pytest.mark.parametrize(
    "text",
    [
        f"````markdown\n{fenced()}\n82%<!--= x -->\n````\n",
        f"<!--\n{fenced()}-->\n",
        "Like this:\n\n    x = 5\n",
        "Write `82%<!--= x -->`, or ``a ` 5<!--= y -->``.",
        fenced(header="pycon"),
        "<code>5<!--= y --></code>",
    ],
)
def test_quoted_code_and_claims_are_left_alone(text):
    page = parse(text)
    assert (page.blocks, page.claims, page.numerals, page.problems) == ([], [], [], [])


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("\n" + block("x", fig_caption="Hi"), 3, "did you mean `fig-cap`"),
        (block("x", echo="no"), 2, "must be true or false"),
        ("```python\nx\n#| echo: false\n```", 3, "above the block's code"),
        ("---\ntitle: x\n---\n\n```python\nx\n", 5, "never closed"),
        ("!!! note\n    ```python\n    x\ntext\n", 2, "never closed"),
        ("a\n5<!--= x ->\nand 6<!--= y -->", 2, "closing `-->`"),
        ("5 apples<!--= x -->", 1, "no number comes straight before"),
        ("5\n\n<!--= x -->", 3, "no number comes straight before"),
        ("5 `code`<!--= x -->", 1, "no number comes straight before"),
        ("5k<!--= x -->", 1, "no number comes straight before"),
        ("82<!--= x -->%", 1, "splits the number"),
        ("10<!--= x --> million", 1, "splits the number"),
        ("\n0,058<!--= x -->", 2, "cannot read `0,058`"),
        ("5<!--= -->", 1, "no expression"),
        ("---\nunchecked: off\n---\n", 1, "error, warn or ignore"),
        ("---\ntitle: a: b\n---\n", 1, "not valid YAML"),
        (block("x", exercise="starter") + block("x", exercise="answer"), 6, "in that order"),
        ("a\n\n\tfive<!--= x -->", 3, "unindent it"),
        ("Like this:\n\n" + fenced("    "), 3, "unindent it"),
        ("```\ntext\n\n" + block("x"), 1, "never closed"),
        (fenced(header="pyton"), 1, "did you mean `python`"),
        (fenced(header="python echo=FALSE"), 1, "write `#| echo: false`"),
        ("```python\n#| fig-cap: A long\n#|   caption.\n```", 3, "on one line"),
        ("more<!---? a > b --->", 1, "plain hyphens"),
        ("more<!—? a > b —>", 1, "plain hyphens"),
        ("five<!--== n -->", 1, "plain hyphens"),
        ("fell to − 5<!--= n -->", 1, "cannot read `− 5`"),
        (r"$5<!--= n -->\times 10^3$", 1, "splits the number"),
        ("$$\nx\n", 1, "never closed"),
        ("!!! exercise “A”\n    b", 1, "straight quotes"),
        ("!!! exercise A one\n    b", 1, 'exercise "Title"'),
        ("!!! excercise\n    b", 1, "did you mean `exercise`"),
        ("!!! exercise\nb", 1, "indent its text"),
        ("!!! exercise\n    a\n\n??? answer\n    b", 4, "inside an exercise"),
        ("!!! exercise\n    a\n\n    !!! answer\n        b", 4, "starts folded"),
        ("!!! exercise\n    a\n\n    ??? solution\n        b", 4, "did you mean `answer`"),
        ('!!! exercise\n    a\n\n    ??? wrong "b"\n        c', 1, "no `right` one"),
        pytest.param("a" * (LARGEST_PAGE + 1), 1, "at most", id="too long"),
    ],
)
def test_a_mistake_is_named_at_its_line(text, line, words):
    (problem,) = parse(text).problems
    assert problem.line == line
    assert words in problem.message


@pytest.mark.parametrize(
    ("text", "needing_claims"),
    [
        ("It rose to 85% in 3 days.", ["85%", "3"]),
        ("eighty per cent of ten", ["eighty per cent"]),
        ("| a | 12 |\n|--|--|\n| 0.5 | b |", ["12", "0.5"]),
        ("# The 214 records", ["214"]),
        ("## 2.5 million people", ["2.5 million"]),
        ("In Chapter 3, 82% fell ill", ["82%"]),
        ("a step 0.15 and the figure 84%", ["0.15", "84%"]),
        (r"$\frac{1}{2} x^2 + w_1 + 0.058 + 214$", ["0.058", "214"]),
        ("It costs $5 or $6.", ["5", "6"]),
        ("![9 dots](a1.png){ width=300 }", ["9"]),
        ("- item\nlazy\n\n    7 here", ["7"]),
        ("**5**[^1]\n\n[^1]: About 6.", ["5", "6"]),
        (block("x = 5", fig_cap="Up 7", fig_alt="Down 8"), ["7", "8"]),
        ("The mean was\n45. That is high.", ["45"]),
        ("$10^{6}$ and $2^8$ and $3^2$", ["10^{6}", "2^8"]),
        ("In this step 45 grams, in the exercise 72 pupils, Rs.450", ["45", "72", "450"]),
        ("[Note]: 45 pupils came", ["45"]),
        ("H<sub>2</sub>O, m<sup>2</sup> and 10<sup>6</sup>", ["10<sup>6</sup>"]),
        ("Do this:\n1. one\n   wrapped\n2. two", []),
        ("1. one\n2) two\n\n## 3. Three\n\n### 3.1 Part", []),
        ("Chapters 1 to 7, Figure 2.3, step 4, in 3D", []),
        ("[82% here](a/1.md#2) <https://example.org/3> `4` <img width='5'> &#8212; <!-- 6 -->", []),
        ("[2014 paper][1]\n\n[1]: https://example.org/2014", []),
    ],
)
def test_which_numbers_need_a_claim(text, needing_claims):
    assert [number.text for number in parse(text).numerals] == needing_claims


def test_a_file_that_is_not_utf8_is_named(tmp_path):
    (tmp_path / "a.md").write_bytes("one\nZoë".encode("cp1252"))
    (problem,) = read_page(tmp_path / "a.md").problems
    assert (problem.line, "UTF-8" in problem.message) == (2, True)


PARTS = st.lists(
    st.tuples(
        st.sampled_from(["block", "claim", "quoted", "words"]),
        st.sampled_from([("", ""), ("!!! note\n\n", "    "), ("- a\n\n", "    "), ("", "> ")]),
        st.sampled_from(["```", "~~~", "`````"]),
    ),
    max_size=12,
)


@given(PARTS, st.sampled_from(["", "---\ntitle: 5\n---\n"]))
def test_blocks_and_claims_are_found_on_the_lines_where_they_were_put(parts, text):
    blocks, claims = [], []
    for index, (kind, (opener, margin), fence) in enumerate(parts):
        text += opener
        line = text.count("\n") + 1
        if kind == "block":
            body = f"{fence}python\n#| echo: false\nx = {index}\n\n# 1<!--= no -->\n{fence}"
            blocks.append((line + 2, f"x = {index}\n\n# 1<!--= no -->"))
        elif kind == "claim":
            body = f"About `a`\n**{index}**<!--= f('`', '$') -->."
            claims.append((line + 1, index))
        else:
            quoted = (
                f"{fence}{fence[0]}text\n{fence}python\n7<!--= no -->\n{fence}\n{fence}{fence[0]}"
            )
            body = quoted if kind == "quoted" else "A stray ` and a $ sign."
        text += textwrap.indent(body, margin, lambda _: True) + "\n\n"
    page = parse(text)
    assert page.problems == []
    assert [(found.code_line, found.code) for found in page.blocks] == blocks
    assert [(page.line(c.start), c.numbers[-1].value) for c in page.claims] == claims


SCRAPS = [
    "```",
    "python",
    "\n",
    "\n\n",
    "    ",
    "> ",
    "- ",
    "`",
    "$",
    "<!--=",
    "<!--given-->",
    "-->",
]


@given(st.lists(st.sampled_from([*SCRAPS, "5", "%", "[", "](", ")", "#| fig-cap: ", "\\", "x"])))
def test_any_text_parses_to_spans_inside_the_page(scraps):
    page = parse("".join(scraps))
    for spans in (page.blocks, page.claims, page.formulas, page.numerals):
        bounds = [offset for span in spans for offset in (span.start, span.end)]
        assert bounds == sorted(bounds)
        assert all(0 <= offset <= len(page.text) for offset in bounds)
