"""A short script that gives the lab's numbers. The user's text enters it only through `repr`."""

from neighborlab.estimators.intervals import rows_needed
from neighborlab.lab.fitting import Fit
from neighborlab.lab.methods import METHODS
from neighborlab.lab.predictions import Predictions
from neighborlab.tables import Table
from neighborlab.tables.table import cell_text


def script(
    fit: Fit,
    file_name: str,
    predictions: Predictions | None = None,
    query_file_name: str | None = None,
) -> str:
    """Python that refits from the file. Queries that came from no file are written into it."""
    data, method = fit.data, METHODS[fit.method]
    estimator, value = method.estimator.__name__, None if fit.tuned else fit.value
    options = f"standardize={data.standardize}"
    remark = f"  # chooses {fit.setting}" if fit.tuned else ""
    if not method.parameter:
        remark = f"  # s = 1 is the {method.label.lower()}"
    lines = [
        f"from neighborlab import {estimator}, lab, read_table",
        "",
        f"table = read_table({_reading(file_name, data.table)})",
        f"features = {[feature.name for feature in data.features]!r}",
        f"data = lab.prepare(table, {data.target!r}, features, {options})",
        "",
        "for each in lab.finish(lab.compare(data)).fits.values():",
        '    print(f"{each.label:14} held-out RMSE {each.rmse:<10.6g} {each.setting}")',
        "",
        f"model = {estimator}({method.argument(value)!r}, {options}){remark}",
        "model.fit(data.X, data.y)",
    ]
    if predictions is not None:
        lines += ["", *_predicting(predictions, query_file_name)]
    return "\n".join(lines) + "\n"


def _predicting(predictions: Predictions, file_name: str | None) -> list[str]:
    queries, level = predictions.queries, predictions.level
    if file_name is None:
        names = [feature.name for feature in predictions.fit.data.features]
        rows = zip(*(map(cell_text, queries.column(name).cells) for name in names), strict=True)
        typed = [f"    {dict(zip(names, row, strict=True))!r}," for row in rows]
        lines = ["queries = lab.typed_queries(data, [", *typed, "])"]
    else:
        lines = [f"queries = lab.read_queries(data, {_reading(file_name, queries)})"]
    results = {
        "prediction": "predict(Q)",
        "mean_low, mean_high": f"confidence_interval(Q, level={level!r})",
    }
    widening = []
    if len(predictions.fit.rows) >= rows_needed(level):
        results["new_low, new_high"] = f"prediction_interval(Q, level={level!r})"
        widening = [
            "# A new row is at least as uncertain as the mean.",
            "new_low, new_high = new_low.clip(max=mean_low), new_high.clip(min=mean_high)",
        ]
    return [
        *lines,
        "row, Q = data.usable(queries)  # skips rows that can't be predicted",
        *(f"{names} = model.{call}" for names, call in results.items()),
        *widening,
        f'print("row, {", ".join(results)}")',
        f"for numbers in zip(row, {', '.join(results)}):",
        '    print(*numbers, sep=", ")',
    ]


def _reading(file_name: str, table: Table) -> str:
    """Arguments that read a file the same way again. Pasted text may be saved in any encoding."""
    settings = {**table.settings}
    if str(settings.get("encoding")).startswith("UTF"):
        del settings["encoding"]
    return ", ".join([repr(file_name), *(f"{key}={value!r}" for key, value in settings.items())])
