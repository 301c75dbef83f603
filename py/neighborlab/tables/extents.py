"""Refuse a zipped workbook that is too large, without building it.

A sheet is loaded as one full rectangle, so a file of a few kilobytes with two cells far apart
could ask for gigabytes. Its XML tells the size first.
"""

import io
import re
import zipfile
from collections.abc import Iterator

from neighborlab.tables.limits import MAX_UNPACKED_BYTES, check_shape

_FILLED_CELL = re.compile(rb"""\sr=["']([A-Za-z]+)(\d{1,10})["'][^<>]*(?<!/)>(?!</)""")
_REPEATED_ROWS = re.compile(rb"""number-rows-repeated=["'](\d{1,18})""")
_REPEATED_COLUMNS = re.compile(rb"""number-columns-repeated=["'](\d{1,18})""")
_CELL_TAG = re.compile(rb"<table:(?:covered-)?table-cell")
_SUBJECT = "From its first cell to its last, a sheet"


def check_archive(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        size = sum(member.file_size for member in archive.infolist())
        if size > MAX_UNPACKED_BYTES:
            raise ValueError(
                f"The workbook unpacks to {size // 10**6:,} MB; the limit is "
                f"{MAX_UNPACKED_BYTES // 10**6} MB. Save the one sheet as CSV."
            )
        names = archive.namelist()
        if "content.xml" in names:
            _check_ods(archive.read("content.xml"))
        elif any(name.lower().endswith("workbook.xml") for name in names):
            for name in names:
                if name.lower().endswith(".xml"):
                    _check_xlsx(_pieces(archive, name))
        else:
            raise ValueError("This archive is not an xlsx or ods workbook. Unpack or convert it.")


def _pieces(archive: zipfile.ZipFile, name: str) -> Iterator[bytes]:
    """A member in pieces that overlap by more than a tag."""
    with archive.open(name) as member:
        piece = b""
        while more := member.read(1 << 20):
            piece = piece[-1000:] + more
            yield piece


def _check_xlsx(pieces: Iterator[bytes]) -> None:
    rows: set[int] = set()
    columns: set[int] = set()
    for piece in pieces:
        if found := _FILLED_CELL.findall(piece):
            numbers = [int(digits) for digits in {digits for _, digits in found}]
            rows |= {min(numbers), max(numbers)}
            columns |= set(map(_column_number, {letters for letters, _ in found}))
            check_shape(max(rows) - min(rows) + 1, max(columns) - min(columns) + 1, _SUBJECT)


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(letters[:7].upper()[::-1]))


def _check_ods(xml: bytes) -> None:
    """Runs of equal rows or cells are written once, with a count. Empty last ones are free."""
    cells = 0
    for sheet in xml.split(b"<table:table ")[1:]:
        position = height = width = 0
        for row in sheet.split(b"<table:table-row")[1:]:
            repeat = _REPEATED_ROWS.search(row)
            position += int(repeat[1]) if repeat else 1
            last = row.rfind(b"office:value-type")
            if last >= 0:
                filled = row[: row.find(b">", last)]
                extra = sum(int(count) - 1 for count in _REPEATED_COLUMNS.findall(filled))
                height, width = position, max(width, len(_CELL_TAG.findall(filled)) + extra)
        check_shape(height, width, _SUBJECT)
        # All sheets of this format are loaded together.
        cells += height * width
        check_shape(cells // 1000, 1000, "With all its sheets, the workbook")
