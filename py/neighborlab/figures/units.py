"""The same apartments, with one feature in other units: different neighbors, different rents."""

from functools import lru_cache

import numpy as np

from neighborlab import NeighborTable, knn_for_every_k, neighbor_table, uniform_weights
from neighborlab.arrays import Floats
from neighborlab.figures.figure import Figure, Frame, Readout
from neighborlab.figures.parameters import SEED, Choice, Number, Switch
from neighborlab.figures.randomness import normal, uniform
from neighborlab.figures.samples import PLANE_EDGE, plane_grid

ROWS = 150
MOST_NEIGHBORS = 30
NOISE = 50

LOWEST, SPAN = np.array([30.0, 0.0]), np.array([100.0, 10.0])
"""Of the floor area in m², and the commute in km."""

PER_KILOMETER = {"km": 1, "blocks": 10, "m": 1000}


def true_rent(X: Floats, depends: str) -> Floats:
    """For rows of (area in m², commute in km). Either feature can move the rent by 1,000."""
    area, commute = X.T
    return np.asarray(600 + 10 * area - (100 * (commute - 5) if depends == "both" else 0))


def apartments(seed: int, depends: str) -> tuple[Floats, Floats]:
    """X of shape (n, 2), as `true_rent` takes it, and the rents."""
    X = LOWEST + SPAN * uniform(seed, "apartments", ROWS, 2)
    return X, true_rent(X, depends) + NOISE * normal(seed, "noise", ROWS)


def error_grid() -> Floats:
    """The 12 × 12 apartments, from corner to corner, at which the RMSE is taken."""
    return np.asarray(LOWEST + SPAN * (plane_grid(12) / PLANE_EDGE + 1) / 2)


def frame(
    unit: str, standardize: bool, k: int, area: int, commute: float, depends: str, seed: int
) -> Frame:
    X, y = apartments(seed, depends)
    query, in_units = np.array([[area, commute]]), np.array([1, PER_KILOMETER[unit]])
    table = _table(X, query, unit, standardize)
    shares = table.share(uniform_weights(k))
    rows, distance = table.index[0, : shares.shape[1]], table.distance[0, : shares.shape[1]]
    prediction, truth = table.weighted_sum(shares, y)[0], true_rent(query, depends)[0]

    stretch = 1 / X.std(axis=0) if standardize else in_units
    spread = X.std(axis=0) * stretch
    errors = {name: float(curve[k - 1]) for name, curve in _errors(seed, depends).items()}
    in_use = "standardized" if standardize else unit
    (least_area, least_km), (most_area, most_km) = X[rows].min(axis=0), X[rows].max(axis=0)
    return Frame(
        readouts={
            "prediction": prediction,
            "truth": truth,
            "ratio": spread[1] / spread[0],
            "rmse": errors[in_use],
        },
        picture={
            "points": {"area": X[:, 0], "commute": X[:, 1], "rent": y},
            "domain": {"area": [LOWEST[0], LOWEST[0] + SPAN[0]], "commute": [0, SPAN[1]]},
            "perKilometer": PER_KILOMETER[unit],
            "neighbors": rows,
            "reach": distance[-1] / stretch,
            "sides": SPAN * stretch / (SPAN * stretch).max(),
            "errors": errors,
            "inUse": in_use,
        },
        description=(
            f"With {'both features standardized' if standardize else f'the commute in {unit}'}, "
            f"the {k} nearest of {ROWS} apartments to one of {area} m² at {commute:.1f} km have "
            f"{least_area:.0f} to {most_area:.0f} m² and commutes of {least_km:.1f} to "
            f"{most_km:.1f} km. They predict a rent of {prediction:.0f}, and the truth is "
            f"{truth:.0f}. Over all apartments the RMSE is {errors[in_use]:.0f}."
        ),
        table={
            "Rank": np.arange(1, len(rows) + 1),
            "Area (m²)": X[rows, 0],
            f"Commute ({unit})": X[rows, 1] * in_units[1],
            "Rent": y[rows],
            "Distance": distance,
        },
        sample={"area": X[:, 0], f"commute_{unit}": X[:, 1] * in_units[1], "rent": y},
        code=f"""\
import numpy as np
from neighborlab import KNNRegressor
from neighborlab.figures.units import apartments, error_grid, true_rent

X, y = apartments(seed={seed}, depends="{depends}")  # area in m², commute in km
units = np.array({in_units.tolist()})
model = KNNRegressor(n_neighbors={k}, standardize={standardize}).fit(X * units, y)

prediction = model.predict([[{area}, {commute}]] * units)[0]
grid = error_grid()
rmse = np.sqrt(np.mean((model.predict(grid * units) - true_rent(grid, "{depends}")) ** 2))
print(f"prediction {{prediction:.0f}}, RMSE {{rmse:.0f}}")
""",
    )


def _table(X: Floats, Q: Floats, unit: str, standardize: bool) -> NeighborTable:
    in_units = np.array([1, PER_KILOMETER[unit]])
    return neighbor_table(X * in_units, Q * in_units, MOST_NEIGHBORS, standardize=standardize)


@lru_cache(2)
def _errors(seed: int, depends: str) -> dict[str, Floats]:
    """The RMSE at every k, for each way to measure."""
    (X, y), grid = apartments(seed, depends), error_grid()
    tables = {unit: _table(X, grid, unit, standardize=False) for unit in PER_KILOMETER}
    tables["standardized"] = _table(X, grid, "km", standardize=True)
    truth = true_rent(grid, depends)[:, None]
    return {
        name: np.sqrt(np.mean((knn_for_every_k(table, y) - truth) ** 2, axis=0))
        for name, table in tables.items()
    }


FIGURE = Figure(
    title="A feature's units decide who is near",
    parameters=(
        Switch("standardize", "Standardize", False),
        Choice("unit", "Unit", "m", {"km": "km", "blocks": "blocks", "m": "m"}),
        Number("k", "Neighbors k", 8, 1, MOST_NEIGHBORS),
        Number("area", "Query, m²", 110, 30, 130),
        Number("commute", "Query, km", 2.5, 0.0, 10.0, 0.1),
        Choice("depends", "Rent follows", "both", {"both": "Both", "area": "Area"}, folded=True),
        SEED,
    ),
    readouts=(
        Readout("prediction", "Prediction", digits=0, role="estimate"),
        Readout("truth", "True rent", digits=0),
        Readout("ratio", "Spread ratio", digits=2),
        Readout("rmse", "Grid RMSE", digits=0),
    ),
    frame=frame,
)
