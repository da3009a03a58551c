"""A build, in order: land, model, check, publish.

`robopref build` calls `build`. A bare `dbt build` is itself the second step, and calls the other
three from its hooks, through `plugin`.
"""

from __future__ import annotations

import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import duckdb

from robopref.errors import RoboprefError
from robopref.ingest.inventory import take_inventory
from robopref.ingest.sources import Release
from robopref.output.digests import digest
from robopref.pipeline import models, speed
from robopref.pipeline.failures import explained
from robopref.pipeline.kept import dataset_digests, prepare_database, start_new_file
from robopref.pipeline.ownership import refuse_unless_replaceable
from robopref.pipeline.processes import helper_process
from robopref.pipeline.progress import named_if_long, say
from robopref.pipeline.publish import publish
from robopref.pipeline.stamp import code_digest, forget_inputs, read_stamp, write_stamp
from robopref.pipeline.workspace import Workspace, workspace
from robopref.warehouse.opening import connect, one, records
from robopref.warehouse.settings import project_dir, raw_record

if TYPE_CHECKING:
    from robopref.ingest.landing import Landing
    from robopref.ingest.pipeline import Helper


def build(
    raw: Sequence[Path], db: Path, watch: models.Watch, *, waive_counts: bool, force: bool
) -> None:
    """Only the datasets that have changed are modelled and checked. The others keep their rows."""
    speed.collect_garbage_rarely()
    speed.use_one_thread_for_arrays()
    with explained(db), workspace(db) as work:
        with helper_process() as dbt:
            dbt.submit(models.set_up, work)
            # dbt takes seconds to start, so it does while files are read.
            dbt.submit(speed.import_dbt)
            releases = find(raw, work)
            code = code_digest(waive_counts)
            inputs = digest([code, [release.digest for release in releases]])
            stamp = None if force else read_stamp(db, project_dir())
            if stamp and stamp.inputs == inputs and work.database.exists():
                say(f"{db} is up to date; --force builds it again.", *stamp.notes)
                return
            parsing, unlisted = dbt.submit(models.parse, work), dbt.submit(models.unlisted, work)
            dbt.submit(speed.parse_little_sql)
            dbt.submit(speed.import_for_python_models)

            say(f"Landing {', '.join(release.origin for release in releases)}")
            if force:
                shutil.rmtree(work.landed, ignore_errors=True)
            landings = land(releases, work, helper_process)
            say(*notes(landings))
            digests = dataset_digests(landings, code)
            kept = [name for name in digests if stamp and stamp.datasets.get(name) == digests[name]]
            if kept:
                say(f"Unchanged, and kept as built: {', '.join(kept)}")
            options = prepare_database(work, landings, kept)

            modelling = dbt.submit(models.run, work, options, watch)
            # Great Expectations is as slow to start, so it does while dbt works.
            if len(kept) < len(digests):
                speed.import_gx()
            if kept:
                start_new_file(work, kept)
            project = parsing.result()
            refuse_unless_replaceable(db, project)
            modelling.result()

        with work.connect() as database:
            publish(database, db, project, lambda: check(database, waive_counts), kept)
        *warnings, last_line = outcome(db)
        write_stamp(
            db,
            project.folder,
            inputs=inputs,
            datasets={} if unlisted.result() else digests,
            notes=notes(landings) + warnings,
        )
    say(*warnings, last_line)


def find(raw: Sequence[Path], work: Workspace) -> list[Release]:
    """What there is to build from, once it is known that the result could be published."""
    refuse_unless_replaceable(work.db)
    releases = take_inventory(raw, work.unpacked)
    raw_record(work.db).write_bytes(b"\n".join(bytes(folder.absolute()) for folder in raw))
    return releases


def land(
    releases: Sequence[Release], work: Workspace, process: Helper | None = None
) -> list[Landing]:
    """Raw files to Parquet."""
    # Imported late, as a build with nothing to do should not wait for the readers.
    from robopref.ingest.landing import close_database
    from robopref.ingest.pipeline import land_all
    from robopref.ingest.survey.computing import end_worker

    forget_inputs(work.db)
    with named_if_long("reading the raw files"):
        landings = land_all(releases, work.landed, process)
    end_worker()
    close_database()
    return landings


def notes(landings: Sequence[Landing]) -> list[str]:
    return [f"{landing.dataset}: {note}" for landing in landings for note in landing.notes]


def check(database: duckdb.DuckDBPyConnection, waive_counts: bool) -> list[str]:
    """Run the expectation suites into the table `checks`. Gives the warnings, or fails."""
    from robopref.checks.suites import advice, run_suites

    with named_if_long("the checks"):
        results = run_suites(database, waive_counts=waive_counts)
    columns = database.table("checks").columns
    database.execute(
        f"insert into checks select {', '.join('unnest(?)' for _ in columns)}",
        [[getattr(result, column) for result in results] for column in columns],
    )
    lines = [str(result) for result in results if result.status in ("warned", "failed")]
    if any(result.status == "failed" for result in results):
        raise RoboprefError("\n".join([*lines, *advice(results)]))
    return lines


def outcome(db: Path) -> list[str]:
    """What to say of a published warehouse: all its datasets' warnings, then one line."""
    from robopref.checks.results import Result

    with connect(db) as warehouse:
        warned = records(warehouse, "from checks where status = 'warned' order by all")
        (synthetic,) = one(
            warehouse,
            "select string_agg(dataset, ', ' order by dataset) from datasets where is_synthetic",
        )
    last_line = f"Published {db}." + (f" SYNTHETIC: {synthetic}." if synthetic else "")
    return [*(str(Result(**row)) for row in warned), last_line]
