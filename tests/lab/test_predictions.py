"""Queries, their predictions, and what is saved of them."""

import csv
import io
import math

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsRegressor

from lab.samples import as_csv, compared, dataset, houses, wave
from neighborlab import lab, read_table
from neighborlab.tables import AmbiguousTableError
from tables.workbooks import xlsx


@pytest.fixture(scope="module")
def comparison():
    return compared(lab.prepare(read_table(as_csv(houses())), "Price"))


@pytest.fixture(scope="module")
def best(comparison):
    return comparison.fits[comparison.best]


def predicted(fit, queries, **options):
    data = fit.data
    read = lab.read_queries if isinstance(queries, bytes) else lab.typed_queries
    return lab.finish(lab.predict(fit, read(data, queries), **options))


def saved(predictions):
    return list(csv.DictReader(io.StringIO(lab.finish(lab.predictions_csv(predictions)))))


def with_x(cells, separator=","):
    lines = [f"x{separator}y", *(f"{cell}{separator}{y}" for y, cell in enumerate(cells * 5))]
    return lab.prepare(read_table("\n".join(lines).encode()), "y")


def test_predictions_match_scikit_learn_on_columns_coded_by_hand(best):
    def coded(table):
        kinds = [np.equal(table["Kind"], kind) for kind in ("flat", "house", "loft")]
        return np.column_stack([table["Floor area"], *kinds, np.array(table["Sold"]).astype(int)])

    X, queries = coded(houses()), houses(15, seed=2)
    peer = KNeighborsRegressor(4).fit(X / X.std(axis=0), houses()["Price"])
    predictions = predicted(lab.finish(lab.fit(best.data, "knn", 4)), as_csv(queries))
    assert predictions.prediction == pytest.approx(peer.predict(coded(queries) / X.std(axis=0)))


@pytest.mark.parametrize(
    "text",
    [
        "sold,KIND,floor_area\n2021-03-04, LOFT ,80.5",
        "New listings\n\nFloorArea;Kind;Sold;Seen\n80,5;loft;04.03.2021;1,234\n",
        "Floor area\tKind\tSold\tPrice\n80.50\tLoft\t4 Mar 2021\t",
    ],
)
def test_columns_are_matched_by_name_however_they_are_written(best, text):
    typed = predicted(best, [{"Floor area": "80.5", "Kind": "loft", "Sold": "2021-03-04"}])
    assert predicted(best, text.encode()).prediction.tolist() == typed.prediction.tolist()


def test_a_row_that_cannot_be_predicted_keeps_its_place_and_says_why(best):
    rows = [
        "big,flat,2021-01-05",
        "60,tent,",
        "huge,flat,soon",
        "60,flat,2021-01-05",
        "5k,flat,2021-01-05",
    ]
    predictions = predicted(best, "\n".join(["Floor area,Kind,Sold", *rows]).encode())
    assert predictions.notes == [
        'Floor area: "big" is not a number',
        'Kind: "tent" is not among "flat", "house" and "loft"; Sold is missing',
        'Floor area: "huge" is not a number; Sold: "soon" is not a date',
        "",
        'Floor area: "5k" is not a number',
    ]
    assert [bool(row["prediction"]) for row in saved(predictions)] == [0, 0, 0, 1, 0]
    assert predictions.summary == ["4 rows of 5 could not be predicted (2, 3, 4 and 6)."]
    assert np.isnan(predicted(best, [{"Floor area": "", "Kind": "", "Sold": ""}]).prediction).all()


def test_repeated_queries_keep_their_order(best):
    rows = [{"Floor area": area, "Kind": "loft", "Sold": "2021-03-04"} for area in ("90", "50")]
    first, second = predicted(best, rows).new_high
    assert predicted(best, [*rows, *rows[::-1]]).new_high == pytest.approx(
        [first, second, second, first]
    )


def test_an_absent_column_is_named(best):
    with pytest.raises(ValueError, match='lack "Sold"'):
        predicted(best, b"Floor area,Kind\n50,flat\n")
    with pytest.raises(ValueError, match="no row of column names"):
        predicted(best, b"50,flat,2021-01-05\n60,flat,2021-01-05\n")


@pytest.mark.parametrize(
    ("cells", "separator", "query", "value"),
    [
        (["1,5", "900"], ";", "1.200", 1200),
        (["1.5", "900"], ";", "1,200", 1200),
        (["1,5", "900"], ";", "1.25", 1.25),
        (["13/01/1970", "01/01/1970"], ",", "02/01/1970", 1),
        (["01/13/1970", "01/01/1970"], ",", "02/01/1970", 31),
        (["24%", "80%"], ",", "30", 30),
        (["0.24", "0.8"], ",", "30%", 0.3),
        (["5 kg", "7 kg"], ",", "6 kg", 6),
        (["5 kg", "7 kg"], ",", "6 lb", math.nan),
        (["$5", "$7"], ",", "6 €", math.nan),
        (["true", "false"], ",", "TRUE", 1),
        (["08:00", "17:00"], ",", "13:30", 13.5),
        (["1", "a", "b"], ",", "1", 0),
    ],
)
def test_queries_are_read_as_the_training_table_was(cells, separator, query, value):
    data = with_x(cells, separator)
    for queries in (
        lab.typed_queries(data, [{"x": query}]),
        lab.read_queries(data, f'x\n"{query}"\n'.encode()),
    ):
        assert data.encode(queries)[0][0, 0] == pytest.approx(value, nan_ok=True)


def test_a_shown_value_reads_back_as_itself():
    data = with_x(["1,5", "900"], ";")
    typed = lab.typed_queries(data, [{"x": data.features[0].show(1.234)}])
    assert typed["x"].tolist() == [1.234]


def test_a_file_from_another_program_does_not_inherit_the_decimal_mark():
    data = with_x(["1.5", "900"])
    with pytest.raises(AmbiguousTableError):
        lab.read_queries(data, b"x;who\n1,200;me\n")
    assert lab.read_queries(data, b"x;who\n1,200;me\n", decimal=",")["x"].tolist() == [1.2]


def test_a_query_inherits_the_code_page():
    text = as_csv({"x": ["Łódź", "Kraków"] * 6, "y": range(12)}).decode()
    data = lab.prepare(read_table(text.encode("cp1250"), encoding="cp1250"), "y")
    assert lab.read_queries(data, "x\nŁódź\n".encode("cp1250"))["x"].tolist() == ["Łódź"]


def test_a_workbook_gives_percents_as_the_text_table_did():
    data = with_x(["24%", "80%"])
    queries = lab.read_queries(data, xlsx({"Sheet": [["x"], [0.3]]}))
    assert data.encode(queries)[0].tolist() == [[30]]


def test_unnamed_columns_do_not_shift_when_the_target_is_absent():
    lines = "".join(f"{y}.5 {y * y}.5 {y % 4}.5\n" for y in range(12))
    data = lab.prepare(read_table(lines.encode()), "column 1")
    for text in (b"9.5 4.5 2.5\n", b"4.5 2.5\n"):
        assert data.encode(lab.read_queries(data, text))[0].tolist() == [[4.5, 2.5]]
    with pytest.raises(ValueError, match="4 unnamed columns"):
        lab.read_queries(data, b"1.5 9.5 4.5 2.5\n")


def test_far_queries_are_flagged_and_ordinary_ones_are_not():
    rng = np.random.default_rng(3)
    along = rng.uniform(0, 10, 700)
    X = np.column_stack([along, 1000 * (along + 0.3 * rng.normal(size=700))]).round(2)
    fit = lab.finish(lab.fit(dataset(X[:300], along[:300]), "line"))
    Q = np.vstack([[[1, 9000], [14, 9000]], X[300:]])
    predictions = predicted(fit, as_csv({"x0": Q[:, 0], "x1": Q[:, 1]}))
    assert predictions.far.tolist() == [True, True] + [False] * 400
    assert predictions.notes[0] == "no row of the data is near"
    assert predictions.notes[1].startswith("x0 is outside the data's range")


def test_a_new_row_is_never_surer_than_the_mean():
    fit = lab.finish(lab.fit(dataset(*wave(80, d=1)), "local-linear"))
    found = lab.finish(lab.estimate(fit, [[0.5], [1.5]]))
    assert found.new_low[0] < found.mean_low[0] < found.mean_high[0] < found.new_high[0]
    assert (found.new_low[1], found.new_high[1]) == (found.mean_low[1], found.mean_high[1])


def test_too_few_rows_lose_only_the_prediction_interval():
    fit = lab.finish(lab.fit(dataset(*wave(12, d=1)), "bnn"))
    predictions = predicted(fit, [{"x0": "0.5"}])
    assert predictions.mean_low < predictions.prediction < predictions.mean_high
    assert np.isnan(predictions.new_low).all()
    assert "19 rows, and there are 12" in predictions.summary[0]
    assert np.isfinite(predicted(fit, [{"x0": "0.5"}], level=0.8).new_low).all()


def test_saved_cells_stay_text(best):
    remarks = ["=1+1", " @SUM(A1)", "+A1", "-2+3", "-5", "two\nlines", "a\r=1", 'say "hi"']
    queries = {**houses(8), "=HYPERLINK(A1)": remarks, "note": remarks}
    queries["Kind"][0] = "=2+2"
    rows = saved(predicted(best, as_csv(queries)))
    assert [row["'=HYPERLINK(A1)"] for row in rows] == [
        *("'=1+1", "'@SUM(A1)", "'+A1", "'-2+3", "-5", "two\nlines", "a\n=1", 'say "hi"')
    ]
    assert (rows[0]["Kind"], rows[0]["note (2)"]) == ("'=2+2", "'=1+1")
    assert rows[0]["note"].startswith("Kind: ")


@pytest.mark.parametrize(
    ("method", "value"), [*((method, None) for method in lab.METHODS), ("two-scale", (5, 20))]
)
def test_the_script_gives_the_same_numbers(method, value, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    name = 'area\'""" \\ {1/0} #'
    table = {name if key == "Floor area" else key: cells for key, cells in houses(45).items()}
    queries = {key: cells[:4] for key, cells in table.items()}
    queries["Kind"][1] = "tent"
    (tmp_path / "it's.csv").write_bytes(as_csv(table))
    (tmp_path / "new.csv").write_bytes(as_csv(queries))
    fit = lab.finish(lab.fit(lab.prepare(read_table("it's.csv"), "Price"), method, value))
    ours = predicted(fit, as_csv(queries), level=0.9)
    for query_file in ("new.csv", None):
        found = {}
        exec(lab.script(fit, "it's.csv", ours, query_file), found)
        for result in ("prediction", "mean_low", "mean_high", "new_low", "new_high"):
            assert found[result] == pytest.approx(getattr(ours, result)[[0, 2, 3]], rel=1e-9)
        assert not fit.tuned or f"{fit.rmse:.6g}" in capsys.readouterr().out
