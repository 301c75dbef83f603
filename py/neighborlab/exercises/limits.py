"""Exercises on edges, units and many features."""

import numpy as np

from neighborlab.exercises.exercise import Exercise, frame_at, pick
from neighborlab.exercises.numbers import shown, term
from neighborlab.exercises.problems import Calculation, Option, Prediction, Target, Verdict
from neighborlab.figures.edges import SHAPES
from neighborlab.figures.parameters import Values


def bias_at_an_edge(seed: int) -> Calculation:
    x, s = pick(seed, "edge", [0.0, 1.0]), pick(seed, "edge s", range(4, 9))
    settings = {"x": 0.5, "s": s, "shape": "slope", "sigma": 0.0, "seed": seed}
    there = frame_at("edges", {**settings, "x": x})["readouts"]
    center, slope = round(there["center"], 3), float(np.diff(SHAPES["slope"](np.arange(2.0)))[0])
    bias = slope * (center - x)
    side = "lower" if bias < 0 else "higher"
    return Calculation(
        "Average minus truth",
        bias,
        2,
        [
            (
                0,
                "Errors cancel only when the neighbors surround the query. Here none is beyond it.",
            ),
            (center - x, "That is how far the center is from the query. Multiply by the slope."),
            (-bias, f"The size is right, but every neighbor is {side} than the truth there."),
            (there["average"], "That is the average itself. Subtract the truth at the query."),
        ],
        "On a straight line, the average equals the truth at the center of its weights.",
        question=(
            f"The truth is a line of slope {slope:g}, with no noise. When the query moves to the "
            f"edge at x = {x:g}, the weights for s = {s} are centered at {shown(center)}. By how "
            "much will the average miss the truth there? Mind the sign."
        ),
        hint="An average answers for the center of its weights, and not for the query.",
        solution=(
            f"The bias is slope × (center − query) = {slope:g} × ({term(center)} − {x:g}) = "
            f"{shown(bias, 2)}. The local line walks that distance back, and has no bias here."
        ),
        settings=settings,
        reveal={"x": x},
    )


def change_units(seed: int) -> Prediction | None:
    query = {"area": pick(seed, "area", range(50, 111, 5)), "commute": pick(seed, "km", [4, 5, 6])}
    settings = {**query, "unit": "m", "k": 8, "seed": seed}
    before, after = (frame_at("units", {**settings, "unit": unit}) for unit in ("m", "km"))
    kept = len(
        {*before["picture"]["neighbors"].tolist()} & {*after["picture"]["neighbors"].tolist()}
    )
    _, area, commute, *_ = after["table"].values()
    if kept > 4 or np.ptp(area) > 12 or np.ptp(commute) < 3.5:
        return None
    return Prediction(
        {
            "same": Option(
                "The same eight apartments",
                "Nothing has moved, but distance adds up bare numbers, whatever their units.",
            ),
            "commute": Option(
                "Others, with even closer commutes",
                "In km, differences in commute are a thousand times smaller, and count less.",
            ),
            "area": Option("Others, of nearly the same area", ""),
        },
        "area",
        question=(
            f"The query has {query['area']} m² and a commute of {query['commute'] * 1000:,} m. Its "
            "eight neighbors have nearly that commute, and any area. Who are its neighbors once "
            "the commute is written in km?"
        ),
        hint="Areas run from 30 to 130. Over what range of numbers will the commutes run?",
        solution=(
            f"They have {area.min():.0f} to {area.max():.0f} m², but commutes from "
            f"{commute.min():.1f} to {commute.max():.1f} km, and {8 - kept} of the 8 are new. The "
            "feature with the larger numbers decides, unless both are standardized."
        ),
        settings=settings,
        reveal={"unit": "km", "standardize": False},
    )


def drown_the_feature(seed: int) -> Target | None:
    settings = {"d": 1, "k": 10, "n": 200, "seed": seed}
    picture = frame_at("dimensions", settings)["picture"]
    errors, flat = picture["errors"], picture["flat"]
    level = round(float(errors[0] + flat) / 2, 2)
    first = int((errors > level).argmax()) + 1
    if abs(errors[:first] - level).min() < 0.001:
        return None

    def judge(values: Values) -> Verdict:
        d = frame_at("dimensions", values)["values"]["d"]
        answer = f"d = {d}, RMSE {shown(errors[d - 1])}"
        why = (
            f"That is still under {level}. Add features."
            if d < first
            else f"It first passes {level} with fewer features than that."
        )
        return Verdict(d == first, answer, f"The RMSE is {shown(errors[d - 1])}. {why}")

    return Target(
        judge,
        question=(
            f"With x alone the RMSE is {shown(errors[0])}, and ignoring all features gives "
            f"{shown(flat)}. Add unrelated features: find the smallest d at which the RMSE passes "
            f"{level}, about halfway."
        ),
        hint="Move d one step at a time. Watch the orange neighbors spread out along x.",
        solution=(
            f"At d = {first} the RMSE is {shown(errors[first - 1])}, up from "
            f"{shown(errors[first - 2])} at d = {first - 1}. The added features say nothing about "
            "y, but each has as much say as x in who is near."
        ),
        settings=settings,
        reveal={"d": first},
    )


EXERCISES = (
    Exercise("edge-bias", "Miss at the edge", "edges", bias_at_an_edge),
    Exercise("units", "Change the units", "units", change_units),
    Exercise("features", "Drown the one feature", "dimensions", drown_the_feature),
)
