"""Fits to fresh noise around their exact mean, and the error's two parts against k or s."""

from functools import lru_cache

import numpy as np

from neighborlab.arrays import Floats
from neighborlab.figures.figure import Figure, Frame, Readout
from neighborlab.figures.grid import GRID, on_grid, query_parameter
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
from neighborlab.figures.parameters import SEED, Number, Switch
from neighborlab.figures.samples import wave

TRUTH = wave(GRID)


def frame(
    method: str,
    k: int,
    s: int,
    x: float,
    sigma: float,
    average: bool,
    draws: int,
    n: int,
    seed: int,
) -> Frame:
    setting = Setting.chosen(method, k, s)
    at, table = setting.size - 1, grid_table(seed, n)
    X, Y = _samples(seed, n, sigma, draws)
    means, weights = _mean_fits(seed, n, method), weights_by_size(method, n)

    queries = slice(None) if average else slice(on_grid(x), on_grid(x) + 1)
    bias2 = np.mean((means[:, queries] - TRUTH[queries]) ** 2, axis=1)
    # Features drawn from a continuum don't tie, so the variance is the same at every query.
    variance = sigma**2 * np.sum(weights**2, axis=1)
    error = bias2 + variance
    best = int(error.argmin()) + 1
    place = "Averaged over x" if average else f"At x = {x:.2f}"
    return Frame(
        readouts={"bias2": bias2[at], "variance": variance[at], "error": error[at], "best": best},
        picture={
            "setting": setting,
            "grid": GRID,
            "truth": TRUTH,
            "fits": np.einsum("qr,rj->jq", table.by_row(table.share(weights[at])), Y),
            "mean": means[at],
            "at": on_grid(x),
            "curves": {"bias2": bias2, "variance": variance, "error": error},
        },
        description=(
            f"{setting} is fitted to the same {n} places with fresh noise, {draws} "
            f"{'time' if draws == 1 else 'times'}. {place}, the squared bias is {bias2[at]:.4f} "
            f"and the variance is {variance[at]:.4f}. Their sum, {error[at]:.4f}, is the expected "
            f"squared error. It is least at {setting.symbol} = {best}."
        ),
        table={
            setting.symbol: np.arange(1, n + 1),
            "Bias²": bias2,
            "Variance": variance,
            "Sum": error,
        },
        sample={"x": X[:, 0], "y": Y[:, -1]},
        code=f"""\
import numpy as np
from neighborlab import {setting.regressor}
from neighborlab.figures.noisy_wave import noisy_samples
from neighborlab.figures.samples import wave

X, Y = noisy_samples(seed={seed}, n={n}, sigma={sigma})
Q = {"np.linspace(0, 1, 101)[:, None]" if average else f"np.array([[{x}]])"}
weights = {setting.regressor}({setting.size}).fit(X, Y[:, 0]).linear_weights(Q)

bias2 = np.mean((weights @ wave(X) - wave(Q)) ** 2)
variance = {sigma}**2 * np.mean(np.sum(weights**2, axis=1))
error = bias2 + variance
print(f"bias² {{bias2:.4f}} + variance {{variance:.4f}} = {{error:.4f}}")
""",
    )


_samples = lru_cache(2)(noisy_samples)


@lru_cache(2)
def _mean_fits(seed: int, n: int, method: str) -> Floats:
    """A fit is linear in y, so its mean over all noise is the fit to the noiseless wave."""
    table = grid_table(seed, n)
    return fits_by_size(table, wave(table.points.X[:, 0]), method)


FIGURE = Figure(
    title="Bias and variance: the same fit to fresh noise",
    parameters=(
        METHOD,
        K._replace(default=15),
        S._replace(default=8),
        query_parameter(0.25),
        SIGMA,
        Switch("average", "Average over all x", False),
        Number("draws", "Samples", 30, 1, 100, folded=True),
        ROWS,
        SEED,
    ),
    readouts=(
        Readout("bias2", "Bias²", digits=4, role="estimate"),
        Readout("variance", "Variance", digits=4, role="sampled"),
        Readout("error", "Their sum", digits=4),
        Readout("best", "Best k or s", digits=0),
    ),
    frame=frame,
)
