"""The lab's numbers, and the ways that a table gets in and results get out."""

import runpy
from datetime import date, timedelta

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from browser.axe import violations
from browser.lab_driver import as_csv, open_lab, records
from neighborlab.cli import main
from tables.workbooks import xlsx

RESULTS = ("prediction", "confidence_low", "confidence_high", "prediction_low", "prediction_high")


def numbers(rows):
    return np.array([[float(row[name] or "nan") for name in RESULTS] for row in rows])


def shell(capsys, *arguments):
    assert main([*map(str, arguments), "--quiet"]) == 0
    return records(capsys.readouterr().out)


def run_script(lab, folder, monkeypatch):
    (folder / "fit.py").write_bytes(lab.download("script"))
    monkeypatch.chdir(folder)
    found = runpy.run_path("fit.py")
    names = ("prediction", "mean_low", "mean_high", "new_low", "new_high")
    return np.column_stack([found[name] for name in names])


def homes(folder):
    """As a German spreadsheet saves them, with a title, an identifier, a gap and a stray word."""
    rng = np.random.default_rng(5)
    rows = []
    for i in range(150):
        area, days, side = rng.uniform(30, 150), int(rng.integers(900)), int(rng.integers(3))
        price = 200 + 80 * np.sin(area / 20) + days / 30 + 15 * side + rng.normal(0, 5)
        sold = f"{date(2020, 1, 1) + timedelta(days):%d.%m.%Y}"
        area, price = (f"{value:.2f}".replace(".", ",") for value in (area, price))
        rows.append([1001 + i, area, sold, ["north", "south", "west"][side], price])
    rows[7][1], rows[20][4] = "", "ask"
    table, queries = folder / "homes.csv", folder / "new.csv"
    names = ["id", "area", "sold", "side", "price"]
    table.write_text("Homes sold\n\n" + as_csv([names, *rows], ";"))
    queries.write_text(
        "Side,sold,Area\nwest,2021-03-15,80.5\neast,2021-03-15,80\nnorth,2021-01-01,900\n"
    )
    return table, queries


def test_the_page_the_shell_and_the_script_agree(page, site, tmp_path, capsys, monkeypatch):
    table, queries = homes(tmp_path)
    lab = open_lab(page, site).pick(table).wait()
    expect(lab.feature("id an identifier")).not_to_be_checked()
    expect(lab.part("reading")).to_contain_text('"ask" in row 24 became missing')
    lab.press("list-dropped")
    expect(page.locator("dialog td")).to_contain_text(["11", "area is missing", "24", '"ask"'])
    page.keyboard.press("Escape")

    compared = shell(capsys, "compare", table, "--target", "price", "--csv")
    assert lab.errors() == pytest.approx({row["method"]: float(row["rmse"]) for row in compared})
    (best,) = (row for row in compared if row["best"] == "yes")
    chosen = lab.element.locator("[data-method]:has(:checked)")
    expect(chosen).to_have_attribute("data-method", best["method"])
    expect(chosen).to_contain_text(best["setting"])

    predict = ["predict", table, "--target", "price", "--query", queries]
    expected = shell(capsys, *predict)
    lab.field("area").fill("80,5")
    lab.field("sold").fill("15.03.2021")
    lab.field("side").select_option("west")
    names = ("prediction", "mean-low", "mean-high", "new-low", "new-high")
    typed = [lab.wait().readout(name) for name in names]
    assert typed == pytest.approx(numbers(expected)[0])
    assert run_script(lab, tmp_path, monkeypatch)[0] == pytest.approx(typed)
    lab.field("area").fill("900")
    expect(lab.part("query")).to_contain_text("outside the data's range")
    lab.field("area").fill("big")
    expect(lab.part("query")).to_contain_text('"big" is not a number')
    assert lab.wait().readout("prediction") is None
    lab.field("area").fill("80")

    lab.pick(queries, "queries").wait()
    shown = lab.rows("predictions")
    assert float(shown[0][1]) == pytest.approx(typed[0], abs=0.051)
    assert [row[4] for row in shown] == [row["note"] for row in expected]
    assert (shown[1][1], expected[2]["far_from_data"]) == ("–", "yes")
    for flags in ([], ["--method", "two-scale", "--s", "9,40"]):
        if flags:
            lab.method("two-scale").setting("s1", 1).setting("s2", 40).setting("s1", 9).wait()
        capsys.readouterr()
        expected = numbers(shell(capsys, *predict, *flags))
        saved = records(lab.download("predictions").decode("utf-8-sig"))
        assert numbers(saved) == pytest.approx(expected, nan_ok=True)
        assert run_script(lab, tmp_path, monkeypatch) == pytest.approx(expected[[0, 2]])

    lab.setting("s1", 41).wait("error")
    expect(lab.part("method-notes")).to_contain_text("s1")
    assert lab.press("tune").wait().errors()["two-scale"] == pytest.approx(
        float(compared[4]["rmse"])
    )
    lab.element.locator("summary").first.click()
    assert violations(page) == []


def test_the_rows_behind_a_prediction_and_a_row_that_holds_the_error(page, site):
    rng = np.random.default_rng(1)
    X = rng.normal(size=(80, 3)) * [1, 100, 0.01]
    y = X[:, 0] + rng.normal(0, 0.1, 80)
    y[30] = 500
    text = as_csv([["a", "b", "c", "y"], *np.column_stack([X, y]).tolist()])
    lab = open_lab(page, site).drop("made.csv", text).wait().method("knn").setting("k", 4).wait()
    query = [float(lab.field(name).input_value()) for name in "abc"]
    peer = make_pipeline(StandardScaler(), KNeighborsRegressor(4)).fit(X, y)
    assert lab.readout("prediction") == pytest.approx(peer.predict([query])[0])
    nearest = peer[1].kneighbors(peer[0].transform([query]))[1][0]
    assert [row[:2] for row in lab.rows("behind")] == [[str(i + 2), "25.0%"] for i in nearest]

    expect(lab.part("method-notes")).to_contain_text("Row 32 holds")
    lab.press("show-dominant").wait()
    others = peer[1].kneighbors()[1][30]
    assert [int(row[0]) - 2 for row in lab.rows("behind")] == others.tolist()
    assert lab.readout("prediction") == pytest.approx(y[others].mean())
    assert lab.readout("observed") == 500

    lab.element.locator("[name=standardize]").uncheck()
    lab.wait().setting("k", 4).wait()
    raw = KNeighborsRegressor(4).fit(X, y)
    assert lab.readout("prediction") == pytest.approx(raw.predict([query])[0])

    page.locator("[name=target]").select_option("a")
    expect(lab.wait().feature("y")).to_be_checked()
    for name in "bcy":
        lab.feature(name).uncheck()
    expect(lab.wait("error").part("columns")).to_contain_text("Choose at least one feature")
    expect(lab.picture("fit")).to_be_hidden()
    lab.feature("b").check()
    expect(lab.wait().picture("fit").locator(".slice")).to_have_count(1)


def test_names_and_cells_stay_text(page, site, tmp_path, monkeypatch):
    target = '<img src=x onerror="window.ran=1">'
    names = ["__proto__", "$array", "2020 ''' \"\"\" \\", "=1+1", target]
    levels = ["<script>window.ran=1</script>", "=SUM(A1:A9)", "'); open('ran', 'w'); ('"]
    rng = np.random.default_rng(2)
    rows = [[*rng.normal(size=3).tolist(), levels[i % 3], i % 3 + rng.normal()] for i in range(60)]
    file_name = "it's <b>bold.csv"
    lab = open_lab(page, site).drop(file_name, as_csv([names, *rows])).named(file_name).wait()
    expect(lab.part("query").locator(".field > span")).to_have_text(names[:4])
    expect(lab.part("behind").locator("th")).to_have_text(["Row", "Weight", target, *names[:4]])
    expect(lab.field("=1+1").locator("option")).to_have_text(sorted(levels))

    lab.field("__proto__").fill("0.25")
    lab.field("=1+1").select_option(levels[2])
    (tmp_path / file_name).write_bytes(lab.wait().download("table"))
    assert run_script(lab, tmp_path, monkeypatch)[0, 0] == pytest.approx(lab.readout("prediction"))
    assert not (tmp_path / "ran").exists()

    lab.drop("q.csv", as_csv([names[:4], *(row[:4] for row in rows[:3])]), "[data-card=predict]")
    lab.named("q.csv", "queries").wait()
    assert [row[-1] for row in lab.rows("predictions")] == levels
    saved = records(lab.download("predictions").decode("utf-8-sig"))
    assert [row["'=1+1"] for row in saved] == [levels[0], f"'{levels[1]}", levels[2]]
    assert b"<img" not in lab.download("svg", "fit")
    assert lab.element.locator("img, script, b").count() == 0
    assert page.evaluate("window.ran") is None


def test_doubts_sheets_and_refusals(page, site, tmp_path):
    days = [[f"{1 + i % 12:02}/{1 + i // 12:02}/2020", i % 7] for i in range(36)]
    lab = open_lab(page, site).paste(as_csv([["day", "y"], *days], "\t")).wait("error")
    expect(lab.part("reading")).to_contain_text("whether the day or the month comes first")
    assert violations(page) == []
    lab.element.locator("[name=answer][value=mdy]").click()
    assert lab.wait().rows("reading")[2] == ["3", "2020-02-01", "1"]
    lab.element.locator("summary").first.click()
    lab.part("reading").locator("[name=date_order]").select_option("dmy")
    assert lab.wait().rows("reading")[2] == ["3", "2020-01-02", "1"]
    before = lab.errors()

    lab.paste("stray\ntext\n")
    page.evaluate("""() => {
        const huge = new File([], "huge.csv");
        Object.defineProperty(huge, "size", { value: 100_000_001 });
        huge.arrayBuffer = async () => { window.opened = true };
        const drop = new Event("drop");
        document.dispatchEvent(Object.assign(drop, { dataTransfer: { files: [huge] } }));
    }""")
    expect(lab.part("alerts")).to_contain_text("“huge.csv” is larger than the limit of 100 MB")
    assert (page.evaluate("window.opened"), lab.errors()) == (None, before)
    lab.drop("wide.csv", as_csv([range(2001)] * 3)).wait("error")
    expect(lab.part("reading")).to_contain_text("the limit is 2,000")
    assert lab.press("back").named("pasted-table.txt").wait().errors() == before

    book = tmp_path / "book.xlsx"
    sheets = {name: [["x", name], *([i, i % 5] for i in range(20))] for name in ("one", "two")}
    book.write_bytes(xlsx(sheets))
    lab.press("close").pick(book).wait()
    page.locator("[name=sheet]").select_option("two")
    expect(lab.wait().part("query")).to_contain_text("Predicted two")

    lab.press("paste-queries").paste("z\n1\n2\n", "dialog textarea")
    expect(lab.element.locator("[data-card=predict]")).to_contain_text('"x"')
    expect(page.locator("[name=download-predictions]")).to_be_disabled()
    lab.press("paste-queries")
    page.locator("dialog textarea").fill("x\n1\n2")
    page.locator("[name=use-cells]").click()
    expect(lab.part("predictions").locator("tbody tr")).to_have_count(2)
