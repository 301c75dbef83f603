"""The live Python panel, with the real Pyodide. Installing is in test_live_packages.py."""

import json
import re

import numpy as np
from playwright.sync_api import expect

from browser.axe import violations
from browser.driver import Figure, open_figure
from browser.live_driver import Panel, open_panel
from browsers import Host
from build import DIST

STORED = "neighborlab.code.two-scale"


def test_the_code_follows_the_figure_and_edits_are_kept(page):
    with Host() as host:
        figure = open_figure(page, f"{host.url}two-scale/?code=print(1)#print(1)", "two-scale")
        assert not [path for path, _ in host.sent if re.search("panel|extras|documented", path)]
        assert not any(".live" in sheet.read_text() for sheet in DIST.glob("assets/*.css"))
        panel = Panel(figure).open()
        expect(panel.output).to_contain_text(f"{figure.readout('prediction'):.3f}")
        assert "print(1)" not in panel.code

        figure.set(s2=12)
        expect(panel.editor).to_contain_text("(4, 12)")
        expect(panel.status).to_have_text("The code has changed since this output.")
        panel.press("Run").wait()
        expect(panel.output).to_contain_text(f"{figure.readout('prediction'):.3f}")

        # An edit that is undone was never one.
        panel.type("oops").editor.press("ControlOrMeta+z")
        expect(panel.versions).to_be_hidden()

        panel.type("print('first')")
        figure.set(s2=13)
        assert panel.code == "print('first')"
        panel.versions.select_option(label="Figure’s code")
        assert "(4, 13)" in panel.code
        panel.type("print('second')").press("Delete edit")
        assert "(4, 13)" in panel.code
        panel.press("Undo delete").press("Close Python")
        expect(figure.button("python")).to_be_focused()
        assert panel.open().code == "print('second')"

        # This format is in readers' browsers: later releases must go on reading it.
        edits = {"1": "print('first')", "2": "print('second')"}
        stored = json.loads(page.evaluate("key => localStorage[key]", STORED))
        assert stored == {"version": 1, "shown": 2, "edits": edits}

        # Stored code comes back, and doesn't run by itself.
        other = page.context.new_page()
        other.goto(f"{host.url}embed/two-scale/")
        second = Panel(Figure(other, "two-scale").wait()).open()
        assert second.code == "print('second')"
        assert second.status.text_content() == ""
        other.set_viewport_size({"width": 320, "height": 420})
        assert violations(other) == []

        # Two tabs change the same edit, and neither change is lost.
        second.type("in one tab")
        panel.type("in the other")
        stored = json.loads(page.evaluate("key => localStorage[key]", STORED))
        assert stored["edits"] == {**edits, "2": "in one tab", "3": "in the other"}


def test_python_is_whole_and_fails_clearly_with_the_server_stopped(new_page):
    page = new_page(service_workers="allow")
    with Host() as host:
        figure = open_figure(page, f"{host.url}two-scale/", "two-scale")
        expect(page.locator(".offline-mark")).to_have_text("Ready for offline use", timeout=90_000)
        page.reload()
        figure.wait()
    panel = Panel(figure).open()
    expect(panel.status).to_have_text("Finished.")

    normal = np.random.default_rng(1).normal()
    for code, expected in {
        "import decimal, sqlite3, statistics\nstatistics.median([1, 5, 9])": "5",
        "'é'.encode('cp1252'), '日'.encode('shift_jis')": r"(b'\xe9', b'\x93\xfa')",
        "import numpy as np\nprint(f'{np.random.default_rng(1).normal():.12f}')": f"{normal:.12f}",
        "import numpy as np\nprint(np.ma.masked_invalid([1, np.nan, 3]).mean())": "2.0",
        "import numpy as np\nprint(np.linalg.solve([[2, 0], [0, 4]], [2, 2]))": "[1.  0.5]",
        "from neighborlab import read_table\nfrom pathlib import Path\n"
        "Path('t.csv').write_text('a;b\\n1,5;2\\n2,5;3')\n"
        "print(read_table('t.csv')['a'])": "[1.5 2.5]",
        "import asyncio\nawait asyncio.sleep(0, 'awaited')": "'awaited'",
        "import pickle\nclass A: x = 7\npickle.loads(pickle.dumps(A())).x": "7",
        "print('A' in globals())": "False",
        "print('<b>σ</b>', end='')": "<b>σ</b>",
        "import io, sys\nsys.stdout = io.StringIO()\nexit()": "",
        "print('back')": "back",
    }.items():
        assert panel.run(code).removesuffix("\n") == expected
        assert panel.status.text_content() == "Finished."

    # These modules are in the lessons' core too, there without their docstrings.
    helped = panel.run("import json, numpy\nhelp(numpy.mean)\nhelp(json.dumps)")
    assert "Compute the arithmetic mean" in helped
    assert "Serialize ``obj``" in helped

    failed = panel.run("def f():\n    return 1 / 0\n\nprint('before')\nf()")
    assert failed.startswith("before\nTraceback")
    assert re.findall('File "(.*)", line (.)', failed) == [("<your code>", n) for n in "52"]
    assert "return 1 / 0" in failed
    assert panel.status.text_content() == "Ended with ZeroDivisionError."
    assert panel.run("print('never')\nx = (").startswith('  File "<your code>", line 2\n')
    assert "EOFError: There is no keyboard input here" in panel.run("input('Name? ')")
    assert 'await micropip.install("scikit-learn")' in panel.run("import sklearn")

    # Endless printing leaves a bounded output, whose end keeps moving until Stop.
    panel.start("import itertools\nfor i in itertools.count(): print(i)")
    gap = panel.output.get_by_text("characters are left out")
    expect(gap).not_to_have_text(gap.text_content())
    before = figure.readout("prediction")
    assert figure.set(s2=12).readout("prediction") != before
    panel.press("Stop")
    expect(panel.status).to_have_text("Stopped.")
    assert panel.output.text_content().startswith("0\n1\n2\n")
    assert len(panel.output.text_content()) < 20_000

    flood = panel.run("print('x' * 10**6)\nraise ValueError('at last')")
    assert len(flood) < 106_000
    assert flood.endswith("ValueError: at last\n")

    panel.start("print('one')\nprint('two')\nwhile True: pass")
    expect(panel.output).to_have_text("one two")
    panel.press("Close Python")
    assert panel.open().status.text_content() == "Stopped."
    assert figure.set(s2=8).readout("prediction") == before


def test_access_and_a_failed_download(page):
    with Host() as host:
        host.refused.append("documented")
        panel = open_panel(page, f"{host.url}two-scale/")
        expect(panel.status).to_contain_text("Python could not load: the server answered 503")
        host.refused.clear()
        panel.figure.button("python").press("Enter")
        expect(panel.element).to_be_hidden()

        # By keyboard alone: open, go through the editor, and come out on its other side.
        page.keyboard.press("Enter")
        expect(panel.element.get_by_role("button", name="Run")).to_be_focused()
        expect(panel.status).to_have_text("Finished.")
        for _ in range(3):
            page.keyboard.press("Tab")
        expect(panel.editor).to_be_focused()
        page.keyboard.press("Tab")
        expect(panel.output).to_be_focused()

        panel.run("# Every color\nprint('a', 1, True)\nimport nothing")
        assert violations(page) == []


def test_in_a_narrow_sandboxed_frame(page, site, tmp_path):
    frames = "".join(
        f'<iframe sandbox="allow-scripts" width="320" height="420" '
        f'src="{site}embed/two-scale/{query}" style="margin-bottom: 200vh"></iframe>'
        for query in ("", "?hide=python")
    )
    (tmp_path / "index.html").write_text(frames)
    with Host(tmp_path, rules=[]) as course:
        page.goto(course.url)
        shown, hidden = (Figure(page.frame_locator("iframe").nth(i), "two-scale") for i in (0, 1))
        panel = Panel(shown.wait()).open()
        expect(panel.output).to_contain_text(f"{shown.readout('prediction'):.3f}")
        assert panel.run("6 * 7") == "42\n"
        expect(panel.element).to_contain_text("Edits can’t be saved here")
        assert panel.element.evaluate(
            "e => [e.offsetWidth, e.offsetHeight, e.scrollWidth, e.scrollHeight]"
        ) == [320, 420, 320, 420]
        panel.press("Close Python")
        shown.set(s2=12)
        assert panel.open().code == "6 * 7"

        expect(hidden.button("python")).to_be_hidden()
        expect(hidden.button("reset")).to_be_visible()
        expect(hidden.element.locator(".notice")).to_have_count(0)


def test_the_editors_licenses_are_shipped():
    licenses = (DIST / "licenses.txt").read_text(encoding="utf-8")
    for name in ("@codemirror/view", "@lezer/python", "micropip"):
        assert re.search(f"^{name}.*\n=+\n\n(MIT License|Mozilla Public)", licenses, re.MULTILINE)
