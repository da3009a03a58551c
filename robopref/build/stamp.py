"""A note of what the warehouse was built from, by which a build knows that it has nothing to do."""

import importlib.metadata
import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from robopref import expectations, ingest, settings
from robopref.ingest.catalog import Release
from robopref.ingest.digests import digest, hash_files, sha256

_LIBRARIES = (
    "duckdb",
    "dbt-core",
    "dbt-duckdb",
    "great-expectations",
    "polars",
    "pyarrow",
    "pillow",
)


class Stamp(NamedTuple):
    project: str
    #: The `fingerprint`. None after a bare `dbt build`, whose flags could have changed anything.
    inputs: str | None
    warehouse_sha256: str
    notes: list[str]


def fingerprint(releases: Sequence[Release], waive_counts: bool) -> str:
    """Of all that decides a build's result: the files, the options, the code and its libraries."""
    project = settings.project_dir()
    packages = [Path(str(module.__file__)).parent for module in (settings, ingest, expectations)]
    folders = [*packages, *(project / name for name in ("models", "macros", "seeds", "tests/dbt"))]
    code = [hash_files(f, (p for p in f.rglob("*") if p.suffix != ".pyc")) for f in folders]
    code.append(hash_files(project, project.glob("*.yml")))
    versions = list(map(importlib.metadata.version, _LIBRARIES))
    return digest([[release.digest for release in releases], waive_counts, code, versions])


def write_stamp(db: Path, inputs: str | None, notes: list[str]) -> None:
    # The warehouse is published by now, and without its stamp it is merely built again.
    with suppress(OSError):
        stamp = Stamp(str(settings.project_dir()), inputs, sha256(db), notes)
        _path(db).write_text(json.dumps(stamp._asdict()))


def read_stamp(db: Path, inputs: str | None = None) -> Stamp | None:
    """The stamp, if this very project wrote this very file, and from `inputs` if given."""
    try:
        stamp = Stamp(**json.loads(_path(db).read_text()))
        is_ours = stamp.project == str(settings.project_dir()) and inputs in (None, stamp.inputs)
        return stamp if is_ours and stamp.warehouse_sha256 == sha256(db) else None
    except (OSError, ValueError, TypeError):
        return None


def _path(db: Path) -> Path:
    return settings.work_dir(db) / "published.json"
