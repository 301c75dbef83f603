import csv
import io

from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

from neighborlab.tables import read_table
from neighborlab.tables.numbers import parse_number, parse_numbers
from tables.workbooks import ods, xls, xlsx

ROWS = [["day", "town", "area", "price"]] + [
    [f"2020-01-{n + 10}", f"Köln, {n}", n * 1.5, f"$1,{n}00.5"] for n in range(1, 6)
]


def as_csv(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


FILES = [
    as_csv(ROWS).encode(),
    as_csv(ROWS, "\t").encode("utf-16"),
    as_csv(ROWS, " ").encode("cp1252"),
    *(build({"S": ROWS}) for build in (xlsx, xls, ods)),
]
SCRAPS = st.binary(max_size=4) | st.sampled_from([b'"', b"\n", b",", b";", b"#", b"\xff" * 4])


def assert_table_or_clear_error(data):
    try:
        table = read_table(data)
    except ValueError as error:
        message = str(error)
    else:
        assert len(set(table.names)) == len(table.names) > 0
        assert {len(table[name]) for name in table} == {len(table)} != {0}
        return
    # Ours are sentences; a leak from a library isn't.
    assert message[0].isupper()
    assert message.endswith(".")
    assert message.isprintable()


@settings(max_examples=300)
@given(
    st.sampled_from(range(len(FILES))),
    st.lists(st.tuples(st.floats(0, 1), st.sampled_from([0, 1, 4, 40, 9999]), SCRAPS), max_size=4),
)
def test_a_damaged_file_gives_a_table_or_a_clear_error(which, edits):
    data = bytearray(FILES[which])
    for place, length, scrap in edits:
        start = int(place * len(data))
        data[start : start + length] = scrap
    assert_table_or_clear_error(bytes(data))


@settings(max_examples=200)
@given(st.text('019.,;\t \n\n"#-/:%$()ax\xa0', max_size=40))
def test_any_text_gives_a_table_or_a_clear_error(text):
    assert_table_or_clear_error(text.encode())


@given(
    st.lists(st.tuples(*[st.floats(allow_nan=False, allow_infinity=False)] * 2), max_size=8),
    st.sampled_from(",;\t| "),
    st.sampled_from(".,"),
)
def test_floats_come_back_exactly(rows, separator, decimal):
    rows = [*rows, (0.5, 2.0)]
    written = [[repr(value).replace(".", decimal) for value in row] for row in rows]
    table = read_table(as_csv([["a", "b"], *written], separator).encode())
    assert_array_equal(list(zip(table["a"], table["b"], strict=True)), rows)


@settings(max_examples=100)
@given(st.lists(st.text("00127.,' -$%e\xa0\n(２)m", max_size=7), min_size=1, max_size=20))
def test_parsing_by_shape_agrees_with_parsing_each_cell(cells):
    cells += ["0,123", "-0", "$0.125", "1 000", "10,005.50", "5 m2", "Rs.7", 2.5]
    readings, units = parse_numbers(cells)
    singly = [parse_number(cell) or (float("nan"), float("nan"), None) for cell in cells]
    assert_array_equal(readings, [number[:2] for number in singly])
    assert units == [number[2] for number in singly]
