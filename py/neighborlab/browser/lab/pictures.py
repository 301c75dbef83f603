"""What the lab draws: some of the rows, and the fit along one feature or over two."""

from typing import Any

import numpy as np

from neighborlab import lab
from neighborlab.arrays import Floats, scramble

SHOWN_ROWS = 1500
CURVE_POINTS, SLICE_POINTS, SURFACE_SIDE = 161, 33, 31


def thinned(data: lab.Dataset) -> dict[str, Any]:
    """Rows to scatter, in an order that looks random: every tenth could follow a cycle."""
    rows = np.argsort(scramble(np.arange(1, len(data.y) + 1, dtype=np.uint64)))[:SHOWN_ROWS]
    return {
        "rows": data.row_numbers[rows],
        "values": data.values[rows].T,
        "y": data.y[rows],
        "low": data.y.min(),
        "high": data.y.max(),
    }


def estimates(found: lab.Estimates) -> dict[str, Floats]:
    names = ("prediction", "mean_low", "mean_high", "new_low", "new_high")
    return {name: getattr(found, name) for name in names}


def slices(fit: lab.Fit, features: list[int], through: Floats) -> lab.Steps[list[dict[str, Any]]]:
    """The fit and its intervals along each of these features, the others held at `through`."""
    count = CURVE_POINTS if len(through) == 1 else SLICE_POINTS
    found = []
    for done, at in enumerate(features):
        places = _places(fit.data.features[at], count)
        values = np.tile(through, (len(places), 1))
        values[:, at] = places
        share = done / len(features), (done + 1) / len(features)
        along = yield from lab.part(lab.estimate(fit, values), *share)
        found.append({"feature": at, "x": places, **estimates(along)})
    return found


def surface(fit: lab.Fit) -> lab.Steps[Floats]:
    """The fit over two features, with a row for each value of the second."""
    grid = np.meshgrid(*(_places(feature, SURFACE_SIDE) for feature in fit.data.features))
    values = np.column_stack([side.ravel() for side in grid])
    found = yield from lab.estimate(fit, values, intervals=False)
    return found.prediction.reshape(SURFACE_SIDE, SURFACE_SIDE)


def _places(feature: lab.Feature, count: int) -> Floats:
    if feature.kind == "text":
        return np.arange(len(feature.levels), dtype=np.float64)
    return np.linspace(feature.low, feature.high, count)
