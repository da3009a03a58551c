"""A study whose `dataset.yml` has a `source`: its files, with the description beside them."""

import hashlib
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from robopref.catalogue import entries
from robopref.catalogue.held import HeldStudy, repository_of
from robopref.errors import RoboprefError
from robopref.fetch import copies, github, personal
from robopref.fetch.download import announce, read_in_memory
from robopref.fetch.placing import assembling, merge, refuse_if_taken, write_record
from robopref.ingest.datasets.study.description import FILE, Description, read_description
from robopref.ingest.datasets.study.publication import Source
from robopref.ingest.discovery import refuse_copies
from robopref.ingest.inventory import fetched
from robopref.ingest.problems import InputError
from robopref.output.digests import hash_files


@dataclass(frozen=True)
class Study:
    id: str
    description: Path
    source: Source
    content: Description


def read_study(named: str) -> Study:
    """The catalogue's study with this id, else the one that the file at this path describes."""
    path = entries().get(named) or Path(named).expanduser()
    if path.is_dir():
        path /= FILE
    if not path.is_file():
        raise RoboprefError(f"there is no file {path}. Give the path of a {FILE}.")
    try:
        study = read_description(path)
    except InputError as error:
        raise RoboprefError(str(error).replace("build again", "fetch again")) from None
    if not study.source:
        raise RoboprefError(
            "it has no `source`, so there is nothing to download.\n"
            "Add `source` with its `repository`, `commit` and `files`, or put the folder with the "
            "study's files under the raw folder."
        )
    return Study(study.id, path, study.source, study)


def fetch_study(study: Study, raw: Path, held: Sequence[HeldStudy], copy: str | None) -> str:
    """Put the study under `raw`, unless it is held already, and say what was done."""
    if held:
        refuse_copies(study.id, [each.release for each in held])
        return _complete(study, raw, held[0], copy)
    home = raw / study.id
    refuse_if_taken(home, study.id)
    _add_files(study, list(study.source.files), home, raw, copy)
    outcome = f"fetched into {home}, at revision {study.source.commit[:12]}"
    if study.source.personal:
        outcome += ", with people's ids replaced and only the columns that are read"
    return outcome


def _complete(study: Study, raw: Path, held: HeldStudy, copy: str | None) -> str:
    """Add the files that a held copy lacks. Nothing that is there is ever replaced."""
    root, origin = held.release.root, held.release.origin
    if repository_of(held.description) != study.source.repository:
        return (
            f"not fetched, as your own study in {origin} has this id. "
            "To have both, give yours another"
        )
    if held.file.read_bytes() != study.description.read_bytes():
        return (
            f"already in {origin} with a different {FILE}, and left as it is. "
            "To get this one, move that folder away"
        )
    pinned = study.source.files
    missing = [path for path in pinned if not (root / path).exists()]
    found = hash_files(root, [root / path for path in pinned if path not in missing])
    outcome = f"already in {origin}, and left as it is"
    # A zip is read from a temporary copy, to which nothing can be added.
    if missing and Path(origin).is_dir():
        _add_files(study, missing, root, raw, copy)
        outcome = f"added {', '.join(missing)} to {origin}"
    # Files that were stored without their personal data have hashes of their own.
    expected = pinned | (fetched(root, "stored", dict) or {})
    if changed := [path for path, sha256 in found.items() if sha256 != expected[path].lower()]:
        outcome += f". Changed since the download: {', '.join(changed)}"
    return outcome


def _add_files(study: Study, paths: list[str], home: Path, raw: Path, copy: str | None) -> None:
    source = study.source
    files = {path: source.files[path].lower() for path in paths}
    record: dict[str, object] = {"repository": source.repository, "revision": source.commit}
    with assembling(raw, study.id) as (parts, assembled):
        if source.personal:
            stored = _without_personal_data(study, copy)
            record["stored"] = {p: hashlib.sha256(data).hexdigest() for p, data in stored.items()}
            _write({path: stored[path] for path in paths}, assembled)
        elif copy:
            _write(copies.read_files(copy, files), assembled)
        else:
            github.get_files(study.id, source.repository, source.commit, files, parts, assembled)
        write_record(assembled, record)
        # A held copy may call it dataset.yaml, and a second description would be refused.
        if not any(home.glob("*")):
            shutil.copyfile(study.description, assembled / FILE)
        merge(assembled, home)


def _without_personal_data(study: Study, copy: str | None) -> dict[str, bytes]:
    """All of the files, since people are numbered through them. The originals stay in memory."""
    source = study.source
    hashes = {path: sha256.lower() for path, sha256 in source.files.items()}
    kept = personal.readings(study.content, list(hashes))
    if copy:
        files = copies.read_files(copy, hashes)
    else:
        announce(study.id, len(hashes))
        files = {
            path: read_in_memory(github.file_url(source.repository, source.commit, path), sha256)
            for path, sha256 in hashes.items()
        }
    return personal.without_personal_data(study.content, kept, files)


def _write(files: dict[str, bytes], folder: Path) -> None:
    for path, data in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(data)
