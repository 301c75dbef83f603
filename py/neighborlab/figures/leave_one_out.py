"""Training error and leave-one-out error, beside the true error that both are meant to estimate."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from neighborlab import NeighborTable, loo_table, neighbor_table
from neighborlab.arrays import Floats
from neighborlab.figures.figure import Figure, Frame, Readout
from neighborlab.figures.grid import GRID
from neighborlab.figures.noisy_wave import (
    METHOD,
    ROWS,
    SIGMA,
    K,
    S,
    Setting,
    fits_by_size,
    grid_table,
    noisy_samples,
    weights_by_size,
)
from neighborlab.figures.parameters import SEED, Number
from neighborlab.figures.samples import wave


class Fits(NamedTuple):
    """Predictions, with a row for each k or s."""

    grid: Floats
    own: Floats
    """At each training row, with that row among the neighbors."""
    left_out: Floats
    """At each training row, from the others."""


def frame(method: str, k: int, s: int, point: int, sigma: float, n: int, seed: int) -> Frame:
    setting = Setting.chosen(method, k, s)
    at, symbol = setting.size - 1, setting.symbol
    X, y = _sample(seed, n, sigma)
    fits = _fits(seed, n, sigma, method)
    errors = _errors(seed, n, sigma, method)
    best = {name: int(curve.argmin()) + 1 for name, curve in errors.items()}

    order = np.argsort(X[:, 0])
    row = int(order[point - 1])
    weights = weights_by_size(method, n - 1)[min(at, n - 2)]
    without = _table_without(seed, n, row).ranked(np.delete(y, row)) @ weights
    return Frame(
        readouts={name: curve[at] for name, curve in errors.items()} | {"chosen": best["loo"]},
        picture={
            "setting": setting,
            "grid": GRID,
            "truth": wave(GRID),
            "fit": fits.grid[at],
            "without": without,
            "order": order,
            "own": fits.own[at, row],
            "left_out": fits.left_out[at, row],
            "curves": errors,
            "best": best,
        },
        description=(
            f"{setting} has training error {errors['training'][at]:.3f}, leave-one-out error "
            f"{errors['loo'][at]:.3f} and true error {errors['true'][at]:.3f}. They are least at "
            f"{symbol} = {best['training']}, {best['loo']} and {best['true']}. Point {point} has "
            f"response {y[row]:.2f}. The fit there is {fits.own[at, row]:.2f} with it, and "
            f"{fits.left_out[at, row]:.2f} without it."
        ),
        table={
            symbol: np.arange(1, n + 1),
            "Training error": errors["training"],
            "Leave-one-out error": errors["loo"],
            "True error": errors["true"],
        },
        sample={"x": X[:, 0], "y": y},
        code=f"""\
import numpy as np
from neighborlab import {setting.regressor}
from neighborlab.figures.noisy_wave import noisy_samples
from neighborlab.figures.samples import wave

X, Y = noisy_samples(seed={seed}, n={n}, sigma={sigma})
y, grid = Y[:, 0], np.linspace(0, 1, 101)
model = {setting.regressor}({setting.size}).fit(X, y)

training = np.mean((model.predict(X) - y) ** 2)
loo = np.mean((model.loo_predict() - y) ** 2)
true = {sigma}**2 + np.mean((model.predict(grid[:, None]) - wave(grid)) ** 2)
print(f"training {{training:.3f}}, leave-one-out {{loo:.3f}}, true {{true:.3f}}")
""",
    )


@lru_cache(2)
def _sample(seed: int, n: int, sigma: float) -> tuple[Floats, Floats]:
    X, Y = noisy_samples(seed, n, sigma)
    return X, Y[:, 0]


@lru_cache(2)
def _row_tables(seed: int, n: int) -> tuple[NeighborTable, NeighborTable]:
    X = grid_table(seed, n).points.X
    return neighbor_table(X, X), loo_table(X)


@lru_cache(2)
def _table_without(seed: int, n: int, row: int) -> NeighborTable:
    return neighbor_table(np.delete(grid_table(seed, n).points.X, row, axis=0), GRID[:, None])


@lru_cache(2)
def _fits(seed: int, n: int, sigma: float, method: str) -> Fits:
    y = _sample(seed, n, sigma)[1]
    tables = (grid_table(seed, n), *_row_tables(seed, n))
    grid, own, left_out = (fits_by_size(table, y, method) for table in tables)
    # Only n − 1 rows remain, so a k or s of n does the same as n − 1.
    return Fits(grid, own, np.vstack([left_out, left_out[-1]]))


@lru_cache(2)
def _errors(seed: int, n: int, sigma: float, method: str) -> dict[str, Floats]:
    """Each kind of error, for every k or s."""
    y, fits = _sample(seed, n, sigma)[1], _fits(seed, n, sigma, method)
    return {
        "training": np.mean((fits.own - y) ** 2, axis=1),
        "loo": np.mean((fits.left_out - y) ** 2, axis=1),
        "true": sigma**2 + np.mean((fits.grid - wave(GRID)) ** 2, axis=1),
    }


FIGURE = Figure(
    title="Training error and leave-one-out error",
    parameters=(METHOD, K, S, Number("point", "Point left out", 17, 1, "n"), SIGMA, ROWS, SEED),
    readouts=(
        Readout("training", "Training", role="estimate"),
        Readout("loo", "Leave-one-out", role="sampled"),
        Readout("true", "True error"),
        Readout("chosen", "Chosen k or s", digits=0, role="sampled"),
    ),
    frame=frame,
)
