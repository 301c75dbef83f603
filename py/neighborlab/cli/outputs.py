"""Where a command's results, remarks and progress go."""

import argparse
import os
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TypeVar

from neighborlab.lab import Steps, finish
from neighborlab.tables.table import printable

T = TypeVar("T")

_BAR = 24
# Replacing what /dev/stdout leads to would lose what `>>` meant to keep.
_STANDARD_OUTPUT = (None, "-", "/dev/stdout")


def add_output_arguments(parser: argparse.ArgumentParser, meaning: str) -> None:
    parser.add_argument("-o", "--output", metavar="FILE", help=meaning)
    parser.add_argument(
        "-q", "--quiet", action="store_true", help="no progress or remarks on standard error"
    )


def check_output(output: str | None, inputs: Iterable[str]) -> None:
    """Refuse, before any work is done, an output that can't be written or that is an input."""
    if output in _STANDARD_OUTPUT:
        return
    path = Path(str(output))
    if path.is_dir() or str(output).endswith(("/", os.sep)):
        raise ValueError(f"{output or path} is a folder. Name a file for --output.")
    if path.suffix.lower() in (".xlsx", ".xls", ".ods"):
        raise ValueError(f"{output} names a workbook, but the result is text. End it in .csv.")
    if not path.absolute().parent.is_dir():
        raise ValueError(f"There is no folder {path.parent} to write {path.name} in.")
    for file in inputs if path.is_file() else ():
        read = os.fstat(sys.stdin.fileno()) if file == "-" else Path(file).stat()
        if os.path.samestat(read, path.stat()):
            raise ValueError(f"{output} is an input. Name another file for --output.")


def write(text: str, output: str | None) -> None:
    """Write UTF-8 to standard output, or to a file that appears whole or not at all."""
    if output in _STANDARD_OUTPUT:
        if sys.stdout.isatty():
            text = "\n".join(printable(line, len(line)) for line in text.split("\n"))
        sys.stdout.buffer.write(text.encode())
        sys.stdout.flush()
        return
    path = Path(str(output))
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(text.encode())  # A pipe or a device must not be replaced.
        else:
            _replace(path.resolve(), text.encode())
    except OSError as error:
        raise type(error)(error.errno, error.strerror, output) from None


def _replace(path: Path, content: bytes) -> None:
    draft = path.with_name(f".neighborlab-{os.urandom(6).hex()}")
    try:
        with draft.open("xb") as file:
            if path.exists():
                shutil.copymode(path, draft)
            file.write(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def remark(sentences: Iterable[str], quiet: bool) -> None:
    for sentence in () if quiet else sentences:
        print(printable(sentence, 2000), file=sys.stderr)


def with_progress(label: str, steps: Steps[T], quiet: bool) -> T:
    """Run steps to their end, with a bar if standard error is a terminal."""
    if quiet or not sys.stderr.isatty():
        return finish(steps)

    def draw(line: str) -> None:
        print(f"\r{line:{len(label) + _BAR + 8}}\r", end="", file=sys.stderr, flush=True)

    try:
        return finish(
            steps, lambda done: draw(f"{label} [{'#' * int(done * _BAR):{_BAR}}] {done:4.0%}")
        )
    finally:
        draw("")
