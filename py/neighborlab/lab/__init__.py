"""From a user's table to a compared, tuned fit and its predictions, for the page and the shell.

    prepare -> compare -> fit -> predict -> predictions_csv, script

Long steps are generators that yield the share done; `finish` runs one to its end.

>>> from neighborlab import read_table
>>> rows = "".join(f"{x},{3 * x + 1}\\n" for x in range(30))
>>> data = prepare(read_table(f"x,y\\n{rows}".encode()), "y")
>>> comparison = finish(compare(data))
>>> comparison.best
'line'
>>> queries = typed_queries(data, [{"x": "2.5"}])
>>> finish(predict(comparison.fits["line"], queries)).prediction.round(9)
array([8.5])
"""

from neighborlab.lab.comparison import Comparison, compare
from neighborlab.lab.dataset import Dataset, prepare
from neighborlab.lab.estimates import Estimates, estimate, explain, explain_held_out
from neighborlab.lab.features import Feature
from neighborlab.lab.fitting import Fit, fit
from neighborlab.lab.methods import METHODS
from neighborlab.lab.predictions import Predictions, predict
from neighborlab.lab.queries import read_queries, typed_queries
from neighborlab.lab.roles import default_target, left_out
from neighborlab.lab.saving import predictions_csv
from neighborlab.lab.scripting import script
from neighborlab.lab.steps import Steps, finish, part

__all__ = [
    "METHODS",
    "Comparison",
    "Dataset",
    "Estimates",
    "Feature",
    "Fit",
    "Predictions",
    "Steps",
    "compare",
    "default_target",
    "estimate",
    "explain",
    "explain_held_out",
    "finish",
    "fit",
    "left_out",
    "part",
    "predict",
    "predictions_csv",
    "prepare",
    "read_queries",
    "script",
    "typed_queries",
]
