"""What a dataset's module lands its release through: files in, named tables out."""

import os
import threading
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import duckdb
import polars as pl

from robopref.output.quoting import identifier, literal
from robopref.warehouse.settings import memory_limit

from .problems import Problems, refusal
from .readers.sheets import Sheet, land_sheet, scan_sql
from .readers.text import GET_AGAIN
from .sources import Release
from .values import macros_sql

#: Each table's columns as `name` (text) or `name type`. All also have `dataset` and `SOURCE`.
Schemas = Mapping[str, Sequence[str]]
SOURCE = ("source_file", "source_row integer", "source_line bigint")
COMMON: Schemas = {
    "releases": ("is_synthetic boolean", "scale integer", "revision"),
    "files": ("path", "sha256", "bytes bigint", "rows bigint", "encoding"),
    "mappings": ("file", "role", "source_column", "method", "evidence"),
    "findings": ("topic", "text"),
}


def typed(columns: Sequence[str]) -> dict[str, str]:
    parts = (column.partition(" ") for column in (*columns, *SOURCE))
    return {name: kind or "varchar" for name, _, kind in parts}


def empty_select(schema: Sequence[str]) -> str:
    nulls = ", ".join(f"null::{kind} as {identifier(c)}" for c, kind in typed(schema).items())
    return f"select null::varchar as dataset, {nulls} where false"


@dataclass(frozen=True)
class Table:
    """A Parquet file, and the SQL that picks each column from it."""

    parquet: str
    columns: dict[str, str]

    def select(self, folder: Path, dataset: str, schema: Sequence[str]) -> str:
        columns = ", ".join(
            f"({self.columns.get(name, 'null')})::{kind} as {identifier(name)}"
            for name, kind in typed(schema).items()
        )
        source = scan_sql(folder / self.parquet)
        return f"select {literal(dataset)} as dataset, {columns} from {source}"


@dataclass
class Landing:
    """One release as Parquet tables in `folder`, and what was noted while they were read."""

    release: Release
    folder: Path
    schemas: Schemas
    dataset: str
    is_synthetic: bool = False
    #: The name of a run, which only adds to its dataset.
    run: str | None = None
    #: What `dataset.yml` or `columns.yml` states for the files that are not Unicode.
    encoding: str | None = None
    tables: dict[str, Table] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    problems: Problems = field(default_factory=Problems)
    files: dict[str, dict[str, Any]] = field(default_factory=dict)
    mappings: list[dict[str, Any]] = field(default_factory=list)
    findings: list[dict[str, Any]] = field(default_factory=list)
    #: The survey's delimited files, which may hold models' answers too.
    exports: dict[str, Sheet] = field(default_factory=dict)

    @cached_property
    def sql(self) -> duckdb.DuckDBPyConnection:
        """A database with a view of each table, for the rules that check them."""
        with _OPENING:
            return _database(self.folder.parent).cursor()

    def query(self, query: str, *parameters: object) -> list[Any]:
        return self.sql.execute(query, parameters).fetchall()

    def frame(self, query: str) -> pl.DataFrame:
        return pl.DataFrame(self.sql.sql(query).to_arrow_table())

    def rows(self, table: str) -> pl.DataFrame:
        return self.frame(f"select * exclude dataset from {table}")

    def has(self, file: str) -> bool:
        return self.release.find(file) is not None

    def path(self, file: str, rows: int | None = None) -> Path:
        """A file of the release, which is from now on listed in `source_files`."""
        if not (found := self.release.find(file)):
            raise refusal(file, None, f"missing from {self.release.origin}", GET_AGAIN)
        path = self.release.root / found
        sha256, size = self.release.hashes[found], path.stat().st_size
        self.files[file] = {"path": found, "sha256": sha256, "bytes": size, "rows": rows}
        return path

    def require(self, *files: str) -> None:
        for file in files:
            if not self.has(file):
                fix = "Copy or download the whole release again."
                self.problems.add(file, None, f"missing from {self.release.origin}", fix)
        self.problems.stop_if_any()

    def sheet(
        self, file: str, known: Set[str], *, required: Sequence[str] = (), flatten: bool = False
    ) -> Sheet:
        path, parquet = self.path(file), self.folder / f"{file.replace('/', '.')}.parquet"
        sheet = land_sheet(
            path, file, parquet, known, required=required, encoding=self.encoding, flatten=flatten
        )
        about = {"rows": sheet.rows, "encoding": sheet.encoding, "separator": sheet.separator}
        self.files[file] |= about
        self.notes += sheet.notes
        return sheet

    def expose(
        self,
        table: str,
        sheet: Sheet,
        roles: Mapping[str, int | None],
        prose: Set[str] = frozenset(),
    ) -> None:
        """Give a landed file's columns their roles' names. `prose` keeps its outer spaces."""
        columns = {
            role: sheet.column_sql(at, trimmed=role not in prose)
            for role, at in roles.items()
            if at is not None
        }
        source = {"source_row": "source_row", "source_line": "source_line"}
        self.add(
            table,
            Table(sheet.parquet.name, columns | source | {"source_file": literal(sheet.file)}),
        )

    def write(self, table: str, rows: pl.DataFrame | Iterable[Mapping[str, Any]]) -> None:
        """Land rows that were unnested from a file, or that are about it."""
        if not isinstance(rows, pl.DataFrame):
            listed, schema = list(rows), typed(self.schemas[table])
            rows = pl.DataFrame(
                pl.Series(name, [row.get(name) for row in listed], _POLARS[kind])
                for name, kind in schema.items()
            )
        rows.write_parquet(self.folder / f"{table}.parquet", compression="snappy")
        self.add(
            table, Table(f"{table}.parquet", {name: identifier(name) for name in rows.columns})
        )

    def restate(self, name: str, column: str, sql: str) -> None:
        """Read a column of a landed table by other SQL."""
        table = self.tables[name]
        self.add(name, replace(table, columns=table.columns | {column: sql}))

    def note_mapping(
        self, file: str, role: str, source: str | None, method: str, evidence: str
    ) -> None:
        row = {"file": file, "role": role, "source_column": source, "method": method}
        self.mappings.append(row | {"evidence": evidence})

    def note_finding(self, topic: str, text: str) -> None:
        """Something for the dataset's expectation suite to judge."""
        self.findings.append({"topic": topic, "text": text})

    def add(self, name: str, table: Table) -> None:
        self.tables[name] = table
        # No rule reads these, and a view takes longer to make than a small table to write.
        if name in COMMON:
            return
        select = table.select(self.folder, self.dataset, self.schemas[name])
        self.sql.execute(f"create or replace temp view {name} as {select}")


@lru_cache(maxsize=1)
def _database(folder: Path) -> duckdb.DuckDBPyConnection:
    """Starting one takes longer than a small study's rules, so landings share it."""
    connection = duckdb.connect(
        config={
            "autoinstall_known_extensions": False,
            "memory_limit": memory_limit(),
            "temp_directory": str(folder / f"spill_{os.getpid()}"),
        }
    )
    return connection.execute(f"set global enable_external_file_cache = false; {macros_sql()}")


def close_database() -> None:
    """Give back its memory, once the landings' own connections are closed."""
    _database.cache_clear()


_OPENING = threading.Lock()
_POLARS: dict[str, type[pl.DataType]] = {
    "varchar": pl.String,
    "integer": pl.Int32,
    "bigint": pl.Int64,
    "double": pl.Float64,
    "boolean": pl.Boolean,
    "blob": pl.Binary,
}
