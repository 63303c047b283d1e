"""The story's figures come from real training, on a draw that is typical where it matters."""

from importlib.resources import files

import numpy as np
import pytest

from lessons import datasets
from lessons.datasets import GUESSES, SEVEN, TEN, THRESHOLD, TWELVE
from lessons.descent import descend
from lessons.draw import search, worlds
from lessons.scaling import standard_scale
from lessons.scoring import accuracy, confusion
from lessons.training import train


def trained(records, factors, passes=30, batches=1):
    return train(records, factors, "sickness", guesses=GUESSES, passes=passes, batches=batches)


def scored(model, patients):
    return accuracy(model.predict(patients) > THRESHOLD, patients["sickness"] > THRESHOLD)


def test_the_search_gives_the_frozen_files(tmp_path):
    search.write(search.search(), tmp_path)
    frozen = {f.name: f.read_text("utf-8") for f in (files("lessons") / "data").iterdir()}
    del frozen["penguins.csv"]
    assert {path.name: path.read_text("utf-8") for path in tmp_path.iterdir()} == frozen


def test_patients_are_numbered_once_in_order_and_never_score_below_zero():
    tables = [datasets.four_villages(), datasets.later_patients(), datasets.queue()]
    assert [len(table) for table in [datasets.first_village(), *tables]] == [214, 641, 1000, 50]
    assert np.concatenate([table["number"] for table in tables]).tolist() == list(range(1, 1692))
    assert min(table["sickness"].min() for table in tables) >= 0


@pytest.mark.parametrize("stick", [[0, 0], [1.2, 0.06]])
def test_the_stick_settles_in_ten_passes(stick):
    village = datasets.first_village()
    scale = standard_scale(village["age"])
    ages, start = scale.apply(village["age"]), scale.scaled_weights(stick)
    descent = descend(ages, village["sickness"], start=start, step_size=0.6, passes=10)
    baseline, angle = scale.raw_weights(descent.weights)
    assert (round(baseline, 2), round(angle, 3)) == (1.35, 0.058)


def test_seven_factors_then_twelve_then_ten():
    seven, records = trained(datasets.first_village(), SEVEN), datasets.four_villages()
    models = [seven.after(1), seven.after(10), seven, trained(records, TWELVE)]
    models.append(trained(records, TEN))
    later = datasets.later_patients()
    assert [round(100 * scored(model, later)) for model in models] == [58, 74, 82, 79, 84]


def test_the_queue():
    model, queue = trained(datasets.four_villages(), TEN, passes=50, batches=3), datasets.queue()
    counts = confusion(model.predict(queue) > THRESHOLD, queue["sickness"] > THRESHOLD)
    assert counts._asdict() == {"caught": 39, "missed": 4, "false_alarms": 2, "cleared": 5}


@pytest.mark.parametrize(
    ("column", "edges", "digits", "means"),
    [
        ("slept", datasets.SLEEP_EDGES, 1, [4.0, 7.1, 9.5]),
        ("attendance", datasets.ATTENDANCE_EDGES, 2, [0.56, 0.74, 0.90]),
    ],
)
def test_the_class_has_its_group_means(column, edges, digits, means):
    values = datasets.students()[column]
    groups = np.digitize(values, edges)
    assert len(values) == 40
    assert [round(values[groups == group].mean(), digits) for group in range(3)] == means


@pytest.mark.parametrize("number", [0, 1, 500, 999])
def test_the_quick_road_through_a_world_agrees_with_real_training(number):
    records, later = worlds.world(number)
    assert worlds.experiments(records, later) == {
        name: scored(trained(records.rows(slice(rows)), factors, passes), later)
        for name, (factors, rows, passes) in worlds.EXPERIMENTS.items()
    }


def test_the_lesson_holds_in_unchosen_worlds():
    results = worlds.many_worlds(1000)
    twelve, seven, ten = results[["twelve", "seven", "ten"]].T
    assert np.mean(twelve < ten) >= 0.95
    assert np.mean((twelve < seven) & (seven < ten)) >= 0.75
    assert np.mean(results["ten and roof"] > ten) > 0.5
