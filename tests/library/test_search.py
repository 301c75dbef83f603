"""Every search finds what a full sort finds, and so gives the same estimates."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from library.reference import LAYOUTS, lattice, shared_weights, use_search
from neighborlab import KNNRegressor, loo_table, neighbor_table
from neighborlab.search.box_tree import BoxTree
from neighborlab.search.candidates import Candidates
from neighborlab.search.line import Line
from neighborlab.search.product import Product
from neighborlab.search.scan import Scan

SEARCHES = [(Line, 1), (Scan, 3), (BoxTree, 2), (BoxTree, 4), (Product, 3), (Product, 20)]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(("search", "d"), SEARCHES)
def test_a_search_finds_the_distances_of_a_full_sort(search, d, layout):
    for n, k in [(1, 1), (33, 33), (700, 1), (700, 40)]:
        rows = LAYOUTS[layout](np.random.default_rng(n), (n + 12, d))
        X, Q = rows[:n], np.vstack([rows[n - 1 :], rows[:2] * 1e3 - 7])
        squares = ((Q[:, None] - X) ** 2).sum(axis=2)
        index, found = search(X).nearest(Q, k)
        assert_allclose(found, np.sort(squares)[:, :k], rtol=1e-13)
        assert_allclose(np.take_along_axis(squares, index, axis=1), found, rtol=1e-13)
        assert np.diff(np.sort(index)).all()


@pytest.mark.parametrize("layout", ["uniform", "tight clusters", "lattice"])
@pytest.mark.parametrize("search", [BoxTree, Product])
def test_a_search_of_more_points_than_one_block_holds(search, layout):
    X = LAYOUTS[layout](np.random.default_rng(0), (17_000, 5))
    Q = X[:150] + 1e-9
    assert_allclose(search(X).nearest(Q, 9)[1], Scan(X).nearest(Q, 9)[1], rtol=1e-13)


@pytest.mark.parametrize(("search", "d"), SEARCHES)
def test_tied_rows_share_weight_whichever_search_proposed_them(search, d, monkeypatch):
    use_search(monkeypatch, search)
    (X, y), (Q, _) = lattice(300, d, levels=5), lattice(9, d, seed=1, levels=5)
    for k in (1, 6, 50):
        expected = [shared_weights(X, query + 0.5, np.full(k, 1 / k)) for query in Q]
        # Tenths are not exact in binary, so these ties must survive rounding.
        model = KNNRegressor(k).fit(X / 10 + 3, y)
        assert_allclose(model.linear_weights(Q / 10 + 3.05), expected, atol=1e-12)


@pytest.mark.parametrize("standardize", [False, True])
def test_many_queries_among_ties_get_what_each_gets_alone(standardize):
    (X, y), (Q, _) = lattice(1500, 4, levels=7), lattice(1100, 4, seed=1, levels=7)
    model = KNNRegressor(5, standardize=standardize).fit(X / 10, y)
    alone = [model.predict([query])[0] for query in Q[::20] / 10]
    assert_allclose(model.predict(Q / 10)[::20], alone)


@pytest.mark.parametrize(("directions", "expected"), [(2, True), (12, False)])
def test_a_tree_is_for_points_that_vary_in_few_directions(directions, expected):
    random = np.random.default_rng(0)
    X = random.normal(size=(5000, directions)) @ random.normal(size=(directions, 12))
    assert (Candidates(X)._quickest(1000, 10) is not Product) == expected


@pytest.mark.parametrize("d", [1, 3])
def test_many_queries_come_back_in_their_own_order(d):
    random = np.random.default_rng(0)
    X, Q = random.random((40, d)), random.normal(size=(5000, d))
    nearest = ((Q[:, None] - X) ** 2).sum(axis=2).argmin(axis=1)
    assert_array_equal(KNNRegressor(1).fit(X, np.arange(40)).predict(Q), nearest)


def test_a_table_completes_the_tie_that_its_last_rank_cuts():
    table = neighbor_table([[0, 0], [1, 0], [0, 1], [-1, 0], [0, -1], [2, 0]], [[0, 0]], ranks=2)
    assert sorted(table.index[0]) == [0, 1, 2, 3, 4]
    assert table.group.tolist() == [[0, 1, 1, 1, 1]]


def test_leave_one_out_removes_the_row_itself_and_not_its_twin():
    assert loo_table([[4], [4], [9]], ranks=1).index[:2, 0].tolist() == [1, 0]


def test_near_ties_do_not_chain():
    X = 1 + np.arange(200.0)[:, None] * 2**-52
    assert 1 < neighbor_table(X, [[0]], ranks=1).group_size[0, 0] < 20


@pytest.mark.parametrize("standardize", [False, True])
def test_a_column_of_microsecond_timestamps_does_not_tie_the_others(standardize):
    X = np.column_stack([np.full(5, 1.7e15), [0, 0.1, 0.2, 0.3, 0.4]])
    model = KNNRegressor(1, standardize=standardize).fit(X, np.arange(5))
    assert model.predict([[1.7e15, 0.29]]) == 3


def test_standardizing_keeps_small_values_apart_beside_huge_ones():
    X = np.concatenate([np.arange(20) * 1e-9, 1e9 + np.arange(100)])[:, None]
    model = KNNRegressor(1, standardize=True).fit(X, np.arange(120))
    assert_array_equal(model.predict(X[:20] + 2e-10), np.arange(20))


def test_a_query_too_far_to_tell_the_rows_apart_gets_their_mean():
    X, y = lattice(200, 2, levels=30)
    assert KNNRegressor(3).fit(X, y).predict([[1e100, 0]]) == pytest.approx(y.mean())
