"""Two BNN scales, extrapolated to where their leading bias vanishes."""

import numpy as np

from neighborlab import two_scale_coefficients, two_scale_weights
from neighborlab.figures.bagged_wave import RANKS, bagged_wave
from neighborlab.figures.figure import Figure, Frame, Readout
from neighborlab.figures.grid import on_grid, query_parameter
from neighborlab.figures.parameters import SEED, Number
from neighborlab.figures.samples import WAVE_ROWS, wave


def frame(x: float, s1: int, s2: int, seed: int) -> Frame:
    bagged, at = bagged_wave(seed), on_grid(x)
    a1, a2 = two_scale_coefficients(s1, s2, d=1)
    wide, narrow = bagged.estimates[s1], bagged.estimates[s2]
    combined = a1 * wide + a2 * narrow
    weights = two_scale_weights(WAVE_ROWS, s1, s2, d=1)
    truth = float(wave(np.array(x)))
    lowest, highest = bagged.y.min(), bagged.y.max()
    place = "within" if lowest <= combined[at] <= highest else "outside"
    return Frame(
        readouts={"a1": a1, "a2": a2, "prediction": combined[at], "truth": truth},
        picture={
            **bagged.picture(x),
            "wide": wide,
            "narrow": narrow,
            "combined": combined,
            "weights": weights,
            "range": [lowest, highest],
            "scales": {
                "bias": RANKS**-2.0,
                "estimate": np.array([curve[at] for curve in bagged.estimates.values()]),
            },
        },
        description=(
            f"At x = {x:.2f}, BNN gives {wide[at]:.3f} with s = {s1} and {narrow[at]:.3f} with "
            f"s = {s2}. Coefficients {a1:.2f} and {a2:.2f} combine them into {combined[at]:.3f}, "
            f"{place} the range of the responses. The truth is {truth:.3f}. "
            f"{np.count_nonzero(weights < -1e-12)} of the {WAVE_ROWS} ranks have negative weight."
        ),
        table={**bagged.by_rank(x), "Two-scale weight": weights},
        sample={"x": bagged.x, "y": bagged.y},
        code=f"""\
from neighborlab import TwoScaleRegressor, two_scale_coefficients
from neighborlab.figures.samples import wave_sample

X, y = wave_sample(seed={seed})
a1, a2 = two_scale_coefficients({s1}, {s2}, d=1)
prediction = TwoScaleRegressor(scales=({s1}, {s2})).fit(X, y).predict([[{x}]])[0]
print(f"a1 {{a1:.3f}}, a2 {{a2:.3f}}, prediction {{prediction:.3f}}")
""",
    )


FIGURE = Figure(
    title="Two scales cancel the leading bias",
    parameters=(
        query_parameter(0.25),
        Number("s1", "Smaller scale s₁", 4, 1, WAVE_ROWS - 1),
        Number("s2", "Larger scale s₂", 8, 2, WAVE_ROWS, above="s1"),
        SEED,
    ),
    readouts=(
        Readout("a1", "Coefficient a₁", role="negative"),
        Readout("a2", "Coefficient a₂"),
        Readout("prediction", "Two-scale", role="estimate"),
        Readout("truth", "True μ(x)"),
    ),
    frame=frame,
)
