"""`robopref build`: dbt's whole DAG from any folder, or nothing when nothing has changed."""

import contextlib
import gc
import importlib.metadata
import json
import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from robopref import expectations, ingest, settings
from robopref.build.session import Session
from robopref.build.summary import print_summary
from robopref.errors import RoboprefError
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


def build(db: Path, raw: Sequence[Path], *, waive_counts: bool, force: bool) -> None:
    session = Session(db, raw, waive_counts, lambda message: print(message, flush=True))
    stamp = session.work / "published.json"
    try:
        releases = session.inventory()
        state = {"from": _fingerprint(releases, waive_counts)}
        if not force and db.exists() and _read(stamp) == state | {"to": sha256(db)}:
            print(f"{db} is up to date; --force builds it again.")
            print_summary(db, with_warnings=True)
            return
        if force:
            session.discard_landed()
        session.discard_work()
        _run_dbt(session, releases)
    except RoboprefError as error:
        raise RoboprefError(session.failure or session.fail(error)) from None
    finally:
        session.close()
        session.discard_work()
    with contextlib.suppress(OSError):
        stamp.write_text(json.dumps(state | {"to": sha256(db)}))
    print_summary(db, with_warnings=False)


def _read(stamp: Path) -> Any:
    try:
        return json.loads(stamp.read_text())
    except (OSError, ValueError):
        return None


def _fingerprint(releases: Sequence[Release], waive_counts: bool) -> str:
    project = settings.project_dir()
    packages = [Path(str(module.__file__)).parent for module in (settings, ingest, expectations)]
    folders = [*packages, *(project / name for name in ("models", "macros", "seeds", "tests/dbt"))]
    code = [hash_files(f, (p for p in f.rglob("*") if p.suffix != ".pyc")) for f in folders]
    code.append(hash_files(project, project.glob("*.yml")))
    versions = list(map(importlib.metadata.version, _LIBRARIES))
    return digest([[release.digest for release in releases], waive_counts, code, versions])


def _run_dbt(session: Session, releases: Sequence[Release]) -> None:
    print(f"Landing {', '.join(release.origin for release in releases)}", flush=True)
    landing = session.start_landing(releases)
    # The user's dbt settings are for their own projects, and could select or defer here.
    for name in [name for name in os.environ if name.startswith("DBT_")]:
        del os.environ[name]
    os.environ["ROBOPREF_DB"] = str(session.db.absolute())
    # dbt makes millions of objects that it keeps, and Python would search them again and again.
    gc.set_threshold(200_000, 20, 100)
    from dbt.cli.main import dbtRunner

    if landing.done():
        landing.result()
    project = str(settings.project_dir())
    arguments = [
        *("build", "--project-dir", project, "--profiles-dir", project),
        *("--target-path", str(session.work / "target"), "--log-path", str(session.work)),
        *("--log-level", "none", "--log-level-file", "info", "--no-write-json"),
    ]
    with _progress() as on_event:
        outcome = dbtRunner(callbacks=[on_event]).invoke(arguments)
    if isinstance(outcome.exception, KeyboardInterrupt):
        raise KeyboardInterrupt
    if session.failure:
        raise RoboprefError
    if not session.is_published:
        errors = [
            f"{result.node.name}: {result.message}"
            for result in getattr(outcome.result, "results", ())
            if result.status in ("error", "fail") and result.node.name != "no_check_failed"
        ]
        if outcome.exception:
            errors.append(str(outcome.exception))
        session.failure = "\n".join([*(e[-600:] for e in errors[:3]), "The build failed."])
        raise RoboprefError


@contextlib.contextmanager
def _progress() -> Iterator[Any]:
    """Gives the callback for dbt's events: a bar on a terminal, a few lines in a log."""
    from rich.progress import Progress

    with Progress(transient=True, disable=not sys.stdout.isatty()) as bar:
        task = bar.add_task("Reading files", total=None)

        def on_event(event: Any) -> None:
            if event.info.name == "LogStartLine":
                at, total = event.data.index, event.data.total
                bar.update(
                    task,
                    completed=at,
                    total=total,
                    description=event.data.node_info.node_name[:30].ljust(30),
                )
                if bar.disable and at % 25 == 1:
                    print(f"Building and checking: step {at} of {total}", flush=True)

        yield on_event
