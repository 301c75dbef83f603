"""As features are added, the nearest rows become hardly nearer than the rest."""

from collections.abc import Generator
from functools import lru_cache

import numpy as np

from neighborlab import NeighborTable, knn_for_every_k, neighbor_table, uniform_weights
from neighborlab.arrays import Floats
from neighborlab.figures.figure import Figure, Frame, Readout
from neighborlab.figures.grid import GRID, on_grid, query_parameter
from neighborlab.figures.parameters import SEED, Choice, Number
from neighborlab.figures.randomness import uniform
from neighborlab.figures.samples import wave, wave_sample

MOST_FEATURES = 50
MOST_NEIGHBORS = 50
ERROR_QUERIES = 100

BIN_WIDTH, BINS = 0.05, 50
"""Of distances over their mean. The last bin takes all that are farther."""


def _padded(x: Floats, draws: Floats, extras: str) -> Floats:
    """x, and after it features that are uniform `draws`, or x again give or take 0.05."""
    added = draws if extras == "unrelated" else x[:, None] + 0.1 * (draws - 0.5)
    return np.column_stack([x, np.broadcast_to(added, (len(x), MOST_FEATURES - 1))])


def wide_sample(seed: int, n: int, d: int, extras: str) -> tuple[Floats, Floats]:
    """The wave sample with d − 1 more features, which play no part in y."""
    X, y = wave_sample(seed, n)
    return _padded(X[:, 0], uniform(seed, "extras", n, MOST_FEATURES - 1), extras)[:, :d], y


def queries_along_x(seed: int, d: int, extras: str) -> Floats:
    """A query for each x = 0, 0.01, … 1. One random draw gives all of them their other features."""
    return _padded(GRID, uniform(seed, "query", MOST_FEATURES - 1), extras)[:, :d]


def error_queries(seed: int, d: int, extras: str) -> Floats:
    """Where the RMSE is taken: evenly along x, each with a draw of its own."""
    draws = uniform(seed, "error queries", ERROR_QUERIES, MOST_FEATURES - 1)
    return _padded(np.linspace(0, 1, ERROR_QUERIES), draws, extras)[:, :d]


def frame(
    d: int, k: int, x: float, n: int, extras: str, seed: int
) -> Generator[float, None, Frame]:
    errors = np.empty(MOST_FEATURES)
    for j in range(MOST_FEATURES):
        errors[j] = _rmse_for_every_k(seed, n, j + 1, extras)[k - 1]
        yield (j + 1) / MOST_FEATURES

    X, y = _sample(seed, n, d, extras)
    table, at = _table(seed, n, d, extras), on_grid(x)
    shares = table.share(uniform_weights(k))
    curve, rows = table.weighted_sum(shares, y), table.index[at, :k]
    relative = table.distance[at] / table.distance[at].mean()
    bins = np.minimum(relative // BIN_WIDTH, BINS - 1).astype(np.intp)
    flat = np.sqrt(np.mean((y.mean() - wave(np.linspace(0, 1, ERROR_QUERIES))) ** 2))
    return Frame(
        readouts={
            "prediction": curve[at],
            "truth": wave(GRID)[at],
            "nearness": relative[0],
            "rmse": errors[d - 1],
        },
        picture={
            "grid": GRID,
            "truth": wave(GRID),
            "curve": curve,
            "neighbors": rows,
            "histogram": {
                "width": BIN_WIDTH,
                "all": np.bincount(bins, minlength=BINS) / n,
                "neighbors": np.bincount(bins[:k], minlength=BINS) / n,
            },
            "errors": errors,
            "flat": flat,
        },
        description=(
            f"{n} points follow a wave in x, and have {d - 1} other features. The nearest row to "
            f"the query at x = {x:.2f} is at {relative[0]:.3f} of the mean distance, and the "
            f"farthest at {relative[-1]:.3f}. The {k} nearest have x from {X[rows, 0].min():.2f} "
            f"to {X[rows, 0].max():.2f}, and predict {curve[at]:.3f}. The RMSE is "
            f"{errors[d - 1]:.3f}, against {flat:.3f} for predicting the mean everywhere."
        ),
        table={"Features d": np.arange(1, MOST_FEATURES + 1), "RMSE": errors},
        sample={"x": X[:, 0], **{f"x{j + 1}": X[:, j] for j in range(1, d)}, "y": y},
        code=f"""\
import numpy as np
from neighborlab import KNNRegressor, neighbor_table
from neighborlab.figures.dimensions import error_queries, queries_along_x, wide_sample
from neighborlab.figures.samples import wave

setting = dict(seed={seed}, d={d}, extras="{extras}")
X, y = wide_sample(n={n}, **setting)
query, tests = queries_along_x(**setting)[[{at}]], error_queries(**setting)
model = KNNRegressor(n_neighbors={k}).fit(X, y)

prediction = model.predict(query)[0]
distances = neighbor_table(X, query).distance[0]
nearness = distances[0] / distances.mean()
rmse = np.sqrt(np.mean((model.predict(tests) - wave(tests[:, 0])) ** 2))
print(f"prediction {{prediction:.3f}}, nearest ÷ mean {{nearness:.3f}}, RMSE {{rmse:.3f}}")
""",
    )


_sample = lru_cache(2)(wide_sample)
_error_queries = lru_cache(1)(error_queries)


@lru_cache(2)
def _table(seed: int, n: int, d: int, extras: str) -> NeighborTable:
    return neighbor_table(_sample(seed, n, d, extras)[0], queries_along_x(seed, d, extras))


@lru_cache(2 * MOST_FEATURES)
def _rmse_for_every_k(seed: int, n: int, d: int, extras: str) -> Floats:
    X, y = _sample(seed, n, MOST_FEATURES, extras)
    Q = _error_queries(seed, MOST_FEATURES, extras)
    predictions = knn_for_every_k(neighbor_table(X[:, :d], Q[:, :d], MOST_NEIGHBORS), y)
    return np.asarray(np.sqrt(np.mean((predictions - wave(Q[:, :1])) ** 2, axis=0)))


FIGURE = Figure(
    title="Neighbors stop being near as features are added",
    parameters=(
        Number("d", "Features d", 5, 1, MOST_FEATURES),
        Number("k", "Neighbors k", 10, 1, MOST_NEIGHBORS),
        query_parameter(0.25),
        Number("n", "Sample size n", 200, 50, 1000, 50),
        Choice(
            "extras",
            "Added features",
            "unrelated",
            {"unrelated": "Unrelated", "copies": "Copies of x"},
            folded=True,
        ),
        SEED,
    ),
    readouts=(
        Readout("prediction", "Predicted ŷ", role="estimate"),
        Readout("truth", "True μ(x)"),
        Readout("nearness", "Near/mean", role="neighbor"),
        Readout("rmse", "RMSE"),
    ),
    frame=frame,
)
