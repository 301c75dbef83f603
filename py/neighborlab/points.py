"""Training rows as points to search, with repeated rows merged so that heavy ties stay cheap."""

from dataclasses import dataclass

import numpy as np

from neighborlab.arrays import Floats, Ints


@dataclass(frozen=True)
class Points:
    """Points `X`, the `count` of rows at each, and the point `of_row` for each row."""

    X: Floats
    count: Ints
    of_row: Ints

    @classmethod
    def each_row(cls, X: Floats) -> "Points":
        """One point a row, in the rows' order."""
        return cls(X, np.broadcast_to(np.intp(1), len(X)), np.arange(len(X)))

    @property
    def merged(self) -> bool:
        return len(self.X) < len(self.of_row)

    def totals(self, y: Floats) -> Floats:
        """The sum of y over each point's rows."""
        if not self.merged:
            return y
        columns = [np.bincount(self.of_row, column) for column in y.reshape(len(y), -1).T]
        return np.stack(columns, axis=1, dtype=np.float64).reshape(-1, *y.shape[1:])
