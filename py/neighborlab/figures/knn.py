"""k-NN over two features: one query's neighbors, the fitted surface, and the error against k."""

from functools import lru_cache

import numpy as np

from neighborlab import (
    NeighborTable,
    distance_weights,
    knn_for_every_k,
    neighbor_table,
    uniform_weights,
)
from neighborlab.arrays import Floats
from neighborlab.figures.figure import Figure, Frame, Readout
from neighborlab.figures.parameters import SEED, Choice, Number, Switch
from neighborlab.figures.samples import (
    PLANE_EDGE,
    plane_grid,
    plane_points,
    surface_height,
    surface_sample,
)

ERROR_GRID = 12
SURFACE_GRID = 37


def frame(
    qx: float,
    qz: float,
    k: int,
    sigma: float,
    weights: str,
    fitted: bool,
    actual: bool,
    n: int,
    surface: str,
    seed: int,
) -> Frame:
    X, y = _sample(seed, n, surface, sigma)
    query = np.array([[qx, qz]])
    table = neighbor_table(X, query, k)
    shares = _shares(table, k, weights)
    prediction = float(table.weighted_sum(shares, y)[0])
    truth = float(surface_height(surface, query)[0])
    rmse = _rmse_for_every_k(seed, n, surface, sigma, weights)

    neighbors, distance = table.index[0, : shares.shape[1]], table.distance[0, : shares.shape[1]]
    return Frame(
        readouts={
            "prediction": prediction,
            "truth": truth,
            "error": abs(prediction - truth),
            "rmse": rmse[k - 1],
        },
        picture={
            "edge": PLANE_EDGE,
            "neighbors": neighbors,
            "weights": shares[0],
            "radius": distance[-1],
            "rmse": rmse,
            "fitted": _fitted(seed, n, surface, sigma, k, weights) if fitted else None,
            "actual": _mesh(surface_height(surface, plane_grid(SURFACE_GRID))) if actual else None,
        },
        description=(
            f"{n} points stand over a plane. The {k} nearest to the query at X = {qx:.2f}, "
            f"Z = {qz:.2f} lie within {distance[-1]:.2f} of it. They predict {prediction:.2f}, "
            f"and the truth is {truth:.2f}. Over the plane the RMSE is {rmse[k - 1]:.3f}; "
            f"it is least at k = {rmse.argmin() + 1}."
        ),
        table={
            "Rank": np.arange(1, len(neighbors) + 1),
            "X": X[neighbors, 0],
            "Z": X[neighbors, 1],
            "y": y[neighbors],
            "Distance": distance,
            "Weight": shares[0],
        },
        sample={"x": X[:, 0], "z": X[:, 1], "y": y},
        code=f"""\
import numpy as np
from neighborlab import KNNRegressor
from neighborlab.figures.samples import plane_grid, surface_height, surface_sample

X, y = surface_sample(seed={seed}, n={n}, surface="{surface}", sigma={sigma})
model = KNNRegressor(n_neighbors={k}, weights="{weights}").fit(X, y)

prediction = model.predict([[{qx}, {qz}]])[0]
grid = plane_grid({ERROR_GRID})
rmse = np.sqrt(np.mean((model.predict(grid) - surface_height("{surface}", grid)) ** 2))
print(f"prediction {{prediction:.3f}}, RMSE {{rmse:.3f}}")
""",
    )


_sample = lru_cache(2)(surface_sample)


def _shares(table: NeighborTable, k: int, weights: str) -> Floats:
    return table.share(uniform_weights(k) if weights == "uniform" else distance_weights(table, k))


@lru_cache(2)
def _grid_table(seed: int, n: int, side: int) -> NeighborTable:
    return neighbor_table(plane_points(seed, n), plane_grid(side))


@lru_cache(2)
def _rmse_for_every_k(seed: int, n: int, surface: str, sigma: float, weights: str) -> Floats:
    table = _grid_table(seed, n, ERROR_GRID)
    predictions = knn_for_every_k(table, _sample(seed, n, surface, sigma)[1], weights)
    errors = predictions - surface_height(surface, table.queries)[:, None]
    return np.asarray(np.sqrt(np.mean(errors**2, axis=0)))


@lru_cache(2)
def _fitted(seed: int, n: int, surface: str, sigma: float, k: int, weights: str) -> Floats:
    table = _grid_table(seed, n, SURFACE_GRID)
    y = _sample(seed, n, surface, sigma)[1]
    return _mesh(table.weighted_sum(_shares(table, k, weights), y))


def _mesh(heights: Floats) -> Floats:
    """A row for each z."""
    return heights.reshape(SURFACE_GRID, SURFACE_GRID)


FIGURE = Figure(
    title="k-nearest neighbors in three dimensions",
    parameters=(
        Number("qx", "Query X", 0.0, -PLANE_EDGE, PLANE_EDGE, 0.05),
        Number("qz", "Query Z", 0.0, -PLANE_EDGE, PLANE_EDGE, 0.05),
        Number("k", "Neighbors k", 5, 1, "n"),
        Number("sigma", "Label noise σ", 0.3, 0.0, 1.0, 0.01),
        Choice("weights", "Weights", "uniform", {"uniform": "Equal", "distance": "By distance"}),
        Switch("fitted", "Fitted surface", False),
        Switch("actual", "True surface", False),
        Number("n", "Sample size n", 100, 10, 500, folded=True),
        Choice(
            "surface",
            "True function",
            "smooth",
            {"smooth": "Smooth", "step": "A step", "plane": "A plane"},
            folded=True,
        ),
        SEED,
    ),
    readouts=(
        Readout("prediction", "Predicted ŷ", role="estimate"),
        Readout("truth", "True f(x, z)"),
        Readout("error", "|Error|"),
        Readout("rmse", "Grid RMSE"),
    ),
    frame=frame,
)
