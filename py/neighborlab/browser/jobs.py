"""Run the page's calls in short slices, so that each can report progress and be canceled.

A call names a function as "module:function" under `neighborlab`. If that returns a generator, what
it yields is progress and what it returns is the result.
"""

import json
import time
import traceback
from collections.abc import Generator
from importlib import import_module
from typing import Any

from neighborlab.browser.wire import encode

SLICE_SECONDS = 0.03

_jobs: dict[int, Generator[object, None, object]] = {}


def start(job: int, target: str, arguments: str, data: Any = None) -> None:
    """`arguments` is a JSON object of keywords; `data`, a JavaScript byte array, is one more."""
    keywords = json.loads(arguments)
    if data is not None:
        keywords["data"] = data.to_bytes()
    _jobs[job] = _call(target, keywords)


def advance(job: int) -> bytes:
    """Run one slice, and answer with the job's progress, its result or its error."""
    deadline = time.monotonic() + SLICE_SECONDS
    try:
        progress = next(_jobs[job])
        while time.monotonic() < deadline:
            progress = next(_jobs[job])
        return encode({"progress": progress})
    except StopIteration as finished:
        answer = {"result": finished.value}
    except ValueError as refusal:
        answer = {"error": str(refusal)}
    except Exception as fault:
        answer = {"error": f"{type(fault).__name__}: {fault}", "trace": traceback.format_exc()}
    del _jobs[job]
    return encode(answer)


def is_running(job: int) -> bool:
    return job in _jobs


def cancel(job: int) -> None:
    if job in _jobs:
        _jobs.pop(job).close()


def _call(target: str, keywords: dict[str, object]) -> Generator[object, None, object]:
    module, function = target.split(":")
    result = getattr(import_module(f"neighborlab.{module}"), function)(**keywords)
    return (yield from result) if isinstance(result, Generator) else result
