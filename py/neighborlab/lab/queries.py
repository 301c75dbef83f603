"""Rows to predict, from a file or typed in, read as the training table was."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from neighborlab.lab.dataset import Dataset
from neighborlab.tables.columns import CONVENTIONS, Precedent
from neighborlab.tables.grid import Grid
from neighborlab.tables.layout import Layout, find_layout
from neighborlab.tables.reader import Source, build_table, read_bytes, read_grid
from neighborlab.tables.table import Table, cell_text, counted, listing, name_key, quoted

_TOP = 120


def read_queries(
    data: Dataset,
    source: Source,
    *,
    sheet: str | None = None,
    header: int | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    date_order: str | None = None,
    encoding: str | None = None,
) -> Table:
    """`read_table`, helped by what the dataset's own table showed.

    The features' columns keep their kinds and units, and all others stay text. Where nothing in
    the file settles 1,234 or 03/04/2020, the training table's reading does.
    """
    source = source if isinstance(source, bytes) else read_bytes(source)
    grid = read_grid(source, sheet, encoding, separator)
    # A few words say little about their code page, and the training table had more.
    pages = [each.get("encoding", "UTF") for each in (grid.settings, data.table.settings)]
    if not encoding and pages[0] != pages[1] and not any(p.startswith("UTF") for p in pages):
        grid = read_grid(source, sheet, pages[1], separator)
    header = _row_of_names(data, grid) if header is None else header
    layout = find_layout(grid, header, only_sure=True)
    if not layout.header:
        layout = replace(layout, names=_names_by_position(data, len(layout.names)))
    return build_table(grid, layout, decimal, date_order, _precedent(data, grid, layout))


def typed_queries(data: Dataset, rows: Sequence[Mapping[str, str]]) -> Table:
    """Rows to predict, each given as text by feature name."""
    names = list(dict.fromkeys(name for row in rows for name in row))
    numbers = list(range(1, len(rows) + 1))
    layout = Layout(names, [[row.get(name, "") for row in rows] for name in names], numbers, 0, [])
    grid = Grid([], numbers, {}, [])
    return build_table(grid, layout, None, None, _precedent(data, grid, layout))


def _row_of_names(data: Dataset, grid: Grid) -> int | None:
    """The first row that names every feature. A few rows of queries say little by themselves."""
    wanted = {name_key(feature.name) for feature in data.features}
    for number, row in zip(grid.numbers, grid.rows[:_TOP], strict=False):
        if wanted <= {name_key(cell_text(cell)) for cell in row}:
            return number
    return None


def _names_by_position(data: Dataset, count: int) -> list[str]:
    """Unnamed columns can be matched only to unnamed ones, and only if none can have shifted."""
    every, features = data.table.names, [feature.name for feature in data.features]
    if data.table.settings.get("header"):
        raise ValueError(
            "The rows to predict have no row of column names. "
            f"Add one that names {listing(map(quoted, features), 12)}."
        )
    in_order = [name for name in every if name in features]
    for names in (every, [name for name in every if name != data.target], in_order):
        if len(names) == count:
            return names
    raise ValueError(
        f"The rows to predict have {counted(count, 'unnamed column')}, and the table has "
        f"{len(every)}. Give them the table's columns, with or without the target."
    )


def _precedent(data: Dataset, grid: Grid, layout: Layout) -> Precedent:
    known = data.table.settings
    conventions = {option: known[option] for option in CONVENTIONS if option in known}
    # Another separator means another program, which may well write numbers another way.
    if grid.settings.get("separator", "\n") not in ("\n", known.get("separator")):
        conventions.pop("decimal", None)
    columns = {name: data.table.column(ours) for ours, name in data.match(layout.names).items()}
    return Precedent(columns, conventions)
