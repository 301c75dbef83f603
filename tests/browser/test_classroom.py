"""Keyboard, touch, screen readers, the projector and paper."""

import re

import pytest
from playwright.sync_api import expect

from browser.axe import violations
from browser.driver import all_figures, center, open_figure, swipe


def tab_to(page, locator):
    for _ in range(40):
        page.keyboard.press("Tab")
        if locator.evaluate("element => element === document.activeElement"):
            return
    pytest.fail(f"Tab never reaches {locator}")


def test_the_3d_figure_by_keyboard_alone_is_announced_without_chatter(page, site):
    figure = open_figure(page, f"{site}embed/knn/", "knn")
    announcer = figure.element.locator(".announcer")
    page.clock.install()
    tab_to(page, figure.element.get_by_label("Query. Arrow keys move it."))
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 60)
    for key in ("ArrowRight", "ArrowRight", "Shift+ArrowUp"):
        page.keyboard.press(key)
        figure.wait()
        page.clock.run_for(300)
    assert (figure.value("qx"), figure.value("qz")) == (0.1, 0.25)
    expect(announcer).to_be_empty()
    page.clock.resume()
    expect(announcer).to_contain_text("X = 0.10, Z = 0.25")

    tab_to(page, figure.control("k"))
    page.keyboard.press("ArrowRight")
    tab_to(page, figure.button("show-data"))
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog").get_by_role("row")).to_have_count(1 + 6)
    assert violations(page) == []
    page.keyboard.press("Escape")
    expect(figure.button("show-data")).to_be_focused()


def test_a_finger_drags_the_query_and_can_still_scroll_the_page(new_page, site):
    page = new_page(360, 740, has_touch=True, is_mobile=True)
    figure = open_figure(page, f"{site}knn/", "knn")
    swipe(page, center(figure.element.get_by_label("Query. Arrow keys move it.")), 40, -20)
    query = figure.wait().value("qx"), figure.value("qz")
    assert query != (0, 0)
    assert page.evaluate("scrollY") == 0

    x, y = center(figure.element.locator(".orbit"))
    swipe(page, (x - 100, y), 0, -150)
    page.wait_for_function("() => scrollY > 50")
    assert (figure.value("qx"), figure.value("qz")) == query


def test_full_screen_enlarges_the_text(new_page, site):
    page = new_page(1920, 1080)
    figure = open_figure(page, f"{site}bagging/", "subsample")
    label = figure.element.locator("text", has_text="Feature x")
    before = label.bounding_box()["width"]
    figure.button("full-screen").click()
    page.wait_for_function(
        "([label, before]) => label.getBoundingClientRect().width > 1.8 * before",
        arg=[label.element_handle(), before],
    )
    assert figure.element.evaluate("figure => figure.scrollHeight") == 1080
    assert figure.set(s=4).readout("expected-rank") == 5


def test_a_printed_lesson_has_its_figure_and_no_buttons(page, site):
    page.goto(f"{site}knn/")
    (figure,) = all_figures(page)
    # A blank canvas would print as an image too, but one that packs into very few bytes.
    images = re.findall(rb"/Subtype /Image.*?/Length (\d+)", page.pdf(), re.S)
    assert max(map(int, images)) > 10_000
    stage = figure.element.locator(".stage")
    on_screen = stage.bounding_box()
    page.emulate_media(media="print", color_scheme="dark")
    expect(page.locator("html")).to_have_css("color-scheme", "light")
    on_paper = stage.bounding_box()
    assert on_paper["width"] / on_paper["height"] == pytest.approx(
        on_screen["width"] / on_screen["height"], rel=0.02
    )
    expect(page.get_by_role("button")).to_have_count(0)
    expect(figure.element.locator("output[name=prediction]")).to_be_visible()
    assert figure.element.locator(".description").bounding_box()["width"] > 300
