"""The relations through which dbt's sources read the landed Parquet."""

from collections.abc import Sequence

from robopref import __version__
from robopref.warehouse.settings import FORMAT_VERSION

from .landing import COMMON, Landing, empty_select
from .pipeline import loader
from .sources import SOURCES

_SMALL_BYTES = 1_000_000


def landed_schema_sql(landings: Sequence[Landing]) -> str:
    """Schema `landed`: each table of each source, typed and empty where none landed."""
    statements = [
        "drop schema if exists landed cascade; create schema landed;",
        f"""create view landed.versions as
            select {FORMAT_VERSION} as format_version, '{__version__}' as package_version;""",
        *(_create(table, table, columns, landings) for table, columns in COMMON.items()),
    ]
    for source in SOURCES:
        its_own = [landing for landing in landings if landing.release.source == source]
        for table, columns in loader(source).SCHEMAS.items():
            statements.append(_create(f"{source}_{table}", table, columns, its_own))
    return "\n".join(statements)


def _create(name: str, table: str, columns: Sequence[str], landings: Sequence[Landing]) -> str:
    parts = [(each, each.tables[table]) for each in landings if table in each.tables]
    selects = [part.select(each.folder, each.dataset, columns) for each, part in parts]
    size = sum((each.folder / part.parquet).stat().st_size for each, part in parts)
    # Every query on a view opens all its files, so several small ones are read once instead.
    kind = "table" if len(parts) > 2 and size < _SMALL_BYTES else "view"
    return f"create {kind} landed.{name} as {' union all '.join(selects) or empty_select(columns)};"
