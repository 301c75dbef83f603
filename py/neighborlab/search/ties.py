"""Which neighbors tie: those whose distances differ by no more than their own rounding."""

import numpy as np

from neighborlab.arrays import Floats, Ints


def first_of_group(distance: Floats, tolerance: Floats) -> Ints:
    """For sorted distances, the column at which each column's tie group opens.

    Each is compared with its group's first member, so that near-ties never chain.
    """
    columns = np.arange(distance.shape[1])
    opens = np.ones(distance.shape, dtype=bool)
    opens[:, 1:] = np.diff(distance, axis=1) > np.maximum(tolerance[:, 1:], tolerance[:, :-1])
    while True:
        first = np.maximum.accumulate(np.where(opens, columns, 0), axis=1)
        allowed = np.maximum(tolerance, np.take_along_axis(tolerance, first, axis=1))
        strays = distance - np.take_along_axis(distance, first, axis=1) > allowed
        if not strays.any():
            return first
        opens[:, 1:] |= strays[:, 1:] & ~strays[:, :-1]


def groups(first: Ints, count: Ints) -> tuple[Ints, Ints]:
    """For each column, the rows closer than its tie group and the rows in that group."""
    through = count.cumsum(axis=1)
    closer = np.take_along_axis(through - count, first, axis=1)
    closes = np.diff(first, axis=1, append=first.shape[1]) > 0
    ends = np.where(closes, through, through[:, -1:])
    return closer, np.minimum.accumulate(ends[:, ::-1], axis=1)[:, ::-1] - closer
