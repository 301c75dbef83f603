"""Parts of a table, short enough to show.

A user's column names travel in lists and never as keys, where JavaScript would reorder "2020" and
swallow "__proto__".
"""

from typing import Any

import numpy as np

from neighborlab import Explanation, lab
from neighborlab.browser.lab.pictures import estimates
from neighborlab.tables import Column, Table
from neighborlab.tables.dates import format_date
from neighborlab.tables.table import cell_text

Shown = dict[str, Any]

PREVIEW_ROWS, PREVIEW_COLUMNS = 6, 60
DROPPED_ROWS = 1000
HEAVIEST_ROWS = 40
PREDICTED_ROWS = 100
CELL_LENGTH = 80


def reading(table: Table) -> Shown:
    """How a table was read, with its first rows as they were understood."""
    first = range(min(PREVIEW_ROWS, len(table)))
    return {
        "rows": len(table),
        "columns": [{"name": each.name, "kind": each.kind} for each in table.columns],
        "notes": table.notes,
        "strays": sum(len(column.strays) for column in table.columns),
        "settings": table.settings,
        "sheets": table.sheets,
        "preview": [
            [
                table.row_numbers[row],
                *(_understood(c, row) for c in table.columns[:PREVIEW_COLUMNS]),
            ]
            for row in first
        ],
    }


def feature(described: lab.Feature) -> Shown:
    return {name: getattr(described, name) for name in ("name", "kind", "levels", "low", "high")}


def dropped(data: lab.Dataset) -> Shown:
    rows = data.dropped[:DROPPED_ROWS].tolist()
    return {"rows": [[data.table.row_numbers[row], data.why_dropped(row)] for row in rows]}


def behind(data: lab.Dataset, explanation: Explanation) -> Shown:
    """The rows of most weight, the nearest first among equals, and the total of the rest."""
    order = np.argsort(-np.abs(explanation.weights), kind="stable")
    first, rest = order[:HEAVIEST_ROWS], order[HEAVIEST_ROWS:]
    rows = explanation.rows[first]
    columns = [data.table.column(name) for name in (data.target, *(f.name for f in data.features))]
    return {
        "rows": data.row_numbers[rows],
        "weights": explanation.weights[first],
        "values": data.values[rows].T,
        "y": data.y[rows],
        "cells": [[_understood(column, row) for column in columns] for row in data.rows[rows]],
        "others": len(rest),
        "other_weight": explanation.weights[rest].sum(),
    }


def predictions(found: lab.Predictions) -> Shown:
    queries = found.queries
    first = slice(PREDICTED_ROWS)
    columns = [queries.column(each.name) for each in found.fit.data.features]
    return {name: column[first] for name, column in estimates(found).items()} | {
        "count": len(queries),
        "summary": found.summary,
        "rows": queries.row_numbers[first],
        "notes": found.notes[first],
        "cells": [
            [cell_text(column.cells[row])[:CELL_LENGTH] for column in columns]
            for row in range(len(queries))[first]
        ],
    }


def _understood(column: Column, row: int) -> str:
    value = column.values[row]
    if column.kind == "text":
        return str(value)[:CELL_LENGTH]
    if np.isnan(value):
        return ""
    if column.kind == "date":
        return format_date(float(value))
    return f"{value:.7g}" if abs(value) < 1e4 else f"{value:.12g}"
