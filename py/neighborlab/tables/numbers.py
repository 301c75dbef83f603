"""Numbers as people write them: 1,234.5 and 1.234,5, (12), −3%, $4, 5 kg."""

import math
import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from neighborlab.tables.table import Cell

CURRENCY = r"(?:[A-Z]{0,2}[$€£¥₹₩₽₺₪₫฿¢]|(?:USD|EUR|GBP|CHF|JPY|CAD|AUD|INR|kr|Rs)\.?)"
_NUMBER = re.compile(
    rf"(?P<sign>[-+]?) ?(?P<currency>{CURRENCY})? ?(?P<inner>[-+]?)"
    r"(?P<digits>[.,]?[0-9](?:[0-9.,']| (?=[0-9]))*)(?P<exponent>[eE][-+]?[0-9]+)?(?P<after>-?)"
    rf" ?(?![qQ][23]$)"  # 2020 Q2 is a date.
    rf"(?P<unit>{CURRENCY}|[%‰]|(?:°|[^\W\d_]){{1,8}}[23]?(?:/[^\W\d_]{{1,4}}[23]?)?)?"
)
_LOOKALIKES = str.maketrans("−–‐‑’", "----'")
_LONGEST = 400
_LEADING_ZERO = re.compile(r"0(?<![0-9.,']0)(?<![0-9]\s0)|0(?<=\n0)")
_TO_SHAPE = str.maketrans("0123456789\0", "11111111110")


def _digits_pattern(point: str, groupers: str) -> re.Pattern[str]:
    # Groups of two are the Indian style: 12,34,567.
    grouped = rf"[1-9]\d{{0,2}}(?:[{groupers}]\d{{3}})+|[1-9]\d?(?:,\d\d)+,\d{{3}}"
    return re.compile(rf"(?:{grouped}|\d*)(?:[{point}]\d*)?")


_STYLES = [
    (_digits_pattern(".", ", '"), str.maketrans("", "", ", '")),
    (_digits_pattern(",", ". '"), str.maketrans(",", ".", ". '")),
]


class Number(NamedTuple):
    """A cell's value with a decimal point, and with a decimal comma. NaN where it can't be."""

    with_point: float
    with_comma: float
    unit: str = ""


def parse_number(cell: Cell) -> Number | None:
    if not isinstance(cell, str):
        return Number(cell, cell) if math.isfinite(cell) else None
    if len(cell) > _LONGEST:
        return None
    text = cell if cell.isascii() else unicodedata.normalize("NFKC", cell).translate(_LOOKALIKES)
    text = text.strip().removeprefix("'")
    bracketed = text.startswith("(") and text.endswith(")")
    match = _NUMBER.fullmatch(text[1:-1] if bracketed else text)
    if not match:
        return None
    sign, currency, inner, digits, exponent, after, unit = match.groups("")
    signs = sign + inner + after + "-" * bracketed
    if len(signs) > 1:
        return None
    point, comma = (
        _to_float(signs + digits.translate(plain) + exponent)
        if pattern.fullmatch(digits)
        else math.nan
        for pattern, plain in _STYLES
    )
    if math.isnan(point) and math.isnan(comma):
        return None
    return Number(point, comma, currency + unit)


def parse_numbers(cells: Sequence[Cell]) -> tuple[NDArray[np.float64], list[str | None]]:
    """`parse_number` for many cells: readings of shape (n, 2), and units (None for no number).

    A column's cells have few shapes, such as $1,111.11. Each shape is parsed once; where it is
    worth just its digits and a sign, so is every cell of that shape.
    """
    text = "\n".join([c if type(c) is str and "\n" not in c else "" for c in cells])
    shapes = _LEADING_ZERO.sub("\0", text).translate(_TO_SHAPE).split("\n")
    places = {shape: place for place, shape in enumerate(set(shapes))}
    rules = [_rule(shape) for shape in places]
    which = [places[shape] for shape in shapes]
    readings = np.array([rule[:2] if rule else (np.nan, np.nan) for rule in rules])[which]
    for side, mark in enumerate(".,"):
        rows = np.flatnonzero(~np.isnan(readings[:, side])).tolist()
        digits = _digits(text, mark).split(b"\n") if rows else []
        readings[rows, side] *= [float(digits[row]) for row in rows]
    shape_units = [rule and rule.unit for rule in rules]
    units = [shape_units[place] for place in which]
    for row, unit in enumerate(units):
        if unit is None and (number := parse_number(cells[row])):
            readings[row], units[row] = number[:2], number.unit
    return readings, units


def _rule(shape: str) -> Number | None:
    """The sign to give the digits under each reading, if the shape needs nothing more."""
    number = parse_number(shape) if len(shape) < 40 else None
    if number is None:
        return None
    signs = []
    for value, mark in zip(number[:2], ".,", strict=True):
        if not math.isnan(value) and abs(value) != _to_float(_digits(shape, mark).decode()):
            return None
        signs.append(value if math.isnan(value) else math.copysign(1, value))
    return Number(signs[0], signs[1], number.unit)


def _digits(text: str, mark: str) -> bytes:
    """Only the digits and the decimal mark, as a point."""
    others = bytes(set(range(128)) - set(f"0123456789\n{mark}".encode()))
    return text.encode("ascii", "ignore").translate(None, others).replace(b",", b".")


def _to_float(text: str) -> float:
    try:
        value = float(text)
    except ValueError:
        return math.nan
    return value if math.isfinite(value) else math.nan
