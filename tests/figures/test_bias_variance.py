"""The bias and variance lesson: its figures against refits and simulation, and its claims."""

import itertools
import re

import numpy as np
import pytest

from catalog import TEXT, render
from neighborlab import BNNRegressor, KNNRegressor
from neighborlab.figures.samples import wave

GRID = np.linspace(0, 1, 101)
SETTINGS = [({"k": 7}, KNNRegressor(7)), ({"method": "bnn", "s": 9}, BNNRegressor(9))]


def readouts(name="bias-variance", **asked):
    return render(name, **asked)["readouts"]


@pytest.mark.parametrize(("asked", "model"), SETTINGS)
def test_bias_and_variance_match_a_simulation(asked, model):
    frame = render("bias-variance", x=0.8, n=30, sigma=0.4, **asked)
    X = frame["sample"]["x"][:, None]
    Y = wave(X) + np.random.default_rng(0).normal(0, 0.4, (30, 5000))
    misses = model.fit(X, Y).predict(GRID[:, None]) - wave(GRID)[:, None]
    averaged = readouts(average=True, n=30, sigma=0.4, **asked)
    for shown, chosen in [(frame["readouts"], misses[80:81]), (averaged, misses)]:
        assert shown["bias2"] == pytest.approx(np.mean(chosen.mean(axis=1) ** 2), abs=0.001)
        assert shown["variance"] == pytest.approx(chosen.var(axis=1).mean(), rel=0.05)
        assert shown["error"] == pytest.approx(np.mean(chosen**2), rel=0.05)


@pytest.mark.parametrize(("asked", "model"), SETTINGS)
def test_each_faint_line_is_the_fit_to_a_sample_with_fresh_noise(asked, model):
    picture = render("bias-variance", draws=100, **asked)["picture"]
    for draws in (1, 2, 100):
        sample = render("bias-variance", draws=draws)["sample"]
        fit = model.fit(sample["x"][:, None], sample["y"]).predict(GRID[:, None])
        assert picture["fits"][draws - 1] == pytest.approx(fit)
    spread = np.mean((picture["fits"] - picture["mean"]) ** 2)
    assert spread == pytest.approx(readouts(**asked)["variance"], rel=0.15)


def test_noise_causes_the_variance_and_none_of_the_bias():
    quiet = render("bias-variance", sigma=0)
    assert np.allclose(quiet["picture"]["fits"], quiet["picture"]["mean"])
    assert quiet["readouts"]["bias2"] == readouts()["bias2"] > 0.005
    for k, x in [(1, 0.25), (15, 0), (30, 0.5)]:
        assert readouts(k=k, x=x)["variance"] == pytest.approx(0.09 / k)


def test_the_trade():
    assert readouts(k=1)["bias2"] < 1e-4
    smooth = render("bias-variance", k=30)["picture"]
    assert (smooth["fits"][:, 25] < smooth["truth"][25]).all()
    assert readouts()["best"] == 11
    small, large = readouts(method="bnn", s=3), readouts(method="bnn", s=60)
    assert small["bias2"] > 10 * small["variance"]
    assert large["variance"] > 10 * large["bias2"]


def test_the_best_k_depends_on_the_place_the_noise_and_n():
    assert readouts(k=30, x=0.5)["error"] < readouts(k=11)["error"]
    assert readouts(k=11, x=1)["error"] > 10 * readouts(k=11)["error"]
    few, many = readouts(k=6, average=True), readouts(k=17, average=True, n=200)
    assert (few["best"], readouts(average=True, sigma=0.5)["best"], many["best"]) == (6, 9, 17)
    assert many["bias2"] < few["bias2"]
    assert many["variance"] < few["variance"]


@pytest.mark.parametrize(("asked", "model"), SETTINGS)
def test_the_three_errors_match_refits_and_new_points(asked, model):
    frame = render("leave-one-out", n=25, point=4, **asked)
    X, y = frame["sample"]["x"][:, None], frame["sample"]["y"]
    without = [
        model.fit(np.delete(X, row, axis=0), np.delete(y, row)).predict([X[row], *GRID[:, None]])
        for row in range(25)
    ]
    shown, picture, fourth = frame["readouts"], frame["picture"], np.argsort(X[:, 0])[3]
    assert shown["loo"] == pytest.approx(np.mean((np.array(without)[:, 0] - y) ** 2))
    assert [picture["left_out"], *picture["without"]] == pytest.approx(without[fourth])

    fitted = model.fit(X, y).predict(X)
    assert shown["training"] == pytest.approx(np.mean((fitted - y) ** 2))
    assert picture["own"] == pytest.approx(fitted[fourth])
    random = np.random.default_rng(0)
    new = random.uniform(size=20_000)
    misses = model.predict(new[:, None]) - wave(new) - random.normal(0, 0.3, len(new))
    assert shown["true"] == pytest.approx(np.mean(misses**2), rel=0.05)


def test_a_point_pulls_its_own_prediction_so_training_error_picks_one_neighbor():
    frame = render("leave-one-out")
    picture = frame["picture"]
    assert frame["sample"]["y"].max() > picture["own"] > picture["left_out"] + 0.2
    assert picture["order"][frame["values"]["point"] - 1] == frame["sample"]["y"].argmax()
    for sigma in (0, 0.5):
        assert readouts("leave-one-out", k=1, sigma=sigma)["training"] == 0
        bagged = render("leave-one-out", method="bnn", sigma=sigma)["picture"]
        assert bagged["best"]["training"] == 60


def percent_cost(choice, **asked):
    picture = render("leave-one-out", **asked)["picture"]
    true = picture["curves"]["true"]
    return [100 * (true[picture["best"][name] - 1] / true.min() - 1) for name in choice]


def test_what_each_choice_of_k_costs():
    assert render("leave-one-out")["picture"]["best"] == {"training": 1, "loo": 12, "true": 5}
    assert round(percent_cost(["loo"])[0]) == 9
    assert readouts("leave-one-out", seed=24)["chosen"] == 2
    loo, training = np.array([percent_cost(["loo", "training"], seed=s) for s in range(200)]).T
    assert (loo.argmax(), round(loo.max())) == (24, 49)
    assert (round(np.median(loo)), round(np.median(training))) == (3, 68)


def test_edited_points_match_enumeration_even_when_they_tie():
    # Two points share an x, and they tie with a third around the query.
    x, y = np.array([20, 40, 40, 75, 90, 5]), np.array([10, -50, 80, 30, -100, 0])
    points = "v1" + "".join(f"_{a},{b}" for a, b in zip(x, y, strict=True))
    distance = abs(x - 30)

    def bagged(s):
        subsets = map(list, itertools.combinations(range(6), s))
        return np.mean([y[r][distance[r] == distance[r].min()].mean() / 100 for r in subsets])

    assert readouts("edit-points", points=points, k=2, s=5, x=0.3) == pytest.approx(
        {
            "knn": 0.4 / 3,
            "bnn": bagged(5),
            "two-scale": (25 * bagged(5) - 4 * bagged(2)) / 21,
            "count": 6,
        }
    )
    stacked = readouts("edit-points", points="v1_50,100_50,0", k=9, s=9)
    assert stacked == pytest.approx({"knn": 0.5, "bnn": 0.5, "two-scale": 0.5, "count": 2})


def test_the_suggested_edits():
    outlier, farther, step = re.findall(r"points=([^)&]*)", TEXT["bias-variance"])
    before = readouts("edit-points")
    low, high = (readouts("edit-points", points=points) for points in (outlier, farther))
    assert low["knn"] == before["knn"]
    assert 0.02 < before["bnn"] - low["bnn"] < 0.05
    assert high["bnn"] > before["bnn"] + 0.001
    assert high["two-scale"] < before["two-scale"] - 0.01

    fits = render("edit-points", points=step)["picture"]["fits"]
    overshoot = {name: (-fit.min(), fit.max() - 0.8) for name, fit in fits.items()}
    assert max(*overshoot["knn"], *overshoot["bnn"]) < 1e-12
    assert min(overshoot["two-scale"]) > 0.03
    peaks = render("edit-points")["picture"]["fits"]
    assert peaks["two-scale"].max() > peaks["bnn"].max()


def test_links_keep_the_last_faint_lines_sample():
    sample = render("bias-variance")["sample"]
    assert (sample["x"][59], sample["y"][59]) == pytest.approx(
        (0.699316329905, -0.005004251067), abs=1e-11
    )
