"""xlsx, xls and ods -> a grid of cells."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError, SheetVisibleEnum

from neighborlab.tables.cells import kind_of
from neighborlab.tables.extents import check_archive
from neighborlab.tables.grid import Grid
from neighborlab.tables.limits import check_shape
from neighborlab.tables.table import Cell, listing, name_key, quoted

_SAMPLE = 50


def read_workbook(data: bytes, sheet: str | None) -> Grid:
    with _explaining_damage():
        if data.startswith(b"PK"):
            check_archive(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = book.sheet_names
        if sheet is None:
            names = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
            chosen, names = _main_sheet(book, names)
        else:
            chosen = _load(book, _match(sheet, names))
        rows = [
            [cell if type(cell) in (float, str) else _plain(cell) for cell in row]
            for row in chosen.to_python()
        ]
    first = chosen.start[0] + 1 if chosen.start else 1
    others = [quoted(name) for name in names if name != chosen.name]
    note = f"Read the sheet {quoted(chosen.name)}"
    note += f"; the workbook also has {listing(others)}." if others else "."
    numbers = range(first, first + len(rows))
    return Grid(rows, numbers, {"sheet": chosen.name}, [note], sheets=names)  # type: ignore[arg-type]


@contextmanager
def _explaining_damage() -> Iterator[None]:
    try:
        yield
    except PasswordError:
        raise ValueError("The workbook has a password. Save a copy without it.") from None
    except (KeyboardInterrupt, SystemExit):
        raise
    # A panic in the Rust reader arrives as a BaseException of a class that can't be imported.
    except BaseException as error:
        if type(error) is ValueError and str(error).endswith("."):
            raise
        raise ValueError("The workbook is damaged, or is not xlsx, xls or ods.") from error


def _load(book: CalamineWorkbook, name: str) -> CalamineSheet:
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    check_shape(sheet.height, sheet.width, f"The sheet {quoted(name)}")
    return sheet


def _match(wanted: str, names: list[str]) -> str:
    for name in [wanted] if wanted in names else names:
        if name_key(name) == name_key(wanted):
            return name
    known = listing(map(quoted, names), 12)
    raise ValueError(f"There is no sheet {quoted(wanted)}. The sheets are {known}.")


def _main_sheet(book: CalamineWorkbook, names: list[str]) -> tuple[CalamineSheet, list[str]]:
    """The first sheet, unless a later one has over twice its numbers; and all that aren't empty."""
    best, most, filled = None, 0.0, []
    for name in names:
        sheet = _load(book, name)
        if top := sheet.to_python(nrows=_SAMPLE):
            filled.append(name)
            numbers = sum(kind_of(_plain(cell)) == "number" for row in top for cell in row)
            size = numbers * sheet.height / len(top)
            if best is None or size > 2 * most:
                best, most = sheet, size
    if best is None:
        raise ValueError("The workbook is empty.")
    return best, filled


def _plain(cell: Any) -> Cell:
    """Dates, times and truth values as the text that the column reader knows."""
    if isinstance(cell, timedelta):
        return cell / timedelta(hours=1)
    return float(cell) if type(cell) in (int, float) else str(cell)
