"""Any table file, landed as Parquet with every value as the text that was found."""

import json
from collections.abc import Iterator, Set
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import duckdb
import numpy as np
import polars as pl
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from robopref.quoting import literal

from ..problems import place_of, refusal, shown
from ..values import SPACES, as_text, canonical
from .delimited import DelimitedFile
from .json_records import read_records
from .shapes import flattened
from .text import GET_AGAIN, TextFile, refuse_stand_in

SAMPLE_ROWS = 100_000
MOST_KEYS = 5_000


@dataclass
class Sheet:
    """Columns are stored as `c0`, `c1` and so on, since a header may repeat or omit a name."""

    file: str
    parquet: Path
    header: list[str] = field(default_factory=list)
    rows: int = 0
    encoding: str | None = None
    notes: list[str] = field(default_factory=list)
    #: Columns with spaces around some value. Only these are worth trimming.
    padded: set[int] = field(default_factory=set)

    def named(self, name: str) -> list[int]:
        return [i for i, found in enumerate(self.header) if canonical(found) == canonical(name)]

    def column_sql(self, column: int, *, trimmed: bool = True) -> str:
        if trimmed and column in self.padded:
            return f"landed.tidy(c{column})"
        return f"c{column}"

    def first_places(
        self, sql: duckdb.DuckDBPyConnection, column: int
    ) -> list[tuple[str, int | None, int]]:
        """Each value in the whole column, with the line and row where it first stands."""
        return sql.execute(f"""
            select {self.column_sql(column)} as value, min(source_line), min(source_row) as row
            from {scan_sql(self.parquet)} group by value having value is not null order by row
        """).fetchall()

    def frame(self, rows: int | None = None) -> pl.DataFrame:
        """The rows with their values trimmed."""
        frame = pl.read_parquet(self.parquet, n_rows=rows, glob=False)
        trimmed = (pl.col(f"c{i}").str.strip_chars(SPACES).replace("", None) for i in self.padded)
        return frame.with_columns(trimmed)

    @cached_property
    def sample(self) -> pl.DataFrame:
        return self.frame(SAMPLE_ROWS)

    def values(self, column: int) -> pl.Series:
        return self.sample[f"c{column}"]


def scan_sql(parquet: Path) -> str:
    # DuckDB takes a path as a pattern, and `key=value` in it as a column.
    path = "".join(f"[{c}]" if c in "[*?" else c for c in str(parquet))
    return f"read_parquet({literal(path)}, hive_partitioning = false)"


def land_sheet(
    path: Path, name: str, parquet: Path, known: Set[str], *, flatten: bool = False
) -> Sheet:
    """Read CSV, JSON or Parquet. `known` are the canonical names that its columns may have."""
    sheet = Sheet(name, parquet)
    if path.suffix.lower() in (".parquet", ".pq"):
        batches = _parquet(path, sheet)
    else:
        text = TextFile(path, name)
        sheet.encoding = text.encoding
        if text.encoding != "utf-8":
            sheet.notes.append(f"{name} was read as {text.encoding.upper()}.")
        is_json = path.suffix.lower() in (".json", ".jsonl", ".ndjson")
        batches = _json(text, sheet, known, flatten) if is_json else _delimited(text, sheet, known)
    _write(sheet, batches)
    if not sheet.rows:
        raise refusal(name, None, "the file is empty: it has a header and no row", GET_AGAIN)
    return sheet


def _write(sheet: Sheet, batches: Iterator[pa.Table]) -> None:
    writer = None
    try:
        for batch in batches:
            batch = _without_empty_rows(batch, sheet)
            numbers = np.arange(sheet.rows + 1, sheet.rows + len(batch) + 1)
            batch = batch.append_column("source_row", pa.array(numbers))
            sheet.rows += len(batch)
            writer = writer or pq.ParquetWriter(
                sheet.parquet,
                batch.schema.with_metadata({"header": json.dumps(sheet.header)}),
                use_dictionary=[f"c{i}" for i in range(len(sheet.header))],
                column_encoding=dict.fromkeys(("source_line", "source_row"), "DELTA_BINARY_PACKED"),
                write_statistics=False,
            )
            writer.write_table(batch)
    finally:
        if writer:
            writer.close()


def _without_empty_rows(batch: pa.Table, sheet: Sheet) -> pa.Table:
    filled = np.zeros(len(batch), bool)
    for i in range(len(sheet.header)):
        lengths = pc.binary_length(pc.utf8_trim(batch[i], SPACES)).fill_null(0).to_numpy()
        if lengths.sum() != (pc.sum(pc.binary_length(batch[i])).as_py() or 0):
            sheet.padded.add(i)
        filled |= lengths > 0
    return batch if filled.all() else batch.filter(filled)


def _delimited(text: TextFile, sheet: Sheet, known: Set[str]) -> Iterator[pa.Table]:
    file = DelimitedFile(text, known)
    sheet.header = file.header
    if titles := file.dialect.title_rows:
        sheet.notes.append(
            f"{sheet.file}: {titles} title row(s) above the header were passed over."
        )
    return file.batches()


def _json(text: TextFile, sheet: Sheet, known: Set[str], flatten: bool) -> Iterator[pa.Table]:
    records = read_records(text, known)
    columns: dict[str, list[str | None]] = {}
    for row, (line, record) in enumerate(records):
        seen: dict[str, str] = {}
        for key, value in (flattened(record) if flatten else record).items():
            name = canonical(key) or key
            if seen.setdefault(name, key) != key:
                cause = f"{shown(seen[name])} and {shown(key)} are one key, given twice"
                raise refusal(sheet.file, place_of(line, row + 1), cause, "Keep one of them.")
            if name not in columns:
                if len(columns) == MOST_KEYS:
                    cause = f"the records have over {MOST_KEYS:,} different keys"
                    raise refusal(sheet.file, place_of(line, row + 1), cause, GET_AGAIN)
                columns[name] = [None] * len(records)
                sheet.header.append(key)
            columns[name][row] = as_text(value)
    yield _table(list(columns.values()), [line for line, _ in records])


def _parquet(path: Path, sheet: Sheet) -> Iterator[pa.Table]:
    refuse_stand_in(path, sheet.file)
    for batch in parquet_batches(path, sheet.file, SAMPLE_ROWS):
        sheet.header = batch.schema.names
        yield _table([_as_text(column) for column in batch.columns], pa.nulls(len(batch)))


def parquet_batches(path: Path, name: str, rows: int) -> Iterator[pa.RecordBatch]:
    try:
        with pq.ParquetFile(path) as file:
            for batch in file.iter_batches(rows):
                batch.validate(full=True)
                yield batch
    except (pa.ArrowException, OSError, UnicodeDecodeError) as error:
        cause = f"this is not a whole Parquet file ({shown(error)})"
        raise refusal(name, None, cause, GET_AGAIN) from None


def _as_text(column: pa.Array) -> pa.Array:
    try:
        text = column.cast(pa.string())
    except pa.ArrowException:
        return pa.array(map(as_text, column.to_pylist()), pa.string())
    return pc.if_else(pc.equal(text, ""), pa.scalar(None, pa.string()), text)


def _table(columns: list[Any], lines: Any) -> pa.Table:
    named = {f"c{i}": pa.array(column, pa.string()) for i, column in enumerate(columns)}
    return pa.table(named | {"source_line": pa.array(lines).cast(pa.int64())})
