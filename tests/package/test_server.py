import gzip
from http.client import HTTPConnection

import pytest

from browsers import Host


@pytest.fixture
def get(tmp_path):
    (tmp_path / "private.txt").write_text("private")
    for name in ("knn/index.html", "runtime/a.mjs"):
        (tmp_path / "site" / name).parent.mkdir(parents=True)
        (tmp_path / "site" / name).write_text("content")
    with Host(tmp_path / "site") as host:

        def request(path, **headers):
            connection = HTTPConnection("127.0.0.1", host.server_port)
            connection.request(
                "GET", path, headers={k.replace("_", "-"): v for k, v in headers.items()}
            )
            return connection.getresponse()

        yield request


def test_headers_come_from_netlify_toml(get):
    page, script = get("/knn/?k=3"), get("/runtime/a.mjs")
    assert "wasm-unsafe-eval" in page.headers["Content-Security-Policy"]
    assert "frame-ancestors" not in page.headers["Content-Security-Policy"]
    assert page.headers["Cache-Control"] == "no-cache"
    assert "immutable" in script.headers["Cache-Control"]
    assert script.headers["Content-Type"].startswith("text/javascript")
    assert script.headers["Access-Control-Allow-Origin"] == "*"


def test_compression_and_revalidation(get):
    first = get("/knn/", Accept_Encoding="gzip")
    assert gzip.decompress(first.read()) == b"content"
    assert get("/knn/", If_None_Match=first.headers["ETag"]).status == 304


def test_a_folder_gets_its_slash_and_keeps_its_query(get):
    assert get("/knn?k=3").headers["Location"] == "./knn/?k=3"


@pytest.mark.parametrize("path", ["/../private.txt", "/%2e%2e/private.txt", "/runtime/", "/a%00"])
def test_only_the_sites_files_are_served(get, path):
    assert get(path).status == 404
