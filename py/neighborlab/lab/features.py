"""One column of a table as coordinates: a number or a date as it is, categories as indicators."""

from dataclasses import dataclass, field

import numpy as np

from neighborlab.arrays import Bools, Floats
from neighborlab.lab.categories import MAX_CATEGORIES, categories, places
from neighborlab.tables import Column
from neighborlab.tables.columns import text_column
from neighborlab.tables.dates import format_date
from neighborlab.tables.table import Kind, cell_text, listing, quoted

# Errors are squared, and then squared again for their spread.
LARGEST = 1e50


@dataclass(frozen=True)
class Feature:
    """What the training rows showed of a column. A category's value is its place in `levels`.

    `typical` is the median, or the commonest category.
    """

    name: str
    kind: Kind
    low: float
    high: float
    typical: float
    unit: str = ""
    decimal: str = "."
    levels: list[str] = field(default_factory=list)

    @classmethod
    def learn(cls, column: Column, rows: Bools, decimal: str) -> "Feature":
        values = column.values[rows]
        if column.kind != "text":
            low, middle, high = np.sort(values)[[0, len(values) // 2, -1]].tolist()
            return cls(column.name, column.kind, low, high, middle, column.unit, decimal)
        levels = categories(values.tolist())
        if len(levels) > MAX_CATEGORIES:
            raise ValueError(
                f"Column {quoted(column.name)} has {len(levels):,} different texts; "
                f"a feature can have at most {MAX_CATEGORIES}."
            )
        commonest = np.bincount(places(values.tolist(), levels).astype(np.intp)).argmax()
        return cls(column.name, "text", 0, len(levels) - 1, float(commonest), levels=levels)

    @property
    def width(self) -> int:
        """Two categories need one indicator. More get one each, so that none is the baseline."""
        return len(self.levels) if len(self.levels) > 2 else 1

    def show(self, value: float) -> str:
        """A value as text that reads back as itself when it is typed as a query."""
        if self.kind == "text":
            return self.levels[int(value)]
        if self.kind == "date":
            return format_date(value)
        return cell_text(float(value)).replace(".", self.decimal)

    def values(self, column: Column) -> Floats:
        """A number for each row, NaN where there is none."""
        if self.kind == "text":
            texts = column if column.kind == "text" else text_column(self.name, column.cells)
            return places(texts.values.tolist(), self.levels)
        if column.kind != self.kind or (column.unit and self.unit and column.unit != self.unit):
            return np.full(len(column.values), np.nan)
        return np.where(np.abs(column.values) <= LARGEST, column.values, np.nan)

    def coordinates(self, values: Floats) -> Floats:
        """Shape (rows, width)."""
        if self.width == 1:
            return values[:, None]
        return np.asarray(values[:, None] == np.arange(self.width), dtype=np.float64)

    def complaint(self, column: Column, row: int) -> str:
        """Why `values` has no number for this row."""
        expected = f"a {self.kind}" + f" in {self.unit}" * bool(self.unit)
        if self.kind == "text":
            expected = f"among {listing(map(quoted, self.levels))}"
        elif column.kind == "number" and abs(column.values[row]) > LARGEST:
            expected = f"within ±{LARGEST:g}"
        return complaint(column, row, expected)


def complaint(column: Column, row: int, expected: str) -> str:
    cell = column.cells[row]
    if not text_column(column.name, [cell]).values[0]:
        return f"{column.name} is missing"
    return f"{column.name}: {quoted(cell)} is not {expected}"
