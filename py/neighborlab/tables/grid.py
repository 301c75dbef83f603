"""A file's cells in rows, before anything is known of headers or kinds."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from neighborlab.tables.table import Cell

Row = Sequence[Cell]


@dataclass
class Grid:
    """`rows` may differ in length. `numbers` gives each one's line or sheet row, from 1.

    `comments` holds the cells of comment lines by line number, since one may be the header.
    """

    rows: Sequence[Row]
    numbers: Sequence[int]
    settings: dict[str, Any]
    notes: list[str]
    comments: dict[int, Row] = field(default_factory=dict)
    sheets: list[str] = field(default_factory=list)
