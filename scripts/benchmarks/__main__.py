"""Print one part's table. scripts/benchmark.py prepares for this and runs it."""

import sys
from importlib import import_module

from benchmarks.report import print_table

print(f"\n{sys.argv[1]}\n")
print_table(import_module(f"benchmarks.{sys.argv[1]}").measure())
