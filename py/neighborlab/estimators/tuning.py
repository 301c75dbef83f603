"""Leave-one-out residuals of every candidate k or s, from one table of the training rows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from neighborlab.arrays import Floats, Ints
from neighborlab.estimators.sample import SCORED_ROWS, Sample
from neighborlab.estimators.smoothers import TUNING_TAIL, Smoother
from neighborlab.neighbors import NeighborTable

# The table starts narrow and widens while that may help.
NARROW, MEDIUM, WIDE, WIDEST = WIDTHS = (128, 384, 1024, 4096)


@dataclass(frozen=True)
class Grid:
    """Candidates of one kind, smoothest first. A `local` grid is not cut short."""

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
    widths = sorted({min(width, sample.n - 1) for width in WIDTHS})
    # The widest table is seldom needed, so it doesn't get its true share of the progress.
    shares = [min(width, WIDE) for width in widths]
    omit, done = sample.scored, 0
    for width, share in zip(widths, shares, strict=True):
        optional = width == MEDIUM < widths[-1]
        active = [run for run in running if not (optional and run.needs_a_wide_table())]
        if not active:
            done += len(omit.rows) * share
            continue
        for run in active:
            run.admit(width)
        depth = max(sample.depth(run.grid.candidates[0], width) for run in active)
        for at, table in sample.search.tables(sample.X[omit.rows], width, omit, max(depth, 4)):
            for run in active:
                run.score(at, table)
            done += len(at) * share
            yield done / (len(omit.rows) * sum(shares))
        for run in active:
            if width == widths[-1] or not run.may_gain_past(width):
                sample.memo[run.grid] = run.scores()
        running = [run for run in running if run.grid not in sample.memo]
        if not running:
            return


class _Run:
    """The residuals of one grid so far, as the table widens."""

    def __init__(self, sample: Sample, grid: Grid) -> None:
        self.sample, self.grid = sample, grid
        omit = sample.scored
        self.observed = np.stack([y.y[omit.rows] for y in sample.centered], axis=1)
        self.scored: list[Smoother] = []
        self.everywhere: list[Smoother] = []
        self.nearby: list[Smoother] = []
        self._scores: Scores | None = None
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
        self._scores = None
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
        self._scores = self._scores or self._gather()
        return self._scores

    def _gather(self) -> Scores:
        column = {each: j for j, each in enumerate(self.scored)}
        candidates = [each for each in self.grid.candidates if each in column]
        predicted = self.predicted[:, [column[each] for each in candidates]]
        return Scores(self.sample, candidates, self.observed[:, None] - predicted)

    def needs_a_wide_table(self) -> bool:
        """Whether, after the narrow table, a medium one would only be work done twice."""
        scores = self.scores()
        reach = scores.candidates[scores.best].ranks(self.sample.n, TUNING_TAIL)
        return self.grid.local or reach > 0.75 * NARROW

    def may_gain_past(self, width: int) -> bool:
        """Whether candidates that need more than `width` ranks are worth scoring."""
        sample, scores = self.sample, self.scores()
        reach = np.array([each.ranks(sample.n, TUNING_TAIL) for each in scores.candidates])
        best = scores.errors[scores.best]
        if width >= WIDE and sample.n > SCORED_ROWS:
            # Costly, so only for an average whose error still falls fast, as two-scale's can.
            halfway = scores.errors[2 * reach <= width].min(initial=np.inf)
            return scores.candidates[0].degree == 0 and bool(halfway > 1.05 * best)
        # Where rows repeat many times, a table reaches too few different ones to show a trend.
        points = len(sample.search.points.X)
        shallow = sample.scored.twins and 3 * width * points < NARROW * sample.n
        near_edge = scores.errors[3 * reach > 2 * width]
        if shallow or self.grid.local or not len(near_edge):
            return True
        return bool(near_edge.min() <= 1.01 * best)
