"""The manual's examples run, its links lead somewhere, and its tables match the declarations."""

import doctest
import pkgutil
import re
import shlex
from importlib import import_module

import pandas as pd
import pytest

import neighborlab
from catalog import FIGURES
from neighborlab import figures
from neighborlab.cli import main
from neighborlab.figures.parameters import Choice, Number, Switch
from toolchain import PROJECT, SITE

PAGES = [
    PROJECT / "README.md",
    *sorted(PROJECT.glob("docs/*.md")),
    PROJECT / "site/lessons/index.md",
]
TEXT = {path.relative_to(PROJECT).as_posix(): path.read_text(encoding="utf-8") for path in PAGES}
EXAMPLES = {
    page: re.findall(r"^```python\n(.*?)^```", text, re.M | re.S) for page, text in TEXT.items()
}


@pytest.mark.parametrize("page", [page for page in EXAMPLES if EXAMPLES[page]])
def test_python_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    variables = {}
    for example in EXAMPLES[page]:
        if example.startswith(">>>"):
            session = doctest.DocTestParser().get_doctest(example, variables, page, page, 0)
            assert doctest.DocTestRunner().run(session, clear_globs=False).failed == 0
            variables = session.globs
        else:
            exec(example, variables)


def test_shell_examples_print_what_they_show(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    cars = pd.read_json(SITE / "node_modules/vega-datasets/data/cars.json")
    cars.to_csv("cars.csv", index=False)
    cars.head().to_csv("new.csv", index=False)
    sessions = re.findall(
        r"^```console\n\$ neighborlab (.*?)\n(.*?)^```", "".join(TEXT.values()), re.M | re.S
    )
    for command, shown in sessions:
        assert main(shlex.split(command)) == 0
        assert capsys.readouterr().out == shown
    assert len(pd.read_csv("predicted.csv")["prediction"].dropna()) == 5


def test_docstring_examples_give_what_they_show():
    names = [module.name for module in pkgutil.walk_packages(neighborlab.__path__, "neighborlab.")]
    # These two run on import, or only in the browser.
    names = [name for name in names if not name.startswith(("neighborlab.__", "neighborlab.live"))]
    results = [doctest.testmod(import_module(name)) for name in ["neighborlab", *names]]
    assert sum(result.failed for result in results) == 0
    assert sum(result.attempted for result in results) > 20


@pytest.mark.parametrize("page", [page for page in TEXT if not page.startswith("site/")])
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", TEXT[page]):
        path = (PROJECT / page).parent / target if target else PROJECT / page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.M)
            slugs = [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]
            assert anchor in slugs


def parameter_row(parameter):
    default = f"`{parameter.default}`"
    if isinstance(parameter, Number):
        high = (
            f"`{parameter.high}`" if isinstance(parameter.high, str) else f"{parameter.high:.10g}"
        )
        values = f"{parameter.low:g} to {high}"
        values += f", by {parameter.step:g}" if parameter.step != 1 else ""
        values += f", above `{parameter.above}`" if parameter.above else ""
    elif isinstance(parameter, Choice):
        values = ", ".join(f"`{option}`" for option in parameter.options)
    elif isinstance(parameter, Switch):
        values, default = "`0`, `1`", f"`{parameter.default:d}`"
    else:
        values, default = "[a list of points](#edited-points)", "a preset sample"
    return f"| `{parameter.name}` | {parameter.label} | {values} | {default} |"


def section(name):
    figure = figures.load(name)
    readouts = ", ".join(f"`{readout.name}`" for readout in figure.readouts)
    heading = [f"### `{name}`", "", f"{figure.title}. Readouts: {readouts}.", ""]
    columns = ["| Parameter | Control | Values | Default |", "|---|---|---|---|"]
    return "\n".join([*heading, *columns, *map(parameter_row, figure.parameters), ""])


@pytest.mark.parametrize("name", FIGURES)
def test_each_figure_is_listed_as_it_is_declared(name):
    if section(name) not in TEXT["docs/figures.md"]:
        pytest.fail(f"docs/figures.md needs:\n\n{section(name)}", pytrace=False)
