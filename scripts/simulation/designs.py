"""The data that the studies draw."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from neighborlab.arrays import Floats

Function = Callable[[Floats], Floats]


@dataclass(frozen=True)
class Design:
    """y = mean(x) + normal noise, for n rows of d features: uniform on [0, 1], or normal."""

    name: str
    n: int
    d: int
    mean: Function
    noise: float | Function
    normal: bool = False

    def draw(self, random: np.random.Generator, rows: int | None = None) -> tuple[Floats, Floats]:
        shape = rows or self.n, self.d
        X = random.normal(size=shape) if self.normal else random.random(shape)
        return X, self.mean(X) + self.deviation(X) * random.normal(size=len(X))

    def deviation(self, X: Floats) -> Floats:
        return self.noise(X) if callable(self.noise) else np.full(len(X), self.noise)


def wave(X: Floats) -> Floats:
    return np.asarray(0.75 * np.sin(2 * np.pi * X[:, 0]) + 0.4 * X[:, 0])


def hills(X: Floats) -> Floats:
    return np.asarray(np.sin(2 * np.pi * X[:, 0]) * np.cos(np.pi * X[:, 1]) + X[:, -1])


def polynomial(X: Floats) -> Floats:
    return (X[:, 0] - 1) ** 2 + (X[:, 1] + 1) ** 3 - 3 * X[:, 2]


def rising(X: Floats) -> Floats:
    return 0.1 + 0.6 * X[:, 0]


SETTING_1 = Design("Setting 1", 1000, 3, polynomial, 1.0, normal=True)
SETTING_1_POINT = np.array([[0.5, -0.5, 0.5]])
# The test points that the replication script of Demirkaya et al. (2024) draws.
SETTING_1_QUERIES = np.loadtxt(
    Path(__file__).with_name("setting1-queries.csv"), delimiter=",", skiprows=1
)

TARGETED = (
    Design("Wave", 500, 1, wave, 0.3),
    Design("Wave, uneven noise", 500, 1, wave, rising),
    Design("Hills", 500, 2, hills, 0.3),
    Design("Hills, uneven noise", 1000, 2, hills, rising),
    Design("Hills", 1000, 3, hills, 0.3),
    SETTING_1,
    Design("Hills", 10_000, 2, hills, 0.3),
)
ONLY_REPORTED = (Design("Wave", 30, 1, wave, 0.3), Design("Hills", 1000, 20, hills, 0.3))
