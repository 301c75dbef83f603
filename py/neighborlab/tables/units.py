"""Which unit a column of numbers is in, from a count of its cells by unit ("" for none)."""

import re
from collections import Counter

from neighborlab.tables.numbers import CURRENCY

_MULTIPLIER = re.compile(rf"{CURRENCY}?(?:[kKMB]|[bm]n|mio)|{CURRENCY}m")


def column_unit(counts: Counter[str], known: str | None) -> str:
    """The commonest sign, or the word that most cells have. `known` is an earlier table's unit."""
    if known:
        return known if counts[known] else ""
    unit = max(filter(None, counts), key=lambda unit: counts[unit], default="")
    is_usual = known is None and 2 * counts[unit] > counts.total()
    return unit if is_usual or _is_symbol(unit) else ""


def fitting_units(unit: str, counts: Counter[str]) -> set[str]:
    """The units with which a cell is a number of this column."""
    others = counts.total() - counts[unit] - counts[""]
    if unit and not _is_symbol(unit) and others > max(1, counts.total() / 10):
        return set()  # 1st, 2nd and 3rd, or 1A and 1B, are categories.
    # Among 3k and 5k, 900 is on another scale.
    return {unit} if _MULTIPLIER.fullmatch(unit) else {"", unit}


def _is_symbol(unit: str) -> bool:
    """Whether a unit leaves the number's size alone wherever it stands: $5 is 5, 5k is not."""
    return unit == "%" or bool(re.fullmatch(CURRENCY, unit))
