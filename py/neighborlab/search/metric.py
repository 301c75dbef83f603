"""Distances between rows, and how far rounding can move them."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from neighborlab.arrays import Floats, Ints, blocks, lengths, quantile
from neighborlab.validation import LARGEST_VALUE

EPS = float(np.finfo(np.float64).eps)


class Metric:
    """Euclidean distance in the units of the training rows `X`, or in standard deviations."""

    def __init__(self, X: Floats, standardize: bool) -> None:
        self.X, self.standardize = X, standardize
        self.scale, self._center = np.ones(X.shape[1]), np.zeros(X.shape[1])
        if standardize:
            self.scale, self._center, self._largest = _standardized(X)
        else:
            self._largest = largest(X)
        if 0 < self._largest < 1e-100:
            raise ValueError(
                f"The largest value in X is {self._largest:g}, so squared distances would round "
                "to zero. Rescale X, or use standardize=True."
            )

    def coordinates(self, rows: Floats) -> Floats:
        """Where rows lie for a search. Scaling rounds, so these don't decide close calls."""
        if not self.standardize:
            return rows
        coordinates = rows - self._center
        with np.errstate(over="ignore"):
            coordinates /= self.scale
        if largest(coordinates) > LARGEST_VALUE:
            raise ValueError(f"A query is over {LARGEST_VALUE} standard deviations from the data.")
        return coordinates

    def measure(self, queries: Floats, points: Floats, index: Ints) -> tuple[Floats, Floats]:
        """Distances to `points[index]`, and the most that rounding can have moved each."""
        rows = points.take(index.T, axis=0)
        offsets = np.abs(rows - queries)
        magnitude = np.abs(rows, out=rows)
        magnitude += np.abs(queries) + 2 * self._iqr
        if self.standardize:
            # Whole rows of scales make NumPy's inner loop long.
            scale = np.tile(self.scale, (len(queries), 1))
            offsets /= scale
            magnitude /= scale
        distance, moved = lengths(offsets).T, np.einsum("cqj,cqj->qc", magnitude, offsets)
        return distance, EPS * (4 * distance + moved / np.where(distance > 0, distance, 1))

    def loosest_tolerance(self, queries: Floats) -> float:
        """A cheap bound on `measure`'s tolerance plus the rounding of `coordinates`."""
        magnitude = largest(queries / self.scale if self.standardize else queries)
        return float(16 * EPS * (magnitude + 5 * self._largest) * len(self.scale) ** 0.5)

    @cached_property
    def _iqr(self) -> Floats:
        # Values near zero may have been centered, and carry the rounding of their old size.
        return np.array([quantile(column, 0.75) - quantile(column, 0.25) for column in self.X.T])


class Coordinates:
    """Points as a search sees them, scaled a slice at a time so that no second copy is kept."""

    def __init__(self, X: Floats, metric: Metric) -> None:
        self._X, self._metric = X, metric
        self.shape: tuple[int, int] = X.shape[0], X.shape[1]

    def __getitem__(self, rows: slice) -> Floats:
        return self._metric.coordinates(self._X[rows])


def _standardized(X: Floats) -> tuple[Floats, Floats, float]:
    """Each column's standard deviation and center, and the largest value in those units.

    The center is the value nearest to zero within the column's range, so that subtracting it
    makes no value larger. A constant column has an infinite scale, and so drops out.
    """
    bounds = np.array([(each.min(axis=1), each.max(axis=1)) for each in _by_column(X)])
    low, high = bounds[:, 0].min(axis=0), bounds[:, 1].max(axis=0)
    span = np.where(high > low, high - low, 1)

    def shares() -> Iterator[Floats]:
        return ((each - low[:, None]) / span[:, None] for each in _by_column(X))

    mean = np.sum([each.sum(axis=1) for each in shares()], axis=0) / len(X)
    squares = np.sum([((each - mean[:, None]) ** 2).sum(axis=1) for each in shares()], axis=0)
    scale = np.where(high > low, np.sqrt(squares / len(X)) * span, np.inf)
    return scale, np.clip(0, low, high), largest(np.array([low, high]) / scale)


def _by_column(X: Floats) -> Iterator[Floats]:
    """Blocks of rows, transposed: NumPy is slow along short rows, and whole columns miss cache."""
    return (X[block].T.copy() for block in blocks(len(X), 8 * X.shape[1]))


def largest(values: Floats) -> float:
    return float(max(values.max(initial=0), -values.min(initial=0)))
