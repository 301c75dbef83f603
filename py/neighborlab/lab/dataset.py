"""A table, a target and features -> the arrays that estimators take."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from neighborlab.arrays import Floats, Ints
from neighborlab.estimators.model import Model
from neighborlab.estimators.sample import Sample
from neighborlab.estimators.smoothers import BNN
from neighborlab.lab.features import LARGEST, Feature, complaint
from neighborlab.lab.roles import left_out
from neighborlab.tables import Column, Table
from neighborlab.tables.table import cell_text, counted, find_name, listing, quoted

MIN_ROWS = 10
MAX_COORDINATES = 200
MAX_VALUES = 10_000_000


@dataclass(frozen=True, eq=False)
class Dataset:
    """`X` and `y` hold the table's complete `rows`; `dropped` indexes the others.

    `values` has one column a feature, where `X` has one an indicator.
    """

    table: Table
    target: str
    features: list[Feature]
    standardize: bool
    rows: Ints
    dropped: Ints
    values: Floats
    X: Floats
    y: Floats
    left_out: dict[str, str]

    @property
    def row_numbers(self) -> Ints:
        """Where each row of `X` stands in the user's file."""
        return self.table.row_numbers[self.rows]

    @property
    def typical(self) -> Floats:
        return np.array([feature.typical for feature in self.features])

    @property
    def notes(self) -> list[str]:
        """What was left out, in sentences."""
        notes = []
        if self.left_out:
            notes.append(f"Left out {_with_reasons(self.left_out)}.")
        if len(self.dropped):
            numbers = listing(self.table.row_numbers[self.dropped].tolist())
            dropped = f"{len(self.dropped):,} of {len(self.table):,} rows"
            notes.append(f"Dropped {dropped} for missing values ({numbers}).")
        return notes

    @cached_property
    def sample(self) -> Sample:
        """The rows ready to search. All fits share it, and so share their tuning."""
        return Sample(self.X, self.y[:, None], self.standardize)

    @cached_property
    def error_of_mean(self) -> float:
        """The mean squared error, on the held-out rows, of predicting the others' mean."""
        return float(np.mean(Model(self.sample, BNN(1)).residuals ** 2))

    @cached_property
    def negligible_error(self) -> float:
        """A mean squared error that rounding alone could make."""
        return float(1e-20 * self.y.var() + 1e-30 * np.mean(self.y**2))

    def coordinates(self, values: Floats) -> Floats:
        """Rows of feature values as rows of `X`."""
        return _coordinates(self.features, values)

    def match(self, names: Sequence[str]) -> dict[str, str]:
        """For each feature that has one, its name among another table's `names`.

        Case and spacing don't matter, unless they are what tells two of our own columns apart.
        """
        own = self.table.names
        found = {feature.name: find_name(feature.name, names) for feature in self.features}
        return {ours: name for ours, name in found.items() if name and find_name(name, own) == ours}

    def encode(self, queries: Table) -> tuple[Floats, list[str]]:
        """Feature values for another table, matched by name, and each row's problem or ""."""
        matches = self.match(queries.names)
        if absent := [f.name for f in self.features if f.name not in matches]:
            raise ValueError(
                f"The rows to predict lack {listing(map(quoted, absent))}. "
                f"Their columns are {listing(map(quoted, queries.names), 12)}."
            )
        values = np.empty((len(queries), len(self.features)))
        problems = [""] * len(queries)
        for at, feature in enumerate(self.features):
            column = queries.column(matches[feature.name])
            values[:, at] = _in_training_percent(feature.values(column), feature, column, queries)
            for row in np.flatnonzero(np.isnan(values[:, at])).tolist():
                problems[row] += "; " * bool(problems[row]) + feature.complaint(column, row)
        return values, problems

    def usable(self, queries: Table) -> tuple[Ints, Floats]:
        """The row numbers of the queries that can be predicted, and those queries as rows of X."""
        values, _ = self.encode(queries)
        complete = ~np.isnan(values).any(axis=1)
        return queries.row_numbers[complete], self.coordinates(values[complete])

    def why_dropped(self, row: int) -> str:
        """What a dropped row of the table lacks."""
        columns = map(self.table.column, [self.target, *(f.name for f in self.features)])
        return "; ".join(complaint(c, row, f"a {c.kind}") for c in columns if c.missing[row])


def _in_training_percent(values: Floats, feature: Feature, column: Column, table: Table) -> Floats:
    """A workbook stores 24% as 0.24, while the same cell pasted or saved as text reads 24."""
    if column.unit == "%" and not feature.unit and max(-feature.low, feature.high) <= 2:
        return values / 100
    if feature.unit == "%" and table.sheets and not column.unit and not (np.abs(values) > 2).any():
        return values * 100
    return values


def prepare(
    table: Table,
    target: str,
    features: Sequence[str] | None = None,
    standardize: bool = True,
    *,
    exclude: Sequence[str] = (),
) -> Dataset:
    """Choose columns by name. The default features are all others worth using, less `exclude`."""
    response = table.column(target)
    if response.kind != "number":
        held = "dates" if response.kind == "date" else "text"
        raise ValueError(f"The target must hold numbers, but {quoted(response.name)} holds {held}.")
    skipped = left_out(table, response.name) if features is None else {}
    skipped |= {table.column(name).name: "as asked" for name in exclude}
    columns = _feature_columns(table, response, features, skipped)
    complete = ~np.logical_or.reduce([column.missing for column in [response, *columns]])
    _check_rows(int(complete.sum()), [response, *columns])
    learned = [
        Feature.learn(column, complete, table.settings.get("decimal", ".")) for column in columns
    ]
    _check_width(sum(feature.width for feature in learned), int(complete.sum()))
    values = np.column_stack([f.values(c)[complete] for f, c in zip(learned, columns, strict=True)])
    _check_variation(response, response.values[complete], learned)
    return Dataset(
        table=table,
        target=response.name,
        features=learned,
        standardize=standardize,
        rows=np.flatnonzero(complete),
        dropped=np.flatnonzero(~complete),
        values=values,
        X=_coordinates(learned, values),
        y=response.values[complete],
        left_out=skipped,
    )


def _feature_columns(
    table: Table, response: Column, names: Sequence[str] | None, skipped: dict[str, str]
) -> list[Column]:
    if names is None:
        names = [name for name in table.names if name != response.name and name not in skipped]
    columns = list(dict.fromkeys(map(table.column, names)))
    if response in columns:
        raise ValueError(f"The target {quoted(response.name)} can't also be a feature.")
    if not columns:
        reasons = f" Left out {_with_reasons(skipped)}." if skipped else ""
        raise ValueError(f"Choose at least one feature.{reasons}")
    return columns


def _with_reasons(skipped: dict[str, str]) -> str:
    return listing((f"{quoted(name)} ({reason})" for name, reason in skipped.items()), 12)


def _coordinates(features: list[Feature], values: Floats) -> Floats:
    return np.hstack([feature.coordinates(values[:, at]) for at, feature in enumerate(features)])


def _check_rows(count: int, columns: list[Column]) -> None:
    for column in columns:
        if column.kind == "number" and (np.abs(column.values) > LARGEST).any():
            raise ValueError(f"Column {quoted(column.name)} has numbers beyond ±{LARGEST:g}.")
    if count < MIN_ROWS:
        message = f"The table has {counted(count, 'complete row')}; at least {MIN_ROWS} are needed."
        worst = max(columns, key=lambda column: column.missing.sum())
        if gaps := int(worst.missing.sum()):
            message += f" Column {quoted(worst.name)} is missing in {counted(gaps, 'row')}."
        raise ValueError(message)


def _check_variation(response: Column, y: Floats, features: list[Feature]) -> None:
    if y.min() == y.max():
        raise ValueError(
            f"The target {quoted(response.name)} is {cell_text(float(y[0]))} in every complete "
            "row, so there is nothing to predict."
        )
    if all(feature.low == feature.high for feature in features):
        raise ValueError("The features are the same in every complete row, so no row is nearer.")


def _check_width(width: int, rows: int) -> None:
    limit = min(MAX_COORDINATES, MAX_VALUES // rows)
    if width > limit:
        raise ValueError(
            f"The features make {width:,} coordinates, counting one for each category; "
            f"with {counted(rows, 'row')} the limit is {limit}. Choose fewer."
        )
