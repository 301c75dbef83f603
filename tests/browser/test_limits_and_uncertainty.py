"""Move every control of the figures on limits and uncertainty, and stream and cancel a long run."""

import pytest
from playwright.sync_api import expect

from browser.driver import Figure, center, drag, open_figure, swipe
from figures import by_hand

QUERY = "Query. Arrow keys move it."


def check(figure):
    name = figure.wait().element.get_attribute("figure")
    values, readouts = figure.element.evaluate("""(figure) => [
        figure.values,
        Object.fromEntries(
            [...figure.querySelectorAll(".readouts output")].map((o) => [o.name, +o.dataset.value])
        ),
    ]""")
    assert readouts == pytest.approx(getattr(by_hand, name)(figure.sample(), **values), abs=1e-7)
    return values


def move_every_control(figure, **changes):
    assert set(changes) == set(figure.wait().element.evaluate("(figure) => figure.values"))
    assert check(figure.set(**changes)) == changes


def move_handle(figure, label, parameter, step):
    """Leftward, by mouse and then by keyboard."""
    handle, before = figure.element.get_by_label(label), figure.value(parameter)
    drag(figure.page, handle, -30, 0)
    dragged = figure.wait().value(parameter)
    assert dragged < before
    handle.press("ArrowLeft")
    assert check(figure)[parameter] == pytest.approx(dragged - step)


def test_limits(page, site):
    edges = open_figure(page, f"{site}limits/", "edges")
    move_every_control(edges, x=0.62, s=7, shape="slope", design="lopsided", sigma=0.2, seed=3)
    move_handle(edges, QUERY, "x", 0.01)

    units = Figure(page, "units")
    move_every_control(
        units, standardize=True, unit="km", k=12, area=70, commute=6.4, depends="area", seed=3
    )
    check(units.set(standardize=False))
    move_handle(units, QUERY, "area", 1)
    commute = units.value("commute")
    units.element.get_by_label(QUERY).press("ArrowUp")
    assert units.wait().value("commute") == pytest.approx(commute + 0.1)
    expect(units.element.locator(".dot.neighbor")).to_have_count(2 * 12 + 1)

    dimensions = Figure(page, "dimensions")
    move_every_control(dimensions, n=50, extras="copies", seed=3, d=30, k=4, x=0.8)
    move_handle(dimensions, "Arrow keys change it.", "d", 1)


def test_uncertainty(page, site):
    bands = open_figure(page, f"{site}uncertainty/", "bands")
    move_every_control(bands, n=100, x=0.3, level=80, fresh=True, method="two-scale", seed=3)
    move_handle(bands, QUERY, "x", 0.01)

    jackknife = Figure(page, "jackknife")
    move_every_control(jackknife, rank=15, x=0.7, s=9, seed=3)
    move_handle(jackknife, "Arrow keys change it.", "rank", 1)
    page.mouse.click(*center(jackknife.element.locator(".rank-bars .reach").nth(4)))
    assert jackknife.wait().value("rank") == 5
    xs = jackknife.sample()["x"]
    page.mouse.click(*center(jackknife.element.locator(".observations > g").nth(xs.argmin())))
    assert check(jackknife)["rank"] == len(xs)

    coverage = Figure(page, "coverage")
    coverage.set(method="linear")
    assert (coverage.value("experiments"), coverage.readout("plain")) == (0, None)
    move_every_control(coverage, method="knn", shape="cliff", n=40, seed=3, x=0.5, experiments=9)
    for rule in ("plain", "aware"):
        misses = coverage.element.locator(f"[data-rule={rule}] .bar.ink")
        expect(misses).to_have_count(round(9 * (1 - coverage.readout(rule) / 100)))
    move_handle(coverage, QUERY, "x", 0.01)
    coverage.element.locator(".counter [name=step]").click()
    assert check(coverage)["experiments"] == 10

    coverage.button("play").click()
    expect(coverage.control("experiments")).not_to_have_value("10")
    expect(coverage.button("play")).to_have_text("Pause")
    coverage.button("play").click()
    assert 10 < check(coverage)["experiments"] < 500
    coverage.button("clear").click()
    expect(coverage.element.locator(".stack .bar")).to_have_count(0)


def test_a_long_run_from_a_link_streams_and_can_be_canceled_on_a_phone(new_page, site):
    page = new_page(360, 740, has_touch=True, is_mobile=True)
    page.goto(f"{site}embed/coverage/?experiments=500&n=300")
    figure = Figure(page, "coverage").wait("busy")
    page.wait_for_function("() => document.querySelector('.status progress')?.value >= 2 / 500")
    expect(figure.element).not_to_have_attribute("data-stale", "")
    assert figure.readout("plain") is not None

    figure.button("cancel").press("Enter")
    expect(figure.element).to_be_focused()
    done = check(figure)["experiments"]
    assert 2 <= done < 500
    expect(figure.element.locator(".status")).to_be_empty()
    page.wait_for_function("n => new URL(location).searchParams.get('experiments') == n", arg=done)

    swipe(page, center(figure.element.get_by_label(QUERY)), 100, 0)
    assert figure.wait().value("x") > 0.3
    assert figure.value("experiments") == done
