"""Distances between rows, and how far rounding can move them."""

from functools import cached_property

import numpy as np

from neighborlab.arrays import Floats, lengths, quantile

EPS = float(np.finfo(np.float64).eps)


def feature_scales(X: Floats) -> Floats:
    """Each column's standard deviation; infinite for a constant column, which then drops out."""
    span = X.max(axis=0) - X.min(axis=0)
    unit = np.where(span > 0, span, 1)
    return np.where(span > 0, ((X - X[0]) / unit).std(axis=0) * unit, np.inf)


class Metric:
    """Euclidean distance in the units of the training rows `X`, or in standard deviations."""

    def __init__(self, X: Floats, standardize: bool) -> None:
        self.X = X
        self.standardize = standardize
        self.scale = feature_scales(X) if standardize else np.ones(X.shape[1])
        # The nearest to zero within each column's range: subtracting it makes no value larger.
        self._center = np.clip(0, X.min(axis=0), X.max(axis=0)) if standardize else 0.0
        self._largest = _largest(X)

    def coordinates(self, rows: Floats) -> Floats:
        """Where rows lie for a search. Centering rounds, so these don't decide close calls."""
        return (rows - self._center) / self.scale if self.standardize else rows

    def offsets(self, queries: Floats, rows: Floats) -> Floats:
        """Scaled differences of `rows` (queries, columns, d) from `queries` (queries, d)."""
        offsets = rows - queries[:, None]
        if self.standardize:
            offsets /= self.scale
        return offsets

    def measure(self, queries: Floats, rows: Floats) -> tuple[Floats, Floats]:
        """Distances, and the most that the rounding of the coordinates can have moved each."""
        offsets = self.offsets(queries, rows)
        distance = lengths(offsets)
        magnitude = (np.abs(rows) + (np.abs(queries) + 2 * self._iqr)[:, None]) / self.scale
        moved = np.einsum("qcj,qcj->qc", magnitude, np.abs(offsets))
        return distance, EPS * (4 * distance + moved / np.where(distance > 0, distance, 1))

    def loosest_tolerance(self, queries: Floats) -> float:
        """A cheap bound on `measure`'s tolerance plus the rounding of `coordinates`."""
        magnitude = _largest(queries) + 5 * self._largest
        return 16 * EPS * magnitude * float(lengths(1 / self.scale))

    @cached_property
    def _iqr(self) -> Floats:
        # Values near zero may have been centered, and carry the rounding of their old size.
        return quantile(self.X, 0.75) - quantile(self.X, 0.25)


def _largest(values: Floats) -> float:
    return float(max(values.max(initial=0), -values.min(initial=0)))
