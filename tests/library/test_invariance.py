"""Shuffling, shifting and rescaling the data change results only as the mathematics says."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from library.reference import FIXED, TUNED, fresh, lattice, smooth
from neighborlab import BNNRegressor, KNNRegressor

few = settings(max_examples=25)
models = st.sampled_from([*FIXED, *TUNED])
shifts = st.sampled_from([0, -0.7, 12.3, 1e4])
factors = st.sampled_from([1e-30, 0.1, 2.54, -3, 1e30])


@st.composite
def problems(draw):
    """Training rows, responses and queries: tie-free, or with repeated rows and ties."""
    n, d, seed = draw(st.integers(20, 60)), draw(st.integers(1, 4)), draw(st.integers(0, 999))
    X, y = draw(st.sampled_from([smooth, lattice]))(n + 5, d, seed)
    return X[5:], y[5:], X[:8]


def results(model, X, y, Q):
    """Everything that is in the units of y."""
    model = fresh(model).fit(X, y)
    intervals = *model.confidence_interval(Q), *model.prediction_interval(Q)
    return np.array([model.predict(Q), model.predict(Q) + model.standard_error(Q), *intervals])


def assert_same(actual, expected):
    assert_allclose(actual, expected, rtol=1e-6, atol=1e-6)


@few
@given(models, problems(), st.booleans(), st.integers(0, 999))
def test_the_order_of_rows_and_columns_changes_nothing(model, problem, standardize, seed):
    (X, y, Q), model = problem, fresh(model, standardize=standardize)
    rows, columns = map(np.random.default_rng(seed).permutation, X.shape)
    shuffled = results(model, X[rows][:, columns], y[rows], Q[::-1, columns])
    assert_same(shuffled[:, ::-1], results(model, X, y, Q))


@few
@given(models, problems(), shifts, factors)
def test_a_shift_and_one_unit_for_all_features_change_nothing(model, problem, shift, factor):
    X, y, Q = problem
    moved = results(model, (X + shift) * factor, y, (Q + shift) * factor)
    assert_same(moved, results(model, X, y, Q))


@few
@given(models, problems(), st.data())
def test_standardized_features_may_each_have_any_unit(model, problem, data):
    (X, y, Q), model = problem, fresh(model, standardize=True)
    shift, factor = np.transpose([data.draw(st.tuples(shifts, factors)) for _ in X.T])
    moved = results(model, (X + shift) * factor, y, (Q + shift) * factor)
    assert_same(moved, results(model, X, y, Q))


@few
@given(models, problems(), shifts, factors.map(abs))
def test_results_follow_a_shift_and_a_unit_of_the_responses(model, problem, shift, factor):
    X, y, Q = problem
    moved = results(model, X, (y + shift) * factor, Q)
    assert_same(moved / factor - shift, results(model, X, y, Q))


@given(models, problems())
def test_a_prediction_is_the_weighted_sum_that_explains_it(model, problem):
    X, y, Q = problem
    model = fresh(model).fit(X, y)
    assert_same(model.linear_weights(Q).sum(axis=1), 1)
    for query, value, why in zip(Q, model.predict(Q), model.explain(Q), strict=True):
        assert_same(why.weights @ y[why.rows], value)
        assert_same(why.distances, np.sort(np.linalg.norm(X[why.rows] - query, axis=1)))


@few
@given(st.sampled_from(FIXED), problems())
def test_several_responses_are_predicted_as_each_alone(model, problem):
    X, y, Q = problem
    Y = np.column_stack([y, X[:, 0] - y**2])
    together = fresh(model).fit(X, Y)
    for j, column in enumerate(Y.T):
        alone = fresh(model).fit(X, column)
        assert_same(together.predict(Q)[:, j], alone.predict(Q))
        assert_same(together.loo_predict()[:, j], alone.loo_predict())
        assert_same(together.prediction_interval(Q)[0][:, j], alone.prediction_interval(Q)[0])


@pytest.mark.parametrize("model", [KNNRegressor("auto"), BNNRegressor("local")], ids=repr)
def test_no_response_outweighs_another_in_tuning_by_its_unit(model):
    X, y = smooth(80, 2)
    Y = np.column_stack([y, np.sin(20 * X[:, 1])])
    chosen = [fresh(model).fit(X, Y * unit).chosen(X).tolist() for unit in ([1e6, 1], [1, 1e6])]
    assert chosen[0] == chosen[1]


def test_changing_the_arrays_after_a_fit_does_not_change_the_model():
    X, y = smooth(30, 2)
    model, Q = KNNRegressor().fit(X, y), X.copy()
    expected = fresh(model).fit(X, y).predict(Q)
    X[:], y[:] = 0, 0
    assert_same(model.predict(Q), expected)
