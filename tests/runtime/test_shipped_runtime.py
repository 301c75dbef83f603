"""Tests inside the very runtime that the site ships, started under Node."""

import json
import re
import subprocess
import tarfile
from pathlib import Path

import numpy as np
import pytest

from build import DIST
from catalog import FIGURES, corners, render
from toolchain import install_browser_wheels, node_tool


def in_runtime(*arguments, text=None):
    command = [node_tool("node"), Path(__file__).with_name("in_runtime.js"), *arguments]
    done = subprocess.run(command, input=text, capture_output=True, encoding="utf-8", timeout=500)
    assert done.returncode == 0, done.stdout[-6000:] + done.stderr[-3000:]
    return done.stdout


def test_python_suites_pass_in_the_runtime():
    suites = ["tests/library", "tests/tables", "tests/figures/test_randomness.py"]
    printed = in_runtime("pytest", DIST, install_browser_wheels("browser-tests"), *suites)
    assert int(re.search(r"(\d+) passed", printed)[1]) > 100


def test_the_trimmed_core_computes_the_same_frames_as_cpython():
    """This also finds any module that a figure imports late and the core lacks."""
    requests = [(name, corner) for name in FIGURES for corner in corners(name, most=5)]
    calls = [["figures:render", {"name": name, "request": asked}] for name, asked in requests]
    answers = json.loads(in_runtime("calls", DIST, text=json.dumps(calls)))
    for (name, asked), answer in zip(requests, answers, strict=True):
        there = {readout: np.nan if value is None else value for readout, value in answer.items()}
        here = render(name, **asked)["readouts"]
        assert there == pytest.approx(here, rel=1e-7, abs=1e-9, nan_ok=True), (name, asked)


def test_the_runtime_does_not_hold_the_site_again():
    with tarfile.open(next(DIST.glob("runtime/library-*"))) as layer:
        assert {Path(name).suffix for name in layer.getnames()} == {".py", ".pyc"}
