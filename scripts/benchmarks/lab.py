"""The lab in a browser: from a file to its results, and how long the page is ever held up."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

from benchmarks.commands import QUERIES, SIZES, made_up_table
from benchmarks.report import Row
from browsers import Host, launch_chromium

MINUTE = 60
# Longer than this, and a page that doesn't answer feels frozen.
LONGEST_PAUSE = 0.25

# `marks` holds when each state was last entered, and when the comparison last appeared.
WATCH = """
window.marks = {};
window.longest = 0;
new MutationObserver((changes) => {
    for (const { target, attributeName, oldValue } of changes) {
        if (target.getAttribute(attributeName) === oldValue) continue;
        if (target.matches("nn-lab")) marks[target.dataset.state] = performance.now();
        if (target.matches("[data-card=compare]:not([hidden])")) marks.compared = performance.now();
    }
}).observe(document, {
    subtree: true, attributeOldValue: true, attributeFilter: ["data-state", "hidden"] });
new PerformanceObserver((list) => {
    longest = Math.max(longest, ...list.getEntries().map((task) => task.duration));
}).observe({ type: "longtask" });
"""


def measure() -> Iterator[Row]:
    with TemporaryDirectory() as folder, Host() as host, sync_playwright() as playwright:
        page = launch_chromium(playwright).new_context(service_workers="block").new_page()
        page.set_default_timeout(5 * MINUTE * 1000)
        page.add_init_script(WATCH)
        page.goto(f"{host.url}lab/?table=penguins.csv")
        page.wait_for_function("() => marks.ready")
        first = page.evaluate("marks.ready") / 1000
        yield Row(
            "first visit to an example's results, Python's start included", first, limit=MINUTE
        )

        table, queries = Path(folder, "table.csv"), Path(folder, "queries.csv")
        for rows, features in SIZES:
            size = f"{rows:,} × {features}"
            made_up_table(rows, features).to_csv(table, index=False)
            made_up_table(QUERIES, features).to_csv(queries, index=False)
            page.click("[name=close]")
            page.evaluate("longest = 0")
            times = _pick(page, "table", table)
            yield Row(f"{size}: file to comparison", times["compared"], limit=MINUTE)
            yield Row(f"{size}: file to all pictures", times["ready"], limit=MINUTE)
            times = _pick(page, "queries", queries)
            yield Row(f"{size}: predict {QUERIES:,} rows", times["ready"], limit=MINUTE)
            pause = page.evaluate("longest") / 1000
            yield Row(f"{size}: longest pause (0 if under 50 ms)", pause, limit=LONGEST_PAUSE)


def _pick(page: Page, use: str, file: Path) -> dict[str, float]:
    """The seconds from choosing a file to each mark."""
    with page.expect_file_chooser() as choosing:
        page.click(f"[name=pick-{use}]")
    start = page.evaluate("marks = {}, performance.now()")
    choosing.value.set_files(file)
    page.wait_for_function("() => marks.ready")
    return {name: (time - start) / 1000 for name, time in page.evaluate("marks").items()}
