"""Cold and warm visits to a lesson, beside stock Pyodide importing the stock NumPy wheel."""

import shutil
import statistics
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from playwright.sync_api import Playwright, sync_playwright

from benchmarks.report import Row
from browsers import Host, WatchedHandler, chromium_options
from build import DIST
from toolchain import PROJECT, SITE, download_browser_wheels

LESSONS = ("knn", "bagging", "two-scale", "bias-variance", "limits", "uncertainty")
BYTES_A_SECOND = 10e6 / 8
PACKET = 16_384

# The wheel is named at the start, which is the fastest way that Pyodide offers to load it.
STOCK_WORKER = """
import {{ loadPyodide }} from "./pyodide.mjs";
const pyodide = await loadPyodide({{ packages: [new URL("{wheel}", import.meta.url).href] }});
pyodide.runPython("import numpy");
postMessage("ready");
"""
STOCK_PAGE = """
new Worker("worker.js", { type: "module" }).onmessage = () => { window.ready = performance.now() };
"""

# A task queued from an animation frame runs after that frame is painted.
WATCH_LESSON = """
const afterPaint = (then) => requestAnimationFrame(() => setTimeout(then));
new MutationObserver((_, observer) => {
    if (!document.querySelector("nn-figure .stage > svg > *")) return;
    observer.disconnect();
    afterPaint(() => { window.picture = performance.now() });
}).observe(document, { subtree: true, childList: true });
new MutationObserver(() => {
    if (!document.querySelector("nn-figure:not([data-state=ready])"))
        window.ready ??= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["data-state"] });
"""


class SlowHandler(WatchedHandler):
    """All connections share one line. The browser's own throttling would leave workers out."""

    line = threading.Lock()
    free_at = 0.0

    def send_body(self, body: bytes) -> None:
        self.server.sent.append((self.path, len(body)))
        for start in range(0, len(body), PACKET):
            packet = body[start : start + PACKET]
            with self.line:
                begin = max(SlowHandler.free_at, time.monotonic())
                arrival = SlowHandler.free_at = begin + len(packet) / BYTES_A_SECOND
            time.sleep(max(0, arrival - time.monotonic()))
            self.wfile.write(packet)


class Visit(NamedTuple):
    picture: float
    cold: float
    warm: float
    picture_bytes: float
    ready_bytes: float


def measure() -> Iterator[Row]:
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        site = Path(shutil.copytree(DIST, Path(folder) / "site"))
        _add_stock_pyodide(site / "stock")
        with Host(site) as host:
            _visit(playwright, host, "stock")  # The server gzips each file once.
            stock, *lessons = _medians(playwright, host, ("stock", *LESSONS), rounds=5)
        with Host(site, handler=SlowHandler) as host:
            slow_stock, *slow = _medians(playwright, host, ("stock", *LESSONS[:2]), rounds=3)

    for name, visit in zip(LESSONS, lessons, strict=True):
        yield Row(f"`{name}/` interactive, cold, loopback", visit.cold, stock.cold, 2)
    for name, visit in zip(LESSONS[:2], lessons, strict=False):
        yield Row(f"`{name}/` interactive, warm, loopback", visit.warm, stock.warm)
    for name, visit in zip(LESSONS[:2], slow, strict=True):
        yield Row(f"`{name}/` first picture, cold, 10 Mbit/s", visit.picture, slow_stock.cold, 10)
        yield Row(f"`{name}/` interactive, cold, 10 Mbit/s", visit.cold, slow_stock.cold)
        yield Row(f"`{name}/` interactive, warm, 10 Mbit/s", visit.warm, slow_stock.warm)
    first = max(visit.picture_bytes for visit in lessons)
    yield Row("Fetched for the first picture, heaviest lesson", first / 1e3, limit=300, unit="kB")
    ours, theirs = max(visit.ready_bytes for visit in lessons) / 1e6, stock.ready_bytes / 1e6
    yield Row("Fetched until interactive, heaviest lesson", ours, theirs, limit=7.5, unit="MB")


def _add_stock_pyodide(folder: Path) -> None:
    shutil.copytree(SITE / "node_modules" / "pyodide", folder)
    download_browser_wheels(PROJECT / "requirements" / "browser.txt", folder)
    (wheel,) = folder.glob("numpy-*.whl")
    (folder / "worker.js").write_text(STOCK_WORKER.format(wheel=wheel.name))
    (folder / "page.js").write_text(STOCK_PAGE)
    (folder / "index.html").write_text('<!doctype html><script src="page.js"></script>')


def _medians(
    playwright: Playwright, host: Host, pages: tuple[str, ...], rounds: int
) -> list[Visit]:
    turns = [[_visit(playwright, host, page) for page in pages] for _ in range(rounds)]
    return [
        Visit(*map(statistics.median, zip(*visits, strict=True)))
        for visits in zip(*turns, strict=True)
    ]


def _visit(playwright: Playwright, host: Host, name: str) -> Visit:
    """Open a page in a new profile, and then again once whatever it caches is cached."""
    with (
        TemporaryDirectory() as profile,
        playwright.chromium.launch_persistent_context(profile, **chromium_options()) as context,
    ):
        page = context.pages[0]
        page.set_viewport_size({"width": 1366, "height": 768})
        page.add_init_script(WATCH_LESSON)
        page.wait_for_timeout(1000)  # The browser is still starting its own processes.
        host.sent.clear()

        def seconds_until_ready() -> float:
            page.goto(f"{host.url}{name}/")
            ready = page.wait_for_function("() => window.ready", polling=100, timeout=120_000)
            return float(ready.json_value()) / 1000

        cold = seconds_until_ready()
        picture = page.evaluate("(window.picture ?? ready) / 1000")
        if name != "stock":
            page.get_by_text("Ready for offline use").wait_for(timeout=120_000)
        sizes = _bytes_before(host, "/worker"), _bytes_before(host, "/sw.js")
        page.goto("about:blank")
        page.wait_for_timeout(500)
        return Visit(picture, cold, seconds_until_ready(), *sizes)


def _bytes_before(host: Host, part: str) -> int:
    paths = [path for path, _ in host.sent]
    end = next((i for i, path in enumerate(paths) if part in path), None)
    return sum(size for _, size in host.sent[:end])
