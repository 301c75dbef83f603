"""Standard errors and intervals. Results have shape (queries, responses)."""

import math
from typing import NamedTuple

import numpy as np

from neighborlab.arrays import Floats
from neighborlab.estimators.grids import local_linear_candidates
from neighborlab.estimators.model import Model
from neighborlab.estimators.resampling import bootstrap_variance, draw_resamples
from neighborlab.estimators.sample import Fit, Sample
from neighborlab.estimators.smoothers import TUNING_TAIL, Bagged, LocalLinear
from neighborlab.estimators.tuning import Grid

# How many nearby residuals show the noise's variance.
NOISE_ROWS = 30


class Estimate(NamedTuple):
    value: Floats
    variance: Floats
    """By the smoother's own formula; NaN where its neighbors are too few for that."""
    squared_weights: Floats

    def floored_error(self, noise: Floats) -> Floats:
        """The standard error, but at least σ̂·√Σl²: with few neighbors it is too erratic."""
        return np.asarray(np.sqrt(np.fmax(self.variance, noise * self.squared_weights)))


def estimate(model: Model, Q: Floats) -> Estimate:
    """A model's predictions and their variance, from one search."""
    sample = model.sample

    def parts(fit: Fit) -> Floats:
        value = fit.estimate(sample.responses)
        variance = np.transpose([fit.variance(y) for y in sample.centered])
        squares = np.broadcast_to(fit.squared_weights()[:, None], value.shape)
        return np.stack([value, variance, squares], axis=1)

    # Without one row, the jackknife's weights reach one rank farther.
    found = model.evaluate(parts, (3, len(sample.centered)), Q, spare_ranks=1)
    return Estimate(*found.swapaxes(0, 1))


def standard_error(model: Model, Q: Floats) -> tuple[Floats, Floats]:
    """Predictions and their standard errors."""
    value, variance, squared_weights = estimate(model, Q)
    unknown = np.isnan(variance).any(axis=1)
    if unknown.any():
        variance[unknown] = noise_variance(model.sample, Q[unknown]) * squared_weights[unknown]
    return value, np.sqrt(variance)


def bootstrap_error(model: Model, Q: Floats, replicates: int, seed: int) -> Floats:
    sample = model.sample
    variance = np.empty((len(Q), len(sample.centered)))
    for smoother, part in model.smoothers(Q):
        assert isinstance(smoother, Bagged)
        # A resample may miss the nearest rows: it misses 37 in a row with chance e⁻³⁷.
        for at, table in sample.search.tables(Q[part], smoother.ranks(sample.n) + 37):
            by_rank = smoother.by_rank(sample.n, table.ranks)
            for j, y in enumerate(sample.centered):
                resamples = draw_resamples(sample.shuffled, replicates, seed)
                variance[part[at], j] = bootstrap_variance(table, y, by_rank, resamples)
    return np.sqrt(variance)


def confidence_interval(
    model: Model, Q: Floats, level: float, own: Estimate | None = None
) -> tuple[Floats, Floats]:
    """An interval for the mean that allows for bias, by comparing with fits of higher degree."""
    sample, z = model.sample, normal_quantile(level)
    noise = noise_variance(sample, Q)
    own = own or estimate(model, Q)
    margin = z * own.floored_error(noise)
    if isinstance(model.smoother, LocalLinear):
        curved = estimate(_second_opinion(model, degree=2), Q)
        values = np.array([own.value, curved.value])
        margin = np.array([margin, z * curved.floored_error(noise)])
    else:
        # A plane shares an average's bias from curvature, and tuning accepts more of that bias
        # the more features there are.
        degrees = (1, 2) if sample.dimension > 1 else (1,)
        others = [_second_opinion(reference(sample), degree).predict(Q) for degree in degrees]
        values = np.array([own.value, *others])
    return (values - margin).min(axis=0), (values + margin).max(axis=0)


def _second_opinion(planes: Model, degree: int) -> Model:
    """A fit at a local linear model's s. It only places a limit, so it can skip the far ranks."""
    assert isinstance(planes.smoother, LocalLinear)
    return Model(planes.sample, LocalLinear(planes.smoother.s, degree, TUNING_TAIL))


def prediction_margin(model: Model, Q: Floats, level: float) -> Floats:
    """Half of a conformal interval: a quantile of the residuals, each relative to those nearby."""
    errors = model.relative_errors
    if len(errors) < rows_needed(level):
        raise ValueError(
            f"Too few rows for a prediction interval at level = {level}: it needs the residuals "
            f"of {rows_needed(level)} rows, and there are {len(errors)}."
        )
    rank = min(math.ceil(round(level * (len(errors) + 1), 9)), len(errors))
    return np.asarray(errors[rank - 1] * model.typical_error(Q))


def rows_needed(level: float) -> int:
    """The fewest residuals that give a prediction interval at this level."""
    return math.ceil(round(level / (1 - level), 6))


def reference(sample: Sample) -> Model:
    """The tuned local linear fit, whose residuals are mostly noise and whose bias is small."""
    return Model(sample, Grid(tuple(local_linear_candidates(*sample.X.shape))))


def noise_variance(sample: Sample, Q: Floats) -> Floats:
    """σ̂² near each query."""
    return sample.mean_nearby(reference(sample).residuals ** 2, NOISE_ROWS, Q)


def normal_quantile(level: float) -> float:
    """z such that a standard normal lies within ±z with probability `level`.

    `statistics` has this, but is slow to import in a browser.
    """
    low, high = 0.0, 10.0
    for _ in range(60):
        z = (low + high) / 2
        low, high = (z, high) if math.erfc(z / math.sqrt(2)) > 1 - level else (low, z)
    return low
