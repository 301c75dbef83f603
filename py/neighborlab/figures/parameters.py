"""A figure's parameters, declared once. Controls, links and validation all derive from these."""

import math
import re
from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple

Values = dict[str, Any]


class Number(NamedTuple):
    """A number on the grid low, low + step, ...; an integer if the step is one."""

    name: str
    label: str
    default: float
    low: float
    high: float | str
    """A number, or the name of the parameter that is the upper bound (of points, their count)."""
    step: float = 1
    control: Literal["slider", "seed", "counter"] = "slider"
    """A seed has a button for the next sample; a counter has buttons to step and to play."""
    above: str | None = None
    """A parameter that stays at least one step below this one. Either pushes the other."""
    cleared_by: tuple[str, ...] = ()
    """Moving any of these parameters sends this one back to `low`."""
    folded: bool = False
    only_for: tuple[str, str] | None = None
    """A choice and one of its options: the control is shown only while that one is chosen."""

    def read(self, given: object, values: Values) -> tuple[float, str | None]:
        """The allowed value nearest to `given`, and what was wrong with it, if anything."""
        high = values[self.high] if isinstance(self.high, str) else self.high
        if isinstance(high, str):
            high = len(PointList.coordinates(high))
        try:
            number = float(str(given))
        except ValueError:
            number = math.nan
        if math.isnan(number):
            return min(self.default, high), "is not a number"
        steps = round((min(max(number, self.low), high) - self.low) / self.step)
        value = round(self.low + steps * self.step, 10)
        if not self.low <= number <= high:
            return value, f"is outside {self.low} to {high}"
        return value, None if abs(value - number) < 1e-9 else f"is not in steps of {self.step}"


class Choice(NamedTuple):
    """One of a few named options, each with its label."""

    name: str
    label: str
    default: str
    options: dict[str, str]
    control: Literal["select"] = "select"
    folded: bool = False

    def read(self, given: object, values: Values) -> tuple[str, str | None]:
        option = str(given).lower()
        if option in self.options:
            return option, None
        return self.default, f"is not one of {', '.join(self.options)}"


class Switch(NamedTuple):
    """On or off: 1 or 0 in a link."""

    name: str
    label: str
    default: bool
    control: Literal["checkbox"] = "checkbox"
    folded: bool = False

    def read(self, given: object, values: Values) -> tuple[bool, str | None]:
        word = str(given).lower()
        if word in ("1", "true", "on", "0", "false", "off"):
            return word in ("1", "true", "on"), None
        return self.default, "is not 1 or 0"


class PointList(NamedTuple):
    """Points that the reader edits in the picture. The label says how.

    The value is the text that goes in a link: the format's version, then each point's x and y in
    hundredths. "v1_10,25_40,-30" is (0.10, 0.25) and (0.40, −0.30).
    """

    name: str
    label: str
    default: str
    x_range: tuple[float, float]
    y_range: tuple[float, float]
    fewest: int
    most: int
    control: Literal["points"] = "points"
    folded: bool = False

    @staticmethod
    def coordinates(value: str) -> list[tuple[float, float]]:
        """The (x, y) of each point in a repaired value."""
        pairs = (point.split(",") for point in value.split("_")[1:])
        return [(int(x) / 100, int(y) / 100) for x, y in pairs]

    def read(self, given: object, values: Values) -> tuple[str, str | None]:
        """Keeps every point that can be read, so that a link cut short still shows the rest."""
        version, *entries = str(given).lower().split("_", self.most + 1)
        if version != "v1":
            return self.default, "is not a list of points such as v1_10,25_40,-30"
        matches = [re.fullmatch(r"(-?\d{1,9}),(-?\d{1,9})", e) for e in entries[: self.most]]
        asked = [(int(match[1]), int(match[2])) for match in matches if match]
        if len(asked) < self.fewest:
            return self.default, f"has fewer than {self.fewest} points"
        kept = [(_hundredths(x, *self.x_range), _hundredths(y, *self.y_range)) for x, y in asked]
        faults = {
            f"more than {self.most} points": len(entries) > self.most,
            "a point that is not two whole numbers": not all(matches),
            "a point outside the axes": kept != asked,
        }
        found = " and ".join(fault for fault, present in faults.items() if present)
        return version + "".join(f"_{x},{y}" for x, y in kept), f"has {found}" if found else None


def _hundredths(asked: int, low: float, high: float) -> int:
    return min(max(asked, round(100 * low)), round(100 * high))


Parameter = Number | Choice | Switch | PointList

SEED = Number("seed", "Seed", 2026, 0, 2**32 - 1, control="seed", folded=True)


def repair(
    parameters: Iterable[Parameter], request: Mapping[str, object]
) -> tuple[Values, list[str]]:
    """Turn any request into valid values, with a note for each thing that had to change.

    Where two parameters push each other, the one that comes later in the request wins.
    """
    values: Values = {}
    notes = []
    # A parameter whose bound names another is read after it.
    ordered = sorted(parameters, key=lambda p: isinstance(p, Number) and isinstance(p.high, str))
    for parameter in ordered:
        name = parameter.name
        values[name], fault = parameter.read(request.get(name, parameter.default), values)
        if fault and name in request:
            notes.append(f"{name} = {_short(request[name])} {fault}; using {_short(values[name])}.")
    for upper in ordered:
        if isinstance(upper, Number) and upper.above and values[upper.name] <= values[upper.above]:
            asked = [name for name in request if name in (upper.name, upper.above)]
            if asked[-1] == upper.name:
                pushed, values[upper.above] = upper.above, values[upper.name] - upper.step
            else:
                pushed, values[upper.name] = upper.name, values[upper.above] + upper.step
            notes.append(
                f"{upper.above} must be less than {upper.name}; using {pushed} = {values[pushed]}."
            )
    notes += [f"There is no setting “{_short(name)}”." for name in request if name not in values]
    return values, notes


def _short(given: object) -> str:
    text = str(given)
    return text if len(text) <= 24 else text[:24] + "…"
