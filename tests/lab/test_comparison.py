"""The comparison's errors, against refits, scikit-learn and fresh data."""

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.neighbors import KNeighborsRegressor

from lab.samples import compared, dataset, wave
from neighborlab import lab


@pytest.fixture(scope="module")
def small():
    X, y = wave(60)
    return X, y, compared(dataset(X, y))


def test_baselines_are_the_mean_and_least_squares_without_each_row(small):
    X, y, comparison = small
    mean, line = comparison.fits["mean"], comparison.fits["line"]
    assert mean.predicted == pytest.approx((y.sum() - y) / 59)
    expected = cross_val_predict(LinearRegression(), X, y, cv=LeaveOneOut())
    assert line.predicted == pytest.approx(expected)
    assert line.rmse == pytest.approx(np.sqrt(np.mean((y - expected) ** 2)))
    assert line.mae == pytest.approx(np.mean(np.abs(y - expected)))
    assert line.r2 == pytest.approx(
        1 - np.sum((y - expected) ** 2) / np.sum((y - mean.predicted) ** 2)
    )


def test_each_row_gets_the_k_that_is_best_away_from_it(small):
    X, y, comparison = small
    Z = X / X.std(axis=0)
    nearest = KNeighborsRegressor(59).fit(Z, y).kneighbors(return_distance=False)
    by_k = y[nearest].cumsum(axis=1) / np.arange(1, 60)
    errors = (y[:, None] - by_k) ** 2
    away = [np.delete(errors, [row, *nearest[row, :6]], axis=0).sum(axis=0) for row in range(60)]
    knn = comparison.fits["knn"]
    assert knn.predicted == pytest.approx(by_k[np.arange(60), np.argmin(away, axis=1)])
    assert knn.curve[:59] == pytest.approx(np.sqrt(errors.mean(axis=0)))
    assert knn.value == knn.candidates[knn.curve.argmin()]


@pytest.mark.parametrize(
    ("method", "value"), [("knn", 4), ("bnn", 9), ("two-scale", (3, 11)), ("local-linear", 7)]
)
def test_an_override_is_scored_as_refits_are(method, value):
    X, y = wave(25)
    fit = lab.finish(lab.fit(dataset(X, y, standardize=False), method, value))
    model = lab.METHODS[method].estimator(value)
    assert fit.predicted == pytest.approx(cross_val_predict(model, X, y, cv=LeaveOneOut()))
    assert (fit.value, fit.tuned, fit.candidates) == (value, False, [])


def test_tuning_does_not_flatter_the_error_on_pure_noise():
    reported, least = [], []
    for seed in range(100):
        rng = np.random.default_rng(seed)
        data = dataset(rng.uniform(size=(50, 2)), rng.normal(size=50))
        knn, mean = (lab.finish(lab.fit(data, method)) for method in ("knn", "mean"))
        reported.append(knn.rmse / mean.rmse)
        least.append(knn.curve.min() / mean.rmse)
    # Nothing can beat the mean here, though the curve's minimum claims to.
    assert np.mean(least) < 0.99
    assert 1 < np.mean(reported) < 1.05


@pytest.mark.parametrize("copies", [2, 15])
def test_repeated_rows_do_not_flatter_the_error(small, copies):
    X, y, once = small
    repeated = compared(dataset(np.tile(X, (copies, 1)), np.tile(y, copies)))
    for method, fit in repeated.fits.items():
        assert fit.rmse == pytest.approx(once.fits[method].rmse, rel=0.15)
    assert "held out together" in repeated.notes[1]


@pytest.mark.parametrize("n", [32, 200])
def test_repeats_of_a_few_values_are_what_the_data_is_made_of(n):
    rng = np.random.default_rng(0)
    dose = np.arange(n) % 4
    comparison = compared(dataset(dose[:, None], dose % 2 + 0.1 * rng.normal(size=n)))
    assert comparison.fits[comparison.best].rmse == pytest.approx(0.1, rel=0.2)
    assert "only 4 different values" in comparison.notes[1]


def test_the_verdict_says_when_neighbors_do_not_help(small):
    X, _, curved = small
    assert curved.neighbors_help
    assert curved.fits[curved.best].rmse == min(fit.rmse for fit in curved.fits.values())
    exact = compared(dataset(X, X @ [2, -1]))
    assert (exact.best, exact.neighbors_help, len(exact.notes)) == ("line", False, 1)
    assert "a straight line predicts at least as well" in exact.verdict
    for seed in range(5):
        noise = np.random.default_rng(seed).normal(size=60)
        assert not compared(dataset(X, noise)).neighbors_help
        assert not compared(dataset(X, 5 * X[:, 0] + noise)).neighbors_help


def test_one_large_group_of_repeats_does_not_hide_a_clear_gain():
    X, _ = wave(300, d=1)
    X[:200] = 0.5
    y = np.sin(9 * X[:, 0]) + 0.2 * np.random.default_rng(1).normal(size=300)
    assert compared(dataset(X, y)).neighbors_help


def test_a_row_that_holds_most_of_the_error_is_named(small):
    X, y, clean = small
    assert clean.fits[clean.best].dominant_row is None
    comparison = compared(dataset(X, np.where(np.arange(60) == 17, 500, y)))
    assert comparison.fits[comparison.best].dominant_row == 17
    assert comparison.notes[-1].startswith("Row 19 holds 9")


def test_a_big_table_is_scored_on_2000_rows_in_any_order():
    X, y = wave(2600, d=1)
    shares = []
    comparison = lab.finish(lab.compare(dataset(X, y)), shares.append)
    assert shares == sorted(shares)
    assert (shares[0], shares[-1]) == pytest.approx((0, 1))
    assert "2,000 held-out rows of the 2,600" in comparison.notes[0]
    backward = lab.finish(lab.fit(dataset(X[::-1], y[::-1]), "knn"))
    assert len(backward.rows) == 2000
    assert backward.rmse == pytest.approx(comparison.fits["knn"].rmse)
    assert backward.rmse == pytest.approx(0.2, rel=0.05)


def test_canceling_at_any_step_harms_nothing(small):
    X, y, whole = small
    data = dataset(X, y)
    for steps in range(8):
        job = lab.compare(data)
        for _ in zip(range(steps), job, strict=False):
            pass
        job.close()
    assert [f.rmse for f in compared(data).fits.values()] == [f.rmse for f in whole.fits.values()]


@pytest.mark.parametrize("copies", [1, 2])
def test_weights_add_up_to_the_predictions_that_they_explain(copies):
    X, y = wave(40)
    X, y = np.tile(X, (copies, 1)), np.tile(y, copies)
    for fit in compared(dataset(X, y)).fits.values():
        rows, _, weights = lab.explain_held_out(fit, 7)
        assert not {7, 47} & set(rows)
        assert weights @ y[rows] == pytest.approx(fit.predicted[7], abs=1e-3)
        rows, distances, weights = lab.explain(fit, [0.3, 0.6])
        estimates = lab.finish(lab.estimate(fit, [[0.3, 0.6]], intervals=False))
        assert weights @ y[rows] == pytest.approx(estimates.prediction[0])
        assert distances == pytest.approx(np.linalg.norm((X[rows] - [0.3, 0.6]) / X.std(0), axis=1))


@pytest.mark.parametrize(
    ("method", "value", "cause"),
    [
        ("knn", 61, "from 1 to n = 60"),
        ("two-scale", 3, "pair"),
        ("mean", 2, "no k or s"),
        ("svm", None, "no method"),
    ],
)
def test_a_bad_override_names_its_cause(small, method, value, cause):
    with pytest.raises(ValueError, match=cause):
        lab.finish(lab.fit(small[2].fits["mean"].data, method, value))
