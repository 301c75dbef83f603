"""A sample and the smoother to use on it: given, tuned, or tuned anew for each query."""

from collections.abc import Callable, Iterator
from functools import cached_property

import numpy as np

from neighborlab.arrays import Floats, Ints, blocks, positions_by_value
from neighborlab.estimators.sample import Fit, Sample
from neighborlab.estimators.smoothers import Smoother
from neighborlab.estimators.tuning import Grid, Scores, scores
from neighborlab.search import Omit

# "local" judges candidates on this share of the scored rows. Fewer make the choice too noisy.
LOCAL_SHARE = 1 / 5
LOCAL_LEAST_ROWS = 30
# How many nearby residuals show the size of the errors at a query.
ERROR_ROWS = 50


class Model:
    """Results have shape (queries, responses)."""

    def __init__(self, sample: Sample, setting: Smoother | Grid) -> None:
        self.sample = sample
        self.local = isinstance(setting, Grid) and setting.local
        self.scores: Scores | None = None
        if isinstance(setting, Grid):
            self.scores = scores(sample, setting)
            setting = self.scores.candidates[self.scores.best]
        self.smoother = setting

    def smoothers(self, Q: Floats, omit: Omit | None = None) -> Iterator[tuple[Smoother, Ints]]:
        """Each smoother in use, with the positions of the queries that use it."""
        if self.scores is None or not self.local:
            yield self.smoother, np.arange(len(Q))
            return
        for choice, at in positions_by_value(self._choose_locally(self.scores, Q, omit)):
            yield self.scores.candidates[choice], at

    def evaluate(
        self,
        quantity: Callable[[Fit], Floats],
        shape: tuple[int, ...],
        Q: Floats,
        omit: Omit | None = None,
        spare_ranks: int = 0,
    ) -> Floats:
        """Gather a quantity of the fit, which has this `shape` for each query."""
        result = np.empty((len(Q), *shape))
        for smoother, part in self.smoothers(Q, omit):
            queries = Q if len(part) == len(Q) else Q[part]
            for at, fit in self.sample.fits(smoother, queries, omit and omit[part], spare_ranks):
                result[part[at]] = quantity(fit)
        return result

    def predict(self, Q: Floats, omit: Omit | None = None) -> Floats:
        y = self.sample.responses
        return self.evaluate(lambda fit: fit.estimate(y), y.y.shape[1:], Q, omit)

    @cached_property
    def residuals(self) -> Floats:
        """The leave-one-out residuals of the scored rows."""
        omit = self.sample.scored
        X, y = self.sample.X[omit.rows], self.sample.responses.y[omit.rows]
        if self.scores is None:
            return y - self.predict(X, omit)
        choice = self._choose_locally(self.scores, X, omit) if self.local else self.scores.best
        return np.asarray(self.scores.residuals[np.arange(len(X)), choice])

    def typical_error(self, Q: Floats, omit: Omit | None = None) -> Floats:
        """The mean size of the residuals near each query; never quite zero, so it can divide."""
        sizes = np.abs(self.residuals)
        least = np.maximum(1e-3 * sizes.mean(axis=0), 1e-300)
        return np.asarray(self.sample.mean_nearby(sizes, ERROR_ROWS, Q, omit) + least)

    @cached_property
    def relative_errors(self) -> Floats:
        """The size of each residual over the typical size of the others near it, sorted."""
        omit = self.sample.scored
        typical = self.typical_error(self.sample.X[omit.rows], omit)
        return np.sort(np.abs(self.residuals) / typical, axis=0)

    def without_each_row(self, smoother: Smoother, query: Floats) -> Floats:
        """The n estimates at one query that each leave out one row."""
        sample, y = self.sample, self.sample.responses
        ranks = smoother.ranks(sample.n) + 1
        _, table = next(sample.search.tables(query[None], ranks))
        near = table.by_row(np.ones(table.index.shape))[0] > 0
        # Leaving out any row beyond the table gives the same estimate, so one stands for all.
        rows = np.concatenate([np.flatnonzero(near), np.flatnonzero(~near)[:1]])
        estimates = np.empty(y.y.shape)
        for at, table in sample.search.tables(
            np.tile(query, (len(rows), 1)), ranks, Omit(rows), sample.depth(smoother, ranks)
        ):
            estimates[rows[at]] = table.weighted_sum(smoother.weights(table), y)
        estimates[~near] = estimates[rows[-1]]
        return estimates

    def _choose_locally(self, scores: Scores, Q: Floats, omit: Omit | None) -> Ints:
        squared = scores.squared()
        k = max(LOCAL_LEAST_ROWS, round(LOCAL_SHARE * len(squared)))
        choices = np.empty(len(Q), dtype=np.intp)
        for at in blocks(len(Q), squared.shape[1]):
            choices[at] = scores.choose(
                self.sample.mean_nearby(squared, k, Q[at], omit and omit[at])
            )
        return choices
