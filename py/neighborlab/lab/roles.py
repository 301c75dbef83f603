"""Which columns to use when the user hasn't said."""

import re

import numpy as np

from neighborlab.arrays import Bools, Floats
from neighborlab.lab.categories import MAX_CATEGORIES, categories
from neighborlab.tables import Column, Table
from neighborlab.tables.table import cell_text, name_key

# More categories than this are left out unless asked for: each one is a dimension.
USUAL_CATEGORIES = 20

_IDENTIFIER = re.compile(r"(?i:(?:.*[ _.-])?(?:id|uuid)|id[ _.-].*)|.*[a-z]I[dD]")
# These can name a measurement too (NO is a gas), so they count only if few values repeat.
_ROW_LABEL = re.compile(
    r"rows?(?:[ _.]?names?)?|index|idx|#|unnamed: 0|(?:customer|user|order|record)id"
    r"|(?:.*[ _.-])?(?:no|nr|number|code|key)\.?",
    re.IGNORECASE,
)
_COUNTING_MEASURE = re.compile(r"[txyz]\d?|.*(?:time|hour|day|week|month|year|age|step).*")
_TARGET_NAMES = ("y", "target", "response", "outcome")


def reason_to_leave_out(column: Column) -> str:
    """Why a column would make a poor feature, or "" if it wouldn't."""
    values = column.values[~column.missing]
    if not len(values):
        return "empty"
    if 2 * len(values) < len(column.values):
        return "mostly missing"
    if (values == values[0]).all():
        return "the same in every row"
    if column.kind == "text":
        count = _count(column)
        if count > 2 and 2 * count > len(values):
            return "an identifier" if 10 * count > 9 * len(values) else "mostly different texts"
        return f"{count:,} categories" if count > USUAL_CATEGORIES else ""
    return "an identifier" if column.kind == "number" and _is_identifier(column) else ""


def default_target(table: Table) -> str:
    """A column named like a response, or else the last one of numbers that is worth predicting."""
    numeric = [column for column in table.columns if column.kind == "number"]
    if not numeric:
        raise ValueError("The table has no column of numbers to predict.")
    return max(
        reversed(numeric),
        key=lambda column: (
            name_key(column.name) in _TARGET_NAMES,
            not reason_to_leave_out(column),
        ),
    ).name


def left_out(table: Table, target: str) -> dict[str, str]:
    """The columns that aren't features by default, each with the reason."""
    response = table.column(target)
    others = [column for column in table.columns if column is not response]
    reasons = {column.name: reason_to_leave_out(column) for column in others}
    if all(reasons.values()):
        # With nothing else to go by, 1, 2, 3 is a series in order, and many categories will do.
        reasons |= {
            column.name: ""
            for column in others
            if _counts_rows(column)
            or (reasons[column.name].endswith("categories") and _count(column) <= MAX_CATEGORIES)
        }
    kept = [column for column in others if not reasons[column.name]]
    reasons |= dict.fromkeys(_costing_rows(kept, ~response.missing), "too many gaps")
    return {name: reason for name, reason in reasons.items() if reason}


def _costing_rows(columns: list[Column], rows: Bools) -> list[str]:
    """The gappiest columns, as many as must go for half of the `rows` to be complete."""
    by_gaps = sorted(columns, key=lambda column: (column.missing & rows).sum())
    complete = rows.copy()
    for place, column in enumerate(by_gaps):
        complete &= ~column.missing
        if place and 2 * complete.sum() < rows.sum():
            return [column.name for column in by_gaps[place:]]
    return []


def _count(column: Column) -> int:
    return len(categories(column.values[~column.missing].tolist()))


def _is_identifier(column: Column) -> bool:
    values = column.values[~column.missing]
    if (values != np.round(values)).any():
        return False
    if _IDENTIFIER.fullmatch(column.name):
        return True
    if _ROW_LABEL.fullmatch(column.name) and 2 * len(set(values.tolist())) >= len(values):
        in_order = (np.diff(values) >= 0).all()
        return bool(in_order or np.ptp(values) < len(values) or _has_one_width(values))
    if _counts_rows(column):
        return not _COUNTING_MEASURE.fullmatch(name_key(column.name))
    # Codes such as 00123 are written to one width; no measurement is.
    first = [cell_text(cell) for cell in column.cells[:200]]
    return len(set(map(len, first))) == 1 and any(re.fullmatch(r"0\d{3,}", cell) for cell in first)


def _has_one_width(values: Floats) -> bool:
    return len(str(int(values.min()))) == len(str(int(values.max()))) > 3


def _counts_rows(column: Column) -> bool:
    """Whether a column holds 0 or 1 up to the number of rows, in any order."""
    if column.kind != "number" or len(column.values) < 2:
        return False
    ordered = np.sort(column.values)
    return bool(ordered[0] in (0, 1) and (np.diff(ordered) == 1).all())
