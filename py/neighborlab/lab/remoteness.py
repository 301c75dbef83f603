"""Which queries are far from the data, where neither a prediction nor its intervals are tested."""

import numpy as np

from neighborlab.arrays import Floats, lengths, quantile
from neighborlab.estimators.sample import Sample
from neighborlab.lab.dataset import Dataset
from neighborlab.lab.steps import Steps, part, slices
from neighborlab.search import Omit

# A query may pass a feature's range by this share of it.
RANGE_MARGIN = 0.1
# Its nearest row may be this many times as far as it is for 99% of the rows themselves...
GAP_FACTOR = 1.5
# ...or, however dense the rows are, this share of a feature's standard deviation away.
LEAST_GAP = 0.25


def why_far(data: Dataset, values: Floats) -> Steps[dict[int, str]]:
    """The reason for each far row of `values` (queries, features), by its position."""
    limit = yield from part(_gap_limit(data.sample), 0, 0.3)
    gaps = yield from part(_gaps(data.sample, data.coordinates(values), None), 0.3, 1)
    reasons = dict.fromkeys(np.flatnonzero(gaps > limit).tolist(), "no row of the data is near")
    for feature, column in reversed(list(zip(data.features, values.T, strict=True))):
        margin = RANGE_MARGIN * (feature.high - feature.low)
        outside = (column < feature.low - margin) | (column > feature.high + margin)
        span = f"{feature.show(feature.low)} to {feature.show(feature.high)}"
        reason = f"{feature.name} is outside the data's range, {span}"
        reasons |= dict.fromkeys(np.flatnonzero(outside).tolist(), reason)
    return reasons


def _gap_limit(sample: Sample) -> Steps[float]:
    if _gap_limit not in sample.memo:
        rows = sample.scored.rows
        gaps = yield from _gaps(sample, sample.X[rows], Omit(rows, twins=True))
        spread = lengths(sample.X.std(axis=0) / sample.search.metric.scale)
        least = LEAST_GAP * spread / np.sqrt(sample.X.shape[1])
        sample.memo[_gap_limit] = max(GAP_FACTOR * quantile(gaps, 0.99), least)
    return float(sample.memo[_gap_limit])


def _gaps(sample: Sample, Q: Floats, omit: Omit | None) -> Steps[Floats]:
    """Each query's distance to its nearest row."""
    gaps, features = np.empty(len(Q)), Q.shape[1]
    for at in slices(len(Q), features * min(sample.n, 64 * 2**features)):
        for places, table in sample.search.tables(Q[at], 1, omit and omit[at]):
            gaps[at.start + places] = table.distance[:, 0]
        yield at.stop / len(Q)
    return gaps
