"""Install what the other scripts need, once. Uses only the standard library."""

import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZipFile

PROJECT = Path(__file__).resolve().parent.parent
SITE = PROJECT / "site"
CACHE = PROJECT / ".cache"
VENV = PROJECT / ".venv"

WEBASSEMBLY = ("--python-version", "3.14", "--platform", "pyemscripten_2026_0_wasm32")
NODE_WANTED = "Node.js 20.19 or later (22.12 or later in the 22 series), from https://nodejs.org"


def run(*command: str | Path, cwd: Path = PROJECT) -> None:
    if subprocess.run(command, cwd=cwd).returncode:
        sys.exit(f"Failed: {' '.join(map(str, command))}")


def node_tool(name: str) -> str:
    """The full path, which on Windows is also how npm.cmd is found."""
    return shutil.which(name) or sys.exit(
        f"Building Neighborlab's site needs {NODE_WANTED}, and `{name}` is not on the PATH."
    )


def install_node_modules() -> None:
    printed = subprocess.check_output([node_tool("node"), "--version"], text=True).strip()
    version = tuple(int(part) for part in printed.lstrip("v").split(".")[:2])
    if version < (20, 19) or (21, 0) <= version < (22, 12):
        sys.exit(f"Building Neighborlab's site needs {NODE_WANTED}; this is {printed}.")
    with _unless_installed(SITE / "node_modules", SITE / "package-lock.json") as needed:
        if needed:
            run(node_tool("npm"), "ci", "--ignore-scripts", "--no-audit", "--no-fund", cwd=SITE)


def install_browser_wheels(name: str) -> Path:
    """Unpack the WebAssembly wheels of requirements/<name>.txt into the cache."""
    folder, requirements = CACHE / name, PROJECT / "requirements" / f"{name}.txt"
    with _unless_installed(folder, requirements) as needed:
        if needed:
            shutil.rmtree(folder, ignore_errors=True)
            download_browser_wheels(requirements, folder)
            for wheel in list(folder.glob("*.whl")):
                with ZipFile(wheel) as archive:
                    archive.extractall(folder)
                wheel.unlink()
    return folder


def download_browser_wheels(requirements: Path, folder: Path) -> None:
    python = sys.executable if importlib.util.find_spec("pip") else _venv_python()
    options = ("--quiet", "--no-deps", "--require-hashes", "--only-binary", ":all:", *WEBASSEMBLY)
    run(python, "-m", "pip", "download", *options, "-r", requirements, "-d", folder)


def install_dev_tools() -> Path:
    """Fill .venv from requirements/dev.txt, and return its Python."""
    python, requirements = _venv_python(), PROJECT / "requirements" / "dev.txt"
    with _unless_installed(VENV, requirements) as needed:
        if needed:
            run(python, "-m", "pip", "install", "--quiet", "-r", requirements)
    return python


def _venv_python() -> Path:
    python = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not python.exists():
        run(sys.executable, "-m", "venv", VENV)
    return python


@contextmanager
def _unless_installed(folder: Path, list_file: Path) -> Iterator[bool]:
    """Yield whether `folder` is out of date with the file that lists its content."""
    stamp, wanted = folder / ".installed", hashlib.sha256(list_file.read_bytes()).hexdigest()
    needed = not stamp.exists() or stamp.read_text() != wanted
    if needed:
        print(f"Installing from {list_file.relative_to(PROJECT)}", flush=True)
    yield needed
    if needed:
        stamp.write_text(wanted)
