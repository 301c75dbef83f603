"""The jackknife by hand: drop each row in turn, refit, and add up the squared changes."""

from functools import lru_cache

import numpy as np

from neighborlab import bnn_weights, neighbor_table
from neighborlab.arrays import Floats
from neighborlab.figures.bagged_wave import bagged_wave
from neighborlab.figures.figure import Figure, Frame, Readout
from neighborlab.figures.grid import GRID, on_grid, query_parameter
from neighborlab.figures.parameters import SEED, Number
from neighborlab.figures.samples import WAVE_ROWS, wave_sample


def frame(rank: int, x: float, s: int, seed: int) -> Frame:
    n, bagged, at = WAVE_ROWS, bagged_wave(seed), on_grid(x)
    order, estimate = bagged.by_distance[at], bagged.estimates[s][at]
    refits = _ranked_without_each_row(seed) @ bnn_weights(n - 1, s)
    without = refits[order, at]
    changes = without - estimate
    running = np.sqrt((n - 1) / n * np.cumsum(changes**2))
    row = order[rank - 1]
    return Frame(
        readouts={
            "estimate": estimate,
            "without": without[rank - 1],
            "change": changes[rank - 1],
            "standard-error": running[-1],
        },
        picture={
            **bagged.picture(x),
            "estimate": bagged.estimates[s],
            "refits": refits,
            "changes": changes,
            "running": running,
        },
        description=(
            f"With all {n} rows and s = {s}, BNN gives {estimate:.3f} at x = {x:.2f}. Without the "
            f"row at rank {rank}, whose response is {bagged.y[row]:.2f}, it gives "
            f"{without[rank - 1]:.3f}. The largest change comes from dropping rank "
            f"{np.abs(changes).argmax() + 1}. All {n} changes together give a standard error of "
            f"{running[-1]:.3f}."
        ),
        table={
            **bagged.by_rank(x),
            "Estimate without it": without,
            "Change": changes,
            "Standard error so far": running,
        },
        sample={"x": bagged.x, "y": bagged.y},
        code=f"""\
import numpy as np
from neighborlab import BNNRegressor
from neighborlab.figures.samples import wave_sample

X, y = wave_sample(seed={seed})
model = BNNRegressor(s={s}).fit(X, y)
estimate = model.predict([[{x}]])[0]

kept = np.arange(len(y)) != {row}  # the row at rank {rank}
without = BNNRegressor(s={s}).fit(X[kept], y[kept]).predict([[{x}]])[0]
change = without - estimate
standard_error = model.standard_error([[{x}]])[0]  # all {n} changes, with no refit
print(f"estimate {{estimate:.3f}}, change {{change:.3f}}, standard error {{standard_error:.3f}}")
""",
    )


@lru_cache(2)
def _ranked_without_each_row(seed: int) -> Floats:
    """The remaining responses in order of distance. Shape (dropped row, grid, n − 1)."""
    X, y = wave_sample(seed)
    kept = ~np.eye(WAVE_ROWS, dtype=bool)
    return np.array([neighbor_table(X[rows], GRID[:, None]).ranked(y[rows]) for rows in kept])


FIGURE = Figure(
    title="The jackknife, one dropped row at a time",
    parameters=(
        Number("rank", "Dropped rank", 1, 1, WAVE_ROWS),
        query_parameter(0.25),
        Number("s", "Subsample size s", 6, 1, WAVE_ROWS - 1),
        SEED,
    ),
    readouts=(
        Readout("estimate", "All rows", role="estimate"),
        Readout("without", "Without it", role="sampled"),
        Readout("change", "Change", role="sampled"),
        Readout("standard-error", "Std. error"),
    ),
    frame=frame,
)
