"""The `neighborlab` command. Each subcommand is a module with `register(subparsers)`.

`register` adds a parser and names the function that does the work: `set_defaults(run=run)`.
"""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn, TypeAlias

from neighborlab.tables.table import printable

Subparsers: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"

_COMMANDS: tuple[str, ...] = (
    "compare",
    "predict",
    "serve",
    "export",
)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see {self.prog} --help)\n")


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status. Bad input is one line on standard error."""
    parser: argparse.ArgumentParser = _Parser(
        prog="neighborlab", description="Nearest-neighbor regression, to learn and to use."
    )
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name in _COMMANDS:
        import_module(f"neighborlab.cli.{name}").register(subparsers)
    arguments = parser.parse_args(argv)
    try:
        arguments.run(arguments)
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader, such as `head`, has all it wants. Keep Python's last flush quiet too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except KeyboardInterrupt:
        return 130
    except (ValueError, OSError) as error:
        print(f"neighborlab: {printable(_explain(error), 1000)}", file=sys.stderr)
        return 1
    return 0


def _explain(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}."
    return " ".join(str(error).split())
