"""Small tables for the lab's and the commands' tests."""

import csv
import io

import numpy as np

from neighborlab import lab, read_table


def as_csv(columns):
    file = io.StringIO()
    csv.writer(file).writerows([columns, *zip(*columns.values(), strict=True)])
    return file.getvalue().encode()


def dataset(X, y, **options):
    columns = {f"x{j}": column for j, column in enumerate(np.transpose(X))}
    return lab.prepare(read_table(as_csv({**columns, "y": y})), "y", list(columns), **options)


def wave(n, d=2, seed=0, noise=0.2):
    rng = np.random.default_rng(seed)
    X = rng.uniform(size=(n, d))
    return X, np.sin(6 * X[:, 0]) + X[:, -1] + noise * rng.normal(size=n)


def houses(n=120, seed=1):
    """An identifier, a number, a category and a date, by name."""
    rng = np.random.default_rng(seed)
    area, kind, day = (
        rng.uniform(30, 200, n).round(1),
        rng.integers(3, size=n),
        rng.integers(900, size=n),
    )
    price = 200 + 80 * np.sin(area / 25) + 30 * kind + day / 30 + 5 * rng.normal(size=n)
    return {
        "House ID": list(1000 + 7 * np.arange(n)),
        "Floor area": list(area),
        "Kind": list(np.array(["flat", "house", "loft"])[kind]),
        "Sold": list(np.datetime64("2020-01-01") + day),
        "Price": list(price.round(2)),
    }


def compared(data):
    return lab.finish(lab.compare(data))
