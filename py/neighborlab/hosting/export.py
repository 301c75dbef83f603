"""Write the site into a folder that may hold other things, or an earlier export."""

import hashlib
import json
from pathlib import Path

RECORD = "neighborlab-export.json"
"""The digest of each file exported, by which a later export knows what it may replace."""


def read_site(folder: Path) -> dict[str, bytes]:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def export(files: dict[str, bytes], destination: Path) -> None:
    """Write all of `files`, or refuse before writing any. Nothing is ever deleted."""
    record = _read_record(destination / RECORD)
    in_the_way = sorted(
        {str(path) for name in files if (path := _obstacle(destination, name, files, record))}
    )
    if in_the_way:
        more = f" and {len(in_the_way) - 1} more" if len(in_the_way) > 1 else ""
        raise ValueError(
            f"Nothing was written: the export would replace {in_the_way[0]}{more}. "
            "Move what is in the way, or choose another folder."
        )
    # Pages go in after the files that they name, and the service worker last, so that a folder
    # which is being served works throughout.
    for name in sorted(files, key=lambda name: (name == "sw.js", name.endswith(".html"))):
        (destination / name).parent.mkdir(parents=True, exist_ok=True)
        (destination / name).write_bytes(files[name])
    record |= {name: _digest(content) for name, content in files.items()}
    (destination / RECORD).write_text(json.dumps({"version": 1, "files": record}, indent=1))


def _obstacle(
    destination: Path, name: str, files: dict[str, bytes], record: dict[str, str]
) -> Path | None:
    path = destination / name
    if path.is_file():
        return (
            None if _digest(path.read_bytes()) in (record.get(name), _digest(files[name])) else path
        )
    if path.exists() or path.is_symlink():
        return path
    return next((folder for folder in path.parents if folder.is_file()), None)


def _read_record(path: Path) -> dict[str, str]:
    if not path.exists():
        return {}
    try:
        return dict(json.loads(path.read_bytes())["files"])
    except (ValueError, KeyError, TypeError):
        raise ValueError(f"Nothing was written: {path} is not the record of an export.") from None


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
