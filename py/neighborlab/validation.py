"""Turn what users pass into float64 arrays and whole numbers, or say what is wrong with it."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from neighborlab.arrays import Floats

# Distances and errors are sums of squares, which overflow float64 near 1e154.
LARGEST_VALUE = 1e150


def as_numbers(values: ArrayLike, name: str) -> Floats:
    """Convert to a float64 array whose every entry is finite."""
    if hasattr(values, "toarray"):
        raise ValueError(f"{name} is sparse. Pass {name}.toarray() instead.")
    try:
        numbers = _floats(values)
    except OverflowError:
        raise ValueError(f"{name} has too large a value, beyond {LARGEST_VALUE}.") from None
    except ValueError as error:
        raise ValueError(f"{name} must hold numbers, in rows of equal length: {error}") from None
    if numbers.size and not (numbers.min() >= -LARGEST_VALUE and numbers.max() <= LARGEST_VALUE):
        place = np.argwhere(~(np.abs(np.atleast_1d(numbers)) <= LARGEST_VALUE))[0]
        value = np.atleast_1d(numbers)[tuple(place)]
        where = ", ".join(f"{axis} {i}" for axis, i in zip(("row", "column"), place, strict=False))
        what = "a missing value (NaN)" if np.isnan(value) else f"too large a value ({value})"
        raise ValueError(f"{name} has {what} in {where}, counting from 0.")
    return numbers


def _floats(values: ArrayLike) -> Floats:
    array = np.asarray(values)
    if array.dtype.kind == "c":
        raise ValueError("Complex data not supported.")
    if array.dtype.kind in "mM" or (array.dtype == object and _has_dates(array)):
        raise ValueError("convert dates and durations to numbers, such as days.")
    if array.dtype == object and not array.ndim:
        raise ValueError(f"pass an array, a list or a data frame, not {type(values).__name__}.")
    if array.dtype == object and hasattr(values, "to_numpy"):
        # pandas has a missing value of its own, which NumPy can't convert.
        array = values.to_numpy(dtype=object, na_value=np.nan)
    if isinstance(values, np.ndarray) and hasattr(values, "mask"):
        array = np.where(values.mask, np.nan, array)
    return np.asarray(array, dtype=np.float64, order="C")


def _has_dates(objects: NDArray[np.object_]) -> bool:
    kinds = set(map(type, objects.flat))
    return any(hasattr(kind, "isoformat") or hasattr(kind, "total_seconds") for kind in kinds)


def as_features(
    values: ArrayLike, name: str = "X", columns: int | None = None, reader: str = "the search"
) -> Floats:
    """Convert to shape (rows, features), with `columns` features if that is given."""
    X = as_numbers(values, name)
    if X.ndim != 2:
        raise ValueError(
            f"{name} must have shape (rows, features), not {X.shape}. Reshape your data with "
            f"{name}.reshape(-1, 1) for one feature, or {name}.reshape(1, -1) for one row."
        )
    if columns is not None and X.shape[1] != columns:
        raise ValueError(
            f"{name} has {X.shape[1]} features, but {reader} is expecting {columns} features "
            "as input."
        )
    if columns is None and not X.size:
        raise ValueError(
            f"{name} has {len(X)} row(s) and {X.shape[1]} feature(s) (shape={X.shape}) "
            "while a minimum of 1 is required."
        )
    return X


def as_responses(values: ArrayLike | None, n: int) -> Floats:
    """Convert to shape (n,) or (n, responses)."""
    if values is None:
        raise ValueError("Fitting requires y to be passed, but the target y is None.")
    y = as_numbers(values, "y")
    if y.ndim not in (1, 2) or len(y) != n or not y.size:
        raise ValueError(f"X has {n} rows, so y must have shape ({n},), not {y.shape}.")
    return y


def as_count(value: object, name: str, n: int | None = None) -> int:
    """Check that `value` is a whole number from 1, and up to n if that is given."""
    if isinstance(value, bool) or not isinstance(value, int | np.integer):
        raise ValueError(f"{name} must be a whole number, not {value!r}.")
    if value < 1 or (n is not None and value > n):
        allowed = "at least 1" if n is None else f"from 1 to n = {n} samples"
        raise ValueError(f"{name} = {value} is out of range: it must be {allowed}.")
    return int(value)


def as_scales(s1: object, s2: object, n: int | None = None) -> tuple[int, int]:
    """Check that 1 ≤ s1 < s2 ≤ n."""
    small, large = as_count(s1, "s1", n), as_count(s2, "s2", n)
    if small >= large:
        raise ValueError(f"s1 = {small} must be less than s2 = {large}.")
    return small, large


def as_weighting(weights: str) -> str:
    if weights not in ("uniform", "distance"):
        raise ValueError(f'weights must be "uniform" or "distance", not {weights!r}.')
    return weights


def as_level(level: float) -> float:
    """Check that an interval's level is a probability."""
    if not (isinstance(level, float | np.floating) and 0 < level < 1):
        raise ValueError(f"level = {level!r} must be between 0 and 1, such as 0.95.")
    return float(level)
