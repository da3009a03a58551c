"""Building only what changed. A dataset whose files, description and runs are the same is kept.

dbt sees the other datasets alone, and the kept ones' rows are copied from the old warehouse. That
is right because no table's rows depend on another dataset: see `built_per_dataset` in
dbt_project.yml.
"""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING

import duckdb

from robopref.ingest.sources import SOURCES, STUDY
from robopref.output.digests import digest
from robopref.output.quoting import literal
from robopref.pipeline.ownership import LIST
from robopref.pipeline.publish import attach_fresh
from robopref.pipeline.workspace import Workspace, partial_file, remove_database
from robopref.warehouse.dbt_files import is_seed
from robopref.warehouse.opening import scalars

if TYPE_CHECKING:
    from robopref.ingest.landing import Landing


def dataset_digests(landings: Sequence[Landing], code: str) -> dict[str, str]:
    """Of all that each dataset's rows depend on."""
    return {
        dataset: digest([code, sorted(x.release.digest for x in landings if x.dataset == dataset)])
        for dataset in sorted(landing.dataset for landing in landings if not landing.run)
    }


def prepare_database(work: Workspace, landings: Sequence[Landing], kept: list[str]) -> list[str]:
    """Start dbt's database afresh, with the changed datasets as sources. Gives dbt's options."""
    # Imported late, as a build with nothing to do should not wait for the readers.
    from robopref.ingest.views import landed_schema_sql

    work.discard_database()
    changed = [landing for landing in landings if landing.dataset not in kept]
    with work.connect() as database:
        database.execute(f"begin; {landed_schema_sql(changed)} commit")
        if not kept:
            return []
        work.left_out.write_text(json.dumps([kept, landed_schema_sql(landings)]))
        # The code is the same, so dbt need not make the views, seeds or empty tables again.
        with _attached(database, work.db):
            database.execute("copy from database old to work (schema)")
            schemas = scalars(
                database, "select schema_name from duckdb_schemas() where database_name = 'old'"
            )
            for table in _tables(database, "old"):
                if is_seed(table.partition(".")[2]):
                    database.execute(f"insert into {table} from old.{table}")
    # Studies' staging models are always read, as they have every column that core models name.
    absent = sorted(SOURCES.keys() - {STUDY, *(landing.release.source for landing in changed)})
    same = [
        f"config.schema:{schema},config.materialized:{kind}"
        for schema, kind in product(schemas, ("view", "seed"))
    ]
    variables = json.dumps({"keeps_tables": True, "absent": absent})
    return ["--vars", variables, "--exclude", *same]


def start_new_file(work: Workspace, kept: list[str]) -> None:
    """Write the kept rows to the file that `publish` will finish.

    It is a new file and not a copy, so that it holds no trace of what was removed or corrected.
    """
    remove_database(partial_file(work.db))
    with duckdb.connect(config=work.settings) as connection, _attached(connection, work.db):
        # dbt works meanwhile, and it is what the build waits for.
        connection.execute("set threads = greatest(current_setting('threads') - 1, 1)")
        attach_fresh(connection, work.db)
        connection.execute(f"copy from database old to fresh (schema); drop table fresh.{LIST}")
        _add_rows(connection, "fresh", kept)
        connection.execute("checkpoint fresh")


def complete_database(connection: duckdb.DuckDBPyConnection, work: Workspace) -> list[str]:
    """For dbt by itself, add the datasets that the last build left out, and give their names."""
    with suppress(OSError, ValueError, duckdb.Error):
        kept, sources = json.loads(work.left_out.read_text())
        connection.execute(sources)
        with _attached(connection, work.db):
            _add_rows(connection, "work", kept)
        return list(kept)
    return []


@contextmanager
def _attached(connection: duckdb.DuckDBPyConnection, db: Path) -> Iterator[None]:
    connection.execute(f"attach {literal(db.absolute())} as old (read_only)")
    try:
        yield
    finally:
        connection.execute("detach old")


def _add_rows(connection: duckdb.DuckDBPyConnection, database: str, kept: list[str]) -> None:
    """Copy the kept datasets' rows, in place of what `database` has of them."""
    of_kept = f"dataset in ({', '.join(map(literal, kept))})"
    # The tallies have no `dataset` of their own, and a seed may have neither column.
    by_panel = f"panel_key in (select panel_key from old.internal.panels where {of_kept})"
    present = _tables(connection, database)
    for table, columns in _tables(connection, "old").items():
        if table in present and {"dataset", "panel_key"} & set(columns):
            rows = of_kept if "dataset" in columns else by_panel
            connection.execute(f"""
                delete from {database}.{table} where {rows};
                insert into {database}.{table} from old.{table} where {rows}""")


def _tables(connection: duckdb.DuckDBPyConnection, database: str) -> dict[str, list[str]]:
    found = connection.execute(f"""
        select schema_name || '.' || table_name, list(column_name)
        from duckdb_columns() semi join duckdb_tables() using (table_oid)
        where database_name = '{database}' group by all""")
    return dict(found.fetchall())
