"""The wave with uneven noise, and ways to fit it: what the bands and coverage figures share."""

from collections.abc import Callable

from neighborlab import (
    BNNRegressor,
    KNNRegressor,
    LocalLinearRegressor,
    NeighborRegressor,
    TwoScaleRegressor,
)
from neighborlab.arrays import Floats
from neighborlab.estimators.base import Tuning
from neighborlab.figures.parameters import Choice
from neighborlab.figures.randomness import normal, uniform
from neighborlab.figures.samples import wave

SHAPES: dict[str, Callable[[Floats], Floats]] = {
    "wave": wave,
    "cliff": lambda x: 0.75 - 1.1 * (x > 0.505),
}

METHODS: dict[str, Callable[[Tuning], NeighborRegressor]] = {
    "knn": KNNRegressor,
    "bnn": BNNRegressor,
    "two-scale": TwoScaleRegressor,
    "linear": LocalLinearRegressor,
}


def method_parameter(default: str) -> Choice:
    names = {"knn": "k-NN", "bnn": "BNN", "two-scale": "Two-scale", "linear": "Local line"}
    return Choice("method", "Fit", default, names)


def noise_deviation(x: Floats) -> Floats:
    return 0.15 + 0.2 * x


def uneven_sample(seed: int, n: int, draw: int = 1, shape: str = "wave") -> tuple[Floats, Floats]:
    """X of shape (n, 1), uniform on [0, 1], and y. Each draw has rows and noise of its own."""
    x = uniform(seed, f"x {draw}", n)
    return x[:, None], SHAPES[shape](x) + noise_deviation(x) * normal(seed, f"noise {draw}", n)
