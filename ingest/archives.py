"""Unpacking zips, within limits."""

import hashlib
import lzma
import shutil
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path, PurePosixPath, PureWindowsPath

from robopref.output.digests import sha256

from .problems import refusal, shown

MOST_TIMES = 200
MOST_BYTES = 1 << 30
#: What reading a damaged zip may raise.
DAMAGED = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError)


def climbs_out(path: str) -> bool:
    """Whether a relative path from a file leaves the folder that it is relative to."""
    windows = PureWindowsPath(path)
    if windows.drive or windows.root:
        return True
    depth = 0
    for part in windows.parts:
        depth += -1 if part == ".." else 1
        if depth < 0:
            return True
    return False


def check_unpacked(name: str, unpacked: int, packed: int) -> None:
    if unpacked > MOST_BYTES and unpacked > MOST_TIMES * packed:
        cause = f"it unpacks to {unpacked:,} bytes, past the limit of 200 times its size and 1 GiB"
        raise refusal(name, None, cause, "If you trust it, unpack it yourself.")


def unpack_if(path: Path, name: str, into: Path, wanted: Callable[[str], bool]) -> Path | None:
    """The folder that the zip is unpacked in, or None when no file in it is `wanted`."""
    with zipfile.ZipFile(path) as archive:
        entries = [each for each in archive.infolist() if not each.filename.endswith(("/", "\\"))]
        if not any(wanted(_inner(entry).name) for entry in entries):
            return None
        # The place is part of the name, so that two copies of one zip stay two.
        folder = into / hashlib.sha256(f"{path}{sha256(path)}".encode()).hexdigest()[:16]
        if not folder.is_dir():
            _check(entries, name, path.stat().st_size)
            _extract(archive, entries, folder)
        return folder


def _inner(entry: zipfile.ZipInfo) -> PurePosixPath:
    # Some Windows archivers write backslashes.
    return PurePosixPath(entry.filename.replace("\\", "/"))


def _check(entries: list[zipfile.ZipInfo], name: str, size: int) -> None:
    fix = "Get the release again from its publisher."
    seen = set()
    for entry in entries:
        place = f"entry {shown(entry.filename)}"
        if climbs_out(entry.filename):
            raise refusal(name, place, "its path climbs out of the release", fix)
        if _inner(entry) in seen:
            raise refusal(name, place, "it is in the zip twice", fix)
        seen.add(_inner(entry))
    # zipfile never reads past an entry's declared size, so this sum cannot be cheated.
    check_unpacked(name, sum(entry.file_size for entry in entries), size)


def _extract(archive: zipfile.ZipFile, entries: list[zipfile.ZipInfo], folder: Path) -> None:
    partial = folder.with_suffix(".partial")
    shutil.rmtree(partial, ignore_errors=True)
    for entry in entries:
        target = partial / _inner(entry)
        target.parent.mkdir(parents=True, exist_ok=True)
        with archive.open(entry) as source, target.open("wb") as copy:
            shutil.copyfileobj(source, copy)
    partial.rename(folder)
