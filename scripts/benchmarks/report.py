"""What every benchmark shares: a row of results, timing side by side, and the printed table."""

import math
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    """One measurement, in a `unit` where less is better: "s", "MB", "kB" or "×".

    `target` is the least that `alternative / ours` should be, and `limit` the most that `ours`
    should be. A row with neither is only reported.
    """

    case: str
    ours: float
    alternative: float | None = None
    target: float | None = None
    limit: float | None = None
    unit: str = "s"

    @property
    def ratio(self) -> float | None:
        """How many times better ours is than the alternative."""
        if self.alternative is None:
            return None
        return self.alternative / self.ours if self.ours else math.inf

    @property
    def met(self) -> bool | None:
        """Whether the row reaches its target and keeps its limit; None if it has neither."""
        checks = []
        if self.target is not None:
            checks.append(self.ratio is not None and self.ratio >= self.target)
        if self.limit is not None:
            checks.append(self.ours <= self.limit)
        return all(checks) if checks else None


def side_by_side(
    *jobs: Callable[[], object], seconds: float = 1.0, rounds: int = 50
) -> list[float]:
    """The least time that each job takes, in seconds.

    The jobs take turns, so that a busy spell slows them alike. The turns stop after `rounds`, or
    once `seconds` have passed; every job runs at least once.
    """
    best = [math.inf] * len(jobs)
    deadline = time.perf_counter() + seconds
    for _ in range(rounds):
        for j, job in enumerate(jobs):
            start = time.perf_counter()
            job()
            best[j] = min(best[j], time.perf_counter() - start)
        if time.perf_counter() > deadline:
            break
    return best


def print_table(rows: Iterable[Row]) -> bool:
    """Print a Markdown table, each row as it arrives. Returns whether no row missed its target."""
    print("| Case | Ours | Alternative | Ratio | Target | Met |")
    print("|---|--:|--:|--:|--:|---|")
    missed = False
    for row in rows:
        goals = [] if row.target is None else [f"≥ {row.target:g}×"]
        goals += [] if row.limit is None else [f"≤ {_amount(row.limit, row.unit)}"]
        cells = [
            row.case,
            _amount(row.ours, row.unit),
            _amount(row.alternative, row.unit),
            _amount(row.ratio, "×"),
            ", ".join(goals),
            {None: "", True: "yes", False: "**no**"}[row.met],
        ]
        print(f"| {' | '.join(cells)} |", flush=True)
        missed |= row.met is False
    return not missed


def _amount(value: float | None, unit: str) -> str:
    if value is None:
        return ""
    if unit == "s" and value < 1:
        value, unit = 1000 * value, "ms"
    digits = f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
    return f"{digits}{unit}" if unit == "×" else f"{digits} {unit}"
