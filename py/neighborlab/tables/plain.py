"""The usual column, whose numbers need no more than Python's `float`."""

import math
import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from neighborlab.tables.cells import is_missing, kind_of
from neighborlab.tables.numbers import parse_number
from neighborlab.tables.table import Cell

_SAMPLE = 300
# A point that can't be separating thousands.
_SURE_POINT = re.compile(r"\.(?!\d{3}(?!\d))|(?<!\d)0?\.|\d{4}\.|[eE]")


def plain_numbers(cells: Sequence[Cell]) -> NDArray[np.float64] | None:
    """Both readings of each cell, or None unless `float` reads all but gaps and a few strays."""
    try:
        text = "\n".join(cells)  # type: ignore[arg-type]
    except TypeError:
        text = "\n".join([cell for cell in cells if isinstance(cell, str)])
        if re.search(r"\d", text):
            return None
    if "_" in text:  # float("1_0") is 10
        return None
    with_comma = "," in text
    if with_comma and "." in text:
        return None
    dotted = text.replace(",", ".") if with_comma else text
    plain = dotted.split("\n") if with_comma else cells
    values = _floats(plain) if len(plain) == len(cells) else None
    if values is None:
        return None
    other = values
    if "." in dotted:
        # One sure mark settles the column; the slow way weighs the others cell by cell.
        if not any(map(_is_sure, plain[:_SAMPLE])):
            return None
        other = np.full_like(values, np.nan)
    return np.column_stack([other, values] if with_comma else [values, other])


def _is_sure(cell: Cell) -> bool:
    return "." in str(cell) and bool(_SURE_POINT.search(str(cell))) and kind_of(cell) == "number"


def _floats(cells: Sequence[Cell]) -> NDArray[np.float64] | None:
    """None as soon as a cell needs more than `float`, or if too few are numbers."""
    numbers: list[float] = []
    remaining, strays = iter(cells), 0
    while len(numbers) < len(cells):
        try:
            numbers.extend(map(float, remaining))
        except ValueError:
            cell = cells[len(numbers)]
            if not is_missing(cell):
                strays += 1
                if strays > min(len(cells) // 100, _SAMPLE) or parse_number(cell):
                    return None
            numbers.append(math.nan)
    values = np.array(numbers)
    values[np.isinf(values)] = np.nan
    return values if np.isfinite(values).sum() >= max(strays, 1) else None
