"""Tracebacks that show the reader's code and what it called, and none of our machinery."""

import sys
from pathlib import Path
from traceback import TracebackException, walk_tb

from neighborlab.live import packages

FILENAME = "<your code>"

_HERE = str(Path(__file__).parent)
_SITE_PACKAGES = f"{Path(__file__).parents[2]}/"
_MACHINERY = (_HERE, f"{_SITE_PACKAGES}micropip/")


def report(error: BaseException) -> str:
    """Print the traceback, and return the name of the error."""
    files = [frame.f_code.co_filename for frame, _ in walk_tb(error.__traceback__)]
    summary = TracebackException.from_exception(error)
    if isinstance(error, SyntaxError) and FILENAME not in files:
        summary.stack.clear()
    _hide_machinery(summary)
    text = "".join(summary.format()).replace(f'File "{_SITE_PACKAGES}', 'File "')
    print(text + packages.advice(error, files), end="", file=sys.stderr, flush=True)
    return type(error).__name__


def _hide_machinery(summary: TracebackException) -> None:
    summary.stack[:] = [f for f in summary.stack if not f.filename.startswith(_MACHINERY)]
    for other in (summary.__cause__, summary.__context__, *(summary.exceptions or ())):
        if other is not None:
            _hide_machinery(other)
