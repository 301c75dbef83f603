"""One method fitted to a dataset, with its predictions for rows that it didn't see."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from neighborlab.arrays import Floats, Ints
from neighborlab.estimators import tuning
from neighborlab.estimators.model import Model
from neighborlab.estimators.sample import Sample
from neighborlab.estimators.smoothers import Smoother
from neighborlab.lab.dataset import Dataset
from neighborlab.lab.methods import METHODS, Value
from neighborlab.lab.steps import Steps, part, slices
from neighborlab.tables.table import listing

# A held-out row's k or s is chosen without this many rows around it, or a tenth of all.
SET_ASIDE = 50
# Among fewer rows, chance alone often gives one of them half of the error.
_LEAST_ROWS_TO_SINGLE_OUT = 20


@dataclass(frozen=True, eq=False)
class Fit:
    """`predicted` holds a prediction for each of the dataset's held-out `rows`.

    Each was made by one of `smoothers`, without that row. If the fit is tuned, `curve` holds the
    leave-one-out RMSE of each of the `candidates`.
    """

    data: Dataset
    method: str
    model: Model
    rows: Ints
    predicted: Floats
    smoothers: list[Smoother]
    candidates: list[Value]
    curve: Floats

    @property
    def label(self) -> str:
        return METHODS[self.method].label

    @property
    def tuned(self) -> bool:
        return bool(self.candidates)

    @property
    def value(self) -> Value | None:
        return self.model.smoother.value if METHODS[self.method].parameter else None

    @property
    def setting(self) -> str:
        if isinstance(self.value, tuple):
            return "s1 = {}, s2 = {}".format(*self.value)
        return f"{METHODS[self.method].parameter} = {self.value}" if self.value else ""

    @property
    def observed(self) -> Floats:
        return self.data.y[self.rows]

    @property
    def squared_errors(self) -> Floats:
        return (self.observed - self.predicted) ** 2

    @property
    def rmse(self) -> float:
        return float(np.sqrt(self.squared_errors.mean()))

    @property
    def mae(self) -> float:
        return float(np.abs(self.observed - self.predicted).mean())

    @property
    def r2(self) -> float:
        """The share of the mean's held-out squared error that this fit removes."""
        return 0 if self.method == "mean" else 1 - self.rmse**2 / self.data.error_of_mean

    @property
    def dominant_row(self) -> int | None:
        """The dataset's row that holds most of the squared error, if one does."""
        errors = self.squared_errors
        dominates = 2 * errors.max() > errors.sum() > len(errors) * self.data.negligible_error
        enough = len(errors) >= _LEAST_ROWS_TO_SINGLE_OUT
        return int(self.rows[errors.argmax()]) if dominates and enough else None

    @property
    def warning(self) -> str:
        if self.dominant_row is None:
            return ""
        errors = self.squared_errors
        worst = errors.argmax()
        return (
            f"Row {self.data.row_numbers[self.dominant_row]} holds "
            f"{errors[worst] / errors.sum():.0%} of the squared error ({self.label}): "
            f"it has {self.observed[worst]:.6g} where {self.predicted[worst]:.6g} was predicted. "
            f"Over the other rows the RMSE is {np.sqrt(np.delete(errors, worst).mean()):.4g}."
        )


def fit(data: Dataset, method: str, value: Value | None = None) -> Steps[Fit]:
    """Fit one of `METHODS` at the given k, s or (s1, s2), or tuned if there is none."""
    setting = _setting(data, method, value)
    key = (Fit, method, setting)
    if key in data.sample.memo:
        known: Fit = data.sample.memo[key]
        return known
    if not isinstance(setting, tuning.Grid):
        result = yield from _fixed(data, method, setting)
    else:
        yield from part(tune(data, [method]), 0, 0.9)
        result = yield from part(_tuned(data, method, setting), 0.9, 1)
    if value is None:
        data.sample.memo[key] = result
    return result


def tune(data: Dataset, methods: Iterable[str]) -> Steps[None]:
    """Score the methods' candidates, with one search for all. The dataset remembers them."""
    yield 0
    settings = [_setting(data, method, None) for method in methods]
    yield 0
    # Choosing the rows to score sorts every column, which deserves a step of its own.
    _ = data.sample.scored
    yield 0
    yield from tuning.score(data.sample, [s for s in settings if isinstance(s, tuning.Grid)])


def work_per_query(sample: Sample, smoother: Smoother) -> int:
    """Roughly what one estimate costs, in the units of `slices`."""
    features: int = sample.X.shape[1]
    if smoother.is_global(sample.n):
        return 100 * features**2
    ranks = min(smoother.ranks(sample.n), len(sample.search.points.X))
    searched = min(sample.n, ranks << features)
    return features * searched + ranks * (20 + smoother.degree * features * (features + 10) // 2)


def _setting(data: Dataset, method: str, value: Value | None) -> Smoother | tuning.Grid:
    if method not in METHODS:
        raise ValueError(f"There is no method {method!r}. The methods are {listing(METHODS, 9)}.")
    chosen = METHODS[method]
    return chosen.estimator(chosen.argument(value))._setting(data.sample)


def _fixed(data: Dataset, method: str, smoother: Smoother) -> Steps[Fit]:
    sample = data.sample
    model, omit = Model(sample, smoother), sample.scored
    predicted = np.empty((len(omit.rows), 1))
    for at in slices(len(predicted), work_per_query(sample, smoother)):
        predicted[at] = model.predict(sample.X[omit.rows[at]], omit[at])
        yield at.stop / len(predicted)
    model.residuals = data.y[omit.rows, None] - predicted
    order = np.argsort(omit.rows)
    smoothers = [smoother] * len(order)
    return Fit(
        data, method, model, omit.rows[order], predicted[order, 0], smoothers, [], np.empty(0)
    )


def _tuned(data: Dataset, method: str, grid: tuning.Grid) -> Steps[Fit]:
    model, scores = Model(data.sample, grid), tuning.scores(data.sample, grid)
    choices = yield from _choose_unseen(data.sample, scores)
    order = np.argsort(data.sample.scored.rows)
    rows, choices = data.sample.scored.rows[order], choices[order]
    predicted = data.y[rows] - scores.residuals[order, choices, 0]
    smoothers = [scores.candidates[choice] for choice in choices.tolist()]
    curve = sorted(zip([c.value for c in scores.candidates], np.sqrt(scores.errors), strict=True))
    values, errors = zip(*curve, strict=True)
    return Fit(data, method, model, rows, predicted, smoothers, list(values), np.array(errors))


def _choose_unseen(sample: Sample, scores: tuning.Scores) -> Steps[Ints]:
    """For each scored row, the candidate that does best on the rows that are not near it.

    The least leave-one-out error is flattered by being the least. Leaving a row's own error out
    of its choice removes only half of that, since its neighbors' errors hold its response too.
    """
    squared, omit = scores.squared(), sample.scored
    own, copies = squared, 1
    if omit.twins:
        points = sample.scored_search.points
        own, copies = points.totals(squared)[points.of_row], int(points.count.max())
    nearby = min(SET_ASIDE, (len(squared) - copies + 5) // 10)
    others = squared.sum(axis=0) - own
    for at in slices(len(squared) if nearby else 0, nearby * squared.shape[1] + len(squared)):
        queries = sample.X[omit.rows[at]]
        others[at] -= nearby * sample.mean_nearby(squared, nearby, queries, omit[at])
        yield at.stop / len(squared)
    return scores.choose(others.clip(0) / len(squared))
