"""Use a figure through its public markup."""

import io

import numpy as np


class Figure:
    def __init__(self, page, name):
        self.page = page
        self.element = page.locator(f"nn-figure[figure={name}]")

    def wait(self, state="ready"):
        self.element.and_(self.page.locator(f"[data-state={state}]")).wait_for()
        return self

    def control(self, name):
        return self.element.locator(f"input[name={name}], select[name={name}]")

    def button(self, name):
        return self.element.locator(f"button[name={name}]")

    def enter(self, **values):
        """Move controls, without waiting for the frame."""
        for name, value in values.items():
            control = self.control(name)
            if not control.is_visible():
                self.element.locator(".controls summary").click()
            if isinstance(value, bool):
                control.set_checked(value)
            elif isinstance(value, str):
                control.select_option(value)
            else:
                control.fill(f"{value:.10g}")
        return self

    def set(self, **values):
        for name, value in values.items():
            self.enter(**{name: value}).wait()
        return self

    def value(self, name):
        return float(self.control(name).input_value())

    def readout(self, name):
        value = self.element.locator(f"output[name={name}]").get_attribute("data-value")
        return None if value is None else float(value)

    def download(self, kind):
        with self.page.expect_download() as saving:
            self.button(f"download-{kind}").click()
        return saving.value.path().read_bytes()

    def sample(self):
        """The saved CSV, as columns by name."""
        return np.genfromtxt(io.BytesIO(self.download("data")), delimiter=",", names=True)


def open_figure(page, url, name):
    page.goto(url)
    return Figure(page, name).wait()


def all_figures(page):
    """The page's figures, once each is ready."""
    names = page.locator("nn-figure").evaluate_all("all => all.map((figure) => figure.id)")
    return [Figure(page, name).wait() for name in names]


def center(locator):
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, locator, right, down):
    x, y = center(locator)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + right, y + down, steps=3)
    page.mouse.up()


def swipe(page, start, right, down):
    devtools = page.context.new_cdp_session(page)
    for step in range(7):
        point = {"x": start[0] + right * step / 6, "y": start[1] + down * step / 6}
        kind = "touchMove" if step else "touchStart"
        devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
