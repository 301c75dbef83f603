import numpy as np
import pytest
from numpy.testing import assert_allclose

from library.reference import FIXED, KINDS, TUNED, fresh, lattice, refits, smooth
from neighborlab import BNNRegressor, KNNRegressor, LocalLinearRegressor, TwoScaleRegressor


@pytest.mark.parametrize("data", [smooth, lattice])
@pytest.mark.parametrize("model", FIXED, ids=repr)
def test_leaving_rows_out_equals_refitting(data, model):
    (X, y), (Q, _) = data(18, 2), data(3, 2, seed=1)
    expected = refits(model, X, y, np.vstack([Q, X]))
    model = fresh(model).fit(X, y)
    assert_allclose(model.jackknife_estimates(Q), expected[:3], atol=1e-9)
    assert_allclose(model.loo_predict(), np.diag(expected[3:]), atol=1e-9)


@pytest.mark.parametrize("data", [smooth, lattice])
@pytest.mark.parametrize(
    "model", [*map(BNNRegressor, (1, 4, 45, 59)), TwoScaleRegressor((3, 50))], ids=repr
)
def test_jackknife_equals_n_refits(data, model):
    (X, y), (Q, _) = data(60, 2), data(6, 2, seed=1)
    model = fresh(model).fit(X, y)
    changes = refits(model, X, y, Q) - model.predict(Q)[:, None]
    assert_allclose(model.standard_error(Q), np.sqrt(59 / 60 * (changes**2).sum(axis=1)))


def test_jackknife_at_s_equal_to_n_drops_to_the_second_neighbor():
    model = BNNRegressor(3).fit([[0], [1], [5]], [2, 8, 100])
    assert model.standard_error([[0]]) == pytest.approx(np.sqrt(2 / 3 * 36))


def test_bootstrap_with_ties_agrees_with_refits_on_resamples():
    X, y = lattice(25, 2, levels=3)
    Q, random = [[1, 1], [0.5, 2]], np.random.default_rng(1)
    resamples = random.integers(25, size=(400, 25))
    estimates = [BNNRegressor(6).fit(X[rows], y[rows]).predict(Q) for rows in resamples]
    error = BNNRegressor(6).fit(X, y).standard_error(Q, method="bootstrap")
    assert_allclose(error, np.std(estimates, axis=0), rtol=0.15)


def test_bootstrap_depends_on_the_seed_but_not_on_row_order_or_other_queries():
    X, y = lattice(40, 2)
    error = BNNRegressor(6).fit(X, y).standard_error(X[:4], "bootstrap", replicates=50)
    backward = BNNRegressor(6).fit(X[::-1], y[::-1])
    assert_allclose(backward.standard_error(X[:2], "bootstrap", replicates=50), error[:2])
    assert (backward.standard_error(X[:4], "bootstrap", replicates=50, seed=1) != error).all()


@pytest.mark.parametrize("k", [6, 30])
def test_knn_error_is_the_standard_error_of_its_neighbors_mean(k):
    X, y = smooth(30, 1)
    neighbors = y[np.argsort(np.abs(X[:, 0] - 0.4))[:k]]
    error = KNNRegressor(k).fit(X, y).standard_error([[0.4]])
    assert error == pytest.approx(neighbors.std(ddof=1) / np.sqrt(k))


@pytest.mark.parametrize("model", [KNNRegressor(1), LocalLinearRegressor(400)], ids=repr)
def test_one_neighbor_has_the_error_of_the_noise(model):
    X, y = smooth(400, 1, noise=0.5)
    assert fresh(model).fit(X, y).standard_error(X[:50]).mean() == pytest.approx(0.5, rel=0.15)


def test_the_plain_interval_is_z_standard_errors():
    X, y = smooth(50, 2)
    model = TwoScaleRegressor((4, 12)).fit(X, y)
    lower, upper = model.confidence_interval(X, level=0.9, bias_aware=False)
    assert_allclose((lower + upper) / 2, model.predict(X))
    assert_allclose((upper - lower) / 2, 1.6448536269514722 * model.standard_error(X))


@pytest.mark.parametrize("model", [*FIXED, *TUNED], ids=repr)
def test_intervals_nest_and_do_not_depend_on_other_queries(model):
    (X, y), (Q, _) = smooth(60, 2), smooth(7, 2, seed=1)
    model = fresh(model).fit(X, y)
    for interval in (model.confidence_interval, model.prediction_interval):
        (low, high), (lower, higher) = interval(Q, level=0.8), interval(Q)
        assert (np.diff([lower, low, model.predict(Q), high, higher], axis=0) > 0).all()
        assert_allclose(interval(Q[2:4]), [lower[2:4], higher[2:4]])


def test_the_default_interval_covers_at_an_edge_where_the_plain_one_fails():
    hits = np.zeros(2)
    for seed in range(20):
        X, _ = smooth(200, 1, seed)
        y = 4 * X[:, 0] + np.random.default_rng(seed + 100).normal(0, 0.3, 200)
        model = BNNRegressor(8).fit(X, y)
        for j, aware in enumerate([False, True]):
            lower, upper = model.confidence_interval([[0]], bias_aware=aware)
            hits[j] += lower[0] <= 0 <= upper[0]
    assert hits[0] <= 2
    assert hits[1] >= 17


def test_the_default_interval_covers_at_a_peak_where_a_plane_is_biased_too():
    hits = np.zeros(2)
    for seed in range(10):
        X, _ = smooth(600, 2, seed)
        y = np.random.default_rng(seed + 100).normal(-2 * ((X - 0.5) ** 2).sum(axis=1), 0.3)
        averages, planes = BNNRegressor(10).fit(X, y), LocalLinearRegressor(5).fit(X, y)
        hits[0] += averages.confidence_interval([[0.5, 0.5]])[1][0] >= 0
        hits[1] += planes.confidence_interval([[0.5, 0.5]], bias_aware=False)[1][0] >= 0
    assert hits[0] >= 9
    assert hits[1] <= 3


@pytest.mark.parametrize("kind", KINDS)
def test_prediction_intervals_follow_uneven_noise(kind):
    random = np.random.default_rng(3)
    x = random.random(2600)
    X, y = x[:, None], np.sin(5 * x) + (0.05 + x) * random.normal(size=2600)
    lower, upper = kind().fit(X[:600], y[:600]).prediction_interval(X[600:])
    covered = (lower <= y[600:]) & (y[600:] <= upper)
    assert 0.92 < covered.mean() < 0.98
    assert covered[x[600:] > 0.8].mean() > 0.88


def test_too_few_rows_for_a_prediction_interval():
    X, y = smooth(19, 1)
    assert np.isfinite(KNNRegressor().fit(X, y).prediction_interval(X)).all()
    with pytest.raises(ValueError, match="19 rows, and there are 18"):
        KNNRegressor().fit(X[1:], y[1:]).prediction_interval(X)


@pytest.mark.parametrize("kind", KINDS)
def test_constant_responses_have_intervals_of_no_width(kind):
    X, _ = lattice(30, 2)
    model = kind("auto").fit(X, np.full(30, 0.1))
    assert_allclose([*model.confidence_interval(X), *model.prediction_interval(X)], 0.1)
