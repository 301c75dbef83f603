"""Serving and copying the built site that an installed package carries."""

from pathlib import Path
from typing import NamedTuple


class BuiltSite(NamedTuple):
    folder: Path
    netlify_toml: Path


def find_site() -> BuiltSite:
    """The wheel's own copy or, in a checkout, dist/."""
    here = Path(__file__).resolve().parent
    checkout = here.parents[2]
    for site in (
        BuiltSite(here / "site", here / "netlify.toml"),
        BuiltSite(checkout / "dist", checkout / "netlify.toml"),
    ):
        if (site.folder / "sw.js").is_file():
            return site
    raise FileNotFoundError("The site is not built. In the checkout, run python3 scripts/build.py.")
