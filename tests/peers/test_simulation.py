"""The simulation script's own arithmetic and output. Its full run is too long for a test."""

import numpy as np
import pytest
from scipy.stats import sem

from simulation import accuracy, coverage
from simulation.designs import Design, rising, wave
from simulation.monte_carlo import repeat, verdict


def test_means_and_their_errors_come_from_different_seeded_samples():
    drawn = []

    def experiment(random):
        drawn.append(random.normal())
        return [[drawn[-1]]]

    [[mean]] = repeat("draws", experiment, 20, seed=0)
    assert mean == pytest.approx((np.mean(drawn), sem(drawn)))
    assert len(set(drawn)) == 20
    assert repeat("draws", experiment, 20, seed=0) == [[mean]]


def test_a_missed_target_is_named():
    assert verdict({"coverage": True, "width": False}) == "**no**: width"


def test_both_studies_print_a_row_for_each_method(capsys, monkeypatch):
    monkeypatch.setattr(coverage, "TARGETED", (Design("Wave", 100, 1, wave, rising),))
    monkeypatch.setattr(coverage, "ONLY_REPORTED", ())
    accuracy.report(replicates=2, seed=0)
    coverage.report(replicates=2, seed=0)
    rows = [line.split(" | ") for line in capsys.readouterr().out.splitlines() if "±" in line]
    assert len(rows) == len(accuracy.METHODS) + len(coverage.METHODS)
    over_queries = {row[0]: float(row[2].split()[0]) for row in rows[: len(accuracy.METHODS)]}
    assert min(over_queries, key=over_queries.get) == '| Local linear, `"auto"`'
    assert all(80 < float(row[3].split()[0]) <= 100 for row in rows[len(accuracy.METHODS) :])
