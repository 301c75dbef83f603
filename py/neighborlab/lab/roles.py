"""Which columns to use when the user hasn't said."""

import re
from collections import Counter
from collections.abc import Iterable

import numpy as np

from neighborlab.tables import Column, Table
from neighborlab.tables.table import cell_text, name_key

# More categories than this are left out unless asked for: each one is a dimension.
USUAL_CATEGORIES = 20

_IDENTIFIER = re.compile(
    r"(?i:(?:.*[ _.-])?(?:id|uuid)|id[ _.-].*|row(?:[ _.]?(?:names?|number))?|index|idx|no\.?|nr\.?"
    r"|#|unnamed: 0|(?:serial|sl|s|record|case|obs)\.? ?(?:no\.?|number))|.*[a-z]I[dD]"
)
_COUNTING_MEASURE = re.compile(r"[txyz]\d?|.*(?:time|hour|day|week|month|year|age|step).*")
_TARGET_NAMES = ("y", "target", "response", "outcome")


def categories(texts: Iterable[str]) -> list[str]:
    """The categories in order, each in its commonest spelling. Letter case makes no new one."""
    spellings: dict[str, str] = {}
    for text, _ in sorted(Counter(texts).items(), key=lambda item: (-item[1], item[0])):
        spellings.setdefault(text.casefold(), text)
    return [spellings[key] for key in sorted(spellings)]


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
        count = len({text.casefold() for text in set(values.tolist())})
        if count > 2 and 2 * count > len(values):
            return "an identifier"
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
    others = [column for column in table.columns if column.name != target]
    reasons = {column.name: reason_to_leave_out(column) for column in others}
    if all(reasons.values()):
        # With nothing else to go by, 1, 2, 3 is the feature: a series in order.
        reasons |= {column.name: "" for column in others if _counts_rows(column)}
    return {name: reason for name, reason in reasons.items() if reason}


def _is_identifier(column: Column) -> bool:
    values = column.values[~column.missing]
    if (values != np.round(values)).any():
        return False
    if _IDENTIFIER.fullmatch(column.name):
        return True
    if _counts_rows(column):
        return not _COUNTING_MEASURE.fullmatch(name_key(column.name))
    # Codes such as 00123 are written to one width; no measurement is.
    first = [cell_text(cell) for cell in column.cells[:200]]
    return len(set(map(len, first))) == 1 and any(re.fullmatch(r"0\d{3,}", cell) for cell in first)


def _counts_rows(column: Column) -> bool:
    """Whether a column holds 0 or 1 up to the number of rows, in any order."""
    if column.kind != "number" or len(column.values) < 2:
        return False
    ordered = np.sort(column.values)
    return bool(ordered[0] in (0, 1) and (np.diff(ordered) == 1).all())
