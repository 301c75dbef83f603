"""The calls that the page makes (site/src/lab/steps.js), and what is kept between them."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from neighborlab import lab
from neighborlab.arrays import Floats
from neighborlab.browser.lab import listings, pictures
from neighborlab.browser.lab.listings import Shown
from neighborlab.tables import AmbiguousTableError, Table, read_table


class _Kept:
    """Each step's result. The page makes no call before those that it rests on have ended."""

    table: Table
    data: lab.Dataset
    comparison: lab.Comparison
    fit: lab.Fit
    typed: lab.Predictions
    queries: Table
    predictions: lab.Predictions


_kept = _Kept()


def forget() -> None:
    vars(_kept).clear()


def read(data: bytes, options: dict[str, Any]) -> Shown:
    forget()
    return _read_into("table", partial(read_table, data, **options))


def choose(target: str | None, features: list[str] | None, standardize: bool) -> Shown:
    """Choices that can't be fitted come back with their `problem`, so that they can be changed."""
    table = _kept.table
    forget()
    _kept.table = table
    if target not in [column.name for column in table.columns if column.kind == "number"]:
        target = lab.default_target(table)
    left_out = lab.left_out(table, target)
    wanted = set(table.names) - set(left_out) if features is None else set(features)
    names = [name for name in table.names if name in wanted and name != target]
    choices = {"target": target, "names": names, "left_out": list(left_out.items())}
    try:
        _kept.data = data = lab.prepare(table, target, names, standardize=standardize)
    except ValueError as problem:
        return choices | {"problem": str(problem)}
    return choices | {
        "rows": len(data.y),
        "dropped": len(data.dropped),
        "features": [listings.feature(each) for each in data.features],
        "points": pictures.thinned(data),
    }


def dropped() -> Shown:
    return listings.dropped(_kept.data)


def compare() -> lab.Steps[Shown]:
    _kept.comparison = found = yield from lab.compare(_kept.data)
    return {
        "methods": [
            _scores(each) | {"candidates": each.candidates, "curve": each.curve}
            for each in found.fits.values()
        ],
        "best": found.best,
        "verdict": found.verdict,
        "notes": [note for note in found.notes if note != found.fits[found.best].warning],
    }


def fit(method: str | None, value: int | list[int] | None) -> lab.Steps[Shown]:
    method = method or _kept.comparison.best
    if value is None:
        found = _kept.comparison.fits[method]
    else:
        setting = (value[0], value[1]) if isinstance(value, list) else value
        found = yield from lab.fit(_kept.data, method, setting)
    _kept.fit = found
    dominant, numbers = found.dominant_row, found.data.row_numbers
    return _scores(found) | {
        "rows": numbers[found.rows],
        "observed": found.observed,
        "predicted": found.predicted,
        "residuals": found.observed - found.predicted,
        "warning": found.warning,
        "dominant": None if dominant is None else numbers[dominant],
    }


def point(query: list[tuple[str, str | float]], row: int | None) -> lab.Steps[Shown]:
    """One prediction and the rows behind it: at a query, or for the held-out row of this number.

    A query's entry is text as typed, or a number as dragged. Features without one are typical.
    """
    fit, data = _kept.fit, _kept.data
    held_out = np.flatnonzero(data.row_numbers[fit.rows] == row)[:1]
    given = {} if len(held_out) else dict(query)
    start = data.values[fit.rows[held_out[0]]] if len(held_out) else data.typical
    texts = {}
    for feature, value in zip(data.features, start.tolist(), strict=True):
        entry = given.get(feature.name, value)
        texts[feature.name] = entry if isinstance(entry, str) else feature.show(float(entry))
    _kept.typed = found = yield from lab.predict(fit, lab.typed_queries(data, [texts]))
    shown: Shown = {"texts": list(texts.values()), "note": found.notes[0]}
    if np.isnan(found.prediction[0]):
        return shown | {"values": np.where(np.isnan(found.values[0]), start, found.values[0])}
    shown |= {"values": found.values[0]}
    if len(held_out):
        at = held_out[0]
        observed, predicted = fit.observed[at], fit.predicted[at]
        shown |= {"row": row, "observed": observed, "residual": observed - predicted}
        explanation = lab.explain_held_out(fit, int(fit.rows[at]))
        return shown | {"prediction": predicted, "behind": listings.behind(data, explanation)}
    shown |= {name: column[0] for name, column in pictures.estimates(found).items()}
    return shown | {"behind": listings.behind(data, lab.explain(fit, found.values[0]))}


def slices(features: list[int], through: list[float] | None) -> lab.Steps[Shown]:
    values: Floats = _kept.data.typical if through is None else np.array(through, dtype=float)
    return {"slices": (yield from pictures.slices(_kept.fit, features, values))}


def surface() -> lab.Steps[Shown]:
    return {"surface": (yield from pictures.surface(_kept.fit))}


def read_queries(data: bytes, options: dict[str, Any]) -> Shown:
    return _read_into("queries", partial(lab.read_queries, _kept.data, data, **options))


def predict() -> lab.Steps[Shown]:
    _kept.predictions = found = yield from lab.predict(_kept.fit, _kept.queries)
    return listings.predictions(found)


def predictions_csv(of_file: bool) -> lab.Steps[str]:
    return lab.predictions_csv(_kept.predictions if of_file else _kept.typed)


def script(file: str, query_file: str | None) -> str:
    predictions = _kept.predictions if query_file else _kept.typed
    return lab.script(_kept.fit, file, predictions, query_file)


def _read_into(name: str, reader: Callable[[], Table]) -> Shown:
    try:
        table = reader()
    except AmbiguousTableError as doubt:
        question = {"option": doubt.option, "choices": list(doubt.choices.items())}
        return {"problem": doubt.cause, "question": question}
    setattr(_kept, name, table)
    return listings.reading(table)


def _scores(fit: lab.Fit) -> Shown:
    names = ("method", "label", "value", "setting", "tuned", "rmse", "mae", "r2")
    parameter = lab.METHODS[fit.method].parameter
    return {name: getattr(fit, name) for name in names} | {"parameter": parameter}
