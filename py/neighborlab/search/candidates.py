"""Choose the quickest way to propose each query's nearest points. None of them decides ties."""

from functools import cache
from typing import Protocol

import numpy as np

from neighborlab.arrays import Floats, Ints
from neighborlab.search.box_tree import BoxTree
from neighborlab.search.line import Line
from neighborlab.search.product import Product
from neighborlab.search.scan import Found, Scan


class Index(Protocol):
    def __init__(self, points: Floats) -> None: ...

    def nearest(self, queries: Floats, k: int) -> Found: ...


class Candidates:
    """Builds an index over the points when a search first gains from one."""

    def __init__(self, points: Floats) -> None:
        self._points = points
        self._built: dict[type[Index], Index] = {}

    def nearest(self, queries: Floats, k: int) -> tuple[Ints, Floats]:
        """The k nearest points of each query and their distances, nearest first."""
        kind = self._quickest(len(queries), k)
        if kind not in self._built:
            self._built[kind] = kind(self._points)
        index, squares = self._built[kind].nearest(queries, k)
        return index, np.sqrt(squares)

    def _quickest(self, queries: int, k: int) -> type[Index]:
        n, d = self._points.shape
        if d == 1:
            return Line
        if k * max(2, 40 // d) > n or n * queries * d < 20_000:
            return Scan
        # A tree visits about twice as many points with each feature, until it visits them all.
        tree = _scipy_tree()
        if tree is not None and (d < 8 or n > 100 * 2**d):
            return tree
        return BoxTree if n > 200 * 2**d else Product


@cache
def _scipy_tree() -> type[Index] | None:
    try:
        from neighborlab.search.scipy_tree import SciPyTree
    except ImportError:
        return None
    return SciPyTree
