"""Finding releases under the raw folders by their marker files."""

import logging
import os
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path, PurePosixPath

from robopref.errors import RoboprefError
from robopref.output.quoting import plain

from .archives import DAMAGED, unpack_if
from .problems import InputError, refusal
from .sources import BUILT_IN, SOURCES, Release, Source, folded_path
from .values import canonical

DEEPEST = 8
DEEPEST_ZIP = 4
_SIGNS = {sign: source for source in SOURCES.values() for sign in (source.marker, *source.signs)}
_NAMES = {folded_path(PurePosixPath(sign).name) for sign in _SIGNS}
_SKIPPED = {"__MACOSX", ".git", ".venv", ".ipynb_checkpoints", ".no_exist", "site-packages"}
_DATASET_NAME = re.compile("persim|intersocial|roboteq|housekeep|socnav|study")

#: Is told of each thing that looks like ours and is not, and why.
Skip = Callable[[str, str], None]


def is_clutter(name: str) -> bool:
    """Whether a file or folder is an archiver's, a tool's or our own, and so never data."""
    return name in _SKIPPED or name.startswith(("._", ".robopref-"))


def files_of(release: Release, patterns: Sequence[str]) -> list[Path]:
    """The release's files that match, by a name in any case. A dead link among them is refused."""
    paths = {path for pattern in patterns for path in _matches(release.root, pattern)}
    # A `**` does not follow a folder that is a link, and images are often kept elsewhere.
    paths |= {p for link in paths if link.is_symlink() and link.is_dir() for p in link.rglob("*")}
    depth = len(release.root.parts)
    files = sorted(path for path in paths if not any(map(is_clutter, path.parts[depth:])))
    for path in files:
        if _is_dead(path):
            raise _dead_link(path, str(Path(release.origin, *path.parts[depth:])))
    return files


def search_releases(
    raw: Sequence[Path], unpack_to: Path, skip: Skip = lambda *_: None
) -> list[Release]:
    """Every release under the folders, once each. Zips that hold one go to `unpack_to`."""
    found: dict[tuple[str, Path], Release] = {}
    for folder in raw:
        for release in _search(folder.absolute(), str(folder), unpack_to, skip, zips=0):
            found.setdefault((release.source, release.root.resolve()), release)
    return sorted(found.values(), key=lambda r: (list(SOURCES).index(r.source), r.origin))


def find_releases(raw: Sequence[Path], unpack_to: Path) -> list[Release]:
    """As `search_releases`, where a lost marker or a second copy is an error."""
    releases = search_releases(raw, unpack_to, _say_skipped)
    for release in releases:
        marker = SOURCES[release.source].marker
        if not any(_matches(release.root, marker)):
            raise RoboprefError(
                f"{release.source}: {marker} is missing from {release.origin}.\n"
                "Copy or download the whole release again."
            )
    for source in BUILT_IN:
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


def _search(start: Path, origin: str, unpack_to: Path, skip: Skip, zips: int) -> Iterator[Release]:
    for path in _files(start):
        place = os.path.normpath(Path(origin, path.relative_to(start)))
        if _is_dead(path):
            # Directly in a raw folder, a link without an ending stands for a release's folder.
            if _may_be_ours(path) or (path.parent == start and not path.suffix):
                raise _dead_link(path, place)
            skip(place, "it is a link that leads nowhere")
        elif path.suffix.lower() == ".zip":
            if zips == DEEPEST_ZIP:
                raise RoboprefError(f"{place}: zips nested over {zips} deep. Unpack it yourself.")
            if folder := _unpack(path, place, unpack_to, skip):
                yield from _search(folder, place, unpack_to, skip, zips + 1)
        for sign, source in _SIGNS.items():
            depth = len(PurePosixPath(sign).parts)
            if folded_path("/".join(path.parts[-depth:])) != folded_path(sign):
                continue
            root = path.parents[depth - 1]
            if len(root.parts) - len(start.parts) > DEEPEST:
                continue
            if _is_ours(path, source):
                yield Release(source.id, root, os.path.normpath(Path(place, *[".."] * depth)))
            else:
                skip(place, f"it has no `{'` and `'.join(source.keys)}`, so it is another tool's")


def _is_ours(marker: Path, source: Source) -> bool:
    """A marker that cannot be parsed, or has our files beside it, is ours with a mistake in it."""
    if not source.keys or any(_matches(marker.parent, "judgments.*")):
        return True
    from .readers.settings_files import load_yaml

    try:
        content = load_yaml(marker, marker.name) if marker.stat().st_size else None
    except InputError:
        return True
    return isinstance(content, dict) and set(source.keys) <= set(map(str.lower, content))


def _unpack(path: Path, place: str, unpack_to: Path, skip: Skip) -> Path | None:
    try:
        return unpack_if(path, place, unpack_to, _may_be_release)
    except DAMAGED as error:
        from .readers.text import refuse_stand_in

        damage = f"the zip cannot be read ({error})"
        # A zip has its files' names in plain text, before each one and again at its end.
        with path.open("rb") as file:
            ends = file.read(1 << 20)
            file.seek(max(0, path.stat().st_size - (1 << 20)))
            ends = (ends + file.read()).lower()
        if _may_be_ours(path) or any(sign.lower().encode() in ends for sign in _SIGNS):
            refuse_stand_in(path, place)
            fix = "Download it again, or unpack it yourself."
            raise refusal(place, None, damage, fix) from None
        skip(place, f"{damage}, and is not named like a dataset")
        return None


def _may_be_ours(path: Path) -> bool:
    return folded_path(path.name) in _NAMES or bool(_DATASET_NAME.search(canonical(path.name)))


def _may_be_release(name: str) -> bool:
    return folded_path(name) in _NAMES or name.lower().endswith(".zip")


def _matches(root: Path, pattern: str) -> Iterator[Path]:
    folder, slash, name = folded_path(pattern).rpartition("/")
    for spelled in {name, re.sub(r"\.yml$", ".yaml", name)}:
        any_case = "".join(f"[{c}{c.upper()}]" if c.isalpha() else c for c in spelled)
        yield from root.glob(folder + slash + any_case)


def _is_dead(path: Path) -> bool:
    # `Path.exists` would raise for a link into a folder that is closed to us.
    return path.is_symlink() and not os.path.exists(path)  # noqa: PTH110


def _dead_link(path: Path, place: str) -> InputError:
    cause = f"this is a link to {os.path.realpath(path)}, which is not there"
    return refusal(place, None, cause, "Mend the link, or remove it.")


def _say_skipped(place: str, reason: str) -> None:
    logging.getLogger(__name__).warning(plain(f"{place} was skipped: {reason}."))


def _files(start: Path) -> Iterator[Path]:
    """The files that may mark or hold a release, and the links that lead nowhere."""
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
        for name in sorted(name for name in names if not is_clutter(name)):
            if _may_be_release(name) or _is_dead(here / name):
                yield here / name


def _unreadable(error: OSError) -> None:
    raise RoboprefError(
        f"{error.filename}: {error.strerror}. Make it readable, or move it out of the raw folders."
    )
