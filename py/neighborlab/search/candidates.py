"""Choose the quickest way to propose each query's nearest points. None of them decides ties."""

from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from neighborlab.arrays import Floats, Ints
from neighborlab.search.scan import scan

if TYPE_CHECKING:
    from scipy.spatial import KDTree


class Candidates:
    def __init__(self, points: Floats) -> None:
        self._points = points

    def order(self, queries: Floats) -> Ints:
        return np.arange(len(queries))

    def nearest(self, queries: Floats, k: int) -> tuple[Ints, Floats]:
        """The k nearest points of each query and their distances, nearest first."""
        if 16 * k > len(self._points) or self._tree is None:
            return scan(self._points, queries, k)
        distance, index = self._tree.query(queries, k)
        return np.reshape(index, (-1, k)), np.reshape(distance, (-1, k))

    @cached_property
    def _tree(self) -> "KDTree | None":
        try:
            from scipy.spatial import KDTree
        except ImportError:
            return None
        return KDTree(self._points, leafsize=32, balanced_tree=False, compact_nodes=False)
