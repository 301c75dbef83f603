"""Do an exercise as a student does."""

import json

from playwright.sync_api import expect

from browser.driver import Figure


class Exercise:
    def __init__(self, page, name):
        self.page = page
        self.card = page.locator(f"[data-exercise={name}]")
        self.question = self.card.locator(".exercise-question")
        self.feedback = self.card.get_by_role("status").and_(page.locator(".exercise-feedback"))
        self.outcome = self.card.locator(".exercise-outcome")
        self.figure = Figure(page, name)
        self.figure.element = self.card.locator("nn-exercise-figure")

    def button(self, name):
        return self.card.locator(f"button[name={name}]")

    def wait(self, step="asking"):
        self.card.and_(self.page.locator(f"[data-step={step}]")).wait_for()
        self.figure.wait()
        return self

    def open(self):
        self.page.locator("nn-exercises:defined").wait_for()
        self.button("open").click()
        return self.wait()

    def answer(self, given, feedback):
        if isinstance(given, dict):
            self.figure.set(**given)
        elif self.card.get_attribute("data-kind") == "prediction":
            self.card.locator(f"input[value={given}]").check()
        else:
            self.card.get_by_role("textbox").fill(given)
        self.button("check").click()
        expect(self.feedback).to_contain_text(feedback)
        return self


def stored(page):
    return json.loads(page.evaluate("localStorage.getItem('neighborlab.progress')") or "null")


def summary(page):
    with page.expect_download() as saving:
        page.get_by_role("button", name="Save a summary").click()
    return saving.value.path().read_text(encoding="utf-8")
