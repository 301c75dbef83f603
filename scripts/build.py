"""Write the whole site to dist/. Needs only Python and Node."""

import shutil
from pathlib import Path

from toolchain import PROJECT, SITE, install_browser_wheels, install_node_modules, node_tool, run

DIST = PROJECT / "dist"


def build(folder: Path = DIST) -> Path:
    install_node_modules()
    install_browser_wheels("browser")
    shutil.rmtree(folder, ignore_errors=True)
    run(node_tool("node"), SITE / "build" / "index.js", folder)
    return folder


if __name__ == "__main__":
    print(f"Built {build()}")
