"""Inputs with known answers: exact fractions, and outputs of the R package tdnn 0.1.0 (Vossler)."""

import json
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

import neighborlab
from neighborlab import BNNRegressor, TwoScaleRegressor

CASES = Path(__file__).parent / "cases"
EXACT = json.loads((CASES / "exact.json").read_text())["cases"]
TDNN = json.loads((CASES / "tdnn-reference.json").read_text())["sets"]
MESSAGES = {"ValueError naming k and n": r"k .*= 4.*n = 3", "ValueError naming the row": "row 1"}


def run(case):
    X = np.array(case["X"], dtype=np.uint8 if "uint8" in case["name"] else float)
    model = getattr(neighborlab, case["model"])(**case["options"]).fit(X, case["y"])
    if case["queries"] == "loo_predict":
        return model.loo_predict()
    return model.predict(np.array(case["queries"], dtype=X.dtype))


@pytest.mark.parametrize("case", EXACT, ids=lambda case: case["name"])
def test_exact_case(case):
    if isinstance(case["expected"], str):
        with pytest.raises(ValueError, match=MESSAGES[case["expected"]]):
            run(case)
    else:
        assert_allclose(run(case), [float(Fraction(each)) for each in case["expected"]], rtol=1e-9)


def tdnn_model(data, key):
    scales = [int(s) for s in key.split(",")]
    model = BNNRegressor(*scales) if len(scales) == 1 else TwoScaleRegressor(scales)
    return model.fit(data["X"], data["y"])


@pytest.mark.parametrize("data", TDNN, ids=lambda data: data["name"])
def test_estimates_equal_the_r_package(data):
    for key, expected in (data["dnn"] | data["tdnn"]).items():
        assert_allclose(tdnn_model(data, key).predict(data["queries"]), expected, atol=1e-9)


@pytest.mark.parametrize("key", TDNN[1]["bootstrap_var"])
def test_bootstrap_agrees_with_the_r_package(key):
    data, replicates = TDNN[1], 4000
    error = tdnn_model(data, key).standard_error(
        data["queries"], "bootstrap", replicates=replicates
    )
    theirs = np.array(data["bootstrap_var_mcse"][key])
    combined = theirs * np.sqrt(1 + data["bootstrap_replicates"] / replicates)
    assert (np.abs(error**2 - data["bootstrap_var"][key]) < 4 * combined).all()
