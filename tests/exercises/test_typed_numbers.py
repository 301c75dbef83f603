from contextlib import suppress
from fractions import Fraction
from math import isfinite

import pytest
from hypothesis import given
from hypothesis import strategies as st

from neighborlab import exercises
from neighborlab.exercises.numbers import read_number, shown


@pytest.mark.parametrize(
    ("forms", "value"),
    [
        (["0.25", ".25", "0,25", ",25", " +0.250 ", "1/4", "1 / 4", "1÷4", "1⁄4"], 0.25),
        (["25%", "25 %", "25,0\u202f%", "2.5E-1", "= 0.25", "≈0.25", "０．２５", "0,5/2"], 0.25),
        (["-0.25", "−0,25", "– 0.25", "−1/4", "1/−4", "-(1/4)", "(−0.25)", "−25%"], -0.25),
        (["1,234", "1.234"], 1.234),
        (["33,649/134,596", "0,250/1"], 0.25),
    ],
)
def test_numbers_are_read_as_people_type_them(forms, value):
    assert [read_number(form) for form in forms] == pytest.approx([value] * len(forms))


@pytest.mark.parametrize(
    ("forms", "cause"),
    [
        (["", "  "], "Type a number"),
        (["1/0", "0/0,0"], "divides by zero"),
        (["a quarter", "1 1/3", "1.2.3", "1/2/3", "nan", "inf", "1e999", "--1"], "one number"),
        (["2(3)", "(2)(3)", "2*3", "9" * 100_000], "one number"),
    ],
)
def test_what_is_not_one_number_is_refused_with_the_cause(forms, cause):
    for form in forms:
        with pytest.raises(ValueError, match=cause):
            read_number(form)


@given(st.fractions(-999, 999, max_denominator=10**6))
def test_fractions_and_readouts_read_back(number):
    assert read_number(f"{number.numerator:,}/{number.denominator:,}") == float(number)
    assert abs(Fraction(read_number(shown(float(number)))) - number) < 0.00051


@given(st.text("0123456789.,/%-−e ()x"))
def test_any_text_gives_a_finite_number_or_a_refusal(text):
    with suppress(ValueError):
        assert isfinite(read_number(text))


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("36/286", None),
        ("12,6%", None),
        ("0.125", None),
        ("0.124", "Keep more decimals"),
        ("0.13", "Give 3 decimals"),
        ("12.6", "add %"),
        ("−0.126", "Check the sign"),
        ("36", "how many it wins"),
        ("3/13", "how often rank 4 is drawn"),
        ("84/286", "You chose 3 farther rows"),
        ("45/286", "the weight of rank 3"),
        ("36/78", "The count of wins is right"),
        ("0.9", "too high"),
        ("0.01", "too low"),
    ],
)
def test_a_wrong_number_is_explained_by_its_mistake(typed, words):
    """Rank 4 of 13 wins 36 of the 286 subsamples of 3."""
    verdict = exercises.check("bagging", "count", 2026, typed)
    assert verdict["right"] == (words is None)
    assert (words or "") in verdict["explanation"]
