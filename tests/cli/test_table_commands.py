"""`neighborlab compare` and `neighborlab predict`, as a user runs them."""

import csv
import io
import os
import subprocess
import sys
from pathlib import Path

import pytest

import neighborlab
from lab.samples import as_csv, compared, houses
from neighborlab import BNNRegressor, KNNRegressor, TwoScaleRegressor, lab, read_table
from neighborlab.cli import main
from tables.workbooks import xlsx

COMPARE = "compare houses.csv --target price"
PREDICT = "predict houses.csv --target price --query new.csv"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("houses.csv").write_bytes(as_csv(houses(40)))
    Path("new.csv").write_bytes(as_csv(houses(3, seed=2)))


@pytest.fixture
def run(capsys):
    def run(command):
        try:
            status = main(command.split())
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


def column(text, name):
    return [row[name] for row in csv.DictReader(io.StringIO(text))]


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


def test_compare_gives_the_labs_numbers(run):
    comparison = compared(lab.prepare(read_table("houses.csv"), "Price"))
    best = comparison.fits[comparison.best]
    status, text, remarks = run(COMPARE)
    (line,) = (line for line in text.splitlines() if line.endswith("  best"))
    assert (status, line.startswith(best.label)) == (0, True)
    assert float(line.split()[-4]) == pytest.approx(best.rmse, rel=1e-3)
    assert comparison.verdict in text
    assert 'Left out "House ID"' in text
    assert "separated by commas" in remarks
    assert run(f"{COMPARE} -q -o result.csv") == (0, "", "")
    errors = column(Path("result.csv").read_text(), "rmse")
    assert list(map(float, errors)) == [fit.rmse for fit in comparison.fits.values()]


def test_predict_uses_the_best_method_by_default(run):
    result = run(f"{COMPARE} --csv")[1]
    best = column(result, "method")[column(result, "best").index("yes")]
    assert run(PREDICT)[:2] == run(f"{PREDICT} --method {best}")[:2]


def test_standard_output_can_be_named(run):
    assert run(f"{COMPARE} -o -") == run(f"{COMPARE} -o /dev/stdout") == run(COMPARE)


@pytest.mark.parametrize(
    ("options", "model"),
    [
        ("--k 3 --features floor_area sold", KNNRegressor(3, standardize=True)),
        ("--s 4,9 --features floor_area,sold", TwoScaleRegressor((4, 9), standardize=True)),
        ("--method BNN --no-standardize --exclude kind", BNNRegressor()),
    ],
)
def test_predict_gives_the_librarys_numbers(run, options, model):
    table, new = read_table("houses.csv"), read_table("new.csv")
    X, Q = (list(zip(each["Floor area"], each["Sold"], strict=True)) for each in (table, new))
    model.fit(X, table["Price"])
    expected = [
        model.predict(Q),
        *model.confidence_interval(Q, 0.9),
        *model.prediction_interval(Q, 0.9),
    ]
    expected[3:] = expected[3].clip(max=expected[1]), expected[4].clip(min=expected[2])
    text = run(f"{PREDICT} {options} --level 0.9")[1]
    assert column(text, "House ID") == ["1000", "1007", "1014"]
    for name, values in zip(text.split("\n")[0].split(",")[5:10], expected, strict=True):
        assert list(map(float, column(text, name))) == pytest.approx(values)


def test_an_ambiguous_file_names_the_flag_that_settles_it(run):
    Path("new.csv").write_text("Floor area,Kind,Sold\n50,flat,03/04/2021\n")
    status, _, error = run(PREDICT)
    assert status == 1
    assert "--query-date-order 'dmy' for day first" in error
    assert column(run(f"{PREDICT} --query-date-order dmy")[1], "Sold") == ["2021-04-03"]
    Path("houses.csv").write_text("x;price\n" + "".join(f"{x},250;{x * x}\n" for x in range(1, 15)))
    assert "--decimal ','" in run(COMPARE)[2]
    assert run(f"{COMPARE} --decimal ,")[0] == 0


def test_a_sheet_can_be_chosen(run):
    sheets = {name: [[name, "y"], *([x / 2, x * x] for x in range(12))] for name in ("old", "new")}
    Path("book.xlsx").write_bytes(xlsx(sheets))
    assert 'from "new"' in run("compare book.xlsx --target y --sheet NEW")[1]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("compare absent.csv --target y", "absent.csv: No such file"),
        ("compare houses.csv", "--target"),
        ("compare houses.csv --target cost", 'no column "cost"'),
        (f"{COMPARE} --exclude garden", 'no column "garden"'),
        (f"{COMPARE} --encoding klingon", "klingon"),
        (f"{COMPARE} -o ./houses.csv", "is an input"),
        (f"{COMPARE} -o link.csv", "is an input"),
        (f"{COMPARE} -o .", "is a folder"),
        (f"{COMPARE} -o absent/out.csv", "no folder absent"),
        (f"{PREDICT} -o new.csv", "is an input"),
        (f"{PREDICT} -o kept.csv --k 0", "from 1 to n = 40"),
        (f"{PREDICT} -o kept.csv --s 9,4", "less than s2"),
        (f"{PREDICT} --s 4", "--method bnn or local-linear"),
        (f"{PREDICT} --s x", "whole number"),
        (f"{PREDICT} --k 4 --method bnn", "--method knn"),
        (f"{PREDICT} --level 95", "such as 0.95"),
        (f"{PREDICT} --query kept.csv", "No row can be predicted"),
        ("predict - --target y --query -", "Only one"),
    ],
)
def test_bad_input_is_one_line_and_changes_no_file(run, command, cause):
    Path("kept.csv").write_text("Floor area,Kind,Sold\n50,tent,2021-01-01\n")
    os.link("houses.csv", "link.csv")
    before = files()
    status, text, error = run(command)
    assert (status > 0, text, error.count("\n")) == (True, "", 1)
    assert cause in error
    assert files() == before


def python(code, *arguments, **options):
    environment = {**os.environ, "PYTHONPATH": str(Path(neighborlab.__file__).parents[1])}
    code = f"import sys; from neighborlab.cli import main; {code}; sys.exit(main())"
    return subprocess.run(
        [sys.executable, "-B", "-c", code, *arguments], env=environment, **options
    )


def test_a_write_that_fails_halfway_leaves_the_old_file():
    Path("out.csv").write_text("earlier results")
    before = files()
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))"
    done = python(limit, *PREDICT.split(), "-o", "out.csv", capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (1, "neighborlab: out.csv: File too large.\n")
    assert files() == before


def test_a_small_table_does_not_wait_for_scipy_to_load():
    Path("houses.csv").write_bytes(as_csv(houses(300)))
    check = "main(); sys.exit('scipy' in sys.modules)"
    done = python(check, *PREDICT.split(), "--exclude", "kind", capture_output=True)
    assert (done.returncode, len(done.stdout.splitlines())) == (0, 4)


def test_a_terminal_gets_progress_and_a_pipe_gets_only_results(run):
    terminal, end = os.openpty()
    command = ["predict", "houses.csv", "--target", "price", "--query", "-"]
    done = python(
        "pass", *command, input=Path("new.csv").read_bytes(), stdout=subprocess.PIPE, stderr=end
    )
    shown = os.read(terminal, 4096).decode()
    os.close(terminal)
    os.close(end)
    assert "Comparing [" in shown
    _, text, remarks = run(PREDICT)
    assert done.stdout.decode() == text
    assert "Comparing" not in remarks


def test_features_can_be_typed_as_a_list_with_spaces(run):
    status, text, _ = run(f"{COMPARE} --features floor_area, sold")
    assert (status, 'from "Floor area" and "Sold"' in text) == (0, True)


@pytest.mark.parametrize(("output", "cause"), [("old.XLSX", "a workbook"), ("new/", "a folder")])
def test_an_output_that_is_not_meant_for_text_is_left_alone(run, output, cause):
    Path("old.XLSX").write_bytes(b"last year's work")
    before = files()
    status, _, error = run(f"{PREDICT} -o {output}")
    assert (status, files()) == (1, before)
    assert cause in error
