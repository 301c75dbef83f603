import pytest
from playwright.sync_api import expect, sync_playwright

from browsers import Host, launch_chromium
from build import DIST

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def playwright():
    assert (DIST / "index.html").exists(), "Build the site first: python3 scripts/build.py"
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def browser(playwright):
    # Most tests end before optimizing the interpreter would pay, so only very hot code gets it.
    return launch_chromium(playwright, "--js-flags=--wasm-tiering-budget=500000000")


@pytest.fixture(scope="session")
def site():
    """The address of the built site, served with the headers of netlify.toml."""
    with Host() as host:
        yield host.url


@pytest.fixture
def new_page(browser):
    """Makes pages in fresh profiles. An uncaught error or an outside request fails the test."""
    contexts, faults = [], []

    def check_request(request):
        if request.url.startswith("http") and not request.url.startswith(
            ("http://127.0.0.1:", "http://localhost:")
        ):
            faults.append(f"outside request: {request.url}")

    def check_message(message):
        if "Content Security Policy" in message.text or "Traceback" in message.text:
            faults.append(message.text)

    def make(width=1366, height=768, service_workers="block", **options):
        context = browser.new_context(
            viewport={"width": width, "height": height},
            service_workers=service_workers,
            reduced_motion="reduce",
            **options,
        )
        contexts.append(context)
        context.on("request", check_request)
        context.on("console", check_message)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        return context.new_page()

    yield make
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def page(new_page):
    return new_page()
