"""The methods that the lab compares, simplest first."""

from collections.abc import Callable
from typing import NamedTuple

from neighborlab.estimators.base import NeighborRegressor
from neighborlab.estimators.regressors import (
    BNNRegressor,
    KNNRegressor,
    LocalLinearRegressor,
    TwoScaleRegressor,
)

Value = int | tuple[int, int]


class Method(NamedTuple):
    """`parameter` names what is tuned. A baseline has none: it is its estimator at s = 1."""

    label: str
    parameter: str
    estimator: Callable[..., NeighborRegressor]

    def argument(self, value: Value | None) -> Value | str:
        """The estimator's first argument."""
        if self.parameter:
            return "auto" if value is None else value
        if value is not None:
            raise ValueError(f"The {self.label.lower()} has no k or s to set.")
        return 1


METHODS = {
    "mean": Method("Mean", "", BNNRegressor),
    "line": Method("Straight line", "", LocalLinearRegressor),
    "knn": Method("k-NN", "k", KNNRegressor),
    "bnn": Method("BNN", "s", BNNRegressor),
    "two-scale": Method("Two-scale", "s1, s2", TwoScaleRegressor),
    "local-linear": Method("Local linear", "s", LocalLinearRegressor),
}
