"""Exercises on subsamples and the weights that they give."""

from math import comb

import numpy as np

from neighborlab.exercises.exercise import Exercise, frame_at, pick
from neighborlab.exercises.numbers import shown
from neighborlab.exercises.problems import Calculation, Option, Prediction, Target, Verdict
from neighborlab.figures.bagged_wave import bagged_wave
from neighborlab.figures.grid import GRID
from neighborlab.figures.parameters import Values
from neighborlab.figures.samples import WAVE_ROWS, wave


def into_a_gap(seed: int) -> Prediction | None:
    bagged = bagged_wave(seed)
    s = pick(seed, "gap", [4, 6, 8, 9])
    first, second = abs(bagged.x[bagged.by_distance[:, :2].T] - GRID)
    # Away from the edges, so that the gap has rows on both sides.
    between = (bagged.x.min() < GRID) & (bagged.x.max() > GRID)
    dense, sparse = int(second.argmin()), int((first * between).argmax())
    if first[sparse] < 0.04:
        return None
    return Prediction(
        {
            "grow": Option(
                "It grows",
                "A row wins a draw by being the nearest in it, and its rivals are no fewer here.",
            ),
            "same": Option("It stays the same", ""),
            "shrink": Option(
                "It shrinks",
                "A weight of 1/d would shrink. But a draw asks only who is nearest, not how near.",
            ),
        },
        "same",
        question=(
            f"With s = {s}, the row nearest to x = {GRID[dense]:.2f} is {first[dense]:.3f} away, "
            f"and has weight {shown(s / WAVE_ROWS)}. The query now moves into the gap at "
            f"x = {GRID[sparse]:.2f}, where the nearest row is {first[sparse]:.3f} away. What "
            "happens to the weight of rank 1?"
        ),
        hint="The nearest row wins every subsample that it is in. How often is it in one?",
        solution=(
            f"Rank 1 wins whenever it is drawn, which is s/n = {s}/{WAVE_ROWS} of the time at any "
            "distance. Move the query: no bar changes."
        ),
        settings={"x": float(GRID[dense]), "s": s, "draws": 1000, "seed": seed},
        reveal={"x": float(GRID[sparse]), "draws": 1000},
    )


def count_winners(seed: int) -> Calculation:
    n = pick(seed, "count n", range(9, 14))
    s = pick(seed, "count s", [3, 4])
    rank = pick(seed, "count rank", [3, 4, 5])
    wins, subsamples = comb(n - rank, s - 1), comb(n, s)
    return Calculation(
        f"Weight of rank {rank}",
        wins / subsamples,
        3,
        [
            (wins, f"That is how many it wins. Divide by the number of subsamples, C({n}, {s})."),
            (s / n, f"That is how often rank {rank} is drawn. It loses if a closer row is too."),
            (
                comb(n - rank, s) / subsamples,
                f"You chose {s} farther rows, but rank {rank} takes one of the {s} places itself.",
            ),
            (
                comb(n - rank + 1, s - 1) / subsamples,
                f"That is the weight of rank {rank - 1}. Only {n - rank} rows are farther.",
            ),
            (
                wins / comb(n, s - 1),
                f"The count of wins is right, but there are C({n}, {s}) subsamples in all.",
            ),
        ],
        f"Count the subsamples that hold rank {rank} and no closer row, and divide by all of them.",
        question=(
            f"There are n = {n} rows, and subsamples of s = {s}. The figure counts the subsamples "
            f"that rank 1 wins. What share of them does rank {rank} win? A fraction will do."
        ),
        hint=(
            f"The {rank - 1} closer rows must be out and rank {rank} in. How many places are left, "
            "and how many rows may fill them?"
        ),
        solution=(
            f"The other {s - 1} members come from the {n - rank} farther rows, so the weight is "
            f"C({n - rank}, {s - 1}) / C({n}, {s}) = {wins}/{subsamples} = "
            f"{shown(wins / subsamples)}."
        ),
        settings={"n": n, "s": s, "rank": 1},
        reveal={"rank": rank},
    )


def best_s(seed: int) -> Target | None:
    misses = np.array(list(bagged_wave(seed).estimates.values())) - wave(GRID)
    errors = abs(misses)
    # A query where both ends are clearly worse than some scale between them.
    at = int((np.minimum(errors[0], errors[-1]) - errors[2:-4].min(axis=0)).argmax())
    errors, truth = errors[:, at], float(wave(GRID)[at])
    best = int(errors.argmin()) + 1
    if min(errors[0], errors[-1]) < errors.min() + 0.02:
        return None

    def judge(values: Values) -> Verdict:
        frame = frame_at("subsample", values)
        s, estimate = frame["values"]["s"], frame["readouts"]["exact"]
        answer = f"s = {s}, estimate {shown(estimate)}"
        # Two rounded readouts can't settle a smaller difference.
        if errors[s - 1] <= errors.min() + 0.002:
            return Verdict(True, answer)
        why = (
            "Distant rows still pull on the average. Unlike k, a larger s is more local."
            if s < best
            else "The nearest few rows and their noise count too much. A smaller s averages more."
        )
        return Verdict(False, answer, f"At s = {s} it misses by {shown(errors[s - 1])}. {why}")

    return Target(
        judge,
        question=(
            f"At x = {GRID[at]:.2f} the truth is {shown(truth)}. Find the s that brings the exact "
            "BNN estimate closest to it."
        ),
        hint="Watch the blue diamond and the dashed line while s grows, then compare the readout.",
        solution=(
            f"s = {best} misses by {shown(errors.min())}. The sample mean (s = 1) misses by "
            f"{shown(errors[0])}, and the nearest row alone (s = {WAVE_ROWS}) by "
            f"{shown(errors[-1])}. Part of so close a fit is luck: another sample or query has "
            "another best s."
        ),
        settings={"x": float(GRID[at]), "s": 1, "seed": seed},
        reveal={"s": best, "draws": 0},
    )


EXERCISES = (
    Exercise("gap", "Move into a gap", "subsample", into_a_gap),
    Exercise("count", "Count the winners", "rank-weights", count_winners),
    Exercise("best-s", "Close on the truth", "subsample", best_s),
)
