"""`neighborlab serve`."""

import argparse

from neighborlab.cli import Subparsers
from neighborlab.hosting import find_site


def register(subparsers: Subparsers) -> None:
    summary = "serve the lessons and the lab on this machine, with no network"
    parser = subparsers.add_parser("serve", help=summary, description=summary.capitalize() + ".")
    parser.add_argument("--port", type=int, help="default: 8000, or a free one if that is busy")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    from neighborlab.hosting.server import serve  # http.server would slow every other command.

    serve(*find_site(), arguments.port)
