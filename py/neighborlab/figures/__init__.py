"""The lessons' figures. The figure `rank-weights` is `FIGURE` in the module `rank_weights`."""

from collections.abc import Generator, Mapping
from importlib import import_module

from neighborlab.figures.figure import Figure, Frame, Interim
from neighborlab.figures.parameters import repair


def load(name: str) -> Figure:
    figure: Figure = import_module(f"{__name__}.{name.replace('-', '_')}").FIGURE
    return figure


def declare(name: str) -> dict[str, object]:
    """What the page needs to build a figure's controls and readouts."""
    figure = load(name)
    return {
        "name": name,
        "title": figure.title,
        "parameters": figure.parameters,
        "readouts": figure.readouts,
    }


def render(
    name: str, request: Mapping[str, object]
) -> Generator[float | Interim, None, dict[str, object]]:
    """Repair a request, and answer with its frame, the values used and notes on the repairs."""
    figure = load(name)
    values, notes = repair(figure.parameters, request)
    frame = figure.frame(**values)
    if not isinstance(frame, Frame):
        frame = yield from frame
    return {**frame._asdict(), "values": values, "notes": notes}
