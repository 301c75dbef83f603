"""An average answers for the center of its weights; a local line carries that to the query."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from neighborlab import NeighborTable, bnn_weights, neighbor_table
from neighborlab.arrays import Floats
from neighborlab.estimators.planes import LocalPlane, local_terms
from neighborlab.figures.figure import Figure, Frame, Readout
from neighborlab.figures.grid import GRID, on_grid, query_parameter
from neighborlab.figures.parameters import SEED, Choice, Number
from neighborlab.figures.randomness import normal, uniform
from neighborlab.figures.samples import wave

ROWS = 80

SHAPES: dict[str, Callable[[Floats], Floats]] = {"wave": wave, "slope": lambda x: 1.5 * x - 0.55}

SHARE_ON_THE_LEFT = {"even": 0.5, "lopsided": 0.9}
"""By design, the chance that a row falls below x = 0.5."""


def edge_sample(seed: int, shape: str, design: str, sigma: float) -> tuple[Floats, Floats]:
    """X of shape (n, 1), and y: the shape plus σ times the same normal draws at every σ."""
    x = np.interp(uniform(seed, "x", ROWS), [0, SHARE_ON_THE_LEFT[design], 1], [0, 0.5, 1])
    return x[:, None], SHAPES[shape](x) + sigma * normal(seed, "noise", ROWS)


def frame(x: float, s: int, shape: str, design: str, sigma: float, seed: int) -> Frame:
    X, y = edge_sample(seed, shape, design, sigma)
    table, weights, at = _table(seed, design), _weights(seed, design, s), on_grid(x)
    truth, noiseless = SHAPES[shape](GRID), SHAPES[shape](X[:, 0])
    average, line = (
        {
            "curve": table.weighted_sum(each, y),
            "bias": table.weighted_sum(each, noiseless) - truth,
            "noise": np.sqrt(table.squared_weights(each)),
        }
        for each in (weights.average, weights.line)
    )
    order, center = table.index[at], x + weights.offset[at]
    slope = weights.slope[at] @ y[order]
    return Frame(
        readouts={
            "average": average["curve"][at],
            "line": line["curve"][at],
            "truth": truth[at],
            "center": center,
        },
        picture={
            "grid": GRID,
            "truth": truth,
            "average": average,
            "line": line,
            "slope": slope,
            "order": order,
            "weights": weights.average[at],
        },
        description=(
            f"{ROWS} points follow a {shape}. For the query x = {x:.2f}, the weights are centered "
            f"at {center:.3f}. Their average is {average['curve'][at]:.3f}, with a bias of "
            f"{average['bias'][at]:.3f}. The local line has slope {slope:.2f} and gives "
            f"{line['curve'][at]:.3f}, with a bias of {line['bias'][at]:.3f}. "
            f"The truth is {truth[at]:.3f}."
        ),
        table={
            "Rank": np.arange(1, ROWS + 1),
            "x": X[order, 0],
            "y": y[order],
            "Weight in the average": weights.average[at],
            "Weight in the local line": weights.line[at],
        },
        sample={"x": X[:, 0], "y": y},
        code=f"""\
from neighborlab import BNNRegressor, LocalLinearRegressor
from neighborlab.figures.edges import edge_sample

X, y = edge_sample(seed={seed}, shape="{shape}", design="{design}", sigma={sigma})
bagged = BNNRegressor(s={s}).fit(X, y)

average = bagged.predict([[{x}]])[0]
center = bagged.linear_weights([[{x}]])[0] @ X[:, 0]
line = LocalLinearRegressor(s={s}).fit(X, y).predict([[{x}]])[0]
print(f"average {{average:.3f}}, centered at {{center:.3f}}; local line {{line:.3f}}")
""",
    )


class Weights(NamedTuple):
    """What each quantity puts on each neighbor's response. Shape (grid, n), nearest first."""

    average: Floats
    line: Floats
    slope: Floats
    offset: Floats
    """Shape (grid,): how far the center of the average's weights is from the query."""


@lru_cache(2)
def _table(seed: int, design: str) -> NeighborTable:
    return neighbor_table(edge_sample(seed, "wave", design, 0)[0], GRID[:, None])


@lru_cache(2)
def _weights(seed: int, design: str, s: int) -> Weights:
    table = _table(seed, design)
    kernel = table.share(bnn_weights(ROWS, s))
    plane = LocalPlane(table, kernel, local_terms(table, degree=1))
    slope = plane.inverse[:, 0] * plane.centered[:, 0] * kernel
    return Weights(kernel, plane.weights(), slope, plane.mean[:, 0])


FIGURE = Figure(
    title="An average and a local line, at edges and on slopes",
    parameters=(
        query_parameter(1.0),
        Number("s", "Subsample size s", 10, 1, 40),
        Choice("shape", "Truth", "wave", {"wave": "A wave", "slope": "A slope"}),
        Choice("design", "Rows", "even", {"even": "Even", "lopsided": "Lopsided"}),
        Number("sigma", "Noise σ", 0.1, 0.0, 0.3, 0.01, folded=True),
        SEED,
    ),
    readouts=(
        Readout("average", "Average", role="estimate"),
        Readout("line", "Local line", role="estimate"),
        Readout("truth", "True μ(x)"),
        Readout("center", "Center c", role="neighbor"),
    ),
    frame=frame,
)
