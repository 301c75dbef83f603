"""Training data, ready to search, and what any smoother makes of it."""

from collections.abc import Callable, Hashable, Iterator
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from neighborlab.arrays import Floats, Ints, blocks, matrix_product, quantile, scramble
from neighborlab.estimators.global_fit import GlobalFit, Moments
from neighborlab.estimators.smoothers import Smoother
from neighborlab.neighbors import NeighborTable
from neighborlab.points import Points, Responses
from neighborlab.search import Omit, Search
from neighborlab.search.metric import Metric, largest
from neighborlab.weights import uniform_weights

T = TypeVar("T")

# Tuning and intervals rest on the leave-one-out residuals of at most this many rows.
SCORED_ROWS = 2000


class LocalFit:
    """A smoother's weights over one neighbor table."""

    def __init__(self, smoother: Smoother, table: NeighborTable) -> None:
        self.smoother, self.table = smoother, table

    @cached_property
    def weights(self) -> Floats:
        return self.smoother.weights(self.table)

    def estimate(self, y: Responses) -> Floats:
        return self.table.weighted_sum(self.weights, y)

    def by_row(self) -> Floats:
        return self.table.by_row(self.weights)

    def squared_weights(self) -> Floats:
        return self.table.squared_weights(self.weights)

    def variance(self, y: Responses) -> Floats:
        return self.smoother.variance(self.table, y)


Fit = LocalFit | GlobalFit


class Sample:
    """X (n, d) and y (n, responses). Models that are fitted together share one."""

    def __init__(self, X: Floats, y: Floats, standardize: bool) -> None:
        for size in map(largest, y.T):
            if 0 < size < 1e-100:
                raise ValueError(
                    f"The largest response is {size:g}, so squared errors would round to zero. "
                    "Rescale the responses."
                )
        self.X, self.n = X, len(X)
        self.search = Search(Points.distinct(X), Metric(X, standardize))
        self.responses = Responses(self.search.points, y)
        self.memo: dict[Hashable, Any] = {}

    def fits(
        self, smoother: Smoother, Q: Floats, omit: Omit | None = None, spare_ranks: int = 0
    ) -> Iterator[tuple[Ints, Fit]]:
        """The smoother at the queries, a block at a time, each with its queries' positions."""
        terms = smoother.degree * self.X.shape[1]
        if smoother.is_global(self.n):
            moments = self.remember(
                (Moments, smoother.degree),
                lambda: Moments(self.X, self.search.points, smoother.degree),
            )
            for at in blocks(len(Q), terms**2 + self.X.shape[1]):
                yield np.arange(at.start, at.stop), GlobalFit(moments, Q[at], omit and omit[at])
            return
        ranks = smoother.ranks(self.n) + spare_ranks
        for at_, table in self.search.tables(Q, ranks, omit, self.depth(smoother, ranks)):
            yield at_, LocalFit(smoother, table)

    def depth(self, smoother: Smoother, ranks: int) -> int:
        """How many numbers a fit holds for each cell of its table."""
        terms = smoother.degree * self.X.shape[1]
        columns = min(ranks, len(self.search.points.X))
        return int(self.responses.y.shape[1] + terms + terms**2 // columns)

    def remember(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Work out something costly about this sample only once."""
        if key not in self.memo:
            self.memo[key] = compute()
        result: T = self.memo[key]
        return result

    @cached_property
    def centered(self) -> list[Responses]:
        """Each response less its median, so that a large constant costs errors no digits."""
        y = self.responses.y
        return [Responses(self.search.points, column) for column in (y - quantile(y, 0.5)).T.copy()]

    @cached_property
    def dimension(self) -> int:
        """Two-scale's d: the features with more than two distinct values, and at least 1."""
        return max(1, int(self.search.points.varied.sum()))

    @cached_property
    def shuffled(self) -> Ints:
        """The rows in an order that looks random, but ignores their order, columns' and units."""
        any_order, this_order = np.zeros((2, self.n), dtype=np.uint64)
        for column in self.X.T:
            order = np.argsort(column)
            rank = np.empty(self.n, dtype=np.uint64)
            rank[order] = np.cumsum(np.diff(column[order], prepend=-np.inf) > 0)
            any_order += scramble(rank)
            this_order = scramble(this_order + rank)
        order = np.argsort(any_order)
        if np.diff(any_order[order]).all():
            return order
        return np.lexsort([this_order, *self.responses.y.T, any_order])

    @cached_property
    def scored(self) -> Omit:
        """The rows that tuning scores, and what it leaves out to predict each.

        Repeated rows would predict each other and flatter the error, so they go out together,
        unless the features take so few values that repeats are what the data is made of.
        """
        rows = np.arange(self.n)
        if self.n > SCORED_ROWS:
            steps = 2 * np.arange(SCORED_ROWS, dtype=np.int64) + 1
            rows = self.shuffled[steps * self.n // (2 * SCORED_ROWS)]
        return Omit(rows, twins=not self._is_replicated())

    def _is_replicated(self) -> bool:
        """Whether the rows are separate trials at a few settings, and not copies of each other."""
        points, y = self.search.points, self.responses.y
        seldom_repeated = len(points.X) >= max(2, self.n / 10)
        if seldom_repeated and len(points.X) >= 10:
            return False
        many_values = (np.diff(np.sort(points.X, axis=0), axis=0) > 0).sum(axis=0).max() >= 20
        one_of_each = np.empty((len(points.X), y.shape[1]))
        one_of_each[points.of_row] = y
        differing = np.bincount(points.of_row, (y != one_of_each[points.of_row]).any(axis=1))
        share_responses = 2 * points.count[differing == 0].sum() > self.n
        return not (share_responses and (seldom_repeated or many_values))

    @cached_property
    def scored_search(self) -> Search:
        """A search among the scored rows alone."""
        if self.n <= SCORED_ROWS:
            return self.search
        return Search(Points.distinct(self.X[self.scored.rows]), self.search.metric)

    def mean_nearby(self, values: Floats, k: int, Q: Floats, omit: Omit | None = None) -> Floats:
        """The mean of `values` (scored rows, m) over the k scored rows nearest to each query."""
        means = np.empty((len(Q), values.shape[1]))
        by_point = Responses(self.scored_search.points, values)
        # With many rows to average, one matrix product beats gathering each query's own.
        dense = values.shape[1] > 8 and 8 * k > len(values)
        depth = 8 if dense else values.shape[1]
        for part, omitted in self._among_scored(len(Q), omit):
            for at, table in self.scored_search.tables(Q[part], k, omitted, depth):
                weights = table.share(uniform_weights(table.ranks))
                means[part[at]] = (
                    matrix_product(table.by_row(weights), values.T)
                    if dense
                    else table.weighted_sum(weights, by_point)
                )
        return means

    def _among_scored(self, queries: int, omit: Omit | None) -> list[tuple[Ints, Omit | None]]:
        """Split queries by whether they omit a scored row, which is then named by its position."""
        if omit is None:
            return [(np.arange(queries), None)]
        identity = self.search.points.of_row if omit.twins else np.arange(self.n)
        position = np.full(self.n, -1)
        position[identity[self.scored.rows]] = np.arange(len(self.scored.rows))
        own = position[identity[omit.rows]]
        among = np.flatnonzero(own >= 0)
        return [(among, Omit(own[among], omit.twins)), (np.flatnonzero(own < 0), None)]
