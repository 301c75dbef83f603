"""The jackknife and the bootstrap for weights by rank, from one table and with no refits."""

from collections.abc import Iterator

import numpy as np

from neighborlab.arrays import Floats, Ints, blocks
from neighborlab.neighbors import NeighborTable, weight_between
from neighborlab.points import Responses


def jackknife_variance(
    table: NeighborTable, y: Responses, by_rank: Floats, estimate: Floats
) -> Floats:
    """(n−1)/n · Σⱼ (estimate without row j − estimate)², where `by_rank` is for n − 1 rows.

    Without row j, closer rows keep their ranks, farther rows move up one, and the rest of its
    own tie group share one rank fewer.
    """
    start, size = table.group, table.group_size
    totals = table.totals(y)
    if_kept = weight_between(by_rank, start, start + size) / size * totals
    if_moved = weight_between(by_rank, start - 1, start + size - 1) / size * totals
    closer = table.closer_totals(if_kept)
    farther = (
        if_moved.sum(axis=1)[:, None] - table.closer_totals(if_moved) - table.group_totals(if_moved)
    )
    on_each_tied = weight_between(by_rank, start, start + size - 1) / np.maximum(size - 1, 1)
    tied = on_each_tied * (table.group_totals(totals) - totals / table.count)

    change = closer + tied + farther - estimate[:, None]
    inside = table.count * change**2 + on_each_tied**2 * y.spread[table.index]
    outside = (table.n - table.count.sum(axis=1)) * (if_kept.sum(axis=1) - estimate) ** 2
    return np.asarray((table.n - 1) / table.n * (inside.sum(axis=1) + outside))


def bootstrap_variance(
    table: NeighborTable, y: Responses, by_rank: Floats, resamples: Iterator[Ints]
) -> Floats:
    """The variance of the estimate over resamples, each batch of shape (resamples, n) rows."""
    replicates, total, squares = 0, np.zeros(len(table.index)), np.zeros(len(table.index))
    estimate = table.weighted_sum(table.share(by_rank), y)
    for batch in resamples:
        for part in blocks(len(batch), table.index.size):
            rows = batch[part]
            count = _drawn_totals(table, rows, np.ones(rows.shape))
            totals = _drawn_totals(table, rows, y.y[rows])
            start = table.closer_totals(count).astype(np.intp)
            size = table.group_totals(count).astype(np.intp)
            weights = weight_between(by_rank, start, start + size) / np.maximum(size, 1)
            change = (weights * totals).sum(axis=2) - estimate
            total += change.sum(axis=0)
            squares += (change**2).sum(axis=0)
        replicates += len(batch)
    return np.asarray((squares - total**2 / replicates).clip(0) / (replicates - 1))


def _drawn_totals(table: NeighborTable, rows: Ints, values: Floats) -> Floats:
    """For each resample, the sum of `values` over its draws of each column's point."""
    points = len(table.points.X)
    slots = table.points.of_row[rows] + points * np.arange(len(rows))[:, None]
    totals = np.bincount(slots.ravel(), values.ravel(), minlength=len(rows) * points)
    return np.asarray(totals.reshape(-1, points).take(table.index, axis=1), dtype=np.float64)


def draw_resamples(rows: Ints, replicates: int, seed: int) -> Iterator[Ints]:
    """Batches of resamples of `rows`, the same for the same seed on every platform."""
    random = np.random.default_rng(seed)
    for batch in blocks(replicates, len(rows)):
        yield rows[random.integers(len(rows), size=(batch.stop - batch.start, len(rows)))]
