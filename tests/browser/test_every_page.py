"""Access and look, on every page, at the widths of a laptop, a tablet and a phone."""

import pytest

from browser.axe import violations
from browser.driver import all_figures
from catalog import ADDRESSES

SCREENS = [(1366, 768), (768, 1024), (360, 740)]

LABEL_FAULTS = """(figure) => {
    const drawing = figure.querySelector("svg.drawing");
    const edge = figure.getBoundingClientRect();
    const labels = [...drawing.querySelectorAll("text")].filter((text) => text.textContent.trim());
    const faults = [];
    const boxes = labels.map((label) => {
        const { a, b } = label.getScreenCTM();
        const size = parseFloat(getComputedStyle(label).fontSize) * Math.hypot(a, b);
        if (size < 11.95) faults.push(`${label.textContent} is ${size} px`);
        // A line's box is taller than its letters.
        const { left, right, top, height } = label.getBoundingClientRect();
        if (left < edge.left || right > edge.right) faults.push(`${label.textContent} is cut off`);
        return { left, right, top: top + 0.2 * height, bottom: top + 0.8 * height };
    });
    boxes.forEach((a, i) => boxes.slice(0, i).forEach((b, j) => {
        if (a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)
            faults.push(`${labels[i].textContent} overlaps ${labels[j].textContent}`);
    }));
    return faults.map((fault) => `${figure.id} at ${innerWidth} px: ${fault}`);
}"""

WATCH_SHIFTS = """
    window.shifted = 0;
    new PerformanceObserver((list) => {
        for (const shift of list.getEntries()) shifted += shift.value;
    }).observe({ type: "layout-shift" });"""

TWO_FRAMES = "() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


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
