import sys

import pytest
from pages import block, run_texts

PLT = "import matplotlib.pyplot as plt\n"
CHECK = block("assert double(2) == 4, 'Try doubling.'", exercise="check")


def exercise(starter, answer):
    starter, answer = (f"def double(x):\n    return {body}" for body in (starter, answer))
    return block(starter, exercise="starter") + CHECK + block(answer, exercise="answer")


PRINTS = {
    "last expression": (block("x = 2") + block("print('a', end='')\nx * 3"), "a\n6"),
    "semicolon": (block("5;"), ""),
    "not run": (block("1 / 0", eval="false"), ""),
    "expected error": (block("print(1)\n{}['k']", error="true"), "1\nKeyError: 'k'"),
    "every stream, in order": (
        block("""
            import ctypes, os, subprocess, sys, helper
            print("python")
            os.write(1, b"descriptor\\n")
            helper.greet()
            print("stderr", file=sys.stderr)
            ctypes.CDLL(None if os.name == "posix" else "msvcrt").puts(b"C")
            subprocess.run([sys.executable, "-c", "print('child')"]);
        """),
        "python\ndescriptor\nhello\nstderr\nC\nchild",
    ),
    "warning": (block("import warnings\nwarnings.warn('mind')"), "UserWarning: mind"),
    "progress bar": (block(r"print('\x1b[1m1%\r100%\x1b[0m')"), "100%"),
    "address": (block("lambda: 0"), "<function <lambda>>"),
    "pickle": (block("import pickle\nclass A: n = 3\npickle.loads(pickle.dumps(A())).n"), "3"),
    "thread left running": (
        block("import threading\nthreading.Thread(target=threading.Event().wait).start()\n1"),
        "1",
    ),
    "meddler": (block(PLT + "import numpy as np\nplt.rcParams['font.size'] = 30\nnp.x = 1"), ""),
    "after the meddler": (
        block(PLT + "import numpy as np\nplt.rcParams['font.size'], hasattr(np, 'x')"),
        "(10.0, False)",
    ),
    "exercise": (exercise("x", "2 * x") + block("double(5)"), "10"),
    "starter's changes are scratch": (
        block("seen = []")
        + block("seen.append(1)", exercise="starter")
        + block("assert seen == [2]", exercise="check")
        + block("seen.append(2)\nseen", exercise="answer"),
        "[2]",
    ),
}
FIGURES = {
    "ends on plot": (PLT + "plt.plot([1, 2])", 1),
    "ends on hist": (PLT + "plt.hist([1, 2])", 1),
    "two": (PLT + "plt.figure(); plt.plot([1]); plt.figure(); plt.plot([2])", 2),
    "show": (PLT + "plt.plot([1]); plt.show(); plt.plot([2]); plt.show()", 2),
    "own backend": (PLT + "plt.switch_backend('agg'); plt.plot([1]); plt.show(block=False)", 1),
    "named once": (PLT + "figure, axes = plt.subplots()\nfigure", 1),
    "subplots": (PLT + "plt.subplots(2)", 1),
    "no pyplot": ("from matplotlib.figure import Figure\nf = Figure(); f.add_subplot(); f", 1),
}
THEMED = {
    "line": ("plt.plot([1], 'k', label='a'); plt.legend()", True),
    "one-colour contours": ("plt.contourf([[0, 1], [1, 2]], colors='red')", True),
    "heat map": ("plt.pcolormesh([[0, 1]], cmap='gray')", False),
    "image": ("plt.imshow([[0, 1]])", False),
    "highlighted words": ("plt.text(0, 0, 'a', bbox={'facecolor': 'yellow'})", False),
    "own ground": ("plt.gca().set_facecolor('lightgrey')", False),
}
FAILS = {
    "raises": ("---\na: b\n---\n\n" + block("x = 1\n\n1 / 0", echo="false"), 9, "ZeroDivision"),
    "in an earlier function": (block("def f():\n    return [][0]") + block("f()"), 3, "IndexError"),
    "in a helper": (block("import helper\nhelper.fail()"), 3, "(raised at helper.py:4)"),
    "syntax": (block("x = 1\nx +"), 3, "SyntaxError"),
    "exit": (block("import sys\nsys.exit(0)"), 3, "exit()"),
    "exit, though errors are allowed": (block("raise SystemExit", error="true"), 3, "exit()"),
    "hard exit": (block("1") + block("import os\nos._exit(0)"), 6, "ended Python"),
    "input": (block("x = 1\ninput()"), 3, "cannot wait for input"),
    "prints for ever": (block("while True: print('x' * 999)"), 2, "printed more than"),
    "prints too much": (block("print('x' * 1_100_000)"), 2, "printed more than"),
    "no error": (block("1", error="true"), 3, "raised no error"),
    "no such source": (block("", source="helper.missing"), 2, "helper.missing"),
    "starter passes": (exercise("x + x", "2 * x"), 9, "starter already passes"),
    "answer fails": (exercise("x", "3 * x"), 14, "Try doubling."),
}
HELPER = "def greet():\n    print('hello')\ndef fail():\n    raise ValueError\n"


@pytest.fixture(scope="module")
def ran(tmp_path_factory):
    folder = tmp_path_factory.mktemp("blocks")
    (folder / "helper.py").write_text(HELPER)
    texts = {name: case[0] for name, case in (PRINTS | FAILS).items()}
    texts |= {name: block(code) for name, (code, _) in FIGURES.items()}
    texts |= {name: block(PLT + code) for name, (code, _) in THEMED.items()}
    texts["source"] = block("", source="helper.greet")
    texts["dense"] = block(PLT + "plt.scatter(range(100_000), [i % 977 for i in range(100_000)])")
    return run_texts(folder, texts)


@pytest.mark.parametrize("name", PRINTS)
def test_text_appears_as_in_a_notebook(ran, name):
    assert (ran[name].errors, ran[name].printed) == ([], PRINTS[name][1])


@pytest.mark.parametrize("name", FIGURES)
def test_each_figure_appears_once_with_no_text(ran, name):
    assert [output["kind"] for output in ran[name].outputs] == ["figure"] * FIGURES[name][1]


@pytest.mark.parametrize("name", FAILS)
def test_a_failure_names_its_line(ran, name):
    ((line, message),) = ran[name].errors
    assert line == FAILS[name][1]
    assert FAILS[name][2] in message


@pytest.mark.parametrize("name", THEMED)
def test_a_figure_follows_the_theme_unless_its_colours_carry_meaning(ran, name):
    assert ran[name].outputs[0]["themed"] == THEMED[name][1]


def test_source_lists_the_real_function(ran):
    assert ran["source"].result["blocks"][0]["source"] == "def greet():\n    print('hello')"


def test_a_dense_scatter_stays_light(ran):
    assert len(ran["dense"].outputs[0]["text"]) < 200_000


def test_an_endless_block_is_stopped_and_the_other_pages_finish(tmp_path):
    texts = {"loop": block("1") + block("while True: pass"), "fine": block("2")}
    ran = run_texts(tmp_path, texts, timeout=2)
    assert ran["loop"].errors == [(6, "this block ran for more than 2 seconds, the `timeout`")]
    assert ran["fine"].printed == "2"


@pytest.mark.parametrize("method", ["spawn", "fork"][: 1 + (sys.platform == "linux")])
def test_the_start_method_can_be_chosen(tmp_path, monkeypatch, method):
    monkeypatch.setenv("LESSONS_START_METHOD", method)
    code = "import multiprocessing\ntype(multiprocessing.current_process()).__name__"
    assert run_texts(tmp_path, {"a": block(code)})["a"].printed == f"'{method.title()}Process'"
