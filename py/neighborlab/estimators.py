"""k-NN, bagged and two-scale regression: one pipeline, with different weights in the middle."""

from abc import ABC, abstractmethod
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from neighborlab.arrays import Floats, Ints
from neighborlab.neighbors import NeighborTable
from neighborlab.points import Points
from neighborlab.search import Search
from neighborlab.search.metric import Metric
from neighborlab.validation import as_count, as_features, as_responses, as_scales
from neighborlab.weights import (
    bnn_ranks,
    bnn_weights,
    distance_weights,
    two_scale_coefficients,
    uniform_weights,
)


class NeighborRegressor(ABC):
    standardize: bool

    @abstractmethod
    def _ranks(self, n: int) -> int: ...

    @abstractmethod
    def _by_rank(self, table: NeighborTable) -> Floats: ...

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        self._X = as_features(X).copy()
        self._y = as_responses(y, len(self._X)).copy()
        self._ranks(len(self._X))
        self._search = Search(Points.each_row(self._X), Metric(self._X, self.standardize))
        return self

    def predict(self, Q: ArrayLike) -> Floats:
        return self._predict(as_features(Q, "Q", self._X.shape[1]), None)

    def loo_predict(self) -> Floats:
        return self._predict(self._X, np.arange(len(self._X)))

    def _predict(self, Q: Floats, left_out: Ints | None) -> Floats:
        ranks = self._ranks(len(self._X) - (left_out is not None))
        result = np.empty((len(Q), *self._y.shape[1:]))
        for at, table in self._search.tables(Q, ranks, left_out):
            result[at] = table.weighted_sum(table.share(self._by_rank(table)), self._y)
        return result


class KNNRegressor(NeighborRegressor):
    def __init__(
        self, n_neighbors: int = 5, weights: str = "uniform", *, standardize: bool = False
    ) -> None:
        self.n_neighbors, self.weights, self.standardize = n_neighbors, weights, standardize

    def _ranks(self, n: int) -> int:
        return min(as_count(self.n_neighbors, "k", len(self._X)), n)

    def _by_rank(self, table: NeighborTable) -> Floats:
        k = table.ranks
        return uniform_weights(k) if self.weights == "uniform" else distance_weights(table, k)


class BNNRegressor(NeighborRegressor):
    def __init__(self, s: int, *, standardize: bool = False) -> None:
        self.s, self.standardize = s, standardize

    def _ranks(self, n: int) -> int:
        return bnn_ranks(n, min(as_count(self.s, "s", len(self._X)), n))

    def _by_rank(self, table: NeighborTable) -> Floats:
        return bnn_weights(table.n, min(self.s, table.n))


class TwoScaleRegressor(NeighborRegressor):
    def __init__(self, scales: tuple[int, int], *, standardize: bool = False) -> None:
        self.scales, self.standardize = scales, standardize

    def _ranks(self, n: int) -> int:
        return bnn_ranks(n, as_scales(*self.scales, len(self._X))[0])

    def _by_rank(self, table: NeighborTable) -> Floats:
        X, n, (s1, s2) = self._X, table.n, self.scales
        d = int(((X.min(axis=0) < X) & (X.max(axis=0) > X)).any(axis=0).sum())
        a1, a2 = two_scale_coefficients(s1, s2, max(d, 1))
        return a1 * bnn_weights(n, s1) + a2 * bnn_weights(n, min(s2, n))
