"""Random numbers that a link can rely on.

NumPy does not promise the same stream from one release to the next, and a shared link must show the
same sample for good. Here number i of a stream is SplitMix64's output at position i, so it depends
on the seed, the stream's name and i alone: a larger sample extends a smaller one.
"""

import math
import zlib

import numpy as np
from numpy.typing import NDArray

from neighborlab.arrays import Floats

_GOLDEN_GAMMA = np.uint64(0x9E3779B97F4A7C15)


def uniform(seed: int, stream: str, *shape: int, start: int = 0) -> Floats:
    """Numbers in [0, 1), from position `start` of the stream, filled in row by row."""
    state = _mix(np.array([zlib.crc32(stream.encode()) << 32 | seed], dtype=np.uint64))
    positions = np.arange(start + 1, start + 1 + math.prod(shape), dtype=np.uint64)
    bits = _mix(state + positions * _GOLDEN_GAMMA) >> np.uint64(11)
    return (bits * 2.0**-53).reshape(shape)


def normal(seed: int, stream: str, *shape: int, start: int = 0) -> Floats:
    """Standard normal numbers, by the Box–Muller transform."""
    pairs = uniform(seed, stream, *shape, 2, start=2 * start)
    radius = np.sqrt(-2 * np.log1p(-pairs[..., 0]))
    return np.asarray(radius * np.cos(2 * np.pi * pairs[..., 1]))


def _mix(bits: NDArray[np.uint64]) -> NDArray[np.uint64]:
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))
