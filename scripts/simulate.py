"""Rerun the paper's Setting 1 and the coverage study, and print the tables of docs/methods.md."""

import argparse
import sys
from importlib import import_module

from toolchain import PROJECT

REPLICATES = {"accuracy": 500, "coverage": 100}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("study", nargs="?", choices=REPLICATES, help="default: both")
    parser.add_argument("--replicates", type=int, help=f"samples a design; default: {REPLICATES}")
    parser.add_argument("--seed", type=int, default=2026)
    options = parser.parse_args()
    if options.replicates is not None and options.replicates < 2:
        parser.error("a Monte Carlo error needs at least 2 replicates")

    sys.path.insert(0, str(PROJECT / "py"))
    for study in [options.study] if options.study else REPLICATES:
        replicates = options.replicates or REPLICATES[study]
        print(f"\n{study.capitalize()}: means of {replicates} samples ± their standard errors\n")
        import_module(f"simulation.{study}").report(replicates, options.seed)
