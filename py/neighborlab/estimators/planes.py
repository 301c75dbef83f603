"""Weighted least squares around a query, written as weights on the responses."""

import numpy as np

from neighborlab.arrays import Floats, matrix_product
from neighborlab.neighbors import NeighborTable
from neighborlab.points import Responses

# A direction with less variance than this, in units of the neighbors' mean squared offset from
# the query, is barely spanned. Its slope fades out, which leaves the plain weighted average.
LEAST_VARIANCE = 1e-3


def local_terms(table: NeighborTable, degree: int) -> Floats:
    """Each neighbor's offsets from its query, and their squares: (queries, terms, columns)."""
    offsets = table.points.X.take(table.index, axis=0).transpose(0, 2, 1).copy()
    offsets -= table.queries[:, :, None]
    if degree == 1:
        return offsets
    # An indicator's square says nothing new. Fourth powers of raw units could overflow.
    varied = offsets[:, table.points.varied]
    largest = np.abs(varied).max(axis=2, keepdims=True)
    return np.concatenate([offsets, (varied / np.where(largest > 0, largest, 1)) ** 2], axis=1)


class LocalPlane:
    """The plane through each query's neighbors, with `kernel` as the weight on each row."""

    def __init__(self, table: NeighborTable, kernel: Floats, terms: Floats) -> None:
        self.table, self.kernel = table, kernel
        terms = terms[:, :, : kernel.shape[1]]
        mass = kernel * table.count[:, : kernel.shape[1]]
        self.mean = np.einsum("qtc,qc->qt", terms, mass)
        self.centered = terms - self.mean[:, :, None]
        covariance = matrix_product(self.centered * mass[:, None], self.centered)
        self.inverse = stable_inverse(covariance, self.mean)

    def weights(self) -> Floats:
        """The plane's height at the query is Σ l·y, with l = w·(1 − x̄ᵀ C⁻¹ (x − x̄))."""
        tilt = np.einsum("qtu,qu->qt", self.inverse, self.mean)
        return np.asarray(self.kernel * (1 - np.einsum("qt,qtc->qc", tilt, self.centered)))

    def sandwich_variance(self, y: Responses) -> Floats:
        """HC3: Σ l²·(residual / (1 − leverage))². NaN where one row alone fixes the plane."""
        weighted = self.kernel * self.table.totals(y, self.kernel.shape[1])
        solved = matrix_product(self.inverse, self.centered.transpose(0, 2, 1))
        slopes = np.einsum("qtc,qc->qt", solved, weighted)
        fitted = weighted.sum(axis=1)[:, None] + np.einsum("qt,qtc->qc", slopes, self.centered)
        free = 1 - self.kernel * (1 + np.einsum("qtc,qtc->qc", solved, self.centered))
        weights, pinned = self.weights(), free < 1e-6
        inflated = weights / np.where(pinned, np.inf, free)
        variance = (inflated**2 * self.table.squared_errors(y, fitted, fitted.shape[1])).sum(axis=1)
        return np.where((pinned & (np.abs(weights) > 1e-3)).any(axis=1), np.nan, variance)


def stable_inverse(covariance: Floats, mean: Floats) -> Floats:
    """Invert covariances (queries, t, t) of offsets whose means are `mean` (queries, t).

    Each term is scaled by its root mean square, and eigenvalues raised to `LEAST_VARIANCE`.
    """
    identity = np.eye(mean.shape[1])
    square = np.einsum("qtt->qt", covariance) + mean**2
    unit = np.sqrt(np.where(square > 1e-300, square, np.inf))
    units = unit[:, :, None] * unit[:, None]
    scaled = covariance / units + np.isinf(unit)[:, None] * identity
    # Eigenvalues cost ten times as much as an inverse, whose size shows where none is too small.
    inverse = np.linalg.inv(scaled + 1e-14 * identity)
    weak = ~(np.einsum("qtu,qtu->q", inverse, inverse) < LEAST_VARIANCE**-2)
    if weak.any():
        values, vectors = np.linalg.eigh(scaled[weak])
        inverse[weak] = matrix_product(vectors / values.clip(LEAST_VARIANCE)[:, None], vectors)
    return np.asarray(inverse / units)
