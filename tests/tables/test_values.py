"""Numbers, dates, gaps and strays, and what can't be settled without the user."""

from datetime import datetime, timedelta

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from neighborlab.tables import AmbiguousTableError, read_table

nan = np.nan


def read(*cells, separator="\t", **options):
    lines = [f'r{row}{separator}"{cell}"' for row, cell in enumerate(cells)]
    return read_table("\n".join([f"id{separator}x", *lines]).encode(), **options)


def days(*parts):
    return (datetime(*parts) - datetime(1970, 1, 1)) / timedelta(days=1)


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,234", "1,234,567"], [1234, 1234567]),
        (["1,234", "2,5"], [1.234, 2.5]),
        (["1,234", "0,567"], [1.234, 0.567]),
        (["1.234", "5.678"], [1.234, 5.678]),
        (["1.234", "1.234,5"], [1234, 1234.5]),
        (["1\u202f234,5", "1 000"], [1234.5, 1000]),
        (["1'234.5", "12,34,567"], [1234.5, 1234567]),
        (["$1,234.50", "-$2", "($3)", "4"], [1234.5, -2, -3, 4]),
        (["12,5 €", "3€"], [12.5, 3]),
        (["+13%", "-24 %"], [13, -24]),
        (["−1.5", "2-", "１２", "1E3", "3504."], [-1.5, -2, 12, 1000, 3504]),
        (["5 kg", "6kg", "7", "8 kg", "9 lb"], [5, 6, 7, 8, nan]),
        (["5", "6", "7k"], [5, 6, nan]),
        (["1.5k", "900", "3k"], [1.5, nan, 3]),
        (["45:00", "1:15:00"], [0.75, 1.25]),
        (["1", "1_0", "inf", "1e999", "2", "3"], [1, nan, nan, nan, 2, 3]),
        (["TRUE", "false", ""], [1, 0, nan]),
        (["13:30", "1:15 PM"], [13.5, 13.25]),
    ],
)
def test_numbers(cells, values):
    assert_array_equal(read(*cells)["x"], values)


@pytest.mark.parametrize(
    "cell",
    [
        *("2020-01-31", "2020/1/31", "31/01/2020", "1/31/20", "31.01.2020", "2020年1月31日"),
        *("31 Jan 2020", "31-JAN-20", "January 31st, 2020", "Fri, 31 Jan 2020 00:00:00 GMT"),
        *("31. 1. 2020", "31 January, 2020", "2020-Jan-31"),
        *("2020-01-31T02:00:00+02:00", "1/31/2020 12:00 AM", "30/01/2020 19:00 -0500"),
    ],
)
def test_dates(cell):
    column = read(cell).column("x")
    assert column.kind == "date"
    assert_allclose(column.values, days(2020, 1, 31), rtol=1e-14)


@pytest.mark.parametrize("cell", ["2020-04", "04/2020", "April 2020", "2020 Q2", "Q2-2020"])
def test_months_and_quarters_are_their_first_day(cell):
    assert read(cell)["x"].tolist() == [days(2020, 4, 1)]


@pytest.mark.parametrize("cells", ["1st 2nd 3rd 3rd 3rd", "1A 1B 2A 2B 3A"])
def test_codes_that_start_with_a_digit_stay_text(cells):
    assert read(*cells.split())["x"].tolist() == cells.split()


def test_marks_for_missing_are_not_strays():
    column = read("1", "", "NA", "n/a", "?", "-", "NaN", "#DIV/0!", "null", "None").column("x")
    assert_array_equal(column.values, [1, *[nan] * 9])
    assert not column.strays


@pytest.mark.parametrize("rows", [2, 1000])
def test_a_stray_word_becomes_missing_and_is_reported_by_row(rows):
    cells = [f"{row}.5" for row in range(rows)]
    cells[1] = "about 3"
    table = read(*cells)
    assert list(table.column("x").strays) == [1]
    assert np.isnan(table["x"]).sum() == 1
    assert '"about 3" in row 3' in table.notes[-1]


def test_words_stay_words_even_with_a_number_among_them():
    assert list(read("None", "1st", "2nd", "7", " a  b ", "NA")["x"]) == [
        *("None", "1st", "2nd", "7", "a b", "")
    ]


@pytest.mark.parametrize(
    ("cells", "separator", "option", "readings"),
    [
        (["7", "1,234"], ",", "decimal", {".": 1234, ",": 1.234}),
        (["7", "1.234"], ";", "decimal", {".": 1.234, ",": 1234}),
        (["950", "1.200"], "\t", "decimal", {".": 1.2, ",": 1200}),
        (
            ["01/01/2020", "03/04/2020"],
            ",",
            "date_order",
            {"dmy": days(2020, 4, 3), "mdy": days(2020, 3, 4)},
        ),
    ],
)
def test_an_ambiguity_names_the_cell_and_every_choice_works(cells, separator, option, readings):
    with pytest.raises(AmbiguousTableError, match=f'"x" has "{cells[1]}" in row 3') as caught:
        read(*cells, separator=separator)
    assert (caught.value.option, list(caught.value.choices)) == (option, list(readings))
    for choice, value in readings.items():
        assert read(*cells, separator=separator, **{option: choice})["x"][1] == value


def test_another_column_settles_an_ambiguity():
    table = read_table(b"a;b;c;d\n1,234;0.5;03/04/2020;13/04/2020\n")
    assert (table["a"][0], table["c"][0]) == (1234, days(2020, 4, 3))
    assert (table.settings["decimal"], table.settings["date_order"]) == (".", "dmy")


def test_a_choice_must_be_one_of_the_two():
    with pytest.raises(ValueError, match="date_order must be 'dmy' or 'mdy'"):
        read("1", date_order="ymd")
