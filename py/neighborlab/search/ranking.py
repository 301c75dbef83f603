"""Rank proposed candidates, find their ties, and widen the search until no tie is cut."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from neighborlab.arrays import Bools, Floats, Ints, blocks
from neighborlab.neighbors import NeighborTable
from neighborlab.points import Points
from neighborlab.search import ties
from neighborlab.search.candidates import nearest
from neighborlab.search.metric import Metric


class Search:
    """Builds neighbor tables over one set of training points."""

    def __init__(self, points: Points, metric: Metric) -> None:
        self.points = points
        self.metric = metric
        self._coordinates = metric.coordinates(points.X)

    def table(self, Q: Floats, ranks: int, left_out: Ints | None = None) -> NeighborTable:
        """One table for all the queries."""
        width = ranks + 1
        while True:
            table, complete = self._attempt(Q, ranks, width, left_out)
            if complete.all():
                return _trimmed(table)
            width *= 2

    def tables(
        self, Q: Floats, ranks: int, left_out: Ints | None = None
    ) -> Iterator[tuple[Ints, NeighborTable]]:
        """Tables of bounded size that cover the queries, each with its queries' positions."""
        waiting, width = np.arange(len(Q)), ranks + 1
        while len(waiting):
            cut = []
            for block in blocks(len(waiting), width):
                at = waiting[block]
                skip = None if left_out is None else left_out[at]
                table, complete = self._attempt(Q[at], ranks, width, skip)
                cut.append(at[~complete])
                if complete.any():
                    yield at[complete], _trimmed(table.select(complete))
            waiting, width = np.concatenate(cut), 2 * width

    def _attempt(
        self, Q: Floats, ranks: int, width: int, left_out: Ints | None
    ) -> tuple[NeighborTable, Bools]:
        """A table of `width` columns, and the queries for which that is enough."""
        leaves = left_out is not None
        width = min(width, len(self.points.X) - leaves)
        index, distance = nearest(self._coordinates, self.metric.coordinates(Q), width + leaves)
        if left_out is not None:
            keep = index != left_out[:, None]
            keep[keep.all(axis=1), -1] = False
            index, distance = index[keep].reshape(-1, width), distance[keep].reshape(-1, width)
        count = size = np.broadcast_to(np.intp(1), index.shape)
        group = np.broadcast_to(np.arange(width), index.shape)
        tied = (np.diff(distance, axis=1) <= self.metric.loosest_tolerance(Q)).any(axis=1)
        if tied.any():
            group, size = group.copy(), size.copy()
            index[tied], distance[tied], first = self._settle(Q[tied], index[tied])
            group[tied], size[tied] = ties.groups(first, count[tied])
        n = len(self.points.of_row) - leaves
        table = NeighborTable(
            self.points, Q, n, ranks, index, distance, count, group, size, tied, left_out
        )
        return table, (group[:, -1] >= ranks) | (width == n)

    def _settle(self, Q: Floats, index: Ints) -> tuple[Ints, Floats, Ints]:
        """Rank close calls from raw coordinates. Tied points get one distance."""
        distance, tolerance = self.metric.measure(Q, self.points.X[index])
        order = np.arange(len(Q))[:, None], np.argsort(distance, axis=1, kind="stable")
        first = ties.first_of_group(distance[order], tolerance[order])
        return index[order], np.take_along_axis(distance[order], first, axis=1), first


def _trimmed(table: NeighborTable) -> NeighborTable:
    """Drop the columns that only proved that no tie was cut."""
    keep = np.s_[:, : table.columns_within(table.ranks)]
    return replace(
        table,
        index=table.index[keep],
        distance=table.distance[keep],
        count=table.count[keep],
        group=table.group[keep],
        group_size=table.group_size[keep],
    )
