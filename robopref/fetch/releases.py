"""What each dataset needs, given what the raw folders hold, and putting it in place."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

from robopref.catalogue import entries
from robopref.catalogue.held import held_studies
from robopref.errors import RoboprefError
from robopref.fetch import copies, github, hub
from robopref.fetch.network import log
from robopref.fetch.placing import assembling, merge, refuse_if_taken, write_record
from robopref.ingest.discovery import refuse_copies, search_releases
from robopref.ingest.inventory import fetched
from robopref.ingest.sources import SOURCES, SYNTHETIC_MARKER, Release
from robopref.output.quoting import plain

WITHOUT_ADDRESS = "intersocial"
DATASETS = (*hub.REPOSITORIES, WITHOUT_ADDRESS, *github.PINS)


def fetch(
    named: Sequence[str], raw: Sequence[Path], source: str | None, images: bool, every: bool = False
) -> list[str]:
    """Fetch into the first raw folder, with a notice for each dataset. Returns those that failed.

    A name is an id, or the path of a study's description. `every` adds the whole catalogue.
    The Hub's datasets may be closed to this user, so there they fail it only if they are named.
    """
    if raw[0].exists() and not raw[0].is_dir():
        raise RoboprefError(f"{raw[0]} is a file. Give --raw a folder.")
    failed = []
    wanted = [*named, *DATASETS, *entries()] if every else named or DATASETS
    with tempfile.TemporaryDirectory() as unpacked:
        held = search_releases(raw, Path(unpacked))
        studies = held_studies(held)
        for name in dict.fromkeys(wanted):
            try:
                if name in DATASETS:
                    outcome = _built_in(name, raw[0], held, source, images, name in named)
                else:
                    # Reading a description takes libraries that the built-in datasets do not need.
                    from robopref.fetch.studies import fetch_study, read_study

                    study = read_study(name)
                    outcome = fetch_study(study, raw[0], studies.get(study.id, []), source)
                log.info(plain(f"{name}: {outcome}"))
            except RoboprefError as error:
                failed.append(name)
                log.warning(f"{name}: {str(error).removeprefix(f'{name}: ')}")
            except OSError as error:
                failed.append(name)
                log.warning(
                    f"{name}: {error.filename or raw[0]}: {error.strerror or error}. "
                    "Check the path, its rights and free space, then run the command again."
                )
    unnamed = [name for name in failed if every and name in hub.REPOSITORIES and name not in named]
    if failed and failed == unnamed:
        log.warning(f"Not fetched: {', '.join(failed)}. All the rest is there, and builds alone.")
        return []
    return failed


def _built_in(
    dataset: str, raw: Path, held: list[Release], source: str | None, images: bool, is_named: bool
) -> str:
    if found := [release for release in held if release.source == dataset]:
        refuse_copies(dataset, found)
        return _keep(found[0], raw / dataset, images and not source)
    if dataset != WITHOUT_ADDRESS or source:
        return _install(dataset, raw / dataset, source, images)
    advice = (
        f"its publisher gives no address. Put its folder or zip in {raw}, "
        f"or run: robopref fetch {dataset} --from URL_OR_PATH"
    )
    if is_named:
        raise RoboprefError(advice)
    return advice


def _keep(held: Release, home: Path, images: bool) -> str:
    dataset, advice = held.source, "Move or delete it, or give --raw another folder."
    if (held.root / SYNTHETIC_MARKER).exists():
        raise RoboprefError(
            f"{held.origin} is a synthetic sample, and a build cannot take two copies.\n{advice}"
        )
    if not (held.root / SOURCES[dataset].marker).exists():
        raise RoboprefError(f"{held.origin} is a copy without {SOURCES[dataset].marker}.\n{advice}")
    # A folder that the user made has no revision, and is never added to.
    revision = fetched(home, "revision", str)
    if not (images and revision and hub.lacks_images(dataset, home)):
        return f"already in {held.origin}, and left as it is"
    with assembling(home.parent, dataset) as (parts, assembled):
        hub.get_images(dataset, revision, parts, assembled)
        merge(assembled, home)
    return f"added the images to {home}, at revision {revision[:12]}"


def _install(dataset: str, home: Path, source: str | None, images: bool) -> str:
    refuse_if_taken(home, dataset)
    with assembling(home.parent, dataset) as (parts, assembled):
        if source:
            record = copies.get(dataset, source, assembled)
        elif dataset in hub.REPOSITORIES:
            record = hub.get(dataset, parts, assembled, images)
        else:
            record = github.get(dataset, parts, assembled)
        write_record(assembled, record)
        merge(assembled, home)
    notes = [f"fetched into {home}"]
    if revision := record["revision"]:
        notes.append(f"at revision {revision[:12]}")
    if hub.lacks_images(dataset, home):
        notes.append("without images")
    if (home / SYNTHETIC_MARKER).exists():
        notes.append("a synthetic sample")
    return ", ".join(notes)
