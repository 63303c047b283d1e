"""Declaring a widget: the arithmetic of knobs, and what is refused."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from lessons.figures.widgets import (
    Axis,
    Button,
    Choice,
    Dots,
    Frame,
    Knob,
    Label,
    Line,
    Plot,
    Slider,
    Tick,
    Widget,
    follow,
    mean_square,
    when,
)
from lessons.figures.widgets.sums import Sum, written

A, B = Sum({"a": 1}), Sum({"b": 1})
UNIT = Axis("", 0, 1)
TICK = {"a": Tick("A")}
numbers = st.floats(-100, 100)


def frame(*marks, **rest):
    return Frame([Plot(marks, UNIT, UNIT)], **rest)


@given(numbers, numbers, st.lists(numbers, min_size=1, max_size=5))
def test_arithmetic_on_knobs_is_arithmetic_on_their_values(a, b, row):
    def formula(a, b):
        return 3 - (np.array(row) * a - b / 4) + (np.array(row) - 2 * -a) + row

    settings = {"a": a, "b": b}
    expected = approx(formula(a, b), abs=1e-6)
    assert formula(A, B).at(settings) == expected
    assert follow(lambda values: formula(*values), [A, B]).at(settings) == expected
    assert Sum.of([A, 7, B - A]).at(settings) == approx([a, 7, b - a])
    error = float(written(f"{mean_square(formula(A, B)):.3f}", settings))
    assert error == approx(np.mean(formula(a, b) ** 2), abs=0.001)


@pytest.mark.parametrize(
    ("a", "words"),
    [(2, "2.0 +2 + 2.00 up 2"), (-2, "−2.0 −2 − 2.00 down"), (-0.001, "0.0 +0 + 0.00 down")],
)
def test_text_follows_a_knob(a, words):
    text = f"{A:.1f} {A:+.0f} {A:+ .2f} " + when(A > 0, f"up {A:.0f}", "down")
    assert written(text, {"a": a}) == words


def test_too_many_frames_are_refused_before_any_is_drawn():
    sliders = {name: Slider(name, range(1000)) for name in "abc"}
    with pytest.raises(ValueError, match="1,000,000,000 settings"):
        Widget(lambda a, b, c: pytest.fail("drawn"), sliders)


def test_too_much_data_is_refused_as_soon_as_it_is_seen():
    random, drawn = np.random.default_rng(0), []

    def draw(a):
        drawn.append(a)
        return frame(Dots(*random.random((2, 20_000))))

    with pytest.raises(ValueError, match="more than 1,000,000 bytes"):
        Widget(draw, {"a": Slider("A", range(1000))})
    assert len(drawn) < 10


def test_what_frames_share_is_stored_once():
    backdrop = Dots(*np.random.default_rng(0).random((2, 2000)))

    def size(frames):
        slider = Slider("A", np.linspace(0, 1, frames))
        widget = Widget(lambda a: frame(backdrop, Dots(a, a)), {"a": slider})
        return len(widget._lessons_widget_()["html"])

    assert size(20) < 1.3 * size(2)


MISTAKES = {
    "dict of controls": lambda: Widget(lambda a: frame(), [Tick("A")]),
    "one argument for each control": lambda: Widget(lambda b: frame(), TICK),
    "must return a Frame, not NoneType": lambda: Widget(lambda a: None, TICK),
    "Nobody could finish": lambda: Widget(lambda a: frame(), TICK, task="Try."),
    "no value 7 to start at": lambda: Widget(frame, {"met": Slider("A", [1, 2], start=7)}),
    "no Slider or Knob called 'b'": lambda: Widget(
        lambda a: frame(buttons=[Button("Go", [{"b": 1}])]), TICK
    ),
    "at least two values": lambda: Slider("A", []),
    "list of all its values": lambda: Slider("A", 0, 10),
    "dict of at least two options": lambda: Choice("A", ["x", "y"]),
    "starts at 0, outside 1 to 2": lambda: Knob("A", 1, 2, 0.1),
    "room for a step": lambda: Knob("A", 0, 1, 0),
    "cannot run from 1 to 1": lambda: Axis("x", 1, 1),
    "list of plots": lambda: Frame(Plot([], UNIT, UNIT)),
    "list of marks": lambda: Plot(Line(0, 1), UNIT, UNIT),
    "two axes": lambda: Plot([], (0, 1), (0, 1)),
    "'Mass' must be text": lambda: frame(readouts={"Mass": 3.0}),
    "x has 2, y has 3": lambda: Line([1, 2], [1, 2, 3]),
    "size has 3": lambda: Dots([1, 2], [1, 2], size=[1, 2, 3]),
    "missing or infinite": lambda: Line([1, 2], [1, np.nan]),
    "is not a colour": lambda: Dots(1, 1, colour="red;display:none"),
    "one x, one y and one string": lambda: Label([0, 1], 0, "x"),
    "use a Slider": lambda: A * B,
    "can only be added": lambda: A**2,
    "For anything else": lambda: np.sin(A),
    "cannot see a Knob's value": lambda: 0 < A < 1,
    "format such as": lambda: f"{A}",
    "Only one number": lambda: f"{A * [1, 2]:.1f}",
    "not a weighted sum": lambda: follow(np.sin, [A]),
}


@pytest.mark.parametrize("message", MISTAKES)
def test_a_mistake_gets_a_plain_message(message):
    with pytest.raises((TypeError, ValueError), match=message):
        MISTAKES[message]()


def test_the_still_picture_prints_the_note_as_it_reads_at_rest():
    knob = Knob("A", 0, 5, 1, start=2)
    widget = Widget(lambda a: frame(note=f"$1 or $2\nTwice: {2 * a:.0f}"), {"a": knob})
    assert [text.get_text() for text in widget.figure().texts] == ["$1 or $2\nTwice: 4"]


def test_a_notebook_shows_the_still_picture():
    widget = Widget(lambda a: frame(Dots(a, 0.5)), {"a": Slider("A", [0.2, 0.7], start=0.7)})
    (dots,) = widget.figure().axes[0].collections
    assert dots.get_offsets().tolist() == [[0.7, 0.5]]
    assert widget._repr_png_().startswith(b"\x89PNG")
