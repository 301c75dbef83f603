"""A grid -> the table inside it: names and columns of cells, without titles, totals or gaps."""

import re
from bisect import bisect
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import chain, compress

from neighborlab.tables.cells import kind_of
from neighborlab.tables.grid import Grid, Row
from neighborlab.tables.header import Top, column_names, filled
from neighborlab.tables.limits import check_shape
from neighborlab.tables.summaries import find_summaries, label_of
from neighborlab.tables.table import Cell, cell_text, counted, listing, quoted

_TOP = 120


@dataclass
class Layout:
    names: list[str]
    cells: list[Sequence[Cell]]
    row_numbers: list[int]
    header: int  # its row number, or 0 for none
    notes: list[str]


def find_layout(grid: Grid, header: int | None, *, only_sure: bool = False) -> Layout:
    """With `only_sure`, a last row that may be either data or a footer stays in."""
    keep = [any(row) or row.count("") < len(row) for row in grid.rows]
    rows, numbers = list(compress(grid.rows, keep)), list(compress(grid.numbers, keep))
    if not rows:
        raise ValueError("The file is empty.")
    top = Top(rows[:_TOP], numbers[:_TOP])
    labels, header, start = _choose_header(grid, top, numbers, rows, header)
    notes = [f"Row {header} names the columns." if header else "No row names the columns."]
    if titles := [number for number in numbers[:start] if number != header]:
        notes.append(f"Skipped {counted(len(titles), 'row')} above the table: {listing(titles)}.")
    if labels and start + 1 < len(rows) and top.is_units(rows[start]):
        notes.append(f"Skipped row {numbers[start]}, which holds units or a rule.")
        start += 1
    rows, numbers = rows[start:], numbers[start:]
    notes += _drop_summaries(rows, numbers, top, only_sure)
    notes += _drop_interruptions(rows, numbers, labels, top)
    if not rows:
        raise ValueError("The table has column names but no rows.")
    labels = _square(rows, numbers, labels, spaced=grid.settings.get("separator") == " ")
    width = len(rows[0])
    flat = list(chain.from_iterable(rows))
    columns: dict[int, Sequence[Cell]] = {at: flat[at::width] for at in range(width)}
    used = [
        at
        for at, cells in columns.items()
        if filled(labels[at : at + 1]) or any(map(cell_text, cells))
    ]
    if not used:
        raise ValueError("The file is empty.")
    return Layout(column_names(labels, used), [columns[at] for at in used], numbers, header, notes)


def _choose_header(
    grid: Grid, top: Top, numbers: list[int], rows: list[Row], header: int | None
) -> tuple[Row, int, int]:
    """The header's cells and row number, and the index of the first row below it."""
    if header is None:
        found = top.header()
        if found is not None:
            return rows[found], numbers[found], found + 1
        # NumPy and gnuplot write the names in a comment.
        last = max((n for n in grid.comments if n < numbers[_first_data(top)]), default=0)
        names = grid.comments.get(last, ())
        fit = top.fit(names)
        header = (
            last
            if len(names) == len(rows[_first_data(top)]) and fit.words and not fit.values
            else 0
        )
    if header in grid.comments:
        return grid.comments[header], header, bisect(numbers, header)
    if header == 0:
        return (), 0, _first_data(top)
    if header not in numbers:
        raise ValueError(f"Row {header} is empty or past the end, so it can't be the header.")
    found = numbers.index(header)
    return rows[found], header, found + 1


def _first_data(top: Top) -> int:
    is_data = (fit.values or 2 * fit.filled > top.usual_fill for fit in map(top.fit, top.rows))
    return next((index for index, data in enumerate(is_data) if data), 0)


def _drop_summaries(rows: list[Row], numbers: list[int], top: Top, only_sure: bool) -> list[str]:
    found = find_summaries(rows, numbers, top, only_sure=only_sure)
    notes, end = [], len(rows)
    while end - 1 in found:
        end -= 1
    if within := [numbers[index] for index in found if index < end]:
        notes.append(f"Skipped {counted(len(within), 'row')} of totals: {listing(within)}.")
    notes += [
        f"Skipped row {numbers[index]}, {what} below the table: {quoted(label_of(rows[index]))}."
        for index, what in found.items()
        if index >= end
    ]
    _drop(rows, numbers, found)
    return notes


def _drop_interruptions(rows: list[Row], numbers: list[int], labels: Row, top: Top) -> list[str]:
    """Drop repeats of the header, as joined files have, and lines such as "#remark"."""
    width = len(top.kinds)
    drop = [
        index
        for index, row in enumerate(rows)
        if row == labels or (len(row) < width and re.match(r"#[^\W\d](?!/)", str(row[0])))
    ]
    if not drop:
        return []
    note = f"Skipped repeated headers or remarks in rows {listing(numbers[i] for i in drop)}."
    _drop(rows, numbers, drop)
    return [note]


def _drop(rows: list[Row], numbers: list[int], indices: Collection[int]) -> None:
    if indices:
        keep = [True] * len(rows)
        for index in indices:
            keep[index] = False
        rows[:], numbers[:] = compress(rows, keep), compress(numbers, keep)


def _square(rows: list[Row], numbers: list[int], labels: Row, *, spaced: bool) -> Row:
    """Give all rows one length, and return the header as it lines up with them."""
    lengths = set(map(len, rows))
    check_shape(len(rows), max(len(labels), *lengths))
    # R leaves out the header's cell above the row names.
    if labels and lengths == {len(labels) + 1} and _are_row_names(rows):
        return ["", *labels]
    width = len(labels) or sorted(map(len, rows))[len(rows) // 2]
    if lengths == {width}:
        return labels
    for index, row in enumerate(rows):
        if filled(row[width:]) or (spaced and len(row) < width):
            advice = "Quote any cell that holds the separator"
            advice += ", and write NA for a missing value." if spaced else "."
            raise ValueError(
                f"Row {numbers[index]} has {counted(len(row), 'cell')}, but the table has "
                f"{counted(width, 'column')}. {advice}"
            )
        if len(row) != width:
            rows[index] = [*row[:width], *[""] * (width - len(row))]
    return labels


def _are_row_names(rows: list[Row]) -> bool:
    firsts = [str(row[0]) for row in rows]
    if len(set(firsts)) < len(rows) or not any(row[-1] != "" for row in rows):
        return False
    # Unquoted 1,500 also adds a cell to every row, so numbers must look like R's row numbers.
    if all(first.isdecimal() and len(first) < 10 for first in firsts):
        return max(map(int, firsts)) <= 10 * len(rows)
    return kind_of(firsts[0]) != "number"
