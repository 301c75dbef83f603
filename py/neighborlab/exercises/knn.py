"""Exercises on local averaging."""

import numpy as np

from neighborlab import knn_for_every_k, neighbor_table
from neighborlab.arrays import Floats
from neighborlab.exercises.exercise import Exercise, frame_at, pick
from neighborlab.exercises.numbers import shown, term
from neighborlab.exercises.problems import Calculation, Option, Prediction, Target, Verdict
from neighborlab.figures.parameters import Values
from neighborlab.figures.samples import plane_grid, surface_sample

ROWS = 100
QUERIES = plane_grid(13)
"""Every multiple of 0.5, so each is a place where the sliders can stand."""


def _neighbors(seed: int, sigma: float, k: int) -> tuple[Floats, Floats]:
    """Distances and responses by rank, a row for each of the queries."""
    X, y = surface_sample(seed, ROWS, "smooth", sigma)
    table = neighbor_table(X, QUERIES, k)
    return table.ranked_distance(), table.ranked(y)


def _at(query: int) -> Values:
    qx, qz = QUERIES[query].tolist()
    return {"qx": qx, "qz": qz}


def widen(seed: int) -> Prediction | None:
    few, many, margin = 3, 60, 0.3
    X, y = surface_sample(seed, ROWS, "smooth", 0.3)
    by_k = knn_for_every_k(neighbor_table(X, QUERIES, many), y)
    change = by_k[:, many - 1] - by_k[:, few - 1]
    answer = pick(seed, "widen", ["rise", "fall"])
    query = int(change.argmax() if answer == "rise" else change.argmin())
    if abs(change[query]) < 2 * margin:
        return None
    before, after = by_k[query, few - 1], by_k[query, many - 1]
    place, others = ("in a hollow", "higher") if answer == "rise" else ("on a hill", "lower")
    wrong_way = f"The query is {place}, so most of the points that join are {others}."
    return Prediction(
        {
            "rise": Option(f"It rises by more than {margin}", wrong_way),
            "stay": Option(
                f"It moves by less than {margin}",
                "More neighbors do cancel noise, but they also come from farther away. "
                + wrong_way,
            ),
            "fall": Option(f"It falls by more than {margin}", wrong_way),
        },
        answer,
        question=(
            f"At X = {shown(QUERIES[query, 0], 1)}, Z = {shown(QUERIES[query, 1], 1)}, the {few} "
            f"nearest of {ROWS} points predict {shown(before)}. What happens to the prediction "
            f"when k goes from {few} to {many}?"
        ),
        hint=(
            "Turn the scene, and compare the orange points with the gray ones that will join "
            f"them. The mean of all {ROWS} heights is {shown(y.mean(), 2)}."
        ),
        solution=(
            f"The prediction goes from {shown(before)} to {shown(after)}. A large k pulls every "
            f"prediction toward the mean of all the responses, {shown(y.mean(), 2)}: it fills "
            "hollows and flattens hills."
        ),
        settings={**_at(query), "k": few, "seed": seed},
        reveal={"k": many},
    )


def best_k(seed: int) -> Target:
    sigma = pick(seed, "best k", [0.6, 0.7, 0.8, 0.9])
    settings = {"k": ROWS, "sigma": sigma, "fitted": True, "seed": seed}
    rmse = frame_at("knn", settings)["picture"]["rmse"]
    best = int(rmse.argmin()) + 1

    def judge(values: Values) -> Verdict:
        k = frame_at("knn", values)["values"]["k"]
        answer = f"k = {k}, RMSE {shown(rmse[k - 1])}"
        # The reader can only compare what the readout shows.
        if shown(rmse[k - 1]) == shown(rmse[best - 1]):
            return Verdict(True, answer)
        way = "larger" if k < best else "smaller"
        if rmse[k - 1] < 1.05 * rmse[best - 1]:
            why = f"You are within 5% of the least, but the curve is bumpy: a {way} k does better."
        elif k < best:
            why = "So few neighbors leave too much noise in the average. Try a larger k."
        else:
            why = "So many neighbors reach too far, and blur the shape. Try a smaller k."
        return Verdict(False, answer, f"At k = {k} the RMSE is {shown(rmse[k - 1])}. {why}")

    return Target(
        judge,
        question=f"The noise is now σ = {sigma}. Find the k with the least grid RMSE.",
        hint=(
            "Drag k to the bottom of the RMSE curve, then move it one step at a time "
            "and watch the readout."
        ),
        solution=(
            f"The least RMSE is {shown(rmse[best - 1])}, at k = {best}. With k = 1 it is "
            f"{shown(rmse[0])}, mostly noise; with k = {ROWS} it is {shown(rmse[-1])}, nearly all "
            "from flattening the shape."
        ),
        settings=settings,
        reveal={"k": best},
    )


def weigh(seed: int) -> Calculation | None:
    sigma = 0.6
    exact_distances, exact_responses = _neighbors(seed, sigma, 3)
    # The reader gets two decimals, so the query is one where those give the figure's answer.
    distances, responses = exact_distances.round(2).clip(0.01), exact_responses.round(2)

    def mean(weights: Floats, of: Floats = responses) -> Floats:
        return np.asarray((weights * of).sum(axis=1) / weights.sum(axis=1))

    answers = mean(1 / distances)
    exact = mean(1 / exact_distances.clip(1e-12), exact_responses)
    totals = (responses / distances).sum(axis=1)
    mistakes = [
        (responses.mean(axis=1), "That is the plain mean. The closer points must count more."),
        (mean(distances), "That weights by d, so far points count most. The weight is 1/d."),
        (mean(distances**-2), "That weights by 1/d². Here the weight is 1/d."),
        (totals, "That is the sum of y/d. Now divide by the sum of the weights 1/d."),
        (totals / 3, "You divided by k. Divide by the sum of the weights 1/d."),
    ]
    clearance = np.min([abs(values - answers) for values, _ in mistakes], axis=0)
    clearance[(abs(exact - answers) > 0.002) | (distances[:, 0] < 0.1)] = 0
    query = int(clearance.argmax())
    if clearance[query] == 0:
        return None
    d, y = distances[query], responses[query]
    return Calculation(
        "Prediction",
        answers[query],
        2,
        [(values[query], why) for values, why in mistakes],
        "Add up y/d for the three points, and divide by the sum of 1/d.",
        question=(
            f"The three neighbors have heights {shown(y[0], 2)}, {shown(y[1], 2)} and "
            f"{shown(y[2], 2)}, at distances {d[0]:.2f}, {d[1]:.2f} and {d[2]:.2f}. The figure "
            "weights them equally. What do they predict when weighted by distance?"
        ),
        hint="Give each point the weight 1/d. Then scale the weights so that they sum to one.",
        solution=(
            f"The weights 1/d are {1 / d[0]:.3f}, {1 / d[1]:.3f} and {1 / d[2]:.3f}, with sum "
            f"{(1 / d).sum():.3f}. The prediction is ("
            + " + ".join(f"{1 / d[i]:.3f} × {term(y[i], 2)}" for i in range(3))
            + f") / {(1 / d).sum():.3f} = {shown(answers[query], 2)}."
        ),
        settings={**_at(query), "k": 3, "sigma": sigma, "seed": seed},
        reveal={"weights": "distance"},
    )


EXERCISES = (
    Exercise("widen", "Widen the circle", "knn", widen),
    Exercise("best-k", "Find the best k", "knn", best_k),
    Exercise("weigh", "Weight by distance", "knn", weigh),
)
