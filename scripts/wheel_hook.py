"""Hatch's build hook: puts the built site into the wheel. An editable install uses dist/."""

import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SiteHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        sys.path.insert(0, str(Path(self.root, "scripts")))
        from build import build

        # Not dist/, where packaging tools put their own output.
        self.folder = tempfile.TemporaryDirectory()
        build_data["force_include"] |= {
            str(build(Path(self.folder.name, "site"))): "neighborlab/hosting/site",
            "netlify.toml": "neighborlab/hosting/netlify.toml",
        }
