"""What one cell holds, judged alone."""

from typing import Literal

from neighborlab.tables.dates import parse_date, parse_time
from neighborlab.tables.numbers import parse_number
from neighborlab.tables.table import Cell

CellKind = Literal["missing", "number", "date", "time", "truth", "text"]

TRUTH_VALUES = {"true": 1.0, "false": 0.0}
MISSING_TEXT = frozenset(
    {"", "?", ".", "..", "...", "-", "--", "---", "–", "—", "\\n", "<na>"}
    | {"na", "n/a", "n.a.", "nan", "nat", "null"}
    | {"#n/a", "#na", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"}
)
# Among words these can be answers in their own right: "Garage: None".
_MISSING_NUMBER = MISSING_TEXT | {"none", "nil", "missing", "unknown", "n.d.", "nd", "*"}


def kind_of(cell: Cell) -> CellKind:
    if not isinstance(cell, str):
        return "number"
    word = cell.strip().lower()
    if word in _MISSING_NUMBER:
        return "missing"
    if word in TRUTH_VALUES:
        return "truth"
    if parse_number(cell):
        return "number"
    if parse_date(cell):
        return "date"
    return "text" if parse_time(cell) is None else "time"


def is_missing(cell: Cell) -> bool:
    """Whether a cell among numbers or dates is one of the usual marks for "no value"."""
    return isinstance(cell, str) and cell.strip().lower() in _MISSING_NUMBER
