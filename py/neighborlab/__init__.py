"""Nearest-neighbor regression: k-NN, bagged, two-scale and local linear.

Every estimator is one pipeline: search -> neighbor table -> weights -> weighted sum.
The estimators run it for you; its steps are public too, for reusing one table many times.

>>> import numpy as np
>>> X, y = np.array([[0.0], [1.0], [5.0]]), np.array([2.0, 4.0, 9.0])
>>> table = neighbor_table(X, [[0.5]])
>>> weights = table.share(bnn_weights(table.n, 2))
>>> table.weighted_sum(weights, y)
array([3.])
>>> table.by_row(weights)
array([[0.5, 0.5, 0. ]])
>>> knn_for_every_k(table, y)
array([[3., 3., 5.]])
"""

from typing import TYPE_CHECKING

from neighborlab.estimators.base import Explanation, NeighborRegressor, fit_together
from neighborlab.estimators.regressors import (
    BNNRegressor,
    KNNRegressor,
    LocalLinearRegressor,
    TwoScaleRegressor,
)
from neighborlab.neighbors import NeighborTable
from neighborlab.search import loo_table, neighbor_table
from neighborlab.weights import (
    bnn_weights,
    distance_weights,
    knn_for_every_k,
    two_scale_coefficients,
    two_scale_weights,
    uniform_weights,
)

if TYPE_CHECKING:
    from neighborlab.tables import read_table

__all__ = [
    "BNNRegressor",
    "Explanation",
    "KNNRegressor",
    "LocalLinearRegressor",
    "NeighborRegressor",
    "NeighborTable",
    "TwoScaleRegressor",
    "bnn_weights",
    "distance_weights",
    "fit_together",
    "knn_for_every_k",
    "loo_table",
    "neighbor_table",
    "read_table",
    "two_scale_coefficients",
    "two_scale_weights",
    "uniform_weights",
]


def __getattr__(name: str) -> object:
    # The lessons' runtime leaves the table reader out, so it loads on first use.
    if name == "read_table":
        from neighborlab.tables import read_table

        return read_table
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
