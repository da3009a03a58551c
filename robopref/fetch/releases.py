"""What each dataset needs, given what the raw folders hold, and putting it in place."""

import json
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from robopref.errors import RoboprefError
from robopref.fetch import copies, github, hub
from robopref.fetch.network import console
from robopref.ingest.assembly import assembly_folder
from robopref.ingest.catalog import FETCH_RECORD, SOURCES, SYNTHETIC_MARKER, Release
from robopref.ingest.discovery import refuse_copies, search_releases
from robopref.ingest.inventory import fetched_revision
from robopref.terminal import plain_lines

WITHOUT_ADDRESS = "intersocial"
DATASETS = (*hub.REPOSITORIES, WITHOUT_ADDRESS, *github.PINS)


def fetch(named: Sequence[str], raw: Sequence[Path], source: str | None, images: bool) -> list[str]:
    """Fetch into the first raw folder, with a line for each dataset. Returns those that failed."""
    if raw[0].exists() and not raw[0].is_dir():
        raise RoboprefError(f"{raw[0]} is a file. Give --raw a folder.")
    failed = []
    with tempfile.TemporaryDirectory() as unpacked:
        held = search_releases(raw, Path(unpacked))
        for dataset in dict.fromkeys(named or DATASETS):
            home = raw[0] / dataset
            try:
                if found := [release for release in held if release.source == dataset]:
                    refuse_copies(dataset, found)
                    outcome = _keep(found[0], home, images and not source)
                elif dataset == WITHOUT_ADDRESS and not source:
                    outcome = (
                        f"its publisher gives no address. Put its folder or zip in {raw[0]}, "
                        f"or run: robopref fetch {dataset} --from URL_OR_PATH"
                    )
                    if named:
                        raise RoboprefError(outcome)
                else:
                    outcome = _install(dataset, home, source, images)
                print(f"{dataset}: {outcome}", flush=True)
            except RoboprefError as error:
                failed.append(dataset)
                console.print(plain_lines(f"{dataset}: {str(error).removeprefix(f'{dataset}: ')}"))
            except OSError as error:
                failed.append(dataset)
                console.print(
                    f"{dataset}: {error.filename or home}: {error.strerror or error}. "
                    "Check the path, its rights and free space, then run the command again."
                )
    return failed


def _keep(held: Release, home: Path, images: bool) -> str:
    dataset, advice = held.source, "Move or delete it, or give --raw another folder."
    if (held.root / SYNTHETIC_MARKER).exists():
        raise RoboprefError(
            f"{held.origin} is a synthetic sample, and a build cannot take two copies.\n{advice}"
        )
    if not (held.root / SOURCES[dataset].marker).exists():
        raise RoboprefError(f"{held.origin} is a copy without {SOURCES[dataset].marker}.\n{advice}")
    # A folder that the user made has no revision, and is never added to.
    revision = fetched_revision(home)
    if not (images and revision and hub.lacks_images(dataset, home)):
        return f"already in {held.origin}, and left as it is"
    with _assembling(home) as (parts, assembled):
        hub.get_images(dataset, revision, parts, assembled)
        _merge(assembled, home)
    return f"added the images to {home}, at revision {revision[:12]}"


def _install(dataset: str, home: Path, source: str | None, images: bool) -> str:
    if home.is_symlink() or home.is_file() or (home.is_dir() and any(home.iterdir())):
        raise RoboprefError(
            f"{home} is in the way, and holds no release of {dataset}.\n"
            "Move it, or give --raw another folder."
        )
    with _assembling(home) as (parts, assembled):
        if source:
            record = copies.get(dataset, source, assembled)
        elif dataset in hub.REPOSITORIES:
            record = hub.get(dataset, parts, assembled, images)
        else:
            record = github.get(dataset, parts, assembled)
        # A copy of a fetched folder knows its revision better than we do.
        if not (assembled / FETCH_RECORD).exists():
            (assembled / FETCH_RECORD).write_text(
                f"{json.dumps(record, indent=2)}\n", encoding="utf-8"
            )
        _merge(assembled, home)
    notes = [f"fetched into {home}"]
    if revision := record["revision"]:
        notes.append(f"at revision {revision[:12]}")
    if hub.lacks_images(dataset, home):
        notes.append("without images")
    if (home / SYNTHETIC_MARKER).exists():
        notes.append("a synthetic sample")
    return ", ".join(notes)


@contextmanager
def _assembling(home: Path) -> Iterator[tuple[Path, Path]]:
    """A folder for finished downloads, which outlives a failure, and a path to assemble at."""
    with assembly_folder(home.parent, home.name) as work:
        parts, scratch = work / "parts", work / "scratch"
        shutil.rmtree(scratch, ignore_errors=True)
        scratch.mkdir()
        try:
            yield parts, scratch / "release"
            shutil.rmtree(parts, ignore_errors=True)
        finally:
            shutil.rmtree(scratch, ignore_errors=True)
            if not any(path.is_file() for path in parts.rglob("*")):
                shutil.rmtree(parts, ignore_errors=True)


def _merge(new: Path, place: Path) -> None:
    """Rename whole folders into place, so that each appears at once. No file is replaced."""
    with suppress(OSError):
        place.rmdir()
    if not place.exists():
        new.rename(place)
    elif new.is_dir():
        for entry in new.iterdir():
            _merge(entry, place / entry.name)
