"""Each answer, worked out again from the figure's saved sample without the exercise's own code."""

import re
from itertools import combinations

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsRegressor

from catalog import render
from library.reference import binomial_weights
from neighborlab import BNNRegressor, LocalLinearRegressor, exercises
from neighborlab.figures.dimensions import error_queries, wide_sample
from neighborlab.figures.uneven_noise import uneven_sample

SEEDS = pytest.mark.parametrize("seed", [2026, 77, 2**32 - 1])


class Student:
    def __init__(self, lesson, name, seed):
        self.key = lesson, name, seed
        posed = exercises.pose(*self.key)
        self.given, self.then = posed["settings"], exercises.solve(*self.key)["settings"]
        self.question = posed["question"]
        self.figure = exercises.load(lesson)[name].figure
        *features, self.y = render(self.figure, **self.given)["sample"].values()
        self.X = np.column_stack(features)

    def is_right(self, answer):
        return exercises.check(*self.key, answer)["right"]

    def types(self, number, digits=2):
        """Whether the number is accepted, and its near neighbors are not."""
        typed = [f"{number + off * 10**-digits:.{digits}f}" for off in (-3, 0, 3)]
        return [self.is_right(text) for text in typed] == [False, True, False]


def knn(X, y, Q, k, weights="uniform"):
    return KNeighborsRegressor(k, weights=weights, algorithm="brute").fit(X, y).predict(Q)


def bnn(X, y, x, s):
    return binomial_weights(len(y), s) @ y[np.argsort(abs(X[:, 0] - x))]


def two_scale(X, y, x, s1, s2):
    return np.polyfit([s1**-2, s2**-2], [bnn(X, y, x, s1), bnn(X, y, x, s2)], 1)[1]


def wave(x):
    return 0.75 * np.sin(2 * np.pi * x) + 0.4 * x


@SEEDS
def test_knn(seed):
    me = Student("knn", "widen", seed)
    query = [[me.given["qx"], me.given["qz"]]]
    change = (knn(me.X, me.y, query, 60) - knn(me.X, me.y, query, 3))[0]
    assert me.is_right("rise" if change > 0.3 else "fall" if change < -0.3 else "stay")

    me = Student("knn", "best-k", seed)
    grid = np.array([(x, z) for x in np.linspace(-3, 3, 12) for z in np.linspace(-3, 3, 12)])
    ranked = me.y[np.linalg.norm(grid[:, None] - me.X, axis=2).argsort(axis=1)]
    truth = np.sin(grid[:, 0]) + 0.6 * np.cos(grid[:, 1])
    rmse = {k: round(np.mean((ranked[:, :k].mean(1) - truth) ** 2) ** 0.5, 3) for k in range(1, 31)}
    assert {k: me.is_right({"k": k}) for k in rmse} == {
        k: error == min(rmse.values()) for k, error in rmse.items()
    }

    me = Student("knn", "weigh", seed)
    assert me.types(knn(me.X, me.y, [[me.given["qx"], me.given["qz"]]], 3, "distance")[0])
    numbers = np.array(re.findall(r"-?\d\.\d\d", me.question.replace("−", "-")), dtype=float)
    assert me.types(np.average(numbers[:3], weights=1 / numbers[3:]))


@SEEDS
def test_bagging(seed):
    me = Student("bagging", "gap", seed)
    for settings in (me.given, me.then):
        assert f"{abs(me.X - settings['x']).min():.3f} away" in me.question
        weight = render("subsample", **settings)["picture"]["weights"][0]
        assert weight == pytest.approx(settings["s"] / 24)
    assert me.is_right("same")

    me = Student("bagging", "count", seed)
    winners = [min(rows) for rows in combinations(range(1, me.then["n"] + 1), me.then["s"])]
    assert me.is_right(f"{winners.count(me.then['rank'])}/{len(winners)}")
    assert me.types(winners.count(me.then["rank"]) / len(winners), digits=3)

    me = Student("bagging", "best-s", seed)
    x = me.given["x"]
    misses = {s: abs(bnn(me.X, me.y, x, s) - wave(x)) for s in range(1, 25)}
    for s, miss in misses.items():
        assert me.is_right({"s": s}) == (miss <= min(misses.values()) + 0.002)


@SEEDS
def test_bias_and_variance(seed):
    me = Student("bias-variance", "double-noise", seed)
    k, x, sigma = (me.given[name] for name in ("k", "x", "sigma"))
    bias = knn(me.X, wave(me.X[:, 0]), [[x]], k)[0] - wave(x)
    assert f"bias² {bias**2:.4f} and variance {sigma**2 / k:.4f}" in me.question
    after = render("bias-variance", **me.then)["readouts"]
    assert (after["bias2"], after["variance"]) == pytest.approx((bias**2, 4 * sigma**2 / k))
    assert me.is_right("four")

    me = Student("bias-variance", "leave-out", seed)
    row = np.argsort(me.X[:, 0])[me.given["point"] - 1]
    left_out = knn(np.delete(me.X, row, 0), np.delete(me.y, row), me.X[[row]], me.then["k"])[0]
    assert me.types(left_out)
    assert render("leave-one-out", **me.then)["picture"]["left_out"] == pytest.approx(left_out)

    me = Student("bias-variance", "unseen", seed)
    x = me.given["x"]
    for row, height in [(row, height) for row in range(len(me.y)) for height in (-1, 1)]:
        y = np.where(np.arange(len(me.y)) == row, height, me.y)
        points = "v1" + "".join(
            f"_{100 * a:.0f},{100 * b:.0f}" for (a,), b in zip(me.X, y, strict=True)
        )
        unseen = row not in np.argsort(abs(me.X[:, 0] - x))[:3]
        moved = abs(bnn(me.X, y, x, 4) - bnn(me.X, me.y, x, 4))
        assert me.is_right({"points": points}) == (unseen and moved >= 0.0995)


@SEEDS
def test_two_scale(seed):
    me = Student("two-scale", "close-scales", seed)
    assert np.polyfit([me.then["s1"] ** -2, me.then["s2"] ** -2], [1, 0], 1)[1] < -3
    assert me.is_right("large")

    me = Student("two-scale", "extrapolate", seed)
    assert me.types(two_scale(me.X, me.y, me.then["x"], me.then["s1"], me.then["s2"]))

    me = Student("two-scale", "leave-range", seed)
    for x in (me.then["x"], 0.03, 0.27, 0.71):
        for s1, s2 in [(20, 24), (23, 24), (2, 3), (8, 16)]:
            inside = me.y.min() <= two_scale(me.X, me.y, x, s1, s2) <= me.y.max()
            assert me.is_right({"x": x, "s1": s1, "s2": s2}) != inside

    me = Student("two-scale", "assumption", seed)
    d, after = me.given["d"], render("bias-slopes", **me.then)["readouts"]
    theory = -1 / d if me.then.get("shape") == "kink" else -2 / (d + 1)
    assert (after["bnn-slope"], after["two-scale-slope"]) == pytest.approx((theory,) * 2, abs=0.04)
    assert me.is_right("equal")


@SEEDS
def test_edges_and_units(seed):
    me = Student("limits", "edge-bias", seed)
    assert me.types(bnn(me.X, me.y, me.then["x"], me.then["s"]) - (1.5 * me.then["x"] - 0.55))

    me = Student("limits", "units", seed)
    in_km = me.X / [1, 1000]
    nearest = np.linalg.norm(in_km - [me.given["area"], me.given["commute"]], axis=1).argsort()[:8]
    area, commute = np.ptp(in_km[nearest], axis=0) / [100, 10]
    assert commute > 2.5 * area
    assert me.is_right("area")


def test_many_features():
    me = Student("limits", "features", 2026)
    level, passed = float(re.search(r"passes (0\.\d+)", me.question)[1]), False
    for d in range(1, 9):
        Q = error_queries(2026, d, "unrelated")
        misses = knn(*wide_sample(2026, 200, d, "unrelated"), Q, 10) - wave(Q[:, 0])
        passes = np.mean(misses**2) ** 0.5 > level
        assert me.is_right({"d": d}) == (passes and not passed)
        passed |= passes
    assert passed


@SEEDS
def test_jackknife(seed):
    me = Student("uncertainty", "one-row", seed)
    x, s = me.given["x"], me.given["s"]
    refits = [bnn(np.delete(me.X, j, 0), np.delete(me.y, j), x, s) for j in range(24)]
    squares = (np.array(refits) - bnn(me.X, me.y, x, s)) ** 2
    assert me.types(squares[np.argsort(abs(me.X[:, 0] - x))[me.given["rank"] - 1]] / squares.sum())


def test_bands_and_coverage():
    me = Student("uncertainty", "more-rows", 2026)
    query, widths = [[me.given["x"]]], []
    for n in (100, 1000):
        model = LocalLinearRegressor().fit(*uneven_sample(2026, n))
        widths.append(
            [np.ptp(model.confidence_interval(query)), np.ptp(model.prediction_interval(query))]
        )
    mean, new = np.divide(widths[1], widths[0])
    assert mean < 0.6 < 0.8 < new
    assert me.is_right("mean")

    me = Student("uncertainty", "coverage", 2026)
    x, lead = np.array([0, 0.03, 0.25, 0.5, 0.75, 1]), 0
    for draw in range(1, 21):
        model = BNNRegressor().fit(*uneven_sample(2026, 100, draw))
        for sign in (-1, 1):
            lower, upper = model.confidence_interval(x[:, None], bias_aware=sign > 0)
            lead += sign * ((lower <= wave(x)) & (wave(x) <= upper))
    assert [me.is_right({"x": place}) for place in x] == list(lead >= 4)


def test_the_plans_claims():
    quiet, noisy = (render("knn", sigma=sigma)["picture"]["neighbors"] for sigma in (0.3, 1))
    assert list(quiet) == list(noisy)
    flat = render("knn", k=100, fitted=1)
    assert flat["picture"]["fitted"] == pytest.approx(flat["sample"]["y"].mean())
    assert render("leave-one-out", k=1)["readouts"]["training"] == 0
    assert render("subsample")["picture"]["weights"][0] == 0.25
    assert render("rank-weights")["values"]["rank"] == 3
    picture = render("two-scale")["picture"]
    assert max(*picture["wide"], *picture["narrow"]) < max(picture["truth"])
    beyond = render("two-scale", x=0.15, s1=20, s2=24)
    assert beyond["readouts"]["prediction"] > beyond["sample"]["y"].max()
