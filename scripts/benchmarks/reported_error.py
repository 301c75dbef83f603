"""Is the comparison's error flattered? Simulate tables, and set it beside the true error."""

from collections.abc import Callable

import numpy as np

from neighborlab import lab, read_table
from neighborlab.arrays import Floats
from neighborlab.lab.saving import csv_text

Truth = Callable[[Floats], Floats]

# Each is a true function, rows, features, the noise's standard deviation, and how many tables.
DESIGNS: dict[str, tuple[Truth, int, int, float, int]] = {
    "Noise alone": (lambda X: 0 * X[:, 0], 30, 2, 1.0, 400),
    "sin 6x₁": (lambda X: np.sin(6 * X[:, 0]), 30, 1, 0.4, 400),
    "sin 6x₁ + x₂": (lambda X: np.sin(6 * X[:, 0]) + X[:, 1], 100, 2, 0.3, 200),
    "The same, with three idle features": (
        lambda X: np.sin(6 * X[:, 0]) + X[:, 1],
        200,
        5,
        0.3,
        100,
    ),
}


def squared_errors(truth: Truth, rows: int, features: int, noise: float, seed: int) -> Floats:
    """For each tuned method and then the best: the curve's least, the reported and the true."""
    rng = np.random.default_rng(seed)
    X, fresh = rng.uniform(size=(rows, features)), rng.uniform(size=(200, features))
    cells = np.column_stack([X, truth(X) + noise * rng.normal(size=rows)]).tolist()
    table = read_table(csv_text(cells).encode())
    comparison = lab.finish(lab.compare(lab.prepare(table, table.names[-1])))
    errors = {}
    for method, fit in comparison.fits.items():
        predicted = lab.finish(lab.estimate(fit, fresh, intervals=False)).prediction
        true = noise**2 + np.mean((predicted - truth(fresh)) ** 2)
        errors[method] = [fit.curve.min(initial=np.inf) ** 2, fit.rmse**2, true]
    tuned = [method for method, fit in comparison.fits.items() if fit.tuned]
    return np.array([errors[method] for method in [*tuned, comparison.best]])


def main() -> None:
    print("| Truth | n × d | Tables | Least leave-one-out | Reported | Best method |")
    print("|---|--:|--:|--:|--:|--:|")
    for name, (truth, rows, features, noise, tables) in DESIGNS.items():
        runs = [squared_errors(truth, rows, features, noise, seed) for seed in range(tables)]
        errors = np.mean(runs, axis=0)
        least, reported, _ = np.sqrt(errors.T / errors[:, 2])
        spans = (f"{each[:-1].min():.2f}–{each[:-1].max():.2f}" for each in (least, reported))
        cells = [name, f"{rows} × {features}", str(tables), *spans, f"{reported[-1]:.2f}"]
        print(f"| {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
