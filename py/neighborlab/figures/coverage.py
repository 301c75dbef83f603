"""Repeat the experiment: how often do plain and bias-aware intervals contain the truth?"""

from collections.abc import Generator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from neighborlab.arrays import Floats
from neighborlab.figures.figure import Figure, Frame, Interim, Readout
from neighborlab.figures.grid import GRID, on_grid, query_parameter
from neighborlab.figures.parameters import SEED, Choice, Number
from neighborlab.figures.uneven_noise import METHODS, SHAPES, method_parameter, uneven_sample

LEVEL = 0.95
MOST_EXPERIMENTS = 500
STACKED = 40
"""How many of the latest intervals are drawn."""


class Design(NamedTuple):
    """Together with its number, all that an experiment depends on."""

    method: str
    shape: str
    n: int
    seed: int

    def sample(self, experiment: int) -> tuple[Floats, Floats]:
        return uneven_sample(self.seed, self.n, experiment, self.shape)

    def intervals(self, experiment: int) -> Floats:
        """Shape (plain or bias-aware, lower or upper, grid), from a fit tuned on a new sample."""
        model = METHODS[self.method]("auto").fit(*self.sample(experiment))
        return np.array(
            [model.confidence_interval(GRID[:, None], LEVEL, bias_aware=b) for b in (False, True)]
        )


@lru_cache(2)
def _finished(design: Design) -> list[Floats]:
    """The intervals so far. Raising the count, or resuming a canceled run, adds to them."""
    return []


def frame(
    x: float, experiments: int, method: str, shape: str, n: int, seed: int
) -> Generator[Interim, None, Frame]:
    design = Design(method, shape, n, seed)
    finished = _finished(design)
    while (count := len(finished) + 1) <= experiments:
        finished.append(design.intervals(count))
        if count < experiments:
            values = {"x": x, "experiments": count, **design._asdict()}
            yield Interim(count / experiments, values, _tally(design, x, finished))
    return _tally(design, x, finished[:experiments])


def _tally(design: Design, x: float, finished: list[Floats]) -> Frame:
    count, at, truth = len(finished), on_grid(x), SHAPES[design.shape](GRID)
    lower, upper = np.moveaxis(np.reshape(finished, (count, 2, 2, len(GRID))), 2, 0)
    hits = (lower <= truth) & (truth <= upper)
    per_experiment = 1 / count if count else np.nan
    coverage = 100 * hits.sum(axis=0) * per_experiment
    plain_width, aware_width = (upper - lower)[:, :, at].sum(axis=0) * per_experiment
    whole = 100 * hits[:, 1].all(axis=1).sum() * per_experiment
    X, y = design.sample(max(count, 1))

    def rule(which: int) -> dict[str, object]:
        return {
            "coverage": coverage[which],
            "count": hits[:, which, at].sum(),
            "band": finished[-1][which] if count else None,
            "lower": lower[-STACKED:, which, at],
            "upper": upper[-STACKED:, which, at],
            "hits": hits[-STACKED:, which, at],
        }

    return Frame(
        readouts={
            "plain": coverage[0, at],
            "aware": coverage[1, at],
            "widening": aware_width / plain_width,
            "whole": whole,
        },
        picture={
            "grid": GRID,
            "truth": truth,
            "target": truth[at],
            "level": 100 * LEVEL,
            "chance": 200 * np.sqrt(LEVEL * (1 - LEVEL) * per_experiment),
            "stacked": STACKED,
            "plain": rule(0),
            "aware": rule(1),
        },
        description=(
            f"At x = {x:.2f}, {hits[:, 0, at].sum()} of {count} plain {LEVEL:.0%} intervals "
            f"contain the truth, and {hits[:, 1, at].sum()} bias-aware ones, which are "
            f"{aware_width / plain_width:.2f} times as wide. Over all x, they cover "
            f"{coverage[0].mean():.0f}% and {coverage[1].mean():.0f}%. The bias-aware band holds "
            f"the whole curve in {whole:.0f}% of the experiments."
            if count
            else "No experiment has been run yet."
        ),
        table={"x": GRID, "Plain coverage %": coverage[0], "Bias-aware coverage %": coverage[1]},
        sample={"x": X[:, 0], "y": y},
        code=_code(design, x, count),
    )


def _code(design: Design, x: float, count: int) -> str:
    estimator = type(METHODS[design.method]("auto")).__name__
    return f"""\
import numpy as np
from neighborlab import {estimator}
from neighborlab.figures.uneven_noise import SHAPES, uneven_sample

experiments, truth = {count}, SHAPES["{design.shape}"](np.array({x}))
hits = np.zeros(2)
for draw in range(1, experiments + 1):
    X, y = uneven_sample(seed={design.seed}, n={design.n}, draw=draw, shape="{design.shape}")
    model = {estimator}("auto").fit(X, y)
    for rule, bias_aware in enumerate([False, True]):
        lower, upper = model.confidence_interval([[{x}]], bias_aware=bias_aware)
        hits[rule] += lower[0] <= truth <= upper[0]

plain, aware = 100 * hits / (experiments or np.nan)
print(f"plain {{plain:.1f}}%, bias-aware {{aware:.1f}}%")
"""


FIGURE = Figure(
    title="How often intervals cover the truth",
    parameters=(
        query_parameter(0.03),
        method_parameter("bnn"),
        Number(
            "experiments",
            "Experiments",
            20,
            0,
            MOST_EXPERIMENTS,
            control="counter",
            cleared_by=Design._fields,
        ),
        Choice("shape", "Truth", "wave", {"wave": "A wave", "cliff": "A cliff"}, folded=True),
        Number("n", "Sample size n", 100, 30, 300, 10, folded=True),
        SEED,
    ),
    readouts=(
        Readout("plain", "Plain %", digits=1, role="sampled"),
        Readout("aware", "Bias-aware %", digits=1, role="sampled"),
        Readout("widening", "Width ratio", digits=2),
        Readout("whole", "Every x, %", digits=1),
    ),
    frame=frame,
)
