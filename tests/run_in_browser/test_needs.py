"""Running only what a block needs must give what running the whole page gives."""

import contextlib
import io
import random
from unittest import mock

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lessons.publish.browser.edits import after_edit
from lessons.publish.browser.needs import needs
from lessons.publish.browser.watch import Watcher


@contextlib.contextmanager
def fresh_page():
    states = random.getstate(), np.random.get_state()
    with np.printoptions():
        yield {"__name__": "a_page"}
    random.setstate(states[0])
    np.random.set_state(states[1])


def watch(blocks):
    # An audit hook can never be removed, so files are tested in real builds instead.
    with fresh_page() as namespace, mock.patch("sys.addaudithook"):
        watcher, effects = Watcher(namespace), []
        for code in blocks:
            exec(code, namespace)
            effects.append(watcher.look(code))
    return effects


def needed_by_last(*blocks):
    *earlier, last = watch(blocks)
    return needs(last, earlier)


def last_output(blocks):
    with fresh_page() as namespace:
        for code in blocks:
            with contextlib.redirect_stdout(io.StringIO()) as printed:
                exec(code, namespace)
    return printed.getvalue()


NUMPY = "import numpy as np\n"


@pytest.mark.parametrize(
    ("blocks", "expected"),
    [
        (["x = 1", "y = 2", "x"], [0]),
        (["x = 1", "x = 2", "x"], [1]),
        (["x = 1", "x += 2", "x"], [0, 1]),
        (["x = 1", "if x > 5:\n    x = 2", "x"], [0, 1]),
        (["x = 1", "for x in range(3):\n    x + 1"], []),
        (["x = 1", "for x in []:\n    pass\nx"], [0]),
        (["x = 1", "[x for x in range(3)]"], []),
        (["x = [1]", "[x for x in x]"], [0]),
        (["x = []", "x.append(1)", "len(x)", "x"], [0, 1]),
        (["x = [0]", "x[0] = 1", "x"], [0, 1]),
        (["x = []", "y = x", "y.append(1)", "x"], [0, 1, 2]),
        (["x = []", "box = {'a': x}", "x.append(1)", "box"], [0, 1, 2]),
        ([NUMPY + "x = np.zeros(4)", "view = x[:2]", "view += 1", "x"], [0, 1, 2]),
        ([NUMPY + "x = np.ones((300, 300)).T", "x.sum()", "x"], [0]),
        (["def grow(items):\n    items.append(1)", "x = []", "grow(x)", "x"], [0, 1, 2]),
        (["def f():\n    return rate", "rate = 1", "rate = 2", "f()"], [0, 2]),
        (
            ["def f():\n    return g()", "def g():\n    return n", "n = 1", "h = f", "h()"],
            [0, 1, 2, 3],
        ),
        (["def f():\n    global n\n    n = 5", "n = 1", "f()", "n"], [0, 1, 2]),
        (["def f(seen=[]):\n    seen.append(1)\n    return seen", "f()", "f()"], [0, 1]),
        (["class A:\n    n = 0", "A.n = 1", "A().n"], [0, 1]),
        (["it = (n for n in range(9))", "next(it)", "other = 1", "next(it)"], [0, 1]),
        (["it = iter([1, 2, 3])", "next(it)", "next(it)"], [0, 1]),
        ([NUMPY + "rng = np.random.default_rng(0)", "rng.normal()", "rng.normal()"], [0, 1]),
        (
            [NUMPY, "np.random.seed(7)", "np.random.rand()", "np.ones(1)", "np.random.rand()"],
            [0, 1, 2],
        ),
        (["import random", "random.seed(7)", "random.random()"], [0, 1]),
        ([NUMPY, "np.set_printoptions(precision=2)", "print(1)"], [0, 1]),
        (["from math import *", "tau"], [0]),
        (["x = 1", "eval('x')"], [0]),
    ],
)
def test_a_block_needs_exactly_the_blocks_that_affect_it(blocks, expected):
    assert needed_by_last(*blocks) == expected


@pytest.mark.parametrize(
    ("edit", "matters"),
    [
        ("total = sum(x, 25)", False),
        ("total = sum(x, 0)\nprint(x)", False),
        ("total = sum(", False),
        ("total = sum(x, 0)\nx.append(2)", True),
        ("total = sum(x, 0)\nprint(x.pop())", True),
        ("x = [5]", True),
        ("import numpy as np\nnp.set_printoptions(precision=1)", True),
    ],
)
def test_an_edit_is_needed_if_it_could_affect_a_later_block(edit, matters):
    blocks = ["x = [1]", "total = sum(x, 0)", "x"]
    first, second, last = watch(blocks)
    edited = after_edit({"code": blocks[1], "effects": second, "raises": False}, edit)
    assert (1 in needs(last, [first, edited])) == matters


START = [
    NUMPY,
    *(f"{name} = [{n}]" for n, name in enumerate("abc")),
    "rng = np.random.default_rng(0)",
    "def f():\n    return a",
]
STATEMENTS = [
    "{x} = [{n}]",
    "{x} = {y}",
    "{x} = list({y})",
    "{x}.append({n})",
    "{x}[0] = {n}",
    "{x} += [len({y})]",
    "{x}.append(int(rng.integers(100)))",
    "rng = np.random.default_rng({n})",
    "def f():\n    return {x}",
    "def f():\n    global {x}\n    {x} = [{n}]\n    return {y}",
    "f().append({n})",
    "{x} = f()",
    "if len({y}) > 1:\n    {x} = [{n}]",
    "for {x} in [{y}] * ({n} % 2):\n    {x}.append({n})",
    "print({x}, {y})",
]
names = st.sampled_from("abc")
statements = st.builds(
    str.format, st.sampled_from(STATEMENTS), x=names, y=names, n=st.integers(0, 9)
)


@settings(max_examples=150)
@given(st.lists(st.lists(statements, min_size=1, max_size=3).map("\n".join), max_size=8), names)
def test_the_needed_blocks_give_the_same_output_as_all_of_them(middle, name):
    blocks = [*START, *middle, f"print({name}, f())"]
    chosen = [blocks[index] for index in needed_by_last(*blocks)]
    assert last_output([*chosen, blocks[-1]]) == last_output(blocks)
