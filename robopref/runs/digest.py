"""The digest of what a run asks about, by the SQL with which a build checks it."""

from typing import Any

import duckdb
import jinja2
import pyarrow as pa

from robopref.quoting import literal
from robopref.settings import project_dir


def digest_of(connection: duckdb.DuckDBPyConnection, dataset: str, asked: pa.Table) -> str | None:
    """`asked` has scenario_id, task and participant_id. None where the warehouse has none of it."""
    text = (project_dir() / "macros" / "runs.sql").read_text("utf-8")
    macros: Any = jinja2.Template(text, undefined=jinja2.StrictUndefined).make_module({"ref": str})
    connection.register("asked_by_run", asked)
    rows = f"""(
        select {literal(dataset)} as dataset, '' as run, scenario_id, task,
            participant_id::varchar as person_id
        from asked_by_run
    )"""
    found = connection.sql(f"select digest from ({macros.run_digests(rows)})").fetchall()
    connection.unregister("asked_by_run")
    return found[0][0] if found else None
