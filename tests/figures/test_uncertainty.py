"""The figures on bands, the jackknife and coverage, and what the lesson says about them."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from catalog import render
from figures import by_hand
from neighborlab import BNNRegressor, figures
from neighborlab.browser.wire import encode
from neighborlab.figures import coverage
from neighborlab.figures.uneven_noise import uneven_sample


def check(name, **asked):
    frame = render(name, **asked)
    expected = getattr(by_hand, name)(frame["sample"], **frame["values"])
    assert frame["readouts"] == pytest.approx(expected, abs=1e-8)
    return frame


def test_links_keep_their_samples():
    last_rows = [
        [column[-1] for column in render(name, **asked)["sample"].values()]
        for name, asked in [("bands", {}), ("coverage", {"experiments": 3, "shape": "cliff"})]
    ]
    assert np.array(last_rows) == pytest.approx(
        np.array([[0.4066666168912, 0.4814458592466], [0.08811517873697, 0.779327643416]]),
        rel=1e-11,
    )
    assert render("bands", fresh=True)["picture"]["fresh"]["y"][-1] == pytest.approx(0.7625922224)


def test_the_noise_is_normal_with_the_deviation_that_the_exact_chances_assume():
    X, y = uneven_sample(seed=1, n=20_000)
    noise = (y - by_hand.true_mean(X[:, 0])) / (0.15 + 0.2 * X[:, 0])
    assert stats.kstest(noise, "norm").pvalue > 0.01


@pytest.mark.parametrize("method", by_hand.REGRESSORS)
def test_bands_against_the_library_and_the_normal_law(method):
    check("bands", method=method, n=100, level=99, x=1)


def test_more_rows_narrow_the_band_for_the_mean_alone():
    few, many = (render("bands", n=n) for n in (100, 1000))
    shrunk = many["picture"]["mean"].width.mean() / few["picture"]["mean"].width.mean()
    assert shrunk == pytest.approx(1 / 3, abs=0.04)
    for picture in (few["picture"], many["picture"]):
        assert picture["floor"] == pytest.approx(2 * 1.96 * (0.15 + 0.2 * by_hand.GRID), rel=1e-4)
        assert picture["new"].width.mean() == pytest.approx(picture["floor"].mean(), rel=0.15)
    assert round(many["readouts"]["mean-catch"]) == 21


def test_the_band_for_new_points_follows_the_noise_and_catches_them():
    quiet, noisy = (render("bands", x=x)["readouts"]["new-width"] for x in (0.1, 0.9))
    assert noisy > 1.5 * quiet
    frame = check("bands", fresh=True)
    assert [round(frame["readouts"][f"{band}-catch"]) for band in ("new", "mean")] == [97, 39]
    fresh, band = frame["picture"]["fresh"], frame["picture"]["new"]
    assert list(fresh["outside"]) == list(fresh["y"].clip(band.lower, band.upper) != fresh["y"])
    assert (len(fresh["y"]), fresh["outside"].sum()) == (101, 3)


def test_a_canceled_fit_leaves_no_half_fitted_model_behind():
    job = figures.render("bands", {"n": 150, "seed": 4})
    next(job)
    job.close()
    check("bands", n=150, seed=4)


@given(st.integers(1, 24), st.integers(0, 100), st.integers(1, 23))
def test_the_jackknife_against_refits_and_the_closed_form(rank, step, s):
    frame = check("jackknife", rank=rank, x=step / 100, s=s)
    model = BNNRegressor(s).fit(np.c_[frame["sample"]["x"]], frame["sample"]["y"])
    closed_form = model.standard_error([[step / 100]])[0]
    assert frame["readouts"]["standard-error"] == pytest.approx(closed_form)


def test_near_rows_that_disagree_make_the_standard_error():
    picture = render("jackknife")["picture"]
    assert picture["changes"][[0, 23]] == pytest.approx([-0.079, 0.009], abs=0.0005)
    assert picture["running"][[2, 23]] == pytest.approx([0.102, 0.109], abs=0.0005)
    agreeing = render("jackknife", x=0.4)
    assert agreeing["table"]["y"][0] == pytest.approx(agreeing["readouts"]["estimate"], abs=0.02)
    assert abs(agreeing["readouts"]["change"]) < 0.005


def test_the_jackknife_does_not_see_the_bias_at_the_edge():
    readouts = render("jackknife", x=1)["readouts"]
    assert round((by_hand.true_mean(1) - readouts["estimate"]) / readouts["standard-error"]) == 5


@pytest.mark.parametrize("method", by_hand.REGRESSORS)
def test_coverage_against_experiments_run_one_by_one(method):
    check("coverage", method=method, experiments=6, n=40, x=0.02)


def test_a_plain_interval_is_the_estimate_give_or_take_a_jackknife_by_refits():
    frame = render("coverage", experiments=2, x=0.3)
    xs, ys = frame["sample"].values()
    s = BNNRegressor().fit(np.c_[xs], ys).s_
    estimate, error = by_hand.row_weights(xs, 0.3, s) @ ys, by_hand.jackknife_error(xs, ys, 0.3, s)
    ends = [frame["picture"]["plain"][end][-1] for end in ("lower", "upper")]
    assert ends == pytest.approx([estimate - 1.96 * error, estimate + 1.96 * error], abs=1e-5)


def test_a_run_streams_true_frames_and_resumes_where_it_was_canceled():
    asked = {"experiments": 8, "n": 30, "seed": 5}
    job = figures.render("coverage", asked)
    interims = [next(job) for _ in range(3)]
    job.close()
    assert [interim.done for interim in interims] == [1 / 8, 2 / 8, 3 / 8]
    assert next(figures.render("coverage", asked)).values["experiments"] == 4
    resumed = encode(render("coverage", **asked))

    coverage._finished.cache_clear()
    shown = render("coverage", **interims[-1].values)
    assert (shown.pop("values"), shown.pop("notes")) == (interims[-1].values, [])
    assert encode(shown) == encode(interims[-1].frame)
    assert encode(render("coverage", **asked)) == resumed


def test_plain_intervals_miss_where_there_is_bias_and_bias_aware_ones_less():
    frames = [render("coverage", experiments=200, x=x) for x in (0.5, 0.25, 0.03)]
    assert [f["readouts"]["plain"] for f in frames] == pytest.approx([94, 87.5, 70])
    assert [f["readouts"]["aware"] for f in frames] == pytest.approx([99, 94, 95])
    assert {round(f["readouts"]["widening"], 1) for f in frames} == {1.2, 1.3}
    edge = frames[-1]["picture"]
    assert (edge["plain"]["lower"] > edge["target"]).sum() == (~edge["plain"]["hits"]).sum() > 5


def test_what_the_promise_leaves_out():
    frame = render("coverage", experiments=200, x=0)
    assert round(frame["picture"]["aware"]["coverage"].mean()) == 97
    assert [frame["readouts"][name] for name in ("whole", "aware")] == pytest.approx([42.5, 81])
    cliff = render("coverage", experiments=200, shape="cliff", x=0.5)
    assert cliff["readouts"]["aware"] == pytest.approx(38)


def test_the_gray_strip_reaches_two_binomial_standard_errors():
    reach = {count: 200 * stats.binom.std(count, 0.95) / count for count in (20, 500)}
    assert render("coverage", experiments=20)["picture"]["chance"] == pytest.approx(reach[20])
    assert [round(points) for points in reach.values()] == [10, 2]
