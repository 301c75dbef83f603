"""From rows and queries to a neighbor table."""

import numpy as np
from numpy.typing import ArrayLike

from neighborlab.neighbors import NeighborTable
from neighborlab.points import Points
from neighborlab.search.metric import Metric
from neighborlab.search.ranking import Omit, Search
from neighborlab.validation import as_count, as_features

__all__ = ["Omit", "Search", "loo_table", "neighbor_table"]


def neighbor_table(
    X: ArrayLike, Q: ArrayLike, ranks: int | None = None, *, standardize: bool = False
) -> NeighborTable:
    """The `ranks` nearest rows of X (n, d) to each query in Q (queries, d); all n by default.

    >>> table = neighbor_table([[0.0], [1.0], [5.0]], [[4.0]])
    >>> table.index.tolist(), table.distance.tolist()
    ([[2, 1, 0]], [[1.0, 3.0, 4.0]])
    """
    X = as_features(X)
    search = Search(Points.each_row(X), Metric(X, standardize))
    ranks = len(X) if ranks is None else as_count(ranks, "ranks", len(X))
    return search.table(as_features(Q, "Q", X.shape[1]), ranks)


def loo_table(
    X: ArrayLike, ranks: int | None = None, *, standardize: bool = False
) -> NeighborTable:
    """The `ranks` nearest other rows to each row of X; all n − 1 by default.

    >>> loo_table([[0.0], [1.0], [5.0]], ranks=1).index.tolist()
    [[1], [0], [1]]
    """
    X = as_features(X)
    if len(X) < 2:
        raise ValueError("Leave-one-out needs at least 2 rows, but X has 1.")
    search = Search(Points.each_row(X), Metric(X, standardize))
    ranks = as_count(len(X) - 1 if ranks is None else ranks, "ranks", len(X) - 1)
    return search.table(X, ranks, Omit(np.arange(len(X))))
