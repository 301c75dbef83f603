"""Every method on the same held-out rows, and what their errors show."""

from dataclasses import dataclass

import numpy as np

from neighborlab.lab.dataset import Dataset
from neighborlab.lab.fitting import Fit, fit, tune
from neighborlab.lab.methods import METHODS
from neighborlab.lab.steps import Steps, part
from neighborlab.tables.table import counted

_BASELINES = {"mean": "the plain mean", "line": "a straight line"}
# Tuning's truncated weights move errors by about this share, so closer ones count as equal.
_SAME = 1e-4


@dataclass(frozen=True, eq=False)
class Comparison:
    """`best` is the method with the least held-out error; among equals, the simplest."""

    fits: dict[str, Fit]
    best: str
    neighbors_help: bool
    verdict: str
    notes: list[str]


def compare(data: Dataset) -> Steps[Comparison]:
    """Tune and score all of `METHODS`."""
    marks = np.linspace(0.88, 1, len(METHODS) + 1).tolist()
    yield from part(tune(data, METHODS), 0, marks[0])
    fits = {}
    for place, method in enumerate(METHODS):
        fits[method] = yield from part(fit(data, method), marks[place], marks[place + 1])
    best = _least(list(fits.values()))
    baseline = _least([fits[method] for method in _BASELINES])
    helps = best is not baseline and _clearly_beats(best, baseline)
    verdict = _verdict(best, baseline, helps, fits["mean"])
    notes = [*_how_scored(data), *filter(None, [best.warning])]
    return Comparison(fits, best.method, helps, verdict, notes)


def _least(fits: list[Fit]) -> Fit:
    bound = min(each.rmse for each in fits) ** 2 * (1 + _SAME) + fits[0].data.negligible_error
    return next(each for each in fits if each.rmse**2 <= bound)


def _clearly_beats(better: Fit, worse: Fit) -> bool:
    """Whether the gain, row by row, is over twice its standard error.

    Among skewed targets a few rows hold all the squared error, so even a large gain in it looks
    uncertain. For a large gain, absolute errors may show it too.
    """
    gains = [worse.squared_errors - better.squared_errors]
    if better.rmse < 0.8 * worse.rmse:
        gains.append(np.sqrt(worse.squared_errors) - np.sqrt(better.squared_errors))
    sample = better.data.sample
    # Rows that were held out together are one piece of evidence.
    unit = sample.search.points.of_row[better.rows] if sample.scored.twins else better.rows
    size = np.bincount(unit)
    by_unit = [np.bincount(unit, gain)[size > 0] / size[size > 0] for gain in gains]
    return any(gain.mean() * np.sqrt(len(gain) - 1) > 2 * gain.std() for gain in by_unit)


def _verdict(best: Fit, baseline: Fit, helps: bool, mean: Fit) -> str:
    rival = _BASELINES[baseline.method]
    if best is mean:
        return "Neighbors don't help here: no method predicts better than the plain mean."
    if best is baseline:
        verdict = f"Neighbors don't help here: {rival} predicts at least as well."
    else:
        gain = 1 - best.rmse / baseline.rmse
        share = "under 1%" if gain < 0.01 else "over 99%" if gain > 0.99 else f"{gain:.0%}"
        verdict = f"{best.label} has the least error, {share} below that of {rival}"
        if helps:
            return f"Neighbors help here. {verdict}."
        verdict = f"Neighbors don't clearly help here. {verdict}, which could be chance."
    if baseline is not mean and not _clearly_beats(best, mean):
        verdict += " No method clearly beats the plain mean."
    return verdict


def _how_scored(data: Dataset) -> list[str]:
    sample, n = data.sample, len(data.y)
    held_out = len(sample.scored.rows)
    source = f"all {n:,} rows, each held out in turn and"
    if held_out < n:
        source = f"{held_out:,} held-out rows of the {n:,}, each"
    notes = [f"Errors come from {source} predicted with a k or s that was chosen without it."]
    distinct = len(sample.search.points.X)
    if distinct < n and sample.scored.twins:
        notes.append(
            f"The features repeat in {counted(n - distinct, 'row')}. Rows with the same features "
            "were held out together, so errors are for feature values that the table doesn't have."
        )
    elif distinct < n:
        notes.append(
            f"The features take only {distinct:,} different values, so errors are for new rows "
            "with those values."
        )
    if any(feature.kind == "date" for feature in data.features):
        notes.append("Errors are for dates within the table's span. Forecasts may do much worse.")
    return notes
