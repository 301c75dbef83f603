"""Bagging by hand: draw subsamples, take the nearest row of each, and close on the exact BNN."""

from functools import lru_cache

import numpy as np

from neighborlab import bnn_weights
from neighborlab.arrays import Ints
from neighborlab.figures.bagged_wave import bagged_wave
from neighborlab.figures.figure import Figure, Frame, Readout
from neighborlab.figures.grid import on_grid, query_parameter
from neighborlab.figures.parameters import SEED, Number
from neighborlab.figures.randomness import uniform
from neighborlab.figures.samples import WAVE_ROWS

MOST_DRAWS = 5000
TRACE_POINTS = 200


def frame(x: float, s: int, draws: int, seed: int) -> Frame:
    n, bagged = WAVE_ROWS, bagged_wave(seed)
    order = bagged.by_distance[on_grid(x)]
    exact = bagged.estimates[s][on_grid(x)]
    weights = bnn_weights(n, s)

    subsamples = shuffles(seed)[:draws, :s] if draws else np.empty((0, s), dtype=np.intp)
    winning_ranks = np.argsort(order)[subsamples].min(axis=1)
    running_mean = bagged.y[order[winning_ranks]].cumsum() / np.arange(1, draws + 1)
    frequencies = np.bincount(winning_ranks, minlength=n) / max(draws, 1)
    sampled = running_mean[-1] if draws else np.nan
    traced = np.geomspace(1, draws, TRACE_POINTS).round().astype(int) if draws else order[:0]

    so_far = (
        f"After draw {draws}, won by rank {winning_ranks[-1] + 1}, the mean of the sampled "
        f"predictions is {sampled:.3f}."
        if draws
        else "No subsample has been drawn yet."
    )
    return Frame(
        readouts={
            "exact": exact,
            "sampled": sampled,
            "draws": draws,
            "expected-rank": (n + 1) / (s + 1),
        },
        picture={
            **bagged.picture(x),
            "estimate": bagged.estimates[s],
            "weights": weights,
            "frequencies": frequencies,
            "members": subsamples[-1:].ravel(),
            "winner": order[winning_ranks[-1]] if draws else None,
            "trace": {
                "draws": traced,
                "gaps": running_mean[traced - 1] - exact,
                "most": MOST_DRAWS,
            },
        },
        description=(
            f"{n} points follow a wave. With subsamples of {s}, the exact bagged estimate at "
            f"x = {x:.2f} is {exact:.3f}. The nearest point has weight {weights[0]:.2f}, and the "
            f"weights end at rank {n - s + 1}. {so_far}"
        ),
        table={**bagged.by_rank(x), "Exact weight": weights, "Observed frequency": frequencies},
        sample={"x": bagged.x, "y": bagged.y},
        code=f"""\
from neighborlab import BNNRegressor, bnn_weights
from neighborlab.figures.samples import wave_sample

X, y = wave_sample(seed={seed})
exact = BNNRegressor(s={s}).fit(X, y).predict([[{x}]])[0]
print(f"exact BNN {{exact:.3f}}")
print("weights by rank", bnn_weights(len(y), s={s}).round(3))
""",
    )


@lru_cache(1)
def shuffles(seed: int) -> Ints:
    """Row j is the rows in random order; its first s are draw j's subsample."""
    return np.argsort(uniform(seed, "subsamples", MOST_DRAWS, WAVE_ROWS), axis=1)


FIGURE = Figure(
    title="Bagging: subsamples and their nearest rows",
    parameters=(
        query_parameter(0.4),
        Number("s", "Subsample size s", 6, 1, WAVE_ROWS),
        Number(
            "draws", "Draws", 0, 0, MOST_DRAWS, control="counter", cleared_by=("x", "s", "seed")
        ),
        SEED,
    ),
    readouts=(
        Readout("exact", "Exact BNN", role="estimate"),
        Readout("sampled", "Mean of draws", role="sampled"),
        Readout("draws", "Draws", digits=0),
        Readout("expected-rank", "Expected rank", digits=2),
    ),
    frame=frame,
)
