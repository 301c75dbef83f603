"""`read_table`: bytes -> grid -> layout -> columns."""

import os
import re
from pathlib import Path

import numpy as np

from neighborlab.tables.columns import CONVENTIONS, Precedent, read_columns
from neighborlab.tables.grid import Grid
from neighborlab.tables.layout import Layout, find_layout
from neighborlab.tables.limits import MAX_BYTES, check_bytes
from neighborlab.tables.table import Column, Table, cell_text, listing, quoted
from neighborlab.tables.text import read_text

Source = str | os.PathLike[str] | bytes

_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_CONVENTION_NOTES = {
    ",": "Numbers have a decimal comma.",
    "dmy": "Dates have the day first.",
    "mdy": "Dates have the month first.",
}


def read_table(
    source: Source,
    *,
    sheet: str | None = None,
    header: int | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    date_order: str | None = None,
    encoding: str | None = None,
) -> Table:
    """Read delimited text or a workbook (xlsx, xls, ods), from a path or from its bytes.

    Each option is worked out from the content unless it is given: `sheet` by name; `header`, the
    number of the row with the names, or 0 for none; `separator`, where " " means any whitespace;
    `decimal`, "." or ","; `date_order`, "dmy" or "mdy"; and the text's `encoding`.

    Raises `AmbiguousTableError` where only an option can settle the reading, and `ValueError`
    for a file that is damaged, too large or not a table.

    >>> table = read_table(b"area;price\\n52,5;1.200\\n71;n/a\\n")
    >>> len(table), table.names, table["price"].tolist()
    (2, ['area', 'price'], [1200.0, nan])
    """
    grid = read_grid(source, sheet, encoding, separator)
    return build_table(grid, find_layout(grid, header), decimal, date_order)


def build_table(
    grid: Grid,
    layout: Layout,
    decimal: str | None,
    date_order: str | None,
    precedent: Precedent | None = None,
) -> Table:
    """Type a layout's columns, and record how everything was read."""
    chosen = {"decimal": decimal, "date_order": date_order}
    for option, value in chosen.items():
        if value is not None and value not in CONVENTIONS[option]:
            allowed = " or ".join(map(repr, CONVENTIONS[option]))
            raise ValueError(f"{option} must be {allowed}; got {value!r}.")
    semicolons = grid.settings.get("separator") == ";"
    columns, followed = read_columns(layout, chosen, precedent, semicolons=semicolons)
    notes = grid.notes + layout.notes
    notes += [_CONVENTION_NOTES[value] for value in followed.values() if value != "."]
    notes += [note for column in columns for note in _column_notes(column, layout.row_numbers)]
    settings = {**grid.settings, "header": layout.header, **followed}
    return Table(columns, np.array(layout.row_numbers), settings, notes, grid.sheets)


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    """A file's content, refused unread if it is too large. A pipe is read only up to the limit."""
    check_bytes(Path(path).stat().st_size)
    with Path(path).open("rb") as file:
        return file.read(MAX_BYTES + 1)


def read_grid(
    source: Source, sheet: str | None, encoding: str | None, separator: str | None
) -> Grid:
    data = source if isinstance(source, bytes) else read_bytes(source)
    check_bytes(len(data))
    if data.startswith(_WORKBOOK_SIGNATURES):
        from neighborlab.tables.workbook import read_workbook

        return read_workbook(data, sheet)
    if sheet is not None:
        raise ValueError(f"The file is text, so it has no sheet {quoted(sheet)}.")
    return read_text(data, encoding, separator)


def _column_notes(column: Column, row_numbers: list[int]) -> list[str]:
    name, notes = quoted(column.name), []
    if column.unit:
        notes.append(f"Column {name} is in {quoted(column.unit)}.")
    if column.strays:
        strays = (f"{quoted(column.cells[row])} in row {row_numbers[row]}" for row in column.strays)
        notes.append(f"Column {name} holds {column.kind}s, so {listing(strays)} became missing.")
    if column.kind == "number":
        negatives = column.values[column.values < 0]
        if len(negatives) and negatives.min() == negatives.max():
            code = cell_text(float(negatives[0]))
            if re.fullmatch(r"-9[9.]{2,}", code):
                notes.append(f"Column {name} has {code}, read as a number. Does it mean missing?")
    return notes
