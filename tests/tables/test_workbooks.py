from datetime import date

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from neighborlab.tables import extents, read_table
from tables.workbooks import ods, ods_cell, xls, xlsx, zipped

ROWS = [
    ["sold", "área", "price"],
    [date(1970, 1, 11), 1.234, 0],
    [date(1970, 2, 1), 5.678, "oops"],
    [date(1971, 1, 1), None, 30],
]
every_format = pytest.mark.parametrize("build", [xlsx, xls, ods])


@every_format
@pytest.mark.parametrize("margin", [0, 2])
def test_a_sheet_reads_with_its_types_and_row_numbers(build, margin):
    rows = [[], ["Sales"]][:margin] + [[None] * margin + row for row in ROWS]
    table = read_table(build({"Data": rows}))
    assert table.names == ROWS[0]
    assert_array_equal(table["sold"], [10, 31, 365])
    assert_array_equal(table["área"], [1.234, 5.678, np.nan])
    assert_array_equal(table["price"], [0, np.nan, 30])
    assert f'"oops" in row {3 + margin}' in table.notes[-1]


@every_format
def test_the_sheet_with_the_data_is_found_and_another_can_be_chosen(build):
    data = build({"Notes": [["Read me"], ["first"]], "Empty": [], "Data": ROWS, "More": ROWS[:3]})
    table = read_table(data)
    assert (table.settings["sheet"], table.sheets) == ("Data", ["Notes", "Data", "More"])
    assert len(read_table(data, sheet="more")) == 2
    with pytest.raises(ValueError, match=r'no sheet "Other".*"Data"'):
        read_table(data, sheet="Other")


def test_numbers_stored_as_text_join_the_real_ones():
    table = read_table(xlsx({"S": [["x"], [1.234], ["2,5"], [0]]}))
    assert_array_equal(table["x"], [1.234, 2.5, 0])


def test_a_row_of_zeros_is_not_empty():
    assert len(read_table(xlsx({"S": [["x", "y"], [0, 0], [1, 2]]}))) == 2


def test_far_apart_cells_are_refused_before_the_sheet_is_built():
    row = '<row r="{1}"><c r="{0}{1}"><v>1</v></c></row>'.format
    with pytest.raises(ValueError, match="spans 78,000,000 cells"):
        read_table(xlsx({"S": row("A", 1) + row("BZ", 1_000_000)}))
    gap = (
        '<table:table-row table:number-rows-repeated="899998"><table:table-cell/></table:table-row>'
    )
    wide = '<table:table-cell table:number-columns-repeated="99"/>'
    row = "<table:table-row>{}</table:table-row>".format
    with pytest.raises(ValueError, match="spans 90,000,000 cells"):
        read_table(ods({"S": row(ods_cell(1)) + gap + row(wide + ods_cell(1))}))


def test_far_cells_that_are_only_formatted_do_no_harm():
    rows = '<row r="1"><c r="A1"><v>1</v></c></row><row r="999999"><c r="XFD999999" s="1"/></row>'
    assert len(read_table(xlsx({"S": rows}))) == 1
    blank = '<table:table-cell table:number-columns-repeated="16000"/></table:table-row>'
    rows = f"<table:table-row>{ods_cell(1)}{blank}"
    rows += f'<table:table-row table:number-rows-repeated="1048000">{blank}'
    assert len(read_table(ods({"S": rows}))) == 1


def test_a_workbook_that_unpacks_too_large_is_refused(monkeypatch):
    monkeypatch.setattr(extents, "MAX_UNPACKED_BYTES", 10**6)
    with pytest.raises(ValueError, match="unpacks to 2 MB; the limit is 1 MB"):
        read_table(xlsx({"S": " " * 2_000_000}))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (zipped({"data.csv": "x\n1"}), "not an xlsx or ods workbook"),
        (xlsx({"S": ROWS})[:300], "damaged"),
        (xls({"S": ROWS})[:700], "damaged"),
        (xlsx({"S": []}), "empty"),
    ],
    ids=["zip", "cut xlsx", "cut xls", "empty"],
)
def test_what_is_no_usable_workbook_says_so(data, cause):
    with pytest.raises(ValueError, match=cause):
        read_table(data)
