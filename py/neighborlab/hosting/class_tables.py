"""Add a class's own tables to the site's files, as examples in the lab."""

import hashlib
import json
import re
import unicodedata
from contextlib import suppress
from pathlib import Path

from neighborlab.tables import AmbiguousTableError, read_table
from neighborlab.tables.reader import read_bytes

FOLDER = "lab/tables/"
INDEX = "lab/class-tables.json"
_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods")
_OFFLINE = re.compile(rb"const OFFLINE = (.*);\n")


def published_name(path: Path) -> str:
    """A name that needs no escaping in an address, and that no host takes for a page or script."""
    plain = unicodedata.normalize("NFKD", path.stem).encode("ascii", "ignore").decode()
    stem = "-".join(re.findall(r"[a-z0-9]+", plain.lower()))
    suffix = path.suffix.lower()
    return (stem or _revision(path.stem.encode())) + (suffix if suffix in _SUFFIXES else ".txt")


def with_class_tables(
    site: dict[str, bytes], paths: list[Path], destination: Path
) -> dict[str, bytes]:
    """The site with these tables and those of earlier exports, whose links must still work."""
    titles = _earlier_titles(destination)
    added = {FOLDER + name: (destination / FOLDER / name).read_bytes() for name in titles}
    names = [published_name(path) for path in paths]
    for path, name in zip(paths, names, strict=True):
        if FOLDER + name in site or names.count(name) > 1:
            raise ValueError(f"The lab has another table called {name}. Rename {path}.")
        added[FOLDER + name], titles[name] = _checked(path), path.stem
    if not added:
        return site
    added[INDEX] = json.dumps([{"file": name, "title": titles[name]} for name in titles]).encode()
    return site | added | {"sw.js": _also_caching(site["sw.js"], added)}


def _earlier_titles(destination: Path) -> dict[str, str]:
    """A table that its owner has deleted from the folder drops off the list."""
    try:
        listed = {
            each["file"]: each["title"] for each in json.loads((destination / INDEX).read_bytes())
        }
        present = {path.name for path in (destination / FOLDER).iterdir()}
    except (OSError, ValueError, KeyError, TypeError):
        return {}  # If something else stands there, the export refuses to replace it.
    return {name: title for name, title in listed.items() if name in present}


def _checked(path: Path) -> bytes:
    content = read_bytes(path)
    try:
        with suppress(AmbiguousTableError):  # The lab asks its reader.
            read_table(content)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
    return content


def _also_caching(worker: bytes, files: dict[str, bytes]) -> bytes:
    """The service worker, whose first line lists what to keep for offline use."""
    line = _OFFLINE.match(worker)
    assert line
    offline = json.loads(line[1])
    offline["files"] = [each for each in offline["files"] if each["url"] not in files]
    offline["files"] += [{"url": url, "revision": _revision(files[url])} for url in files]
    return worker[: line.start(1)] + json.dumps(offline).encode() + worker[line.end(1) :]


def _revision(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]
