"""The project's own models, run on core tables in a DuckDB connection without starting dbt."""

import runpy
from types import SimpleNamespace
from typing import Any

import duckdb
import jinja2

from robopref.settings import project_dir

_PROJECT = project_dir()
_FILES = {
    path.stem: path
    for folder, endings in (("models/metrics", (".sql", ".py")), ("seeds", (".csv",)))
    for path in (_PROJECT / folder).rglob("*")
    if path.suffix in endings
}
_MACROS = "".join(path.read_text("utf-8") for path in sorted(_PROJECT.glob("macros/metrics/*.sql")))
_JINJA = jinja2.Environment(undefined=jinja2.StrictUndefined)
_JINJA.globals |= vars(_JINJA.from_string(_MACROS).module)


def run_model(db: duckdb.DuckDBPyConnection, name: str) -> str:
    """Makes a model, after those that it reads, unless `db` has it already. Gives its name."""
    if (name,) in db.execute("show tables").fetchall():
        return name
    path, settings = _FILES[name], dict[str, Any]()

    def config(**given: Any) -> str:
        settings.update(given)
        return ""

    if path.suffix == ".csv":
        db.read_csv(str(path)).create(name)
    elif path.suffix == ".py":
        dbt = SimpleNamespace(config=config, ref=lambda other: db.table(run_model(db, other)))
        db.from_arrow(runpy.run_path(str(path))["model"](dbt, db)).create(name)
    else:
        template = _JINJA.from_string(path.read_text("utf-8"))
        sql = template.render(config=config, ref=lambda other: run_model(db, other))
        kind = "view" if settings.get("materialized") == "ephemeral" else "table"
        db.execute(f"create {kind} {name} as {sql}")
    return name
