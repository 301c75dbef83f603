"""File to result: the commands beside pandas with scikit-learn, and `read_table` beside pandas."""

import os
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from benchmarks.report import Row, side_by_side
from neighborlab import read_table

PEER = Path(__file__).with_name("commands_peer.py")
SOURCE = Path(__file__).parents[2] / "py"
SIZES = ((400, 6), (10_000, 20), (100_000, 3))
QUERIES = 1000


def measure() -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        yield from _commands(Path(folder))
        yield from _reading(Path(folder))


def _commands(folder: Path) -> Iterator[Row]:
    """Whole processes, start-up included."""
    file, query = folder / "table.csv", folder / "query.csv"
    for rows, features in SIZES:
        made_up_table(rows, features).to_csv(file, index=False)
        made_up_table(QUERIES, features).drop(columns="y").to_csv(query, index=False)
        ours = ["-m", "neighborlab"]
        for case, command, peer in (
            ("compare", ["compare", file], [PEER, file, "y"]),
            (
                f"predict {QUERIES:,} rows",
                ["predict", file, "--query", query],
                [PEER, file, "y", query],
            ),
        ):
            jobs = partial(_python, *ours, *command, "--target", "y"), partial(_python, *peer)
            yield _row(f"{case}, {rows:,} × {features}", side_by_side(*jobs, seconds=4), 2)


def _reading(folder: Path) -> Iterator[Row]:
    """pandas is told the separator and the decimal mark, which `read_table` works out."""
    plain, small, german, book = (folder / name for name in ("a.csv", "b.csv", "c.csv", "d.xlsx"))
    made_up_table(400, 6).to_csv(small, index=False)
    made_up_table(100_000, 3).to_csv(plain, index=False)
    made_up_table(100_000, 3).to_csv(german, index=False, sep=";", decimal=",")
    made_up_table(10_000, 3).to_excel(book, index=False)
    for case, file, peer in (
        ("CSV, 400 × 7", small, pd.read_csv),
        ("CSV, 100,000 × 4", plain, pd.read_csv),
        ("decimal commas, 100,000 × 4", german, partial(pd.read_csv, sep=";", decimal=",")),
        ("xlsx, 10,000 × 4", book, partial(pd.read_excel, engine="calamine")),
    ):
        yield _row(
            f"read_table: {case}", side_by_side(partial(read_table, file), partial(peer, file)), 2
        )


def _row(case: str, seconds: list[float], target: float) -> Row:
    return Row(case, seconds[0], seconds[1], target)


def made_up_table(rows: int, features: int) -> pd.DataFrame:
    rng = np.random.default_rng(rows)
    X = rng.normal(size=(rows, features))
    y = np.sin(2 * X[:, 0]) + X[:, 1] * X[:, 2] + 0.5 * rng.normal(size=rows)
    return pd.DataFrame(X).add_prefix("x").assign(y=y).round(4)


def _python(*arguments: object) -> None:
    command = [sys.executable, *map(str, arguments)]
    environment = {**os.environ, "PYTHONPATH": str(SOURCE)}
    subprocess.run(command, env=environment, check=True, capture_output=True)
