"""k-NN, BNN and two-scale side by side, on points that the reader adds, moves and deletes."""

from functools import lru_cache

import numpy as np

from neighborlab import (
    NeighborTable,
    bnn_weights,
    neighbor_table,
    two_scale_weights,
    uniform_weights,
)
from neighborlab.arrays import Floats
from neighborlab.figures.figure import Figure, Frame, Readout
from neighborlab.figures.grid import GRID, on_grid, query_parameter
from neighborlab.figures.parameters import Number, PointList

POINTS = PointList(
    "points",
    "Click or tap to add a point. Drag a point to move it, or click it to delete it.",
    "v1_4,-35_13,5_21,20_30,62_37,48_46,70_55,33_66,15_74,-28_85,-50_96,-38",
    x_range=(0, 1),
    y_range=(-1, 1),
    fewest=2,
    most=40,
)


def frame(points: str, k: int, s: int, x: float) -> Frame:
    X, y, table = _sample(points)
    n, at = len(y), on_grid(x)
    by_rank = {
        "knn": uniform_weights(k),
        "bnn": bnn_weights(n, s),
        "two-scale": two_scale_weights(n, s // 2, s, d=1),
    }
    by_row = {name: table.by_row(table.share(weights)) for name, weights in by_rank.items()}
    fits = {name: weights @ y for name, weights in by_row.items()}
    shares = {name: weights[at] for name, weights in by_row.items()}
    predictions = {name: fit[at] for name, fit in fits.items()}
    return Frame(
        readouts=predictions | {"count": n},
        picture={
            "parameter": POINTS,
            "grid": GRID,
            "fits": fits,
            "weights": shares,
            "scales": [s // 2, s],
        },
        description=(
            f"There are {n} points; there can be {POINTS.fewest} to {POINTS.most}. At x = {x:.2f}, "
            f"k-NN with k = {k} predicts {predictions['knn']:.3f}, BNN with s = {s} predicts "
            f"{predictions['bnn']:.3f}, and two-scale with scales {s // 2} and {s} predicts "
            f"{predictions['two-scale']:.3f}."
        ),
        table={
            "Point": np.arange(1, n + 1),
            "x": X[:, 0],
            "y": y,
            "k-NN weight": shares["knn"],
            "BNN weight": shares["bnn"],
            "Two-scale weight": shares["two-scale"],
        },
        sample={"x": X[:, 0], "y": y},
        code=f"""\
import numpy as np
from neighborlab import BNNRegressor, KNNRegressor, TwoScaleRegressor

X = np.array({X[:, 0].tolist()})[:, None]
y = np.array({y.tolist()})

knn = KNNRegressor({k}).fit(X, y).predict([[{x}]])[0]
bnn = BNNRegressor({s}).fit(X, y).predict([[{x}]])[0]
two_scale = TwoScaleRegressor(({s // 2}, {s})).fit(X, y).predict([[{x}]])[0]
print(f"k-NN {{knn:.3f}}, BNN {{bnn:.3f}}, two-scale {{two_scale:.3f}}")
""",
    )


@lru_cache(2)
def _sample(points: str) -> tuple[Floats, Floats, NeighborTable]:
    x, y = np.array(PointList.coordinates(points)).T
    return x[:, None], y, neighbor_table(x[:, None], GRID[:, None])


FIGURE = Figure(
    title="Three estimators on points that you edit",
    parameters=(
        POINTS,
        Number("k", "Neighbors k", 3, 1, "points"),
        Number("s", "Subsample size s", 4, 2, "points"),
        query_parameter(0.4),
    ),
    readouts=(
        Readout("knn", "k-NN", role="estimate"),
        Readout("bnn", "BNN", role="estimate"),
        Readout("two-scale", "Two-scale", role="estimate"),
        Readout("count", "Points", digits=0),
    ),
    frame=frame,
)
