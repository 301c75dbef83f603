"""A band for the mean response beside a band for new points, and what more data does to each."""

import math
from collections.abc import Generator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from neighborlab import LocalLinearRegressor, NeighborRegressor, fit_together
from neighborlab.arrays import Floats
from neighborlab.estimators.intervals import normal_quantile
from neighborlab.figures.figure import Figure, Frame, Readout
from neighborlab.figures.grid import GRID, on_grid, query_parameter
from neighborlab.figures.parameters import SEED, Number, Switch
from neighborlab.figures.randomness import normal
from neighborlab.figures.samples import wave
from neighborlab.figures.uneven_noise import (
    METHODS,
    method_parameter,
    noise_deviation,
    uneven_sample,
)


class Band(NamedTuple):
    """Along the grid."""

    lower: Floats
    upper: Floats
    width: Floats
    catch: Floats
    """The exact chance that a new point falls inside."""


def frame(
    x: float, n: int, level: int, fresh: bool, method: str, seed: int
) -> Generator[float, None, Frame]:
    (X, y), model = _sample(seed, n), _model(seed, n, method)
    if not hasattr(model, "loo_errors_"):
        # The band for the mean leans on a tuned local line: fitted now, it shares the progress.
        yield from fit_together([model, LocalLinearRegressor("auto")], X, y)
    curve, mean, new = _bands(model, level)
    at, truth = on_grid(x), wave(GRID)
    fresh_y = truth + noise_deviation(GRID) * normal(seed, "new points", len(GRID))
    outside = (fresh_y < new.lower) | (fresh_y > new.upper)
    return Frame(
        readouts={
            "mean-width": mean.width[at],
            "new-width": new.width[at],
            "mean-catch": 100 * mean.catch.mean(),
            "new-catch": 100 * new.catch.mean(),
        },
        picture={
            "grid": GRID,
            "truth": truth,
            "curve": curve,
            "mean": mean,
            "new": new,
            "at": at,
            "floor": 2 * normal_quantile(level / 100) * noise_deviation(GRID),
            "fresh": {"y": fresh_y, "outside": outside} if fresh else None,
        },
        description=(
            f"{n} points follow a wave, with more noise on the right. At x = {x:.2f} the fit is "
            f"{curve[at]:.2f} and the truth is {truth[at]:.2f}. The {level}% interval for the mean "
            f"runs from {mean.lower[at]:.2f} to {mean.upper[at]:.2f}, and that for a new point "
            f"from {new.lower[at]:.2f} to {new.upper[at]:.2f}. Over all x, the two bands would "
            f"catch {mean.catch.mean():.0%} and {new.catch.mean():.0%} of new points."
            + (f" Of {len(GRID)} new points, {outside.sum()} fall outside." if fresh else "")
        ),
        table={
            "x": GRID,
            "Truth": truth,
            "Fit": curve,
            "Mean, lower": mean.lower,
            "Mean, upper": mean.upper,
            "New point, lower": new.lower,
            "New point, upper": new.upper,
        },
        sample={"x": X[:, 0], "y": y},
        code=f"""\
from neighborlab import {type(model).__name__}
from neighborlab.figures.uneven_noise import uneven_sample

X, y = uneven_sample(seed={seed}, n={n})
model = {type(model).__name__}("auto").fit(X, y)

lower, upper = model.confidence_interval([[{x}]], level={level / 100})
mean_width = upper[0] - lower[0]
lower, upper = model.prediction_interval([[{x}]], level={level / 100})
new_width = upper[0] - lower[0]
print(f"width for the mean {{mean_width:.3f}}, for a new point {{new_width:.3f}}")
""",
    )


_sample = lru_cache(2)(uneven_sample)


@lru_cache(2)
def _model(seed: int, n: int, method: str) -> NeighborRegressor:
    """One model for each sample, which the first frame to need it fits."""
    return METHODS[method]("auto")


@lru_cache(2)
def _bands(model: NeighborRegressor, level: int) -> tuple[Floats, Band, Band]:
    Q = GRID[:, None]
    return (
        model.predict(Q),
        _band(*model.confidence_interval(Q, level / 100)),
        _band(*model.prediction_interval(Q, level / 100)),
    )


def _band(lower: Floats, upper: Floats) -> Band:
    ends = (np.array([lower, upper]) - wave(GRID)) / (noise_deviation(GRID) * math.sqrt(2))
    catch = [(math.erf(high) - math.erf(low)) / 2 for low, high in ends.T]
    return Band(lower, upper, upper - lower, np.array(catch))


FIGURE = Figure(
    title="A band for the mean and a band for new points",
    parameters=(
        query_parameter(0.6),
        Number("n", "Sample size n", 200, 100, 1000, 50),
        Number("level", "Level %", 95, 50, 99),
        Switch("fresh", "Show new points", False),
        method_parameter("linear")._replace(folded=True),
        SEED,
    ),
    readouts=(
        Readout("mean-width", "CI width", role="estimate"),
        Readout("new-width", "PI width", role="sampled"),
        Readout("mean-catch", "% new in CI", digits=1, role="estimate"),
        Readout("new-catch", "% new in PI", digits=1, role="sampled"),
    ),
    frame=frame,
)
