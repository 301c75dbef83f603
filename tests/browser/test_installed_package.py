import os
import re
import subprocess
import sys
from zipfile import ZipFile

from browser.driver import open_figure
from browsers import Host
from toolchain import PROJECT


def pip(*arguments, **options):
    command = [sys.executable, "-m", "pip", *arguments, "--no-deps", "--no-build-isolation"]
    return subprocess.run(command, capture_output=True, text=True, **options)


def test_a_wheel_serves_and_exports_the_site_without_node(tmp_path, page):
    built = pip("wheel", PROJECT, "--wheel-dir", tmp_path)
    assert built.returncode == 0, built.stdout + built.stderr
    (wheel,) = tmp_path.glob("*.whl")
    with ZipFile(wheel) as archive:
        licenses = archive.read("neighborlab/hosting/site/licenses.txt").decode()
    for holder in ("Mozilla Public License", "NumPy Developers", "three.js", "Open Font License"):
        assert holder in licenses
    assert pip("install", wheel, "--target", tmp_path / "installed").returncode == 0

    command = [sys.executable, tmp_path / "installed" / "bin" / "neighborlab"]
    alone = {"cwd": tmp_path, "env": os.environ | {"PATH": "", "PYTHONPATH": "installed"}}
    with subprocess.Popen(
        [*command, "serve", "--port", "0"], stdout=subprocess.PIPE, **alone
    ) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline().decode())[0]
            assert (
                open_figure(page, f"{address}two-scale/?s2=12", "two-scale").readout("a1") == -1 / 8
            )
        finally:
            server.terminate()

    subprocess.run([*command, "export", "www/course/nn"], check=True, **alone)
    with Host(tmp_path / "www", rules=[]) as host:
        figure = open_figure(page, f"{host.url}course/nn/knn/?k=100", "knn")
        assert abs(figure.readout("prediction") - figure.sample()["y"].mean()) < 1e-12
        assert all(path.startswith("/course/nn/") for path, _ in host.sent)


def test_building_without_node_says_so(tmp_path):
    built = pip("wheel", PROJECT, "--wheel-dir", tmp_path, env=os.environ | {"PATH": str(tmp_path)})
    assert built.returncode != 0
    assert "needs Node.js" in built.stdout + built.stderr
