"""Search by measuring the distance to every point."""

import numpy as np

from neighborlab.arrays import Floats, Ints, blocks


def scan(points: Floats, queries: Floats, k: int) -> tuple[Ints, Floats]:
    """The k nearest points of each query and their distances, nearest first."""
    index = np.empty((len(queries), k), dtype=np.intp)
    squares = np.empty((len(queries), k))
    columns = np.ascontiguousarray(points.T)
    # Each feature takes three passes over a block, so blocks are small enough for the cache.
    for block in blocks(len(queries), 16 * len(points)):
        index[block], squares[block] = smallest(_squared_distances(queries[block], columns), k)
    return index, np.sqrt(squares, out=squares)


def smallest(values: Floats, k: int) -> tuple[Ints, Floats]:
    """The columns and values of the k smallest in each row, smallest first."""
    rows = np.arange(len(values))[:, None]
    starts = rows * values.shape[1]
    if 2 * k > values.shape[1]:
        chosen = np.argsort(values, axis=1)[:, :k]
        return chosen, values.take(chosen + starts)
    chosen = np.argpartition(values, k - 1, axis=1)[:, :k]
    kept = values.take(chosen + starts)
    order = np.argsort(kept, axis=1) + rows * k
    return chosen.take(order), kept.take(order)


def _squared_distances(queries: Floats, columns: Floats) -> Floats:
    squares: Floats = np.square(queries[:, :1] - columns[0])
    for feature in range(1, len(columns)):
        difference = queries[:, feature, None] - columns[feature]
        squares += np.square(difference, out=difference)
    return squares
