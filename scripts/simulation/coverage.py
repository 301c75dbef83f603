"""How often 95% intervals cover, at random queries drawn as the training rows are."""

from functools import partial

import numpy as np

from neighborlab import (
    BNNRegressor,
    KNNRegressor,
    LocalLinearRegressor,
    TwoScaleRegressor,
    fit_together,
)
from neighborlab.arrays import Floats
from simulation.designs import ONLY_REPORTED, TARGETED, Design
from simulation.monte_carlo import print_header, print_row, repeat, verdict

QUERIES = 100
METHODS = {
    "k-NN": KNNRegressor("auto"),
    "BNN": BNNRegressor(),
    "Two-scale": TwoScaleRegressor(),
    "Local linear": LocalLinearRegressor(),
}
WIDEST = {"BNN": 1.5, "Two-scale": 1.5, "Local linear": 2.25}


def experiment(design: Design, random: np.random.Generator) -> Floats:
    """For each method, the columns of `report`."""
    list(fit_together(list(METHODS.values()), *design.draw(random)))
    Q, observed = design.draw(random, QUERIES)
    truth, noisiest = design.mean(Q), np.argsort(design.deviation(Q))[-QUERIES // 5 :]
    rows = []
    for model in METHODS.values():
        plain_lower, plain_upper = model.confidence_interval(Q, bias_aware=False)
        lower, upper = model.confidence_interval(Q)
        least, most = model.prediction_interval(Q)
        predicted = (least <= observed) & (observed <= most)
        rows.append(
            [
                100 * np.mean((plain_lower <= truth) & (truth <= plain_upper)),
                100 * np.mean((lower <= truth) & (truth <= upper)),
                np.mean(upper - lower) / np.mean(plain_upper - plain_lower),
                100 * predicted.mean(),
                100 * predicted[noisiest].mean(),
            ]
        )
    return np.array(rows)


def report(replicates: int, seed: int) -> None:
    columns = "Plain, %", "Default, %", "Width", "Prediction, %", "Noisiest fifth, %"
    print_header("Design", "Method", *columns, "Targets met")
    for design in TARGETED + ONLY_REPORTED:
        label = f"{design.name}, n = {design.n:,}, d = {design.d}"
        results = repeat(label, partial(experiment, design), replicates, seed)
        for name, (plain, default, width, new, noisiest) in zip(METHODS, results, strict=True):
            uneven, checks = callable(design.noise), {}
            if design in TARGETED and name in WIDEST:
                checks = {
                    "coverage": default.value >= 92,
                    "width": width.value <= WIDEST[name],
                    "prediction": 93 <= new.value <= 97,
                    "noisiest": not uneven or noisiest.value >= 90,
                }
            cells = f"{plain:.1f}", f"{default:.1f}", f"{width:.2f}", f"{new:.1f}"
            print_row(label, name, *cells, f"{noisiest:.1f}" if uneven else "", verdict(checks))
            label = ""
