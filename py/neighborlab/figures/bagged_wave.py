"""BNN on the wave sample at every scale and query, for subsample, two-scale and jackknife."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from neighborlab import bnn_weights, neighbor_table
from neighborlab.arrays import Floats, Ints
from neighborlab.figures.grid import GRID, on_grid
from neighborlab.figures.samples import WAVE_ROWS, wave, wave_sample

RANKS = np.arange(1, WAVE_ROWS + 1)


class BaggedWave(NamedTuple):
    x: Floats
    y: Floats
    by_distance: Ints
    """Shape (grid, n): the rows, nearest first."""
    estimates: dict[int, Floats]
    """By s, the exact BNN curve over the grid."""

    def picture(self, x: float) -> dict[str, object]:
        return {"grid": GRID, "truth": wave(GRID), "order": self.by_distance[on_grid(x)]}

    def by_rank(self, x: float) -> dict[str, object]:
        order = self.by_distance[on_grid(x)]
        return {"Rank": RANKS, "x": self.x[order], "y": self.y[order]}


@lru_cache(2)
def bagged_wave(seed: int) -> BaggedWave:
    X, y = wave_sample(seed)
    table = neighbor_table(X, GRID[:, None])
    responses = table.ranked(y)
    estimates = {s: responses @ bnn_weights(WAVE_ROWS, s) for s in range(1, WAVE_ROWS + 1)}
    return BaggedWave(X[:, 0], y, table.index, estimates)
