import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from library.reference import KINDS, fresh, lattice, smooth
from neighborlab import (
    BNNRegressor,
    KNNRegressor,
    LocalLinearRegressor,
    TwoScaleRegressor,
    fit_together,
)

AUTO = [*(kind("auto") for kind in KINDS), KNNRegressor("auto", "distance")]


def at(model, value):
    return fresh(model, **{next(iter(model.get_params())): value})


@pytest.mark.parametrize("model", AUTO, ids=repr)
@pytest.mark.parametrize("data", [smooth(45, 2), lattice(45, 1)], ids=["smooth", "few values"])
def test_the_error_curve_is_the_leave_one_out_error(model, data):
    X, y = data
    model = fresh(model).fit(X, y)
    errors = [np.mean((at(model, v).fit(X, y).loo_predict() - y) ** 2) for v in model.candidates_]
    assert_allclose(model.loo_errors_, errors, rtol=1e-3)
    best = at(model, model.chosen(X[:1])[0]).fit(X, y)
    assert np.mean((best.loo_predict() - y) ** 2) == pytest.approx(min(errors))
    assert_allclose(model.predict(X), best.predict(X))


@pytest.mark.parametrize("model", AUTO, ids=repr)
def test_repeated_rows_are_left_out_together(model):
    X, y = smooth(16, 2)
    rows = np.repeat(np.arange(16), 1 + np.arange(16) % 3)
    model = fresh(model).fit(X[rows], y[rows])
    for value, error in list(zip(model.candidates_, model.loo_errors_, strict=True))[:2]:
        fits = [at(model, value).fit(X[rows[rows != j]], y[rows[rows != j]]) for j in range(16)]
        predicted = np.array([fit.predict(X[[j]])[0] for j, fit in enumerate(fits)])
        assert error == pytest.approx(np.mean((predicted - y)[rows] ** 2), rel=1e-3)


def test_the_search_widens_to_a_large_k():
    random = np.random.default_rng(0)
    X = random.random((900, 1))
    model = KNNRegressor("auto").fit(X, 0.6 * X[:, 0] + random.normal(size=900))
    assert 128 < model.n_neighbors_ < 900


def test_two_scale_on_a_large_sample_widens_while_its_error_falls():
    X, y = smooth(2001, 12, noise=1)
    model = TwoScaleRegressor().fit(X, y)
    capped = model.loo_errors_[model.candidates_[:, 0] > 21].min()
    assert model.loo_errors_.min() < 0.9 * capped


def test_equal_errors_go_to_the_smoothest():
    X, _ = smooth(150, 2)
    assert KNNRegressor("auto").fit(X, np.full(150, 0.1)).n_neighbors_ == 150
    assert BNNRegressor().fit(X, np.full(150, 0.1)).s_ == 1
    assert LocalLinearRegressor().fit(X, X @ [1, 2]).s_ == 1


def test_a_large_sample_is_scored_on_rows_that_ignore_order_and_units():
    X, y = lattice(2600, 2, levels=40)
    y += 5 * np.sin(X[:, 0])
    model = BNNRegressor().fit(X, y)
    assert model.candidates_[0] == 1
    assert model.candidates_[1] >= 25
    other = BNNRegressor().fit(X[::-1, ::-1] * 4 + 100, y[::-1])
    assert_allclose(other.loo_errors_, model.loo_errors_, rtol=1e-3)


@pytest.mark.parametrize("kind", [KNNRegressor, BNNRegressor])
def test_local_tuning_smooths_less_where_the_function_is_rough(kind):
    random = np.random.default_rng(0)
    x = random.random(400)
    y = np.where(x > 0.5, np.sin(60 * x), 0) + 0.2 * random.normal(size=400)
    flat, rough = kind("local").fit(x[:, None], y).linear_weights([[0.15], [0.85]])
    assert (rough**2).sum() > 4 * (flat**2).sum()


def test_local_leave_one_out_keeps_a_rows_own_error_out_of_its_choice():
    x = np.random.default_rng(0).random(40)
    y = np.sin(9 * x) + np.random.default_rng(1).normal(0, 0.5, 40)
    loo = np.array([KNNRegressor(k).fit(x[:, None], y).loo_predict() for k in range(40, 0, -1)])
    others = np.argsort(np.abs(x[:, None] - x), axis=1)[:, 1:31]
    choice = ((loo - y) ** 2)[:, others].mean(axis=2).round(12).argmin(axis=0)
    expected = loo[choice, np.arange(40)]
    assert_allclose(KNNRegressor("local").fit(x[:, None], y).loo_predict(), expected)


def test_fitting_together_reports_progress_and_equals_fitting_apart():
    X, y = smooth(300, 2)
    models = [fresh(model) for model in AUTO]
    progress = list(fit_together(models, X, y))
    assert len(progress) > 1
    assert (np.diff([0, *progress]) > 0).all()
    assert progress[-1] == 1
    for model in models:
        alone = fresh(model).fit(X, y)
        assert_array_equal(model.candidates_, alone.candidates_)
        assert_allclose(model.loo_errors_, alone.loo_errors_)


def test_a_canceled_or_failed_fit_keeps_the_old_one():
    X, y = smooth(300, 2)
    model = BNNRegressor().fit(X, y)
    before = model.predict(X[:3])
    next(fit_together([model], X, -y))
    with pytest.raises(ValueError, match="y must have shape"):
        model.fit(X, y[1:])
    assert_array_equal(model.predict(X[:3]), before)


@pytest.mark.parametrize(
    ("settings", "repeats", "copies", "together"),
    [
        (9, 5, False, False),
        (12, 5, False, True),
        (12, 11, False, False),
        (9, 5, True, True),
        (21, 11, True, True),
        (20, 11, True, False),
    ],
)
def test_which_repeats_are_left_out_together(settings, repeats, copies, together):
    x = np.repeat(np.arange(settings), repeats)
    y = 10.0 * x + (0 if copies else np.random.default_rng(0).normal(0, 0.1, len(x)))
    # Only a row's own repeats can predict it this closely.
    assert (KNNRegressor("auto").fit(x[:, None], y).loo_errors_.min() > 1) == together
