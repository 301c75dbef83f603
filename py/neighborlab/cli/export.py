"""`neighborlab export`."""

import argparse
from pathlib import Path

from neighborlab.cli import Subparsers
from neighborlab.hosting import find_site
from neighborlab.hosting.class_tables import published_name, with_class_tables
from neighborlab.hosting.export import export, read_site


def register(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser(
        "export",
        help="write the site into a folder, for your own host",
        description="Write the site into a folder, for any static host. An earlier export there is "
        "brought up to date. Other files are never replaced or deleted.",
    )
    parser.add_argument("folder", metavar="DIR", type=Path, help="made if it doesn't exist")
    parser.add_argument(
        "--data",
        metavar="FILE",
        type=Path,
        action="append",
        default=[],
        help="publish a table with the site, as an example in the lab; may be repeated",
    )
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    site = with_class_tables(read_site(find_site().folder), arguments.data, arguments.folder)
    export(site, arguments.folder)
    print(f"Wrote the site to {arguments.folder}")
    for path in arguments.data:
        print(f"Under the site's address, lab/?table={published_name(path)} opens {path}")
