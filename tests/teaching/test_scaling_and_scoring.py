"""Scales and yes-or-no scores, against scikit-learn."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import load_wine
from sklearn.metrics import accuracy_score, confusion_matrix
from sklearn.preprocessing import StandardScaler

from lessons.model import predict
from lessons.scaling import range_scale, standard_scale
from lessons.scoring import accuracy, confusion

WINE = load_wine().data


def test_new_rows_get_the_scale_of_the_training_rows():
    training, new = WINE[:100], WINE[100:]
    expected = StandardScaler().fit(training).transform(new)
    assert standard_scale(training).apply(new) == pytest.approx(expected)


def test_the_range_scale_centres_and_spans_two():
    assert range_scale([0, 0, 0, 8]).apply([0, 8, 10]).tolist() == [-0.5, 1.5, 2]


@pytest.mark.parametrize("learn", [standard_scale, range_scale])
@given(weights=st.lists(st.floats(-10, 10), min_size=14, max_size=14))
def test_weights_predict_the_same_on_either_scale(learn, weights):
    scale = learn(WINE)
    raw = scale.raw_weights(weights)
    assert predict(raw, WINE) == pytest.approx(predict(weights, scale.apply(WINE)), abs=1e-8)
    assert scale.scaled_weights(raw) == pytest.approx(weights, abs=1e-8)


@pytest.mark.parametrize("learn", [standard_scale, range_scale])
def test_a_constant_column_is_named(learn):
    with pytest.raises(ValueError, match=r"position 1 is 0\.1 in every row"):
        learn([[1, 0.1], [2, 0.1], [3, 0.1]])


def test_a_scale_refuses_other_columns():
    with pytest.raises(ValueError, match="for 13 columns, not 1"):
        standard_scale(WINE).apply(WINE[0])


@given(st.lists(st.tuples(st.booleans(), st.booleans()), min_size=1))
def test_counts_match_scikit_learn(cases):
    flagged, sick = zip(*cases, strict=True)
    expected = confusion_matrix(sick, flagged, labels=[True, False]).ravel()
    assert list(confusion(flagged, sick)) == expected.tolist()
    assert accuracy(flagged, sick) == pytest.approx(accuracy_score(sick, flagged))


@pytest.mark.parametrize(
    ("flagged", "sick", "message"),
    [
        ([4.2, 1.0], [True, False], "Compare scores with a threshold"),
        ([True], [True, False], "flagged has 1, sick has 2"),
        ([True], [np.nan], "missing"),
        ([], [], "no numbers"),
    ],
)
def test_a_mistake_gets_a_plain_message(flagged, sick, message):
    with pytest.raises(ValueError, match=message):
        accuracy(flagged, sick)
