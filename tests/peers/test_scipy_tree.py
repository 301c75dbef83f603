import numpy as np
import pytest
from numpy.testing import assert_allclose

from library.reference import LAYOUTS, use_search
from neighborlab import BNNRegressor, KNNRegressor
from neighborlab.search.box_tree import BoxTree
from neighborlab.search.product import Product
from neighborlab.search.scipy_tree import SciPyTree


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("standardize", [False, True])
def test_scipys_tree_and_the_numpy_searches_give_the_same_estimates(
    layout, standardize, monkeypatch
):
    random = np.random.default_rng(0)
    rows, y = LAYOUTS[layout](random, (4600, 3)), random.normal(size=4500)
    models = KNNRegressor(7, standardize=standardize), BNNRegressor(900, standardize=standardize)
    estimates = []
    for search in (SciPyTree, BoxTree, Product):
        use_search(monkeypatch, search)
        estimates.append([model.fit(rows[:4500], y).predict(rows[4450:]) for model in models])
    assert_allclose(estimates[1:], [estimates[0]] * 2, atol=1e-12)
