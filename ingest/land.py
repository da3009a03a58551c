"""Landing every release at hand, again only where its files or the code have changed."""

import importlib
import json
import shutil
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

from robopref import __version__
from robopref.errors import RoboprefError
from robopref.quoting import identifier
from robopref.settings import FORMAT_VERSION

from .catalog import SOURCES, STUDY, SYNTHETIC_MARKER, Release
from .digests import digest, hash_files
from .discovery import refuse_copies
from .landing import COMMON, Landing, Table, typed
from .problems import InputError, refusal
from .readers.json_records import read_value
from .readers.text import TextFile
from .values import macros_sql

_RECORD = "landed.json"


@dataclass(frozen=True)
class Landed:
    source: str
    dataset: str
    is_synthetic: bool
    folder: Path
    tables: dict[str, Table]
    notes: list[str]
    files: list[dict[str, Any]]
    mappings: list[dict[str, Any]]


def land_all(releases: Sequence[Release], into: Path) -> list[Landed]:
    """Land each release. The problems of all of them are raised together."""
    here = Path(__file__).parent
    code = hash_files(here, [*here.rglob("*.py"), *here.glob("*.yml")])
    folders = [into / digest([release.digest, code])[:16] for release in releases]
    for stale in set(into.glob("*")) - set(folders):
        shutil.rmtree(stale, ignore_errors=True)
    landed, refusals = [], []
    for release, folder in zip(releases, folders, strict=True):
        try:
            landed.append(land_one(release, folder))
        except RoboprefError as error:
            refusals.append(str(error))
    if refusals:
        raise RoboprefError("\n".join(refusals))
    for dataset in {release.dataset for release in landed}:
        pairs = zip(releases, landed, strict=True)
        refuse_copies(dataset, [release for release, r in pairs if r.dataset == dataset])
    return landed


def land_one(release: Release, folder: Path) -> Landed:
    if not (folder / _RECORD).exists():
        _land(release, folder)
    record = json.loads((folder / _RECORD).read_text("utf-8"))
    tables = {name: Table(**table) for name, table in record.pop("tables").items()}
    return Landed(release.source, folder=folder, tables=tables, **record)


def landed_schema_sql(landed: Sequence[Landed]) -> str:
    """Schema `landed`: a view for each table of each source, typed and empty where none landed."""
    views = {name: (columns, [(r, name) for r in landed]) for name, columns in COMMON.items()}
    for source in SOURCES:
        for name, columns in _module(source).SCHEMAS.items():
            views[f"{source}_{name}"] = columns, [(r, name) for r in landed if r.source == source]
    statements = [
        "drop schema if exists landed cascade;",
        macros_sql(),
        f"""create view landed.versions as
            select {FORMAT_VERSION} as format_version, '{__version__}' as package_version;""",
    ]
    for view, (columns, parts) in views.items():
        nulls = ", ".join(f"null::{kind} as {identifier(c)}" for c, kind in typed(columns).items())
        selects = [
            r.tables[t].select(r.folder, r.dataset, columns) for r, t in parts if t in r.tables
        ]
        empty = f"select null::varchar as dataset, {nulls} where false"
        statements.append(f"create view landed.{view} as {' union all '.join(selects) or empty};")
    return "\n".join(statements)


def _module(source: str) -> ModuleType:
    return importlib.import_module(f".datasets.{source}", __package__)


def _land(release: Release, folder: Path) -> None:
    source, module = release.source, _module(release.source)
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    landing = Landing(release, folder, {**COMMON, **module.SCHEMAS}, source)
    try:
        scale = _synthetic_scale(landing)
        module.land(landing)
        landing.problems.stop_if_any()
        about = {
            "is_synthetic": landing.is_synthetic,
            "scale": scale,
            "revision": release.revision,
        }
        landing.write("releases", [about])
        landing.write("files", landing.files.values())
        landing.write("mappings", landing.mappings)
        landing.write("findings", landing.findings)
    except InputError as error:
        name = release.origin if landing.dataset == STUDY else landing.dataset
        notes = [f"{name}: {note}" for note in landing.notes]
        raise RoboprefError("\n".join([*notes, error.describe(f"{name}: ")])) from None
    finally:
        landing.sql.close()
    record = {
        "dataset": landing.dataset,
        "is_synthetic": landing.is_synthetic,
        "tables": {name: asdict(table) for name, table in landing.tables.items()},
        "notes": sorted(landing.notes),
        "files": [file for file in landing.files.values() if file["rows"] is not None],
        "mappings": landing.mappings,
    }
    # The record is what marks a landing as whole, so it appears last and at once.
    partial = folder / f"{_RECORD}.partial"
    partial.write_text(json.dumps(record), "utf-8")
    partial.rename(folder / _RECORD)


def _synthetic_scale(landing: Landing) -> int:
    if not landing.has(SYNTHETIC_MARKER):
        return 1
    landing.is_synthetic = True
    marker = read_value(TextFile(landing.path(SYNTHETIC_MARKER), SYNTHETIC_MARKER))
    scale = marker.get("scale", 1) if isinstance(marker, dict) else None
    if not isinstance(scale, int) or not 0 < scale < 10**6:
        raise refusal(SYNTHETIC_MARKER, None, "it gives no scale", "Run `robopref sample` again.")
    return scale
