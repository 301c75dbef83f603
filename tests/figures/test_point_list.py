import pytest
from hypothesis import given
from hypothesis import strategies as st

from neighborlab.figures.parameters import Number, PointList, repair

DEFAULT = "v1_0,0_50,50_100,0"
PARAMETERS = (
    Number("k", "k", 3, 1, "points"),
    PointList("points", "", DEFAULT, x_range=(0, 1), y_range=(-1, 1), fewest=2, most=4),
)


def test_the_form_in_a_link():
    # Saved links hold this form. A new one needs a new version, and this one must still be read.
    value = "v1_10,25_40,-30_100,-100_0,7"
    assert repair(PARAMETERS, {"points": value}) == ({"points": value, "k": 3}, [])
    assert PointList.coordinates(value) == [(0.1, 0.25), (0.4, -0.3), (1, -1), (0, 0.07)]


@pytest.mark.parametrize(
    ("given", "kept", "fault"),
    [
        ("v1_1,2_3,4_5,", "v1_1,2_3,4", "has a point that is not two whole numbers"),
        ("v1_1,2_0.5,0.5_3,4", "v1_1,2_3,4", "has a point that is not two whole numbers"),
        ("v1_-5,2_3,400", "v1_0,2_3,100", "has a point outside the axes"),
        ("v1" + "_1,1" * 100_000, "v1" + "_1,1" * 4, "has more than 4 points"),
        ("v1_1,2", DEFAULT, "has fewer than 2 points"),
        ("v2_1,2_3,4", DEFAULT, "is not a list of points such as v1_10,25_40,-30"),
        ("", DEFAULT, "is not a list of points"),
    ],
    ids=["cut short", "decimals", "outside", "too many", "too few", "unknown version", "empty"],
)
def test_a_bad_link_keeps_what_it_can_and_says_why(given, kept, fault):
    values, [note] = repair(PARAMETERS, {"points": given})
    assert values["points"] == kept
    assert fault in note
    assert len(note) < 130


ENTRY = st.tuples(st.integers(), st.integers()).map(lambda p: f"{p[0]},{p[1]}") | st.text()


@given(st.lists(ENTRY, max_size=7), st.integers())
def test_any_list_becomes_valid_and_bounds_k(entries, k):
    values, _ = repair(PARAMETERS, {"points": "_".join(["v1", *entries]), "k": k})
    points = PointList.coordinates(values["points"])
    assert 1 <= values["k"] <= len(points) <= 4
    assert all(0 <= x <= 1 and -1 <= y <= 1 for x, y in points)
    assert repair(PARAMETERS, values) == (values, [])
