"""Ways to propose each query's nearest points. None of them decides ties."""

import numpy as np

from neighborlab.arrays import Floats, Ints, blocks


def nearest(points: Floats, queries: Floats, k: int) -> tuple[Ints, Floats]:
    """The k nearest points of each query and their distances, nearest first."""
    index = np.empty((len(queries), k), dtype=np.intp)
    distance = np.empty((len(queries), k))
    for block in blocks(len(queries), len(points)):
        squares = np.zeros((block.stop - block.start, len(points)))
        for q, p in zip(queries[block].T, points.T, strict=True):
            squares += (q[:, None] - p) ** 2
        chosen = np.argpartition(squares, k - 1, axis=1)[:, :k]
        kept = np.take_along_axis(squares, chosen, axis=1)
        order = np.argsort(kept, axis=1)
        index[block] = np.take_along_axis(chosen, order, axis=1)
        distance[block] = np.sqrt(np.take_along_axis(kept, order, axis=1))
    return index, distance
