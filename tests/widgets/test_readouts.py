"""What a reader sees in the browser, against answers worked out here in plain NumPy."""

import itertools

import numpy as np
import pytest
from pytest import approx

from lessons import datasets

VILLAGE = datasets.first_village()
AGES, SICKNESS = VILLAGE["age"], VILLAGE["sickness"]
STRIDES = (AGES - AGES.mean()) / AGES.std()
CLASS = datasets.students()
COLUMNS = ["studied", "slept", "attendance", "number"]


def with_ones(inputs):
    return np.column_stack([np.ones(len(inputs)), inputs])


def error_of(weights, inputs, truth):
    return np.mean((with_ones(inputs) @ weights - truth) ** 2)


def walk(inputs, truth, step, passes, start=None):
    rows = with_ones(inputs)
    path = [np.zeros(rows.shape[1]) if start is None else np.array(start, float)]
    for _ in range(passes):
        path.append(path[-1] - step * rows.T @ (rows @ path[-1] - truth) / len(truth))
    return path


def fitted(records, factors, passes):
    """A function from rows of factors to their terms, the baseline first."""
    raw = records[factors]

    def scaled(rows):
        return (rows - raw.mean(axis=0)) / (np.ptp(raw, axis=0) / 2)

    start = [0, *(datasets.GUESSES.get(factor, 0) for factor in factors)]
    weights = walk(scaled(raw), records["sickness"], 0.15, passes, start)[-1]
    return lambda rows: with_ones(scaled(rows)) * weights


def rounded(value, places):
    return approx(value, abs=0.501 * 10**-places)


def assert_stick_error(reader):
    weights = [reader.setting("Baseline"), reader.setting("Angle")]
    assert reader.number("Error") == rounded(error_of(weights, AGES, SICKNESS), 2)


def test_the_stick_at_any_setting_and_at_its_goal(visit):
    reader, random = visit("stick"), np.random.default_rng(1)
    assert not reader.met
    for _ in range(8):
        reader.slide("Angle", random.integers(-20, 121) / 1000)
        reader.slide("Baseline", random.integers(-20, 101) / 20)
        assert_stick_error(reader)
    angle, baseline = np.polyfit(AGES, SICKNESS, 1)
    reader.slide("Angle", round(angle, 3))
    reader.slide("Baseline", round(baseline * 20) / 20)
    assert reader.met
    reader.press("Reset")
    assert not reader.met


@pytest.mark.parametrize("by", ["mouse", "touch"])
def test_dragging_the_stick_moves_its_place_on_the_surface_and_back(visit, by):
    reader = visit("stick", has_touch=by == "touch")
    young, old, place = reader.widget.locator(".widget-grip").all()
    baseline, angle, (x, _) = (
        reader.setting("Baseline"),
        reader.setting("Angle"),
        reader.centre(place),
    )

    reader.drag(by, young, 0, 50)
    assert reader.setting("Baseline") < baseline - 1
    tip = reader.setting("Baseline") + AGES.max() * reader.setting("Angle")
    assert tip == approx(baseline + AGES.max() * angle, abs=0.1)
    assert reader.centre(place)[0] < x - 50
    assert_stick_error(reader)

    angle, (_, y) = reader.setting("Angle"), reader.centre(old)
    reader.drag(by, place, 0, -30)
    assert reader.setting("Angle") > angle
    assert reader.centre(old)[1] < y - 10
    assert_stick_error(reader)


def test_the_stick_by_keyboard(visit):
    reader = visit("stick")
    reader.control("slider", "Angle").focus()
    for key in ["ArrowRight", "ArrowRight", "Tab", "Home", "ArrowUp"]:
        reader.page.keyboard.press(key)
    assert (reader.setting("Angle"), reader.setting("Baseline")) == (0.012, -0.95)
    assert_stick_error(reader)


def test_each_step_of_the_descent_writes_out_its_arithmetic(visit):
    reader, path = visit("descent"), walk(STRIDES, SICKNESS, 0.6, 10)
    reader.slide("Passes", 0)
    for done, (before, after) in enumerate(itertools.pairwise(path), start=1):
        reader.control("button", "Step").press("Enter")
        slopes = (before - after) / 0.6
        sums = [[slopes[i], before[i], 0.6, slopes[i], after[i]] for i in (0, 1)]
        assert reader.numbers_in(reader.note) == rounded(np.ravel(sums), 3)
        assert reader.number("Error") == rounded(error_of(after, STRIDES, SICKNESS), 2)
        assert reader.met == (done == 10)
    assert reader.labels == ["1.35 + 0.058 × age"]


def test_the_descent_plays_pauses_and_stops_at_the_end(visit):
    reader = visit("descent")
    clock = reader.page.clock
    clock.install(time=0)
    clock.pause_at(60)
    reader.press("Play")
    clock.run_for(1500)
    reader.press("Pause")
    paused = reader.setting("Passes")
    clock.run_for(5000)
    assert 1 < paused == reader.setting("Passes") < 10
    reader.press("Play")
    clock.run_for(60_000)
    assert reader.setting("Passes") == 10
    assert reader.control("button", "Play").is_visible()


def test_the_valley_crawls_settles_zigzags_and_explodes(visit):
    reader, verdicts, goals = visit("valley"), {}, set()
    slider = reader.control("slider", "Step size")
    for name, inputs in {"Raw": AGES, "Scaled": STRIDES}.items():
        reader.control("radio", name).check()
        steepest = np.linalg.eigvalsh(with_ones(inputs).T @ with_ones(inputs) / len(inputs))[-1]
        for place in range(0, int(slider.get_attribute("max")) + 1, 2):
            slider.fill(str(place))
            step, verdict = reader.setting("Step size"), reader.readout("The walk")
            verdicts.setdefault(name, set()).add(verdict)
            assert (verdict == "Explodes") == (step * steepest > 2)
            assert (verdict == "Zigzags") == (1.001 < step * steepest < 2)
            if verdict != "Explodes":
                error = error_of(walk(inputs, SICKNESS, step, 30)[-1], inputs, SICKNESS)
                assert reader.number("Last error") == rounded(error, 2)
            if reader.met:
                goals.add((name, step))
    assert verdicts["Raw"] == {"Crawls", "Zigzags", "Explodes"}
    assert verdicts["Scaled"] == {"Crawls", "Settles", "Zigzags", "Explodes"}
    assert goals == {("Scaled", 1)}


def test_the_weighted_sum_shows_every_term_the_score_and_the_flag(visit):
    reader, terms_of = visit("weighted_sum"), fitted(VILLAGE, datasets.SEVEN, 30)
    patients = [*VILLAGE[datasets.SEVEN][:4], [75, 0.1, 0.1, 0, 9, 0, 0.5]]
    for patient in patients:
        for factor, value in zip(datasets.SEVEN, patient, strict=True):
            reader.slide(factor.replace("_", " ").capitalize(), value)
        (terms,) = terms_of(np.array([patient]))
        flagged = terms.sum() > datasets.THRESHOLD
        assert reader.numbers_in(" ".join(reader.labels)) == rounded([*terms, terms.sum()], 2)
        assert reader.readout("Patient") == ("Flagged" if flagged else "Not flagged")
        assert reader.met == (patient[0] > 70 and not flagged)
    assert reader.met


def test_every_switchboard_setting_and_the_story_figures(visit):
    reader, seen = visit("switchboard", has_touch=True), {}
    records, later = datasets.four_villages(), datasets.later_patients()
    boxes = reader.widget.get_by_role("checkbox").all()
    new = datasets.TWELVE[len(datasets.SEVEN) :]
    ticks = [True] * 5
    for turn in range(1, 33):
        factors = [*datasets.SEVEN, *itertools.compress(new, ticks)]
        terms_of = fitted(records, factors, 30)
        for name, table in {"Records": records, "Later patients": later}.items():
            flagged = terms_of(table[factors]).sum(axis=1) > datasets.THRESHOLD
            right = np.mean(flagged == (table["sickness"] > datasets.THRESHOLD))
            assert reader.number(name) == rounded(100 * right, 0)
        seen[tuple(factors)] = reader.number("Records"), reader.number("Later patients"), reader.met
        # A Gray code: changing one box at a time visits every setting.
        box = min(4, (turn & -turn).bit_length() - 1)
        ticks[box] = not ticks[box]
        if box:
            boxes[box].press("Space")
        else:
            boxes[box].tap()
    on_records, *twelve = seen[tuple(datasets.TWELVE)]
    assert len(seen) == 32
    assert twelve == [79, False]
    assert seen[tuple(datasets.TEN)][1:] == (84, True)
    assert all(records < on_records for records, _, met in seen.values() if met)


@pytest.mark.parametrize("by", ["mouse", "touch"])
def test_the_queue_moves_through_the_matrix(visit, by):
    reader, queue = visit("queue", has_touch=by == "touch"), datasets.queue()
    scores = fitted(datasets.four_villages(), datasets.TEN, 50)(queue[datasets.TEN]).sum(axis=1)
    sick = queue["sickness"] > datasets.THRESHOLD
    assert reader.labels == ["Missed: 4", "Caught: 39", "Cleared: 5", "False alarms: 2"]
    matrix, grip = reader.widget.locator("svg").last, reader.widget.locator(".widget-grip")

    for right in [90, -60, -40]:
        before = reader.setting("Threshold")
        reader.drag(by, grip, right, 0)
        assert np.sign(reader.setting("Threshold") - before) == np.sign(right)
        flagged = scores > reader.setting("Threshold")
        cells = [~flagged & sick, flagged & sick, ~flagged & ~sick, flagged & ~sick]
        assert reader.numbers_in(" ".join(reader.labels)) == [cell.sum() for cell in cells]
        assert reader.number("Accuracy") == rounded(100 * np.mean(flagged == sick), 0)
        assert reader.readout("Flagging everyone") == "86%"
        dots = matrix.locator("circle").evaluate_all("d => d.map(c => c.getBoundingClientRect().x)")
        middle = reader.centre(matrix.get_by_text("Caught"))[0] - 60
        assert sum(x > middle for x in dots) == flagged.sum()

    while reader.setting("Threshold") >= scores[sick].min():
        assert not reader.met
        reader.control("slider", "Threshold").press("ArrowLeft")
    assert reader.met


def test_each_tick_in_the_lab_adds_a_knob_at_zero(visit):
    reader = visit("knob_lab")
    reader.slide("Studied", 3)
    weights, new = [50, 3], datasets.new_students()
    assert "2 knobs have 10 thousand combinations" in reader.note
    for tick, knob, value, combinations in [
        ("Slept", "Slept", -1.5, "3 knobs have 1 million"),
        ("Attendance", "Attendance", 20, "4 knobs have 100 million"),
        ("Student number", "Number", 0.25, "5 knobs have 10 billion"),
    ]:
        error = reader.number("Error")
        reader.control("checkbox", tick).check()
        assert (reader.setting(knob), reader.number("Error")) == (0, error)
        assert combinations in reader.note
        reader.slide(knob, value)
        weights.append(value)
        assert reader.widget.get_by_role("slider").count() == len(weights)
        for name, table in {"Error": CLASS, "On new students": new}.items():
            expected = error_of(weights, table[COLUMNS[: len(weights) - 1]], table["score"])
            assert reader.number(name) == rounded(expected, 1)
    formula = "score = 50.0 + 3.00 × studied − 1.50 × slept + 20.00 × attendance + 0.25 × number"
    assert reader.note.startswith(formula)
    reader.control("checkbox", "Slept").uncheck()
    reader.control("checkbox", "Slept").check()
    assert reader.setting("Slept") == 0


def test_in_the_lab_those_who_slept_more_are_darker_and_rise_more(visit):
    reader = visit("knob_lab")
    for name in ["Slept", "Attendance"]:
        reader.control("checkbox", name).check()
    dots = reader.widget.locator("circle")

    def predicted(script):
        return np.array(dots.evaluate_all(f"d => d.slice(40, 80).map(c => {script})"))

    height = "c.getBoundingClientRect().y - c.ownerSVGElement.getBoundingClientRect().y"
    before = predicted(height)
    reader.slide("Slept", 3)
    after = predicted(height)
    assert np.corrcoef(before - after, CLASS["slept"])[0, 1] > 0.999
    assert np.corrcoef(predicted("c.r.baseVal.value"), CLASS["attendance"])[0, 1] > 0.8
    light = [sum(reader.numbers_in(fill)) for fill in predicted("getComputedStyle(c).fill")]
    assert np.corrcoef(light, CLASS["slept"])[0, 1] < -0.8


def test_walking_downhill_is_gradient_descent_from_where_the_knobs_are(visit):
    reader = visit("knob_lab", reduced_motion="no-preference")
    clock = reader.page.clock
    clock.install(time=0)
    clock.pause_at(60)
    for name in ["Slept", "Attendance"]:
        reader.control("checkbox", name).check()
    start = np.array([80, -2, 5.5, -70])
    for name, value in zip(["Baseline", "Studied", "Slept", "Attendance"], start, strict=True):
        reader.slide(name, value)
    raw, scores = CLASS[COLUMNS[:3]], CLASS["score"]
    scaled = (raw - raw.mean(axis=0)) / raw.std(axis=0)
    start = [start[0] + raw.mean(axis=0) @ start[1:], *(start[1:] * raw.std(axis=0))]

    reader.press("Walk downhill")
    for weights in walk(scaled, scores, 0.25, 4, start)[1:]:
        assert reader.number("Error") == rounded(error_of(weights, scaled, scores), 1)
        assert not reader.met
        clock.run_for(110)
    clock.run_for(10_000)
    best = np.linalg.lstsq(with_ones(raw), scores)[0]
    lowest = reader.number("Error")
    assert lowest == rounded(error_of(best, raw, scores), 1)
    assert reader.met

    reader.control("checkbox", "Student number").check()
    reader.press("Walk downhill")
    clock.run_for(10_000)
    assert 0 <= lowest - reader.number("Error") < 0.02 * lowest


def test_the_manuals_pendulum(visit):
    reader = visit("index")
    for _ in range(10):
        assert not reader.met
        reader.control("slider", "Length").press("ArrowRight")
    assert reader.setting("Length") == 1
    assert reader.number("One swing") == rounded(2 * np.pi / np.sqrt(9.81), 2)
    assert reader.met


def test_the_manuals_seesaw(visit):
    reader = visit("index", which=1)
    reader.slide("Ada, 20 kg", -3)
    assert (reader.readout("Turning effect"), reader.readout("It")) == ("+20 kg m", "tips")
    reader.press("Let Ben work it out")
    assert (reader.setting("Ben, 40 kg"), reader.readout("It")) == (1.5, "balances")
    assert reader.met
