"""Search by measuring the distance to every point, and the selection that other searches share."""

import numpy as np

from neighborlab.arrays import BLOCK_CELLS, Floats, Ints, blocks

Found = tuple[Ints, Floats]
"""Each query's k nearest points and their squared distances, nearest first."""


class Scan:
    def __init__(self, points: Floats) -> None:
        self._columns = np.ascontiguousarray(points.T)

    def nearest(self, queries: Floats, k: int) -> Found:
        index = np.empty((len(queries), k), dtype=np.intp)
        squares = np.empty((len(queries), k))
        # Each feature takes three passes over a block, so blocks are small enough for the cache.
        for block in blocks(len(queries), 16 * self._columns.shape[1]):
            every = squared_distances(queries[block].T, self._columns)
            index[block], squares[block] = smallest(every, k)
        return index, squares


def squared_distances(queries: Floats, points: Floats) -> Floats:
    """From queries (d, m) to the same points (d, columns) or to their own (d, m, columns)."""
    squares: Floats = np.square(queries[0, :, None] - points[0])
    for feature in range(1, len(points)):
        difference = queries[feature, :, None] - points[feature]
        squares += np.square(difference, out=difference)
    return squares


def smallest(values: Floats, k: int) -> Found:
    """The columns and values of the k smallest in each row, smallest first."""
    rows = np.arange(len(values))[:, None]
    starts = rows * values.shape[1]
    if values.shape[1] < 2 * k + 16:
        chosen = np.argsort(values, axis=1)[:, :k]
        return chosen, values.take(chosen + starts)
    chosen = np.argpartition(values, k - 1, axis=1)[:, :k]
    kept = values.take(chosen + starts)
    order = np.argsort(kept, axis=1) + rows * k
    return chosen.take(order), kept.take(order)


def smallest_of_each(counts: Ints, index: Ints, squares: Floats, k: int) -> Found:
    """The k nearest from lists laid end to end, `counts` long. Short lists end in infinities."""
    width = max(k, int(counts.max()))
    starts = counts.cumsum() - counts
    if len(counts) > 1 and len(counts) * width > max(4 * len(index), BLOCK_CELLS):
        half, cut = len(counts) // 2, starts[len(counts) // 2]
        return joined(
            smallest_of_each(counts[:half], index[:cut], squares[:cut], k),
            smallest_of_each(counts[half:], index[cut:], squares[cut:], k),
        )
    padded = np.full((len(counts), width), np.inf)
    padded[np.arange(width) < counts[:, None]] = squares
    columns, kept = smallest(padded, k)
    return np.append(index, 0).take(columns + starts[:, None], mode="clip"), kept


def joined(*parts: Found) -> Found:
    return np.concatenate([part[0] for part in parts]), np.concatenate([part[1] for part in parts])
