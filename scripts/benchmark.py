"""Measure Neighborlab beside its alternatives, and print the tables of docs/benchmarks.md."""

import argparse
import os
import sys

from build import build
from toolchain import PROJECT, install_dev_tools, run

PARTS = ("startup", "controls", "live", "library", "lab", "commands")

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; all by default")
    parts = parser.parse_args().parts or PARTS
    if unknown := set(parts) - set(PARTS):
        sys.exit(f"There is no benchmark named {', '.join(sorted(unknown))}.")

    python = install_dev_tools()
    build()
    os.environ["PYTHONPATH"] = os.pathsep.join(str(PROJECT / name) for name in ("py", "scripts"))
    for part in parts:
        # A process each, so that none inherits another's memory or threads.
        run(python, "-m", "benchmarks", part)
