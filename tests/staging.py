"""Raw files to core tables in a second: the real landing, then the SQL that dbt compiled."""

import csv
import json
import shutil
from contextlib import contextmanager
from pathlib import Path

import duckdb
from robopref.ingest.inventory import take_inventory
from robopref.ingest.pipeline import land_all
from robopref.ingest.views import landed_schema_sql

TABLES = (
    "datasets",
    "tasks",
    "participants",
    "participant_traits",
    "participant_attributes",
    "scenarios",
    "images",
    "candidates",
    "responses",
    "judgments",
    "predictions",
    "response_factors",
    "scenario_attributes",
    "scenario_wordings",
    "scale_scores",
    "conditions",
)


def land(raw, work):
    return land_all(take_inventory([raw], work / "unpacked"), work / "landed")


def stage(raw, work, compiled):
    """A database with schema `landed` and the core tables, as a build has before its checks."""
    db = duckdb.connect()
    db.execute("attach ':memory:' as work; use work; create schema scratch")
    db.execute(landed_schema_sql(land(raw, work)))
    for seed in ("known_datasets", "known_tasks"):
        path = Path(__file__).parent.parent / "seeds" / f"{seed}.csv"
        db.execute(f"create table scratch.{seed} as from read_csv(?)", [str(path)])
    db.execute("create schema internal")
    formats = Path(__file__).parent.parent / "seeds" / "task_formats.csv"
    db.execute("create table internal.task_formats as from read_csv(?)", [str(formats)])
    for table in (*TABLES, "source_files", "column_mappings", "replaced_ids"):
        sql = next(compiled.rglob(f"core/{table}.sql")).read_text("utf-8")
        db.execute(f"create table {table} as {sql}")
    return db


@contextmanager
def altered(db, change):
    """A staged database, changed for a while. The checks' cursors would not see a transaction."""
    db.execute("attach ':memory:' as altered; copy from database work to altered; use altered")
    try:
        db.execute(change)
        yield
    finally:
        db.execute("use work; detach altered")


def contents(db):
    """What "the same tables" compares: every row, without the `source_*` columns."""
    found = {}
    for table in TABLES:
        kept = sorted(c for c in db.table(table).columns if not c.startswith("source_"))
        found[table] = (
            db.table(table).aggregate(f"count(*), sum(hash({', '.join(kept)}))").fetchall()
        )
    return found


def copy(release, to):
    shutil.copytree(release, to, copy_function=shutil.copyfile)
    for folder in (to, *to.rglob("*/")):
        folder.chmod(0o755)
    return to


def read_rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        if path.suffix == ".csv":
            return list(csv.DictReader(file))
        text = file.read()
    return json.loads(text) if text[0] == "[" else list(map(json.loads, text.splitlines()))


def write_rows(path, rows, encoding="utf-8", **dialect):
    with path.open("w", encoding=encoding, newline="") as file:
        if path.suffix == ".csv":
            writer = csv.DictWriter(file, list(rows[0]), **{"lineterminator": "\n"} | dialect)
            writer.writeheader()
            writer.writerows(rows)
        elif path.suffix == ".json":
            json.dump(rows, file, ensure_ascii=False, indent=1)
        else:
            file.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def edit(path, change, **options):
    """Rewrite a file as `change(rows)` gives it, or as it leaves the rows."""
    rows = read_rows(path)
    changed = change(rows)
    write_rows(path, changed if isinstance(changed, list) else rows, **options)


def edit_each(path, change, **options):
    edit(path, lambda rows: [change(row) for row in rows], **options)
