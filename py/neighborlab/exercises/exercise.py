"""What an exercise is, and the few tools that its author needs."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

from neighborlab import figures
from neighborlab.exercises.problems import Problem
from neighborlab.figures.parameters import Values
from neighborlab.figures.randomness import uniform

T = TypeVar("T")


class Exercise(NamedTuple):
    name: str
    """Its key in homework links and in saved progress, so it must never change."""
    title: str
    figure: str
    pose: Callable[[int], Problem | None]
    """From a seed to a problem, or to None if that seed's sample has no clear answer."""


def pick(seed: int, what: str, options: Sequence[T]) -> T:
    """The seed's choice among the options, the same in every release."""
    return options[int(uniform(seed, f"exercise {what}", 1)[0] * len(options))]


def frame_at(figure: str, settings: Values) -> dict[str, Any]:
    """What the figure shows, so that a question's numbers are the ones on the reader's screen."""
    rendering = figures.render(figure, settings)
    while True:
        try:
            next(rendering)
        except StopIteration as finished:
            frame: dict[str, Any] = finished.value
            return frame
