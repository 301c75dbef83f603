"""Move every control of the figures on bias and scale, and edit points by every kind of input."""

from math import comb

import numpy as np
import pytest
from playwright.sync_api import expect
from scipy import integrate, special

from browser.driver import Figure, center, drag, open_figure

GRID = np.linspace(0, 1, 101)


def wave(x):
    return 0.75 * np.sin(2 * np.pi * x) + 0.4 * x


def by_rank(method, size, n):
    if method == "knn":
        return (np.arange(n) < size) / size
    return np.array([comb(n - i, size - 1) / comb(n, size) for i in range(1, n + 1)])


def smooth(x, y, queries, method, size):
    return y[np.argsort(abs(x - np.c_[queries]), axis=1)] @ by_rank(method, size, len(x))


def setting(figure):
    method = figure.control("method").input_value()
    return method, int(figure.value("k" if method == "knn" else "s"))


def check(figure, expected):
    assert {name: figure.readout(name) for name in expected} == pytest.approx(expected, rel=1e-6)


def check_parts(figure):
    x = figure.sample()["x"]
    queries = GRID if figure.control("average").is_checked() else np.array([figure.value("x")])
    bias2 = np.mean((smooth(x, wave(x), queries, *setting(figure)) - wave(queries)) ** 2)
    variance = figure.value("sigma") ** 2 * np.sum(by_rank(*setting(figure), len(x)) ** 2)
    check(figure, {"bias2": bias2, "variance": variance, "error": bias2 + variance})


def check_errors(figure):
    sample, chosen = figure.sample(), setting(figure)
    x, y = sample["x"], sample["y"]
    left_out = [smooth(np.delete(x, i), np.delete(y, i), [x[i]], *chosen)[0] for i in range(len(x))]
    misses = smooth(x, y, GRID, *chosen) - wave(GRID)
    expected = {
        "training": np.mean((smooth(x, y, x, *chosen) - y) ** 2),
        "loo": np.mean((left_out - y) ** 2),
        "true": figure.value("sigma") ** 2 + np.mean(misses**2),
    }
    check(figure, expected)


def test_bias_variance_and_leave_one_out(page, site):
    parts = open_figure(page, f"{site}bias-variance/", "bias-variance")
    expect(parts.control("s")).to_be_hidden()
    check_parts(parts.set(k=4, x=0.71, sigma=0.45))
    drag(page, parts.element.get_by_label("k in the chart"), 80, 0)
    assert parts.wait().value("k") > 6
    check_parts(parts.set(method="bnn", s=9, average=True, n=35, seed=5, draws=7))
    expect(parts.control("k")).to_be_hidden()
    expect(parts.element.locator("path.sampled.thin")).to_have_count(7)
    parts.element.get_by_label("s in the chart").press("ArrowRight")
    assert parts.wait().value("s") == 10

    errors = Figure(page, "leave-one-out").wait()
    check_errors(errors.set(k=8, sigma=0.2))
    check_errors(errors.set(method="bnn", s=6, n=30, seed=3, point=11))
    y = np.sort(errors.sample(), order="x")["y"]
    expect(errors.element.locator(".description")).to_contain_text(f"11 has response {y[10]:.2f}")
    errors.element.get_by_label("The point left out").press("ArrowLeft")
    assert errors.wait().value("point") == 10
    drag(page, errors.element.get_by_label("The point left out"), 200, 100)
    assert errors.wait().value("point") > 15


def points_of(figure):
    entries = figure.wait().control("points").input_value().split("_")[1:]
    return [tuple(map(int, entry.split(","))) for entry in entries]


def place(figure, x, y, panel=0):
    """Where a point, in hundredths, is on the screen."""
    surface = figure.element.locator(".editor .surface").nth(panel)
    surface.scroll_into_view_if_needed()
    box = surface.bounding_box()
    return box["x"] + box["width"] * x / 100, box["y"] + box["height"] * (120 - y) / 240


def check_predictions(figure):
    x, y = np.array(points_of(figure)).T / 100
    query, k, s = [figure.value("x")], int(figure.value("k")), int(figure.value("s"))
    wide, narrow = (smooth(x, y, query, "bnn", scale)[0] for scale in (s // 2, s))
    expected = {
        "knn": smooth(x, y, query, "knn", k)[0],
        "bnn": narrow,
        "two-scale": narrow + (narrow - wide) / ((s / (s // 2)) ** 2 - 1),
        "count": len(x),
    }
    check(figure, expected)


def test_editing_points_by_mouse_and_keyboard(page, site):
    address = f"{site}bias-variance/?edit-points.points=v1_10,0_33,50_62,-40_90,20"
    figure = open_figure(page, address, "edit-points")
    page.mouse.click(*place(figure, 76, 80))
    # A click comes in whole pixels, and a pixel is about a hundredth.
    assert points_of(figure)[0] == pytest.approx((76, 80), abs=1)
    x, y = points_of(figure)[0]
    page.mouse.move(*place(figure, 33, 50, panel=2))
    page.mouse.down()
    page.mouse.move(*place(figure, 45, 150, panel=2), steps=3)
    page.mouse.up()
    page.mouse.click(*place(figure, 10, 0, panel=1))
    assert points_of(figure) == [(x, y), (45, 100), (62, -40), (90, 20)]
    check_predictions(figure.set(k=2, s=3, x=0.57))

    figure.element.get_by_label("Point 2", exact=True).focus()
    for key in ("ArrowLeft", "Shift+ArrowDown", "Enter", "ArrowDown", "Tab", "Tab", "Delete"):
        page.keyboard.press(key)
    assert points_of(figure) == [(x, y), (48, 88), (44, 90), (90, 20)]
    check_predictions(figure)
    page.wait_for_url(f"**points=v1_{x},{y}_48,88_44,90_90,20&*")

    for _ in range(3):
        page.keyboard.press("Backspace")
        figure.wait()
    assert points_of(figure) == [(x, y), (48, 88)]
    assert figure.value("s") == 2
    expect(figure.element.get_by_text("At least 2 points")).to_be_visible()
    page.evaluate("scrollTo(0, 0)")
    page.mouse.move(*place(figure, 20, 0))
    before = page.evaluate("scrollY")
    page.mouse.wheel(0, -200)
    page.wait_for_function("y => scrollY < y", arg=before)


def test_editing_points_by_touch_in_an_embed_that_still_scrolls(new_page, site):
    page = new_page(360, 480, has_touch=True, is_mobile=True)
    figure = open_figure(page, f"{site}embed/edit-points/?points=v1_10,0_33,500_62,", "edit-points")
    expect(figure.element.locator(".notes")).to_contain_text("outside the axes")
    touch = page.context.new_cdp_session(page)

    def swipe(start, end):
        for i, (x, y) in enumerate(np.linspace(start, end, 5).tolist()):
            kind = "touchMove" if i else "touchStart"
            touch.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]}
            )
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    page.touchscreen.tap(*place(figure, 75, 0))
    expect(figure.element.locator("output[name=count]")).to_have_text("3")
    assert points_of(figure)[0] == pytest.approx((75, 0), abs=2)
    swipe(place(figure, 10, 0), place(figure, 15, 70))
    page.touchscreen.tap(*center(figure.element.get_by_label("Point 1", exact=True)))
    expect(figure.element.locator("output[name=count]")).to_have_text("2")
    assert points_of(figure) == [(15, 70), (33, 100)]
    assert page.evaluate("scrollY") == 0

    swipe(place(figure, 80, -80), place(figure, 80, 100))
    page.wait_for_function("() => scrollY > 0")
    assert points_of(figure) == [(15, 70), (33, 100)]


def test_edits_made_while_python_loads_are_all_kept(page, site):
    held = []
    page.context.route("**/*worker*.js", lambda route: held.append(route))
    page.goto(f"{site}embed/edit-points/")
    figure = Figure(page, "edit-points")
    for x in (20, 80):
        page.mouse.click(*place(figure, x, -90))
    expect(figure.element).to_have_attribute("data-state", "preview")
    assert held
    page.context.unroute_all()
    assert np.allclose(points_of(figure)[:3], [(80, -90), (20, -90), (4, -35)], atol=1)


def bias_by_quadrature(s, d, shape, design):
    """The mean of μ − 1 at the nearest of s rows, from the density of its distance r."""
    filling = d + (design == "sparse")
    lean = 2 / ((d - 1) * special.beta(0.5, (d - 1) / 2)) if design == "edge" else 0

    def weighted_miss(r):
        density = s * filling * r ** (filling - 1) * (1 - r**filling) ** (s - 1)
        return density * ((1 - (r * r if shape == "smooth" else r)) ** 2 - 1 - lean * r / 2)

    return integrate.quad(weighted_miss, 0, 1, epsabs=1e-13)[0]


def both_biases(s, d, shape, design):
    wide, narrow = (bias_by_quadrature(scale, d, shape, design) for scale in (s // 2, s))
    return np.array([narrow, narrow + (narrow - wide) / (2 ** (2 / d) - 1)])


def test_bias_slopes_and_best_scale(page, site):
    slopes = open_figure(page, f"{site}two-scale/", "bias-slopes")
    best = Figure(page, "best-scale").wait()
    slopes.set(n=200, s=30)
    best.set(logn=3)
    for d, shape, design in [(3, "smooth", "edge"), (5, "kink", "sparse")]:
        hill = {"d": d, "shape": shape, "design": design}
        bias, doubled = both_biases(30, **hill), both_biases(60, **hill)
        names = ["bnn-bias", "two-scale-bias", "bnn-slope", "two-scale-slope"]
        check(slopes.set(**hill), dict(zip(names, [*bias, *np.log2(doubled / bias)], strict=True)))

        s = int(best.set(**hill).readout("bnn-s"))
        lower, least, higher = (
            np.hypot(bias_by_quadrature(t, **hill), np.linalg.norm(by_rank("bnn", t, 1000)) / 2)
            for t in (round(0.9 * s), s, round(1.1 * s))
        )
        check(best, {"bnn-rmse": least})
        assert least < min(lower, higher)

    drag(page, slopes.element.get_by_label("s in the chart"), 400, 0)
    assert slopes.wait().value("s") == 200
    best.set(growth=0.5).element.get_by_label("n in the chart").first.press("ArrowRight")
    assert best.wait().value("logn") == 3.25
    expect(best.element.locator("text.name.sampled").first).to_have_text("0.50")
