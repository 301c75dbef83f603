"""Every control of every figure, from input to updated readouts and picture."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from playwright.sync_api import Page, sync_playwright

from benchmarks.report import Row
from browsers import Host, expose_pyodide, launch_chromium
from build import DIST
from neighborlab import figures
from neighborlab.figures.parameters import Number

DISPLAY_FRAME = 1 / 60
SCALES_AND_QUERIES = {"k", "s", "s1", "s2", "x", "qx", "qz", "area", "commute", "rank", "point"}
TIME_CONTROLS = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")

# Runs in the page's own worker. Gives the median seconds for a frame with and without the caches.
TIME_PYTHON = """
import functools, gc, json, time
from neighborlab.browser import jobs

def seconds(name, request, caches):
    for cache in caches:
        cache.cache_clear()
    start = time.perf_counter()
    jobs.start(0, "figures:render", json.dumps({"name": name, "request": request}))
    while jobs.is_running(0):
        jobs.advance(0)
    return time.perf_counter() - start

def medians(given):
    name, requests = json.loads(given)
    caches = [item for item in gc.get_objects() if type(item) is type(functools.cache(len))]
    caches = [cache for cache in caches if cache.__module__.startswith("neighborlab")]
    return [sorted(seconds(name, r, c) for r in requests)[len(requests) // 2] for c in ([], caches)]
medians
"""


def measure() -> Iterator[Row]:
    with Host() as host, sync_playwright() as playwright, launch_chromium(playwright) as browser:
        context = browser.new_context(
            viewport={"width": 1120, "height": 520}, service_workers="block"
        )
        expose_pyodide(context)
        page = context.new_page()
        for name in sorted(path.name for path in (DIST / "embed").iterdir()):
            sizes = {"": ""}
            for parameter in figures.load(name).parameters:
                if isinstance(parameter, Number) and parameter.name == "n":
                    sizes[f"?n={parameter.high}"] = f", n = {parameter.high:,}"
            for query, size in sizes.items():
                page.goto(f"{host.url}embed/{name}/{query}")
                page.locator("nn-figure[data-state=ready]").wait_for()
                page.wait_for_timeout(1000)  # A reader looks before moving anything.
                yield from _rows(page, name, size)


def _rows(page: Page, name: str, size: str) -> Iterator[Row]:
    """The slowest of k, s and the query; what caching saves on them; the slowest other control."""
    results: dict[str, Any] = page.locator("nn-figure").evaluate(
        TIME_CONTROLS, [] if size else list(SCALES_AND_QUERIES), timeout=60_000
    )
    slow = {control: float(np.quantile(r["seconds"], 0.95)) for control, r in results.items()}
    moved = [control for control in slow if control in SCALES_AND_QUERIES]
    if moved:
        worst = max(moved, key=slow.__getitem__)
        limit = None if size else DISPLAY_FRAME
        yield Row(f"`{name}`{size}: k, s or query (`{worst}`)", slow[worst], limit=limit)
        cached, scratch = max(
            (_python_seconds(page, name, results[control]["values"][:7]) for control in moved),
            key=lambda pair: pair[0] / pair[1],
        )
        if scratch > DISPLAY_FRAME:
            yield Row(f"`{name}`{size}: their Python, against from scratch", cached, scratch, 10)
    worst = max(
        (control for control in slow if control not in moved), key=slow.__getitem__, default=""
    )
    if worst:
        yield Row(f"`{name}`{size}: other controls (`{worst}`)", slow[worst])


def _python_seconds(page: Page, name: str, requests: list[object]) -> list[float]:
    seconds: list[float] = page.workers[-1].evaluate(
        "([code, given]) => [...pyodide.runPython(code)(given)]",
        [TIME_PYTHON, json.dumps([name, requests])],
    )
    return seconds
