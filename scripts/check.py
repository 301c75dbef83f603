"""Install what the checks need, then run the linters, the type checkers and all tests."""

import argparse

from build import build
from toolchain import SITE, install_dev_tools, install_node_modules, node_tool, run

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other arguments go to pytest.")
    parser.add_argument("--lint", action="store_true", help="stop before building and testing")
    options, for_pytest = parser.parse_known_args()

    python = install_dev_tools()
    install_node_modules()
    run(python, "-m", "ruff", "check")
    run(python, "-m", "ruff", "format", "--check")
    run(python, "-m", "mypy")
    run(node_tool("npm"), "run", "--silent", "check", cwd=SITE)
    if not options.lint:
        build()
        run(python, "-m", "pytest", "--numprocesses=2", "--dist=worksteal", *for_pytest)
