"""`neighborlab predict`."""

import argparse
from functools import partial

from neighborlab import lab
from neighborlab.cli import Subparsers, inputs, outputs
from neighborlab.cli.compare import describe
from neighborlab.lab.methods import Value
from neighborlab.validation import as_level


def register(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser(
        "predict",
        help="predict a column for new rows, with intervals",
        description="Fit the best method of `neighborlab compare`, or the one you name, and write "
        "the query's rows as CSV with a prediction, a confidence interval for the mean, a "
        "prediction interval for a new observation, and a flag on rows far from the data. A row "
        "that can't be predicted keeps its place and says why.",
        epilog="Example: neighborlab predict houses.xlsx --target price --query new.csv -o out.csv",
    )
    inputs.add_table_arguments(parser)
    parser.add_argument(
        "--query", metavar="FILE", required=True, help="the rows to predict, matched by column name"
    )
    parser.add_argument(
        "--method",
        choices=["best", *lab.METHODS],
        type=str.lower,
        metavar="NAME",
        help=f"best (the default), {', '.join(lab.METHODS)}",
    )
    scale = parser.add_mutually_exclusive_group()
    scale.add_argument("--k", type=int, help="the number of neighbors for knn (default: tuned)")
    scale.add_argument(
        "--s",
        type=_scales,
        help="the scale for bnn or local-linear, or S1,S2 for two-scale (default: tuned)",
    )
    parser.add_argument(
        "--level", type=float, default=0.95, help="of the intervals (default: 0.95)"
    )
    outputs.add_output_arguments(parser, "write the CSV here, not to standard output")
    inputs.add_reading_options(parser, "reading FILE (each is worked out if not given)")
    inputs.add_reading_options(parser, "reading the query", "query_")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    method, level, quiet = _method(arguments), as_level(arguments.level), arguments.quiet
    if arguments.file == arguments.query == "-":
        raise ValueError("Only one of FILE and --query can be standard input.")
    outputs.check_output(arguments.output, [arguments.file, arguments.query])
    data = inputs.read_dataset(arguments)
    queries = inputs.read(partial(lab.read_queries, data), arguments.query, arguments, "query_")
    _, problems = data.encode(queries)
    if all(problems):
        first = f"In row {queries.row_numbers[0]}, {problems[0]}."
        raise ValueError(f"{inputs.name_of(arguments.query)}: No row can be predicted. {first}")

    remarks = [*data.table.notes, describe(data), *data.notes]
    if method == "best":
        comparison = outputs.with_progress("Comparing", lab.compare(data), quiet)
        method = comparison.best
        remarks.append(comparison.verdict)
    value = arguments.s if arguments.k is None else arguments.k
    fit = outputs.with_progress("Fitting", lab.fit(data, method, value), quiet)
    predictions = outputs.with_progress("Predicting", lab.predict(fit, queries, level), quiet)
    outputs.write(lab.finish(lab.predictions_csv(predictions)), arguments.output)

    used = ", ".join(filter(None, [fit.label, fit.setting]))
    remarks += [f"{used}: RMSE {fit.rmse:.4g} on {len(fit.rows):,} held-out rows.", fit.warning]
    remarks += [f"Query: {note}" for note in [*queries.notes, *predictions.summary]]
    outputs.remark(filter(None, remarks), quiet)


def _scales(text: str) -> Value:
    match text.split(","):
        case [s] if s.strip().isdecimal():
            return int(s)
        case [s1, s2] if s1.strip().isdecimal() and s2.strip().isdecimal():
            return int(s1), int(s2)
    raise argparse.ArgumentTypeError(f"give a whole number, or two such as 4,8, not {text!r}")


def _method(arguments: argparse.Namespace) -> str:
    """The method that was named, or the only one that takes the given k or s."""
    method: str | None = arguments.method
    if arguments.k is not None:
        given, takers = "--k", ["knn"]
    elif isinstance(arguments.s, tuple):
        given, takers = "--s S1,S2", ["two-scale"]
    elif arguments.s is not None:
        given, takers = "--s with one number", ["bnn", "local-linear"]
    else:
        return method or "best"
    if method in takers or (method is None and len(takers) == 1):
        return method or takers[0]
    raise ValueError(f"{given} needs --method {' or '.join(takers)}.")
