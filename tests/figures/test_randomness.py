import math
import zlib

import numpy as np
import pytest

from catalog import render
from neighborlab.figures.randomness import normal, uniform
from neighborlab.figures.samples import wave, wave_sample


def splitmix64(state):
    """The generator in its usual form, one number at a time in Python's integers."""
    while True:
        state = (state + 0x9E3779B97F4A7C15) % 2**64
        z = (state ^ state >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
        yield z ^ z >> 31


@pytest.mark.parametrize("seed", [0, 2026, 2**32 - 1])
def test_uniform_is_splitmix64(seed):
    state = next(splitmix64((zlib.crc32(b"x") << 32 | seed) - 0x9E3779B97F4A7C15))
    stream = splitmix64(state)
    assert uniform(seed, "x", 50).tolist() == [(next(stream) >> 11) / 2**53 for _ in range(50)]


@pytest.mark.parametrize("draw", [uniform, normal])
def test_a_number_depends_only_on_its_position(draw):
    assert np.array_equal(draw(1, "a", 10, 3).ravel()[12:17], draw(1, "a", 5, start=12))


def test_normal_has_the_normal_distribution():
    draws = normal(7, "noise", 100_000)
    for z in (-2.5, -1, 0, 0.5, 2):
        assert np.mean(draws < z) == pytest.approx((1 + math.erf(z / 2**0.5)) / 2, abs=0.005)


def test_the_wave_has_bounded_noise():
    X, y = wave_sample(1, 2000)
    assert 0.24 < np.abs(y - wave(X[:, 0])).max() <= 0.25


# Shared links show these numbers. A change that fails here breaks links that people have saved.
@pytest.mark.parametrize(
    ("name", "asked", "readout", "golden"),
    [
        ("knn", {}, "prediction", 0.8522908521274),
        (
            "knn",
            {"seed": 7, "n": 400, "surface": "step", "weights": "distance"},
            "rmse",
            0.2783838741179,
        ),
        ("knn", {"surface": "plane", "sigma": 1}, "rmse", 0.4621832046862),
        ("subsample", {}, "exact", 0.5596361615651),
        ("subsample", {"seed": 7, "draws": 5000}, "sampled", 0.5126330460016),
        ("rank-weights", {}, "weight", 0.169696969697),
        ("two-scale", {}, "prediction", 0.8045249330541),
        ("bias-variance", {}, "bias2", 0.0067749496835),
        ("bias-variance", {"method": "bnn", "seed": 7, "average": True}, "error", 0.0209681801201),
        ("leave-one-out", {}, "loo", 0.1260180227257),
        ("leave-one-out", {"method": "bnn", "seed": 7, "n": 200}, "true", 0.0993057054227),
        ("edit-points", {}, "two-scale", 0.5671515151515),
        ("bias-slopes", {}, "two-scale-bias", -0.0028490028490),
        ("best-scale", {}, "two-scale-rmse", 0.0260477849528),
    ],
)
def test_links_keep_their_numbers(name, asked, readout, golden):
    assert render(name, **asked)["readouts"][readout] == pytest.approx(golden, abs=1e-11)
