"""The views through which dbt's sources read the landed Parquet."""

from collections.abc import Sequence

from robopref import __version__
from robopref.warehouse.settings import FORMAT_VERSION

from .landing import COMMON, Landing, empty_select
from .pipeline import loader
from .sources import SOURCES


def landed_schema_sql(landings: Sequence[Landing]) -> str:
    """Schema `landed`: a view for each table of each source, typed and empty where none landed."""
    statements = [
        "drop schema if exists landed cascade; create schema landed;",
        f"""create view landed.versions as
            select {FORMAT_VERSION} as format_version, '{__version__}' as package_version;""",
        *(_view(table, table, columns, landings) for table, columns in COMMON.items()),
    ]
    for source in SOURCES:
        its_own = [landing for landing in landings if landing.release.source == source]
        for table, columns in loader(source).SCHEMAS.items():
            statements.append(_view(f"{source}_{table}", table, columns, its_own))
    return "\n".join(statements)


def _view(name: str, table: str, columns: Sequence[str], landings: Sequence[Landing]) -> str:
    selects = [
        landing.tables[table].select(landing.folder, landing.dataset, columns)
        for landing in landings
        if table in landing.tables
    ]
    return f"create view landed.{name} as {' union all '.join(selects) or empty_select(columns)};"
