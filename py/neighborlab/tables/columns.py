"""Cells -> typed columns.

A cell such as 1,234 or 03/04/2020 has two readings. Its own column settles which is meant;
failing that the user's choice, then the other columns; failing those, the user is asked.
"""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from neighborlab.tables.cells import MISSING_TEXT, TRUTH_VALUES, is_missing, kind_of
from neighborlab.tables.dates import format_date, parse_date, parse_times
from neighborlab.tables.layout import Layout
from neighborlab.tables.numbers import parse_numbers
from neighborlab.tables.plain import plain_numbers
from neighborlab.tables.table import (
    AmbiguousTableError,
    Cell,
    Column,
    Kind,
    cell_text,
    quoted,
)
from neighborlab.tables.units import column_unit, fitting_units

# Each option's two values, in the order of a cell's two readings.
CONVENTIONS = {"decimal": (".", ","), "date_order": ("dmy", "mdy")}

_SAMPLE = 300
_NOTHING = (math.nan, math.nan)


@dataclass
class _Draft:
    """A column of numbers or dates, with both readings of each cell."""

    name: str
    kind: Kind
    cells: Sequence[Cell]
    readings: NDArray[np.float64]  # shape (rows, 2)
    unit: str = ""

    @property
    def option(self) -> str:
        return "date_order" if self.kind == "date" else "decimal"

    @cached_property
    def verdict(self) -> str | None:
        """The convention that reads more of the cells, if one does."""
        first, second = np.isnan(self.readings).sum(axis=0)
        return None if first == second else CONVENTIONS[self.option][int(second < first)]

    @cached_property
    def doubtful(self) -> NDArray[np.intp]:
        first, second = self.readings.T
        return np.flatnonzero((first != second) & ~(np.isnan(first) & np.isnan(second)))

    def finish(self, convention: str | None) -> Column:
        values = self.readings[:, int(convention == CONVENTIONS[self.option][1])].copy()
        gaps = np.flatnonzero(np.isnan(values)).tolist()
        strays = [row for row in gaps if not is_missing(self.cells[row])]
        return Column(self.name, self.kind, values, self.cells, strays, self.unit)


class Precedent(NamedTuple):
    """An earlier table's `columns`, by their names in this one, and its `conventions`."""

    columns: dict[str, Column]
    conventions: dict[str, str]


def read_columns(
    layout: Layout,
    chosen: dict[str, str | None],
    precedent: Precedent | None = None,
    *,
    semicolons: bool = False,
) -> tuple[list[Column], dict[str, str]]:
    """The typed columns, and the conventions that they turned out to follow."""
    drafts = [
        _draft_like(name, cells, precedent.columns.get(name)) if precedent else _draft(name, cells)
        for name, cells in zip(layout.names, layout.cells, strict=True)
    ]
    followed = {}
    for option in CONVENTIONS:
        alike = [draft for draft in drafts if isinstance(draft, _Draft) and draft.option == option]
        verdicts = {draft.verdict for draft in alike} - {None}
        convention = chosen.get(option) or (verdicts.pop() if len(verdicts) == 1 else None)
        if precedent and alike and not convention:
            convention = precedent.conventions.get(option)
        for draft in alike:
            in_doubt = not convention and not draft.verdict and draft.doubtful.size
            if in_doubt and (semicolons or not _has_ordinary_points(draft)):
                raise _question(draft, layout.row_numbers)
        if convention:
            followed[option] = convention
    columns = [
        draft.finish(draft.verdict or followed.get(draft.option))
        if isinstance(draft, _Draft)
        else draft
        for draft in drafts
    ]
    return columns, followed


def text_column(name: str, cells: Sequence[Cell]) -> Column:
    texts = {cell: cell_text(cell) for cell in set(cells)}
    words = {cell: "" if text.lower() in MISSING_TEXT else text for cell, text in texts.items()}
    return Column(name, "text", np.array([words[cell] for cell in cells], dtype=object), cells)


def _has_ordinary_points(draft: _Draft) -> bool:
    """Whether 1.234 may be taken at face value.

    It may unless 1.200 stands beside 950: no way of printing decimals gives both.
    """
    if draft.kind == "date" or any("," in str(draft.cells[row]) for row in draft.doubtful):
        return False
    first, second = draft.readings.T
    return not ((first == second).any() and (second[draft.doubtful] % 10 == 0).any())


def _question(draft: _Draft, row_numbers: Sequence[int]) -> AmbiguousTableError:
    row = int(draft.doubtful[np.argmax(~np.isnan(draft.readings[draft.doubtful]).any(axis=1))])
    show: Callable[[float], str] = format_date if draft.kind == "date" else cell_text
    meanings = ("day first", "month first")
    doubt = "whether the day or the month comes first"
    if draft.kind == "number":
        meanings = ("a decimal point", "a decimal comma")
        doubt = "whether its decimal mark is a point or a comma"
    labels = [
        meaning if math.isnan(value) else f"{meaning} ({show(value)})"
        for meaning, value in zip(meanings, draft.readings[row].tolist(), strict=True)
    ]
    return AmbiguousTableError(
        f"Column {quoted(draft.name)} has {quoted(draft.cells[row])} in row {row_numbers[row]}, "
        f"and nothing in the table settles {doubt}.",
        draft.option,
        dict(zip(CONVENTIONS[draft.option], labels, strict=True)),
    )


def _draft(name: str, cells: Sequence[Cell]) -> _Draft | Column:
    """Give a column the kind of at least half of its cells, so that strays never retype it."""
    readings = plain_numbers(cells)
    if readings is not None:
        return _Draft(name, "number", cells, readings)
    counts = Counter(cells)
    present = {cell: count for cell, count in counts.items() if not is_missing(cell)}
    sample = list(present) if len(present) <= _SAMPLE else _spread(cells, present)
    kinds: Counter[str] = Counter()
    for cell in sample:
        kinds[kind_of(cell)] += present[cell] if len(present) <= _SAMPLE else 1
    kind = max(("number", "date", "time", "truth"), key=lambda kind: kinds[kind])
    only_words = not present and any(text_column(name, list(counts)).values)
    if only_words or 2 * kinds[kind] < kinds.total():
        return text_column(name, cells)
    distinct, unit = _readings(kind, counts)
    readings = distinct[_positions(cells, counts)]
    if 2 * (~np.isnan(readings)).any(axis=1).sum() < sum(present.values()):
        return text_column(name, cells)
    return _Draft(name, "date" if kind == "date" else "number", cells, readings, unit)


def _draft_like(name: str, cells: Sequence[Cell], model: Column | None) -> _Draft | Column:
    """Give a column the kind and the unit of `model`, however few of its cells fit."""
    if model is None or model.kind == "text":
        return text_column(name, cells)
    readings = plain_numbers(cells) if model.kind == "number" else None
    if readings is not None:
        return _Draft(name, "number", cells, readings)
    counts = Counter(cells)
    distinct, unit = _readings(model.kind, counts, model.unit)
    if model.kind == "number":
        words, _ = _readings("time" if model.unit == "hours" else "truth", counts)
        distinct = np.where(np.isnan(words), distinct, words)
    return _Draft(name, model.kind, cells, distinct[_positions(cells, counts)], unit)


def _positions(cells: Sequence[Cell], distinct: Counter[Cell]) -> NDArray[np.intp]:
    position = dict(zip(distinct, range(len(distinct)), strict=True))
    return np.fromiter(map(position.__getitem__, cells), np.intp, len(cells))


def _spread(cells: Sequence[Cell], present: dict[Cell, int]) -> list[Cell]:
    filled = [cell for cell in cells if cell in present]
    return filled[:: len(filled) // _SAMPLE]


def _readings(
    kind: str, counts: Counter[Cell], known_unit: str | None = None
) -> tuple[NDArray[np.float64], str]:
    """Both readings of each distinct cell, NaN if it isn't of this kind; and the column's unit."""
    if kind == "date":
        return np.array([(*(parse_date(cell) or _NOTHING),) for cell in counts]), ""
    if kind == "time":
        return np.array([parse_times(list(counts))] * 2, dtype=float).T, "hours"
    if kind == "truth":
        truths = [TRUTH_VALUES.get(cell_text(cell).lower()) for cell in counts]
        return np.array([truths] * 2, dtype=float).T, ""
    readings, cell_units = parse_numbers(list(counts))
    units: Counter[str] = Counter()
    for (found, count), times in Counter(zip(cell_units, counts.values(), strict=True)).items():
        if found is not None:
            units[found] += count * times
    unit = column_unit(units, known_unit)
    fitting = fitting_units(unit, units) if known_unit is None else {"", unit}
    readings[[found not in fitting for found in cell_units]] = np.nan
    return readings, unit
