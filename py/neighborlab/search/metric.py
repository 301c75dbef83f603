"""Distances between rows, and how far rounding can move them."""

from functools import cached_property

import numpy as np

from neighborlab.arrays import Floats, Ints, lengths, quantile
from neighborlab.validation import LARGEST_VALUE

EPS = float(np.finfo(np.float64).eps)


class Metric:
    """Euclidean distance in the units of the training rows `X`, or in standard deviations."""

    def __init__(self, X: Floats, standardize: bool) -> None:
        self.X, self.standardize = X, standardize
        self.scale, self._center = np.ones(X.shape[1]), np.zeros(X.shape[1])
        if standardize:
            self.scale, self._center = np.transpose([_scale_and_center(column) for column in X.T])
        self._largest = _largest(X / self.scale if standardize else X)
        if 0 < self._largest < 1e-100:
            raise ValueError(
                f"The largest value in X is {self._largest:g}, so squared distances would round "
                "to zero. Rescale X, or use standardize=True."
            )

    def coordinates(self, rows: Floats) -> Floats:
        """Where rows lie for a search. Scaling rounds, so these don't decide close calls."""
        if not self.standardize:
            return rows
        with np.errstate(over="ignore"):
            coordinates = (rows - self._center) / self.scale
        if _largest(coordinates) > LARGEST_VALUE:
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
        magnitude = _largest(queries / self.scale if self.standardize else queries)
        return float(16 * EPS * (magnitude + 5 * self._largest) * len(self.scale) ** 0.5)

    @cached_property
    def _iqr(self) -> Floats:
        # Values near zero may have been centered, and carry the rounding of their old size.
        return np.array([quantile(column, 0.75) - quantile(column, 0.25) for column in self.X.T])


def _scale_and_center(column: Floats) -> tuple[float, float]:
    """The standard deviation, and the value nearest to zero within the column's range.

    Subtracting that center makes no value larger. A constant column drops out, by infinite scale.
    """
    low, high = column.min(), column.max()
    if low == high:
        return np.inf, low
    return ((column - low) / (high - low)).std() * (high - low), min(max(0, low), high)


def _largest(values: Floats) -> float:
    return float(max(values.max(initial=0), -values.min(initial=0)))
