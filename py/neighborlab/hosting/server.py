"""A loopback server that treats the site as Netlify does: the same headers, and gzip.

It imports only the standard library, so that scripts/serve.py can run it with nothing installed.
"""

import contextlib
import gzip
import tomllib
from fnmatch import fnmatchcase
from functools import lru_cache, partial
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

DEFAULT_PORT = 8000

# Python's own table comes from the registry on Windows, where .js and .mjs can be wrong.
CONTENT_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".mjs": "text/javascript; charset=utf-8",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".woff2": "font/woff2",
}
COMPRESSED = (".css", ".html", ".js", ".json", ".mjs", ".svg", ".txt", ".wasm")

HeaderRules = list[tuple[str, dict[str, str]]]


def read_header_rules(netlify_toml: Path) -> HeaderRules:
    rules = tomllib.loads(netlify_toml.read_text(encoding="utf-8"))["headers"]
    return [(rule["for"], rule["values"]) for rule in rules]


class SiteHandler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def __init__(self, *connection: Any, site: Path, rules: HeaderRules) -> None:
        self.site, self.rules = site.resolve(), rules
        super().__init__(*connection)

    def handle(self) -> None:
        with contextlib.suppress(ConnectionError):  # The reader left in mid-download.
            super().handle()

    def do_GET(self) -> None:
        address, mark, query = self.path.partition("?")
        path = unquote(address).replace("\0", "")
        file = (self.site / path.lstrip("/")).resolve()
        if file.is_dir() and file.is_relative_to(self.site) and not path.endswith("/"):
            location = f"./{quote(file.name)}/{mark}{query}"
            return self.answer(HTTPStatus.MOVED_PERMANENTLY, {"Location": location})
        if path.endswith("/"):
            file /= "index.html"
        if not (file.is_relative_to(self.site) and file.is_file()):
            return self.send_error(HTTPStatus.NOT_FOUND)

        status = file.stat()
        version = f'W/"{status.st_mtime_ns:x}-{status.st_size:x}"'
        headers = {
            "Content-Type": CONTENT_TYPES.get(file.suffix, "application/octet-stream"),
            "Cache-Control": "no-cache",
            "ETag": version,
        }
        for pattern, values in self.rules:
            if fnmatchcase(path, pattern):
                headers |= values
        if self.headers["If-None-Match"] == version:
            return self.answer(HTTPStatus.NOT_MODIFIED, headers)
        if file.suffix in COMPRESSED and "gzip" in self.headers.get("Accept-Encoding", ""):
            headers["Content-Encoding"] = "gzip"
            return self.answer(HTTPStatus.OK, headers, _compressed(file, version))
        return self.answer(HTTPStatus.OK, headers, file.read_bytes())

    do_HEAD = do_GET

    def answer(self, status: HTTPStatus, headers: dict[str, str], body: bytes = b"") -> None:
        self.send_response(status)
        if status != HTTPStatus.NOT_MODIFIED:
            self.send_header("Content-Length", str(len(body)))
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        if self.command == "GET":
            self.send_body(body)

    def send_body(self, body: bytes) -> None:
        self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        """Stay quiet: one visit makes a hundred requests."""


@lru_cache(256)
def _compressed(file: Path, version: str) -> bytes:
    return gzip.compress(file.read_bytes(), compresslevel=6)


def serve(site: Path, netlify_toml: Path, port: int | None) -> None:
    """Serve until interrupted. With no port given, a busy default gives way to any free one."""
    if port is not None and not 0 <= port <= 65535:
        raise ValueError(f"Port {port} is outside 0 to 65535.")
    handler = partial(SiteHandler, site=site, rules=read_header_rules(netlify_toml))
    try:
        server = ThreadingHTTPServer(("127.0.0.1", DEFAULT_PORT if port is None else port), handler)
    except OSError as error:
        if port is not None:
            raise OSError(f"Port {port} can't be used: {error.strerror}.") from error
        server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
    print(f"Neighborlab is at http://127.0.0.1:{server.server_port}/ (Ctrl+C stops it)", flush=True)
    with server, contextlib.suppress(KeyboardInterrupt):
        server.serve_forever()
