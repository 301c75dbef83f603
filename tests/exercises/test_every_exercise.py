"""What must hold of every exercise at every seed, and the links that must never change."""

import json
import re
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from catalog import EXERCISES, FIGURES_OF, TEXT, render, right_answer
from neighborlab import exercises
from neighborlab.exercises.exercise import Exercise
from neighborlab.exercises.numbers import shown
from neighborlab.exercises.problems import Calculation, Prediction

HOMEWORK = json.loads(Path(__file__).with_name("homework.json").read_text(encoding="utf-8"))
SLOW = {"features", "more-rows", "coverage"}


def test_every_lesson_ends_with_each_kind_in_its_own_figures():
    lessons = [page for page, text in TEXT.items() if re.search(r"^lesson: ", text, re.MULTILINE)]
    assert len(lessons) == 6
    for lesson in lessons:
        assert TEXT[lesson].endswith("{{exercises}}\n")
        sheet = exercises.answer_sheet(lesson, 2026)
        assert {worked["kind"] for worked in sheet} == {"prediction", "target", "calculation"}
        assert {worked["figure"] for worked in sheet} <= set(FIGURES_OF[lesson])


@pytest.mark.parametrize(("lesson", "name"), EXERCISES)
def test_any_seed_can_be_solved_and_wrong_answers_are_explained(lesson, name):
    figure = exercises.load(lesson)[name].figure

    @settings(max_examples=2 if name in SLOW else 12)
    @given(st.integers(0, 2**32 - 1))
    def holds(seed):
        problem = exercises.problem(lesson, name, seed)
        assert exercises.check(lesson, name, seed, right_answer(problem))["right"]
        if isinstance(problem, Prediction):
            wrong = set(problem.options) - {problem.answer}
        elif isinstance(problem, Calculation):
            wrong = [shown(value, problem.digits) for value, _ in problem.mistakes]
        else:
            wrong = [problem.settings]
        for answer in wrong:
            verdict = exercises.check(lesson, name, seed, answer)
            assert not verdict["right"]
            assert len(verdict["explanation"]) > 20
            assert not verdict["explanation"].startswith("That is too")

        posed = exercises.pose(lesson, name, seed)
        assert set(posed) <= {
            "kind",
            "question",
            "hint",
            "settings",
            "controls",
            "options",
            "label",
        }
        assert not re.search(r"\b(nan|inf|np\.)", str(posed) + problem.solution)
        for asked in (posed["settings"], exercises.solve(lesson, name, seed)["settings"]):
            assert render(figure, **asked)["notes"] == []

    holds()


@pytest.mark.parametrize("link", HOMEWORK)
def test_a_homework_link_keeps_its_numbers(link):
    address = urlsplit(link)
    lesson, query = address.path.strip("/"), dict(parse_qsl(address.query))
    problem = exercises.problem(lesson, query["exercise"], int(query["exercise.seed"]))
    numbers = " ".join(re.findall(r"−?\d+(?:[.,]\d+)*", problem.question))
    assert [numbers, problem.settings, right_answer(problem)] == HOMEWORK[link]


def test_every_exercise_has_a_pinned_link():
    for lesson, name in EXERCISES:
        assert f"{lesson}/?exercise={name}&exercise.seed=2026" in HOMEWORK


def test_a_target_cannot_be_won_with_other_controls():
    best = exercises.solve("knn", "best-k", 2026)["settings"]
    assert exercises.check("knn", "best-k", 2026, {**best, "sigma": 0})["right"]
    assert not exercises.check("knn", "best-k", 2026, {**best, "k": 2, "sigma": 0})["right"]


def test_a_sample_with_no_clear_answer_has_a_stand_in():
    seed = next(s for s in range(300) if exercises.load("bagging")["gap"].pose(s) is None)
    assert exercises.pose("bagging", "gap", seed)["settings"]["seed"] == seed + 0x9E3779B9


def test_an_exercise_that_no_sample_suits_says_so(monkeypatch):
    never = Exercise("never", "Never", "knn", lambda seed: None)
    monkeypatch.setattr(exercises, "load", lambda lesson: {"never": never})
    with pytest.raises(ValueError, match="No sample from seed 7"):
        exercises.pose("knn", "never", 7)


@pytest.mark.parametrize("answer", [None, "sideways", ["rise"]])
def test_no_prediction_is_not_a_wrong_one(answer):
    with pytest.raises(ValueError, match="Choose a prediction"):
        exercises.check("knn", "widen", 2026, answer)


def test_the_teachers_links_need_no_repair():
    links = re.findall(r"\]\(\.\./([\w-]+)/\??([^#)]*)#?([^)]*)\)", TEXT["teach"])
    assert len(links) > 20
    for lesson, query, anchor in links:
        assert anchor in ("", *FIGURES_OF[lesson])
        asked = dict(parse_qsl(query))
        if "exercise" in asked:
            assert f"[{exercises.load(lesson)[asked['exercise']].title}]" in TEXT["teach"]
        elif asked:
            figure = anchor or FIGURES_OF[lesson][0]
            request = {key.removeprefix(f"{figure}."): value for key, value in asked.items()}
            assert render(figure, **request)["notes"] == []
