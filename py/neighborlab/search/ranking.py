"""Rank proposed candidates, find their ties, and widen the search until no tie is cut."""

import math
import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from neighborlab.arrays import (
    BLOCK_CELLS,
    Bools,
    Floats,
    Ints,
    blocks,
    positions_by_value,
    quantile,
)
from neighborlab.neighbors import NeighborTable
from neighborlab.points import Points
from neighborlab.search import ties
from neighborlab.search.candidates import Candidates
from neighborlab.search.locality import cell_order
from neighborlab.search.metric import Coordinates, Metric


@dataclass(frozen=True)
class Omit:
    """For each query, a training row to leave out; with `twins`, every row with its features."""

    rows: Ints
    twins: bool = False

    def __getitem__(self, queries: Ints | slice) -> "Omit":
        return Omit(self.rows[queries], self.twins)


class Search:
    """Builds neighbor tables over one set of training points."""

    def __init__(self, points: Points, metric: Metric) -> None:
        self.points = points
        self.metric = metric
        self._candidates = Candidates(Coordinates(points.X, metric))

    def table(self, Q: Floats, ranks: int, omit: Omit | None = None) -> NeighborTable:
        """One table for all the queries, over points that are one row each."""
        width = ranks + 1
        while True:
            table, complete = self._attempt(Q, ranks, width, omit)
            if complete.all():
                return _trimmed(table)
            width *= 2

    def tables(
        self, Q: Floats, ranks: int, omit: Omit | None = None, depth: int = 1
    ) -> Iterator[tuple[Ints, NeighborTable]]:
        """Tables that cover the queries in some order, each with its queries' positions.

        They are small enough for the caller to hold `depth` numbers for each cell.
        """
        for batch in self._batches(Q, omit):
            for at, table in self._widen(Q, batch, ranks, omit):
                for part in blocks(len(at), table.index.shape[1] * depth):
                    yield at[part], table if part == slice(0, len(at)) else table.select(part)

    def _batches(self, Q: Floats, omit: Omit | None) -> list[Ints]:
        """The queries in the order to search them, split so that a batch omits alike."""
        order = cell_order(Q)
        if omit is None:
            return [order]
        count = self.points.count[self.points.of_row[omit.rows[order]]]
        return [
            order[at] for _, at in positions_by_value(count if omit.twins else count.clip(1, 2))
        ]

    def _widen(
        self, Q: Floats, waiting: Ints, ranks: int, omit: Omit | None
    ) -> Iterator[tuple[Ints, NeighborTable]]:
        width = self._first_width(Q, waiting, ranks, omit)
        # A page reports progress between blocks, so there a large sample gets small ones.
        effort = min(self.points.X.size // 128, 8192) if sys.platform == "emscripten" else 0
        while len(waiting):
            cut = []
            for block in blocks(len(waiting), max(width, effort)):
                at = waiting[block]
                table, complete = self._attempt(Q.take(at, axis=0), ranks, width, omit and omit[at])
                cut.append(at[~complete])
                if complete.all():
                    yield at, _trimmed(table)
                elif complete.any():
                    yield at[complete], _trimmed(table.select(complete))
            waiting, width = np.concatenate(cut), 2 * width

    def _first_width(self, Q: Floats, at: Ints, ranks: int, omit: Omit | None) -> int:
        """A number of columns that is enough for most of the queries."""
        width = math.ceil(ranks * len(self.points.X) / len(self.points.of_row)) + 1
        if not self.points.discrete:
            return width
        if len(at) < 1000 or 100 * width > BLOCK_CELLS:
            return width + width // 8 + 8
        trial = at[:: len(at) // 32]
        table, _ = self._attempt(Q[trial], ranks, 3 * width + 8, omit and omit[trial])
        return int(quantile(1.0 * np.count_nonzero(table.group < ranks, axis=1), 0.9)) + 1

    def _attempt(
        self, Q: Floats, ranks: int, width: int, omit: Omit | None
    ) -> tuple[NeighborTable, Bools]:
        """A table of `width` columns, and the queries for which that is enough."""
        points, n = self.points, len(self.points.of_row)
        dropped = left_out = None
        if omit is not None:
            own = points.of_row[omit.rows]
            if omit.twins or points.count[own[0]] == 1:
                dropped, n = own, n - int(points.count[own[0]])
            else:
                left_out, n = omit.rows, n - 1
        available = len(points.X) - (dropped is not None)
        ranks, width = min(ranks, n), min(width, available)

        index, distance = self._nearest(Q, width, dropped)
        opens, close = self._settle(Q, index, distance)
        if points.merged:
            count, tied = points.count.take(index), np.ones(len(Q), dtype=bool)
            if left_out is not None:
                count -= index == points.of_row[left_out, None]
        else:
            count, tied = np.broadcast_to(np.intp(1), index.shape), close
        if tied.any():
            group, size = ties.groups(opens, count)
        else:
            group, size = np.broadcast_to(np.arange(width), index.shape), count
        table = NeighborTable(
            points, Q, n, ranks, index, distance, count, group, size, tied, left_out
        )
        # Only the last group can be cut, which is harmless if it starts past the ranks.
        return table, (group[:, -1] >= ranks) | (width == available)

    def _nearest(self, Q: Floats, width: int, dropped: Ints | None) -> tuple[Ints, Floats]:
        queries = self.metric.coordinates(Q)
        if dropped is None:
            return self._candidates.nearest(queries, width)
        index, distance = self._candidates.nearest(queries, width + 1)
        keep = index != dropped[:, None]
        keep[keep.all(axis=1), -1] = False
        return index[keep].reshape(-1, width), distance[keep].reshape(-1, width)

    def _settle(self, Q: Floats, index: Ints, distance: Floats) -> tuple[Bools, Bools]:
        """Where tie groups open, and which queries may have a group of several columns.

        Where rounding may have ordered two distances, they are ranked anew, in place.
        """
        gaps = np.empty(distance.shape)
        np.subtract(distance.ravel()[1:], distance.ravel()[:-1], out=gaps.ravel()[1:])
        gaps[:, 0] = np.inf
        opens = gaps > self.metric.loosest_tolerance(Q)
        if opens.all():
            return opens, np.zeros(len(Q), dtype=bool)
        unsure = np.flatnonzero((~opens & (gaps > 0)).any(axis=1))
        for block in blocks(len(unsure), 8 * index.shape[1] * Q.shape[1]):
            at = unsure[block]
            index[at], distance[at], opens[at] = self._rank_exactly(Q[at], index[at])
        return opens, ~np.all(opens, axis=1)

    def _rank_exactly(self, Q: Floats, index: Ints) -> tuple[Ints, Floats, Bools]:
        """Rank from raw coordinates, and give all of a tie group one distance."""
        distance, tolerance = self.metric.measure(Q, self.points.X, index)
        order = np.argsort(distance, axis=1, kind="stable")
        order += np.arange(len(Q))[:, None] * index.shape[1]
        distance = distance.take(order)
        opens = ties.group_openings(distance, tolerance.take(order))
        return index.take(order), distance.take(ties.first_of_group(opens)), opens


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
