"""The counting argument behind one rank's weight."""

from math import comb

import numpy as np

from neighborlab import bnn_weights
from neighborlab.figures.figure import Figure, Frame, Readout
from neighborlab.figures.parameters import SEED, Number
from neighborlab.figures.samples import wave_sample


def frame(rank: int, s: int, n: int) -> Frame:
    weights = bnn_weights(n, s)
    # As text, because JavaScript would round the larger counts.
    wins = [f"{comb(n - i, s - 1):,}" for i in range(1, n + 1)]
    subsamples = f"{comb(n, s):,}"
    X, y = wave_sample(int(SEED.default), n)
    return Frame(
        readouts={"weight": weights[rank - 1], "cumulative": weights[:rank].sum()},
        picture={"weights": weights, "wins": wins[rank - 1], "subsamples": subsamples},
        description=(
            f"Rank {rank} of {n} wins when it is in the subsample, the {rank - 1} closer rows are "
            f"out, and the other {s - 1} come from the {n - rank} farther rows. That is "
            f"{wins[rank - 1]} of the {subsamples} subsamples: a weight of {weights[rank - 1]:.4f}."
        ),
        table={"Rank": np.arange(1, n + 1), "Subsamples won": wins, "Weight": weights},
        sample={"x": X[:, 0], "y": y},
        code=f"""\
from math import comb
from neighborlab import bnn_weights

n, s, i = {n}, {s}, {rank}
weight = bnn_weights(n, s)[i - 1]
print(f"from the library {{weight:.4f}}")
print(f"by counting      {{comb(n - i, s - 1) / comb(n, s):.4f}}")
""",
    )


FIGURE = Figure(
    title="Why a rank has its weight",
    parameters=(
        Number("rank", "Rank i", 3, 1, "n"),
        Number("s", "Subsample size s", 4, 1, "n"),
        Number("n", "Sample size n", 12, 2, 50),
    ),
    readouts=(
        Readout("weight", "Weight of rank i", digits=4, role="neighbor"),
        Readout("cumulative", "Ranks 1 to i", digits=4),
    ),
    frame=frame,
)
