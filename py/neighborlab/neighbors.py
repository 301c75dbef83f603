"""The neighbor table: each query's nearest rows in order, from which every estimate is a sum."""

from dataclasses import dataclass, replace

import numpy as np

from neighborlab.arrays import Bools, Floats, Ints
from neighborlab.points import Points, Responses
from neighborlab.validation import as_responses


@dataclass(frozen=True)
class NeighborTable:
    """The nearest training points of some queries. Arrays have shape (queries, columns).

    Going from weights by rank to predictions takes two steps:

        weights = table.share(bnn_weights(table.n, s))   # tied rows share their ranks' weight
        prediction = table.weighted_sum(weights, y)

    In the tables of `neighbor_table` and `loo_table`, a column is one training row. Estimators
    merge repeated rows into one point, so that a column of theirs stands for `count` rows.
    """

    points: Points
    queries: Floats
    n: int
    """How many rows each query draws on: one fewer than the sample in a leave-one-out table."""
    ranks: int
    """How many ranks are complete. There are more columns where a tie runs past the last."""
    index: Ints
    """The training point in each column, nearest first."""
    distance: Floats
    count: Ints
    """How many rows the point stands for."""
    group: Ints
    """The tie group, named by the number of rows that are strictly closer."""
    group_size: Ints
    tied: Bools
    """Shape (queries,): false where each of the query's groups is sure to be one row."""
    left_out: Ints | None = None
    """Shape (queries,): a row that each query must not see, of a point that has others."""

    def share(self, by_rank: Floats) -> Floats:
        """The weight on each row, when tied rows share equally the weight of their ranks.

        `by_rank` has shape (ranks,) or (queries, ranks). The result has a row a query, and
        covers the table's first columns, as many as the weights reach.
        """
        if np.abs(by_rank[..., self.ranks :]).sum() > 1e-9:
            raise ValueError(f"These weights reach past the table's {self.ranks} ranks.")
        by_rank = np.atleast_2d(by_rank[..., : self.ranks])
        ranks = by_rank.shape[1]
        if not self.tied.any():
            return np.broadcast_to(by_rank, (len(self.index), ranks))

        columns = self.columns_within(ranks)
        weights = np.zeros((len(self.index), columns))
        weights[:, :ranks] = by_rank[:, :columns]
        tied = slice(None) if self.tied.all() else self.tied
        if len(by_rank) > 1:
            by_rank = by_rank[tied]
        first, size = self.group[tied, :columns], self.group_size[tied, :columns]
        weights[tied] = weight_between(by_rank, first, first + size) / size
        return weights

    def weighted_sum(self, weights: Floats, y: Floats | Responses) -> Floats:
        """Σ weight·response for each query. y has shape (rows,) or (rows, responses)."""
        totals = self.totals(y, weights.shape[1])
        return np.asarray(np.einsum("qc,qc...->q...", weights, totals))

    def by_row(self, weights: Floats) -> Floats:
        """Weights by column, rearranged to shape (queries, training rows) in the rows' order."""
        queries = np.arange(len(self.index))
        by_point = np.zeros((len(queries), len(self.points.X)))
        by_point[queries[:, None], self.index[:, : weights.shape[1]]] = weights
        by_row = by_point[:, self.points.of_row]
        if self.left_out is not None:
            by_row[queries, self.left_out] = 0
        return by_row

    def ranked(self, y: Floats | Responses) -> Floats:
        """Y(i), the response at each rank: its tie group's mean. Shape (queries, ranks).

        So `table.ranked(y) @ by_rank` is a prediction, and a matrix of weights gives many.
        """
        totals = self.totals(y)
        if self.tied.any():
            tied = self.select(self.tied)
            totals[self.tied] = tied.group_totals(totals[self.tied]) / tied.group_size
        return self._by_rank(totals, self.ranks)

    def ranked_distance(self, ranks: int | None = None) -> Floats:
        """The distance at each rank. Shape (queries, ranks)."""
        return self._by_rank(self.distance, ranks or self.ranks)

    def totals(self, y: Floats | Responses, columns: int | None = None) -> Floats:
        """The sum of y over the rows that each column stands for."""
        responses = y if isinstance(y, Responses) else self._responses(y)
        index = self.index[:, :columns]
        totals = responses.total.take(index, axis=0)
        if self.left_out is not None:
            query, column = np.nonzero(index == self.points.of_row[self.left_out, None])
            totals[query, column] -= responses.y[self.left_out[query]]
        return totals

    def squared_weights(self, weights: Floats) -> Floats:
        """Σ weight² over the rows: a weighted sum's variance, in units of the noise's."""
        return np.asarray((self.count[:, : weights.shape[1]] * weights**2).sum(axis=1))

    def squared_errors(self, y: Responses, fitted: Floats, columns: int) -> Floats:
        """The sum of (y − fitted)² over the rows that each of the first columns stands for."""
        count = self.count[:, :columns]
        deviation = self.totals(y, columns) / count - fitted
        return np.asarray(count * deviation**2 + y.spread[self.index[:, :columns]])

    def group_totals(self, values: Floats) -> Floats:
        """Replace each of `values` (..., queries, columns) by the sum over its tie group."""
        opens = np.diff(self.group, axis=1, prepend=-1).ravel() > 0
        flat = values.reshape(*values.shape[:-2], -1)
        sums = np.add.reduceat(flat, np.flatnonzero(opens), axis=-1)
        return np.reshape(sums.take(opens.cumsum() - 1, axis=-1), values.shape)

    def closer_totals(self, values: Floats) -> Floats:
        """Replace each of `values` (..., queries, columns) by the sum over all closer groups."""
        opens = np.diff(self.group, axis=1, prepend=-1) > 0
        first = np.maximum.accumulate(np.where(opens, np.arange(opens.shape[1]), 0), axis=1)
        before = values.cumsum(axis=-1) - values
        return np.asarray(before[..., np.arange(len(first))[:, None], first])

    def columns_within(self, ranks: int) -> int:
        """How many columns hold every tie group that starts within `ranks` ranks."""
        if not self.tied.any():
            return ranks
        return int(np.count_nonzero(self.group.min(axis=0) < ranks))

    def select(self, queries: Bools | Ints | slice) -> "NeighborTable":
        """The table of some of the queries."""
        return replace(
            self,
            queries=self.queries[queries],
            index=self.index[queries],
            distance=self.distance[queries],
            count=self.count[queries],
            group=self.group[queries],
            group_size=self.group_size[queries],
            tied=self.tied[queries],
            left_out=None if self.left_out is None else self.left_out[queries],
        )

    def _responses(self, y: Floats) -> Responses:
        return Responses(self.points, as_responses(y, len(self.points.of_row)))

    def _by_rank(self, by_column: Floats, ranks: int) -> Floats:
        if not self.points.merged:
            return by_column[:, :ranks]
        repeats = np.diff(np.minimum(self.count.cumsum(axis=1), ranks), axis=1, prepend=0)
        return np.repeat(by_column.ravel(), repeats.ravel()).reshape(-1, ranks)


def weight_between(by_rank: Floats, start: Ints, stop: Ints) -> Floats:
    """The weight of the ranks from `start` up to `stop`, both (queries, columns) and from 0."""
    by_rank = np.atleast_2d(by_rank)
    # Summing from the far end keeps small weights accurate.
    beyond = np.zeros((len(by_rank), by_rank.shape[1] + 1))
    beyond[:, :-1] = by_rank[:, ::-1].cumsum(axis=1)[:, ::-1]
    if len(beyond) == 1:
        return np.asarray(beyond.take(start, mode="clip") - beyond.take(stop, mode="clip"))
    query, last = np.arange(len(beyond))[:, None], by_rank.shape[1]
    return np.asarray(beyond[query, start.clip(0, last)] - beyond[query, stop.clip(0, last)])
