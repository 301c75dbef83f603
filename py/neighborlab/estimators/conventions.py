"""scikit-learn's conventions for a regressor, without depending on scikit-learn."""

import sys
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike

from neighborlab.arrays import Floats
from neighborlab.validation import as_features


class Conventions:
    """Parameters, tags, and the count and names of the features."""

    _parameters: ClassVar[tuple[str, ...]]
    n_features_in_: int

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The constructor's arguments, by name."""
        return {name: getattr(self, name) for name in self._parameters}

    def set_params(self, **parameters: Any) -> Self:
        """Change the constructor's arguments. They take effect at the next `fit`."""
        for name, value in parameters.items():
            if name not in self._parameters:
                known = ", ".join(self._parameters)
                raise ValueError(f"{type(self).__name__} has no parameter {name!r}, only {known}.")
            setattr(self, name, value)
        return self

    def __repr__(self) -> str:
        arguments = ", ".join(f"{name}={value!r}" for name, value in self.get_params().items())
        return f"{type(self).__name__}({arguments})"

    def __sklearn_tags__(self) -> Any:
        utils = sys.modules["sklearn.utils"]  # Only scikit-learn calls this.
        return utils.Tags(
            estimator_type="regressor",
            target_tags=utils.TargetTags(required=True, multi_output=True),
            regressor_tags=utils.RegressorTags(),
        )

    def _forget_fit(self) -> None:
        for name in [name for name in vars(self) if name.endswith("_") and name[0] != "_"]:
            delattr(self, name)

    def _note_features(self, X: ArrayLike, count: int) -> None:
        self.n_features_in_ = count
        names = _column_names(X)
        if names is not None:
            self.feature_names_in_ = np.array(names, dtype=object)

    def _check_fitted(self) -> None:
        if not hasattr(self, "n_features_in_"):
            # scikit-learn's own error is a ValueError too.
            error = getattr(sys.modules.get("sklearn.exceptions"), "NotFittedError", ValueError)
            raise error(f"This {type(self).__name__} is not fitted yet. Call fit(X, y) first.")

    def _queries(self, X: ArrayLike) -> Floats:
        """Check rows to predict, and put a data frame's columns in the order of the fit."""
        self._check_fitted()
        names, fitted = _column_names(X), list(getattr(self, "feature_names_in_", []))
        if names is not None and fitted and names != fitted:
            _check_same_names(names, fitted)
            return as_features(X, columns=len(names))[:, [names.index(name) for name in fitted]]
        return as_features(X, columns=self.n_features_in_, reader=type(self).__name__)


def _column_names(X: object) -> list[Any] | None:
    columns = getattr(X, "columns", None)
    return None if columns is None else list(columns)


def _check_same_names(names: list[Any], fitted: list[Any]) -> None:
    problems = {
        "missing": [name for name in fitted if name not in names],
        "not seen in fit": [name for name in names if name not in fitted],
        "repeated": [name for name in names if max(names.count(name), fitted.count(name)) > 1],
    }
    if any(problems.values()):
        found = "; ".join(f"{problem}: {which}" for problem, which in problems.items() if which)
        raise ValueError(
            f"The columns of X can't be matched by name to those of the fit ({found})."
        )
