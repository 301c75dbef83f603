"""Leave-one-out residuals of every candidate k or s, from one table of the training rows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from neighborlab.arrays import Floats, Ints
from neighborlab.estimators.sample import SCORED_ROWS, Sample
from neighborlab.estimators.smoothers import TUNING_TAIL, Smoother
from neighborlab.neighbors import NeighborTable

# The table starts narrow and widens while that may help. Only a small sample is sorted in full.
WIDTHS = (128, 1024, SCORED_ROWS)


@dataclass(frozen=True)
class Grid:
    """Candidates of one kind, smoothest first. A `local` grid is scored to its very end."""

    candidates: tuple[Smoother, ...]
    local: bool = False


class Scores:
    """The leave-one-out `residuals` (scored rows, candidates, responses) of some candidates."""

    def __init__(self, sample: Sample, candidates: Sequence[Smoother], residuals: Floats) -> None:
        self.candidates, self.residuals = candidates, residuals
        # Several responses count equally, whatever their units.
        variance = sample.responses.y.var(axis=0)
        variance[sample.responses.y.min(axis=0) == sample.responses.y.max(axis=0)] = 0
        self._importance = variance.mean() / np.where(variance > 0, variance, np.inf)
        self._negligible = 1e-20 * variance.mean()
        self.errors = self.squared().mean(axis=0)
        self.best = int(self.choose(self.errors))

    def squared(self) -> Floats:
        """Each scored row's squared error under each candidate."""
        return np.asarray((self.residuals**2 * self._importance).mean(axis=2))

    def choose(self, errors: Floats) -> Ints:
        """The first, and so the smoothest, of the least errors along the last axis."""
        least = errors.min(axis=-1, keepdims=True)
        return np.asarray(np.argmax(errors <= least * (1 + 1e-9) + self._negligible, axis=-1))


def scores(sample: Sample, grid: Grid) -> Scores:
    """The scores of a grid, worked out now if they have not been."""
    for _ in score(sample, [grid]):
        pass
    found: Scores = sample.memo[grid]
    return found


def score(sample: Sample, grids: Sequence[Grid]) -> Iterator[float]:
    """Score grids into `sample.memo` with one search for all, yielding the share that is done."""
    running = [_Run(sample, grid) for grid in dict.fromkeys(grids) if grid not in sample.memo]
    if not running:
        return
    usable = WIDTHS if sample.n <= SCORED_ROWS else WIDTHS[:-1]
    widths = sorted({min(width, sample.n - 1) for width in usable})
    omit, done = sample.scored, 0
    for width in widths:
        for run in running:
            run.admit(width)
        depth = max(sample.depth(run.grid.candidates[0], width) for run in running)
        for at, table in sample.search.tables(sample.X[omit.rows], width, omit, max(depth, 4)):
            for run in running:
                run.score(at, table)
            done += len(at) * width
            yield done / (len(omit.rows) * sum(widths))
        # Where rows repeat many times, a table reaches too few different ones to show a trend.
        shallow = omit.twins and 3 * width * len(sample.search.points.X) < WIDTHS[0] * sample.n
        for run in running:
            so_far = run.scores()
            go_on = shallow or run.grid.local or _near_edge(so_far, sample.n, width)
            if width == widths[-1] or not go_on:
                sample.memo[run.grid] = so_far
        running = [run for run in running if run.grid not in sample.memo]
        if not running:
            return


def _near_edge(scores: Scores, n: int, width: int) -> bool:
    """Whether a candidate that needs most of the table is within 1% of the best."""
    wide = [3 * each.ranks(n, TUNING_TAIL) > 2 * width for each in scores.candidates]
    return not any(wide) or bool(scores.errors[wide].min() <= 1.01 * scores.errors[scores.best])


class _Run:
    """The residuals of one grid so far, as the table widens."""

    def __init__(self, sample: Sample, grid: Grid) -> None:
        self.sample, self.grid = sample, grid
        omit = sample.scored
        self.observed = np.stack([y.y[omit.rows] for y in sample.centered], axis=1)
        self.scored: list[Smoother] = []
        self.everywhere: list[Smoother] = []
        self.nearby: list[Smoother] = []
        self.predicted = np.empty((len(omit.rows), 0, len(sample.centered)))

    def admit(self, width: int) -> None:
        """Make room for the candidates that a table of this width is the first to serve."""
        scored, n = set(self.scored), self.sample.n
        waiting = [each for each in self.grid.candidates if each not in scored]
        self.everywhere = [each for each in waiting if each.is_global(n)]
        self.nearby = [
            each
            for each in waiting
            if not each.is_global(n) and each.ranks(n - 1, TUNING_TAIL) <= width
        ]
        new = self.everywhere + self.nearby
        self.scored += new
        rows, responses = self.observed.shape
        self.predicted = np.hstack([self.predicted, np.empty((rows, len(new), responses))])

    def score(self, at: Ints, table: NeighborTable) -> None:
        """Predict the scored rows `at`, whose neighbors are in `table`, with the new candidates."""
        sample, nearby = self.sample, self.nearby
        first = len(self.scored) - len(nearby)
        for column, each in enumerate(self.everywhere, first - len(self.everywhere)):
            for part, fit in sample.fits(each, table.queries, sample.scored[at]):
                estimates = [fit.estimate(y) for y in sample.centered]
                self.predicted[at[part], column] = np.transpose(estimates)
        for j, y in enumerate(sample.centered if nearby else []):
            self.predicted[at, first:, j] = nearby[0].predict_each(nearby, table, y)

    def scores(self) -> Scores:
        column = {each: j for j, each in enumerate(self.scored)}
        candidates = [each for each in self.grid.candidates if each in column]
        predicted = self.predicted[:, [column[each] for each in candidates]]
        return Scores(self.sample, candidates, self.observed[:, None] - predicted)
