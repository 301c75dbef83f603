"""Which neighbors tie: those whose distances differ by no more than their own rounding."""

import numpy as np

from neighborlab.arrays import Bools, Floats, Ints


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


def groups(first: Ints, count: Ints, close: Bools) -> tuple[Ints, Ints]:
    """For each column, the rows closer than its tie group and the rows in that group.

    Only the `close` queries can have a group of several columns.
    """
    through = count.cumsum(axis=1)
    closer, size = through - count, count.copy()
    if close.any():
        first, through = first[close], through[close]
        closer[close] = np.take_along_axis(closer[close], first, axis=1)
        closes = np.diff(first, axis=1, append=first.shape[1]) > 0
        ends = np.where(closes, through, through[:, -1:])
        size[close] = np.minimum.accumulate(ends[:, ::-1], axis=1)[:, ::-1] - closer[close]
    return closer, size
