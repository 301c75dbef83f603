"""Array types, and working through many rows in blocks of bounded size."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]

# 4 MB of floats: large enough to hide Python's overhead, small enough to stay in cache.
BLOCK_CELLS = 2**19


def blocks(rows: int, cells_per_row: int) -> Iterator[slice]:
    """Cut `rows` rows into consecutive slices of at most about `BLOCK_CELLS` cells."""
    step = max(1, BLOCK_CELLS // max(1, cells_per_row))
    return (slice(start, min(start + step, rows)) for start in range(0, rows, step))


def quantile(values: Floats, share: float) -> Floats:
    """The quantile of each column. NumPy's own imports `numpy.ma`, which is slow in a browser."""
    position = share * (len(values) - 1)
    below, above = int(position), int(np.ceil(position))
    ordered = np.sort(values, axis=0)
    return np.asarray(ordered[below] + (position - below) * (ordered[above] - ordered[below]))


def lengths(vectors: Floats) -> Floats:
    """The Euclidean length along the last axis."""
    return np.asarray(np.sqrt(np.einsum("...j,...j->...", vectors, vectors)))
