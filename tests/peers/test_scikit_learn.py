import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.base import clone
from sklearn.metrics import r2_score
from sklearn.model_selection import GridSearchCV, LeaveOneOut, cross_val_score
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from library.reference import KINDS, smooth
from neighborlab import BNNRegressor, KNNRegressor


@pytest.mark.filterwarnings("ignore:Estimator .* does not inherit")
@pytest.mark.parametrize(
    "model",
    [*(kind() for kind in KINDS), KNNRegressor("local", "distance", standardize=True)],
    ids=repr,
)
def test_estimator_checks_with_none_excused(model):
    results = check_estimator(model, on_skip=None, on_fail=None)
    assert len(results) > 40
    assert [(r["check_name"], r["exception"]) for r in results if r["status"] == "failed"] == []


@pytest.mark.parametrize("weights", ["uniform", "distance"])
@pytest.mark.parametrize("d", [1, 2, 5, 24])
def test_knn_equals_scikit_learn_without_ties(weights, d):
    (X, y), (Q, _) = smooth(6000, d), smooth(400, d, seed=1)
    for k in (1, 7, 300):
        expected = KNeighborsRegressor(k, weights=weights).fit(X, y).predict(Q)
        assert_allclose(KNNRegressor(k, weights).fit(X, y).predict(Q), expected, atol=1e-9)


@pytest.mark.parametrize("kind", KINDS)
def test_standardize_equals_a_pipeline_with_a_scaler(kind):
    (X, y), (Q, truth) = smooth(120, 3), smooth(20, 3, seed=1)
    X, Q = X * [1, 1e3, 1e-3], Q * [1, 1e3, 1e-3]
    pipeline = make_pipeline(StandardScaler(), kind()).fit(X, y)
    assert_allclose(kind(standardize=True).fit(X, y).predict(Q), pipeline.predict(Q))
    assert pipeline.score(Q, truth) == pytest.approx(r2_score(truth, pipeline.predict(Q)))


def test_auto_equals_a_leave_one_out_grid_search():
    X, y = smooth(30, 1)
    grid = {"n_neighbors": range(1, 13)}
    search = GridSearchCV(KNNRegressor(), grid, cv=LeaveOneOut(), scoring="neg_mean_squared_error")
    model = KNNRegressor("auto").fit(X, y)
    assert_allclose(model.loo_errors_[:12], -search.fit(X, y).cv_results_["mean_test_score"])
    assert model.n_neighbors_ == search.best_params_["n_neighbors"]


@pytest.mark.parametrize("kind", KINDS)
def test_cross_validation_and_pickling(kind):
    X, y = smooth(200, 2)
    assert cross_val_score(kind(), X, y, cv=3).min() > 0.4
    model = clone(kind("local")).fit(X, y)
    intervals = [model.confidence_interval(X[:5]), model.prediction_interval(X[:5])]
    copy = pickle.loads(pickle.dumps(model))
    assert_allclose([copy.confidence_interval(X[:5]), copy.prediction_interval(X[:5])], intervals)


def test_data_frames_are_matched_by_name():
    X, y = smooth(50, 3)
    frame = pd.DataFrame(X, columns=["a", "b", "c"])
    model = BNNRegressor().fit(frame, pd.Series(y))
    assert list(model.feature_names_in_) == ["a", "b", "c"]
    assert_allclose(model.predict(frame[["c", "a", "b"]]), model.predict(X))
    with pytest.raises(ValueError, match=r"missing: \['b'\]; not seen in fit: \['B'\]"):
        model.predict(frame.rename(columns={"b": "B"}))
    assert not hasattr(model.fit(X, y), "feature_names_in_")


def test_missing_values_in_a_data_frame_are_named_by_row():
    frame = pd.DataFrame({"a": pd.array([1, None, 3], dtype="Int64"), "b": [True, False, True]})
    with pytest.raises(ValueError, match=r"missing value .* row 1, column 0"):
        KNNRegressor(1).fit(frame, np.arange(3))
