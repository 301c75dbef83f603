"""`neighborlab export`."""

import argparse
from pathlib import Path

from neighborlab.cli import Subparsers
from neighborlab.hosting import find_site
from neighborlab.hosting.export import export, read_site


def register(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser(
        "export",
        help="write the site into a folder, for your own host",
        description="Write the site into a folder, for any static host. An earlier export there is "
        "brought up to date. Other files are never replaced or deleted.",
    )
    parser.add_argument("folder", metavar="DIR", type=Path, help="made if it doesn't exist")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    export(read_site(find_site().folder), arguments.folder)
    print(f"Wrote the site to {arguments.folder}")
