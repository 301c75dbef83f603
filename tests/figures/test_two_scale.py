"""The two-scale lesson's evidence: its closed forms against simulation, and what its text says."""

import itertools
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from catalog import render
from neighborlab import bnn_weights, two_scale_weights
from neighborlab.figures.hill import Hill, weight_product

HILLS = list(itertools.product((1, 2, 4, 8), ("smooth", "kink"), ("inside", "edge", "sparse")))


def slopes(**asked):
    shown = render("bias-slopes", **asked)["readouts"]
    return shown["bnn-slope"], shown["two-scale-slope"]


def errors(**asked):
    return render("bias-slopes", **asked)["picture"]["errors"]


def by_rejection(d, design, rows):
    """Features as the text describes them, by a route that shares nothing with the figure's."""
    random = np.random.default_rng(d)
    X = random.uniform(-1, 1, (6 * rows, d))
    r = np.linalg.norm(X, axis=1)
    keep = {"inside": True, "edge": X[:, 0] >= 0, "sparse": random.uniform(size=len(r)) < r}
    return X[(r <= 1) & keep[design]][:rows]


def ranked_heights(X, shape, n):
    """μ at the rows of many samples of n, each nearest first."""
    r = np.linalg.norm(X, axis=1)
    heights = (1 - (r**2 if shape == "smooth" else r)) ** 2 - X[:, 0] / 2
    return np.take_along_axis(heights.reshape(-1, n), r.reshape(-1, n).argsort(axis=1), axis=1)


@pytest.mark.parametrize("design", ["inside", "edge", "sparse"])
@pytest.mark.parametrize(("d", "shape"), [(1, "smooth"), (2, "kink"), (3, "smooth")])
def test_the_bias_is_the_mean_miss_over_random_samples(d, shape, design):
    n, s = 20, 8
    shown = render("bias-slopes", n=n, s=s, d=d, shape=shape, design=design)["readouts"]
    weights = {"bnn-bias": bnn_weights(n, s), "two-scale-bias": two_scale_weights(n, 4, s, d)}
    for X in (by_rejection(d, design, 2500 * n), Hill(d, shape, design).sample(1, 2500 * n)[0]):
        heights = ranked_heights(X, shape, n)
        for name, by_rank in weights.items():
            misses = heights @ by_rank - 1
            assert shown[name] == pytest.approx(misses.mean(), abs=4 * misses.std() / 50)


def test_the_bias_is_the_product_formula_of_the_text():
    def moment(p, s):
        return np.prod([Fraction(j) / (j + Fraction(p, 3)) for j in range(1, s + 1)])

    exact = float(moment(4, 100) - 2 * moment(2, 100))
    assert render("bias-slopes", d=3, s=100)["readouts"]["bnn-bias"] == pytest.approx(exact, 1e-10)


@given(st.lists(st.integers(1, 12) | st.integers(1, 3000), min_size=3, max_size=3).map(sorted))
def test_the_series_is_the_sum_over_the_librarys_weights(sizes):
    s, t, n = sizes
    series = weight_product(n, np.array([s]), np.array([t]))[0]
    assert series == pytest.approx(bnn_weights(n, s) @ bnn_weights(n, t), rel=1e-11)


@pytest.mark.parametrize(("d", "shape", "design"), HILLS)
def test_the_rmse_is_within_seven_percent_of_the_whole(d, shape, design):
    n, hill = 100, Hill(d, shape, design)
    heights = ranked_heights(hill.sample(0, 500 * n)[0], shape, n)
    for s in (2, 12, 30, 100):
        weights = np.array([bnn_weights(n, s), two_scale_weights(n, s // 2, s, d)])
        bias = np.ravel(hill.bias(np.array([s])))
        whole = bias**2 + (heights @ weights.T).var(axis=0) + 0.25 * (weights**2).sum(axis=1)
        ratio = np.sqrt(whole) / np.ravel(hill.error(n, np.array([s])))
        assert ((ratio > 1) & (ratio < 1.07)).all()


@pytest.mark.parametrize(
    ("asked", "theory", "within"),
    [
        ({"s": 1000}, ["−1", "−2"], 0.005),
        ({"s": 1000, "d": 4}, ["−1/2", "−1"], 0.02),
        ({"s": 400, "d": 1}, ["−2", "−3"], 0.01),
        ({"s": 1000, "shape": "kink"}, ["−1/2", "−1/2"], 0.01),
        ({"s": 10_000, "n": 10_000, "design": "edge"}, ["−1/2", "−1/2"], 0.03),
        ({"s": 1000, "design": "sparse"}, ["−2/3", "−2/3"], 0.01),
    ],
)
def test_the_slopes_are_the_theorys(asked, theory, within):
    frame = render("bias-slopes", **asked)
    assert frame["picture"]["slopes"] == theory
    expected = [float(Fraction(slope.replace("−", "-"))) for slope in theory]
    assert slopes(**asked) == pytest.approx(expected, abs=within)
    assert frame["readouts"]["bnn-bias"] < frame["readouts"]["two-scale-bias"] < 0


def test_more_rows_leave_the_bias_and_move_the_valley_down_and_right():
    few, many = (render("bias-slopes", n=n) for n in (1000, 10_000))
    assert few["readouts"] == many["readouts"]
    before, after = few["picture"]["error"], many["picture"]["error"]
    assert (after.min(axis=1) < before.min(axis=1)).all()
    assert (after.argmin(axis=1) > before.argmin(axis=1)).all()


def test_two_scale_is_noisier_at_one_s_and_wins_at_a_smaller_one():
    noise = Hill(2, "smooth", "inside").variance(1000, np.arange(2, 1001, 2))
    assert (noise.two_scale > noise.bnn).all()
    assert errors(s=200)[1] > errors(s=200)[0]
    assert errors(s=12)[1] < render("bias-slopes")["picture"]["error"][0].min()


@pytest.mark.parametrize("asked", [{}, {"d": 5, "design": "edge"}, {"d": 1, "shape": "kink"}])
def test_the_best_scale_is_all_but_the_best_of_every_even_one(asked):
    shown = render("best-scale", logn=3, **asked)["readouts"]
    hill = Hill(**{"d": 2, "shape": "smooth", "design": "inside"} | asked)
    for name, every in zip(
        ["bnn", "two-scale"], hill.error(1000, np.arange(2, 1001, 2)), strict=True
    ):
        assert shown[f"{name}-rmse"] == pytest.approx(every.min(), rel=1e-3)
        assert shown[f"{name}-s"] == pytest.approx(2 * every.argmin() + 2, rel=0.05)


@pytest.mark.parametrize(
    ("asked", "rates"), [({}, (1, 2)), ({"shape": "kink"}, (0.5, 0.5)), ({"d": 4}, (0.5, 1))]
)
def test_the_best_scale_and_its_error_follow_the_formulas(asked, rates):
    shown = render("best-scale", **asked)["picture"]["slopes"]
    for name, beta in zip(["bnn", "two_scale"], rates, strict=True):
        assert shown[name]["scale"] == pytest.approx(1 / (2 * beta + 1), abs=0.015)
        assert shown[name]["error"] == pytest.approx(-beta / (2 * beta + 1), abs=0.005)


def test_the_gain_builds_slowly():
    shown = [render("best-scale", logn=logn)["readouts"] for logn in (2, 6)]
    assert [round(r["two-scale-rmse"] / r["bnn-rmse"], 2) for r in shown] == [0.84, 0.49]


def test_only_a_power_between_zero_and_one_keeps_the_error_falling():
    powers = (0, 0.1, 0.25, 0.33, 0.4, 0.9, 1)
    ends = [render("best-scale", growth=p)["picture"]["slopes"]["rule"]["error"] for p in powers]
    assert [ends[0], ends[-1]] == pytest.approx([0, 0], abs=0.001)
    assert max(ends[1:-1]) < -0.04
    assert min(ends) == ends[3] == pytest.approx(-1 / 3, abs=0.005)


def test_the_rows_needed_to_halve_the_error():
    two, eight = (render("best-scale", d=d)["picture"]["slopes"]["bnn"]["error"] for d in (2, 8))
    assert round(0.5 ** (1 / two)) == 8
    assert 64 < 0.5 ** (1 / eight) < 80


def test_links_keep_the_example_sample():
    last = {name: column[-1] for name, column in render("bias-slopes")["sample"].items()}
    assert last == pytest.approx(
        {"x1": -0.797976910211, "x2": -0.427175031129, "y": 0.404018489739}, abs=1e-11
    )


def test_with_many_features_the_lines_are_not_yet_parallel():
    bnn, two_scale = slopes(d=8, design="sparse", s=10_000, n=10_000)
    assert two_scale < bnn - 0.05
