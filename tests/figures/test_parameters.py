import pytest
from hypothesis import given
from hypothesis import strategies as st

from neighborlab.figures.parameters import Choice, Number, Switch, repair

PARAMETERS = (
    Number("k", "k", 5, 1, "n"),
    Number("x", "x", 0.5, 0.0, 1.0, 0.01),
    Number("n", "n", 20, 2, 50),
    Number("s1", "s1", 4, 1, 23),
    Number("s2", "s2", 8, 2, 24, above="s1"),
    Choice("shape", "shape", "flat", {"flat": "Flat", "step": "Step"}),
    Switch("shown", "shown", False),
)
DEFAULTS = {parameter.name: parameter.default for parameter in PARAMETERS}


@pytest.mark.parametrize(
    ("asked", "changes", "note"),
    [
        ({}, {}, None),
        (
            {"x": "0.07", "shape": "STEP", "shown": "1"},
            {"x": 0.07, "shape": "step", "shown": True},
            None,
        ),
        ({"k": "40", "n": "45"}, {"k": 40, "n": 45}, None),
        ({"n": "3"}, {"n": 3, "k": 3}, None),
        ({"k": "99"}, {"k": 20}, "k = 99 is outside 1 to 20; using 20."),
        ({"k": "2.4"}, {"k": 2}, "k = 2.4 is not in steps of 1; using 2."),
        ({"x": "nan"}, {}, "x = nan is not a number; using 0.5."),
        ({"x": "-inf"}, {"x": 0.0}, "x = -inf is outside 0.0 to 1.0; using 0.0."),
        ({"shape": "cone"}, {}, "shape = cone is not one of flat, step; using flat."),
        ({"kk": "1"}, {}, "There is no setting “kk”."),
        ({"s1": 12}, {"s1": 12, "s2": 13}, "s1 must be less than s2; using s2 = 13."),
        ({"s1": 9, "s2": 3}, {"s1": 2, "s2": 3}, "s1 must be less than s2; using s1 = 2."),
    ],
)
def test_repair(asked, changes, note):
    assert repair(PARAMETERS, asked) == (DEFAULTS | changes, [note] if note else [])


@given(st.dictionaries(st.sampled_from(list(DEFAULTS)), st.text() | st.floats() | st.integers()))
def test_any_request_becomes_valid_and_then_needs_no_repair(asked):
    values, _ = repair(PARAMETERS, asked)
    assert 1 <= values["k"] <= values["n"] <= 50
    assert 1 <= values["s1"] < values["s2"] <= 24
    assert type(values["k"]) is int
    assert repair(PARAMETERS, values) == (values, [])
