"""Use a figure's Python panel as a reader does."""

from browser.driver import open_figure


class Panel:
    def __init__(self, figure):
        self.figure, self.page = figure, figure.page
        self.element = figure.element.locator(".live")
        self.editor = self.element.get_by_role("textbox", name="Python code")
        self.output = self.element.get_by_role("group", name="Output")
        self.status = self.element.get_by_role("status")
        self.versions = self.element.get_by_role("combobox", name="Code shown")

    def open(self):
        self.figure.button("python").click()
        return self.wait()

    def wait(self):
        self.figure.element.locator(".live[data-run=idle]").wait_for()
        return self

    def press(self, label):
        self.element.get_by_role("button", name=label, exact=True).click()
        return self

    def type(self, code):
        self.editor.press("ControlOrMeta+a")
        self.editor.page.keyboard.insert_text(code)
        return self

    def start(self, code):
        self.type(code).editor.press("ControlOrMeta+Enter")
        return self

    def run(self, code):
        return self.start(code).wait().output.text_content()

    @property
    def code(self):
        return "\n".join(self.editor.locator(".cm-line").all_text_contents())


def open_panel(page, url, name="two-scale"):
    return Panel(open_figure(page, url, name)).open()
