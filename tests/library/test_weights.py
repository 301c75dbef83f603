from itertools import combinations

import numpy as np
import pytest
from numpy.testing import assert_allclose

from library.reference import binomial_weights, lattice, shared_weights, smooth
from neighborlab import (
    BNNRegressor,
    KNNRegressor,
    TwoScaleRegressor,
    bnn_weights,
    distance_weights,
    knn_for_every_k,
    loo_table,
    neighbor_table,
    two_scale_weights,
    uniform_weights,
)


@pytest.mark.parametrize(("n", "s"), [(1, 1), (9, 1), (9, 4), (9, 9), (1100, 550)])
def test_bnn_weights_are_ratios_of_binomials(n, s):
    assert_allclose(bnn_weights(n, s), binomial_weights(n, s), rtol=1e-11, atol=1e-300)


def test_a_million_bnn_weights_have_the_expected_rank():
    n, s = 10**6, 300
    assert bnn_weights(n, s) @ np.arange(1, n + 1) == pytest.approx((n + 1) / (s + 1))


def test_two_scale_weights_cancel_the_bias_at_the_scales_given():
    weights, small, large = two_scale_weights(30, 3, 10, 4), bnn_weights(30, 3), bnn_weights(30, 10)
    a1, a2 = np.linalg.lstsq(np.transpose([small, large]), weights)[0]
    assert a1 + a2 == pytest.approx(1)
    assert a1 * 3**-0.5 + a2 * 10**-0.5 == pytest.approx(0, abs=1e-12)


@pytest.mark.parametrize("data", [smooth, lattice])
@pytest.mark.parametrize("s", [1, 2, 5, 9])
def test_bnn_equals_enumeration_of_all_subsamples(data, s):
    (X, y), (Q, _) = data(9, 2), data(5, 2, seed=1)
    squares = ((Q[:, None] - X) ** 2).sum(axis=2)
    subsets = np.array(list(combinations(range(9), s)))
    nearest = squares[:, subsets] == squares[:, subsets].min(axis=2, keepdims=True)
    expected = ((nearest * y[subsets]).sum(axis=2) / nearest.sum(axis=2)).mean(axis=1)
    assert_allclose(BNNRegressor(s).fit(X, y).predict(Q), expected)


@pytest.mark.parametrize("data", [smooth, lattice])
def test_a_few_ranks_give_the_sum_over_all_rows(data):
    (X, y), (Q, _) = data(600, 3), data(4, 3, seed=1)
    expected = [shared_weights(X, query, binomial_weights(600, 200)) @ y for query in Q]
    assert_allclose(BNNRegressor(200).fit(X, y).predict(Q), expected, rtol=1e-13)


def test_two_scale_does_not_count_indicator_or_constant_columns():
    X, y = smooth(40, 2)
    X = np.column_stack([X, X[:, 0] > 0.5, np.full(40, 0.1)])
    expected = shared_weights(X, X[0] + 0.01, two_scale_weights(40, 3, 9, d=2)) @ y
    assert TwoScaleRegressor((3, 9)).fit(X, y).predict(X[:1] + 0.01) == pytest.approx(expected)


@pytest.mark.parametrize("data", [smooth, lattice])
@pytest.mark.parametrize("weighting", ["uniform", "distance"])
def test_one_table_serves_every_k(data, weighting):
    (X, y), (Q, _) = data(20, 2), data(6, 2, seed=1)
    table, loo = neighbor_table(X, Q), loo_table(X)
    for k in (1, 2, 7, 19):
        model = KNNRegressor(k, weighting).fit(X, y)
        by_rank = uniform_weights(k) if weighting == "uniform" else distance_weights(table, k)
        assert_allclose(table.by_row(table.share(by_rank)) @ y, model.predict(Q))
        assert_allclose(knn_for_every_k(table, y, weighting)[:, k - 1], model.predict(Q))
        assert_allclose(knn_for_every_k(loo, y, weighting)[:, k - 1], model.loo_predict())


def test_weights_that_outrun_the_table_are_refused():
    X, _ = smooth(20, 1)
    with pytest.raises(ValueError, match="past the table's 5 ranks"):
        neighbor_table(X, X, ranks=5).share(bnn_weights(20, 2))
