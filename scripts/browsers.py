"""A real browser and a server for the built site, shared by the tests and the benchmarks."""

import contextlib
import os
import re
import shutil
import socket
import threading
from functools import partial
from http import HTTPStatus
from http.server import ThreadingHTTPServer
from pathlib import Path
from typing import Any, Self

from playwright.sync_api import Browser, BrowserContext, Playwright, Route

from build import DIST
from neighborlab.hosting.server import HeaderRules, SiteHandler, read_header_rules
from toolchain import PROJECT

NETLIFY_RULES = read_header_rules(PROJECT / "netlify.toml")


def find_browser(variable: str, *names: str) -> str:
    """The program that an environment variable names, or the first of `names` on the PATH."""
    found = os.environ.get(variable) or next(filter(None, map(shutil.which, names)), None)
    if not found:
        raise FileNotFoundError(
            f"None of {', '.join(names)} is on the PATH, and {variable} is not set."
        )
    return found


def chromium_options(*flags: str) -> dict[str, Any]:
    # The shell is the same engine without a window's toolbars, which cost half a second a profile.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    path = find_browser("CHROMIUM", *names)
    return {"executable_path": path, "args": ["--enable-unsafe-swiftshader", *flags]}


def launch_chromium(playwright: Playwright, *flags: str) -> Browser:
    return playwright.chromium.launch(**chromium_options(*flags))


def expose_pyodide(context: BrowserContext) -> None:
    """Rewrite the figures' worker on its way to the page, so that `pyodide` is a global there."""

    def rewrite(route: Route) -> None:
        response = route.fetch()
        script = re.sub(r"([\w$]+)\.pyimport\(", r"(self.pyodide=\1).pyimport(", response.text())
        route.fulfill(response=response, body=script)

    context.route("**/assets/worker*", rewrite)


class WatchedHandler(SiteHandler):
    server: "Host"

    def setup(self) -> None:
        super().setup()
        self.server.connections.append(self.connection)

    def do_GET(self) -> None:
        if any(part in self.path for part in self.server.refused):
            return self.send_error(HTTPStatus.SERVICE_UNAVAILABLE)
        return super().do_GET()

    def send_body(self, body: bytes) -> None:
        self.server.sent.append((self.path, len(body)))
        super().send_body(body)


class Host(ThreadingHTTPServer):
    """The project's own server, on a free port, with a record of what it sent."""

    request_queue_size = 64

    def __init__(
        self,
        site: Path = DIST,
        rules: HeaderRules = NETLIFY_RULES,
        handler: type[WatchedHandler] = WatchedHandler,
    ) -> None:
        super().__init__(("127.0.0.1", 0), partial(handler, site=site, rules=rules))
        self.url = f"http://127.0.0.1:{self.server_port}/"
        self.sent: list[tuple[str, int]] = []
        self.refused: list[str] = []
        """A request whose address contains one of these gets an error."""
        self.connections: list[socket.socket] = []
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def stop(self) -> None:
        """Close the port and every open connection, as if the network were gone."""
        self.shutdown()
        for connection in self.connections:
            with contextlib.suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)
        self.server_close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: Any) -> None:
        self.stop()
