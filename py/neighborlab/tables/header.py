"""Find the header among titles, export details, group names and units."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, zip_longest

from neighborlab.tables.cells import CellKind, kind_of
from neighborlab.tables.grid import Row
from neighborlab.tables.table import cell_text, name_key

_UNIT = re.compile(
    r"[(\[].*[)\]]|:?[-=]+:?|.{0,4}[%°/²³$€£].{0,4}|[kcmµ]?[mgls][23]?|h|min|lbs?|ft|usd|eur|units?"
    r"|(?-i:[kMGmµ]?(?:Pa|Hz|Wh?|[VAKNJ])|dB)|rpm|pp[mb]|mph|mol|deg|sq ?(?:m|ft)|secs?|[hy]rs?"
    r"|(?:second|minute|hour|day|year|meter|metre|gram|volt|degree|dollar|euro)s",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class _Fit:
    """How a row compares with the columns of numbers and dates below it."""

    filled: int
    values: int
    words: int


class Top:
    """The first rows of a table, and the kind of each column as the later of them show it."""

    def __init__(self, rows: Sequence[Row], numbers: Sequence[int]) -> None:
        self.rows, self.numbers = rows, numbers
        lower = rows[len(rows) // 2 :]
        lower = lower[:: len(lower) // 20 + 1]
        self.kinds = [_main_kind(column) for column in zip_longest(*lower, fillvalue="")]
        self.usual_fill = sorted(len(filled(row)) for row in lower)[len(lower) // 2]

    def fit(self, row: Row) -> _Fit:
        pairs = [
            (kind_of(cell), kind)
            for cell, kind in zip(row, self.kinds, strict=False)
            if kind not in ("text", "missing")
        ]
        values = sum(found == kind for found, kind in pairs)
        words = sum(found not in (kind, "missing") for found, kind in pairs)
        # A blank corner cell, above row names, counts as filled.
        corner = len(row) > 1 and row[0] == "" and row[1] != ""
        return _Fit(len(filled(row)) + corner, values, words)

    def header(self) -> int | None:
        """The header's index, or None if the table has none."""
        fits = []
        for index, row in enumerate(self.rows):
            fit = self.fit(row)
            if self._is_numbered_header(index):
                fit = _Fit(fit.filled, 0, fit.values)
            if fit.values and not fit.words and fit.filled >= self.usual_fill:
                break
            fits.append(fit)
        else:
            # With no row of numbers to go by, the first of the fullest rows names the columns.
            return max(range(len(fits)), key=lambda index: fits[index].filled)
        best = None
        for index, fit in enumerate(fits):
            if self._may_be_header(index, fit) and (
                best is None or self._displaces(index, fit, best, fits[best])
            ):
                best = index
        return best

    def is_units(self, row: Row) -> bool:
        """Whether the row under the header holds units, or a rule, and no data."""
        fit, cells = self.fit(row), filled(row)
        units = sum(bool(_UNIT.fullmatch(cell_text(cell))) for cell in cells)
        rule = all(re.fullmatch(r":?[-=]+:?", cell_text(cell)) for cell in cells)
        return rule or (not fit.values and fit.words > 0 and 2 * units > len(cells))

    def _may_be_header(self, index: int, fit: _Fit) -> bool:
        has_fractions = any(re.fullmatch(r"-?\d*[.,]\d+", cell_text(c)) for c in self.rows[index])
        is_data_with_stray = fit.values > fit.words and has_fractions
        return fit.words > 0 and 2 * fit.filled > self.usual_fill and not is_data_with_stray

    def _displaces(self, index: int, fit: _Fit, earlier: int, earlier_fit: _Fit) -> bool:
        """Whether a row is a better header than one above it, which would then be a title."""
        apart = self.numbers[index] - self.numbers[index - 1] > 1
        if fit.values or (self.is_units(self.rows[index]) and not (apart or earlier_fit.values)):
            return False
        # A title that the separator happens to split seldom splits into as many cells as the data.
        if len(self.rows[earlier]) > len(self.rows[index]) == fit.filled == len(self.kinds):
            return True
        labels = [cell_text(cell) for cell in filled(self.rows[earlier])]
        if fit.filled != earlier_fit.filled and fit.words > earlier_fit.words:
            return fit.filled > earlier_fit.filled
        return fit.filled >= earlier_fit.filled and (
            apart
            or labels[0].startswith("#")
            or labels[0].endswith(":")
            or (fit.words > 1 and (fit.filled == 2 or fit.filled > len(set(labels))))
            or (fit.words > 1 and earlier_fit.values > 0)
        )

    def _is_numbered_header(self, index: int) -> bool:
        """Years as names, or the 0, 1, 2 that pandas writes, above rows that are neither."""
        return _is_numbered(self.rows[index]) and not any(
            _is_numbered(row) or _is_whole_and_small(row, self.rows[index])
            for row in self.rows[index + 1 : index + 4] or [self.rows[index]]
        )


def filled(row: Row) -> Row:
    return [cell for cell in row if cell_text(cell)]


def column_names(header: Row, positions: Sequence[int]) -> list[str]:
    """A distinct name for each column. The unnamed first column of a header holds row names."""
    names: dict[str, None] = {}
    seen: Counter[str] = Counter()
    written = [cell_text(header[at]) if at < len(header) else "" for at in positions]
    for place, given in enumerate(written):
        name = base = given or ("row" if header and not place else f"column {place + 1}")
        while name in names or (name != given and name in written):
            seen[name_key(base)] += 1
            name = f"{base} ({seen[name_key(base)] + 1})"
        names[name] = None
    return list(names)


def _main_kind(column: Row) -> CellKind:
    kinds = Counter(map(kind_of, column))
    del kinds["missing"]
    return max(kinds, key=lambda kind: (kinds[kind], kind != "text"), default="missing")


def _whole_numbers(row: Row) -> list[int] | None:
    texts = [cell_text(cell) for cell in row if kind_of(cell) == "number"]
    return list(map(int, texts)) if all(re.fullmatch(r"\d{1,9}", text) for text in texts) else None


def _is_numbered(row: Row) -> bool:
    numbers = _whole_numbers(row) or []
    years = all(1800 <= first < second <= 2100 for first, second in pairwise(numbers))
    return len(numbers) > 1 and (years or (len(numbers) > 2 and numbers == [*range(len(numbers))]))


def _is_whole_and_small(row: Row, above: Row) -> bool:
    """Whether 0, 1, 2 above this row could be data like it."""
    return (_whole_numbers(above) or [0])[0] == 0 and _whole_numbers(row) is not None
