"""The model and its descent, against finite differences and scikit-learn."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.datasets import load_diabetes, load_wine
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_squared_error

from lessons import datasets
from lessons.descent import combined_gradient, descend, gradient, split
from lessons.model import misses, predict, squared_error
from lessons.scaling import standard_scale


@st.composite
def problems(draw):
    rng = np.random.default_rng(draw(st.integers(0, 2**32 - 1)))
    rows, factors = draw(st.integers(1, 30)), draw(st.integers(1, 5))
    return rng.normal(size=factors + 1), rng.normal(size=(rows, factors)), rng.normal(size=rows)


def largest_safe_step(inputs):
    design = np.column_stack([np.ones(len(inputs)), inputs])
    return 2 / np.linalg.eigvalsh(design.T @ design / len(design)).max()


def test_a_sum_worked_on_paper():
    predictions = predict([1, 2, -3], [[10, 1], [0, 2]])
    assert predictions.tolist() == [18, -5]
    assert misses(predictions, [15, -4]).tolist() == [3, -1]
    assert squared_error(predictions, [15, -4]) == 5


def test_a_flat_list_or_a_lone_number_is_one_factor():
    assert predict([1, 2], [0, 10]).tolist() == [1, 21]
    assert predict([1, 2], 10).tolist() == [21]


def test_whole_numbers_do_not_overflow():
    big = np.array([100_000], dtype=np.int32)
    assert squared_error(big, -big) == 4e10


@given(problems())
def test_the_gradient_matches_finite_differences(problem):
    weights, inputs, truth = problem

    def half_error(at):
        return mean_squared_error(truth, at[0] + inputs @ at[1:]) / 2

    slopes = [
        (half_error(weights + step) - half_error(weights - step)) / 2e-4
        for step in 1e-4 * np.eye(len(weights))
    ]
    assert gradient(weights, inputs, truth) == pytest.approx(slopes, abs=1e-7)


@given(problems(), st.data())
def test_any_number_of_batches_combines_to_the_whole(problem, data):
    weights, inputs, truth = problem
    batches = split(inputs, truth, data.draw(st.integers(1, len(truth))))
    assert np.array_equal(np.vstack([rows for rows, _ in batches]), inputs)
    assert combined_gradient(weights, batches) == pytest.approx(gradient(weights, inputs, truth))


@settings(max_examples=40)
@given(problems(), st.floats(0.01, 0.99))
def test_a_safe_step_is_never_refused_and_goes_downhill(problem, share):
    start, inputs, truth = problem
    step_size = share * largest_safe_step(inputs)
    descent = descend(inputs, truth, start=start, step_size=step_size, passes=60)
    assert descent.path.shape == (61, len(start))
    assert np.array_equal(descent.path[0], start)
    assert np.all(np.diff(descent.errors) < 1e-12)
    assert descent.errors[-1] == squared_error(predict(descent.weights, inputs), truth)


@settings(max_examples=40)
@given(problems(), st.floats(1.2, 1e6))
def test_an_unsafe_step_is_refused(problem, share):
    start, inputs, truth = problem
    with pytest.raises(ValueError, match="will explode"):
        descend(inputs, truth, start=start, step_size=share * largest_safe_step(inputs), passes=200)


@pytest.mark.parametrize("load", [lambda: load_diabetes(scaled=False), load_wine])
def test_settled_weights_match_scikit_learn_on_real_data(load):
    data = load()
    scale = standard_scale(data.data)
    descent = descend(scale.apply(data.data), data.target, step_size=0.4, passes=5000)
    fit = LinearRegression().fit(data.data, data.target)
    assert scale.raw_weights(descent.weights) == pytest.approx([fit.intercept_, *fit.coef_], 1e-5)


def test_a_perfect_fit_is_not_mistaken_for_an_explosion():
    inputs = np.linspace(-1, 1, 7)
    descent = descend(inputs, 1e9 + 0.3 * inputs, step_size=1.5, passes=500)
    assert descent.weights == pytest.approx([1e9, 0.3], abs=1e-5)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("step_size", [0.001, 1, 1e150, 1e308])
def test_an_explosion_can_be_watched_and_never_yields_nan(step_size):
    village = datasets.first_village()
    descent = descend(
        village["age"], village["sickness"], step_size=step_size, passes=4000, may_explode=True
    )
    assert 1 <= len(descent.path) == len(descent.errors) < 4001
    assert np.isfinite(descent.path).all()
    assert np.isfinite(descent.errors).all()
    assert np.all(np.diff(descent.errors) > 0)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: predict([1, 2], [[1, 2]]), "need 3 weights"),
        (lambda: predict([1, 2], [[1], [2, 3]]), "rows of equal length"),
        (lambda: predict([1, 2], ["old"]), "must be numbers"),
        (lambda: predict([1, 2], []), "no numbers in the inputs"),
        (lambda: predict([1, 2], np.ones((2, 2, 2))), "a row for each case"),
        (lambda: predict([1, 2], [5, None, 7]), "missing or infinite, at position 1"),
        (lambda: predict([np.inf, 2], [5]), "in the weights is missing"),
        (lambda: misses([1, 2, 3], [1]), "predictions has 3, truth has 1"),
        (lambda: misses([1, 2], [[1], [2]]), "one flat list"),
        (lambda: descend([1, 2], [1, np.nan], step_size=0.1, passes=1), "in the truth is missing"),
        (lambda: descend([1, 2], [1], step_size=0.1, passes=1), "inputs has 2, truth has 1"),
        (lambda: descend([1, 2], [1, 2], step_size=-1, passes=1), "zero or more"),
        (lambda: descend([1, 2], [1, 2], step_size=np.nan, passes=1), "zero or more"),
        (lambda: descend([1, 2], [1, 2], step_size=0.1, passes=-1), "zero or more"),
        (lambda: descend([1, 2], [1, 2], step_size=0.1, passes=1, start=[0]), "need 2 weights"),
        (lambda: split([1, 2], [1, 2], 3), "2 records cannot be cut into 3"),
    ],
)
def test_a_mistake_gets_a_plain_message(mistake, message):
    with pytest.raises(ValueError, match=message):
        mistake()
