"""The lessons' true functions, and the samples drawn from them."""

from collections.abc import Callable

import numpy as np

from neighborlab.arrays import Floats
from neighborlab.figures.randomness import normal, uniform

WAVE_ROWS = 24
WAVE_NOISE = 0.25
"""The wave's noise is uniform between minus this and plus this."""

PLANE_EDGE = 3.0
"""Both features of a surface run from minus this to plus this."""

SURFACES: dict[str, Callable[[Floats, Floats], Floats]] = {
    "smooth": lambda x, z: np.sin(x) + 0.6 * np.cos(z),
    "step": lambda x, z: np.where(x + 0.5 * z > 0.33, 1.0, -1.0),
    "plane": lambda x, z: 0.4 * x - 0.2 * z,
}


def wave(x: Floats) -> Floats:
    """μ(x) = 0.75 sin(2πx) + 0.4x."""
    return 0.75 * np.sin(2 * np.pi * x) + 0.4 * x


def wave_sample(seed: int, n: int = WAVE_ROWS) -> tuple[Floats, Floats]:
    """X of shape (n, 1), uniform on [0, 1], and y: the wave plus bounded noise."""
    x = uniform(seed, "x", n)
    noise = WAVE_NOISE * (2 * uniform(seed, "noise", n) - 1)
    return x[:, None], wave(x) + noise


def surface_height(surface: str, points: Floats) -> Floats:
    """The true function at each (x, z) row of `points`."""
    return SURFACES[surface](points[:, 0], points[:, 1])


def plane_points(seed: int, n: int) -> Floats:
    return PLANE_EDGE * (2 * uniform(seed, "plane", n, 2) - 1)


def plane_grid(side: int) -> Floats:
    """side × side points from edge to edge, with x changing fastest."""
    axis = np.linspace(-PLANE_EDGE, PLANE_EDGE, side)
    return np.column_stack([np.tile(axis, side), np.repeat(axis, side)])


def surface_sample(seed: int, n: int, surface: str, sigma: float) -> tuple[Floats, Floats]:
    """X of shape (n, 2), and y: the surface plus σ times the same normal draws at every σ."""
    X = plane_points(seed, n)
    return X, surface_height(surface, X) + sigma * normal(seed, "noise", n)
