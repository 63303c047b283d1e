"""What a reader does with Run, in a real browser."""

import pytest
from playwright.sync_api import expect
from support import Course, serve

from lessons.publish.browser.steps import STANDARD_MODULES

PAGE = """
# A page

```python
#| echo: false
import numpy as np
import matplotlib.pyplot as plt

rng = np.random.default_rng(1)
seen = []
```

```python
rate = 2
```

```python
unrelated = "apples"
```

```python
#| error: true
seen.append(rate)
1 / 0
```

```python
seen.append(int(rng.integers(100)))
print(seen)
```

```python
import counter
from pathlib import Path

Path("note.txt").write_text(str(counter.count()))
```

```python
print(counter.count(), Path("note.txt").read_text(), np.loadtxt("../données.csv", delimiter=","))
```

```python
"scratch"
```

!!! exercise "Scale it"
    Multiply by the rate.

    ```python
    #| exercise: starter
    def scaled(x):
        return 0
    ```

    ```python
    #| exercise: check
    assert scaled(5) != 7, "Multiply, <b>not</b> add."
    assert scaled(5) == 10, "Five should become ten."
    ```

    ??? answer
        ```python
        #| exercise: answer
        def scaled(x):
            return x * rate
        ```

```python
print("after", scaled(4))
```
"""
COUNTER = "calls = []\n\ndef count():\n    calls.append(1)\n    return len(calls)\n"
NAME = "Zoë 数据/page.html"
FILES = {"Zoë 数据/page.md": PAGE, "Zoë 数据/counter.py": COUNTER, "données.csv": "1.5,2.5"}


@pytest.fixture(scope="module")
def base(tmp_path_factory, fetched_runtime):
    course = Course(tmp_path_factory.mktemp("in-the-page"), FILES, run_in_browser=True)
    course.build()
    with serve(course.root) as url:
        yield f"{url}site/"


@pytest.fixture(scope="module")
def shared_reader(read, base):
    with read(base, NAME, viewport={"width": 390, "height": 800}) as reader:
        yield reader


@pytest.fixture
def reader(shared_reader):
    """Python starts once for all these tests. Each leaves the page as it found it."""
    yield shared_reader
    shared_reader.page.locator(".run-reset").evaluate_all("all => all.forEach(b => b.click())")


def test_a_block_runs_after_what_it_needs_and_gives_the_same_result_twice(reader):
    for words in ("rng.integers", "np.loadtxt"):
        block = reader.block(words)
        built = block.locator(".lesson-output:not(.run-output)")
        assert reader.run(block) == reader.run(block) == (built.text_content(), "")
        expect(built).to_be_hidden()
        reader.press(block, "Reset")
        expect(built).to_be_visible()


def test_an_edit_reaches_the_later_blocks_that_need_it_and_they_say_so(reader):
    reader.block("rate = 2").locator("textarea").fill("rate = 30")
    reader.block("unrelated").locator("textarea").fill("unrelated = (")
    later = reader.block('"after"')
    assert reader.run(later) == ("after 120", "")
    later.get_by_role("link", name="your edit above").click()
    expect(reader.block("rate = 30").get_by_role("button", name="Run")).to_be_focused()
    reader.press(reader.block("rate = 30"), "Reset")
    expect(later).to_contain_text("Code above has changed")
    assert reader.run(later) == ("after 8", "")
    expect(later.get_by_role("link")).to_have_count(0)


def test_a_broken_edit_above_is_pointed_at(reader):
    reader.block("rate = 2").locator("textarea").fill("\nrate = oops")
    _, said = reader.run(reader.block('"after"'))
    assert said == "Line 2 of the code above: NameError: name 'oops' is not defined"


def test_an_edit_may_use_any_earlier_name(reader):
    assert reader.run(reader.block("scratch"), "unrelated * rate") == ("'applesapples'", "")


@pytest.mark.parametrize(
    ("code", "printed", "said"),
    [
        ("print(1)\n\n1 / 0", "1", "Line 3: ZeroDivisionError: division by zero"),
        ("x = 1\nif x", "", "Line 2: SyntaxError: expected ':'"),
        ("input()", "", "Line 1: EOFError: a block cannot wait for input"),
        ("import sys\nsys.exit()", "", "Line 2: SystemExit: a block may not call exit()"),
        ("import pandas", "", "Line 1: ModuleNotFoundError: pandas is not available in the page"),
        ("def f():\n    f()\nf()", "", "Line 2: RecursionError: maximum recursion depth exceeded"),
        ("print('<b>é</b>', end='')\n7", "<b>é</b>\n7", ""),
        ("raise ValueError('<img src=x>')", "", "Line 1: ValueError: <img src=x>"),
        ("import warnings\nwarnings.warn('careful')", "UserWarning: careful", ""),
    ],
)
def test_output_and_errors_are_short_text(reader, code, printed, said):
    block = reader.block("scratch")
    assert reader.run(block, code) == reader.run(block) == (printed, said)


def test_one_run_leaves_nothing_for_the_next(reader):
    block = reader.block("scratch")
    look = "import lessons.datasets as d\nprint(np.array([1 / 3]), d.THRESHOLD, counter.calls)"
    before = reader.run(block, look)
    spoil = "import lessons.datasets as d\nd.THRESHOLD = 0\nnp.set_printoptions(precision=1)"
    assert reader.run(block, f"{spoil}\nPath('counter.py').unlink()") == ("", "")
    assert reader.run(block, look) == before == ("[0.33333333] 3.7 [1, 1]", "")


def test_every_module_that_is_promised_can_be_imported(reader):
    numpy = ["numpy.random", "numpy.linalg", "numpy.fft", "numpy.polynomial", "numpy.testing"]
    code = "\n".join(f"import {name}" for name in [*STANDARD_MODULES, *numpy])
    assert reader.run(reader.block("scratch"), code) == ("", "")


def test_long_output_keeps_its_start_and_its_end(reader):
    printed, _ = reader.run(reader.block("scratch"), "for n in range(20_000):\n    print(n)")
    assert printed.startswith("0\n1\n")
    assert printed.endswith("19999")
    assert "characters left out" in printed
    assert len(printed) < 23_000


def test_an_exercise_is_graded(reader):
    reader.block("rate = 2").locator("textarea").fill("rate = 99")  # which grading must ignore
    starter = reader.block("return 0")
    assert reader.run(starter)[1] == "Not yet. Five should become ten."
    for body, said in [
        ("x + rate", "Not yet. Multiply, <b>not</b> add."),
        ("x * rat", "Line 2: NameError: name 'rat' is not defined"),
        ("rate * x", "That’s right."),
    ]:
        assert reader.run(starter, f"def scaled(x):\n    return {body}")[1] == said


def test_the_editor_works_by_keyboard_alone(reader):
    block, keyboard = reader.block("scratch"), reader.page.keyboard
    area = block.locator("textarea")
    area.fill("")
    keyboard.type("for n in [1, 2]:\nprint(n)\n")
    keyboard.press("Backspace")
    keyboard.type("n * 5")
    expect(area).to_have_value("for n in [1, 2]:\n    print(n)\nn * 5")
    keyboard.press("Control+]")
    expect(area).to_have_value("for n in [1, 2]:\n    print(n)\n    n * 5")
    keyboard.press("ControlOrMeta+z")
    keyboard.press("Shift+Enter")
    assert reader.result(block) == ("1\n2\n10", "")
    keyboard.press("Tab")
    expect(block.get_by_role("button", name="Run")).to_be_focused()


def test_reset_can_be_undone(reader):
    block = reader.block("scratch")
    block.locator("textarea").fill("my work")
    reader.press(block, "Reset")
    expect(block.locator("textarea")).to_have_value('"scratch"')
    reader.press(block, "Undo")
    expect(block.locator("textarea")).to_have_value("my work")


def test_long_lines_do_not_widen_a_phone_screen(reader):
    reader.run(reader.block("scratch"), f"print('{'a' * 300}')\nraise ValueError('b' * 300)")
    assert reader.page.evaluate("document.documentElement.scrollWidth") <= 390


def test_stop_ends_endless_printing_and_python_works_again(reader):
    block = reader.block("scratch")
    block.locator("textarea").fill("while True:\n    print('again')")
    reader.press(block, "Run")
    expect(block.locator(".run-output")).to_contain_text("again\n" * 3000, timeout=120_000)
    reader.press(block, "Stop")
    assert len(reader.result(block)[0]) <= 20_000
    expect(block).to_contain_text("Stopped.")
    expect(block.get_by_role("button", name="Run")).to_be_focused()
    assert reader.run(block, "rate + 1") == ("3", "")


def test_python_loads_only_on_run_and_a_failed_load_can_be_tried_again(read, base):
    with read(base, NAME) as reader:
        block = reader.block("rate = 2")
        block.locator("textarea").fill("6 * 7")
        fetched = {url.split("/")[-1] for url in reader.requests if "lessons/run/" in url}
        assert fetched == {"run.css", "run.js", "editor.js", "python.js"}
        held = []
        reader.page.route("**/part-03.js", lambda route: held.append(route), times=1)
        reader.press(block, "Run")
        reader.page.wait_for_function("document.querySelector('progress').value > 0.9")
        expect(block.get_by_role("progressbar", name="Loading Python")).to_be_visible()
        held[0].abort()
        assert "could not be loaded" in reader.result(block)[1]
        assert reader.run(block) == ("42", "")


def test_a_browser_that_cannot_compile_python_says_so(read, base):
    refuse = "WebAssembly.instantiateStreaming = async () => { throw new Error('Too old') };"
    script = f"""
        window.Worker = class extends Worker {{
          constructor(url, options) {{
            const [start, source] = String(url).split("base64,");
            super(source ? `${{start}}base64,${{btoa({refuse!r} + atob(source))}}` : url, options);
          }}
        }};
    """
    with read(base, NAME, script=script) as reader:
        assert "could not be loaded" in reader.run(reader.block("rate = 2"))[1]


def test_the_editor_works_without_storage(read, base):
    refuse = """
        for (const name of ["setItem", "removeItem"]) {
          const native = Storage.prototype[name];
          Storage.prototype[name] = function (key, value) {
            if (key.startsWith("lessons")) throw new Error("Storage is full");
            native.call(this, key, value);
          };
        }
    """
    with read(base, NAME, script=refuse) as reader:
        block = reader.block("rate = 2")
        block.locator("textarea").fill("rate = 3")
        expect(block).to_contain_text("will not keep your edit")
        reader.press(block, "Reset")
        expect(block.locator("textarea")).to_have_value("rate = 2")


def test_edits_survive_a_reload_and_the_authors_changes(read, tmp_path):
    def page(*blocks):
        return "\n\n".join(f"```python\n{code}\n```" for code in blocks)

    def codes():
        return [block.locator("textarea").input_value() for block in reader.blocks()]

    files = {"index.md": page("a = 1", "b = 2", "pass", "pass")}
    course = Course(tmp_path, files, run_in_browser=True)
    course.build()
    with read(f"{course.site.as_uri()}/", "index.html") as reader:
        for index, code in [(0, "a = 10"), (1, "b = '<i>20</i>'"), (3, "mine")]:
            reader.blocks()[index].locator("textarea").fill(code)
        reader.page.reload()
        assert codes() == ["a = 10", "b = '<i>20</i>'", "pass", "mine"]

        course.write("index.md", page("new = 0", "a = 1", "b = 3", "pass", "pass"))
        course.build()
        reader.page.reload()
        assert codes() == ["new = 0", "a = 10", "b = 3", "pass", "mine"]
        expect(reader.page.locator(".run-earlier pre")).to_have_text("b = '<i>20</i>'")
        reader.press(reader.page, "Discard")
        reader.page.reload()
        expect(reader.page.locator(".run-earlier")).to_have_count(0)
