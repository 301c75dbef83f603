"""Slow, plain versions of the estimators, written from their definitions, and data to try."""

from math import comb

import numpy as np

from neighborlab import BNNRegressor, KNNRegressor, LocalLinearRegressor, TwoScaleRegressor
from neighborlab.search.candidates import Candidates

KINDS = [KNNRegressor, BNNRegressor, TwoScaleRegressor, LocalLinearRegressor]
FIXED = [
    KNNRegressor(4),
    KNNRegressor(4, "distance"),
    BNNRegressor(1),
    BNNRegressor(5),
    TwoScaleRegressor((2, 7)),
    LocalLinearRegressor(1),
    LocalLinearRegressor(3),
]
TUNED = [kind(tuning) for kind in KINDS for tuning in ("auto", "local")]
LAYOUTS = {
    "uniform": lambda random, shape: random.random(shape),
    "lattice": lambda random, shape: random.integers(3, size=shape) / 10,
    "one point": lambda random, shape: np.full(shape, 0.1),
    "tight clusters": lambda random, shape: (
        1e4 * random.integers(3, size=(shape[0], 1)) + 1e-3 * random.random(shape)
    ),
    "heavy tails": lambda random, shape: random.standard_cauchy(shape) ** 3,
    "skewed units": lambda random, shape: random.random(shape) * np.geomspace(1e-9, 1e9, shape[1]),
    "timestamps": lambda random, shape: 1.7e9 + random.integers(1000, size=shape),
    "huge": lambda random, shape: 1e140 * random.normal(size=shape),
}


def use_search(monkeypatch, search):
    """Have one kind of search propose every candidate."""
    monkeypatch.setattr(Candidates, "_quickest", lambda *_: search)


def fresh(model, **changes):
    return type(model)(**model.get_params() | changes)


def smooth(n, d, seed=0, noise=0.3):
    """Tie-free features, and a noisy wave."""
    random = np.random.default_rng(seed)
    X = random.random((n, d))
    return X, np.sin(5 * X[:, 0]) + X.sum(axis=1) + noise * random.normal(size=n)


def lattice(n, d, seed=0, levels=4):
    """Small whole numbers: many repeated rows, and many ties between different rows."""
    random = np.random.default_rng(seed)
    X = random.integers(levels, size=(n, d)).astype(float)
    return X, X.sum(axis=1) + random.normal(size=n)


def binomial_weights(n, s):
    return np.array([comb(n - i, s - 1) / comb(n, s) for i in range(1, n + 1)])


def shared_weights(X, query, by_rank):
    """Each row's mean weight over the ranks that it could take. Exact for whole numbers."""
    squares = ((X - query) ** 2).sum(axis=1)
    by_rank = np.concatenate([by_rank, np.zeros(len(X) - len(by_rank))])
    ordered = np.sort(squares)
    return np.array([by_rank[ordered == square].mean() for square in squares])


def refits(model, X, y, Q):
    """Predictions without each row in turn: shape (queries, n)."""
    return np.transpose(
        [fresh(model).fit(np.delete(X, j, 0), np.delete(y, j)).predict(Q) for j in range(len(X))]
    )
