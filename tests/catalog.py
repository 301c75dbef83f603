"""The site's pages and figures, and requests that cover the figures' ranges."""

import itertools
import random
import re
from pathlib import Path

from neighborlab import exercises, figures
from neighborlab.exercises.numbers import shown
from neighborlab.exercises.problems import Calculation, Target
from neighborlab.figures.parameters import Choice, Number, Switch

LESSONS = Path(__file__).parent.parent / "site" / "lessons"

TEXT = {path.stem: path.read_text(encoding="utf-8") for path in sorted(LESSONS.glob("*.md"))}
FIGURES_OF = {page: re.findall(r"{{figure (.*)}}", text) for page, text in TEXT.items()}
FIGURES = sorted({name for names in FIGURES_OF.values() for name in names})
LESSON_PAGES = [page for page, text in TEXT.items() if re.search(r"^lesson: ", text, re.M)]
ADDRESSES = ["" if page == "index" else f"{page}/" for page in TEXT]
EXERCISES = [
    (page, name)
    for page, text in TEXT.items()
    if "{{exercises}}" in text
    for name in exercises.load(page)
]

FAR = 1e15


def finish(job):
    try:
        while True:
            next(job)
    except StopIteration as done:
        return done.value


def render(name, **request):
    return finish(figures.render(name, request))


def extremes(parameter):
    if isinstance(parameter, Choice):
        return list(parameter.options)
    if isinstance(parameter, Switch):
        return [False, True]
    if not isinstance(parameter, Number):
        return [parameter.default, ""]
    # A counter's last value only repeats its early ones, for much longer.
    return [parameter.low, parameter.low + 3 if parameter.control == "counter" else FAR]


def corners(name, most):
    """All corners of a figure's ranges, or the first, the last and a seeded choice of the rest."""
    parameters = figures.load(name).parameters
    first, *others, last = itertools.product(*map(extremes, parameters))
    chosen = random.Random(0).sample(others, min(most - 2, len(others)))
    names = [parameter.name for parameter in parameters]
    return [dict(zip(names, corner, strict=True)) for corner in (first, *chosen, last)]


def right_answer(problem):
    """As a reader would give it: a typed number, an option's key or the controls' values."""
    if isinstance(problem, Calculation):
        return shown(problem.answer, problem.digits)
    return problem.reveal if isinstance(problem, Target) else problem.answer
