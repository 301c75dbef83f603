"""Access and look, on every page, at the widths of a laptop, a tablet and a phone."""

import pytest

from browser.axe import violations
from browser.driver import all_figures
from browser.look import LABEL_FAULTS, SCREENS, TWO_FRAMES
from catalog import ADDRESSES

WATCH_SHIFTS = """
    window.shifted = 0;
    new PerformanceObserver((list) => {
        for (const shift of list.getEntries()) shifted += shift.value;
    }).observe({ type: "layout-shift" });"""


@pytest.mark.parametrize("address", ADDRESSES)
def test_access_and_look(page, site, address):
    page.add_init_script(WATCH_SHIFTS)
    page.goto(site + address)
    figures = all_figures(page)
    page.evaluate("document.fonts.ready")
    assert page.evaluate("shifted") < 0.05
    assert violations(page) == []
    if figures:
        first = figures[0].element.bounding_box()
        assert first["y"] + first["height"] <= 768

    faults = []
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate(TWO_FRAMES)
        for figure in figures:
            faults += figure.element.evaluate(LABEL_FAULTS)
            top, last = figure.element.bounding_box(), figure.element.locator(".actions")
            if last.bounding_box()["y"] - top["y"] > height:
                faults.append(f"{figure.element} is taller than the screen at {width} px")
    assert faults == []

    # WCAG's reflow: 320 px without scrolling sideways.
    page.set_viewport_size({"width": 320, "height": 640})
    page.evaluate(TWO_FRAMES)
    assert page.evaluate("document.documentElement.scrollWidth") == 320
