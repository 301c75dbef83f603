"""What every estimator can do. Each kind adds only its parameters and its smoother."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any, ClassVar, Literal, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from neighborlab.arrays import Floats, Ints, blocks, lengths
from neighborlab.estimators import intervals, tuning
from neighborlab.estimators.conventions import Conventions
from neighborlab.estimators.model import Model
from neighborlab.estimators.sample import Sample
from neighborlab.estimators.smoothers import Smoother
from neighborlab.search import Omit
from neighborlab.validation import as_features, as_level, as_responses

Tuning = Literal["auto", "local"]


class Explanation(NamedTuple):
    """The training rows behind a prediction, nearest first: it is Σ weights·y[rows]."""

    rows: Ints
    distances: Floats
    weights: Floats


def explanation(sample: Sample, query: Floats, weights: Floats) -> Explanation:
    """Keep, of a weight for every training row, those that aren't zero."""
    rows = np.flatnonzero(weights)
    distances = lengths((sample.X[rows] - query) / sample.search.metric.scale)
    order = np.argsort(distances, kind="stable")
    return Explanation(rows[order], distances[order], weights[rows[order]])


class NeighborRegressor(Conventions, ABC):
    """A regressor whose every prediction is a weighted sum of the training responses.

    Queries X have shape (queries, features). Results have shape (queries,), or
    (queries, responses) if y had a column for each of several responses.

    After tuning, `candidates_` holds the values that were tried, in rising order, and
    `loo_errors_` the mean squared leave-one-out error of each.
    """

    standardize: bool
    _parameters: ClassVar[tuple[str, ...]]

    @abstractmethod
    def _smoother(self, sample: Sample) -> Smoother:
        """The smoother that the parameters ask for, checked against the sample."""

    @abstractmethod
    def _candidates(self, sample: Sample) -> list[Smoother]:
        """The smoothers that tuning chooses among."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Keep a copy of X (n, features) and y (n,) or (n, responses), and tune if asked to."""
        for _ in fit_together([self], X, y):
            pass
        return self

    def predict(self, X: ArrayLike) -> Floats:
        """The estimate of the mean response at each query.

        >>> from neighborlab import KNNRegressor
        >>> KNNRegressor(2).fit([[0], [1], [5]], [2, 4, 9]).predict([[0], [4]])
        array([3. , 6.5])
        """
        Q = self._queries(X)
        return self._shaped(self._model.predict(Q))

    def loo_predict(self) -> Floats:
        """Predict each training row from all the others. Shape (n,) or (n, responses).

        >>> from neighborlab import KNNRegressor
        >>> KNNRegressor(1).fit([[0], [1], [5]], [2, 4, 9]).loo_predict()
        array([4., 2., 4.])
        """
        self._check_fitted()
        sample = self._with_others().sample
        return self._shaped(self._model.predict(sample.X, Omit(np.arange(sample.n))))

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """R², averaged over the responses."""
        Q = self._queries(X)
        if not len(Q):
            raise ValueError("R² needs at least one row, but X has none.")
        predicted = self._model.predict(Q)
        observed = as_responses(y, len(Q)).reshape(len(Q), -1)
        if observed.shape != predicted.shape:
            raise ValueError(
                f"y has {observed.shape[1]} responses, but the fit had {predicted.shape[1]}."
            )
        error, spread = ((observed - predicted) ** 2).mean(axis=0), observed.var(axis=0)
        # A constant response scores 1 if it is met and otherwise 0, whatever rounding adds.
        varies = (np.ptp(observed, axis=0) > 0) & (spread > 0)
        missed = np.sqrt(error) > 1e-12 * np.abs(observed[0])
        return float(np.mean(1 - np.divide(error, spread, out=1.0 * missed, where=varies)))

    def standard_error(self, X: ArrayLike) -> Floats:
        """How much each prediction would vary from one sample to the next.

        >>> from neighborlab import KNNRegressor
        >>> KNNRegressor(2).fit([[0], [1], [5]], [2, 4, 9]).standard_error([[0]])
        array([1.])
        """
        Q = self._queries(X)
        return self._shaped(intervals.standard_error(self._with_others(), Q)[1])

    def confidence_interval(
        self, X: ArrayLike, level: float = 0.95, *, bias_aware: bool = True
    ) -> tuple[Floats, Floats]:
        """Lower and upper limits for the mean response at each query, taken one at a time.

        `bias_aware=False` gives the estimate ± z standard errors, which ignores smoothing bias
        and so covers less often than `level`.

        >>> from neighborlab import KNNRegressor
        >>> model = KNNRegressor(2).fit([[0], [1], [5]], [2, 4, 9])
        >>> np.round(model.confidence_interval([[0]], bias_aware=False), 2).tolist()
        [[1.04], [4.96]]
        """
        Q, model, level = self._queries(X), self._with_others(), as_level(level)
        if bias_aware:
            lower, upper = intervals.confidence_interval(model, Q, level)
        else:
            value, error = intervals.standard_error(model, Q)
            margin = intervals.normal_quantile(level) * error
            lower, upper = value - margin, value + margin
        return self._shaped(lower), self._shaped(upper)

    def prediction_interval(self, X: ArrayLike, level: float = 0.95) -> tuple[Floats, Floats]:
        """Lower and upper limits for a new observation at each query.

        >>> from neighborlab import KNNRegressor
        >>> model = KNNRegressor(1).fit(np.arange(100)[:, None], np.arange(100) % 2)
        >>> np.round(model.prediction_interval([[40]]), 2).tolist()
        [[-1.0], [1.0]]
        """
        Q = self._queries(X)
        margin = intervals.prediction_margin(self._with_others(), Q, as_level(level))
        value = self._model.predict(Q)
        return self._shaped(value - margin), self._shaped(value + margin)

    def chosen(self, X: ArrayLike) -> Ints:
        """The k, s or (s1, s2) in use at each query. Only "local" tuning makes them differ.

        >>> from neighborlab import KNNRegressor
        >>> KNNRegressor("auto").fit([[0], [1], [8], [9]], [2, 2, 7, 7]).chosen([[3]]).tolist()
        [1]
        """
        Q = self._queries(X)
        values = np.empty((len(Q), *np.shape(self._model.smoother.value)), dtype=np.intp)
        for smoother, at in self._model.smoothers(Q):
            values[at] = smoother.value
        return values

    def linear_weights(self, X: ArrayLike) -> Floats:
        """The weight l on each training row, so that predictions are l @ y. Shape (queries, n).

        >>> from neighborlab import KNNRegressor
        >>> KNNRegressor(2).fit([[0], [1], [5]], [2, 4, 9]).linear_weights([[4]])
        array([[0. , 0.5, 0.5]])
        """
        Q = self._queries(X)
        return self._model.evaluate(lambda fit: fit.by_row(), (self._model.sample.n,), Q)

    def explain(self, X: ArrayLike) -> list[Explanation]:
        """For each query, the rows that carry weight, with their distances and weights.

        >>> from neighborlab import KNNRegressor
        >>> (why,) = KNNRegressor(2).fit([[0], [1], [5]], [2, 4, 9]).explain([[4]])
        >>> why.rows.tolist(), why.distances.tolist(), why.weights.tolist()
        ([2, 1], [1.0, 3.0], [0.5, 0.5])
        """
        Q, sample, explanations = self._queries(X), self._model.sample, []
        for at in blocks(len(Q), sample.n):
            weights = self.linear_weights(Q[at])
            explanations += [
                explanation(sample, *pair) for pair in zip(Q[at], weights, strict=True)
            ]
        return explanations

    def jackknife_estimates(self, X: ArrayLike) -> Floats:
        """Each query's prediction without each training row in turn. Shape (queries, n).

        >>> from neighborlab import KNNRegressor
        >>> KNNRegressor(1).fit([[0], [1], [5]], [2, 4, 9]).jackknife_estimates([[0]])
        array([[4., 2., 2.]])
        """
        Q, model = self._queries(X), self._with_others()
        estimates = np.empty((len(Q), *model.sample.responses.y.shape))
        for smoother, at in model.smoothers(Q):
            for place in at:
                estimates[place] = model.without_each_row(smoother, Q[place])
        return self._shaped(estimates)

    def _setting(self, sample: Sample) -> Smoother | tuning.Grid:
        if self.standardize not in (True, False):
            raise ValueError(f"standardize must be True or False, not {self.standardize!r}.")
        name = self._parameters[0]
        value = getattr(self, name)
        if not isinstance(value, str):
            return self._smoother(sample)
        if value not in ("auto", "local"):
            raise ValueError(f'{name} = {value!r} is unknown. Use "auto", "local" or numbers.')
        if sample.n < 2:
            raise ValueError(f'{name} = "{value}" needs at least 2 rows, but there is 1 sample.')
        return tuning.Grid(tuple(self._candidates(sample)), local=value == "local")

    def _adopt(self, model: Model, X: ArrayLike, single_response: bool) -> None:
        self._forget_fit()
        self._model, self._single_response = model, single_response
        self._note_features(X, model.sample.X.shape[1])
        setattr(self, f"{self._parameters[0]}_", model.smoother.value)
        if model.scores is not None:
            values: list[Any] = [each.value for each in model.scores.candidates]
            order = sorted(range(len(values)), key=values.__getitem__)
            self.candidates_: Ints = np.array(values, dtype=np.intp)[order]
            self.loo_errors_: Floats = model.scores.errors[order]

    def _with_others(self) -> Model:
        """The model, if it has rows to spare for judging its errors."""
        if self._model.sample.n < 2:
            raise ValueError("Leave-one-out and intervals need at least 2 training rows, not 1.")
        return self._model

    def _shaped(self, by_response: Floats) -> Floats:
        return by_response[..., 0] if self._single_response else by_response


def fit_together(
    estimators: Sequence[NeighborRegressor], X: ArrayLike, y: ArrayLike
) -> Iterator[float]:
    """Fit several estimators to the same data, sharing one copy of it and one search.

    The work happens in short steps as you iterate, each yielding the share that is done, so a
    caller can show progress or stop. The estimators are fitted when the iteration ends.

    >>> from neighborlab import BNNRegressor, KNNRegressor
    >>> models = [KNNRegressor("auto"), BNNRegressor()]
    >>> for done in fit_together(models, [[0], [1], [2], [3]], [0, 0, 5, 5]):
    ...     print(f"{done:.0%}")
    100%
    >>> models[0].n_neighbors_
    1
    """
    if len({bool(estimator.standardize) for estimator in estimators}) != 1:
        raise ValueError("Estimators that are fitted together need the same `standardize`.")
    features = as_features(X).copy()
    responses = as_responses(y, len(features)).copy()
    sample = Sample(features, responses.reshape(len(features), -1), estimators[0].standardize)
    settings = [estimator._setting(sample) for estimator in estimators]
    yield from tuning.score(sample, [each for each in settings if isinstance(each, tuning.Grid)])
    for estimator, setting in zip(estimators, settings, strict=True):
        estimator._adopt(Model(sample, setting), X, responses.ndim == 1)
