"""What the text of the k-NN, bagging and two-scale lessons says about their figures."""

import numpy as np
import pytest

from catalog import render
from neighborlab.figures.samples import wave


def best_k(**asked):
    return render("knn", **asked)["picture"]["rmse"].argmin() + 1


def test_more_noise_calls_for_a_larger_k():
    assert best_k(sigma=0) <= 3 < best_k() < best_k(sigma=1)


def test_sigma_rescales_the_same_draws():
    y = {sigma: render("knn", sigma=sigma)["sample"]["y"] for sigma in (0, 0.3, 0.9)}
    assert y[0.9] - y[0] == pytest.approx(3 * (y[0.3] - y[0]))


def test_all_neighbors_give_the_mean_unless_weighted_by_distance():
    flat = render("knn", k=100, fitted=True)
    assert flat["picture"]["fitted"] == pytest.approx(flat["sample"]["y"].mean())
    weighted = render("knn", k=100, weights="distance")
    assert weighted["readouts"]["rmse"] < 0.8 * flat["readouts"]["rmse"]


def test_draws_close_on_the_exact_estimate():
    frames = [render("subsample", draws=draws) for draws in (1, 20, 5000)]
    gaps = [abs(f["readouts"]["sampled"] - f["readouts"]["exact"]) for f in frames]
    assert gaps[0] > 0.1 > gaps[1] > 0.01 > gaps[2]
    last = frames[-1]["picture"]
    assert last["frequencies"] == pytest.approx(last["weights"], abs=0.02)


def test_the_sampled_mean_is_the_mean_of_each_draws_nearest_member():
    predictions = []
    for draws in range(1, 13):
        frame = render("subsample", x=0.6, s=5, draws=draws)
        members, sample = frame["picture"]["members"], frame["sample"]
        assert len(set(members)) == 5
        nearest = min(members, key=lambda row, x=sample["x"]: abs(x[row] - 0.6))
        assert frame["picture"]["winner"] == nearest
        predictions.append(sample["y"][nearest])
        assert frame["readouts"]["sampled"] == pytest.approx(np.mean(predictions))


def test_the_dense_and_the_sparse_query_have_the_same_weights():
    dense, sparse = render("subsample", x=0.37), render("subsample", x=0.27)
    assert np.count_nonzero(abs(dense["sample"]["x"] - 0.37) <= 0.04) == 5
    assert abs(sparse["sample"]["x"] - 0.27).min() == pytest.approx(0.08, abs=0.005)
    assert np.array_equal(dense["picture"]["weights"], sparse["picture"]["weights"])


def test_the_last_ranks_that_win():
    assert [render("rank-weights", rank=i)["picture"]["wins"] for i in (9, 10)] == ["1", "0"]


def test_two_scale_leaves_the_range_of_the_responses():
    frame = render("two-scale", s1=20, s2=24, x=0.15)
    assert frame["readouts"]["prediction"] > frame["sample"]["y"].max() + 0.1
    assert "outside the range" in frame["description"]


@pytest.mark.parametrize(("s1", "s2", "a1"), [(4, 8, -0.33), (4, 16, -0.07), (15, 16, -7.26)])
def test_quoted_coefficients(s1, s2, a1):
    assert round(render("two-scale", s1=s1, s2=s2)["readouts"]["a1"], 2) == a1


def test_close_scales_are_noisier_than_either():
    # With independent noise, an estimate's variance is in proportion to its squared weights.
    combined = render("two-scale", s1=15, s2=16)["picture"]["weights"]
    assert combined @ combined > np.sum(render("subsample", s=16)["picture"]["weights"] ** 2)


def test_at_the_edge_the_line_misses():
    assert abs(render("two-scale", x=1)["readouts"]["prediction"] - wave(np.array(1))) > 0.5
