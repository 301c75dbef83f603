"""What micropip needs in order to fail plainly, and advice on what can be installed."""

from collections.abc import Awaitable, Callable
from importlib import import_module
from typing import Any

_installable: dict[str, str] = {}
"""The index's packages, by the names of their modules."""


def connect(pyodide: Any, download: Callable[[Any], Awaitable[str]]) -> None:
    """`download` loads packages of the index, and answers with what went wrong, if anything.

    micropip hands such packages to Pyodide's `loadPackage`, which only logs a failure: the reader's
    code would go on as if they were installed.
    """

    async def load_package(names: Any) -> None:
        if problem := await download(names):
            raise OSError(problem)

    pyodide.loadPackage = load_package
    for name, package in pyodide.lockfile.packages.to_py().items():
        _installable.update(dict.fromkeys(package["imports"], name))


def confine_micropip() -> None:
    """Leave micropip only the site's index. The worker would refuse its requests to others."""
    import_module("micropip").set_index_urls([])


def advice(error: BaseException, files: list[str]) -> str:
    """Lines to print under a traceback that passed through `files`."""
    if isinstance(error, ModuleNotFoundError) and error.name in _installable:
        return (
            "\nTo install it, put these lines first:\n"
            f'    import micropip\n    await micropip.install("{_installable[error.name]}")\n'
        )
    if isinstance(error, ValueError) and any("/micropip/" in file for file in files):
        return (
            "\nHere micropip installs only the packages and versions in this site's index, "
            "and can't replace those that the site ships, such as NumPy.\n"
        )
    return ""
