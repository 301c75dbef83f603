"""Exercises on the two bands, the jackknife, and coverage."""

import numpy as np

from neighborlab.exercises.exercise import Exercise, frame_at, pick
from neighborlab.exercises.numbers import shown, term
from neighborlab.exercises.problems import Calculation, Option, Prediction, Target, Verdict
from neighborlab.figures.grid import GRID, on_grid
from neighborlab.figures.parameters import Values
from neighborlab.figures.samples import WAVE_ROWS


def more_rows(seed: int) -> Prediction | None:
    few, many = 100, 1000
    before, after = (frame_at("bands", {"n": n, "seed": seed})["picture"] for n in (few, many))
    mean, new = (after[band].width / before[band].width for band in ("mean", "new"))
    # The query where this pair of samples is nearest to what happens on average.
    oddness = abs(mean - 0.4) + abs(new - 0.95) + (abs(GRID - 0.5) > 0.4)
    at = int(oddness.argmin())
    if mean[at] > 0.6 or abs(new[at] - 1) > 0.2:
        return None

    def width(band: str) -> tuple[str, str]:
        return shown(before[band].width[at]), shown(after[band].width[at])

    return Prediction(
        {
            "both": Option(
                "Both shrink to about half or less",
                "A new point brings its own noise, and no amount of old data averages that away.",
            ),
            "mean": Option("Only the band for the mean shrinks much", ""),
            "new": Option(
                "Only the band for new points shrinks much",
                "It is the other way around: more rows tell us more about the mean.",
            ),
        },
        "mean",
        question=(
            f"With {few} rows, the band for the mean is {width('mean')[0]} wide at "
            f"x = {GRID[at]:.2f}, and the band for new points {width('new')[0]}. What happens to "
            f"them with {many:,} rows?"
        ),
        hint="Suppose that you knew the true curve exactly. How wide would each band have to be?",
        solution=(
            f"Its width goes from {' to '.join(width('mean'))}, and the other’s from "
            f"{' to '.join(width('new'))}. Even with the true curve in hand, catching 95% of new "
            f"points there takes a width of {shown(before['floor'][at], 2)}."
        ),
        settings={"x": float(GRID[at]), "n": few, "seed": seed},
        reveal={"n": many},
    )


def one_rows_share(seed: int) -> Calculation | None:
    n, s = WAVE_ROWS, pick(seed, "share s", [6, 8, 10])
    for x in (0.25, 0.75, 0.5, 0.1, 0.9, 0.35, 0.65, 0.15, 0.85, 0.45, 0.55, 0.2, 0.8, 0.3, 0.7):
        settings = {"x": x, "s": s, "seed": seed}
        picture = frame_at("jackknife", settings)["picture"]
        rank = int(np.abs(picture["changes"]).argmax()) + 1
        change, error = round(picture["changes"][rank - 1], 4), round(picture["running"][-1], 4)
        share = (n - 1) / n * change**2 / error**2
        # Large enough that leaving out (n − 1)/n shows in two decimals.
        if 0.5 < share < 0.8 and error > 0.04:
            break
    else:
        return None
    return Calculation(
        "Share of the variance",
        share,
        2,
        [
            (abs(change) / error, "Standard errors don’t add up; variances do. Square both."),
            ((n - 1) / n * abs(change) / error, "The change and the standard error need squaring."),
            (change**2 / error**2, f"Nearly. The jackknife multiplies each square by {n - 1}/{n}."),
            (1 / n, "The rows don’t count equally: each counts by its squared change."),
        ],
        "Work out this row’s term in the jackknife’s sum, and divide by the whole variance.",
        question=(
            f"Dropping rank {rank} of the {n} rows changes the estimate at x = {x:.2f} by "
            f"{shown(change, 4)}. The jackknife’s standard error is {shown(error, 4)}. What share "
            "of its variance comes from that one row?"
        ),
        hint="The standard error squared is (n − 1)/n times the sum of the squared changes.",
        solution=(
            f"({n - 1}/{n}) × {term(change, 4)}² / {shown(error, 4)}² = {shown(share, 2)}. One row "
            "supplies over half, so with so few neighbors the standard error is itself unsteady."
        ),
        settings={**settings, "rank": rank},
        reveal={"rank": rank},
    )


def find_a_false_promise(seed: int) -> Target:
    experiments, lead = 20, 20
    settings = {"method": "bnn", "experiments": experiments, "seed": seed}
    picture = frame_at("coverage", settings)["picture"]
    plain, aware = (picture[rule]["coverage"].round() for rule in ("plain", "aware"))
    gap = aware - plain
    at, start = int(gap.argmax()), int((100 * gap + abs(GRID - 0.5)).argmin())

    def judge(values: Values) -> Verdict:
        x = frame_at("coverage", values)["values"]["x"]
        here = on_grid(x)
        answer = f"x = {x:.2f}: plain {plain[here]:.0f}%, bias-aware {aware[here]:.0f}%"
        why = (
            f"Here the gap is {gap[here]:.0f} points. Plain intervals fail where the fit is "
            "biased: look near the edges and the peaks."
        )
        return Verdict(bool(gap[here] >= lead), answer, why)

    return Target(
        judge,
        question=(
            f"Both rules promise 95%. Find a query where, in these {experiments} experiments, the "
            f"bias-aware intervals cover the truth at least {lead} percentage points more often "
            "than the plain ones."
        ),
        hint="Look for where the two coverage curves are farthest apart.",
        solution=(
            f"One place is x = {GRID[at]:.2f}, with {plain[at]:.0f}% against {aware[at]:.0f}%. A "
            "standard error measures noise only, so a plain interval is centered on a biased fit "
            f"and makes no room for it. With {experiments} experiments, part of any gap is chance."
        ),
        settings={**settings, "x": float(GRID[start])},
        reveal={"x": float(GRID[at])},
    )


EXERCISES = (
    Exercise("more-rows", "Gather ten times the rows", "bands", more_rows),
    Exercise("one-row", "Weigh one row’s part", "jackknife", one_rows_share),
    Exercise("coverage", "Catch a false promise", "coverage", find_a_false_promise),
)
