"""Exercises on the two parts of the error, on leaving a point out, and on a point's influence."""

import numpy as np

from neighborlab import bnn_weights
from neighborlab.exercises.exercise import Exercise, frame_at, pick
from neighborlab.exercises.numbers import shown, term
from neighborlab.exercises.problems import Calculation, Option, Prediction, Target, Verdict
from neighborlab.figures.edit_points import POINTS
from neighborlab.figures.noisy_wave import noisy_samples
from neighborlab.figures.parameters import Values


def double_the_noise(seed: int) -> Prediction | None:
    k, sigma = pick(seed, "noise k", [16, 20, 25]), pick(seed, "noise", [0.2, 0.25])
    x = pick(seed, "noise x", [0.25, 0.75])
    settings = {"k": k, "x": x, "sigma": sigma, "seed": seed}
    before = frame_at("bias-variance", settings)["readouts"]
    if before["bias2"] < 0.001:
        return None
    bias2, variance = shown(before["bias2"], 4), shown(before["variance"], 4)
    return Prediction(
        {
            "both": Option(
                "Both grow fourfold",
                "Bias is the miss of the mean fit, and noise averages out of that mean.",
            ),
            "twice": Option(
                "Only the variance grows, twofold",
                "The spread of the green lines doubles, but variance is the square of a spread.",
            ),
            "four": Option("Only the variance grows, fourfold", ""),
        },
        "four",
        question=(
            f"With k = {k} and σ = {sigma}, the fit at x = {x} has bias² {bias2} and variance "
            f"{variance}. What happens to them when the noise doubles to σ = {2 * sigma}?"
        ),
        hint="Which of the two formulas has σ in it, and to what power?",
        solution=(
            f"The variance is σ²/k, which goes from {variance} to "
            f"{shown((2 * sigma) ** 2 / k, 4)}. The blue line doesn’t move, so bias² stays "
            f"at {bias2}."
        ),
        settings=settings,
        reveal={"sigma": 2 * sigma},
    )


def leave_it_out(seed: int) -> Calculation:
    k, n, sigma = pick(seed, "leave out", [3, 4, 5]), 60, 0.3
    X, Y = noisy_samples(seed, n, sigma)
    order = np.argsort(X[:, 0])
    x, y = X[order, 0], Y[order, 0]
    ranked = y[np.argsort(abs(x[:, None] - x), axis=1)]
    own, fit = y.round(3), ranked[:, :k].mean(axis=1).round(3)
    answers = (k * fit - own) / (k - 1)
    mistakes = [
        (fit, "That is the fit with the point among its own neighbors. Take it out of the mean."),
        (fit - own / k, f"You took the point out, but only {k - 1} neighbors remain to divide by."),
        (k * fit - own, f"That is the sum of the other {k - 1} responses. Take their mean."),
        (own - fit, "That is the training residual. The question asks for a prediction."),
        (
            own - answers,
            "That is the leave-one-out residual. The question asks for the prediction.",
        ),
    ]
    # The opening figure's own green diamond, at the larger k, must not be the answer either.
    decoys = [values for values, _ in mistakes] + [ranked[:, 1 : k + 1].mean(axis=1)]
    i = int(np.min([abs(values - answers) for values in decoys], axis=0).argmax())
    return Calculation(
        "Prediction",
        answers[i],
        2,
        [(values[i], why) for values, why in mistakes],
        f"Recover the sum of the {k} responses, take away the point’s own, and average the rest.",
        question=(
            f"The marked point has response {shown(own[i])}. With k = {k}, counting the point "
            f"itself, the fit there is {shown(fit[i])}. Leave it out: what do its {k - 1} nearest "
            "other points predict?"
        ),
        hint=f"A mean of {k} numbers tells you their sum, and you know one of them.",
        solution=(
            f"({k} × {term(fit[i])} − {term(own[i])}) / {k - 1} = {shown(answers[i], 2)}: the "
            f"green diamond at k = {k - 1}. It misses by {shown(abs(own[i] - answers[i]), 2)}. "
            f"The fit that had seen the point missed by only {shown(abs(own[i] - fit[i]), 2)}."
        ),
        settings={"k": k, "point": i + 1, "seed": seed},
        reveal={"k": k - 1},
    )


def unseen_by_knn(seed: int) -> Target | None:
    k, s, shift = 3, 4, 0.1
    x = pick(seed, "unseen", range(15, 86)) / 100
    settings = {"k": k, "s": s, "x": x}
    before = frame_at("edit-points", settings)["readouts"]
    points = np.array(POINTS.coordinates(POINTS.default))
    distances = abs(points[:, 0] - x)
    order = np.argsort(distances)
    if np.diff(distances[order[: k + 2]]).min() < 1e-9:
        return None
    row = order[k]
    place, was = points[row]
    to = -1 if was > 0 else 1
    edited = POINTS.default.replace(
        f"_{100 * place:.0f},{100 * was:.0f}", f"_{100 * place:.0f},{100 * to}"
    )
    weight = bnn_weights(len(points), s)[k]

    def judge(values: Values) -> Verdict:
        after = frame_at("edit-points", values)["readouts"]
        moved = abs(after["bnn"] - before["bnn"])
        answer = f"k-NN {shown(after['knn'])}, BNN {shown(after['bnn'])}"
        if shown(after["knn"]) != shown(before["knn"]):
            why = f"k-NN has moved too. Start again, and leave the {k} nearest points as they are."
        elif moved < shift - 0.0005:
            why = f"BNN has moved by {shown(moved)}. A nearer point, or a longer drag, does more."
        else:
            return Verdict(True, answer)
        return Verdict(False, answer, why)

    return Target(
        judge,
        question=(
            f"At x = {x:.2f}, k-NN gives {shown(before['knn'])} and BNN {shown(before['bnn'])}. "
            f"Edit the points so that BNN moves by at least {shift} and k-NN not at all."
        ),
        hint=f"k-NN sees only the {k} nearest points. Which of the others weighs most in BNN?",
        solution=(
            f"One way: the point at x = {place:.2f} has rank {k + 1}, so k-NN ignores it, "
            f"but BNN gives it weight {shown(weight)}. Dragging it from {shown(was, 2)} to "
            f"{shown(to, 0)} moves BNN by {shown(weight * abs(to - was))}."
        ),
        settings=settings,
        reveal={"points": edited},
    )


EXERCISES = (
    Exercise("double-noise", "Double the noise", "bias-variance", double_the_noise),
    Exercise("leave-out", "Leave one point out", "leave-one-out", leave_it_out),
    Exercise("unseen", "Move one estimate only", "edit-points", unseen_by_knn),
)
