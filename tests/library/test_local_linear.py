import numpy as np
import pytest
from numpy.testing import assert_allclose

from library.reference import binomial_weights, lattice, shared_weights, smooth
from neighborlab import BNNRegressor, LocalLinearRegressor


@pytest.mark.parametrize("data", [smooth, lattice])
@pytest.mark.parametrize("s", [1, 4])
def test_estimate_and_error_equal_weighted_least_squares_with_hc3(data, s):
    (X, y), (Q, _) = data(60, 2), data(5, 2, seed=1)
    model = LocalLinearRegressor(s).fit(X, y)
    for query, value, error in zip(Q, model.predict(Q), model.standard_error(Q), strict=True):
        design = np.column_stack([np.ones(60), X - query])
        weighted = design.T * shared_weights(X, query, binomial_weights(60, s))
        solver = np.linalg.solve(weighted @ design, weighted)
        hat = design @ solver
        assert value == pytest.approx(solver[0] @ y)
        assert error == pytest.approx(
            np.linalg.norm(solver[0] * (y - hat @ y) / (1 - np.diag(hat)))
        )


@pytest.mark.parametrize("s", [1, 10, "auto", "local"])
def test_planes_are_exact_at_the_edges_too(s):
    X, _ = smooth(150, 3)
    Q, slopes = np.array([[0, 0, 0], [1.1, 0.5, -0.1], [0.5, 0.5, 0.5]]), np.array([2, -3, 0.5])
    assert_allclose(LocalLinearRegressor(s).fit(X, X @ slopes + 7).predict(Q), Q @ slopes + 7)


@pytest.mark.parametrize("s", [1, 6])
def test_constant_and_repeated_columns_change_nothing(s):
    X, y = smooth(50, 1)
    Q = np.array([[0.0], [0.4]])

    def padded(rows):
        return np.column_stack([rows, rows, np.full(len(rows), 0.1)])

    expected = LocalLinearRegressor(s).fit(X, y).predict(Q)
    assert_allclose(LocalLinearRegressor(s).fit(padded(X), y).predict(padded(Q)), expected)


def test_neighbors_that_span_nothing_give_their_average():
    X, y = np.full((8, 2), 0.3), np.arange(8.0)
    assert_allclose(LocalLinearRegressor(3).fit(X, y).predict([[0.3, 0.3], [5, -2]]), 3.5)
    X, y = smooth(20, 2)
    assert_allclose(
        LocalLinearRegressor(20).fit(X, y).predict(X + 0.01),
        BNNRegressor(20).fit(X, y).predict(X + 0.01),
    )


@pytest.mark.parametrize("s", [1, 5, 40])
def test_far_queries_fall_back_to_the_average(s):
    X, y = smooth(80, 2)
    far = [[1e7, 1e7], [-1e12, 3e11]]
    expected = BNNRegressor(s).fit(X, y).predict(far)
    assert_allclose(LocalLinearRegressor(s).fit(X, y).predict(far), expected, atol=1e-2)


def test_a_full_set_of_indicators_stays_near_the_responses():
    X, y = smooth(200, 2)
    category = np.arange(200) % 3
    X, y = np.column_stack([X, np.eye(3)[category]]), y + 2 * category
    residuals = y - LocalLinearRegressor(standardize=True).fit(X, y).loo_predict()
    assert residuals.std() < 0.4
    assert np.abs(residuals).max() < 1.5
