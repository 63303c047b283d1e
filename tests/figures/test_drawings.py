"""The figures of chapters 1 to 3 draw what they are given, checked on records of our own."""

import numpy as np
import pytest

from lessons import figures
from lessons.descent import descend
from lessons.figures.surface import Bowl

AGES = np.array([10.0, 30.0, 50.0, 70.0])
SCORES = np.array([3.0, 2.0, 6.0, 4.5])
STICK = [1.0, 0.05]  # Predicts 1.5, 2.5, 3.5 and 4.5.
SCALED = (AGES - AGES.mean()) / AGES.std()


def drawn(axes, name):
    (line,) = [line for line in axes.lines if line.get_gid() == name]
    return line


def words(figure):
    return [text.get_text() for axes in figure.axes for text in axes.texts]


def error_of(weights, inputs):
    return np.mean((weights[0] + weights[1] * inputs - SCORES) ** 2)


@pytest.fixture(scope="module")
def walk():
    return descend(SCALED, SCORES, step_size=0.5, passes=4)


def test_each_miss_runs_from_its_pebble_to_the_stick():
    (axes,) = figures.stick_and_misses(AGES, SCORES, STICK).axes
    pebbles, ends, _ = drawn(axes, "misses").get_xydata().reshape(-1, 3, 2).transpose(1, 0, 2)
    assert pebbles.tolist() == [[10, 3], [30, 2], [50, 6], [70, 4.5]]
    np.testing.assert_allclose(ends, [[10, 1.5], [30, 2.5], [50, 3.5], [70, 4.5]])
    x, y = drawn(axes, "stick").get_data()
    np.testing.assert_allclose(np.polyfit(x, y, 1), [0.05, 1])


def test_squares_are_square_on_the_page_and_labelled_with_their_areas():
    figure = figures.misses_as_squares(AGES[:3], SCORES[:3], [1.2, 0.05])
    boxes = [square.get_window_extent() for square in figure.axes[0].patches]
    assert [abs(box.width) for box in boxes] == pytest.approx([abs(box.height) for box in boxes])
    assert [square.get_height() for square in figure.axes[0].patches] == pytest.approx(
        [-1.3, 0.7, -2.3]
    )
    assert words(figure) == ["1.7", "0.5", "5.3"]


@pytest.mark.parametrize("inputs", [AGES, SCALED], ids=["raw", "scaled"])
def test_every_stick_on_a_contour_has_that_error(inputs):
    bowl = Bowl.of(inputs, SCORES)
    np.testing.assert_allclose(bowl.best, np.polyfit(inputs, SCORES, 1)[::-1])
    around = np.linspace(0, 6, 13)
    sticks = bowl.contour(7).transform(np.column_stack([np.cos(around), np.sin(around)]))
    assert [error_of(stick, inputs) for stick in sticks] == pytest.approx([7] * 13)


def test_the_map_and_the_bowl_show_the_walk(walk):
    (flat,) = figures.error_map(SCALED, SCORES, walk.path).axes
    np.testing.assert_allclose(drawn(flat, "walk").get_xydata(), walk.path)
    (solid,) = figures.error_bowl(SCALED, SCORES, walk).axes
    *weights, heights = drawn(solid, "walk").get_data_3d()
    np.testing.assert_allclose(np.transpose(weights), walk.path)
    np.testing.assert_allclose(heights, [error_of(stick, SCALED) for stick in walk.path])


def test_walks_seen_from_the_side_land_on_the_drawn_bowl(walk):
    wild = descend(SCALED, SCORES, step_size=2.05, passes=4, may_explode=True)
    figure = figures.step_sizes(SCALED, SCORES, {"Calm": walk, "Wild": wild})
    assert [axes.get_title("left") for axes in figure.axes] == ["Calm", "Wild"]
    for axes in figure.axes:
        x, y = drawn(axes, "walk").get_data()
        np.testing.assert_allclose(np.interp(x, *axes.lines[0].get_data()), y, atol=0.05)


def test_the_valley_and_the_bowl_are_drawn_without_stretching():
    sizes = [
        axes.bbox.size / axes.viewLim.size
        for axes in figures.valley_and_bowl(AGES, SCALED, SCORES).axes
    ]
    np.testing.assert_allclose(sizes, sizes[0][0])


def test_a_shelf_shows_the_heaps_before_a_pass_and_the_nudges_of_that_pass():
    path = np.array([[0, 0], [2, 0.5], [2.75, 0.25]])
    labels = words(figures.heaps_and_nudges(path, {"Second": 2}, worth=0.25))
    amounts = [label for label in labels if label.startswith(("heap", "nudge"))]
    assert amounts == ["heap 2.00", "nudge +0.75", "heap 0.50", "nudge -0.25"]
