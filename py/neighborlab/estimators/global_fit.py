"""s = 1 and k = n weight all rows alike. Sums over the sample then replace the search."""

from collections.abc import Iterator

import numpy as np

from neighborlab.arrays import Floats, blocks, matrix_product
from neighborlab.estimators.planes import stable_inverse
from neighborlab.points import Points, Responses
from neighborlab.search import Omit


class Moments:
    """Means and covariances of a sample's terms: none, its features, or those and their squares."""

    def __init__(self, X: Floats, points: Points, degree: int) -> None:
        self.X, self.points, self.degree = X, points, degree
        self._crosses: dict[Responses, tuple[Floats, Floats]] = {}
        self._meats: dict[Responses, Floats] = {}
        low, high = X.min(axis=0), X.max(axis=0)
        self._middle, self._span = (low + high) / 2, np.where(high > low, high - low, np.inf)
        self._mean = np.zeros(1)
        self._mean = np.sum([terms.sum(axis=0) for _, terms in self.blocks()], axis=0) / len(X)
        self.covariance = np.zeros((len(self._mean),) * 2)
        for _, terms in self.blocks():
            self.covariance += matrix_product(terms.T, terms.T) / len(X)

    def terms(self, rows: Floats) -> Floats:
        """The rows' terms, less their means over the sample."""
        scaled = (rows - self._middle) / self._span
        powers = [scaled if self.degree else scaled[:, :0]]
        if self.degree == 2:
            powers.append(scaled[:, self.points.varied] ** 2)
        return np.asarray(np.hstack(powers) - self._mean)

    def blocks(self) -> Iterator[tuple[slice, Floats]]:
        """The sample's terms, a block of rows at a time."""
        return ((at, self.terms(self.X[at])) for at in blocks(len(self.X), self.X.shape[1]))

    def cross(self, y: Responses) -> tuple[Floats, Floats]:
        """Each response's mean, and Σ terms·(y − mean) with shape (terms, responses)."""
        if y not in self._crosses:
            values = y.y.reshape(len(y.y), -1)
            mean = values.mean(axis=0)
            sums = [matrix_product(terms.T, (values[at] - mean).T) for at, terms in self.blocks()]
            self._crosses[y] = mean, np.sum(sums, axis=0)
        return self._crosses[y]

    def meat(self, y: Responses) -> Floats:
        """The middle of the HC3 sandwich, for the intercept and then the terms."""
        if y not in self._meats:
            n, (mean, cross) = len(self.X), self.cross(y)
            inverse = stable_inverse(self.covariance[None], np.zeros((1, len(cross))))[0]
            slopes = inverse @ cross[:, 0] / n
            meat = np.zeros((len(slopes) + 1,) * 2)
            for at, terms in self.blocks():
                free = 1 - (1 + (matrix_product(terms, inverse) * terms).sum(axis=1)) / n
                inflated = (y.y[at] - mean - terms @ slopes) / np.where(free < 1e-6, np.inf, free)
                scores = np.vstack([inflated, terms.T * inflated])
                meat += matrix_product(scores, scores)
            self._meats[y] = meat
        return self._meats[y]


class GlobalFit:
    """The mean, plane or parabola of all the rows, at some queries. As `LocalPlane`, w = 1/n."""

    def __init__(self, moments: Moments, Q: Floats, omit: Omit | None) -> None:
        self.moments, self.omit = moments, omit
        n, points = len(moments.X), moments.points
        self.gone, self.gone_terms = np.zeros((len(Q), 1)), moments.terms(Q)
        if omit is not None:
            self.gone += points.count[points.of_row[omit.rows], None] if omit.twins else 1
            self.gone_terms = moments.terms(moments.X[omit.rows])
        self.n = n - self.gone
        self.mean = -self.gone / self.n * self.gone_terms
        outer = self.gone_terms[:, :, None] * self.mean[:, None]
        covariance = (n / self.n)[:, None] * (moments.covariance + outer)
        offset = self.mean - moments.terms(Q)
        self.tilt = np.einsum("qtu,qu->qt", stable_inverse(covariance, offset), offset)

    def estimate(self, y: Responses) -> Floats:
        center, cross = self.moments.cross(y)
        gone = np.zeros((len(self.tilt), len(center)))
        if self.omit is not None:
            rows, points = self.omit.rows, self.moments.points
            totals = y.total[points.of_row[rows]] if self.omit.twins else y.y[rows]
            gone = totals.reshape(gone.shape) - self.gone * center
        along = matrix_product(self.tilt, cross.T)
        gone_weight = 1 - np.einsum("qt,qt->q", self.tilt, self.gone_terms - self.mean)
        estimate = center - (along + gone_weight[:, None] * gone) / self.n
        return np.asarray(estimate.reshape(-1, *y.y.shape[1:]))

    def by_row(self) -> Floats:
        along = np.hstack([matrix_product(self.tilt, terms) for _, terms in self.moments.blocks()])
        weights = 1 - along + np.einsum("qt,qt->q", self.tilt, self.mean)[:, None]
        if self.omit is not None:
            identity = self.moments.points.of_row if self.omit.twins else np.arange(along.shape[1])
            weights[identity == identity[self.omit.rows, None]] = 0
        return np.asarray(weights / self.n)

    def squared_weights(self) -> Floats:
        spread = np.einsum("qt,tu,qu->q", self.tilt, self.moments.covariance, self.tilt)
        return np.asarray((1 + spread) / len(self.moments.X))

    def variance(self, y: Responses) -> Floats:
        """For the mean, the sample variance over n. Otherwise HC3."""
        moments, n = self.moments, len(y.y)
        if moments.degree == 0:
            return np.full(len(self.tilt), y.y.var(ddof=1) / n)
        bread = np.hstack([np.ones((len(self.tilt), 1)), -self.tilt]) / n
        return np.asarray(np.einsum("qt,tu,qu->q", bread, moments.meat(y), bread).clip(0))
