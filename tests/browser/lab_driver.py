"""Use the lab as its reader does."""

import csv
import io

from playwright.sync_api import expect

# Playwright can't drag a file from the desktop or reach the system's clipboard.
SEND = """(target, [type, name, text]) => {
    const data = new DataTransfer();
    if (name) data.items.add(new File([text], name));
    else data.setData("text/plain", text);
    const options = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
    target.dispatchEvent(new (type === "drop" ? DragEvent : ClipboardEvent)(type, options));
}"""


class Lab:
    def __init__(self, page):
        self.page = page
        self.element = page.locator("nn-lab")

    def wait(self, state="ready"):
        settled = self.page.locator(f"nn-lab:is([data-state={state}], [data-state=error])")
        settled.wait_for(timeout=180_000)
        assert self.element.get_attribute("data-state") == state, self.element.inner_text()
        return self

    def saved(self, storage="saved"):
        expect(self.element).to_have_attribute("data-storage", storage)
        return self

    def part(self, name):
        return self.element.locator(f"[data-part={name}]")

    def picture(self, name):
        return self.element.locator(f"[data-picture={name}]")

    def press(self, name):
        self.element.locator(f"button[name={name}]").click()
        return self

    def pick(self, path, use="table"):
        with self.page.expect_file_chooser() as choosing:
            self.press(f"pick-{use}")
        choosing.value.set_files(path)
        return self.named(path.name, use)

    def named(self, name, use="table"):
        expect(self.part("file" if use == "table" else use).locator("strong")).to_have_text(name)
        return self

    def drop(self, name, text, onto="h1"):
        self.page.locator(onto).evaluate(SEND, ["drop", name, text])
        return self

    def paste(self, text, into="body"):
        self.page.locator(into).evaluate(SEND, ["paste", "", text])
        return self

    def method(self, name):
        self.element.locator(f"[name=method][value={name}]").check()
        return self.wait()

    def setting(self, name, value):
        self.picture("errors").locator(f"input[name={name}]").fill(str(value))
        self.page.keyboard.press("Enter")
        return self

    def field(self, name):
        fields = self.part("query").locator(".field")
        return fields.filter(has=self.page.get_by_text(name, exact=True)).locator("[name=query]")

    def feature(self, name):
        return self.part("columns").get_by_role("checkbox", name=name)

    def errors(self):
        return self.element.locator("[data-method]").evaluate_all(
            """(rows) => Object.fromEntries(
                rows.map((row) => [row.dataset.method, +row.querySelector(".rmse").value]))"""
        )

    def readout(self, name):
        value = self.element.locator(f"output[name={name}]").get_attribute("data-value")
        return None if value is None else float(value)

    def rows(self, part):
        return (
            self.part(part)
            .locator("tbody tr")
            .evaluate_all(
                "(rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent))"
            )
        )

    def download(self, kind, picture=None):
        with self.page.expect_download() as saving:
            within = self.picture(picture) if picture else self.element
            within.locator(f"button[name=download-{kind}]").click()
        return saving.value.path().read_bytes()


def open_lab(page, site, table=""):
    page.goto(f"{site}lab/" + (table and f"?table={table}"))
    return Lab(page).wait("ready" if table else "empty")


def as_csv(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(rows)
    return text.getvalue()


def records(text):
    return list(csv.DictReader(io.StringIO(text)))
