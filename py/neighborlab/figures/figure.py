"""What a figure is: declared parameters and readouts, and a function from values to a frame."""

from collections.abc import Callable, Generator, Mapping
from typing import Literal, NamedTuple

from neighborlab.figures.parameters import Parameter

Role = Literal["data", "neighbor", "estimate", "sampled", "truth", "negative"]


class Readout(NamedTuple):
    name: str
    label: str
    digits: int = 3
    role: Role | None = None
    """The color of the mark that the number belongs to."""


class Frame(NamedTuple):
    """Everything shown for one set of values. It depends on those values alone."""

    readouts: Mapping[str, float]
    picture: Mapping[str, object]
    """Plain values and arrays for the view of the same name in site/src/views."""
    description: str
    """The picture in words."""
    table: Mapping[str, object]
    """The picture's data as columns of equal length, by heading."""
    sample: Mapping[str, object]
    """The training sample's columns, for saving."""
    code: str
    """Library code that leaves the readouts' values in variables of the same names."""


class Interim(NamedTuple):
    """Progress with something to show: the frame for `values` on the way to those asked for."""

    done: float
    values: Mapping[str, object]
    frame: Frame


class Figure(NamedTuple):
    title: str
    parameters: tuple[Parameter, ...]
    readouts: tuple[Readout, ...]
    frame: Callable[..., Frame | Generator[float | Interim, None, Frame]]
    """Takes each parameter by keyword. A slow one yields the fraction done, or an `Interim`."""
