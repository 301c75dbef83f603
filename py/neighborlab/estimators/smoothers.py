"""The middle step of the pipeline. A smoother is one method at one k or s: table -> weights."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

import numpy as np

from neighborlab.arrays import Floats, matrix_product
from neighborlab.estimators.planes import LocalPlane, local_terms
from neighborlab.estimators.resampling import jackknife_variance
from neighborlab.neighbors import NeighborTable
from neighborlab.points import Responses
from neighborlab.weights import (
    bnn_ranks,
    distance_weights,
    knn_for_every_k,
    leading_bnn_weights,
    two_scale_coefficients,
    uniform_weights,
)

# Predictions ignore the far ranks that together hold less weight than float64 can show.
ROUNDING = 1e-16
# Tuning ignores more, and so searches a quarter as far. Errors move by about this share.
TUNING_TAIL = 4e-5


class Smoother(ABC):
    """One method at one setting. On fewer rows than its k or s, it uses as many as there are."""

    degree = 0
    """Of the polynomial that it fits around the query: 0 for an average."""

    @property
    @abstractmethod
    def value(self) -> int | tuple[int, int]:
        """Its k, s or (s1, s2)."""

    @abstractmethod
    def ranks(self, n: int, tail: float = ROUNDING) -> int:
        """How many of n ranks hold all its weight but `tail`."""

    @abstractmethod
    def is_global(self, n: int) -> bool:
        """Whether it treats all n rows alike, and so needs no search."""

    @abstractmethod
    def weights(self, table: NeighborTable) -> Floats:
        """The weight l on each row of the table's columns: the estimate is Σ l·y."""

    @abstractmethod
    def variance(self, table: NeighborTable, y: Responses) -> Floats:
        """The estimate's variance; NaN where the neighbors are too few to show it."""

    @classmethod
    @abstractmethod
    def predict_each(cls, several: Sequence[Self], table: NeighborTable, y: Responses) -> Floats:
        """The estimates of several smoothers from one table. Shape (queries, smoothers)."""


@dataclass(frozen=True)
class KNN(Smoother):
    k: int
    weighting: str = "uniform"

    @property
    def value(self) -> int:
        return self.k

    def ranks(self, n: int, tail: float = ROUNDING) -> int:
        return min(self.k, n)

    def is_global(self, n: int) -> bool:
        return self.k >= n and self.weighting == "uniform"

    def weights(self, table: NeighborTable) -> Floats:
        k = self.ranks(table.n)
        uniform = self.weighting == "uniform"
        return table.share(uniform_weights(k) if uniform else distance_weights(table, k))

    def variance(self, table: NeighborTable, y: Responses) -> Floats:
        """The neighbors' sample variance over k, in a form that holds for shared weights too."""
        if self.k == 1 or self.weighting != "uniform":
            return np.full(len(table.index), np.nan)
        weights = self.weights(table)
        mean = table.weighted_sum(weights, y)[:, None]
        spread = (weights * table.squared_errors(y, mean, weights.shape[1])).sum(axis=1)
        squares = table.squared_weights(weights)
        return np.asarray(spread / (1 - squares) * squares)

    @classmethod
    def predict_each(cls, several: Sequence[Self], table: NeighborTable, y: Responses) -> Floats:
        every_k = knn_for_every_k(table, y, several[0].weighting)
        return every_k[:, [knn.ranks(table.n) - 1 for knn in several]]


class Bagged(Smoother):
    """An average whose weights depend on rank alone."""

    @abstractmethod
    def by_rank(self, n: int, ranks: int) -> Floats:
        """The weights of the first `ranks` of n ranks, scaled to sum to one."""

    def weights(self, table: NeighborTable) -> Floats:
        return table.share(self.by_rank(table.n, min(self.ranks(table.n), table.ranks)))

    def variance(self, table: NeighborTable, y: Responses) -> Floats:
        estimate = table.weighted_sum(self.weights(table), y)
        without_one = self.by_rank(table.n - 1, table.ranks - 1)
        return jackknife_variance(table, y, without_one, estimate)

    @classmethod
    def predict_each(cls, several: Sequence[Self], table: NeighborTable, y: Responses) -> Floats:
        return matrix_product(table.ranked(y), _stacked(tuple(several), table.n, table.ranks))


@lru_cache(4)
def _stacked(several: tuple[Bagged, ...], n: int, ranks: int) -> Floats:
    """Tuning asks for the same weights for each block of rows."""
    return np.stack([bagged.by_rank(n, ranks) for bagged in several])


@dataclass(frozen=True)
class BNN(Bagged):
    s: int

    @property
    def value(self) -> int:
        return self.s

    def ranks(self, n: int, tail: float = ROUNDING) -> int:
        return bnn_ranks(n, self.s, tail)

    def is_global(self, n: int) -> bool:
        return self.s == 1

    def by_rank(self, n: int, ranks: int) -> Floats:
        weights = leading_bnn_weights(n, min(self.s, n), ranks)
        return np.asarray(weights / weights.sum())


@dataclass(frozen=True)
class TwoScale(Bagged):
    s1: int
    s2: int
    d: int

    @property
    def value(self) -> tuple[int, int]:
        return self.s1, self.s2

    def ranks(self, n: int, tail: float = ROUNDING) -> int:
        return bnn_ranks(n, self.s1, tail)

    def is_global(self, n: int) -> bool:
        return False

    def by_rank(self, n: int, ranks: int) -> Floats:
        s1, s2 = min(self.s1, n), min(self.s2, n)
        # Leaving rows out can bring both scales down to n, where there is nothing to cancel.
        a1, a2 = two_scale_coefficients(s1, s2, self.d) if s1 < s2 else (0, 1)
        return a1 * BNN(s1).by_rank(n, ranks) + a2 * BNN(s2).by_rank(n, ranks)


@dataclass(frozen=True)
class LocalLinear(Smoother):
    """Least squares with BNN's weights. Degree 2 adds each feature's square."""

    s: int
    degree: int = 1
    tail: float = ROUNDING

    @property
    def value(self) -> int:
        return self.s

    def ranks(self, n: int, tail: float = ROUNDING) -> int:
        return bnn_ranks(n, self.s, max(tail, self.tail))

    def is_global(self, n: int) -> bool:
        return self.s == 1

    def weights(self, table: NeighborTable) -> Floats:
        return self._plane(table).weights()

    def variance(self, table: NeighborTable, y: Responses) -> Floats:
        return self._plane(table).sandwich_variance(y)

    @classmethod
    def predict_each(cls, several: Sequence[Self], table: NeighborTable, y: Responses) -> Floats:
        terms, estimates = local_terms(table, several[0].degree), []
        for each in several:
            kernel = BNN(each.s).by_rank(
                table.n, min(each.ranks(table.n, TUNING_TAIL), table.ranks)
            )
            plane = LocalPlane(table, table.share(kernel), terms)
            estimates.append(table.weighted_sum(plane.weights(), y))
        return np.stack(estimates, axis=1)

    def _plane(self, table: NeighborTable) -> LocalPlane:
        return LocalPlane(table, BNN(self.s).weights(table), local_terms(table, self.degree))
