"""The exact bias of BNN and two-scale against s, whose slopes on log–log axes are their rates."""

import math
from functools import lru_cache

import numpy as np

from neighborlab.figures.figure import Figure, Frame, Readout
from neighborlab.figures.hill import DESIGN, FEATURES, SHAPE, SIGMA, Hill, even_scales
from neighborlab.figures.parameters import Number

MOST_ROWS = 10_000
ALONG = np.linspace(-1, 1, 81)


def frame(s: int, n: int, d: int, shape: str, design: str) -> Frame:
    hill = Hill(d, shape, design)
    (bnn, bnn_doubled), (two_scale, two_scale_doubled) = hill.bias(np.array([s, 2 * s]))
    slopes = np.log2([bnn_doubled / bnn, two_scale_doubled / two_scale])
    errors = np.ravel(hill.error(n, np.array([s])))
    picture, table = _curves(hill, n)
    theory = [_slope(rate, hill.filling) for rate in hill.theory()]
    return Frame(
        readouts={
            "bnn-bias": bnn,
            "two-scale-bias": two_scale,
            "bnn-slope": slopes[0],
            "two-scale-slope": slopes[1],
        },
        picture={**picture, "slopes": theory, "errors": errors},
        description=(
            f"At s = {s}, {hill}, the bias is {bnn:.2g} for BNN and {two_scale:.2g} for two-scale. "
            f"On log–log axes it falls with slopes {slopes[0]:.2f} and {slopes[1]:.2f}; for large "
            f"s, theory gives {theory[0]} and {theory[1]}. With the noise of {n} rows, the RMSEs "
            f"are {errors[0]:.3f} and {errors[1]:.3f}."
        ),
        table=table,
        sample=hill.example(),
        code=f"""\
import numpy as np
from neighborlab import bnn_weights, two_scale_coefficients
from neighborlab.figures.hill import Hill

n, s, hill = {n}, {s}, Hill(d={d}, shape="{shape}", design="{design}")
a1, a2 = two_scale_coefficients(s // 2, s, hill.d)
bnn_bias = hill.bnn_bias(s)
two_scale_bias = a1 * hill.bnn_bias(s // 2) + a2 * bnn_bias
print(f"bias of BNN {{bnn_bias:.3g}}, of two-scale {{two_scale_bias:.3g}}")
print(f"noise in BNN {{{SIGMA} * np.linalg.norm(bnn_weights(n, s)):.3g}}")

# The same bias by simulation: the true height at the nearest of s rows, over 200 samples.
samples = [hill.sample(seed, s)[0] for seed in range(200)]
nearest = np.array([X[np.linalg.norm(X, axis=1).argmin()] for X in samples])
misses = hill.height(nearest) - 1
print(f"simulated bias of BNN {{misses.mean():.3g}} ± {{misses.std() / 200**0.5:.1g}}")
""",
    )


def _slope(rate: float, denominator: int) -> str:
    """Such as −2/3. Importing `fractions` would add it and `decimal` to every lesson's download."""
    numerator = round(rate * denominator)
    common = math.gcd(numerator, denominator)
    return f"−{numerator // common}/{denominator // common}".removesuffix("/1")


@lru_cache(2)
def _curves(hill: Hill, n: int) -> tuple[dict[str, object], dict[str, object]]:
    """The parts of the picture and the table that don't depend on s."""
    scales, ends = even_scales(n, per_doubling=4), np.array([2, MOST_ROWS])
    bias, error = hill.bias(scales), hill.error(n, scales)
    along = ALONG[ALONG >= 0] if hill.design == "edge" else ALONG
    picture: dict[str, object] = {
        "scales": scales,
        "bias": np.abs(bias),
        "error": np.array(error),
        "ends": ends,
        "theory": [
            abs(last[0]) * (ends / MOST_ROWS) ** -rate
            for last, rate in zip(hill.bias(ends[1:]), hill.theory(), strict=True)
        ],
        "section": {
            "x": along,
            "height": hill.height(along[:, None]),
            "density": np.abs(along) ** (hill.filling - hill.d),
        },
    }
    return picture, {
        "s": scales,
        "BNN bias": bias.bnn,
        "Two-scale bias": bias.two_scale,
        "BNN RMSE": error.bnn,
        "Two-scale RMSE": error.two_scale,
    }


FIGURE = Figure(
    title="How fast the bias falls with s",
    parameters=(
        Number("s", "Scale s", 50, 2, "n", 2),
        Number("n", "Sample size n", 1000, 20, MOST_ROWS, 20),
        FEATURES,
        SHAPE,
        DESIGN,
    ),
    readouts=(
        Readout("bnn-bias", "BNN bias", digits=5, role="estimate"),
        Readout("bnn-slope", "Its slope", digits=2),
        Readout("two-scale-bias", "Two-scale bias", digits=5, role="estimate"),
        Readout("two-scale-slope", "Its slope", digits=2),
    ),
    frame=frame,
)
