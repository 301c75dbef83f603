"""Search with SciPy's k-d tree. Importing this module fails where SciPy is missing."""

import numpy as np
from scipy.spatial import cKDTree

from neighborlab.arrays import Floats
from neighborlab.search.locality import cell_order
from neighborlab.search.scan import Found

# Below about this much work, starting threads costs more than they save.
THREADED_WORK = 40_000


class SciPyTree:
    def __init__(self, points: Floats) -> None:
        self._order = cell_order(points)
        leaf = min(10 * points.shape[1], 80)
        self._tree = cKDTree(
            points.take(self._order, axis=0), leaf, balanced_tree=False, compact_nodes=False
        )

    def nearest(self, queries: Floats, k: int) -> Found:
        work = len(queries) * k * queries.shape[1] ** 2
        distance, index = self._tree.query(queries, k, workers=-1 if work > THREADED_WORK else 1)
        return self._order.take(np.reshape(index, (-1, k))), np.reshape(distance, (-1, k)) ** 2
