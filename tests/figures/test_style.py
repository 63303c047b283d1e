import io
import itertools
import re
import subprocess
import sys

import matplotlib
import numpy as np
import pytest
from matplotlib.colors import to_rgb

from lessons.figures import style
from lessons.figures.pebbles import heap

MEANINGS = [style.MODEL, style.ERROR, style.UNSEEN, style.SICK]
GROUNDS = {"light": "#ffffff", "slate": "#1e2129"}
# Approximately how linear red, green and blue look without one kind of cone.
EYES = {
    "no red cones": np.array([[0.15, 1.05, -0.2], [0.11, 0.79, 0.1], [0, -0.05, 1.05]]),
    "no green cones": np.array([[0.37, 0.86, -0.23], [0.28, 0.67, 0.05], [-0.01, 0.04, 0.97]]),
}


def linear(colour):
    rgb = np.array(to_rgb(colour))
    return np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)


def contrast(one, other):
    darker, lighter = sorted(linear(colour) @ [0.2126, 0.7152, 0.0722] for colour in (one, other))
    return (lighter + 0.05) / (darker + 0.05)


def test_the_contrast_formula_gives_the_known_extreme():
    assert contrast("black", "white") == pytest.approx(21)


@pytest.mark.parametrize("ground", GROUNDS)
@pytest.mark.parametrize("colour", [*MEANINGS, style.STONE])
def test_every_colour_has_the_contrast_that_wcag_asks_of_graphics(colour, ground):
    assert contrast(colour, GROUNDS[ground]) >= 3


@pytest.mark.parametrize("eyes", EYES)
def test_the_meanings_stay_apart_for_colour_blind_readers(eyes):
    seen = [255 * (EYES[eyes] @ linear(colour)).clip(0, 1) ** (1 / 2.2) for colour in MEANINGS]
    for one, other in itertools.combinations(seen, 2):
        assert np.linalg.norm(one - other) > 40


@style.styled
def plain_graph():
    figure, axes = style.panel()
    axes.plot([0, 100], [0, 100], color=style.STONE)
    axes.set(xlabel="Across", ylabel="Up")
    return figure


def test_ink_is_pure_grey_so_that_the_dark_theme_can_flip_it():
    svg = io.StringIO()
    plain_graph().savefig(svg, format="svg", transparent=True)
    colours = set(re.findall(r"(?:fill|stroke): (#\w{6})", svg.getvalue()))
    assert style.INK in colours
    assert all(len(set(to_rgb(colour))) == 1 for colour in colours)


def test_ticks_made_while_saving_are_styled_too():
    figure = plain_graph()
    with matplotlib.rc_context({"xtick.labelsize": 30, "ytick.labelsize": 30}):
        figure.savefig(io.StringIO(), format="svg")
    (axes,) = figure.axes
    labels = axes.get_xticklabels() + axes.get_yticklabels()
    assert len(labels) > 6
    assert {(label.get_fontsize(), label.get_color()) for label in labels} == {(10.5, "#555555")}


def test_drawing_changes_no_settings():
    before = matplotlib.rcParams.copy()
    plain_graph()
    assert matplotlib.rcParams.copy() == before


def test_the_figures_do_not_import_pyplot():
    code = "import sys, lessons.figures; sys.exit('matplotlib.pyplot' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("number", [0, 0.04, 0.3, 1.35, -0.7, 5.8])
def test_the_area_of_a_heap_is_its_number(number):
    _, axes = style.sketch(2)
    heap(axes, 1, 1, number, worth=0.1, size=10)
    pebbles = sum(len(line.get_xdata()) * (line.get_markersize() / 10) ** 2 for line in axes.lines)
    assert pebbles * 0.1 == pytest.approx(abs(number))
    places = [tuple(place) for line in axes.lines for place in line.get_xydata()]
    assert len(set(places)) == len(places)
    assert all((line.get_markerfacecolor() == "none") == (number < 0) for line in axes.lines)
