"""Repeat an experiment with a progress bar, and report means with their Monte Carlo errors."""

import sys
import zlib
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

BAR_WIDTH = 30


class Mean(NamedTuple):
    value: float
    error: float

    def __format__(self, spec: str) -> str:
        return f"{self.value:{spec}} ± {self.error:{spec}}"


def repeat(
    name: str, experiment: Callable[[np.random.Generator], ArrayLike], replicates: int, seed: int
) -> list[list[Mean]]:
    """The mean of each cell of the table that `experiment` returns."""
    results = []
    for done in range(replicates):
        bar = "#" * (BAR_WIDTH * done // replicates)
        _show(f"[{bar:-<{BAR_WIDTH}}] {done}/{replicates} {name}")
        results.append(experiment(np.random.default_rng([seed, zlib.crc32(name.encode()), done])))
    _show("")
    tables = np.array(results, dtype=float)
    means, errors = tables.mean(axis=0), tables.std(axis=0, ddof=1) / np.sqrt(replicates)
    return [list(map(Mean, *row)) for row in zip(means, errors, strict=True)]


def print_header(*titles: str) -> None:
    print_row(*titles)
    print("|---" * len(titles) + "|")


def print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def verdict(checks: dict[str, bool]) -> str:
    """Whether the named targets were all met; nothing where there are none."""
    missed = ", ".join(name for name, met in checks.items() if not met)
    return f"**no**: {missed}" if missed else "yes" if checks else ""


def _show(line: str) -> None:
    if sys.stderr.isatty():
        print(f"\r{line:79}\r", end="", file=sys.stderr, flush=True)
