"""Install what the site needs, build it, and serve it on this machine."""

import argparse
import runpy
import sys

from build import build
from toolchain import PROJECT

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, help="default: 8000, or a free one if that is busy")
    port = parser.parse_args().port
    # Loaded by path: importing the package would need NumPy.
    serve = runpy.run_path(str(PROJECT / "py/neighborlab/hosting/server.py"))["serve"]
    try:
        serve(build(), PROJECT / "netlify.toml", port)
    except (OSError, ValueError) as error:
        sys.exit(str(error))
