"""However a table is laid out or encoded, it reads like the clean file."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from neighborlab.tables import limits, read_table

HEAD, BODY = "town,area,price\n", "Köln,1.5,20\nOslo,2.25,31\nRome,3,-4\n"
CLEAN = HEAD + BODY
FORMS = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "pasted": CLEAN.replace(",", "\t").replace("\n", "\r\n"),
    "aligned with spaces": CLEAN.replace(",", "   "),
    "spaces and decimal commas": CLEAN.replace(",", " ").replace(".", ","),
    "uneven tabs": CLEAN.replace(",", "\t").replace("Oslo", "Oslo\t").replace("3\t", "3\t\t"),
    "padded": CLEAN.replace(",", " , "),
    "markdown": "```\n|"
    + (HEAD + "---,---,--:\n" + BODY).replace(",", " | ").replace("\n", "|\n|")[:-1]
    + "```",
    "old Mac": CLEAN.replace("\n", "\r"),
    "declared separator": "sep=:\n" + CLEAN.replace(",", ":"),
    "title": "House prices, 2020\n\n" + CLEAN,
    "title in a spreadsheet": "House prices,,\n" + CLEAN,
    "export details": "Exported by,Office\nRows,3\nDate,2020-01-31\n" + CLEAN,
    "comments": '# one, two, three\n# "open\n' + CLEAN.replace("Oslo", "# 1,2,3\n#note\nOslo"),
    "names in a comment": "# about\n# " + CLEAN,
    "group names": "place,size,size\n" + CLEAN,
    "units": HEAD + ",m²,(EUR)\n" + BODY,
    "empty rows and columns": ",,,,\n," + CLEAN.replace("\n", ",\n \n,"),
    "separator after the data": HEAD + BODY.replace("\n", ",\n"),
    "total and footnote": CLEAN + "Total,6.75,47\n\nSource: a survey,,\n",
    "notes with commas": CLEAN + "\nPrices are net, rounded, and, sadly, old\nAsk us, we know\n",
    "source with a year": CLEAN + "Total,6.75,47\nSource: a survey, 2020\n",
    "count of rows": CLEAN.replace(",", " ") + "(3 rows)\n",
    "ruled total": CLEAN + "---,---,---\nTotal,6.75,47\n",
    "title with many commas": "Prices, in May, by town, net\n" + CLEAN,
    "title with many words": "Prices of old houses\n" + CLEAN.replace(",", " "),
    "units in words": HEAD + ",sq ft,dollars\n" + BODY,
    "repeated header": CLEAN.replace("Oslo", HEAD + "Oslo"),
    "decomposed accents": CLEAN.replace("ö", "o\u0308"),
}


def assert_clean(table):
    assert table.names == ["town", "area", "price"]
    assert list(table["town"]) == ["Köln", "Oslo", "Rome"]
    assert_array_equal(table["area"], [1.5, 2.25, 3])
    assert_array_equal(table["price"], [20, 31, -4])


@pytest.mark.parametrize("form", FORMS)
def test_layout(form):
    assert_clean(read_table(FORMS[form].encode()))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_encoding(encoding):
    assert_clean(read_table(CLEAN.encode(encoding)))


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("utf-8", "−x,Ruë Tîlâ 👩‍💻"),
        ("cp1252", "año,coût £"),
        ("cp1252", "temp °C,m²"),
        ("cp1251", "площадь,цена"),
        ("cp932", "面積,ねだん"),
    ],
)
def test_short_files_keep_their_letters(encoding, names):
    assert read_table(f"{names}\n1,2\n".encode(encoding)).names == names.split(",")


def test_western_accents_do_not_pass_for_another_script():
    table = read_table(("château;y\n" + "côte;1\nété;2\nchâteau;3\n" * 20).encode("cp1252"))
    assert set(table["château"]) == {"côte", "été", "château"}


def test_a_first_name_can_start_like_a_comment():
    for name in ("% fat", "# of rooms"):
        assert read_table(f"{name},y\n1,2\n3,4\n".encode()).names == [name, "y"]


def test_any_number_of_comments_can_precede_the_table():
    assert read_table(b"# note\n" * 2000 + b"x,y\n1,2\n").names == ["x", "y"]


def test_a_path_is_read_and_options_overrule_the_guesses(tmp_path):
    path = tmp_path / "data.txt"
    path.write_bytes("é:2\n3:4\n".encode("mac-roman"))
    table = read_table(path, encoding="mac-roman", separator=":", header=1)
    assert (table.names, len(table)) == (["é", "2"], 1)
    assert len(read_table(CLEAN.encode(), header=0)) == 4


@pytest.mark.parametrize(
    ("text", "names", "last"),
    [
        ("1,2\n3,4\n", ["column 1", "column 2"], [2, 4]),
        ("Title\n1 2\n3 4\n", ["column 1", "column 2"], [2, 4]),
        ('1.5   8\t"a b"  2\n2.5   4\t"c"  3\n', [f"column {n}" for n in (1, 2, 3, 4)], [2, 3]),
        ("x,x,x (2),\n1,2,3,4\n", ["x", "x (3)", "x (2)", "column 4"], [4]),
        (",x\n0,5\n1,6\n", ["row", "x"], [5, 6]),
        ('"x" "y"\n"1" 5 6\n"2" 7 8\n', ["row", "x", "y"], [6, 8]),
        ("land,2019,2020\nA,1.5,2\nB,2.5,3\n", ["land", "2019", "2020"], [2, 3]),
        ("0,1,2\n0.5,1,7\n", ["0", "1", "2"], [7]),
        ("0,1,2\n1,3,7\n", ["column 1", "column 2", "column 3"], [2, 7]),
        ("# of rooms,y\n1,2\n", ["# of rooms", "y"], [2]),
        ("#,y\n1,2\n", ["#", "y"], [2]),
        ("floor area\n1,5\n2,25\n", ["floor area"], [1.5, 2.25]),
        ("x\n1 200\n3 400\n", ["x"], [1200, 3400]),
        ("name,y\nAnn,oops\nBo,3\nCy,4\n", ["name", "y"], [np.nan, 3, 4]),
        ("x,y\n1\n2,3\n4,5\n", ["x", "y"], [np.nan, 3, 5]),
        ("x,y\n#N/A,1\n2,3\n", ["x", "y"], [1, 3]),
        ("grade,y\nPoor,1\nGood,3\nAverage,2\n", ["grade", "y"], [1, 3, 2]),
        ("Source,Office\nBy,Me\n\nx,y\n1,2\n3,4\n", ["x", "y"], [2, 4]),
        ("time,level\ns,V\n1,2\n3,4\n", ["time", "level"], [2, 4]),
        ("Trial, 2020\nV,A\n1,2\n3,4\n", ["V", "A"], [2, 4]),
        ("Title\n#\tx\ty\n1\t2\t3\n2\t5\t4\n", ["#", "x", "y"], [3, 4]),
        ("tags,y\na;b,1\nc;d,2\n", ["tags", "y"], [1, 2]),
    ],
)
def test_names_and_rows(text, names, last):
    table = read_table(text.encode())
    assert table.names == names
    assert_array_equal(table[names[-1]], last)


def test_rows_keep_their_line_numbers_around_cells_that_span_lines():
    table = read_table(b'note,y\n"one\n# two",1\n\nthree,2\n')
    assert list(table.row_numbers) == [2, 5]
    assert list(table["note"]) == ["one # two", "three"]


def test_names_match_whatever_their_case_and_spacing():
    table = read_table(b"Floor Area,x,X\n1,2,3\n")
    assert (table["floor_area"][0], table["x"][0], table["X"][0]) == (1, 2, 3)
    with pytest.raises(ValueError, match=r'no column "y"\. The columns are "Floor Area", "x" and'):
        table["y"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b" \n,,\n", "empty"),
        (b"x,y\n", "no rows"),
        (b"x,y\n1,2\n3,4,5\n6,7\n", "Row 3 has 3 cells, but the table has 2 columns"),
        (b"x y z\n1 2 3\n4 5\n6 7 8\n", "Row 3 has 2 cells"),
        (b'x,y\n"a,1\nb,2\n"c,3\n', "Row 2 has a quotation mark"),
        (b'x,y\n1,2\n3,"4\n', "Row 3 has a quotation mark"),
        (b'[{"x": 1}]', "not a table"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not a table"),
    ],
)
def test_what_cannot_be_read_names_its_cause(data, cause):
    with pytest.raises(ValueError, match=cause):
        read_table(data)


def test_limits(monkeypatch):
    with pytest.raises(ValueError, match="2,001 columns; the limit is 2,000"):
        read_table(b"1," * 2000 + b"1")
    with pytest.raises(ValueError, match="rows; the limit is 1,000,000"):
        read_table(b"1\n" * 1_100_000)
    with pytest.raises(ValueError, match="cells; the limit is 10,000,000"):
        read_table(b"1," * 1000 + b"\na,1" * 20_000)
    monkeypatch.setattr(limits, "MAX_BYTES", 10**6)
    with pytest.raises(ValueError, match="limit of 1 MB"):
        read_table(b"1" * (10**6 + 1))
