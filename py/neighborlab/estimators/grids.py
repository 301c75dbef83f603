"""The candidates that tuning tries for each method, smoothest first."""

import math

from neighborlab.estimators.smoothers import BNN, KNN, LocalLinear, Smoother, TwoScale

# Close scales give large coefficients, and the more so the more features there are.
SCALE_RATIOS = (2, 4, 8, 16, 32)


def knn_candidates(n: int, weighting: str) -> list[Smoother]:
    every = range(1, min(n, 128))
    return [KNN(k, weighting) for k in reversed([*every, *_geometric(min(n, 128), n, 8)])]


def bnn_candidates(n: int) -> list[Smoother]:
    return [BNN(s) for s in _geometric(1, n, 6)]


def two_scale_candidates(n: int, d: int) -> list[Smoother]:
    small = _geometric(1, n // 2, 2)
    return [TwoScale(s, s * ratio, d) for s in small for ratio in SCALE_RATIOS if s * ratio <= n]


def local_linear_candidates(n: int, d: int) -> list[Smoother]:
    # With many features each plane is costly, and the error changes slowly with s.
    return [LocalLinear(s) for s in _geometric(1, n, 2 if d <= 24 else 1)]


def _geometric(low: int, high: int, per_doubling: int) -> list[int]:
    """Whole numbers from `low` to `high`, evenly spaced on a logarithmic axis."""
    steps = max(1, math.ceil(per_doubling * math.log2(high / low)))
    return sorted({round(low * (high / low) ** (step / steps)) for step in range(steps + 1)})
