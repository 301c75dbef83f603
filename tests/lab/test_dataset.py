"""Which columns and rows are used, and tables that are awkward to fit."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lab.samples import as_csv, compared, houses
from neighborlab import lab, read_table

ROWS = np.arange(60)
MEASURED = np.random.default_rng(0).integers(20, 500, 60)


def table(**columns):
    return read_table(as_csv({"x": ROWS / 7, **columns, "y": np.sin(ROWS)}))


def test_categories_become_indicators_and_dates_days():
    columns = houses()
    data = lab.prepare(read_table(as_csv(columns)), "price")
    assert lab.default_target(data.table) == data.target == "Price"
    assert data.left_out == {"House ID": "an identifier"}
    indicators = [columns["Kind"][0] == kind for kind in ("flat", "house", "loft")]
    days = columns["Sold"][0].astype(int)
    assert data.X[0].tolist() == [columns["Floor area"][0], *indicators, days]


@pytest.mark.parametrize(
    ("name", "cells", "reason"),
    [
        ("PassengerId", MEASURED, "an identifier"),
        ("", ROWS, "an identifier"),
        ("case", ROWS[::-1] + 1, "an identifier"),
        ("Order no.", 50_000 + 3 * MEASURED, "an identifier"),
        ("zip", [f"{code:05}" for code in MEASURED], "an identifier"),
        ("name", [f"n{row}" for row in ROWS], "an identifier"),
        ("town", [f"t{row % 25}" for row in ROWS], "25 categories"),
        ("unit", ["kg"] * 60, "the same in every row"),
        ("extra", [row if row < 9 else "" for row in ROWS], "mostly missing"),
        ("NO", MEASURED, None),
        ("Paid", MEASURED, None),
        ("Index", ROWS % 6, None),
        ("day", ROWS + 1, None),
        ("Jahr", ROWS + 1950, None),
    ],
)
def test_default_roles(name, cells, reason):
    assert list(lab.left_out(table(**{name: cells}), "y").values()) == [reason] * bool(reason)


@pytest.mark.parametrize("cells", [ROWS + 1, [f"t{row % 25}" for row in ROWS]])
def test_a_doubtful_column_is_used_if_there_is_no_other(cells):
    assert not lab.left_out(read_table(as_csv({"n": cells, "y": np.sin(ROWS)})), "y")


def test_default_features_keep_half_of_the_rows():
    gappy = {f"g{j}": [v if r % 5 != j else "" for r, v in enumerate(MEASURED)] for j in range(5)}
    data = lab.prepare(table(**gappy), "y")
    assert (len(data.y), set(data.left_out.values())) == (36, {"too many gaps"})


def test_dropped_rows_are_counted_and_explained():
    data = lab.prepare(table(a=["", "oops", *MEASURED[2:]], b=["?", *"uv" * 29, "u"]), "y")
    assert data.notes == ["Dropped 2 of 60 rows for missing values (2 and 3)."]
    assert [data.why_dropped(row) for row in data.dropped] == [
        "a is missing; b is missing",
        'a: "oops" is not a number',
    ]
    assert data.row_numbers[0] == 4


def test_spelling_makes_no_new_category_unless_nothing_else_does():
    sex, gene = (
        ["Male", "Male", "male.", "Female", "Female", "ＦＥＭＡＬＥ"] * 10,
        ["AA", "Aa", "aa"] * 20,
    )
    data = lab.prepare(table(sex=sex, gene=gene), "y")
    assert [f.levels for f in data.features[1:]] == [["Female", "Male"], ["AA", "Aa", "aa"]]
    queries = lab.typed_queries(data, [{"x": "1", "sex": "MALE", "gene": g} for g in ("Aa", "aA")])
    assert data.usable(queries)[1].tolist() == [[1, 1, 0, 1, 0]]


def test_one_query_column_never_stands_for_two_features():
    data = lab.prepare(table(X=MEASURED), "y")
    with pytest.raises(ValueError, match='lack "X"'):
        data.encode(lab.read_queries(data, b"x\n1\n"))


@pytest.mark.parametrize(
    ("columns", "features", "cause"),
    [
        ({"x": ROWS[:9] / 2, "y": ROWS[:9]}, None, "9 complete rows; at least 10"),
        ({"x": ROWS / 2, "y": [0.1] * 60}, None, "is 0.1 in every complete row"),
        ({"x": ROWS / 2, "y": ["a", "b"] * 30}, None, "holds text"),
        ({"x": [3] * 60, "y": MEASURED}, None, r'"x" \(the same in every row\)'),
        ({"x": [3] * 60, "y": MEASURED}, ["x"], "same in every complete row"),
        ({"x": ROWS, "y": MEASURED}, ["x", "Y"], "can't also be a feature"),
        ({"x": ROWS * 1e80, "y": MEASURED}, None, "beyond ±1e"),
        ({"x": [f"t{i}" for i in range(101)], "y": range(101)}, ["x"], "at most 100"),
        ({**{f"x{j}": ROWS / 7 for j in range(201)}, "y": MEASURED}, None, "limit is 200"),
    ],
)
def test_a_table_that_cannot_be_fitted_names_the_cause(columns, features, cause):
    with pytest.raises(ValueError, match=cause):
        lab.prepare(read_table(as_csv(columns)), "y", features)


@settings(max_examples=25)
@given(st.data())
def test_awkward_tables_give_finite_numbers(source):
    n = source.draw(st.integers(10, 30))
    rng = np.random.default_rng(source.draw(st.integers(0, 99)))
    shapes = {
        "plain": lambda: rng.normal(size=n),
        "binary": lambda: np.arange(n) % 2,
        "one apart": lambda: np.arange(n) == 3,
        "timestamps": lambda: 1.7e15 + np.arange(n),
        "tiny": lambda: 1e-40 * rng.normal(size=n),
        "huge outlier": lambda: np.append(rng.normal(size=n - 1), 1e40),
    }
    chosen = source.draw(st.lists(st.sampled_from(list(shapes)), min_size=2, max_size=14))
    columns = {f"c{j}": shapes[shape]() for j, shape in enumerate(chosen)}
    data = lab.prepare(
        read_table(as_csv(columns)), "c0", list(columns)[1:], source.draw(st.booleans())
    )
    for fit in compared(data).fits.values():
        predictions = lab.finish(lab.predict(fit, data.table, level=0.8))
        assert np.isfinite([fit.rmse, fit.r2]).all()
        assert (predictions.mean_low <= predictions.prediction).all()
        assert (predictions.prediction <= predictions.new_high).all()
        assert not predictions.far.any()
