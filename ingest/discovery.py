"""Finding releases under the raw folders by their marker files."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath

from robopref.errors import RoboprefError

from .archives import unpack_if
from .catalog import SOURCES, STUDY, Release

DEEPEST = 8
DEEPEST_ZIP = 4
_SIGNS = {sign: source for source in SOURCES.values() for sign in (source.marker, *source.signs)}
_NAMES = {PurePosixPath(sign).name for sign in _SIGNS}
_SKIPPED = {"__MACOSX", ".git", ".venv", ".ipynb_checkpoints", ".no_exist", "site-packages"}


def is_clutter(name: str) -> bool:
    """Whether a file or folder is an archiver's, a tool's or our own, and so never data."""
    return name in _SKIPPED or name.startswith(("._", ".robopref-"))


def search_releases(raw: Sequence[Path], unpack_to: Path) -> list[Release]:
    """Every release under the folders, once each. Zips that hold one go to `unpack_to`."""
    found: dict[tuple[str, Path], Release] = {}
    for folder in raw:
        for release in _search(folder.absolute(), str(folder), unpack_to, zips=0):
            found.setdefault((release.source, release.root.resolve()), release)
    return sorted(found.values(), key=lambda r: (list(SOURCES).index(r.source), r.origin))


def find_releases(raw: Sequence[Path], unpack_to: Path) -> list[Release]:
    """As `search_releases`, where a lost marker or a second copy is an error."""
    releases = search_releases(raw, unpack_to)
    for release in releases:
        marker = SOURCES[release.source].marker
        if not os.path.lexists(release.root / marker):
            raise RoboprefError(
                f"{release.source}: {marker} is missing from {release.origin}.\n"
                "Copy or download the whole release again."
            )
    for source in SOURCES:
        if source != STUDY:
            refuse_copies(source, [release for release in releases if release.source == source])
    return releases


def require_releases(raw: Sequence[Path], unpack_to: Path) -> list[Release]:
    """As `find_releases`, where a misspelt folder or finding nothing is an error."""
    missing = [str(folder) for folder in raw if not folder.exists()]
    releases = [] if missing else find_releases(raw, unpack_to)
    if not releases:
        places = ", ".join(missing or map(str, raw))
        cause = "no such folder" if missing else "no dataset found"
        raise RoboprefError(
            f"{places}: {cause}. Name the folder of your releases with --raw or ROBOPREF_RAW,\n"
            "download them with `robopref fetch`, or invent some with `robopref sample DIR`."
        )
    return releases


def refuse_copies(dataset: str, copies: Sequence[Release]) -> None:
    if len(copies) > 1:
        places = "".join(f"\n  {copy.origin}" for copy in copies)
        raise RoboprefError(
            f"{dataset}: found {len(copies)} copies:{places}\nKeep one under the raw folders."
        )


def _search(start: Path, origin: str, unpack_to: Path, zips: int) -> Iterator[Release]:
    for path in _files(start):
        place = os.path.normpath(Path(origin, path.relative_to(start)))
        if path.suffix.lower() == ".zip":
            if zips == DEEPEST_ZIP:
                raise RoboprefError(f"{place}: zips nested over {zips} deep. Unpack it yourself.")
            if folder := unpack_if(path, place, unpack_to, _may_be_release):
                yield from _search(folder, place, unpack_to, zips + 1)
            continue
        for sign, source in _SIGNS.items():
            parts = PurePosixPath(sign).parts
            if path.parts[-len(parts) :] == parts:
                root = path.parents[len(parts) - 1]
                if len(root.parts) - len(start.parts) <= DEEPEST:
                    yield Release(
                        source.id, root, os.path.normpath(Path(place, *[".."] * len(parts)))
                    )


def _may_be_release(name: str) -> bool:
    return name in _NAMES or name.lower().endswith(".zip")


def _files(start: Path) -> Iterator[Path]:
    if start.is_file() and _may_be_release(start.name):
        yield start
    if not start.is_dir():
        return
    visited = set()
    for folder, subfolders, names in os.walk(start, followlinks=True, onerror=_unreadable):
        here = Path(folder)
        if here.resolve() in visited:
            subfolders.clear()
            continue
        visited.add(here.resolve())
        # A marker may lie one folder below its release.
        too_deep = len(here.parts) - len(start.parts) > DEEPEST
        subfolders[:] = [] if too_deep else sorted(s for s in subfolders if not is_clutter(s))
        yield from (here / n for n in sorted(names) if _may_be_release(n) and not is_clutter(n))


def _unreadable(error: OSError) -> None:
    raise RoboprefError(
        f"{error.filename}: {error.strerror}. Make it readable, or move it out of the raw folders."
    )
