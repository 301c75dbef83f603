"""The figures on edges, units and dimensions, and what the lesson says about them."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from catalog import render
from figures import by_hand


def check(name, **asked):
    frame = render(name, **asked)
    expected = getattr(by_hand, name)(frame["sample"], **frame["values"])
    assert frame["readouts"] == pytest.approx(expected, abs=1e-8)
    return frame


def at_query(quantity, **asked):
    """The average's and the local line's."""
    frame = render("edges", **asked)
    at = round(100 * frame["values"]["x"])
    return [frame["picture"][fit][quantity][at] for fit in ("average", "line")]


@pytest.mark.parametrize(
    ("name", "asked", "last_row"),
    [
        ("edges", {}, [0.83343459181, -0.286325264454]),
        ("edges", {"design": "lopsided", "shape": "slope"}, [0.4630192176722, 0.1741100620628]),
        ("units", {}, [68.30834235601, 5036.385233859, 1233.802301945]),
        (
            "dimensions",
            {"d": 3},
            [0.3831454830784, 0.3594754145076, 0.484853101893, 0.648242935099],
        ),
        (
            "dimensions",
            {"d": 2, "extras": "copies"},
            [0.3831454830784, 0.3690930245292, 0.648242935099],
        ),
    ],
)
def test_links_keep_their_samples(name, asked, last_row):
    sample = render(name, **asked)["sample"]
    assert [column[-1] for column in sample.values()] == pytest.approx(last_row, rel=1e-11)


@given(st.integers(0, 100), st.integers(1, 25), st.sampled_from(["even", "lopsided"]))
def test_edges_against_weighted_least_squares(step, s, design):
    x = step / 100
    frame = check("edges", x=x, s=s, design=design)
    xs, picture, readouts = frame["sample"]["x"], frame["picture"], frame["readouts"]
    slope = by_hand.local_line(xs, frame["sample"]["y"], x, s)[0]
    assert picture["slope"] == pytest.approx(slope)
    carried = readouts["average"] + picture["slope"] * (x - readouts["center"])
    assert readouts["line"] == pytest.approx(carried)

    on_each_row = by_hand.row_weights(xs, x, s), by_hand.local_line(xs, np.eye(len(xs)), x, s)[1]
    for fit, weights in zip(("average", "line"), on_each_row, strict=True):
        bias = weights @ by_hand.true_mean(xs) - by_hand.true_mean(x)
        assert picture[fit]["bias"][step] == pytest.approx(bias, abs=1e-9)
        assert picture[fit]["noise"][step] == pytest.approx(np.linalg.norm(weights))


def test_on_a_slope_the_average_is_off_by_the_slope_times_its_offset():
    edge = render("edges", shape="slope", sigma=0)["readouts"]
    assert edge["center"] == pytest.approx(0.90, abs=0.005)
    assert edge["average"] - edge["truth"] == pytest.approx(1.5 * (edge["center"] - 1))
    assert edge["average"] - edge["truth"] == pytest.approx(-0.15, abs=0.005)


def test_lopsided_rows_bias_the_average_but_not_the_line():
    asked = {"shape": "slope", "design": "lopsided", "x": 0.6}
    frame = render("edges", **asked)
    on_the_left = frame["table"]["x"] < 0.5
    assert on_the_left.mean() == pytest.approx(0.9, abs=0.03)
    assert frame["table"]["Weight in the average"][on_the_left].sum() > 0.5
    assert at_query("bias", **asked)[0] == pytest.approx(-0.15, abs=0.005)
    assert frame["picture"]["line"]["bias"] == pytest.approx(0, abs=1e-9)


def test_what_the_line_gains_and_costs_on_the_wave():
    assert at_query("bias") == pytest.approx([-0.38, -0.12], abs=0.005)
    assert at_query("noise") == pytest.approx([0.26, 0.43], abs=0.005)
    assert at_query("bias", x=0.25) == pytest.approx([-0.046, -0.046], abs=0.001)


@given(
    st.sampled_from(["km", "blocks", "m"]),
    st.booleans(),
    st.integers(1, 30),
    st.integers(30, 130),
    st.integers(0, 100),
)
def test_units_against_a_full_sort_and_the_ellipse_holds_the_neighbors(
    unit, standardize, k, area, tenths
):
    asked = {"unit": unit, "standardize": standardize, "k": k, "area": area, "commute": tenths / 10}
    picture = check("units", **asked)["picture"]
    points, (across, up) = picture["points"], picture["reach"]
    radii = np.hypot((points["area"] - area) / across, (points["commute"] - tenths / 10) / up)
    assert set(np.flatnonzero(radii <= 1 + 1e-9)) == set(picture["neighbors"])


def test_the_unit_changes_the_neighbors_unless_features_are_standardized():
    raw = [render("units", unit=unit) for unit in ("m", "km", "blocks")]
    assert [f["readouts"]["ratio"] for f in raw] == pytest.approx([100, 0.1, 1], rel=0.1)
    assert [round(f["readouts"]["rmse"]) for f in raw] == [320, 188, 66]
    assert round(raw[0]["table"]["Area (m²)"].min()) == 36
    assert raw[0]["values"]["area"] == 110

    first, *others = [render("units", unit=u, standardize=True) for u in ("m", "km", "blocks")]
    for other in others:
        assert list(other["picture"]["neighbors"]) == list(first["picture"]["neighbors"])
        assert other["readouts"] == pytest.approx(first["readouts"])


def test_standardizing_gives_a_useless_feature_a_say():
    errors = check("units", depends="area", unit="km")["picture"]["errors"]
    assert errors["km"] / errors["standardized"] == pytest.approx(0.5, abs=0.05)


def test_the_nearest_row_becomes_hardly_nearer_than_the_rest():
    frames = [check("dimensions", d=d) for d in (1, 5, 50)]
    one, five, fifty = (frame["readouts"]["nearness"] for frame in frames)
    assert one < 0.01
    assert [five, fifty] == pytest.approx([0.28, 0.75], abs=0.005)

    histograms = [frame["picture"]["histogram"] for frame in frames]
    filled = [np.count_nonzero(histogram["all"]) for histogram in histograms]
    assert filled == sorted(filled, reverse=True)
    for histogram in histograms:
        assert [histogram["all"].sum(), histogram["neighbors"].sum()] == pytest.approx(
            [1, 10 / 200]
        )

    last = frames[-1]
    flat = np.sqrt(np.mean((by_hand.true_mean(by_hand.GRID) - last["sample"]["y"].mean()) ** 2))
    assert last["picture"]["flat"] == pytest.approx(flat, abs=0.005)
    assert 0.85 * flat < last["readouts"]["rmse"] < flat


def test_the_sides_of_a_cube_that_holds_ten_rows_of_two_hundred():
    values = render("dimensions")["values"]
    sides = (values["k"] / values["n"]) ** (1 / np.array([1, 5, 50]))
    assert sides == pytest.approx([0.05, 0.55, 0.94], abs=0.005)


def test_more_rows_help_less_and_less_and_copies_do_no_harm():
    few, many = (check("dimensions", n=n)["picture"]["errors"] for n in (200, 1000))
    assert many[2 - 1] / few[2 - 1] == pytest.approx(0.5, abs=0.05)
    assert 0.9 < many[20 - 1] / few[20 - 1] < 1
    copies = check("dimensions", d=50, extras="copies")["readouts"]["rmse"]
    assert copies == pytest.approx(few[0], rel=0.05)
