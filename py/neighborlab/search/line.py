"""Search with one feature: a query's k nearest lie within k places of it in sorted order."""

import numpy as np

from neighborlab.arrays import Floats
from neighborlab.search.scan import Found


class Line:
    def __init__(self, points: Floats) -> None:
        self._order = np.argsort(points[:, 0])
        self._sorted = points[:, 0].take(self._order)

    def nearest(self, queries: Floats, k: int) -> Found:
        width = min(2 * k, len(self._sorted))
        place = np.searchsorted(self._sorted, queries[:, 0])
        start = np.minimum(np.maximum(place - k, 0), len(self._sorted) - width)[:, None]
        squares = np.square(self._sorted.take(start + np.arange(width)) - queries)
        # Distances fall and then rise, and the stable sort merges two such runs in one pass.
        nearest = start + np.argsort(squares, axis=1, kind="stable")[:, :k]
        return self._order.take(nearest), np.square(self._sorted.take(nearest) - queries)
