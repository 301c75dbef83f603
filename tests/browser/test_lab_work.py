"""The lab keeps its reader's work through reloads, failures and the loss of the network."""

from collections import Counter

import numpy as np
import pytest
from playwright.sync_api import expect

from browser.lab_driver import Lab, as_csv, open_lab
from browsers import Host
from neighborlab.cli import main
from tables.workbooks import xlsx

ROWS = [["x", "kind", "z", "y"], *([i / 2, "ab"[i % 2], i % 5, i * i % 17] for i in range(40))]
TABLE, QUERIES = as_csv(ROWS), "x,kind\n3,a\n4,b\n"

# Version 1 of saved work, which every later release must open. Never edit it: add a version.
SAVED = {
    "version": 1,
    "table": {"id": "t", "name": "mine.csv", "options": {"separator": ","}},
    "target": "y",
    "features": ["x", "kind"],
    "standardize": False,
    "method": "knn",
    "value": 3,
    "query": [["x", 7.25], ["kind", "b"]],
    "row": None,
    "page": 0,
    "queries": {"id": "q", "name": "new.csv", "options": {}},
}
STORE = """async (entries) => {
    const done = (asked) => new Promise((then) => { asked.onsuccess = () => then(asked.result) });
    const opening = indexedDB.open("neighborlab.lab");
    opening.onupgradeneeded = () => opening.result.createObjectStore("work");
    const database = await done(opening);
    const store = database.transaction("work", "readwrite").objectStore("work");
    for (const [key, value] of entries)
        store.put(Array.isArray(key) ? new TextEncoder().encode(value) : value, key);
    const [keys, values] = await Promise.all([done(store.getAllKeys()), done(store.getAll())]);
    database.close();
    const plain = (value) => value.version ? value : new TextDecoder().decode(value);
    return keys.map((key, i) => [key, plain(values[i])]);
}"""


def test_saved_work_keeps_its_format_and_one_button_forgets_it(page, site):
    page.goto(f"{site}sources/")
    stored = [["own", SAVED], [["own", "q"], QUERIES], [["own", "t"], TABLE]]
    page.evaluate(STORE, stored)
    page.goto(f"{site}lab/")
    lab = Lab(page).wait().named("mine.csv").named("new.csv", "queries").saved()
    # Unstandardized, the nearest to x = 7.25 of kind b are rows 15, 13 and 14.
    assert lab.readout("prediction") == pytest.approx(np.mean([i * i % 17 for i in (13, 14, 15)]))
    assert page.evaluate(STORE, []) == stored

    lab.setting("k", 5).field("x").fill("2")
    before = lab.wait().saved().readout("prediction"), lab.rows("predictions")
    assert page.evaluate(STORE, [])[0][1] == SAVED | {
        "value": 5,
        "query": [["x", "2"], ["kind", "b"]],
    }

    # Neither an example nor a file that can't be read displaces it.
    lab.press("close").element.get_by_text("Wealth and health").click()
    lab.named("countries.csv").wait().method("bnn").saved()
    lab.drop("broken.csv", '"').named("broken.csv").wait("error")
    page.reload()
    expect(lab.named("countries.csv").wait().element.locator("[value=bnn]")).to_be_checked()
    page.goto(f"{site}lab/")
    assert (lab.wait().readout("prediction"), lab.rows("predictions")) == before

    lab.press("forget").wait("empty")
    assert page.evaluate(STORE, []) == []
    assert "mine.csv" not in page.content()
    assert "kind" not in lab.element.text_content()

    newer = [["own", {"version": 2}]]
    page.evaluate(STORE, newer)
    page.reload()
    expect(lab.part("alerts")).to_contain_text("from a newer version")
    assert page.evaluate(STORE, []) == newer


def test_with_storage_blocked(page, site):
    page.add_init_script("""Object.defineProperty(window, "indexedDB", {
        get() { throw new DOMException("Denied", "SecurityError") } })""")
    lab = open_lab(page, site).drop("mine.csv", TABLE).wait()
    expect(lab.part("unsaved")).to_contain_text("blocks storage")
    lab.press("forget").wait("empty")


# Presses Cancel from inside the page, at the moment that a job shows this much progress.
CANCEL = """([job, progress]) => {
    const status = document.querySelector("[data-part=status]");
    new MutationObserver((_, observer) => {
        if (!status.textContent.includes(job) || status.querySelector("progress").value < progress)
            return;
        observer.disconnect();
        status.querySelector("[name=cancel]").click();
    }).observe(status, { subtree: true, childList: true, characterData: true, attributes: true });
}"""


def big_table(path, rows, features):
    rng = np.random.default_rng(rows)
    X = rng.normal(size=(rows, features))
    y = X[:, 0] ** 2 + rng.normal(0, 0.5, rows)
    names = ",".join([*(f"x{j}" for j in range(features)), "y"])
    np.savetxt(path, np.column_stack([X, y]), "%.4f", ",", header=names, comments="")
    return path


def test_large_tables_with_full_storage_a_cancel_and_a_dead_worker(page, site, tmp_path):
    quota = {"origin": site.rstrip("/"), "quotaSize": 1000}
    page.context.new_cdp_session(page).send("Storage.overrideQuotaForOrigin", quota)
    lab = open_lab(page, site)
    page.evaluate(CANCEL, ["Reading", 0])
    lab.pick(big_table(tmp_path / "long.csv", 100_000, 3)).wait("stopped")
    page.evaluate(CANCEL, ["Tuning", 0.01])
    lab.press("resume").wait("stopped")
    expect(lab.element.locator("[data-card=compare]")).to_be_hidden()
    errors = lab.press("resume").wait().errors()
    expect(lab.part("unsaved")).to_contain_text("storage is full")
    assert errors["local-linear"] == pytest.approx(0.5, rel=0.05)
    expect(lab.part("method-notes")).to_contain_text("2,000 held-out rows of the 100,000")
    expect(lab.picture("fit")).to_contain_text("1,500 of 100,000 rows are drawn")

    lab.press("close").pick(big_table(tmp_path / "wide.csv", 10_000, 20)).wait()
    expect(lab.part("verdict")).to_contain_text("Neighbors help here")
    page.get_by_label("Previous features").click()
    expect(lab.wait().picture("fit").locator(".slice")).to_contain_text(["x18", "x19"])

    lab.drop("mine.csv", TABLE).named("mine.csv").wait().method("bnn").setting("s", 7)
    lab.drop("new.csv", "x,kind,z\n3,a,1\n", "[data-card=predict]").named("new.csv", "queries")
    lab.field("x").fill("3")
    before = lab.wait().errors(), lab.rows("predictions")
    page.workers[-1].evaluate("setTimeout(() => close())")
    expect(lab.wait("error").part("alerts")).to_contain_text("Python stopped")
    lab.press("resume").wait()
    assert (lab.errors(), lab.rows("predictions")) == before
    expect(lab.field("x")).to_have_value("3")


def test_a_class_table_opens_by_link_and_all_works_offline(new_page, tmp_path, capsys):
    book = tmp_path / "Größen & Maße.xlsx"
    book.write_bytes(xlsx({"class": ROWS}))
    assert main(["export", str(tmp_path / "www" / "course"), "--data", str(book)]) == 0
    assert "lab/?table=groen-mae.xlsx" in capsys.readouterr().out

    page = new_page(service_workers="allow")
    with Host(tmp_path / "www") as host:
        site = f"{host.url}course/"
        page.goto(f"{site}lab/?table=absent.csv")
        lab = Lab(page).wait("empty")
        expect(lab.part("alerts")).to_contain_text("no table called “absent.csv”")
        expect(lab.part("class-tables")).to_contain_text("Größen & Maße")
        expect(page.get_by_text("Ready for offline use")).to_be_visible(timeout=120_000)
        large = Counter(path for path, size in host.sent if size > 100_000)
        assert set(large.values()) == {1}, large

    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    lab = open_lab(page, site, "groen-mae.xlsx&target=z")
    expect(lab.part("query")).to_contain_text("Predicted z")
    lab.drop("mine.csv", TABLE).named("mine.csv").wait().feature("kind").uncheck()
    expect(lab.wait().picture("fit").locator("canvas")).to_be_visible()
    assert lab.download("predictions").count(b"\n") == 2
    assert page.url == f"{site}lab/"
