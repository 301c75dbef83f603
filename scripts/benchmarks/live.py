"""From pressing a figure's Python button to its code's first output."""

from collections.abc import Iterator

from playwright.sync_api import Browser, sync_playwright

from benchmarks.report import Row
from browsers import Host, launch_chromium

ROUNDS = 3

UNTIL_OUTPUT = """() => new Promise((resolve) => {
  const figure = document.querySelector("nn-figure");
  const start = performance.now();
  new MutationObserver(() => {
    if (figure.querySelector(".live-output")?.textContent) resolve(performance.now() - start);
  }).observe(figure, { childList: true, subtree: true });
  figure.querySelector("button[name=python]").click();
})"""


def measure() -> Iterator[Row]:
    with Host() as host, sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        seconds = min(_first_output(browser, host.url) for _ in range(ROUNDS))
    yield Row("Live Python: from opening the panel to the first output", seconds)


def _first_output(browser: Browser, site: str) -> float:
    with browser.new_context(service_workers="block") as context:
        page = context.new_page()
        page.goto(f"{site}two-scale/")
        page.locator("nn-figure[data-state=ready]").first.wait_for()
        return float(page.evaluate(UNTIL_OUTPUT)) / 1000
