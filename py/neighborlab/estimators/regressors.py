"""The four estimators.

The first argument of each is a value, "auto" for the one with the least leave-one-out error, or
"local" for the one with the least such error near each query. With `standardize`, distances are
measured in each feature's standard deviations.
"""

from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from neighborlab.arrays import Floats
from neighborlab.estimators import grids, intervals
from neighborlab.estimators.base import NeighborRegressor, Tuning
from neighborlab.estimators.sample import Sample
from neighborlab.estimators.smoothers import BNN, KNN, LocalLinear, Smoother, TwoScale
from neighborlab.validation import as_count, as_scales, as_weighting


class KNNRegressor(NeighborRegressor):
    """The mean of the k nearest responses, or with `weights="distance"` their mean by 1/distance.

    The fitted k is `n_neighbors_`.

    >>> KNNRegressor(2).fit([[0], [1], [5]], [2, 4, 9]).predict([[0.2]])
    array([3.])
    """

    _parameters = ("n_neighbors", "weights", "standardize")
    n_neighbors_: int

    def __init__(
        self,
        n_neighbors: int | Tuning = 5,
        weights: Literal["uniform", "distance"] = "uniform",
        *,
        standardize: bool = False,
    ) -> None:
        self.n_neighbors, self.weights, self.standardize = n_neighbors, weights, standardize

    def _smoother(self, sample: Sample) -> Smoother:
        return KNN(
            as_count(self.n_neighbors, "k (n_neighbors)", sample.n), as_weighting(self.weights)
        )

    def _candidates(self, sample: Sample) -> list[Smoother]:
        return grids.knn_candidates(sample.n, as_weighting(self.weights))


class BaggedRegressor(NeighborRegressor):
    """An estimator whose weights depend on rank alone, so that it can be resampled exactly."""

    def standard_error(
        self,
        X: ArrayLike,
        method: Literal["jackknife", "bootstrap"] = "jackknife",
        *,
        replicates: int = 1000,
        seed: int = 0,
    ) -> Floats:
        """How much each prediction would vary from one sample to the next.

        The jackknife equals n refits, in closed form. The bootstrap draws `replicates` resamples.

        >>> BNNRegressor(s=1).fit([[0], [1], [5]], [3, 6, 9]).standard_error([[0]]) ** 2
        array([3.])
        """
        if method == "jackknife":
            return super().standard_error(X)
        if method != "bootstrap":
            raise ValueError(f'method must be "jackknife" or "bootstrap", not {method!r}.')
        if not isinstance(replicates, int | np.integer) or replicates < 2:
            raise ValueError(f"replicates = {replicates!r} must be a whole number, at least 2.")
        if not isinstance(seed, int | np.integer) or seed < 0:
            raise ValueError(f"seed = {seed!r} must be a whole number, at least 0.")
        Q = self._queries(X)
        return self._shaped(intervals.bootstrap_error(self._with_others(), Q, replicates, seed))


class BNNRegressor(BaggedRegressor):
    """Bagged nearest neighbors: the 1-NN prediction, averaged over all subsamples of size s.

    The fitted s is `s_`.

    >>> BNNRegressor(s=2).fit([[0], [1], [5]], [3, 6, 9]).predict([[0.2]])
    array([4.])
    """

    _parameters = ("s", "standardize")
    s_: int

    def __init__(self, s: int | Tuning = "auto", *, standardize: bool = False) -> None:
        self.s, self.standardize = s, standardize

    def _smoother(self, sample: Sample) -> Smoother:
        return BNN(as_count(self.s, "s", sample.n))

    def _candidates(self, sample: Sample) -> list[Smoother]:
        return grids.bnn_candidates(sample.n)


class TwoScaleRegressor(BaggedRegressor):
    """a1·BNN(s1) + a2·BNN(s2), with coefficients that cancel BNN's leading bias.

    The fitted (s1, s2) is `scales_`.

    >>> model = TwoScaleRegressor(scales=(1, 2)).fit([[0], [1], [5]], [3, 6, 9])
    >>> model.predict([[0.2]]).round(3)
    array([3.333])
    """

    _parameters = ("scales", "standardize")
    scales_: tuple[int, int]

    def __init__(
        self, scales: tuple[int, int] | Tuning = "auto", *, standardize: bool = False
    ) -> None:
        self.scales, self.standardize = scales, standardize

    def _smoother(self, sample: Sample) -> Smoother:
        if np.shape(self.scales) != (2,):
            raise ValueError(f"scales must be a pair (s1, s2), not {self.scales!r}.")
        return TwoScale(*as_scales(self.scales[0], self.scales[1], sample.n), sample.dimension)

    def _candidates(self, sample: Sample) -> list[Smoother]:
        return grids.two_scale_candidates(sample.n, sample.dimension)


class LocalLinearRegressor(NeighborRegressor):
    """The height of a plane, fitted around each query by least squares with BNN's weights.

    It has none of the bias that averages have at edges and on slopes. The fitted s is `s_`.

    >>> LocalLinearRegressor(s=2).fit([[0], [1], [2], [3]], [1, 3, 5, 7]).predict([[4]]).round(9)
    array([9.])
    """

    _parameters = ("s", "standardize")
    s_: int

    def __init__(self, s: int | Tuning = "auto", *, standardize: bool = False) -> None:
        self.s, self.standardize = s, standardize

    def _smoother(self, sample: Sample) -> Smoother:
        return LocalLinear(as_count(self.s, "s", sample.n))

    def _candidates(self, sample: Sample) -> list[Smoother]:
        return grids.local_linear_candidates(*sample.X.shape)
