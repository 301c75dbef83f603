"""Bad input raises a ValueError that names the cause."""

from datetime import date

import numpy as np
import pytest

from library.reference import FIXED, TUNED, fresh, smooth
from neighborlab import (
    BNNRegressor,
    KNNRegressor,
    LocalLinearRegressor,
    TwoScaleRegressor,
    bnn_weights,
    distance_weights,
    fit_together,
    knn_for_every_k,
    loo_table,
    neighbor_table,
    two_scale_coefficients,
    two_scale_weights,
    uniform_weights,
)

X, y = smooth(10, 2)
FITTED = BNNRegressor(3).fit(X, y)


def with_value(array, place, value):
    array = array.copy()
    array[place] = value
    return array


@pytest.mark.parametrize(
    ("features", "responses", "message"),
    [
        (X[:, 0], y, r"shape \(rows, features\), not \(10,\)"),
        (X[:0], y[:0], "0 row"),
        (X[:, :0], y, "0 feature"),
        ([[1, 2], [3]], [1, 2], "rows of equal length"),
        ([["tall"], ["short"]], [1, 2], "X must hold numbers.*tall"),
        (X + 1j, y, "Complex"),
        (np.arange(10).astype("datetime64[D]")[:, None], y, "convert dates"),
        (with_value(X, (7, 1), np.nan), y, r"X has a missing value \(NaN\) in row 7, column 1"),
        ([[1], [None]], [1, 2], "missing value .* row 1"),
        (with_value(X, (2, 0), -np.inf), y, r"too large a value \(-inf\) in row 2"),
        ([[1], [10**400]], [1, 2], "too large"),
        (X * 1e-200, y, "Rescale X"),
        (X, with_value(y, 4, np.nan), "y has a missing value .* row 4"),
        (X, y[1:], r"X has 10 rows, so y must have shape \(10,\), not \(9,\)"),
        ([[1, date(2020, 1, 1)], [2, date(2021, 1, 1)]], [1, 2], "convert dates"),
        ({"x": [1, 2]}, [1, 2], "data frame, not dict"),
        (X, y * 1e-170, "Rescale the responses"),
        (X, None, "y is None"),
    ],
)
def test_bad_data(features, responses, message):
    with pytest.raises(ValueError, match=message):
        KNNRegressor(1).fit(features, responses)


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (KNNRegressor(0), "k .*= 0 is out of range"),
        (KNNRegressor(11), "from 1 to n = 10"),
        (KNNRegressor(2.5), "whole number, not 2.5"),
        (KNNRegressor(True), "whole number"),
        (KNNRegressor("best"), "'best' is unknown"),
        (KNNRegressor(2, "gaussian"), "weights must be"),
        (KNNRegressor(2, standardize="no"), "standardize must be True or False"),
        (BNNRegressor(11), "s = 11 is out of range"),
        (LocalLinearRegressor(-1), "s = -1 is out of range"),
        (TwoScaleRegressor((4, 4)), "s1 = 4 must be less than s2 = 4"),
        (TwoScaleRegressor((4, 11)), "s2 = 11 is out of range"),
        (TwoScaleRegressor(4), "must be a pair"),
    ],
    ids=str,
)
def test_bad_parameters(model, message):
    with pytest.raises(ValueError, match=message):
        model.fit(X, y)


BAD_CALLS = {
    "not fitted yet": lambda: BNNRegressor().predict(X),
    "has 1 features, but BNNRegressor is expecting 2": lambda: FITTED.predict(X[:, :1]),
    "missing value": lambda: FITTED.predict([[0, np.nan]]),
    "level = 95 must be between 0 and 1": lambda: FITTED.confidence_interval(X, 95),
    "level = '95%' must be": lambda: FITTED.prediction_interval(X, "95%"),
    "method must be": lambda: FITTED.standard_error(X, "guess"),
    "replicates = 1 ": lambda: FITTED.standard_error(X, "bootstrap", replicates=1),
    "replicates = 2.5 ": lambda: FITTED.standard_error(X, "bootstrap", replicates=2.5),
    "y has 2 responses": lambda: FITTED.score(X, X),
    "no parameter 'k'": lambda: KNNRegressor().set_params(k=3),
    "needs at least 2 rows": lambda: BNNRegressor().fit(X[:1], y[:1]),
    "at least 2 training rows": lambda: BNNRegressor(1).fit(X[:1], y[:1]).loo_predict(),
    "standard deviations from the data": lambda: (
        KNNRegressor(standardize=True).fit(X * 1e-200, y).predict([[1e140, 0]])
    ),
    "same `standardize`": lambda: list(
        fit_together([BNNRegressor(), BNNRegressor(standardize=True)], X, y)
    ),
    "s = 6 is out of range": lambda: bnn_weights(5, 6),
    "n must be a whole number": lambda: bnn_weights(5.5, 2),
    "k = 0 is out of range": lambda: uniform_weights(0),
    "s1 = 3 must be less": lambda: two_scale_weights(5, 3, 2, 1),
    "d = 0 must be at least 1": lambda: two_scale_weights(5, 1, 2, 0),
    "seed = 1.5 ": lambda: FITTED.standard_error(X, "bootstrap", seed=1.5),
    "needs at least one row": lambda: FITTED.score(X[:0], y[:0]),
    "s1 = 2 must be less": lambda: two_scale_coefficients(2, 2, 1),
    "k = 4 reaches past": lambda: distance_weights(neighbor_table(X, X, 3), 4),
    "not 'Uniform'": lambda: knn_for_every_k(neighbor_table(X, X), y, "Uniform"),
    "y must have shape": lambda: knn_for_every_k(neighbor_table(X[:5], X), y),
    "Leave-one-out needs": lambda: loo_table(X[:1]),
    "ranks = 11 is out of range": lambda: neighbor_table(X, X, 11),
}


@pytest.mark.parametrize("message", BAD_CALLS)
def test_bad_calls(message):
    with pytest.raises(ValueError, match=message):
        BAD_CALLS[message]()


@pytest.mark.parametrize("model", [*FIXED, *TUNED], ids=repr)
def test_no_queries_give_no_results(model):
    model = fresh(model).fit(*smooth(20, 2))
    found = model.predict(X[:0]), *model.confidence_interval(X[:0]), model.standard_error(X[:0])
    assert np.shape([*found, *model.prediction_interval(X[:0])]) == (6, 0)
    assert model.jackknife_estimates(X[:0]).shape == (0, 20)


def test_a_constant_response_scores_one_if_met_and_otherwise_zero():
    rows, constant = smooth(24, 2)[0], np.full(24, 0.1)
    assert BNNRegressor(3).fit(rows, constant).score(rows, constant) == 1
    assert FITTED.score(rows, constant) == 0


def test_a_table_takes_responses_as_a_list_of_whole_numbers():
    table = neighbor_table([[-1], [1], [5]], [[0]])
    assert knn_for_every_k(table, [1, 2, 6]).tolist() == [[1.5, 1.5, 3]]
    assert table.ranked(np.array([1, 2, 6])).tolist() == [[1.5, 1.5, 6]]


def test_a_table_of_no_queries_is_empty():
    assert neighbor_table(X, X[:0], 3).index.shape == (0, 3)


@pytest.mark.parametrize("model", TUNED, ids=repr)
@pytest.mark.parametrize("rows", [[[0], [1]], [[1], [1]], [[0, 5], [0, 5], [1, 5]]], ids=str)
def test_the_smallest_samples_give_finite_results(model, rows):
    model = fresh(model, standardize=True).fit(rows, y[: len(rows)])
    assert np.isfinite([model.loo_predict(), *model.confidence_interval(rows)]).all()
