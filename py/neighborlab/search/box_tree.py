"""A k-d tree in NumPy alone, which all the queries descend together, a few levels at a time."""

import math

import numpy as np

from neighborlab.arrays import BLOCK_CELLS, Floats, Ints, blocks
from neighborlab.search.scan import Found, joined, smallest_of_each, squared_distances

LARGEST_LEAF = 32


class BoxTree:
    """A balanced tree in arrays: node i of a level has the children 2i and 2i + 1 in the next.

    Coordinates are stored one feature after another, so that each pass reads one long array.
    """

    def __init__(self, points: Floats) -> None:
        n, d = points.shape
        self._depth = max(0, math.ceil(math.log2(n / LARGEST_LEAF)))
        slots = math.ceil(n / 2**self._depth) * 2**self._depth
        # Copies of a few points fill the leaves evenly, and are then moved out of reach.
        source = np.concatenate([np.arange(n), np.linspace(0, n - 1, slots - n).astype(np.intp)])
        order, columns = np.arange(slots), np.ascontiguousarray(points[source].T)
        self._splits: list[tuple[Ints, Floats]] = []
        for level in range(self._depth):
            by_node, nodes = columns.reshape(d, 2**level, -1), np.arange(2**level)
            half = by_node.shape[2] // 2
            widest = np.ptp(by_node[:, :, :: max(1, half // 16)], axis=2).argmax(axis=0)
            halved = np.argpartition(by_node[widest, nodes], half, axis=1)
            self._splits.append((widest, by_node[widest, nodes, halved[:, half]]))
            moved = (halved + 2 * half * nodes[:, None]).ravel()
            order, columns = order.take(moved), columns.take(moved, axis=1)
        self._boxes = _bounding_boxes(columns.reshape(d, 2**self._depth, -1))
        columns[:, order >= n] = np.inf
        self._columns, self._index = columns, source.take(order)

    def nearest(self, queries: Floats, k: int) -> Found:
        parts = []
        for block in blocks(len(queries), 32 * k + 256):
            columns = np.ascontiguousarray(queries[block].T)
            parts.append(self._within(columns, self._reach(columns, k), k))
        return joined(*parts)

    def _reach(self, queries: Floats, k: int) -> Floats:
        """A squared distance within which each query has k points: those of its own node."""
        depth = min(self._depth, max(0, int(math.log2(len(self._index) / (2 * k + 16)))))
        each = np.arange(queries.shape[1])
        node = np.zeros_like(each)
        for feature, value in self._splits[:depth]:
            node = 2 * node + (queries[feature[node], each] >= value[node])
        squares = self._distances_in(queries, depth, node)
        return np.partition(squares, k - 1, axis=1)[:, k - 1] * (1 + 1e-12)

    def _within(self, queries: Floats, reach: Floats, k: int) -> Found:
        """The k nearest points, from the leaves whose boxes come within reach."""
        m = len(reach)
        query, node, level = np.arange(m), np.zeros(m, dtype=np.intp), 0
        while level < self._depth:
            step = min(2, self._depth - level)
            level += step
            low, high = self._boxes[level].reshape(2, len(queries), -1, 2**step).take(node, axis=2)
            at = queries.take(query, axis=1)[:, :, None]
            gaps = np.maximum(np.maximum(low - at, at - high), 0)
            near = np.flatnonzero(
                np.einsum("jpc,jpc->pc", gaps, gaps) <= reach.take(query)[:, None]
            )
            pair = near >> step
            query, node = query.take(pair), (node.take(pair) << step) + (near - (pair << step))
            if len(query) * LARGEST_LEAF > 2 * BLOCK_CELLS and m > 1:
                halves = slice(m // 2), slice(m // 2, m)
                return joined(*(self._within(queries[:, half], reach[half], k) for half in halves))

        squares = self._distances_in(queries.take(query, axis=1), level, node)
        hits = np.flatnonzero(squares <= reach.take(query)[:, None])
        pair = hits // squares.shape[1]
        index = self._index.take(hits + (node.take(pair) - pair) * squares.shape[1])
        counts = np.bincount(query.take(pair), minlength=m)
        return smallest_of_each(counts, index, squares.take(hits), k)

    def _distances_in(self, queries: Floats, level: int, node: Ints) -> Floats:
        points = self._columns.reshape(len(queries), 2**level, -1).take(node, axis=1)
        return squared_distances(queries, points)


def _bounding_boxes(leaves: Floats) -> list[Floats]:
    """For each level from the root, its nodes' lowest and highest corners: (2, d, nodes)."""
    boxes = [np.stack([leaves.min(axis=2), leaves.max(axis=2)])]
    while boxes[0].shape[2] > 1:
        low, high = boxes[0]
        merged = np.minimum(low[:, ::2], low[:, 1::2]), np.maximum(high[:, ::2], high[:, 1::2])
        boxes.insert(0, np.stack(merged))
    return boxes
