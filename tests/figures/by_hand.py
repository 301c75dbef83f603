"""The readouts of the figures on limits and uncertainty, worked out without their code.

Each function takes a figure's saved sample and its values, as the page and Python both give them.
"""

import itertools

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from scipy.stats import norm

import neighborlab
from library.reference import binomial_weights
from neighborlab.figures.dimensions import error_queries, queries_along_x
from neighborlab.figures.uneven_noise import uneven_sample

GRID = np.linspace(0, 1, 101)
REGRESSORS = {
    "knn": neighborlab.KNNRegressor,
    "bnn": neighborlab.BNNRegressor,
    "two-scale": neighborlab.TwoScaleRegressor,
    "linear": neighborlab.LocalLinearRegressor,
}


def true_mean(x, shape="wave"):
    return {
        "wave": 0.75 * np.sin(2 * np.pi * x) + 0.4 * x,
        "slope": 1.5 * x - 0.55,
        "cliff": np.where(x <= 0.5, 0.75, -0.35),
    }[shape]


def row_weights(xs, x, s):
    return binomial_weights(len(xs), s)[abs(xs - x).argsort().argsort()]


def local_line(xs, ys, x, s):
    """Slope and height at x, by weighted least squares."""
    return np.polyfit(xs - x, ys, 1, w=np.sqrt(row_weights(xs, x, s)))


def refits(xs, ys, x, s):
    """BNN at x without each row in turn."""
    return np.array(
        [row_weights(np.delete(xs, j), x, s) @ np.delete(ys, j) for j in range(len(xs))]
    )


def jackknife_error(xs, ys, x, s):
    changes = refits(xs, ys, x, s) - row_weights(xs, x, s) @ ys
    return np.sqrt((1 - 1 / len(xs)) * changes @ changes)


def knn(X, y, Q, k):
    return y[cdist(Q, X).argsort(axis=1)[:, :k]].mean(axis=1)


def edges(sample, x, s, shape, **_):
    weights = row_weights(sample["x"], x, s)
    return {
        "average": weights @ sample["y"],
        "line": local_line(sample["x"], sample["y"], x, s)[1],
        "truth": true_mean(x, shape),
        "center": weights @ sample["x"],
    }


def units(sample, unit, standardize, k, area, commute, depends, **_):
    X, y = np.column_stack([sample["area"], sample[f"commute_{unit}"]]), sample["rent"]
    grid = itertools.product(np.linspace(30, 130, 12), np.linspace(0, 10, 12))
    Q = np.array([(area, commute), *grid])
    truth = 600 + 10 * Q[:, 0] + (depends == "both") * (500 - 100 * Q[:, 1])
    Q[:, 1] *= {"km": 1, "blocks": 10, "m": 1000}[unit]
    if standardize:
        X, Q = X / X.std(axis=0), Q / X.std(axis=0)
    predictions = knn(X, y, Q, k)
    return {
        "prediction": predictions[0],
        "truth": truth[0],
        "ratio": X[:, 1].std() / X[:, 0].std(),
        "rmse": np.sqrt(np.mean((predictions - truth)[1:] ** 2)),
    }


def dimensions(sample, d, k, x, n, extras, seed):
    X = np.column_stack([sample["x"], *(sample[f"x{j}"] for j in range(2, d + 1))])
    query, tests = (
        queries_along_x(seed, d, extras)[[round(100 * x)]],
        error_queries(seed, d, extras),
    )
    assert (len(X), query[0, 0]) == (n, pytest.approx(x))
    distances = cdist(query, X)
    return {
        "prediction": knn(X, sample["y"], query, k)[0],
        "truth": true_mean(x),
        "nearness": distances.min() / distances.mean(),
        "rmse": np.sqrt(np.mean((knn(X, sample["y"], tests, k) - true_mean(tests[:, 0])) ** 2)),
    }


def bands(sample, x, n, level, method, **_):
    """The library's own tests vouch for its intervals. Here it is used as a reader would."""
    assert len(sample["x"]) == n
    model, expected = REGRESSORS[method]("auto").fit(np.c_[sample["x"]], sample["y"]), {}
    new_point = norm(true_mean(GRID), 0.15 + 0.2 * GRID)
    for name, interval in {
        "mean": model.confidence_interval,
        "new": model.prediction_interval,
    }.items():
        lower, upper = interval(np.c_[GRID], level / 100)
        expected[f"{name}-width"] = (upper - lower)[round(100 * x)]
        expected[f"{name}-catch"] = 100 * np.mean(new_point.cdf(upper) - new_point.cdf(lower))
    return expected


def jackknife(sample, rank, x, s, **_):
    xs, ys = sample["x"], sample["y"]
    estimate = row_weights(xs, x, s) @ ys
    without = refits(xs, ys, x, s)[abs(xs - x).argsort()[rank - 1]]
    return {
        "estimate": estimate,
        "without": without,
        "change": without - estimate,
        "standard-error": jackknife_error(xs, ys, x, s),
    }


def coverage(sample, x, experiments, method, shape, n, seed):
    at, truth = round(100 * x), true_mean(GRID, shape)
    totals, widths = dict.fromkeys(["plain", "aware", "whole"], 0), np.zeros(2)
    for experiment in range(1, experiments + 1):
        X, y = uneven_sample(seed, n, experiment, shape)
        model = REGRESSORS[method]("auto").fit(X, y)
        margin = norm.ppf(0.975) * model.standard_error([[x]])[0]
        lower, upper = model.confidence_interval(np.c_[GRID])
        inside = (lower <= truth) & (truth <= upper)
        totals["plain"] += abs(model.predict([[x]])[0] - truth[at]) <= margin
        totals["aware"] += inside[at]
        totals["whole"] += inside.all()
        widths += [2 * margin, upper[at] - lower[at]]
    assert sample["y"] == pytest.approx(y), "The saved sample is the latest experiment's."
    shares = {name: 100 * total / experiments for name, total in totals.items()}
    return {**shares, "widening": widths[1] / widths[0]}
