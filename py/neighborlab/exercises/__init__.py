"""The lessons' exercises. Those of `two-scale/` are `EXERCISES` in the module `two_scale`."""

from functools import lru_cache
from importlib import import_module

from neighborlab.exercises.exercise import Exercise
from neighborlab.exercises.problems import Problem
from neighborlab.figures.parameters import SEED, repair

_SAMPLE_STRIDE = 0x9E3779B9
"""From a seed to its stand-in: far, so that students with consecutive seeds don't share one."""
_MOST_SAMPLES = 200


def load(lesson: str) -> dict[str, Exercise]:
    module = import_module(f"{__name__}.{lesson.replace('-', '_')}")
    return {exercise.name: exercise for exercise in module.EXERCISES}


@lru_cache(32)
def problem(lesson: str, name: str, seed: int) -> Problem:
    """The problem on the seed's own sample or, where that has no clear answer, on a stand-in."""
    for attempt in range(_MOST_SAMPLES):
        found = load(lesson)[name].pose((seed + attempt * _SAMPLE_STRIDE) % 2**32)
        if found and found.is_clear():
            return found
    raise ValueError(f"No sample from seed {seed} suits this exercise. Try another seed.")


def declare(lesson: str) -> list[dict[str, str]]:
    return [
        {"name": exercise.name, "title": exercise.title, "figure": exercise.figure}
        for exercise in load(lesson).values()
    ]


def read_seed(given: object = SEED.default) -> dict[str, object]:
    """A seed from a link or a form, with notes on any repair."""
    values, notes = repair([SEED], {"seed": given})
    return {"seed": values["seed"], "notes": notes}


def pose(lesson: str, name: str, seed: int) -> dict[str, object]:
    """What the reader may see before answering."""
    return problem(lesson, name, seed).posed()


def check(lesson: str, name: str, seed: int, answer: object) -> dict[str, object]:
    """Judge an option's key, a typed number or the figure's values. Unreadable ones are refused."""
    return problem(lesson, name, seed).check(answer)._asdict()


def solve(lesson: str, name: str, seed: int) -> dict[str, object]:
    """The worked answer, and the settings at which the figure shows it."""
    found = problem(lesson, name, seed)
    return {"solution": found.solution, "settings": {**found.settings, **found.reveal}}


def answer_sheet(lesson: str, seed: int) -> list[dict[str, object]]:
    """For a teacher: each of the lesson's exercises with its question and its worked answer."""
    return [
        {**own, **pose(lesson, own["name"], seed), **solve(lesson, own["name"], seed)}
        for own in declare(lesson)
    ]
