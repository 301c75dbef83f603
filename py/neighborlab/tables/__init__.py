"""A user's file -> named columns."""

from neighborlab.tables.reader import read_table
from neighborlab.tables.table import AmbiguousTableError, Column, Table

__all__ = ["AmbiguousTableError", "Column", "Table", "read_table"]
