"""Delimited text -> a grid of cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING

from neighborlab.tables.cells import kind_of
from neighborlab.tables.grid import Grid, Row
from neighborlab.tables.limits import MAX_COLUMNS, check_shape
from neighborlab.tables.table import counted

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

# In order of preference: a rarer character is less likely to be there by chance.
SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}

_ENCODINGS = [
    *("utf_8", "utf_16", "utf_32", "cp1252", "cp1250", "cp932", "cp1251", "gb18030", "cp949"),
    *("cp950", "cp1253", "cp1254", "cp1255", "cp1256", "utf_16_le", "utf_16_be"),
]
_SAMPLE = 200
_COMMENT = re.compile(r" *(?:#(?:[ \t#]|$)|//|% |```)")
_NOT_A_TABLE = re.compile(r"\s*(?:%PDF|<[?!]|<html|<table|\{\s*\"|\[\s*[{\[]|\{\\rtf)", re.I)
_CONTROLS = re.compile(r"[\x01-\x08\x0e-\x19]")


def read_text(data: bytes, encoding: str | None, separator: str | None) -> Grid:
    text, encoding = _decode(data, encoding)
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    text = text.replace("\0", "").rstrip("\n\x1a")
    check_shape(text.count("\n") + 1, 1)
    lines = text.split("\n")
    if declared := re.fullmatch(r'"?sep=(.)"?\W*', lines[0], re.IGNORECASE):
        separator, lines[0] = separator or declared[1], ""
    comments = _take_comments(lines) if any(mark in text for mark in "#/%`") else {}
    separator = separator or _find_separator(lines)
    if len(separator) != 1 or separator in '"\r':
        raise ValueError(f"The separator must be one character, not a quote; got {separator!r}.")
    _check_size(lines, separator)
    rows, numbers = _split(lines, separator)
    layout = f"separated by {SEPARATORS.get(separator, repr(separator))}"
    notes = [f"Read as {encoding} text, {'in one column' if separator == chr(10) else layout}."]
    if comments:
        notes.append(f"Found {counted(len(comments), 'comment line')}.")
    first = next((number for number, line in enumerate(lines, 1) if line.strip()), 0)
    # "# of rooms" is a name, and so is "% fat" wherever a name can hold a space.
    mark = re.compile(r"^ *(?:#+|//|%) " if separator == " " else r"^ *(?:#+|//) (?!of )")
    near_top: dict[int, Row] = {
        number: _split_line(mark.sub("", line), separator)
        for number, line in comments.items()
        if abs(number - first) < _SAMPLE
    }
    return Grid(rows, numbers, {"encoding": encoding, "separator": separator}, notes, near_top)


def _decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    from charset_normalizer import from_bytes

    candidates = [encoding] if encoding else _ENCODINGS
    matches = from_bytes(data, cp_isolation=candidates, threshold=10, preemptive_behaviour=False)
    match = min(matches, key=_implausibility, default=None)
    if match is None and encoding:
        raise ValueError(f"The file is not text in the encoding {encoding!r}.")
    text = str(match).removeprefix("\ufeff")
    start = text[:2000]
    is_binary = len(_CONTROLS.findall(start)) > len(start) / 50
    if match is None or is_binary or _NOT_A_TABLE.match(start):
        raise ValueError("This file is not a table. Save it as CSV, xlsx, xls or ods.")
    return text, min(match.could_be_from_charset, key=_rarity).replace("_", "-").upper()


def _implausibility(match: "CharsetMatch") -> tuple[bool, bool, int]:
    """A table has too few words for fine scores to mean much: near-ties go to the commoner."""
    rarity = min(map(_rarity, match.could_be_from_charset))
    return rarity > 0, match.chaos > 0.2, rarity


def _rarity(encoding: str) -> int:
    return _ENCODINGS.index(encoding) if encoding in _ENCODINGS else 0


def _take_comments(lines: list[str]) -> dict[int, str]:
    """Blank the comment lines, so that the others keep their numbers."""
    comments, in_quotes = {}, False
    for index, line in enumerate(lines):
        if not in_quotes and _COMMENT.match(line):
            comments[index + 1], lines[index] = line, ""
        elif '"' in line:
            in_quotes ^= line.count('"') % 2 == 1
    return comments


def _check_size(lines: list[str], separator: str) -> None:
    longest = max(lines, key=len)
    if len(longest) > 1000 * MAX_COLUMNS:
        raise ValueError(f"Row {lines.index(longest) + 1} is longer than the limit of 2 MB.")
    check_shape(len(lines), len(_split_line(longest, separator)))


def _reader(lines: Iterable[str], separator: str, *, strict: bool = False) -> Iterator[list[str]]:
    if separator == " ":
        lines = (line.replace("\t", " ").strip() for line in lines)
    # With one column, any character that text doesn't hold will do.
    delimiter = "\x1f" if separator == "\n" else separator
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _split_line(line: str, separator: str) -> list[str]:
    try:
        return next(_reader([line], separator), [])
    except csv.Error:
        return [line]


def _split(lines: list[str], separator: str) -> tuple[list[Row], list[int] | range]:
    try:
        # An open quote on the last line swallows the extra one, and so shows in the count.
        rows: list[Row] = list(_reader([*lines, ""], separator))
        if len(rows) > len(lines):
            return rows[:-1], range(1, len(rows))
    except csv.Error:
        pass
    # Some cell spans lines. Be strict now, or one stray quote would swallow rows unseen.
    rows, numbers, consumed = [], [1], 0

    def feed() -> Iterator[str]:
        nonlocal consumed
        for line in lines:
            consumed += 1
            yield line + "\n"

    try:
        for row in _reader(feed(), separator, strict=True):
            rows.append(row)
            numbers.append(consumed + 1)
    except csv.Error:
        raise ValueError(
            f"Row {numbers[-1]} has a quotation mark that is never closed, "
            f"or a cell of more than {csv.field_size_limit():,} characters."
        ) from None
    return rows, numbers[:-1]


def _find_separator(lines: list[str]) -> str:
    """The separator that gives the most lines one width, or a newline for a single column."""
    sample = list(islice(filter(str.strip, lines), _SAMPLE))
    if len(sample) > 20:
        # Wide lines say the same with fewer of them.
        sample = sample[: max(20, 200_000 // max(map(len, sample)))]
    splits = {mark: _fitting_rows(sample, mark) for mark in SEPARATORS}
    spaced = splits[" "]
    if not _has_number_column(spaced) or all(row[0][-1:] in ",;|" for row in spaced[-2:]):
        splits[" "] = []
    best = max(splits, key=lambda mark: len(splits[mark]))
    rows = splits[best]
    if len(splits[" "]) == len(rows) and all(
        any(map(_is_several_numbers, row)) for row in rows[-3:]
    ):
        best = " "
    # One column of 1,5 or 1 234 or 3 May 2020 splits too, but its header doesn't.
    if (
        best in ", "
        and sample
        and len(_split_line(sample[0], best)) != len(rows[0] if rows else "")
    ):
        whole = [kind_of(line) for line in sample[1:]]
        if 10 * whole.count("text") <= len(whole):
            return "\n"
    return best if 4 * len(rows) >= len(sample) or len(rows) > 2 else "\n"


def _fitting_rows(sample: list[str], separator: str) -> list[list[str]]:
    """The rows of the width that holds the most cells."""
    marked = (line for line in sample if separator in line or (separator == " " and "\t" in line))
    rows = [row for line in marked if len(row := _split_line(line, separator)) > 1]
    widths = Counter(map(len, rows))
    width = max(widths, key=lambda width: (widths[width] > 1, widths[width] * width), default=0)
    return [row for row in rows if len(row) == width]


def _has_number_column(rows: list[list[str]]) -> bool:
    return any(
        2 * sum(kind_of(cell) == "number" for cell in column) >= len(column)
        for column in zip(*rows[-10:], strict=True)
    )


def _is_several_numbers(cell: str) -> bool:
    numbers = [kind_of(part) in ("number", "missing") for part in cell.split()]
    return len(numbers) > 1 and all(numbers) and kind_of(cell) == "text"
