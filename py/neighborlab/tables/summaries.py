"""Rows that are about a table and not of it: totals, statistics and notes."""

import math
import re
from collections.abc import Sequence
from functools import cache

from neighborlab.tables.cells import kind_of
from neighborlab.tables.grid import Row
from neighborlab.tables.header import Top, filled
from neighborlab.tables.numbers import Number, parse_number
from neighborlab.tables.table import cell_text

SUMMARY, NOTE = "a summary", "a note"

_FOOT = 20
# With fewer terms, a row of small whole numbers could be their sum by chance.
_LEAST_TERMS = 5
_TOTAL = re.compile(r"(?:grand |sub-?)?(?:totals?|totale|sum|summe|gesamt|合计|合計|итого):?", re.I)
_AVERAGE = re.compile(r"(?:average|avg\.?|mean):?", re.IGNORECASE)
_STATISTIC = re.compile(
    r"(?:median|m(?:in|ax)(?:imum)?|count|variance|sd|std|(?:std?\.? ?|standard )dev\w*)\.?:?", re.I
)
_REMARK = re.compile(r"(?:sources?|notes?) ?:|\(\d+(?: rows?\b|$)", re.IGNORECASE)
_RULE = re.compile(r"[-=_]{2,}")


def find_summaries(
    rows: Sequence[Row], numbers: Sequence[int], top: Top, *, only_sure: bool
) -> dict[int, str]:
    """What each such row is, by its index. With `only_sure`, a label alone is not enough."""
    found = _footer(rows, numbers, top, only_sure)
    end = len(rows) - len(found)
    if end > 2 and _names_a_total(rows[0]) and _adds_up(rows[0], rows[1:end]):
        found[0] = SUMMARY
    elif any(map(_names_a_total, rows[end - 1 :])):
        start = 0
        for index in range(end):
            if _names_a_total(rows[index]):
                if _adds_up(rows[index], rows[start:index]):
                    found[index] = SUMMARY
                start = index + 1
    return dict(sorted(found.items()))


def label_of(row: Row) -> str:
    return next(filter(None, map(cell_text, row)), "")


def _footer(
    rows: Sequence[Row], numbers: Sequence[int], top: Top, only_sure: bool
) -> dict[int, str]:
    found: dict[int, str] = {}
    last = range(len(rows) - 1, max(0, len(rows) - 1 - _FOOT), -1)
    # Some files have an empty line after every row.
    step = min((numbers[i] - numbers[i - 1] for i in last), default=1) if len(rows) > 2 else 1
    set_off = {i for i in last if numbers[i] - numbers[i - 1] > step}
    prose = _start_of_prose(rows, top, last, set_off)
    for index in last:
        row, label = rows[index], label_of(rows[index])
        cells, has_words = filled(row), top.fit(row).words > 0
        apart = index in set_off
        if _is_summary(rows, index, has_words or apart, index + 1 in found, only_sure):
            found[index] = SUMMARY
        elif (
            index >= prose
            or (_REMARK.match(label) and (has_words or len(row) != len(top.kinds)))
            or (found and cells and all(_RULE.fullmatch(cell_text(cell)) for cell in cells))
            or (
                len(cells) == 1 < top.usual_fill
                and kind_of(label) == "text"
                and (apart or ":" in label or (not only_sure and (has_words or len(row) == 1)))
            )
        ):
            found[index] = NOTE
        else:
            break
    return found


def _start_of_prose(rows: Sequence[Row], top: Top, last: range, set_off: set[int]) -> int:
    """Where closing lines of words begin, if an empty line or a "Notes:" sets them off."""
    start = len(rows)
    for index in last if top.usual_fill > 1 else ():
        label = label_of(rows[index])
        if top.fit(rows[index]).values or kind_of(label) != "text":
            break
        if (index in set_off or _REMARK.match(label)) and top.fit(rows[index - 1]).values:
            start = index
    return start


def _is_summary(
    rows: Sequence[Row], index: int, out_of_place: bool, above_footer: bool, only_sure: bool
) -> bool:
    row, label = rows[index], label_of(rows[index])
    if not _is_summary_word(label):
        return _adds_up(row, rows[:index])
    at = row.index(filled(row)[0])
    # "Average" can be a grade, and "Total" a company: but then in a column of such words.
    if any(other[at : at + 1] == row[at : at + 1] for other in rows[:index]):
        return False
    if out_of_place or only_sure:
        return out_of_place or _adds_up(row, rows[:index])
    in_block = _is_summary_word(label_of(rows[index - 1])) or (
        above_footer and _is_summary_word(label_of(rows[index + 1]))
    )
    return bool(
        _TOTAL.fullmatch(label)
        or (in_block and index > _LEAST_TERMS)
        or (_AVERAGE.fullmatch(label) and (index >= _FOOT or _adds_up(row, rows[:index])))
    )


def _is_summary_word(label: str) -> bool:
    return any(words.fullmatch(label) for words in (_TOTAL, _AVERAGE, _STATISTIC))


def _names_a_total(row: Row) -> bool:
    """As "Total", "Total sales" and "North total" do; but so does the film "Total Recall"."""
    label = str(next((cell for cell in row if cell != ""), ""))
    return any(map(_TOTAL.fullmatch, label.split()))


def _adds_up(row: Row, others: Sequence[Row]) -> bool:
    """Whether at least half of a row's numbers are their columns' sums, or their means."""
    named, is_mean = _names_a_total(row), bool(_AVERAGE.fullmatch(label_of(row)))
    least = 1 if named else _LEAST_TERMS
    if len(others) < least:
        return False
    numbers = {at: number for at, cell in enumerate(row) if (number := parse_number(cell))}
    labeled, matches = named or is_mean, 0
    # A few rows rule out nearly every row of data, without reading whole columns.
    likely = [at for at in numbers if labeled or _towers(numbers[at], _terms(others[-least:], at))]
    for at in likely if 2 * len(likely) >= len(numbers) else ():
        matches += any(
            sum(map(bool, terms)) >= least
            # A labeled row may come from more digits than are shown.
            and math.isclose(
                sum(terms) / (len(terms) if is_mean else 1),
                value,
                rel_tol=2e-3 if labeled else 1e-12,
            )
            for value, terms in zip(numbers[at][:2], _terms(others, at), strict=True)
        )
    stands_out = labeled or len(filled(row)) < len(filled(others[-1]))
    return 2 * matches >= len(numbers) and matches >= (1 if stands_out else 2)


def _terms(rows: Sequence[Row], at: int) -> list[list[float]]:
    """A column's numbers with a decimal point, and with a decimal comma."""
    parse = cache(parse_number)
    numbers = [number for row in rows if at < len(row) and (number := parse(row[at]))]
    readings = ([n.with_point for n in numbers], [n.with_comma for n in numbers])
    return [[value for value in values if not math.isnan(value)] for values in readings]


def _towers(number: Number, readings: list[list[float]]) -> bool:
    pairs = zip(number[:2], readings, strict=True)
    return any(terms and abs(value) > 0.99 * sum(map(abs, terms)) for value, terms in pairs)
