"""Long, careless use leaves nothing behind."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from browser.driver import all_figures
from browsers import expose_pyodide
from catalog import LESSON_PAGES, render

COUNT_WEBGL_CALLS = """
    window.calls = { createBuffer: 0, deleteBuffer: 0, drawArrays: 0 };
    for (const name in calls) {
        const original = WebGL2RenderingContext.prototype[name];
        WebGL2RenderingContext.prototype[name] = function (...given) {
            calls[name]++;
            return original.apply(this, given);
        };
    }"""

ACTIVITY_IN_HALF_A_SECOND = """async () => {
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    let activity = -calls.drawArrays;
    const observer = new MutationObserver((records) => { activity += records.length; });
    for (const stage of document.querySelectorAll(".stage"))
        observer.observe(stage, { subtree: true, childList: true, attributes: true });
    await new Promise((done) => setTimeout(done, 500));
    return activity + calls.drawArrays;
}"""

MARKS = """(figure) => [...figure.querySelectorAll(".drawing *")].map((mark) => [
    mark.localName,
    mark.childElementCount ? "" : mark.textContent,
    ...[...mark.attributes].map(({ name, value }) => `${name}=${value}`).sort(),
])"""

CONTROLS = """(figure) => {
    const controls = [...figure.querySelectorAll(".controls :is(input, select)")];
    const read = ({ name, type, checked, value }) => [name, type === "checkbox" ? checked : value];
    return [figure.id, Object.fromEntries(controls.map(read))];
}"""


def open_watched(page, url):
    expose_pyodide(page.context)
    page.add_init_script(COUNT_WEBGL_CALLS)
    page.add_init_script(path=Path(__file__).with_name("random_changes.js"))
    page.goto(url)
    return all_figures(page)


def reset(figures):
    for figure in figures:
        figure.button("reset").click()
        figure.wait()


def test_5000_changes_leave_no_growth_and_no_stale_picture(page, site):
    (figure,) = open_watched(page, f"{site}knn/")
    devtools = page.context.new_cdp_session(page)
    figure.element.locator(".controls summary").click()  # The picture grows with the controls.
    first_picture = figure.set(seed=2026).download("png")

    def usage():
        reset([figure])
        expect(figure.element.locator(".announcer")).to_contain_text("The 5 nearest")
        devtools.send("HeapProfiler.collectGarbage")
        return {
            "heap": page.workers[0].evaluate("pyodide._module.HEAPU8.length"),
            "elements": page.locator("*").count(),
            # This count includes detached nodes, and a few that the browser keeps for itself.
            "nodes": devtools.send("Memory.getDOMCounters")["nodes"],
            "buffers": page.evaluate("calls.createBuffer - calls.deleteBuffer"),
        }

    # The heap never shrinks, so it first has to see the largest frames, and fill its caches.
    figure.set(fitted=True, actual=True, weights="distance", n=500, k=500)
    for seed in range(6):
        figure.set(seed=seed)
    page.evaluate("changeAtRandom(200, 1)")
    before = usage()
    page.evaluate("changeAtRandom(5000, 2)")
    after = usage()
    assert after.pop("nodes") == pytest.approx(before.pop("nodes"), abs=10)
    assert after == before
    assert figure.download("png") == first_picture
    assert page.evaluate(ACTIVITY_IN_HALF_A_SECOND) == 0


@pytest.mark.parametrize("lesson", [page for page in LESSON_PAGES if page != "knn"])
def test_hurried_changes_end_on_the_right_frame(page, site, lesson):
    figures = open_watched(page, f"{site}{lesson}/")
    first_marks = [figure.element.evaluate(MARKS) for figure in figures]
    page.evaluate("changeAtRandom(200, 3)")
    for figure in figures:
        name, asked = figure.wait().element.evaluate(CONTROLS)
        for readout, value in render(name, **asked)["readouts"].items():
            shown = figure.readout(readout)
            expected = pytest.approx(value, rel=1e-7, abs=1e-9, nan_ok=True)
            assert (float("nan") if shown is None else shown) == expected, (name, asked)
    reset(figures)
    page.mouse.move(0, 0)
    assert [figure.element.evaluate(MARKS) for figure in figures] == first_marks
    assert page.evaluate(ACTIVITY_IN_HALF_A_SECOND) == 0
