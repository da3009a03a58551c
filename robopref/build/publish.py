"""Replacing the warehouse: whole, at once, and never over something of the user's."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path

import duckdb

from robopref.errors import RoboprefError
from robopref.quoting import identifier, literal
from robopref.warehouse import NotAWarehouse, connect

#: The oldest DuckDB that opens a warehouse.
STORAGE_VERSION = "v1.4.0"
_LIST = "internal.published_objects"
_OBJECTS = """
    select * exclude (database_name) from (
        select database_name, 'table' as kind, schema_name, table_name as name from duckdb_tables()
        union all
        select database_name, 'view', schema_name, view_name from duckdb_views() where not internal
        union all
        select database_name, 'column', schema_name, table_name || '.' || column_name
        from duckdb_columns()
        semi join duckdb_tables() using (database_name, schema_name, table_name)
        union all
        select database_name, 'macro', schema_name, function_name
        from duckdb_functions() where not internal
        union all
        select database_name, 'sequence', schema_name, sequence_name from duckdb_sequences()
        union all
        select database_name, 'type', schema_name, type_name from duckdb_types() where not internal
    ) where database_name = '{}'"""


def refuse_unless_replaceable(db: Path) -> None:
    own: list[tuple[str]] = []
    if db.is_dir():
        raise RoboprefError(f"{db} is a folder. Name a file with --db or ROBOPREF_DB.")
    if db.exists():
        try:
            with connect(db) as old:
                own = old.execute(f"""
                    with own as ({_OBJECTS.format("warehouse")} except from {_LIST})
                    select kind || ' ' || if(schema_name = 'main', '', schema_name || '.') || name
                    from own
                    where kind != 'column' or split_part(name, '.', 1) not in (select name from own)
                    order by all""").fetchall()
        except (NotAWarehouse, duckdb.CatalogException):
            raise RoboprefError(
                f"{db} is not a robopref warehouse, and a build would replace it.\n"
                "Move it away to keep it, or name another file with --db or ROBOPREF_DB."
            ) from None
    if (wal := Path(f"{db.resolve()}.wal")).exists():
        raise RoboprefError(
            f"{wal} holds changes that are not in {db.name} yet.\n"
            f"To keep them, run `duckdb {db} CHECKPOINT`; to drop them, delete the .wal file."
        )
    if own:
        raise RoboprefError(
            f"{db} holds things of your own, which a build would lose: "
            f"{', '.join(name for (name,) in own[:10])}.\n"
            "To keep them, rename the file or build another with --db. Work of your own is safe "
            f"in a second database that runs `ATTACH {literal(db)} (READ_ONLY)`."
        )


def publish(
    work: duckdb.DuckDBPyConnection, db: Path, relations: Sequence[tuple[str, str]]
) -> None:
    """Copy the relations, each a schema and a name, to a new file and put it in place."""
    target = db.resolve()
    partial = target.with_name(f".robopref-{target.name}.partial")
    try:
        remove_database(partial)
        _copy(work, partial, set(relations))
        with partial.open("rb+") as file:
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, partial)
        # Somebody may have opened the old file since the build began.
        refuse_unless_replaceable(db)
        partial.replace(target)
    finally:
        remove_database(partial)


def remove_database(database: Path) -> None:
    for suffix in ("", ".wal"):
        Path(f"{database}{suffix}").unlink(missing_ok=True)


def _copy(work: duckdb.DuckDBPyConnection, path: Path, relations: set[tuple[str, str]]) -> None:
    work.execute(f"attach {literal(path)} as fresh (storage_version '{STORAGE_VERSION}')")
    try:
        work.execute("copy from database work to fresh (schema); drop schema fresh.landed cascade")
        for kind, schema, name in work.execute(_OBJECTS.format("fresh")).fetchall():
            relation = f"{identifier(schema)}.{identifier(name)}"
            # The work database also holds scratch tables, and models that were since deleted.
            if kind != "column" and (schema, name) not in relations:
                work.execute(f"drop {kind} fresh.{relation}")
            elif kind == "table":
                work.execute(f"insert into fresh.{relation} from work.{relation}")
        work.execute(f"""
            drop schema if exists fresh.scratch cascade;
            create schema if not exists fresh.internal;
            create table fresh.{_LIST} (kind varchar, schema_name varchar, name varchar);
            comment on table fresh.{_LIST}
                is 'What the build made, so that the next one can tell what a user added.';
            comment on column fresh.{_LIST}.kind is 'Such as `table` or `column`.';
            comment on column fresh.{_LIST}.schema_name is 'Its schema.';
            comment on column fresh.{_LIST}.name is 'Its name.';
            insert into fresh.{_LIST} {_OBJECTS.format("fresh")};
            checkpoint fresh""")
    finally:
        work.execute("detach fresh")
