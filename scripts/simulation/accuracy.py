"""Setting 1 of Demirkaya et al. (2024): squared error at one point, and over 100 queries."""

import numpy as np

from neighborlab import (
    BNNRegressor,
    KNNRegressor,
    LocalLinearRegressor,
    TwoScaleRegressor,
    fit_together,
)
from neighborlab.arrays import Floats
from simulation.designs import SETTING_1, SETTING_1_POINT, SETTING_1_QUERIES
from simulation.monte_carlo import print_header, print_row, repeat, verdict

METHODS = {
    'k-NN, `"auto"`': KNNRegressor("auto"),
    'BNN, `"auto"`': BNNRegressor("auto"),
    'BNN, `"local"`': BNNRegressor("local"),
    'Two-scale, `"auto"`': TwoScaleRegressor("auto"),
    'Two-scale, `"local"`': TwoScaleRegressor("local"),
    'Local linear, `"auto"`': LocalLinearRegressor("auto"),
}
# Two-scale's are the errors of the tuned estimator in the authors' R package, tdnn 0.1.0.
MOST_AT_POINT = {'Two-scale, `"local"`': 0.060}
MOST_OVER_QUERIES = {'Two-scale, `"local"`': 7.4, 'Local linear, `"auto"`': 1.0}


def experiment(random: np.random.Generator) -> Floats:
    models, Q = list(METHODS.values()), np.vstack([SETTING_1_POINT, SETTING_1_QUERIES])
    list(fit_together(models, *SETTING_1.draw(random)))
    errors = np.array([model.predict(Q) - SETTING_1.mean(Q) for model in models]) ** 2
    return np.column_stack([errors[:, 0], errors[:, 1:].mean(axis=1)])


def report(replicates: int, seed: int) -> None:
    results = repeat("Setting 1", experiment, replicates, seed)
    print_header("Method", "At the point", "Over the 100 queries", "Targets met")
    for name, (point, queries) in zip(METHODS, results, strict=True):
        checks = {}
        if name in MOST_AT_POINT:
            checks["at the point"] = point.value - 2 * point.error <= MOST_AT_POINT[name]
        if name in MOST_OVER_QUERIES:
            checks["over the queries"] = queries.value <= MOST_OVER_QUERIES[name]
        print_row(name, f"{point:.3f}", f"{queries:.2f}", verdict(checks))
