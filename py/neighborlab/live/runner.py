"""Run the reader's code as a script, with top-level `await` and a notebook's last value."""

import ast
import asyncio
import io
import linecache
import sys
from types import ModuleType

from neighborlab.live import packages
from neighborlab.live.errors import FILENAME, report


class NoKeyboard(io.TextIOBase):
    def readline(self, size: int | None = -1, /) -> str:  # type: ignore[override]
        raise EOFError("There is no keyboard input here. Put the value in the code instead.")

    read = readline


async def run(source: str) -> str:
    """Run with no variables left from earlier runs. Returns the name of its error, or ""."""
    streams = sys.stdin, sys.stdout, sys.stderr
    sys.stdin = NoKeyboard()
    earlier_tasks = asyncio.all_tasks()
    failure: BaseException | None = None
    try:
        if "micropip" in source:  # Importing it takes half a second.
            packages.confine_micropip()
        await _execute(source)
    except SystemExit as request:
        failure = request if request.code else None
    except BaseException as error:
        failure = error
    for task in asyncio.all_tasks() - earlier_tasks:
        task.cancel()
    sys.stdin, sys.stdout, sys.stderr = streams
    sys.stdout.flush()
    sys.stderr.flush()
    return "" if failure is None else report(failure)


async def _execute(source: str) -> None:
    # A real module, since pickle and dataclasses look classes up through sys.modules.
    main = sys.modules["__main__"] = ModuleType("__main__")
    linecache.cache[FILENAME] = (len(source), None, io.StringIO(source).readlines(), FILENAME)
    script = ast.parse(source, FILENAME)
    parts: list[tuple[ast.Module | ast.Interactive, str]] = [(script, "exec")]
    if script.body and isinstance(script.body[-1], ast.Expr):
        parts.append((ast.Interactive([script.body.pop()]), "single"))
    flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    for code in [compile(tree, FILENAME, mode, flags) for tree, mode in parts]:
        if awaitable := eval(code, vars(main)):
            await awaitable
