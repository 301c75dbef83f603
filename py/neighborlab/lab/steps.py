"""Long work as generators: each yields the share that is done, and returns its result."""

import sys
from collections.abc import Callable, Generator, Iterator
from typing import TypeAlias, TypeVar

T = TypeVar("T")
Steps: TypeAlias = Generator[float, None, T]

# A page must stay responsive, where a shell gains from large batches.
_SLICE_WORK = 2**23 if sys.platform == "emscripten" else 2**27
# Each slice has a fixed cost too.
_LEAST_ROWS = 4


def finish(steps: Steps[T], report: Callable[[float], object] = lambda done: None) -> T:
    """Run steps to their end, telling `report` of their progress."""
    while True:
        try:
            report(next(steps))
        except StopIteration as end:
            result: T = end.value
            return result


def part(steps: Steps[T], start: float, stop: float) -> Steps[T]:
    """Steps whose progress runs from `start` to `stop`, as one part of a larger job."""
    while True:
        try:
            done = next(steps)
        except StopIteration as end:
            result: T = end.value
            return result
        yield min(start + done * (stop - start), stop)


def slices(rows: int, work_per_row: int) -> Iterator[slice]:
    """Cut rows into slices that each take a moment. Work counts numbers that NumPy touches."""
    step = max(_LEAST_ROWS, _SLICE_WORK // max(1, work_per_row))
    return (slice(start, min(start + step, rows)) for start in range(0, rows, step))
