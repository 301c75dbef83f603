"""Choose the quickest way to propose each query's nearest points. None of them decides ties."""

import sys
from functools import cache, cached_property
from typing import ClassVar, Protocol

import numpy as np

from neighborlab.arrays import Floats, Ints
from neighborlab.search.box_tree import BoxTree
from neighborlab.search.line import Line
from neighborlab.search.metric import Coordinates
from neighborlab.search.product import Product
from neighborlab.search.scan import Found, Scan

# Neighbors that NumPy finds in the third of a second that importing SciPy takes.
SCIPY_IMPORT_WORK = 1_000_000


class Index(Protocol):
    def __init__(self, points: Floats) -> None: ...

    def nearest(self, queries: Floats, k: int) -> Found: ...


class Candidates:
    """Builds an index over the points when a search first gains from one."""

    _work: ClassVar[int] = 0

    def __init__(self, points: Coordinates | Floats) -> None:
        self._points = points
        self._built: dict[type[Index], Index] = {}

    def nearest(self, queries: Floats, k: int) -> tuple[Ints, Floats]:
        """The k nearest points of each query and their distances, nearest first."""
        kind = self._quickest(len(queries), k)
        if kind not in self._built:
            self._built[kind] = Product(self._points) if kind is Product else kind(self._points[:])
        index, squares = self._built[kind].nearest(queries, k)
        return index, np.sqrt(squares)

    def _quickest(self, queries: int, k: int) -> type[Index]:
        """The thresholds are where timings crossed, in CPython and in Pyodide."""
        n, d = self._points.shape
        if d == 1:
            return Line
        if k * max(2, 30 // d) > n or n * queries * d < 20_000:
            return Scan
        if not self._suits_a_tree(k):
            return Product
        tree = self._tree(queries * (k + 8))
        return Scan if n < 1000 and tree is BoxTree else tree

    def _suits_a_tree(self, k: int) -> bool:
        n, d = self._points.shape
        if d <= 3:
            return True
        if n < max(1000, 20 * k, 2 * d * d):
            return d <= 5 and k < 20
        return bool(self._share_visited * max(1, d / 8) + 2 * k / n < 0.06)

    def _tree(self, work: int) -> type[Index]:
        """SciPy's, if it is loaded or once searching has cost about as much as importing it."""
        Candidates._work += work + (0 if self._built else self._points.shape[0])
        pays = "scipy.spatial" in sys.modules or Candidates._work > SCIPY_IMPORT_WORK
        return _best_tree() if pays else BoxTree

    @cached_property
    def _share_visited(self) -> float:
        """About what share of the points a tree would visit to find ten neighbors.

        It visits the cube around the ball that holds them. The cube stays nearly as empty as the
        ball only if the points vary in few directions, however many features there are.
        """
        n, d = self._points.shape
        columns = np.ascontiguousarray(self._points[:: 1 + n // 4096].T)
        total = np.zeros((8, columns.shape[1]))
        largest = total.copy()
        probes = columns[:, np.arange(8) * columns.shape[1] // 8, None]
        for column, probe in zip(columns, probes, strict=True):
            squares = np.square(column - probe)
            total += squares
            np.maximum(largest, squares, out=largest)
        reach = np.partition(total, 10, axis=1)[:, 10:11]
        # More points make the ball smaller, though hardly so with many features.
        shrinkage = (columns.shape[1] / n) ** (0.3 * min(1, 16 / d))
        return float(np.mean(largest <= reach) * shrinkage)


@cache
def _best_tree() -> type[Index]:
    try:
        from neighborlab.search.scipy_tree import SciPyTree
    except ImportError:
        return BoxTree
    return SciPyTree
