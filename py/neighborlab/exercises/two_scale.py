"""Exercises on combining two scales."""

import numpy as np

from neighborlab import two_scale_coefficients
from neighborlab.exercises.exercise import Exercise, frame_at, pick
from neighborlab.exercises.numbers import shown, term
from neighborlab.exercises.problems import Calculation, Option, Prediction, Target, Verdict
from neighborlab.figures.bagged_wave import bagged_wave
from neighborlab.figures.grid import GRID
from neighborlab.figures.parameters import Values
from neighborlab.figures.samples import WAVE_ROWS, wave


def close_scales(seed: int) -> Prediction:
    s2 = pick(seed, "close s2", range(12, 21))
    far, near = s2 // 3, s2 - 1
    before, after = (two_scale_coefficients(s1, s2, d=1) for s1 in (far, near))
    return Prediction(
        {
            "half": Option(
                "It nears +0.5, as in a plain average",
                "An average lies between the two points. Zero lies beyond both, so a₁ is negative.",
            ),
            "zero": Option(
                "It nears 0",
                "The two estimates do become alike, but then their small difference has to be "
                "magnified to reach zero.",
            ),
            "large": Option("It falls below −3", ""),
        },
        "large",
        question=(
            f"With scales {far} and {s2}, the coefficient a₁ is {shown(before[0])}. What happens "
            f"to it when s₁ rises to {near}, right beside s₂?"
        ),
        hint=(
            "Imagine sliding the point s₁ along the line toward s₂. How many times the gap "
            "between them is it from there to zero?"
        ),
        solution=(
            f"a₁ = 1 / (1 − ({s2}/{near})²) = {shown(after[0], 2)}, and a₂ = {shown(after[1], 2)}. "
            "Two close points fix a line badly: any noise in their difference is magnified too."
        ),
        settings={"s1": far, "s2": s2, "seed": seed},
        reveal={"s1": near},
    )


def extrapolate(seed: int) -> Calculation:
    s1, s2 = pick(seed, "extrapolate", [(3, 6), (4, 6), (4, 8), (5, 10), (6, 9)])
    estimates = bagged_wave(seed).estimates
    wide, narrow = estimates[s1].round(3), estimates[s2].round(3)
    a1, a2 = two_scale_coefficients(s1, s2, d=1)
    b1, b2 = two_scale_coefficients(s1, s2, d=2)
    answers = a1 * wide + a2 * narrow
    mistakes = [
        (a2 * wide + a1 * narrow, "The coefficients are swapped. The smaller scale gets a₁."),
        (b1 * wide + b2 * narrow, "The ratio of the scales must be squared: here 2/d is 2."),
        ((wide + narrow) / 2, "That is the average. The line runs on beyond both estimates."),
        (-a1 * wide + a2 * narrow, "a₁ is negative, so the first term is subtracted."),
        (-a1 * wide + (1 + a1) * narrow, "a₁ is negative, so a₂ = 1 − a₁ is more than one."),
        (np.full_like(wide, a1), "That is a₁. Now combine the two estimates with a₁ and a₂."),
    ]
    # Neither a slip nor a readout at the opening scales may give the answer.
    b1, b2 = two_scale_coefficients(1, 2, d=1)
    decoys = [values for values, _ in mistakes] + [
        wave(GRID),
        b1 * estimates[1] + b2 * estimates[2],
    ]
    clearance = np.min([abs(values - answers) for values in decoys], axis=0)
    at = int((clearance * (abs(GRID - 0.5) < 0.41)).argmax())
    return Calculation(
        "Two-scale estimate",
        answers[at],
        2,
        [(values[at], why) for values, why in mistakes],
        "Find a₁ from the ratio of the scales, then a₂ = 1 − a₁, and use them as weights.",
        question=(
            f"At x = {GRID[at]:.2f}, BNN gives {shown(wide[at])} with s = {s1} and "
            f"{shown(narrow[at])} with s = {s2}. The figure combines scales 1 and 2. What is the "
            f"two-scale estimate from scales {s1} and {s2}?"
        ),
        hint="With one feature, a₁ = 1 / (1 − (s₂/s₁)²) and a₂ = 1 − a₁.",
        solution=(
            f"a₁ = 1 / (1 − ({s2}/{s1})²) = {shown(a1)} and a₂ = {shown(a2)}. The estimate is "
            f"{shown(a1)} × {term(wide[at])} + {shown(a2)} × {term(narrow[at])} = "
            f"{shown(answers[at], 2)}."
        ),
        settings={"x": float(GRID[at]), "s1": 1, "s2": 2, "seed": seed},
        reveal={"s1": s1, "s2": s2},
    )


def leave_the_range(seed: int) -> Target | None:
    bagged = bagged_wave(seed)
    lowest, highest = bagged.y.min(), bagged.y.max()
    s1, s2 = WAVE_ROWS - 4, WAVE_ROWS
    a1, a2 = two_scale_coefficients(s1, s2, d=1)
    combined = a1 * bagged.estimates[s1] + a2 * bagged.estimates[s2]
    beyond = np.maximum(combined - highest, lowest - combined)
    at = int(beyond.argmax())
    if beyond[at] < 0.01:
        return None

    def judge(values: Values) -> Verdict:
        frame = frame_at("two-scale", values)
        used, prediction = frame["values"], frame["readouts"]["prediction"]
        answer = f"x = {used['x']:.2f}, scales {used['s1']} and {used['s2']}: {shown(prediction)}"
        if not lowest <= prediction <= highest:
            return Verdict(True, answer)
        curve = frame["picture"]["combined"]
        why = (
            "These scales can do it: move the query to where the bold curve leaves the band."
            if curve.max() > highest or curve.min() < lowest
            else "With these scales the whole curve stays inside. Try larger ones, close together."
        )
        return Verdict(False, answer, f"{shown(prediction)} is still inside the range. {why}")

    side = "above" if combined[at] > highest else "below"
    return Target(
        judge,
        question=(
            f"The responses run from {shown(lowest)} to {shown(highest)}: the gray band. Set the "
            "query and the scales so that the two-scale prediction lies outside it."
        ),
        hint=(
            "Put the query beside the highest or the lowest point. Then make its weight more than "
            "one, with large scales that are close together."
        ),
        solution=(
            f"One way: x = {GRID[at]:.2f} with scales {s1} and {s2} gives {shown(combined[at])}, "
            f"{side} every response. The weights sum to one but some are negative, so the result "
            "is no longer an average."
        ),
        settings={"x": 0.5, "s1": 2, "s2": 6, "seed": seed},
        reveal={"x": float(GRID[at]), "s1": s1, "s2": s2},
    )


def break_an_assumption(seed: int) -> Prediction:
    d = pick(seed, "assumption d", [2, 3])
    change, story, cause = pick(
        seed,
        "assumption",
        [
            ({"shape": "kink"}, "the hilltop becomes a sharp point", "At a kink"),
            ({"design": "sparse"}, "the data thin out to nothing at the query", "In a thin spot"),
        ],
    )
    settings = {"s": 1000, "n": 2000, "d": d}

    def slopes(values: Values) -> str:
        readouts = frame_at("bias-slopes", values)["readouts"]
        return f"{shown(readouts['bnn-slope'], 2)} and {shown(readouts['two-scale-slope'], 2)}"

    return Prediction(
        {
            "twice": Option(
                "Both flatten, but one stays twice as steep",
                "The coefficients cancel one particular power of s, and the bias now has another.",
            ),
            "equal": Option("Both flatten, to about the same slope", ""),
            "same": Option(
                "Neither changes",
                "The rate of 2/d needs a smooth function, and data all around the query.",
            ),
        },
        "equal",
        question=(
            f"On a smooth hill with d = {d}, the biases of BNN and two-scale fall with slopes "
            f"{slopes(settings)} at large s. What happens to the slopes when {story}?"
        ),
        hint="Two-scale removes a bias in proportion to s to the power −2/d, and no other.",
        solution=(
            f"They become {slopes({**settings, **change})}. {cause}, the leading bias falls more "
            "slowly than the coefficients assume, so part of it survives and sets both rates."
        ),
        settings=settings,
        reveal=change,
    )


EXERCISES = (
    Exercise("close-scales", "Bring the scales together", "two-scale", close_scales),
    Exercise("extrapolate", "Follow the line to zero", "two-scale", extrapolate),
    Exercise("leave-range", "Leave the range", "two-scale", leave_the_range),
    Exercise("assumption", "Break an assumption", "bias-slopes", break_an_assumption),
)
