"""The arguments that `compare` and `predict` share: a table, how to read it, and its columns."""

import argparse
import sys
from collections.abc import Callable
from typing import Any

from neighborlab import lab
from neighborlab.tables import AmbiguousTableError, Table, read_table
from neighborlab.tables.limits import MAX_BYTES
from neighborlab.tables.reader import Source

_SEPARATOR_NAMES = {"tab": "\t", "\\t": "\t", "space": " "}
_READING: dict[str, dict[str, Any]] = {
    "sheet": {"metavar": "NAME", "help": "a workbook's sheet"},
    "header": {"metavar": "ROW", "type": int, "help": "the row with the names; 0 for none"},
    "separator": {
        "metavar": "MARK",
        "type": lambda mark: _SEPARATOR_NAMES.get(mark, mark),
        "help": "one character, or tab, or space",
    },
    "decimal": {"metavar": "MARK", "choices": [".", ","], "help": "the decimal mark: . or ,"},
    "date_order": {"choices": ["dmy", "mdy"], "help": "whether day or month is first in 03/04/20"},
    "encoding": {"metavar": "NAME", "help": "such as cp1250"},
}


def add_table_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", help="CSV or other text, xlsx, xls or ods; - for standard input"
    )
    parser.add_argument("--target", metavar="COL", required=True, help="the column to predict")
    columns = parser.add_mutually_exclusive_group()
    for flag, meaning in {
        "--features": "the columns to predict from (default: all but identifiers and the like)",
        "--exclude": "columns to leave out of the default features",
    }.items():
        columns.add_argument(flag, metavar="COL", nargs="+", action="extend", help=meaning)
    parser.add_argument(
        "--no-standardize",
        dest="standardize",
        action="store_false",
        help="measure distance in the features' own units, not in standard deviations",
    )


def add_reading_options(parser: argparse.ArgumentParser, title: str, prefix: str = "") -> None:
    group = parser.add_argument_group(title)
    for option, declaration in _READING.items():
        group.add_argument(_flag(prefix + option), **declaration)


def read(
    reader: Callable[..., Table], file: str, arguments: argparse.Namespace, prefix: str = ""
) -> Table:
    """Read a file with its options. An error names the file, and any flag that would settle it."""
    options = {option: getattr(arguments, prefix + option) for option in _READING}
    source: Source = sys.stdin.buffer.read(MAX_BYTES + 1) if file == "-" else file
    try:
        return reader(source, **options)
    except AmbiguousTableError as doubt:
        flag = _flag(prefix + doubt.option)
        ways = " or ".join(
            f"{flag} '{value}' for {label}" for value, label in doubt.choices.items()
        )
        raise ValueError(f"{name_of(file)}: {doubt.cause} Pass {ways}.") from None
    except ValueError as error:
        raise ValueError(f"{name_of(file)}: {error}") from None


def read_dataset(arguments: argparse.Namespace) -> lab.Dataset:
    table = read(read_table, arguments.file, arguments)
    return lab.prepare(
        table,
        arguments.target,
        arguments.features and _column_names(table, arguments.features),
        exclude=_column_names(table, arguments.exclude or []),
        standardize=arguments.standardize,
    )


def name_of(file: str) -> str:
    return "standard input" if file == "-" else file


def _column_names(table: Table, words: list[str]) -> list[str]:
    """`a b`, `a,b` and `a, b` are all two names, unless a column is really called "a,b"."""
    names = (name for word in words for name in ([word] if table.find(word) else word.split(",")))
    return [name for name in names if name.strip()]


def _flag(option: str) -> str:
    return "--" + option.replace("_", "-")
