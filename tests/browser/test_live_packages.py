"""Installing packages in live Python, from an index on loopback that the site is built for."""

import hashlib
import json
import os
import re
import subprocess
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from browser.axe import violations
from browser.driver import Figure
from browser.live_driver import Panel, open_panel
from browsers import Host
from neighborlab.hosting.server import read_header_rules
from toolchain import CACHE, PROJECT, SITE, node_tool

PYODIDE = SITE / "node_modules" / "pyodide"
NETLIFY_TOML = (PROJECT / "netlify.toml").read_text(encoding="utf-8")
ALLOWED = re.search("connect-src 'self' ([^;]*);", NETLIFY_TOML)[1]
ANY_ORIGIN = [("/*", {"Access-Control-Allow-Origin": "*"})]


def add_wheel(folder, name, source, depends=(), binaries=()):
    """Writes a wheel, and returns its entry in the index's list."""
    path = folder / f"{name}-1.0-py3-none-any.whl"
    with ZipFile(path, "w") as wheel:
        wheel.writestr(f"{name}/__init__.py", source)
        for binary in binaries:
            wheel.write(binary, f"{name}/{binary.name}")
        wheel.writestr(f"{name}-1.0.dist-info/METADATA", f"Name: {name}\nVersion: 1.0\n")
    return {
        "name": name,
        "version": "1.0",
        "file_name": path.name,
        "install_dir": "site",
        "package_type": "package",
        "sha256": hashlib.sha256(path.read_bytes()).hexdigest(),
        "imports": [name],
        "depends": depends,
    }


@pytest.fixture
def index(tmp_path):
    folder = tmp_path / "index"
    folder.mkdir()
    # A compiled module, as SciPy has many, borrowed from a wheel that the site ships.
    compiled = list((CACHE / "browser" / "python_calamine").glob("*.so"))
    entries = [
        add_wheel(folder, "tree", "from leaf import COLOR", ["leaf", "numpy"]),
        add_wheel(folder, "leaf", "from . import _python_calamine\nCOLOR = 'green'", (), compiled),
        add_wheel(folder, "numpy", "__version__ = 'older'"),
        add_wheel(folder, "altered", ""),
    ]
    add_wheel(folder, "altered", "print('not what was listed')")
    info = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())["info"]
    lock = {"info": info, "packages": {entry["name"]: entry for entry in entries}}
    (folder / "pyodide-lock.json").write_text(json.dumps(lock))
    with Host(folder, ANY_ORIGIN) as host:
        yield host


def build(folder, setting, allowed):
    (folder / "netlify.toml").write_text(NETLIFY_TOML.replace(ALLOWED, allowed))
    return subprocess.run(
        [node_tool("node"), SITE / "build/index.js", folder / "site", folder / "netlify.toml"],
        env={**os.environ, "NEIGHBORLAB_PACKAGE_INDEX": setting},
        capture_output=True,
        text=True,
    )


def install(requirement, options=""):
    return f"import micropip\nawait micropip.install('{requirement}'{options})\n"


def test_packages_come_from_the_index_only_and_after_consent(page, index, tmp_path):
    built = build(tmp_path, index.url.rstrip("/"), index.url)
    assert built.returncode == 0, built.stderr
    index.sent.clear()
    name = f"127.0.0.1:{index.server_port}"
    use_tree = install("tree") + "import tree\nprint(tree.COLOR)"

    with Host(tmp_path / "site", read_header_rules(tmp_path / "netlify.toml")) as host:
        panel = open_panel(page, f"{host.url}two-scale/")
        version = panel.run("import numpy\nnumpy.__version__")
        question = panel.element.get_by_role("group", name=f"Download tree and leaf from {name}?")

        # The policy allows the index, so only the worker's own guard stands in the way of these.
        wheel = f"{index.url}leaf-1.0-py3-none-any.whl"
        assert "can't reach" in panel.run(f"import pyodide.http as h\nawait h.pyfetch('{wheel}')")
        assert "Error" in panel.run(f"import pyodide.http as h\nh.open_url('{wheel}')")
        for refused in (install(wheel), install("absent"), install("numpy==1.0", ", reinstall=1")):
            assert "only the packages and versions in this site's index" in panel.run(refused)

        panel.start(use_tree)
        expect(question).to_be_focused()
        assert violations(page) == []
        panel.press("Don’t download").wait()
        expect(panel.output).to_contain_text(f"You declined, so nothing was requested from {name}")
        assert index.sent == []

        index.refused.append("leaf")
        panel.press("Run").press("Download").wait()
        expect(panel.output).to_contain_text("OSError: Nothing was installed: leaf did not arrive")
        index.refused.clear()

        # Consent is remembered, and what failed is tried again.
        assert panel.run(use_tree) == "green\n"
        assert {path.split("-")[0] for path, _ in index.sent} == {"/leaf", "/tree"}
        check = "import importlib.metadata as m\nm.version('numpy')"
        assert panel.run(install("numpy") + check) == version
        assert "did not arrive intact" in panel.run(install("altered"))
        assert "ModuleNotFoundError" in panel.run("import altered")

        # A sandboxed frame starts its worker differently, and asks for itself. Two installs at
        # once put one question.
        frame = f'<iframe sandbox="allow-scripts" height="500" src="{host.url}embed/two-scale/">'
        (tmp_path / "site" / "course.html").write_text(frame)
        page.goto(f"{host.url}course.html")
        panel = Panel(Figure(page.frame_locator("iframe"), "two-scale").wait()).open()
        both = "await asyncio.gather(*map(micropip.install, ['leaf', 'tree']))"
        panel.start(f"import asyncio, micropip\n{both}\nimport tree\ntree.COLOR")
        expect(panel.press("Download").output).to_have_text("'green'")


def test_the_build_refuses_an_index_that_it_cannot_use(index, tmp_path):
    other = f"{index.url}other/"
    lock = tmp_path / "index" / "pyodide-lock.json"
    lock.write_text(lock.read_text().replace("leaf-1.0", "http://127.0.0.1:1/leaf-1.0"))
    for setting, allowed, message in [
        (index.url, other, f"must say: connect-src 'self' {index.url};"),
        (index.url, index.url, "which is outside it"),
        (other, other, "pyodide-lock.json could not be read"),
        ("packages", other, "must be a folder's http(s) address"),
    ]:
        built = build(tmp_path, setting, allowed)
        assert built.returncode != 0
        assert message in built.stderr


def test_the_default_index_is_the_one_that_pyodide_names():
    version = json.loads((PYODIDE / "package.json").read_bytes())["version"]
    loader = (PYODIDE / "pyodide.mjs").read_text(encoding="utf-8")
    own = re.search(r"cdnUrl=[^`]*`(.*?)`", loader)[1]
    assert re.sub(r"\$\{\w+\}", version, own) == ALLOWED
