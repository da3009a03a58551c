"""The releases at hand with the hashes of their files: all that a build depends on outside."""

import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from robopref.output.digests import hash_files

from .discovery import files_of, require_releases
from .sources import FETCH_RECORD, SOURCES, STUDY, SYNTHETIC_MARKER, Release
from .survey.file_patterns import named_exports

SETTINGS_FILE = "columns.yml"
T = TypeVar("T")


def take_inventory(raw: Sequence[Path], unpack_to: Path) -> list[Release]:
    return [_with_hashes(release) for release in require_releases(raw, unpack_to)]


def fetched(folder: Path, key: str, kind: type[T]) -> T | None:
    """What `robopref fetch` noted there. None for a copy that the user made or brought."""
    try:
        value = json.loads((folder / FETCH_RECORD).read_bytes())[key]
    except (OSError, ValueError, KeyError, TypeError):
        return None
    return value if isinstance(value, kind) else None


def _with_hashes(release: Release) -> Release:
    root = release.root
    patterns = (
        *SOURCES[release.source].reads,
        SETTINGS_FILE,
        f"*/{SETTINGS_FILE}",
        SYNTHETIC_MARKER,
    )
    files = files_of(release, patterns)
    if release.source == STUDY:
        for description in files_of(release, [SOURCES[STUDY].marker]):
            files += named_exports(description)
    # Housekeep's release lies three folders inside what is fetched.
    home = next((f for f in (root, *root.parents[:3]) if (f / FETCH_RECORD).is_file()), root)
    return replace(release, hashes=hash_files(root, files), revision=fetched(home, "revision", str))
