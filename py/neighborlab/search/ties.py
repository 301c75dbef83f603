"""Which neighbors tie: those whose distances differ by no more than their own rounding.

A row of a table is cut into tie groups by `opens`, which is true where a column starts a group.
"""

import numpy as np

from neighborlab.arrays import Bools, Floats, Ints


def group_openings(distance: Floats, tolerance: Floats) -> Bools:
    """Cut sorted distances into groups, comparing with a group's first so that ties never chain."""
    opens = np.ones(distance.shape, dtype=bool)
    opens[:, 1:] = np.diff(distance, axis=1) > np.maximum(tolerance[:, 1:], tolerance[:, :-1])
    while True:
        first = first_of_group(opens)
        strays = distance - distance.take(first) > np.maximum(tolerance, tolerance.take(first))
        if not strays.any():
            return opens
        opens[:, 1:] |= strays[:, 1:] & ~strays[:, :-1]


def first_of_group(opens: Bools) -> Ints:
    """For each cell, the flat position of its group's first."""
    return np.maximum.accumulate(np.arange(opens.size) * opens.ravel()).reshape(opens.shape)


def groups(opens: Bools, count: Ints) -> tuple[Ints, Ints]:
    """For each column, the rows closer than its tie group and the rows in that group."""
    through = count.cumsum(axis=1)
    closer = through - count
    if opens.all():
        return closer, count
    starts = np.flatnonzero(opens)
    closer, group = closer.take(starts), opens.cumsum().reshape(opens.shape) - 1
    size = through.take(np.append(starts[1:], opens.size) - 1) - closer
    return closer.take(group), size.take(group)
