"""Predictions as CSV, in which no cell of the user's can run as a spreadsheet formula."""

import csv
import io
from collections.abc import Iterable, Sequence

import numpy as np

from neighborlab.arrays import Floats
from neighborlab.lab.predictions import Predictions
from neighborlab.lab.steps import Steps, slices
from neighborlab.tables import Column
from neighborlab.tables.dates import format_date
from neighborlab.tables.header import column_names
from neighborlab.tables.numbers import parse_number
from neighborlab.tables.table import Cell, cell_text

_RESULTS = {
    "prediction": "prediction",
    "confidence_low": "mean_low",
    "confidence_high": "mean_high",
    "prediction_low": "new_low",
    "prediction_high": "new_high",
}
_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def predictions_csv(predictions: Predictions) -> Steps[str]:
    """The queries' own columns, then the results. Features are written as they were understood."""
    queries, added = predictions.queries, [*_RESULTS, "far_from_data", "note"]
    # The results keep their names, so a query column of the same name becomes "note (2)".
    names = column_names([*added, *queries.names], range(len(added) + len(queries.names)))
    text = [csv_text([map(as_text, [*names[len(added) :], *added])])]
    for at in slices(len(queries), 200 * len(names)):
        columns = [plain_cells(column, at) for column in queries.columns]
        columns = [_as_texts(cells) for cells in columns]
        columns += [_numbers(getattr(predictions, name)[at]) for name in _RESULTS.values()]
        flags = np.where(predictions.far[at], "yes", "no")
        columns.append(np.where(np.isnan(predictions.prediction[at]), "", flags).tolist())
        columns.append(_as_texts(predictions.notes[at]))
        text.append(csv_text(zip(*columns, strict=True)))
        yield at.stop / len(queries)
    return "".join(text)


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    file = io.StringIO()
    csv.writer(file, lineterminator="\n").writerows(rows)
    return file.getvalue()


def as_text(cell: Cell) -> str:
    """A cell that a spreadsheet will show and not run: one like a formula gets a leading '."""
    if not isinstance(cell, str):
        return cell_text(cell)
    is_formula = cell.lstrip().startswith(_FORMULA_STARTS) and len(cell.strip()) > 1
    return f"'{cell}" if is_formula and not parse_number(cell) else cell


def plain_cells(column: Column, at: slice) -> Sequence[Cell]:
    """Numbers as floats, dates in ISO form, and anything else as it was written."""
    if column.kind == "text":
        return column.cells[at]
    cells: list[Cell] = column.values[at].tolist()
    gaps = np.flatnonzero(np.isnan(column.values[at])).tolist()
    if column.kind == "date":
        cells = [format_date(days) for days in np.nan_to_num(column.values[at]).tolist()]
    for gap in gaps:
        cells[gap] = column.cells[at.start + gap]
    return cells


def _as_texts(cells: Sequence[Cell]) -> Sequence[Cell]:
    return list(map(as_text, cells))


def _numbers(values: Floats) -> list[str]:
    return ["" if text == "nan" else text for text in map(repr, values.tolist())]
