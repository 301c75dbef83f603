"""Search with many features, where trees prune nothing and a matrix product is quickest.

|q − p|² = |q|² − 2q·p + |p|² loses digits, so it only rules out the points that are too far even
after allowing for its worst rounding. The rest are measured from their differences.
"""

import math

import numpy as np

from neighborlab.arrays import Floats, Ints, blocks, matrix_product, quantile
from neighborlab.search.metric import Coordinates, largest
from neighborlab.search.scan import Found, smallest, smallest_of_each

CHUNK_POINTS = 8192


class Product:
    def __init__(self, points: Coordinates | Floats) -> None:
        n, d = points.shape
        self._points = points
        self._center = quantile(points[:: 1 + n // 100], 0.5)
        self._largest = max(largest(points[block]) for block in blocks(n, 8 * d))
        self._precision: type[np.floating] = np.float32

    def nearest(self, queries: Floats, k: int) -> Found:
        index = np.zeros((len(queries), k), dtype=np.intp)
        squares = np.full((len(queries), k), np.inf)
        unit = max(self._largest, largest(queries), 1e-150)
        # Each chunk takes every so-many-th point, so the first already shows how far to look.
        chunks = max(1, self._points.shape[0] // max(CHUNK_POINTS, 16 * k))
        for chunk in range(chunks):
            points = self._points[chunk::chunks]
            sieve = _Sieve(points, self._center, unit, self._precision)
            passed = 0
            for block in blocks(len(queries), len(points) // 4):
                query, point = sieve.possible(queries[block], squares[block, -1], k)
                exact = _squared_distances(queries[block], query, points, point)
                counts = np.bincount(query, minlength=block.stop - block.start)
                found = smallest_of_each(counts, point * chunks + chunk, exact, k)
                if chunk:
                    found = _merged((index[block], squares[block]), found)
                index[block], squares[block] = found
                passed += len(query)
                if passed > block.stop * (4 * k + len(points) // 50) and sieve.is_coarse:
                    # The points lie in clusters too tight for single precision to tell apart.
                    self._precision = np.float64
                    sieve = _Sieve(points, self._center, unit, self._precision)
        return index, squares


class _Sieve:
    """Lower bounds on the squared distances to some points."""

    def __init__(
        self, points: Floats, center: Floats, unit: float, precision: type[np.floating]
    ) -> None:
        self._center, self._unit, self._precision = center, unit, precision
        self.is_coarse = precision is np.float32
        self._slack = (points.shape[1] + 8) * 2 * float(np.finfo(precision).eps)
        self._points, lengths = self._extended(points)
        self._points[:, -1] = lengths * (1 - self._slack) / -2

    def possible(self, queries: Floats, reach: Floats, k: int) -> tuple[Ints, Ints]:
        """Pairs (query, point) that may be within the squared `reach`, or among the k nearest."""
        extended, lengths = self._extended(queries)
        # A pair's squared distance is at least its score plus the query's share.
        scores = matrix_product(-2 * extended, self._points)
        share = lengths * (1 - self._slack)
        reach = reach / self._unit / self._unit
        if math.isinf(reach[0]):
            reach = _kth_at_most(scores, k) + share + 6 * self._slack * lengths
        limit = np.abs(reach) * (1 + 8 * self._slack) - share + self._slack * lengths
        limit = (limit + 1e3 * np.finfo(self._precision).tiny).astype(self._precision)
        return np.divmod(np.flatnonzero(scores <= limit[:, None]), scores.shape[1])

    def _extended(self, rows: Floats) -> tuple[Floats, Floats]:
        """Centered rows with a one appended, and their squared lengths."""
        centered = rows - self._center
        centered /= self._unit
        extended = np.ones((len(rows), rows.shape[1] + 1), dtype=self._precision)
        extended[:, :-1] = centered
        return extended, np.einsum("ij,ij->i", centered, centered)


def _kth_at_most(scores: Floats, k: int) -> Floats:
    """A value that k scores in each row don't exceed: the k-th least of some groups' minima."""
    groups = min(max(8 * k, 256), scores.shape[1])
    size = scores.shape[1] // groups
    minima = scores[:, : groups * size].reshape(len(scores), size, groups).min(axis=1)
    return np.asarray(np.partition(minima, k - 1, axis=1)[:, k - 1], dtype=np.float64)


def _squared_distances(queries: Floats, query: Ints, points: Floats, point: Ints) -> Floats:
    squares = np.empty(len(query))
    for block in blocks(len(query), 8 * queries.shape[1]):
        offsets = points[point[block]] - queries.take(query[block], axis=0)
        squares[block] = np.einsum("ij,ij->i", offsets, offsets)
    return squares


def _merged(old: Found, new: Found) -> Found:
    columns, squares = smallest(np.hstack([old[1], new[1]]), old[0].shape[1])
    return np.take_along_axis(np.hstack([old[0], new[0]]), columns, axis=1), squares
