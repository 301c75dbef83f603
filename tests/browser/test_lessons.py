"""Move every control of the first three lessons, and check the readouts independently."""

import itertools
from math import comb

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.neighbors import KNeighborsRegressor

from browser.driver import Figure, center, drag, open_figure

TRUE_FUNCTIONS = {
    "smooth": lambda x, z: np.sin(x) + 0.6 * np.cos(z),
    "step": lambda x, z: np.sign(x + z / 2 - 0.33),
    "plane": lambda x, z: 0.4 * x - 0.2 * z,
}


def check_knn(figure):
    sample = figure.sample()
    assert len(sample) == figure.value("n")
    model = KNeighborsRegressor(
        int(figure.value("k")), weights=figure.control("weights").input_value()
    )
    model.fit(np.column_stack([sample["x"], sample["z"]]), sample["y"])
    true = TRUE_FUNCTIONS[figure.control("surface").input_value()]
    query = [figure.value("qx"), figure.value("qz")]
    grid = np.array(list(itertools.product(np.linspace(-3, 3, 12), repeat=2)))
    prediction = model.predict([query])[0]
    expected = {
        "prediction": prediction,
        "truth": true(*query),
        "error": abs(prediction - true(*query)),
        "rmse": np.sqrt(np.mean((model.predict(grid) - true(*grid.T)) ** 2)),
    }
    assert {name: figure.readout(name) for name in expected} == pytest.approx(expected, abs=1e-8)


def bagged(sample, x, s):
    y = sample["y"][np.argsort(abs(sample["x"] - x))]
    return sum(comb(24 - i, s - 1) * y[i - 1] for i in range(1, 25)) / comb(24, s)


def test_knn_controls(page, site):
    figure = open_figure(page, f"{site}knn/", "knn")
    assert [figure.value(name) for name in ("qx", "qz", "k", "sigma")] == [0, 0, 5, 0.3]
    check_knn(figure)
    changes = {
        "qx": 1.25,
        "qz": -2.1,
        "k": 40,
        "sigma": 0.8,
        "weights": "distance",
        "surface": "step",
        "seed": 7,
    }
    for name, value in changes.items():
        check_knn(figure.set(**{name: value}))
    assert figure.set(n=30, surface="plane").value("k") == 30
    figure.button("step").click()
    assert figure.wait().value("seed") == 8
    check_knn(figure)


def test_the_scene_shows_surfaces_turns_zooms_and_lets_the_query_be_dragged(page, site):
    figure = open_figure(page, f"{site}knn/", "knn")
    pictures = {figure.download("png")}
    marker = figure.element.get_by_label("Query. Arrow keys move it.")
    steps = [
        lambda: figure.set(fitted=True),
        lambda: figure.set(actual=True),
        lambda: drag(page, figure.element.locator(".orbit"), 60, 10),
        lambda: figure.button("zoom-in").click(),
        lambda: figure.element.locator(".orbit").press("ArrowLeft"),
        lambda: figure.button("overhead").click(),
    ]
    for step in steps:
        step()
        pictures.add(figure.download("png"))
    assert len(pictures) == len(steps) + 1
    assert figure.value("qx") == 0

    start = center(marker)
    drag(page, marker, 50, -30)
    assert figure.wait().value("qx") > 0
    assert figure.value("qz") > 0
    assert center(marker) == pytest.approx((start[0] + 50, start[1] - 30), abs=4)
    before = figure.value("qx")
    marker.press("ArrowLeft")
    assert figure.wait().value("qx") == pytest.approx(before - 0.05)
    check_knn(figure)

    page.mouse.wheel(0, 300)
    page.wait_for_function("() => scrollY > 200")


def test_bagging(page, site):
    figure = open_figure(page, f"{site}bagging/", "subsample")
    sample = figure.sample()
    assert sample.dtype.names == ("x", "y")
    assert (
        abs(sample["y"] - 0.75 * np.sin(2 * np.pi * sample["x"]) - 0.4 * sample["x"]).max() <= 0.25
    )
    for x, s in [(0.13, 1), (0.77, 24), (0.58, 3)]:
        figure.set(x=x, s=s)
        assert figure.readout("exact") == pytest.approx(bagged(sample, x, s))
        assert figure.readout("expected-rank") == pytest.approx(25 / (s + 1))
    subsets = itertools.combinations(sample, 3)
    nearest = [min(rows, key=lambda row: abs(row["x"] - 0.58))["y"] for rows in subsets]
    assert figure.readout("exact") == pytest.approx(np.mean(nearest))

    assert figure.readout("sampled") is None
    figure.element.get_by_role("button", name="Draw one").click()
    assert figure.wait().readout("sampled") in sample["y"]
    expect(figure.element.locator(".observations .neighbor")).to_have_count(3)
    figure.button("play").click()
    page.wait_for_function("() => document.querySelector('output[name=draws]').dataset.value >= 5")
    figure.element.get_by_role("button", name="Pause").click()
    paused = figure.wait().readout("draws")
    page.wait_for_timeout(400)
    assert figure.readout("draws") == paused
    assert figure.set(draws=5000).readout("sampled") == pytest.approx(np.mean(nearest), abs=0.02)
    assert figure.set(x=0.2).readout("draws") == 0
    assert figure.set(draws=9, s=7).readout("draws") == 0
    figure.set(draws=9).button("clear").click()
    assert figure.wait().readout("draws") == 0

    order = np.argsort(abs(sample["x"] - 0.2))
    bars, points = (
        figure.element.locator(f".{name} > g:has(> .reach)")
        for name in ("rank-bars", "observations")
    )
    page.mouse.move(*center(bars.nth(2)))
    expect(points.nth(int(order[2]))).to_have_class("lit")
    page.mouse.move(*center(points.nth(int(order[0]))))
    expect(bars.first).to_have_class("lit")
    assert figure.set(seed=3).readout("exact") == pytest.approx(bagged(figure.sample(), 0.2, 7))

    ranks = Figure(page, "rank-weights").wait()
    for n, s, rank in [(30, 5, 7), (8, 8, 1), (8, 3, 7)]:
        assert ranks.set(n=n, s=s, rank=rank).readout("weight") == pytest.approx(
            comb(n - rank, s - 1) / comb(n, s)
        )
        expect(ranks.element.locator("svg.drawing")).to_contain_text(f"C({n - rank}, {s - 1})")
    assert len(ranks.sample()) == 8
    assert len(page.workers) == 1


def test_two_scale(page, site):
    figure = open_figure(page, f"{site}two-scale/", "two-scale")
    for changes, (s1, s2) in [
        ({}, (4, 8)),
        ({"x": 0.71, "s2": 20}, (4, 20)),
        ({"s1": 22}, (22, 23)),
        ({"s2": 2, "seed": 5}, (1, 2)),
    ]:
        sample, x = figure.set(**changes).sample(), figure.value("x")
        assert (figure.value("s1"), figure.value("s2")) == (s1, s2)
        estimates = [bagged(sample, x, s) for s in (s1, s2)]
        at_zero = np.polyfit([s1**-2.0, s2**-2.0], estimates, 1)[1]
        assert figure.readout("prediction") == pytest.approx(at_zero)
        assert figure.readout("a1") == pytest.approx(s1**2 / (s1**2 - s2**2))
        assert figure.readout("a2") == pytest.approx(s2**2 / (s2**2 - s1**2))
