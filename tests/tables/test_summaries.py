"""Totals and statistics are skipped, and rows of data that resemble them are not."""

import pytest

from neighborlab import lab, read_table

HEAD = "shop,area,sales\n"
NORTH, SOUTH = "a,1.5,20\nb,2.5,31\nc,3,14\n", "d,4,25\ne,2,40\nf,1,10\ng,6,60\n"
BODY = NORTH + SOUTH
SALES = [20, 31, 14, 25, 40, 10, 60]


@pytest.mark.parametrize("marks", [",.", ";,"])
@pytest.mark.parametrize(
    "rows",
    [
        BODY + "All shops,20,200\n",
        BODY + ",20,200\n",
        BODY + ",,200\n",
        BODY + "Total sales,2.86,200.1\n",
        BODY + "Total,20,200\nAverage,2.86,28.6\n",
        BODY + "Mean,2.86,28.6\nStd Dev,1.7,17\nMax,6,60\n",
        BODY + "Average,2.86,28.6\n",
        "Total,20,200\n" + BODY,
        f"{NORTH}Subtotal,7,65\n{SOUTH}Subtotal,13,135\n",
        f"{NORTH}North Total,7,65\n{SOUTH}South Total,13,135\nGrand Total,20,200\n",
    ],
)
def test_summaries_are_skipped_with_a_note(rows, marks):
    table = read_table((HEAD + rows).translate(str.maketrans(",.", marks)).encode())
    assert table["sales"].tolist() == SALES
    assert any(note.startswith("Skipped") for note in table.notes)


@pytest.mark.parametrize(
    "row", ["Total Recall,3,50", "Max,3,50", "Average,3,50", "h,90,900", "h,3,200", ",,50"]
)
@pytest.mark.parametrize("newline", ["\n", "\r\r\n"])
def test_data_that_resembles_a_summary_stays(row, newline):
    assert len(read_table(f"{HEAD}{BODY}{row}\n".replace("\n", newline).encode())) == 8


def test_a_doubling_series_keeps_its_last_row():
    assert (
        len(read_table(("x,y\n" + "".join(f"{2**i},{2**i}\n" for i in range(25))).encode())) == 25
    )


@pytest.mark.parametrize(
    ("last", "rows"),
    [("Total,3,50", 8), ("Min,1,9\nMax,6,70", 9), ("h", 8), ("Total,20,200", 7), ("\nBy me", 7)],
)
def test_a_query_keeps_every_row_that_could_be_one(last, rows):
    data = lab.prepare(read_table((HEAD + BODY + BODY).encode()), "sales", ["area"])
    assert len(lab.read_queries(data, f"{HEAD}{BODY}{last}\n".encode())) == rows
