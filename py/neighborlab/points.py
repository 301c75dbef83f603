"""Training rows as points to search, with repeated rows merged so that heavy ties stay cheap."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from neighborlab.arrays import Bools, Floats, Ints, scramble


@dataclass(frozen=True)
class Points:
    """Points `X`, the `count` of rows at each, and the point `of_row` for each row."""

    X: Floats
    count: Ints
    of_row: Ints
    discrete: bool = False
    """Whether the first feature repeats its values, a sign that distances will tie."""

    @classmethod
    def each_row(cls, X: Floats, discrete: bool = False) -> "Points":
        """One point a row, in the rows' order."""
        return cls(X, np.broadcast_to(np.intp(1), len(X)), np.arange(len(X)), discrete)

    @classmethod
    def distinct(cls, X: Floats) -> "Points":
        """One point for all the rows that have the same features."""
        if np.diff(np.sort(X[:, 0])).all():
            return cls.each_row(X)
        fingerprint = np.zeros(len(X), dtype=np.uint64)
        for column in X.T:
            # Adding zero turns −0.0 into 0.0.
            fingerprint = scramble(fingerprint + (column + 0.0).view(np.uint64))
        order = np.argsort(fingerprint)
        if np.diff(fingerprint[order]).all():
            return cls.each_row(X, discrete=True)
        opens = np.zeros(len(X), dtype=bool)
        opens[0] = True
        for column in X.T:
            ordered = column[order]
            opens[1:] |= ordered[1:] != ordered[:-1]
        if opens.all():
            return cls.each_row(X, discrete=True)
        of_row = np.empty(len(X), dtype=np.intp)
        of_row[order] = opens.cumsum() - 1
        return cls(X[order[opens]], np.bincount(of_row), of_row, discrete=True)

    @property
    def merged(self) -> bool:
        return len(self.X) < len(self.of_row)

    @cached_property
    def varied(self) -> Bools:
        """Which features take more than two values, and so are not indicators or constants."""
        return np.array([((each > each.min()) & (each < each.max())).any() for each in self.X.T])

    def totals(self, y: Floats) -> Floats:
        """The sum of y over each point's rows."""
        if not self.merged:
            return y
        columns = [np.bincount(self.of_row, column) for column in y.reshape(len(y), -1).T]
        return np.stack(columns, axis=1, dtype=np.float64).reshape(-1, *y.shape[1:])


class Responses:
    """Responses `y` by row, with their sums by point worked out once."""

    def __init__(self, points: Points, y: Floats) -> None:
        self.points = points
        self.y = y
        self.total = points.totals(y)

    @cached_property
    def spread(self) -> Floats:
        """For each point, the sum of its rows' squared deviations from their own mean."""
        mean = self.total / self.points.count
        return self.points.totals((self.y - mean[self.points.of_row]) ** 2)
