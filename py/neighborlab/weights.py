"""The weight that each estimator gives to each distance rank, nearest first."""

import math

import numpy as np

from neighborlab.arrays import Floats
from neighborlab.neighbors import NeighborTable
from neighborlab.points import Responses
from neighborlab.validation import as_count, as_scales, as_weighting


def uniform_weights(k: int) -> Floats:
    """k-NN: 1/k on each of the k nearest ranks. Shape (k,).

    >>> uniform_weights(4)
    array([0.25, 0.25, 0.25, 0.25])
    """
    return np.full(as_count(k, "k"), 1 / k)


def distance_weights(table: NeighborTable, k: int) -> Floats:
    """Distance-weighted k-NN: wᵢ ∝ 1/(distanceᵢ + ε). Shape (queries, k).

    ε is a fixed share of the k-th distance, so units don't matter, and a query on a training
    row gets that row's response.

    >>> from neighborlab import neighbor_table
    >>> distance_weights(neighbor_table([[1], [3], [9]], [[0]]), 2)
    array([[0.75, 0.25]])
    """
    if as_count(k, "k") > table.ranks:
        raise ValueError(f"k = {k} reaches past the table's {table.ranks} ranks.")
    distance = table.ranked_distance(k)
    kth = distance[:, -1:]
    relative = distance / np.where(kth > 0, kth, 1)
    weights = 1 / (relative + 1e-12)
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))


def bnn_weights(n: int, s: int) -> Floats:
    """Bagged nearest neighbors: wᵢ = C(n−i, s−1) / C(n, s). Shape (n,), nearest first.

    This is the chance that rank i is the nearest of s rows drawn from n without replacement.

    >>> bnn_weights(5, 2).round(3)
    array([0.4, 0.3, 0.2, 0.1, 0. ])
    """
    return leading_bnn_weights(n, as_count(s, "s", as_count(n, "n")), ranks=n)


def leading_bnn_weights(n: int, s: int, ranks: int) -> Floats:
    """The first `ranks` of `bnn_weights`, from w₁ = s/n and wᵢ₊₁ = wᵢ (n−i−s+1)/(n−i)."""
    i = np.arange(1, ranks)
    ratios = np.maximum(n - i - s + 1, 0) / (n - i)
    return np.cumprod(np.concatenate([[s / n], ratios]))


def bnn_ranks(n: int, s: int, tail: float) -> int:
    """How many ranks hold all of BNN's weight but `tail`: past K lies at most (1 − s/n)^K."""
    return 1 if s >= n else min(n - s + 1, math.ceil(math.log(tail) / math.log1p(-s / n)))


def two_scale_coefficients(s1: int, s2: int, d: int) -> tuple[float, float]:
    """(a1, a2) such that a1·BNN(s1) + a2·BNN(s2) has no bias in proportion to s^(−2/d).

    >>> two_scale_coefficients(4, 8, d=2)
    (-1.0, 2.0)
    """
    if not d >= 1:
        raise ValueError(f"d = {d} must be at least 1: it is the number of features.")
    as_scales(s1, s2)
    a1 = 1 / (1 - math.pow(s2 / s1, 2 / d))
    return a1, 1 - a1


def two_scale_weights(n: int, s1: int, s2: int, d: int) -> Floats:
    """Two-scale weights for d features: a1·w(s1) + a2·w(s2). Shape (n,), nearest first.

    >>> two_scale_weights(4, 1, 2, d=2).round(3)
    array([ 0.75 ,  0.417,  0.083, -0.25 ])
    """
    a1, a2 = two_scale_coefficients(*as_scales(s1, s2, as_count(n, "n")), d)
    return a1 * bnn_weights(n, s1) + a2 * bnn_weights(n, s2)


def knn_for_every_k(
    table: NeighborTable, y: Floats | Responses, weights: str = "uniform"
) -> Floats:
    """k-NN predictions for k = 1 … `table.ranks` at once. Shape (queries, ranks).

    >>> from neighborlab import neighbor_table
    >>> knn_for_every_k(neighbor_table([[1], [3], [9]], [[0]]), np.array([2.0, 4.0, 9.0]))
    array([[2., 3., 5.]])
    """
    responses = table.ranked(y)
    if as_weighting(weights) == "uniform":
        return np.asarray(responses.cumsum(axis=1) / np.arange(1, table.ranks + 1))
    # Running sums can't give each k its own ε, so this is the limit as ε → 0: rows at distance
    # zero, where there are any, take all the weight.
    distance = table.ranked_distance()
    on_query = distance == 0
    inverse = np.where(on_query[:, :1], on_query, 1 / np.where(on_query, 1, distance))
    return np.asarray((inverse * responses).cumsum(axis=1) / inverse.cumsum(axis=1))
