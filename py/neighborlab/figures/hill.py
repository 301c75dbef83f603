"""A hill on which the bias and variance of bagged estimates have closed forms.

The query is the origin, and the features fill a ball of radius 1 around it. At distance r,

    μ(x) = (1 − r^p)² − TILT·x₁,    with p = 2 for a smooth hill and p = 1 for a kinked one.

Averaged over all samples, BNN is the mean of μ at the nearest of s rows, whatever n is. A share
r^D of the rows lies within r, so the moments of that row's distance are ratios of gamma functions.
"""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from neighborlab import two_scale_coefficients
from neighborlab.arrays import Floats, Ints
from neighborlab.figures.parameters import SEED, Choice, Number
from neighborlab.figures.randomness import normal, uniform

SIGMA = 0.5
TILT = 0.5
EXAMPLE_ROWS = 200

FEATURES = Number("d", "Features d", 2, 1, 8)
SHAPE = Choice("shape", "Hilltop", "smooth", {"smooth": "Smooth", "kink": "Kinked"})
DESIGN = Choice(
    "design",
    "Query",
    "inside",
    {"inside": "Inside", "edge": "Edge", "sparse": "Sparse"},
)


class Pair(NamedTuple):
    """Something about BNN at scale s, and about two-scale at scales s/2 and s."""

    bnn: Floats
    two_scale: Floats


class Hill(NamedTuple):
    d: int
    shape: str
    design: str
    """The features are uniform, uniform where x₁ ≥ 0, or have a density in proportion to r."""

    @property
    def power(self) -> int:
        return 2 if self.shape == "smooth" else 1

    @property
    def filling(self) -> int:
        """D: a share r^D of the rows lies within distance r of the query."""
        return self.d + (self.design == "sparse")

    def height(self, X: Floats) -> Floats:
        r = np.sqrt(np.sum(X**2, axis=1))
        return np.asarray((1 - r**self.power) ** 2 - TILT * X[:, 0])

    def sample(self, seed: int, n: int) -> tuple[Floats, Floats]:
        directions = normal(seed, "direction", n, self.d)
        directions /= np.sqrt(np.sum(directions**2, axis=1, keepdims=True))
        X = directions * uniform(seed, "radius", n, 1) ** (1 / self.filling)
        if self.design == "edge":
            X[:, 0] = np.abs(X[:, 0])
        return X, self.height(X) + SIGMA * normal(seed, "noise", n)

    def bnn_bias(self, s: int) -> float:
        """The mean of μ at the nearest of s rows, minus μ at the query."""

        def mean_distance(power: int) -> float:
            a = power / self.filling
            return math.exp(math.lgamma(1 + a) + math.lgamma(s + 1) - math.lgamma(s + 1 + a))

        bias = mean_distance(2 * self.power) - 2 * mean_distance(self.power)
        if self.design != "edge":
            return bias
        # With rows on one side only, x₁/r no longer averages to zero.
        lean = math.gamma(self.d / 2) / math.gamma((self.d + 1) / 2) / math.sqrt(math.pi)
        return bias - TILT * lean * mean_distance(1)

    def bias(self, scales: Ints) -> Pair:
        """At each of some even scales."""
        wide, narrow = (
            np.array([self.bnn_bias(s) for s in some.tolist()]) for some in (scales // 2, scales)
        )
        a1, a2 = two_scale_coefficients(1, 2, self.d)
        return Pair(narrow, a1 * wide + a2 * narrow)

    def variance(self, n: int, scales: Ints) -> Pair:
        """σ² Σ wᵢ²: the variance that the noise causes, at each of some even scales."""
        wide, both, narrow = _weight_products(n, tuple(scales.tolist()))
        a1, a2 = two_scale_coefficients(1, 2, self.d)
        combined = a1**2 * wide + 2 * a1 * a2 * both + a2**2 * narrow
        return Pair(SIGMA**2 * narrow, SIGMA**2 * combined)

    def error(self, n: int, scales: Ints) -> Pair:
        """√(bias² + variance)."""
        parts = zip(self.bias(scales), self.variance(n, scales), strict=True)
        return Pair(*(np.sqrt(bias**2 + variance) for bias, variance in parts))

    def theory(self) -> tuple[float, float]:
        """β for BNN and for two-scale, where the bias at large s is in proportion to s^(−β)."""
        leading = (1 if self.design == "edge" else self.power) / self.filling
        if leading != 2 / self.d:
            return leading, leading
        return leading, min(2 * leading, leading + 1)

    def example(self) -> dict[str, Floats]:
        """A small sample to save. The figures themselves use none."""
        return _example(self)

    def __str__(self) -> str:
        place = {"inside": "inside", "edge": "at the edge of", "sparse": "in a sparse part of"}
        top = "smooth" if self.shape == "smooth" else "kinked"
        return f"on a {top} hill with d = {self.d} and the query {place[self.design]} the data"


def even_scales(most: int, per_doubling: int) -> Ints:
    """Even numbers from 2 to `most`, about equally spaced on a logarithmic axis."""
    steps = range(math.ceil(per_doubling * math.log2(most / 2)))
    return np.array(sorted({2 * round(2 ** (i / per_doubling)) for i in steps} | {most // 2 * 2}))


def weight_product(n: int | Ints, s: Ints, t: Ints) -> Floats:
    """Σ wᵢ(s)·wᵢ(t) for s ≤ t, in a time that doesn't depend on n.

    This is the chance that two subsamples have the same nearest row: c/(s + t − c) if they share
    c rows. Its mean is a series in the factorial moments of c, whose terms at least halve.
    """
    j = np.arange(50.0)[:, None]
    ratios = np.maximum(s - j, 0) * (t - j) / np.maximum((n - j) * (s + t - 1 - j), 1)
    return np.asarray(ratios.cumprod(axis=0).sum(axis=0))


@lru_cache(32)
def _weight_products(n: int, scales: tuple[int, ...]) -> list[Floats]:
    s = np.array(scales)
    return [weight_product(n, *pair) for pair in ((s // 2, s // 2), (s // 2, s), (s, s))]


@lru_cache(2)
def _example(hill: Hill) -> dict[str, Floats]:
    X, y = hill.sample(int(SEED.default), EXAMPLE_ROWS)
    return {f"x{j + 1}": column for j, column in enumerate(X.T)} | {"y": y}
