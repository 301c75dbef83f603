"""`neighborlab compare`."""

import argparse

from neighborlab import lab
from neighborlab.cli import Subparsers, inputs, outputs
from neighborlab.lab.saving import csv_text
from neighborlab.tables.table import listing, printable, quoted


def register(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser(
        "compare",
        help="find which method predicts a column of your table best",
        description="Tune k-NN, BNN, two-scale and local linear on a table, and compare their "
        "errors on held-out rows with those of the plain mean and a straight line.",
        epilog="Example: neighborlab compare houses.xlsx --target price --exclude street",
    )
    inputs.add_table_arguments(parser)
    parser.add_argument("--csv", action="store_true", help="give CSV at full precision")
    outputs.add_output_arguments(parser, "write the result here; as CSV if it ends in .csv")
    inputs.add_reading_options(parser, "reading FILE (each is worked out if not given)")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    outputs.check_output(arguments.output, [arguments.file])
    data = inputs.read_dataset(arguments)
    comparison = outputs.with_progress("Comparing", lab.compare(data), arguments.quiet)
    findings = [comparison.verdict, *comparison.notes]
    if arguments.csv or str(arguments.output).lower().endswith(".csv"):
        result, remarks = _as_csv(comparison), [describe(data), *data.notes, *findings]
    else:
        lines = [describe(data), *data.notes, "", *_as_lines(comparison), "", *findings]
        result, remarks = "".join(printable(line, 2000) + "\n" for line in lines), []
    outputs.write(result, arguments.output)
    outputs.remark([*data.table.notes, *remarks], arguments.quiet)


def describe(data: lab.Dataset) -> str:
    features = listing((quoted(feature.name) for feature in data.features), 12)
    return f"Predicting {quoted(data.target)} from {features}, with {len(data.y):,} rows."


def _as_lines(comparison: lab.Comparison) -> list[str]:
    rows = [["Method", "Tuned to", "RMSE", "MAE", "R²", ""]]
    least = comparison.fits[comparison.best].rmse
    # Four digits of the least error, and as many decimals in the others, so that they line up.
    exponent = int(f"{least:e}".split("e")[1])
    style = f".{max(0, 3 - exponent)}f" if -5 < exponent < 9 else ".4g"
    for fit in comparison.fits.values():
        numbers = [f"{fit.rmse:{style}}", f"{fit.mae:{style}}", f"{fit.r2:z.3f}"]
        rows.append([fit.label, fit.setting, *numbers, "best" * (fit.method == comparison.best)])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    formats = [f"{side}{width}" for side, width in zip("<<>>><", widths, strict=True)]
    return ["  ".join(map(format, row, formats)).rstrip() for row in rows]


def _as_csv(comparison: lab.Comparison) -> str:
    rows: list[list[object]] = [["method", "setting", "rmse", "mae", "r2", "held_out_rows", "best"]]
    for method, fit in comparison.fits.items():
        best = "yes" if method == comparison.best else "no"
        rows.append([method, fit.setting, fit.rmse, fit.mae, fit.r2, len(fit.rows), best])
    return csv_text(rows)
