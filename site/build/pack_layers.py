"""Sort Python's files into the runtime's layers. Runs in stock Pyodide, under build/runtime.js.

Running in the interpreter that ships means that the bytecode fits it, and that "what the lessons
import" is observed and not listed by hand.
"""

# Only modules that every start imports anyway: others would end up in the core.
import importlib
import marshal
import sys
from collections.abc import Iterator
from importlib.util import MAGIC_NUMBER, cache_from_source
from pathlib import Path
from zipfile import ZipFile

Files = Iterator[tuple[str, bytes]]

STDLIB = "/lib/python{}.{}".format(*sys.version_info)
STOCK_ZIP = "/lib/python{}{}.zip".format(*sys.version_info)
PACKAGES = f"{STDLIB}/site-packages"
WHEELS, SOURCE = Path("/wheels"), Path("/source")

LESSON_PACKAGES = ("browser", "figures", "exercises")
SHELL_ONLY = {"cli", "hosting"}
BEYOND_LESSONS = {"lab", "live", "tables"}
NOT_RUN = (".pyi", ".a", ".h", ".c", ".pxd", ".pyx", ".pyc")
UNCHECKED_HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)


def trace_core() -> str:
    """Use Python as a lesson does, and list the files imported, one a line."""
    sys.dont_write_bytecode = True
    sys.path += [str(WHEELS), str(SOURCE)]
    jobs = importlib.import_module("neighborlab.browser.jobs")
    calls = [("figures:load", '{"name": "a failure imports what tracebacks need"}')]
    for package in LESSON_PACKAGES:
        for path in sorted((SOURCE / "neighborlab" / package).glob("[!_]*.py")):
            if hasattr(importlib.import_module(f"neighborlab.{package}.{path.stem}"), "FIGURE"):
                calls.append(("figures:render", f'{{"name": "{path.stem}", "request": {{}}}}'))
    for call in calls:
        jobs.start(0, *call)
        while jobs.is_running(0):
            jobs.advance(0)
    files = {getattr(module, "__file__", None) or "" for module in list(sys.modules.values())}
    return "\n".join(sorted(f for f in files if f.startswith((STOCK_ZIP, str(WHEELS)))))


def pack(layer: str, core: str, destination: str) -> None:
    import io
    import tarfile

    imported = {
        file.replace(STOCK_ZIP, STDLIB).replace(str(WHEELS), PACKAGES) for file in core.split("\n")
    }
    contents = {
        "stdlib": _trimmed(_stdlib(), imported),
        "numpy": _trimmed(_wheels(), imported),
        "lessons": _lessons(),
        "library": _library(),
        "extras": _extras(imported),
        "documented": _documented(imported),
    }
    with tarfile.open(destination, "w", format=tarfile.GNU_FORMAT) as archive:
        for path, data in contents[layer]:
            entry = tarfile.TarInfo(path.lstrip("/"))
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))


def _trimmed(files: Files, imported: set[str]) -> Files:
    """The imported files only, as bytecode without docstrings."""
    for path, data in files:
        if path in imported:
            yield (f"{path}c", _compiled(path, data, 2)) if path.endswith(".py") else (path, data)


def _extras(imported: set[str]) -> Files:
    """All sources. Python prefers them to the core's bytecode, so `help` and tracebacks work."""
    yield from _stdlib()
    yield from ((p, data) for p, data in _wheels() if p.endswith(".py") or p not in imported)


def _documented(imported: set[str]) -> Files:
    """What the extras lack for a start without the core: its binaries, and bytecode for speed.

    This bytecode keeps the docstrings, which live Python needs for `help`.
    """
    for path, data in (*_stdlib(), *_wheels()):
        if path.endswith(".py") and path in imported:
            yield cache_from_source(path), _compiled(path, data, 0)
        elif path in imported:
            yield path, data


def _lessons() -> Files:
    """What the lessons use of our own package, trimmed like the rest of the core."""
    sources = dict(_own_sources(without=SHELL_ONLY | BEYOND_LESSONS))
    return _trimmed(iter(sources.items()), set(sources))


def _library() -> Files:
    """Our own package with its source and docstrings. It goes with the extras."""
    for path, data in _own_sources(without=SHELL_ONLY):
        yield path, data
        yield cache_from_source(path), _compiled(path, data, 0)


def _own_sources(without: set[str]) -> Files:
    for path, data in _installed(SOURCE):
        if path.endswith(".py") and without.isdisjoint(Path(path).parts):
            yield path, data


def _stdlib() -> Files:
    with ZipFile(STOCK_ZIP) as stock:
        for name in sorted(stock.namelist()):
            if not name.endswith("/"):
                yield f"{STDLIB}/{name}", stock.read(name)


def _wheels() -> Files:
    return _installed(WHEELS)


def _installed(folder: Path) -> Files:
    for path in sorted(folder.rglob("*")):
        if path.suffix not in NOT_RUN and "tests" not in path.parts and path.is_file():
            yield f"{PACKAGES}/{path.relative_to(folder)}", path.read_bytes()


def _compiled(path: str, source: bytes, optimize: int) -> bytes:
    code = compile(source, path, "exec", dont_inherit=True, optimize=optimize)
    return UNCHECKED_HEADER + marshal.dumps(code)
