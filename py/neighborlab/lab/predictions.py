"""Predictions for a table of queries. Every row keeps its place, with a note if it needs one."""

from dataclasses import dataclass

import numpy as np

from neighborlab.arrays import Bools, Floats
from neighborlab.estimators.intervals import rows_needed
from neighborlab.lab.estimates import Estimates, estimate
from neighborlab.lab.fitting import Fit
from neighborlab.lab.remoteness import why_far
from neighborlab.lab.steps import Steps, part
from neighborlab.tables import Table
from neighborlab.tables.table import counted, listing


@dataclass(frozen=True, eq=False)
class Predictions(Estimates):
    """One entry for each row of `queries`; NaN where it can't be predicted.

    `notes` says why not, or why the row is `far` from the data. `summary` counts both.
    """

    fit: Fit
    queries: Table
    level: float
    values: Floats
    far: Bools
    notes: list[str]
    summary: list[str]


def predict(fit: Fit, queries: Table, level: float = 0.95) -> Steps[Predictions]:
    """Predict each row of a table that has the features' columns, in any order."""
    values, notes = fit.data.encode(queries)
    usable = np.flatnonzero(~np.isnan(values).any(axis=1))
    estimates = yield from part(estimate(fit, values[usable], level), 0, 0.9)
    reasons = yield from part(why_far(fit.data, values[usable]), 0.9, 1)
    columns = {name: np.full(len(queries), np.nan) for name in vars(estimates)}
    for name, column in columns.items():
        column[usable] = getattr(estimates, name)
    far = np.zeros(len(queries), dtype=bool)
    for place, reason in reasons.items():
        far[usable[place]], notes[usable[place]] = True, reason
    summary = [
        f"{counted(int(chosen.sum()), 'row')} of {len(queries):,} {what} "
        f"({listing(queries.row_numbers[chosen].tolist())})."
        for chosen, what in (
            (np.isnan(columns["prediction"]), "could not be predicted"),
            (far, f"{'is' if far.sum() == 1 else 'are'} far from the data"),
        )
        if chosen.any()
    ]
    if len(fit.rows) < rows_needed(level):
        summary.append(
            f"A {100 * level:g}% prediction interval needs the errors of {rows_needed(level):,} "
            f"rows, and there are {len(fit.rows):,}."
        )
    return Predictions(
        **columns,
        fit=fit,
        queries=queries,
        level=level,
        values=values,
        far=far,
        notes=notes,
        summary=summary,
    )
