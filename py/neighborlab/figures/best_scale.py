"""The best s and its error as n grows, beside a rule that raises s at a pace the reader picks."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from neighborlab.arrays import Floats
from neighborlab.figures.figure import Figure, Frame, Readout
from neighborlab.figures.hill import (
    DESIGN,
    FEATURES,
    SHAPE,
    SIGMA,
    Hill,
    even_scales,
    weight_product,
)
from neighborlab.figures.parameters import Number

PER_DECADE = 4
SIZE = Number("logn", "Size, log₁₀ n", 4.0, 2.0, 6.0, 1 / PER_DECADE)
SIZES = [2 * round(10 ** (2 + i / PER_DECADE) / 2) for i in range(4 * PER_DECADE + 1)]
SCALES = even_scales(SIZES[-1], per_doubling=16)


class Path(NamedTuple):
    """A scale for each of SIZES, and the RMSE that it gives."""

    scale: Floats
    error: Floats

    def slopes(self) -> dict[str, float]:
        """On log–log axes, over the last tenfold rise in n."""
        return {
            name: float(np.log10(values[-1] / values[-1 - PER_DECADE]))
            for name, values in self._asdict().items()
        }


def frame(logn: float, growth: float, d: int, shape: str, design: str) -> Frame:
    hill, at = Hill(d, shape, design), round((logn - SIZE.low) * PER_DECADE)
    bnn, two_scale = _best(hill)
    rule = _rule(hill, growth)
    paths = {"bnn": bnn, "two_scale": two_scale, "rule": rule}
    n, s, larger = SIZES[at], int(bnn.scale[at]), int(two_scale.scale[at])
    return Frame(
        readouts={
            "bnn-s": s,
            "two-scale-s": larger,
            "bnn-rmse": bnn.error[at],
            "two-scale-rmse": two_scale.error[at],
        },
        picture={
            "sizes": SIZES,
            "at": at,
            "paths": paths,
            "slopes": {name: path.slopes() for name, path in paths.items()},
        },
        description=(
            f"With {n:,} rows {hill}, BNN is best at s = {s}, with RMSE {bnn.error[at]:.4f}, and "
            f"two-scale at s = {larger}, with RMSE {two_scale.error[at]:.4f}. BNN with s growing "
            f"as n to the power {growth} has s = {rule.scale[at]:.0f} and RMSE "
            f"{rule.error[at]:.4f}. On log–log axes the three errors end with slopes "
            + ", ".join(f"{path.slopes()['error']:.2f}" for path in paths.values())
            + "."
        ),
        table={
            "n": SIZES,
            "BNN best s": bnn.scale,
            "BNN RMSE": bnn.error,
            "Two-scale best s": two_scale.scale,
            "Two-scale RMSE": two_scale.error,
            "Rule’s s": rule.scale,
            "Rule’s RMSE": rule.error,
        },
        sample=hill.example(),
        code=f"""\
import numpy as np
from neighborlab import bnn_weights, two_scale_coefficients, two_scale_weights
from neighborlab.figures.hill import Hill

n, sigma, hill = {n}, {SIGMA}, Hill(d={d}, shape="{shape}", design="{design}")

s = {s}
bnn_rmse = np.hypot(hill.bnn_bias(s), sigma * np.linalg.norm(bnn_weights(n, s)))

s1, s2 = {larger // 2}, {larger}
a1, a2 = two_scale_coefficients(s1, s2, hill.d)
bias = a1 * hill.bnn_bias(s1) + a2 * hill.bnn_bias(s2)
two_scale_rmse = np.hypot(bias, sigma * np.linalg.norm(two_scale_weights(n, s1, s2, hill.d)))
print(f"RMSE of BNN {{bnn_rmse:.4f}}, of two-scale {{two_scale_rmse:.4f}}")
""",
    )


@lru_cache(2)
def _best(hill: Hill) -> list[Path]:
    """For BNN and for two-scale."""
    squared_bias = np.square(hill.bias(SCALES))
    scale, error = np.empty((2, 2, len(SIZES)))
    for i, n in enumerate(SIZES):
        allowed = SCALES[: np.searchsorted(SCALES, n, side="right")]
        squared = squared_bias[:, : len(allowed)] + np.array(hill.variance(n, allowed))
        scale[:, i], error[:, i] = allowed[squared.argmin(axis=1)], np.sqrt(squared.min(axis=1))
    return [Path(*path) for path in zip(scale, error, strict=True)]


@lru_cache(2)
def _rule(hill: Hill, growth: float) -> Path:
    """BNN, starting from its best s at the smallest n, with s in proportion to n^growth."""
    sizes = np.array(SIZES)
    scales = np.rint(_best(hill)[0].scale[0] * (sizes / sizes[0]) ** growth).astype(int)
    bias = np.array([hill.bnn_bias(s) for s in scales.tolist()])
    return Path(scales, np.sqrt(bias**2 + SIGMA**2 * weight_product(sizes, scales, scales)))


FIGURE = Figure(
    title="The best scale and its error as n grows",
    parameters=(
        SIZE,
        Number("growth", "Rule’s power α", 0.6, 0.0, 1.0, 0.01),
        FEATURES,
        SHAPE,
        DESIGN,
    ),
    readouts=(
        Readout("bnn-s", "BNN s", digits=0),
        Readout("bnn-rmse", "Its RMSE", digits=4, role="estimate"),
        Readout("two-scale-s", "Two-scale s", digits=0),
        Readout("two-scale-rmse", "Its RMSE", digits=4, role="estimate"),
    ),
    frame=frame,
)
