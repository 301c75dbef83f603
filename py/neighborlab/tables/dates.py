"""Dates as people write them, turned into days since 1970-01-01."""

import math
import re
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

from neighborlab.tables.table import Cell

_EPOCH = datetime(1970, 1, 1)
_DAY = timedelta(days=1)
# Not from `calendar`, whose names follow the machine's locale.
_MONTHS = "january february march april may june july august september october november december"
_MONTH_NUMBERS = {
    name[:length]: number
    for number, name in enumerate(_MONTHS.split(), 1)
    for length in (3, 4, len(name))
}
_ISO = re.compile(r"\d{4}-\d\d-\d\d")
_CLOCK = r"(\d{1,2}):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))? ?(?:([ap])\.?m\.?)?"
_TIME = re.compile(_CLOCK, re.IGNORECASE)
_TIME_AFTER_DATE = re.compile(rf"(?:,? |t){_CLOCK} ?(?:z|utc|gmt)?(?:([-+])(\d\d):?(\d\d)?)?$")
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? ")
_YEAR_FIRST = re.compile(r"(\d{4})(?:[-/](\d\d)|[-/.年] ?(\d\d?)[-/.月] ?(\d\d?)[.日]?)")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.]|\. )(\d\d?)\2(\d{4}|\d\d)")
_YEAR_AND_NAME = re.compile(r"(\d{4})[- /]([a-z]{3,9})\.?[- /](\d\d?)")
_MONTH_AND_YEAR = re.compile(r"(\d\d?)/((?:19|20)\d\d)")
_QUARTER = re.compile(r"(\d{4})[-/ ]?q([1-4])|q([1-4])[-/ ]?(\d{4})")
_NAMED_MONTH = re.compile(
    r"(?:(\d\d?)(?:st|nd|rd|th|\.)?[- /]?)?([a-z]{3,9})\.?,?[- /]?"
    r"(?:(\d\d?)(?:st|nd|rd|th)?(?:, ?|[- /]))?(\d{4}|\d\d)"
)
_LONGEST = 60


class Date(NamedTuple):
    """A cell's date if the day comes first, and if the month does. NaN where it can't be."""

    day_first: float
    month_first: float


def parse_date(cell: Cell) -> Date | None:
    if not isinstance(cell, str) or len(cell) > _LONGEST:
        return None
    text = " ".join(cell.split())
    if _ISO.match(text):
        try:
            moment = datetime.fromisoformat(text)
            if moment.tzinfo:
                moment = moment.astimezone(UTC).replace(tzinfo=None)
            days = (moment - _EPOCH) / _DAY
            return Date(days, days)
        except (ValueError, OverflowError):
            pass  # Such as "2020-01-31 3:00 PM", which is read below.
    text, hours = _WEEKDAY.sub("", text.lower()), 0.0
    if time := _TIME_AFTER_DATE.search(text):
        sign, zone_hours, zone_minutes = time.groups("0")[4:]
        zone = int(zone_hours) + int(zone_minutes) / 60
        text, hours = text[: time.start()], _hours(time) + (zone if sign == "-" else -zone)
    first, second = _calendar_days(text)
    if math.isnan(first) and math.isnan(second):
        return None
    return Date(first + hours / 24, second + hours / 24)


def parse_time(cell: Cell) -> float | None:
    """A time of day or a duration, such as 13:30, in hours."""
    time = _TIME.fullmatch(cell.strip()) if isinstance(cell, str) else None
    return _hours(time) if time else None


def parse_times(cells: Sequence[Cell]) -> list[float | None]:
    """`parse_time` for a column. Beside 1:02:03, a time such as 45:10 is minutes and seconds."""
    times = [(parse_time(cell), str(cell).count(":")) for cell in cells]
    short, full = ([h for h, colons in times if h is not None and colons == c] for c in (1, 2))
    in_minutes = bool(short and full) and max(short) > 24 > max(full)
    return [
        hours / 60 if hours and in_minutes and colons == 1 else hours for hours, colons in times
    ]


def format_date(days: float) -> str:
    """The ISO form of a date that `parse_date` gave, to the second."""
    within = min(max(days, (datetime.min - _EPOCH).days), (datetime.max - _EPOCH).days)
    moment = _EPOCH + timedelta(seconds=round(within * 86400))
    return moment.isoformat(" ").removesuffix(" 00:00:00")


def _hours(time: re.Match[str]) -> float:
    hour, minute, second, half = time.groups("0")[:4]
    whole = int(hour) if half == "0" else int(hour) % 12 + 12 * (half in "pP")
    return whole + int(minute) / 60 + float(second) / 3600


@lru_cache(maxsize=4096)
def _calendar_days(text: str) -> tuple[float, float]:
    days = math.nan
    if match := _YEAR_LAST.fullmatch(text):
        first, mark, second, year = match.groups()
        days = _days(year, second, first)
        # No country writes the month first with dots.
        if "." not in mark:
            return days, _days(year, first, second)
    elif match := _YEAR_FIRST.fullmatch(text):
        days = _days(match[1], match[2] or match[3], match[4] or 1)
    elif match := _MONTH_AND_YEAR.fullmatch(text):
        days = _days(match[2], match[1], 1)
    elif match := _QUARTER.fullmatch(text):
        days = _days(match[1] or match[4], 3 * int(match[2] or match[3]) - 2, 1)
    elif (match := _YEAR_AND_NAME.fullmatch(text)) and match[2] in _MONTH_NUMBERS:
        days = _days(match[1], _MONTH_NUMBERS[match[2]], match[3])
    elif match := _NAMED_MONTH.fullmatch(text):
        before, name, after, year = match.groups()
        # "Jan-20" may be a month of 2020 or a day of any year.
        if name in _MONTH_NUMBERS and (before or after or len(year) == 4):
            days = _days(year, _MONTH_NUMBERS[name], before or after or 1)
    return days, days


def _days(year: str, month: str | int, day: str | int) -> float:
    # Two-digit years run from 1950 to 2049.
    full_year = int(year) if len(year) == 4 else 1950 + (int(year) - 50) % 100
    try:
        return (datetime(full_year, int(month), int(day)) - _EPOCH) / _DAY
    except ValueError:
        return math.nan
