"""Put rows that are close in space close in memory, which can halve the time of a search."""

import numpy as np

from neighborlab.arrays import Floats, Ints, blocks

# For fewer rows than this, sorting costs more than it saves.
FEW_ROWS = 1500


def cell_order(rows: Floats) -> Ints:
    """The rows in order of their cell in a grid of at most 2¹⁶ cells, which sorts in one pass."""
    if len(rows) < FEW_ROWS:
        return np.arange(len(rows))
    rows = rows[:, :16]
    sample = np.sort(rows[:: len(rows) // 500], axis=0)
    low, span = sample[5], sample[-6] - sample[5]
    side = int(min(2**16, len(rows) // 4) ** (1 / rows.shape[1]))
    cell = np.zeros(len(rows), dtype=np.uint16)
    for block in blocks(len(rows), 8 * rows.shape[1]):
        for j in np.flatnonzero(span > 1e-100):
            position = ((rows[block, j] - low[j]) * (side / span[j])).clip(0, side - 1)
            cell[block] = cell[block] * np.uint16(side % 2**16) + position.astype(np.uint16)
    return np.argsort(cell, kind="stable")
