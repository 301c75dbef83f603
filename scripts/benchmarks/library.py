"""The library against scikit-learn and plain NumPy. Times are for a fit and its predictions."""

import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from sklearn.ensemble import BaggingRegressor
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsRegressor

from benchmarks.report import Row, side_by_side
from neighborlab import (
    BNNRegressor,
    KNNRegressor,
    LocalLinearRegressor,
    TwoScaleRegressor,
    bnn_weights,
)
from neighborlab.arrays import Floats
from neighborlab.search.box_tree import BoxTree
from neighborlab.search.scan import Scan
from simulation.designs import SETTING_1, SETTING_1_POINT, SETTING_1_QUERIES

K = 10
LAYOUTS = ("uniform", "clustered", "tied")
FEW_FEATURES = [*product((200, 2000, 20_000, 1_000_000), (1, 3, 8)), (100_000, 2), (100_000, 5)]
MANY_FEATURES = [(200, 16), (20_000, 16), (20_000, 64), (1_000_000, 32)]


class Problem(NamedTuple):
    name: str
    X: Floats
    y: Floats
    Q: Floats

    def solve(self, model: Any) -> object:
        return model.fit(self.X, self.y).predict(self.Q)

    def times(self, *models: Any, seconds: float = 0.6) -> list[float]:
        return side_by_side(*(partial(self.solve, model) for model in models), seconds=seconds)


def problem(layout: str, n: int, d: int, queries: int) -> Problem:
    """Uniform rows, twenty tight clusters, or whole numbers from 0 to 9."""
    random, shape = np.random.default_rng(0), (n + queries, d)
    if layout == "uniform":
        rows = random.random(shape)
    elif layout == "clustered":
        rows = random.normal(0, 0.05, shape)
        rows += random.normal(size=(20, d))[random.integers(20, size=len(rows))]
    else:
        rows = random.integers(10, size=shape).astype(float)
    y = np.sin(rows[:n, 0] / rows[:, 0].std()) + random.normal(0, 0.3, n)
    return Problem(f"{layout} {n:,} × {d}, {queries:,} queries", rows[:n], y, rows[n:])


def measure() -> Iterator[Row]:
    for group in (knn, tuning, bagging, setting_1, numpy_search, scaling, memory):
        yield from group()


def knn() -> Iterator[Row]:
    """Against scikit-learn at its better `n_jobs`."""
    for sizes, most_queries, target in [(FEW_FEATURES, 10_000, 2), (MANY_FEATURES, 500, 0.5)]:
        for (n, d), layout in product(sorted(sizes), LAYOUTS):
            case = problem(layout, n, d, min(n, most_queries))
            peers = [KNeighborsRegressor(K, n_jobs=jobs) for jobs in (1, -1)]
            ours, *theirs = case.times(KNNRegressor(K), *peers)
            yield Row(f"k-NN, {case.name}", ours, min(theirs), target)


def tuning() -> Iterator[Row]:
    """Against k = 1…100 in five folds."""
    for layout, n in [("uniform", 200), ("clustered", 2000), ("tied", 2000)]:
        case, grid = problem(layout, n, 3, 200), {"n_neighbors": range(1, 101)}
        peers = [GridSearchCV(KNeighborsRegressor(), grid, n_jobs=jobs) for jobs in (1, -1)]
        (ours,), theirs = case.times(KNNRegressor("auto")), case.times(*peers)
        yield Row(f"Tuning k against GridSearchCV, {case.name}", ours, min(theirs), 20)


def bagging() -> Iterator[Row]:
    """Against 1,000 bags of 1-NN, and against the exact sum over a full sort."""
    for layout, n, s in [("uniform", 200, 20), ("tied", 2000, 100), ("clustered", 20_000, 1000)]:
        case = problem(layout, n, 3, min(n, 500))
        bags = partial(BaggingRegressor, KNeighborsRegressor(1), 1000, max_samples=s)
        peers = [bags(bootstrap=False, n_jobs=jobs) for jobs in (1, -1)]
        (ours,), theirs = case.times(BNNRegressor(s)), case.times(*peers)
        yield Row(f"BNN, s = {s:,}, against 1,000 bags, {case.name}", ours, min(theirs), 15)
    for layout, s in [*((layout, 1000) for layout in LAYOUTS), ("uniform", 5000)]:
        case = problem(layout, 20_000, 3, 500)
        times = side_by_side(partial(case.solve, BNNRegressor(s)), partial(_sort_all, case, s))
        yield Row(f"BNN, s = {s:,}, against a full sort, {case.name}", times[0], times[1], 5)


def _sort_all(case: Problem, s: int) -> None:
    weights, columns = bnn_weights(len(case.X), s), case.X.T.copy()
    for query in case.Q:
        case.y[np.argsort(((columns - query[:, None]) ** 2).sum(axis=0))] @ weights


def setting_1() -> Iterator[Row]:
    X, y = SETTING_1.draw(np.random.default_rng(0))
    Q = np.vstack([SETTING_1_POINT, SETTING_1_QUERIES])

    def job() -> object:
        model = TwoScaleRegressor("local").fit(X, y)
        return model.predict(Q), model.standard_error(Q)

    name = 'Setting 1, "local" with standard errors (R\'s tdnn, run separately: about 10 s)'
    yield Row(name, side_by_side(job)[0])


def numpy_search() -> Iterator[Row]:
    """The search that the browser uses, here in CPython, against blocked brute force."""
    for layout in ("uniform", "clustered"):
        case = problem(layout, 20_000, 2, 48 * 48)
        ours, theirs = side_by_side(*(partial(_search, kind, case) for kind in (BoxTree, Scan)))
        yield Row(f"NumPy search for 50 against brute force, {case.name}", ours, theirs, 5)


def _search(kind: type[BoxTree | Scan], case: Problem) -> object:
    return kind(case.X).nearest(case.Q, 50)


def scaling() -> Iterator[Row]:
    for layout in LAYOUTS:
        sizes = [(100_000, 10_000), (1_000_000, 10_000), (100_000, 100_000)]
        jobs = [partial(problem(layout, n, 3, m).solve, KNNRegressor(K)) for n, m in sizes]
        base, more_rows, more_queries = side_by_side(*jobs, seconds=2)
        for what, time in [("100,000 rows", more_rows), ("10,000 queries", more_queries)]:
            yield Row(f"k-NN, {layout}: time for ten times {what}", time / base, limit=13, unit="×")


def memory() -> Iterator[Row]:
    """Peak allocation less the model's copy of the data, and the predictions."""
    for model, case in [
        (KNNRegressor(K), partial(problem, "uniform", 1_000_000, 3, 1_000_000)),
        (KNNRegressor(K, standardize=True), partial(problem, "tied", 1_000_000, 8, 10_000)),
        (KNNRegressor(K, standardize=True), partial(problem, "uniform", 500_000, 64, 500)),
        (BNNRegressor(2), partial(problem, "uniform", 200_000, 3, 50)),
        (LocalLinearRegressor(), partial(problem, "clustered", 1_000_000, 3, 2000)),
    ]:
        name, X, y, Q = data = case()
        working = _peak_bytes(partial(data.solve, model)) - X.nbytes - y.nbytes - 8 * len(Q)
        kind = type(model).__name__ + (", standardized" if model.standardize else "")
        yield Row(f"Memory, {kind}, {name}", working / 1e6, limit=256, unit="MB")


def _peak_bytes(job: Callable[[], object]) -> int:
    """NumPy reports its arrays to `tracemalloc`. The nodes of SciPy's tree go uncounted."""
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak
