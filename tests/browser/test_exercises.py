import json
import re

import pytest
from playwright.sync_api import expect

from browser.axe import violations
from browser.driver import Figure, drag
from browser.exercise_driver import Exercise, stored, summary
from catalog import right_answer
from neighborlab import exercises

VERSION_1 = """{"version": 1, "results": [
    {"exercise": "knn/best-k", "seed": 77, "outcome": "solved", "tries": 3, "hint": true,
     "answer": "k = 9, RMSE 0.412", "time": "2027-01-04T09:30:00.000Z"},
    {"exercise": "bagging/gap", "seed": 2026, "outcome": "revealed", "tries": 1, "hint": false,
     "answer": "It shrinks", "time": "2027-01-04T09:41:10.000Z"},
    {"exercise": "bagging/count", "seed": 2026, "outcome": "shown", "tries": 2, "hint": false,
     "answer": "3/13", "time": "2027-01-04T09:45:00.000Z"},
    {"exercise": "bagging/best-s", "seed": 2026, "outcome": "started", "tries": 0, "hint": true,
     "answer": "", "time": "2027-01-04T09:50:00.000Z"}]}"""


def test_predicting_reaching_and_calculating(new_page, site):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto(f"{site}knn/?k=9")
    widen = Exercise(page, "widen").open()
    assert widen.figure.readout("prediction") == pytest.approx(1.674, abs=5e-4)
    assert "0.340" not in widen.card.text_content()
    expect(widen.figure.control("k")).to_be_disabled()
    drag(page, widen.card.get_by_label(re.compile("^k.*Arrow keys")), 60, 0)
    expect(widen.feedback).to_have_text("The figure holds still until you have answered.")
    widen.button("check").click()
    expect(widen.feedback).to_have_text("Choose a prediction first.")
    assert (widen.figure.value("k"), stored(page)) == (3, None)
    assert violations(page) == []
    widen.answer("rise", "The query is on a hill").wait("ended")
    assert widen.figure.readout("prediction") == pytest.approx(0.340, abs=5e-4)
    assert widen.figure.set(k=20).value("k") == 20

    # Knowing the answer now, the reader can't improve the record.
    widen.button("again").click()
    widen.wait().answer("fall", "Right.")
    expect(widen.outcome).to_have_text("Prediction missed")

    widen.button("next").click()
    best = Exercise(page, "best-k").wait()
    expect(best.figure.control("sigma")).to_be_hidden()
    best.answer({"k": 2}, "too much noise").answer({"k": 70}, "blur the shape")
    best.button("hint").click()
    expect(best.feedback).to_contain_text("bottom of the RMSE curve")
    best.answer({"k": 17}, "Right.")
    best.button("copy-homework").click()
    expect(best.button("copy-homework")).to_have_text("Copied")
    link = page.evaluate("navigator.clipboard.readText()")
    assert link == f"{site}knn/?exercise=best-k&exercise.seed=2026"

    weigh = Exercise(page, "weigh").open()
    expect(weigh.button("give-up")).to_be_hidden()
    weigh.answer("<b>half</b>", "doesn’t read as one number").answer("0,88", "the plain mean")
    weigh.button("give-up").click()
    assert weigh.wait("ended").figure.readout("prediction") == pytest.approx(0.53, abs=0.005)

    results = [(r["outcome"], r["tries"], r["hint"], r["answer"]) for r in stored(page)["results"]]
    assert results == [
        ("revealed", 1, False, "It rises by more than 0.3"),
        ("solved", 3, True, "k = 17, RMSE 0.418"),
        ("shown", 1, False, "0,88"),
    ]
    assert Figure(page, "knn").value("k") == 9
    expect(page).to_have_url(f"{site}knn/?k=9")


@pytest.mark.parametrize(
    "lesson", ["bagging", "bias-variance", "two-scale", "limits", "uncertainty"]
)
def test_homework_on_a_phone(new_page, site, lesson):
    """CPython's answers are right in the page, where question and figure share the screen."""
    page = new_page(360, 740, has_touch=True)
    page.goto(f"{site}{lesson}/?exercise.seed=77")
    *_, last = exercises.load(lesson)
    # Closed, it still gets the link's seed, for printing.
    expect(Exercise(page, last).question).to_have_text(exercises.problem(lesson, last, 77).question)
    for name in exercises.load(lesson):
        exercise, problem = Exercise(page, name).wait(), exercises.problem(lesson, name, 77)
        expect(exercise.question).to_have_text(problem.question)
        for part in (exercise.question, exercise.figure.element, exercise.button("check")):
            expect(part).to_be_in_viewport(ratio=0.99)
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        answer = right_answer(problem)
        if name == "unseen":
            answer = drag_the_changed_point(exercise, answer["points"])
        exercise.answer(answer, "Right.").wait("ended")
        expect(exercise.outcome).to_have_text("Solved")
        if exercise.button("next").is_visible():
            exercise.button("next").tap()
    expect(page.locator(".exercise-bar")).to_contain_text("Seed 77, set by the link")
    expect(page.locator("button[name=new-sample]")).to_be_hidden()


def drag_the_changed_point(exercise, wanted):
    now = exercise.figure.control("points").input_value().split("_")
    (point,) = set(wanted.split("_")) - set(now)
    mark = exercise.card.get_by_label(re.compile(r"^Point ")).nth(
        wanted.split("_").index(point) - 1
    )
    drag(exercise.page, mark, 0, 200 if point.endswith("-100") else -200)
    return {}


def test_by_keyboard_on_the_readers_own_sample_with_storage_blocked(page, site):
    page.add_init_script(
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('blocked'); } })"
    )
    page.goto(f"{site}bagging/?seed=76&exercise=count")
    count = Exercise(page, "count").wait()
    expect(count.button("open")).to_be_focused()
    expect(count.button("table")).to_be_hidden()
    page.locator("button[name=new-sample]").press("Enter")
    expect(count.question).to_have_text(exercises.problem("bagging", "count", 77).question)
    assert Figure(page, "subsample").value("seed") == 77

    count.wait().button("open").focus()
    for key in ("Tab", "ArrowRight", "Tab"):
        page.keyboard.press(key)
    page.keyboard.type(right_answer(exercises.problem("bagging", "count", 77)) + "\n")
    expect(count.feedback).to_be_focused()
    assert violations(page) == []
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    expect(Exercise(page, "best-s").wait().button("open")).to_be_focused()
    expect(page.locator(".exercise-storage")).to_contain_text("won’t store your progress")
    assert "Seed 77: Solved (1 try, no hint)" in summary(page)


def without_python(page):
    page.context.route("**/runtime/**", lambda route: route.abort())


def test_stored_progress_opens_and_is_summarized_reset_and_printed(page, site):
    without_python(page)
    page.goto(f"{site}bagging/")
    page.evaluate("text => localStorage.setItem('neighborlab.progress', text)", VERSION_1)
    page.reload()
    outcomes = page.locator(".exercise-outcome")
    expect(outcomes).to_have_text(["Prediction missed", "Answer shown", "Not solved yet"])
    heading, first, second, third, *_ = summary(page).split("\n\n")
    assert re.fullmatch(r"Neighborlab exercises, saved [\d-]+ [\d:]+ UTC", heading)
    assert first.splitlines()[1:] == [
        "Solved 1 of 3",
        "1. Widen the circle",
        "   Not started",
        "2. Find the best k",
        "   Seed 77: Solved (3 tries, with the hint), 2027-01-04 09:30 UTC",
        "   Last answer: k = 9, RMSE 0.412",
        "3. Weight by distance",
        "   Not started",
    ]
    assert "Solved 0 of 3" in second
    assert third.splitlines()[1:] == ["Not started"]

    page.get_by_role("button", name="Reset progress").click()
    page.keyboard.press("Escape")
    assert stored(page) == json.loads(VERSION_1)
    page.get_by_role("button", name="Reset progress").click()
    page.get_by_role("button", name="Forget them").click()
    expect(outcomes).to_have_text(["", "", ""])
    assert stored(page) is None

    question = Exercise(page, "count").question
    expect(question).to_be_hidden()
    page.emulate_media(media="print")
    expect(question).to_be_visible()


def test_two_tabs_a_damaged_link_a_failed_start_and_foreign_storage(page, site):
    without_python(page)
    page.goto(f"{site}bagging/?exercise=<b>&exercise.seed=soon")
    gap = Exercise(page, "gap")
    expect(gap.feedback).to_contain_text("Python could not load")
    page.evaluate("localStorage.setItem('neighborlab.progress', '{damaged')")
    page.context.unroute("**/runtime/**")
    gap.feedback.get_by_role("button", name="Retry").click()
    gap.wait().button("hint").click()
    notes = page.locator(".exercise-notes")
    expect(notes).to_contain_text("no exercise “<b>”. seed = soon is not a number; using 2026")

    other = page.context.new_page()
    other.goto(f"{site}bagging/")
    Exercise(other, "count").open().answer("36/286", "Right.")
    expect(Exercise(page, "count").outcome).to_have_text("Solved")
    gap.answer("same", "Right.")
    expect(Exercise(other, "gap").outcome).to_have_text("Solved")
    written, pinned = stored(page), json.loads(VERSION_1)
    assert written["version"] == 1
    assert [list(result) for result in written["results"]] == [list(pinned["results"][0])] * 2

    other.evaluate("""localStorage.setItem('neighborlab.progress', '{"version": 2}')""")
    Exercise(page, "best-s").open().answer({"s": 12}, "Right.")
    expect(page.locator(".exercise-storage")).to_contain_text("A newer Neighborlab")
    assert stored(page) == {"version": 2}


def test_questions_read_without_scripts(new_page, site):
    page = new_page(java_script_enabled=False)
    page.goto(f"{site}bagging/")
    for name in exercises.load("bagging"):
        problem, card = exercises.problem("bagging", name, 2026), Exercise(page, name).card
        expect(card.get_by_text(problem.question)).to_be_visible()
        expect(card.get_by_text(problem.hint)).to_be_visible()
        expect(card.get_by_role("button")).to_have_count(0)
