"""Array types, and working through many rows in blocks of bounded size."""

import sys
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]
Bits = NDArray[np.uint64]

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
    ordered = np.partition(values, (below, above), axis=0)
    return np.asarray(ordered[below] + (position - below) * (ordered[above] - ordered[below]))


def lengths(vectors: Floats) -> Floats:
    """The Euclidean length along the last axis."""
    return np.asarray(np.sqrt(np.einsum("...j,...j->...", vectors, vectors)))


def matrix_product(a: Floats, b: Floats) -> Floats:
    """a·bᵀ over the last two axes. WebAssembly has no fast BLAS, so `einsum` wins there."""
    if sys.platform == "emscripten":
        a, b = np.ascontiguousarray(a), np.ascontiguousarray(b)
        return np.asarray(np.einsum("...ik,...jk->...ij", a, b))
    return a @ b.swapaxes(-1, -2)


def scramble(bits: Bits) -> Bits:
    """A hash: equal inputs give equal outputs, and others look unrelated."""
    bits = (bits ^ (bits >> np.uint64(32))) * np.uint64(0x9E3779B97F4A7C15)
    return (bits ^ (bits >> np.uint64(29))) * np.uint64(0xBF58476D1CE4E5B9)


def positions_by_value(values: Ints) -> Iterator[tuple[int, Ints]]:
    """Each distinct value of a list of small whole numbers, with the positions that hold it."""
    for value in np.flatnonzero(np.bincount(values)):
        yield int(value), np.flatnonzero(values == value)
