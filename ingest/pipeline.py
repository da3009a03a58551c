"""Landing every release at hand, again only where its files or the code have changed."""

import importlib
import json
import shutil
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import asdict
from functools import cache, partial
from pathlib import Path
from types import ModuleType

from robopref import folding
from robopref.errors import RoboprefError
from robopref.output.digests import digest, hash_files
from robopref.warehouse.settings import project_dir

from .datasets.run import joining
from .discovery import refuse_copies
from .landing import COMMON, Landing, Table
from .problems import InputError, refusal
from .readers.json_records import read_value
from .readers.text import TextFile
from .sources import RUN, STUDY, SYNTHETIC_MARKER, Release

#: Starts a process that shares the work.
Helper = Callable[[], AbstractContextManager[Executor]]
#: A process takes a second to start. A thread starts at once, but seldom gets a core of its own.
_WORTH_A_PROCESS = 8
_RECORD = "landed.json"


def land_all(
    releases: Sequence[Release], into: Path, process: Helper | None = None
) -> list[Landing]:
    """Land each release. The problems of all of them are raised together."""
    code = _code_digest()
    folders = [into / digest([release.digest, code])[:16] for release in releases]
    for stale in set(into.glob("*")) - set(folders):
        shutil.rmtree(stale, ignore_errors=True)
    # Two threads that import a package at once can each find it half loaded.
    for release in releases:
        loader(release.source)
    # Identical copies share a folder, which only one of them may write.
    new = {f: r for f, r in zip(folders, releases, strict=True) if not (f / _RECORD).exists()}
    with process() if process and len(new) >= _WORTH_A_PROCESS else nullcontext() as helper:
        refused = _land_together(new, helper)
    if refused:
        raise RoboprefError("\n".join(refused[folder] for folder in new if folder in refused))
    landings = list(map(land_one, releases, folders))
    datasets = [landing for landing in landings if not landing.run]
    for dataset in {landing.dataset for landing in datasets}:
        refuse_copies(dataset, [each.release for each in datasets if each.dataset == dataset])
    return datasets + joining([landing for landing in landings if landing.run], datasets)


def land_one(release: Release, folder: Path) -> Landing:
    """The release as it lies in `folder`, where it is landed first unless it is there whole."""
    schemas = {**COMMON, **loader(release.source).SCHEMAS}
    if not (folder / _RECORD).exists():
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        landing = Landing(release, folder, schemas, release.source)
        try:
            with _unchanged_meanwhile(release):
                _load(landing)
        except BaseException:
            # Until it is whole, it has every column of the files, personal ones too.
            shutil.rmtree(folder, ignore_errors=True)
            raise
        _write_record(landing)
    record = json.loads((folder / _RECORD).read_text("utf-8"))
    record["tables"] = {name: Table(**table) for name, table in record["tables"].items()}
    return Landing(release, folder, schemas, **record)


def loader(source: str) -> ModuleType:
    """The source's module, with its `SCHEMAS` and `land`."""
    return importlib.import_module(f".datasets.{source}", __package__)


def _land_together(releases: dict[Path, Release], process: Executor | None) -> dict[Path, str]:
    """Largest first, each by whoever is free. Gives the messages of those that were refused."""
    waiting = iter(sorted(releases.items(), key=lambda item: -_size(item[1])))
    refused = {}

    def take_turns(process: Executor | None) -> None:
        for folder, release in waiting:
            job = partial(_refusal, release, folder)
            if message := process.submit(job).result() if process else job():
                refused[folder] = message

    with ThreadPoolExecutor(2) as threads:
        list(threads.map(take_turns, [process, None]))
    return refused


def _size(release: Release) -> int:
    paths = (release.root / file for file in release.hashes)
    return sum(path.stat().st_size for path in paths if path.exists())


def _refusal(release: Release, folder: Path) -> str | None:
    """Land the release, or say why not."""
    try:
        land_one(release, folder)
    except RoboprefError as error:
        return str(error)
    return None


@cache
def _code_digest() -> str:
    """Of the loaders, and of the facts and macros that they read from elsewhere."""
    here, project = Path(__file__).parent, project_dir()
    suites, package = project / "expectations", Path(folding.__file__).parent
    return digest(
        [
            hash_files(here, [*here.rglob("*.py"), *here.rglob("*.yml")]),
            hash_files(package, [package / "folding.py", *package.glob("privacy/*.py")]),
            hash_files(suites, suites.rglob("*.yml")),
            hash_files(project, [*project.glob("seeds/*.csv"), project / "macros/values.sql"]),
        ]
    )


def _load(landing: Landing) -> None:
    release = landing.release
    try:
        scale = _synthetic_scale(landing)
        loader(release.source).land(landing)
        landing.problems.stop_if_any()
        about = {
            "is_synthetic": landing.is_synthetic,
            "scale": scale,
            "revision": release.revision,
        }
        if not landing.run:
            landing.write("releases", [about])
        landing.write("files", landing.files.values())
        landing.write("mappings", landing.mappings)
        landing.write("findings", landing.findings)
    except InputError as error:
        name = release.origin if landing.dataset in (STUDY, RUN) else landing.dataset
        notes = [f"{name}: {note}" for note in landing.notes]
        raise RoboprefError("\n".join([*notes, error.describe(f"{name}: ")])) from None
    finally:
        landing.sql.close()


def _write_record(landing: Landing) -> None:
    record = {
        "dataset": landing.dataset,
        "is_synthetic": landing.is_synthetic,
        "run": landing.run,
        "tables": {name: asdict(table) for name, table in landing.tables.items()},
        "notes": landing.notes,
        "files": landing.files,
        "mappings": landing.mappings,
        "findings": landing.findings,
    }
    # The record is what marks a landing as whole, so it appears last and at once.
    unfinished = landing.folder / f"{_RECORD}.partial"
    unfinished.write_text(json.dumps(record), "utf-8")
    unfinished.rename(landing.folder / _RECORD)


@contextmanager
def _unchanged_meanwhile(release: Release) -> Iterator[None]:
    """What lands is kept under the files' hashes, so it has to be what those hashes describe."""
    paths = {file: release.root / file for file in release.hashes}

    def saved_at() -> dict[str, int]:
        return {file: path.stat().st_mtime_ns for file, path in paths.items() if path.exists()}

    before = saved_at()
    try:
        yield
    finally:
        # The times betray a file that was changed and changed back. A half-saved file also
        # fails in its reader, whose message would mislead, so this one takes its place.
        hashes, after = hash_files(release.root, paths.values()), saved_at()
        for file, sha256 in release.hashes.items():
            if hashes.get(file) != sha256 or after.get(file) != before.get(file):
                raise RoboprefError(
                    f"{release.origin}: {file} changed while it was being read, and nothing of "
                    "it was kept.\nRun the command again once the file is saved."
                ) from None


def _synthetic_scale(landing: Landing) -> int:
    if not landing.has(SYNTHETIC_MARKER):
        return 1
    landing.is_synthetic = True
    marker = read_value(TextFile(landing.path(SYNTHETIC_MARKER), SYNTHETIC_MARKER))
    scale = marker.get("scale", 1) if isinstance(marker, dict) else None
    if not isinstance(scale, int) or not 0 < scale < 10**6:
        raise refusal(SYNTHETIC_MARKER, None, "it gives no scale", "Run `robopref sample` again.")
    return scale
