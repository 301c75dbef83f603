"""What reading gives: a table, or a question that only the user can answer."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

# Only a workbook has cells that are numbers already.
Cell = str | float
Kind = Literal["number", "date", "text"]


class AmbiguousTableError(ValueError):
    """The file has two readings. Read it again with `option` set to one of `choices`.

    `choices` maps each value of the option to what it would mean, for a button or a flag's help.
    """

    def __init__(self, cause: str, option: str, choices: dict[str, str]) -> None:
        super().__init__(cause, option, choices)
        self.cause, self.option, self.choices = cause, option, choices

    def __str__(self) -> str:
        ways = (f'{self.option}="{value}" for {label}' for value, label in self.choices.items())
        return f"{self.cause} Pass {' or '.join(ways)}."


@dataclass(frozen=True, eq=False)
class Column:
    """One column, both as it was written and as it was understood.

    `values` holds floats with NaN for missing (a date is days since 1970-01-01), or for text,
    strings with "" for missing. `strays` indexes the cells that didn't fit and became missing.
    """

    name: str
    kind: Kind
    values: NDArray[Any]
    cells: Sequence[Cell]
    strays: Sequence[int] = ()
    unit: str = ""

    @cached_property
    def missing(self) -> NDArray[np.bool_]:
        absent: NDArray[np.bool_] = (
            self.values == "" if self.kind == "text" else np.isnan(self.values)
        )
        return absent


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    """Named columns of equal length, with a record of how they were read.

    `row_numbers` gives each row's place in the file, from 1, as an editor or a spreadsheet shows
    it. `settings` holds the options of `read_table` as they were given or worked out, `notes`
    tells the reading in sentences, and `sheets` lists a workbook's sheets that hold anything.
    """

    columns: list[Column]
    row_numbers: NDArray[np.intp]
    settings: dict[str, Any] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    sheets: list[str] = field(default_factory=list)

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    def find(self, name: str) -> Column | None:
        found = find_name(name, self.names)
        return None if found is None else self.columns[self.names.index(found)]

    def column(self, name: str) -> Column:
        found = self.find(name)
        if found is None:
            known = listing(map(quoted, self.names), 12)
            raise ValueError(f"There is no column {quoted(name)}. The columns are {known}.")
        return found

    def __getitem__(self, name: str) -> NDArray[Any]:
        return self.column(name).values

    def __iter__(self) -> Iterator[str]:
        return iter(self.names)

    def __len__(self) -> int:
        return len(self.row_numbers)

    def __repr__(self) -> str:
        return f"<Table of {counted(len(self), 'row')}: {listing(map(quoted, self.names), 12)}>"


def cell_text(cell: Cell) -> str:
    """A cell as text, with the differences that nobody can see taken out."""
    if not isinstance(cell, str):
        return repr(cell).removesuffix(".0")
    return " ".join(unicodedata.normalize("NFC", cell).split())


def name_key(name: str) -> str:
    """What two spellings of one name have in common."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().replace("_", " ").split())


def find_name(wanted: str, names: Sequence[str]) -> str | None:
    """This name, or else the only one that differs from it just in case and spacing."""
    if wanted in names:
        return wanted
    key = name_key(wanted)
    alike = [name for name in names if name_key(name) == key]
    return alike[0] if len(alike) == 1 else None


def printable(text: str, limit: int = 60) -> str:
    """The user's text, made short and safe for one line of a message or a terminal."""
    short = text if len(text) <= limit else text[: limit - 1] + "…"
    return "".join(letter if letter.isprintable() else "�" for letter in short)


def quoted(cell: Cell) -> str:
    return f'"{printable(cell_text(cell))}"'


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listing(items: Iterable[object], limit: int = 5) -> str:
    """Items as "a, b and c", or "a, b and 7 more" past the limit."""
    words = [str(item) for item in items]
    if len(words) > limit:
        words[limit:] = [f"{len(words) - limit:,} more"]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
