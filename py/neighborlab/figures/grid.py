"""The grid on [0, 1] along which the figures with one feature draw curves and move the query."""

import numpy as np

from neighborlab.figures.parameters import Number

STEPS = 100
GRID = np.arange(STEPS + 1) / STEPS
"""Every place that the query can be."""


def query_parameter(default: float) -> Number:
    return Number("x", "Query x", default, 0.0, 1.0, 1 / STEPS)


def on_grid(x: float) -> int:
    return round(x * STEPS)
