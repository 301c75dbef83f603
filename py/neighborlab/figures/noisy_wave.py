"""k-NN and BNN at every k or s, on a noisy wave, for bias-variance and leave-one-out."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from neighborlab import NeighborTable, bnn_weights, neighbor_table, uniform_weights
from neighborlab.arrays import Floats
from neighborlab.figures.grid import GRID
from neighborlab.figures.parameters import Choice, Number
from neighborlab.figures.randomness import normal, uniform
from neighborlab.figures.samples import wave

METHOD = Choice("method", "Method", "knn", {"knn": "k-NN", "bnn": "BNN"})
K = Number("k", "Neighbors k", 3, 1, "n", only_for=("method", "knn"))
S = Number("s", "Subsample size s", 20, 1, "n", only_for=("method", "bnn"))
SIGMA = Number("sigma", "Noise σ", 0.3, 0.0, 0.5, 0.01)
ROWS = Number("n", "Sample size n", 60, 10, 200, folded=True)


class Setting(NamedTuple):
    """A method with its k or s, which is its size."""

    method: str
    symbol: str
    size: int

    @classmethod
    def chosen(cls, method: str, k: int, s: int) -> "Setting":
        return cls(method, "k", k) if method == "knn" else cls(method, "s", s)

    def __str__(self) -> str:
        return f"{METHOD.options[self.method]} with {self.symbol} = {self.size}"

    @property
    def regressor(self) -> str:
        """The library's class, for a figure's code."""
        return f"{self.method.upper()}Regressor"


def noisy_samples(seed: int, n: int, sigma: float, draws: int = 1) -> tuple[Floats, Floats]:
    """X (n, 1), uniform on [0, 1], and Y (n, draws): in each column, the wave plus fresh noise."""
    X = _features(seed, n)
    return X, wave(X) + sigma * np.column_stack([_noise(seed, n, draw) for draw in range(draws)])


def _features(seed: int, n: int) -> Floats:
    return uniform(seed, "x", n, 1)


@lru_cache(256)
def _noise(seed: int, n: int, draw: int) -> Floats:
    return normal(seed, f"noise {draw}", n)


@lru_cache(2)
def grid_table(seed: int, n: int) -> NeighborTable:
    return neighbor_table(_features(seed, n), GRID[:, None])


@lru_cache(4)
def weights_by_size(method: str, n: int) -> Floats:
    """Shape (n, n): row j holds the weights by rank when k or s is j + 1."""
    weights = np.zeros((n, n))
    for size, row in enumerate(weights, start=1):
        by_rank = uniform_weights(size) if method == "knn" else bnn_weights(n, size)
        row[: len(by_rank)] = by_rank
    return weights


def fits_by_size(table: NeighborTable, y: Floats, method: str) -> Floats:
    """Shape (sizes, queries): row j holds the predictions when k or s is j + 1."""
    return np.asarray(np.einsum("jr,qr->jq", weights_by_size(method, table.n), table.ranked(y)))
