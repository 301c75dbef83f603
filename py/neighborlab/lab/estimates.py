"""A fit's predictions and intervals at feature values, and the rows behind any of them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from neighborlab.arrays import Floats
from neighborlab.estimators import intervals
from neighborlab.estimators.base import Explanation, explanation
from neighborlab.estimators.model import Model
from neighborlab.lab.fitting import Fit, tune, work_per_query
from neighborlab.lab.steps import Steps, part, slices
from neighborlab.points import Points
from neighborlab.search import Omit
from neighborlab.validation import as_features, as_level


@dataclass(frozen=True, eq=False)
class Estimates:
    """Predictions, with an interval for the mean response and one for a new observation."""

    prediction: Floats
    mean_low: Floats
    mean_high: Floats
    new_low: Floats
    new_high: Floats


def estimate(
    fit: Fit, values: ArrayLike, level: float = 0.95, *, intervals: bool = True
) -> Steps[Estimates]:
    """Estimates at `values` (queries, features), which are coded as the dataset's own are.

    Limits are NaN without `intervals`, as are those for a new observation if rows are too few.
    """
    distinct, level = Points.distinct(_coordinates(fit, values)), as_level(level)
    Q = distinct.X
    found = np.full((5, len(Q)), np.nan)
    if intervals:
        yield from _with_intervals(fit, Q, level, found)
    else:
        for at in slices(len(Q), work_per_query(fit.data.sample, fit.model.smoother)):
            found[0, at] = fit.model.predict(Q[at])[:, 0]
            yield at.stop / len(Q)
    return Estimates(*found[:, distinct.of_row])


def explain(fit: Fit, values: ArrayLike) -> Explanation:
    """The dataset's rows, and their weights, behind the prediction at one query's `values`."""
    return _explain(fit.model, _coordinates(fit, np.atleast_2d(values)), None)


def explain_held_out(fit: Fit, row: int) -> Explanation:
    """The same for one of `fit.rows`, as it was predicted while held out."""
    places = np.flatnonzero(fit.rows == row)
    if not len(places):
        raise ValueError("That row is not among the held-out rows.")
    sample = fit.data.sample
    omit = Omit(np.array([row]), sample.scored.twins)
    return _explain(Model(sample, fit.smoothers[places[0]]), sample.X[omit.rows], omit)


def _explain(model: Model, Q: Floats, omit: Omit | None) -> Explanation:
    weights = model.evaluate(lambda fit: fit.by_row(), (model.sample.n,), Q, omit)
    return explanation(model.sample, Q[0], weights[0])


def _coordinates(fit: Fit, values: ArrayLike) -> Floats:
    return fit.data.coordinates(as_features(values, "values", len(fit.data.features), "the fit"))


def _with_intervals(fit: Fit, Q: Floats, level: float, found: Floats) -> Steps[None]:
    model, sample = fit.model, fit.data.sample
    # Intervals lean on the tuned local linear fit, which would otherwise be tuned in one long step.
    start = 0.5 * len(fit.rows) / (len(fit.rows) + len(Q))
    yield from part(tune(fit.data, ["local-linear"]), 0, start)
    work = 4 * work_per_query(sample, model.smoother) + 4 * len(fit.rows)
    work += work_per_query(sample, intervals.reference(sample).smoother)
    has_rows = len(fit.rows) >= intervals.rows_needed(level)
    for at in slices(len(Q), work):
        own = intervals.estimate(model, Q[at])
        found[0, at] = own.value[:, 0]
        found[1:3, at] = np.hstack(intervals.confidence_interval(model, Q[at], level, own)).T
        if has_rows:
            margin = intervals.prediction_margin(model, Q[at], level)
            # Where data is thin, residuals miss the doubt about the mean, which a new row shares.
            found[3, at] = np.minimum((own.value - margin)[:, 0], found[1, at])
            found[4, at] = np.maximum((own.value + margin)[:, 0], found[2, at])
        yield start + (1 - start) * at.stop / len(Q)
