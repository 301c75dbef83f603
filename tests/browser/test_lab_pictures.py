"""The lab's pictures, on its three examples: look, access, and each way to handle them."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from browser.axe import violations
from browser.driver import drag
from browser.lab_driver import as_csv, open_lab
from browser.look import LABEL_FAULTS, SCREENS, TWO_FRAMES
from build import DIST


def label_faults(lab):
    pictures = lab.element.locator("[data-picture]").all()
    return [fault for picture in pictures for fault in picture.evaluate(LABEL_FAULTS)]


def check_look(lab):
    page, faults = lab.page, []
    for width, height in [*SCREENS, (320, 640), SCREENS[0]]:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate(TWO_FRAMES)
        assert page.evaluate("document.documentElement.scrollWidth") == width
        faults += label_faults(lab) if width > 320 else []
    assert faults == []
    assert violations(page) == []


def open_example(lab, title, file):
    lab.element.get_by_role("link", name=title).click()
    return lab.named(file).wait()


def test_the_examples_by_keyboard_mouse_and_touch(new_page, site):
    page = new_page(has_touch=True)
    lab = open_lab(page, site)
    licenses = (DIST / "licenses.txt").read_text(encoding="utf-8")
    credits = lab.element.locator("[data-credit]").all_inner_texts()
    assert [re.match(r"Data: (.*) \(", credit)[1] in licenses for credit in credits] == [True] * 3

    open_example(lab, "Wealth and health", "countries.csv")
    expect(lab.part("file")).to_contain_text("Gapminder Foundation (CC-BY-4.0)")
    expect(lab.part("announcer")).to_contain_text("Neighbors help here")
    check_look(lab)
    income = lab.field("Income per person ($)")
    income.fill("20000")
    marker = lab.wait().picture("fit").get_by_label("Query: Income")
    marker.press("ArrowRight")
    expect(income).to_have_value("21000")
    expect(lab.wait().part("announcer")).to_contain_text(f"{lab.readout('prediction'):.1f}")
    drag(page, marker, 100, 0)
    assert float(lab.wait().field("Income per person ($)").input_value()) > 30_000

    # The picture's table, its description and the readouts all come from one fit.
    lab.picture("fit").locator("[name=show-data]").click()
    _, at, fit, *_ = page.locator("dialog tbody tr").first.locator("td").all_inner_texts()
    expect(page.locator("dialog")).to_contain_text(f"{lab.readout('prediction'):.1f}")
    page.keyboard.press("Escape")
    income.fill(at)
    assert lab.wait().readout("prediction") == pytest.approx(float(fit), abs=0.06)

    tuned = lab.method("knn").errors()["knn"]
    k = lab.picture("errors").locator("[name=k]")
    before = int(k.input_value())
    lab.picture("errors").get_by_label("The setting").press("ArrowLeft")
    assert (int(k.input_value()) < before, lab.wait().errors()["knn"] != tuned) == (True, True)
    drag(page, lab.picture("errors").get_by_label("The setting"), -500, 0)
    expect(k).to_have_value("1")
    assert lab.wait().press("tune").wait().errors()["knn"] == tuned

    lab.picture("residuals").get_by_label("Residuals. Arrow").press("ArrowDown")
    least = lab.wait().readout("residual")
    page.keyboard.press("ArrowUp")
    assert least < lab.wait().readout("residual") < -10
    assert b'stroke-linecap="round"' in lab.download("svg", "residuals")

    open_example(lab.press("close"), "A year in Seattle", "seattle.csv")
    expect(lab.picture("fit").locator("canvas")).to_be_visible()
    check_look(lab)
    lab.picture("fit").get_by_label("Query. Arrow").press("ArrowUp")
    expect(lab.field("Hour")).to_have_value("13")
    assert len(lab.wait().download("png", "fit")) > 100_000

    open_example(lab.press("close"), "Palmer penguins", "penguins.csv")
    expect(lab.part("columns")).to_contain_text("333 rows used; 11 rows with gaps left out")
    expect(lab.picture("fit").locator("canvas")).to_be_hidden()
    check_look(lab)
    page.set_viewport_size({"width": 360, "height": 740})
    page.evaluate(TWO_FRAMES)
    species = lab.picture("fit").locator(".surface").first
    species.tap(position={"x": species.bounding_box()["width"] - 5, "y": 20})
    expect(lab.field("Species")).to_have_value("Gentoo")
    lab.wait().picture("residuals").locator(".chooser").first.tap()
    expect(lab.part("behind")).to_contain_text("The rows behind row")


def test_without_webgl_the_surface_is_seen_from_above(page, site):
    page.add_init_script("HTMLCanvasElement.prototype.getContext = () => null")
    lab = open_lab(page, site, "seattle.csv")
    expect(lab.picture("fit")).to_contain_text("WebGL isn’t available")
    before = lab.readout("prediction")
    drag(page, lab.picture("fit").get_by_label("Query, from above"), 120, 0)
    assert lab.wait().readout("prediction") < before - 3
    lab.feature("Hour").uncheck()
    expect(lab.wait().picture("fit")).not_to_contain_text("WebGL")


def test_odd_tables_draw_with_finite_numbers(page, site):
    rng = np.random.default_rng(3)
    noise = rng.normal(size=(3, 60)).tolist()
    moments = [f"2024-05-01 {i // 4:02}:{15 * (i % 4):02}" for i in range(60)]
    tables = {
        "fewest": {"x": noise[0][:10], "y": noise[1][:10]},
        "nearly constant": {"x": noise[0], "y": [5] * 59 + [6]},
        "exact": {"x": range(60), "z": noise[0], "y": range(60)},
        "extreme": {"x": [1e30 * v for v in noise[0]], "y": [1e-30 * v for v in noise[1]]},
        "times": {"at": moments, "z": [1.7e9 + v for v in noise[0]], "y": noise[1]},
        "categories": {"kind": [f"Question {i % 15}" for i in range(60)], "y": noise[1]},
    }
    lab = open_lab(page, site)
    for name, columns in tables.items():
        rows = zip(*columns.values(), strict=True)
        lab.drop(name, as_csv([columns, *rows])).named(name).wait()
        for method in ("mean", "two-scale"):
            markup = lab.method(method).element.inner_html()
            assert not re.search("NaN|Infinity|undefined|null", markup), (name, method)
            assert np.isfinite(lab.readout("prediction"))
        assert label_faults(lab) == [], name
