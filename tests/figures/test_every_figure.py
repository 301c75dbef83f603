import math
import re
from urllib.parse import parse_qsl

import numpy as np
import pytest

from catalog import FIGURES, FIGURES_OF, TEXT, corners, render
from neighborlab import figures
from neighborlab.browser.wire import encode
from neighborlab.figures.parameters import repair


def arrays_in(value):
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple):
        return [array for item in value for array in arrays_in(item)]
    return [np.asarray(value)] if isinstance(value, float | np.ndarray) else []


@pytest.mark.parametrize("name", FIGURES)
def test_corners_show_finite_numbers_or_say_why_not(name):
    declared = {readout.name for readout in figures.load(name).readouts}
    for corner in corners(name, most=16):
        frame = render(name, **corner)
        assert set(frame["readouts"]) == declared
        assert len({len(column) for column in frame["table"].values()}) == 1
        assert not re.search(r"\b(nan|inf)\b", frame["description"]), corner
        assert not any(
            a.dtype.kind == "f" and np.isinf(a).any() for a in arrays_in(frame["picture"])
        )
        if not all(map(math.isfinite, frame["readouts"].values())):
            assert re.search(r"\b(no|too few|needs?)\b", frame["description"], re.I), corner


@pytest.mark.parametrize("name", FIGURES)
def test_a_frame_depends_on_its_values_alone(name):
    first = encode(render(name))
    render(name, **corners(name, most=2)[0])
    assert encode(render(name)) == first


@pytest.mark.parametrize("name", FIGURES)
def test_the_code_reproduces_the_readouts(name, capsys):
    compared = 0
    for asked in [{}, *corners(name, most=3)[:2]]:
        frame, variables = render(name, **asked), {}
        exec(frame["code"], variables)
        for readout, value in frame["readouts"].items():
            if (variable := readout.replace("-", "_")) in variables:
                assert variables[variable] == pytest.approx(value, abs=1e-9, nan_ok=True), asked
                compared += 1
    assert compared
    assert capsys.readouterr().out


@pytest.mark.parametrize("page", TEXT)
def test_preset_links_need_no_repair(page):
    for target, query in re.findall(r"\]\((?:\.\.?/([\w-]+)/)?\?([^)#]*)", TEXT[page]):
        names, requests = FIGURES_OF[target or page], {}
        for key, value in parse_qsl(query):
            figure, _, parameter = key.rpartition(".")
            if names and not key.startswith("exercise"):
                assert not figure or figure in names, query
                requests.setdefault(figure or names[0], {})[parameter] = value
        for name, asked in requests.items():
            assert repair(figures.load(name).parameters, asked)[1] == [], query
