"""Any table file, landed as Parquet with every value as the text that was found."""

import json
from collections.abc import Iterable, Iterator, Sequence, Set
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

from robopref.output.quoting import literal

from ..problems import place_of, refusal, shown
from ..values import SPACES, as_text, canonical, spelling, tidy_sql
from .delimited import DelimitedFile
from .json_records import read_records
from .shapes import flattened
from .text import FILL_IT, GET_AGAIN, TextFile, refuse_stand_in
from .typed import parquet_batches, text_of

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
    separator: str | None = None
    notes: list[str] = field(default_factory=list)
    #: The names at the header's end that no row reaches.
    lacking: list[str] = field(default_factory=list)
    #: Columns with spaces around some value. Only these are worth trimming.
    padded: set[int] = field(default_factory=set)

    def named(self, name: str) -> list[int]:
        """The columns with one of our own names, in any case, spacing and punctuation."""
        return [i for i, found in enumerate(self.header) if canonical(found) == canonical(name)]

    def spelled(self, name: str) -> list[int]:
        """The columns with a name that the user chose, for whom `Q1_1` is not `Q11`."""
        exact = [i for i, found in enumerate(self.header) if found == name]
        return exact or [i for i, x in enumerate(self.header) if spelling(x) == spelling(name)]

    def shown_header(self) -> str:
        return ", ".join(shown(name, 30) for name in self.header[:30])

    def column_sql(self, column: int, *, trimmed: bool = True) -> str:
        if trimmed and column in self.padded:
            return tidy_sql(f"c{column}")
        return f"c{column}"

    def first_places(
        self, sql: duckdb.DuckDBPyConnection, column: int
    ) -> list[tuple[str, int | None, int]]:
        """Each value in the whole column, with the line and row where it first stands."""
        return sql.execute(f"""
            select {self.column_sql(column)} as value, min(source_line), min(source_row) as row
            from {scan_sql(self.parquet)} group by value having value is not null order by row
        """).fetchall()

    def table(self) -> pa.Table:
        """The rows as they were found."""
        with pq.ParquetFile(self.parquet) as file:
            return file.read(use_threads=False)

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
    path: Path,
    name: str,
    parquet: Path,
    known: Set[str],
    *,
    required: Sequence[str] = (),
    encoding: str | None = None,
    flatten: bool = False,
) -> Sheet:
    """Read CSV, JSON or Parquet. `known` are the canonical names that its columns may have."""
    sheet = Sheet(name, parquet)
    if path.suffix.lower() in (".parquet", ".pq"):
        refuse_stand_in(path, name)
        return _write(sheet, _typed(parquet_batches(path, name, SAMPLE_ROWS), sheet))
    text = TextFile(path, name, encoding)
    sheet.encoding = text.encoding
    if text.encoding != "utf-8":
        sheet.notes.append(f"{name} was read as {text.encoding.upper()}.")
    if path.suffix.lower() in (".json", ".jsonl", ".ndjson"):
        return _write(sheet, _json(text, sheet, known, flatten))
    file = DelimitedFile(text, known, set(map(canonical, required)))
    sheet.header, sheet.separator = file.names, file.header.separator
    if titles := file.header.title_rows:
        sheet.notes.append(f"{name}: {titles} title row(s) above the header were passed over.")
    if file.lacking:
        sheet.lacking = file.lacking
        sheet.notes.append(
            f"{name}: every row ends before the header does, so these columns were read as blank: "
            f"{', '.join(shown(column, 30) for column in file.lacking[:10])}."
        )
    return _write(sheet, file.batches())


def land_table(table: pa.Table, name: str, parquet: Path) -> Sheet:
    """Land what another library has read, such as a workbook's sheet."""
    sheet = Sheet(name, parquet)
    return _write(sheet, _typed(table.to_batches(SAMPLE_ROWS), sheet))


def _write(sheet: Sheet, batches: Iterable[pa.Table]) -> Sheet:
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
    if not sheet.rows:
        raise refusal(sheet.file, None, "the file is empty: it has a header and no row", FILL_IT)
    return sheet


def _without_empty_rows(batch: pa.Table, sheet: Sheet) -> pa.Table:
    shape = len(sheet.header), len(batch)
    chunks = [chunk for column in batch.columns[: shape[0]] for chunk in column.chunks]
    cells = pa.chunked_array(chunks, pa.string())
    whole, trimmed = (
        pc.binary_length(texts).fill_null(0).to_numpy().reshape(shape)
        for texts in (cells, pc.utf8_trim(cells, SPACES))
    )
    sheet.padded.update((whole != trimmed).any(axis=1).nonzero()[0].tolist())
    filled = trimmed.any(axis=0)
    return batch if filled.all() else batch.filter(filled)


def _json(text: TextFile, sheet: Sheet, known: Set[str], flatten: bool) -> Iterator[pa.Table]:
    records = read_records(text, known)
    columns: dict[str, list[str | None]] = {}
    for row, (line, record) in enumerate(records):
        seen: dict[str, str] = {}
        for key, value in (flattened(record) if flatten else record).items():
            # Only our own names may be spelled one way here and another way there.
            is_ours = canonical(key) in known or canonical(key.rpartition(".")[2]) in known
            name = canonical(key) if is_ours else key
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


def _typed(batches: Iterable[pa.RecordBatch], sheet: Sheet) -> Iterator[pa.Table]:
    for batch in batches:
        sheet.header = [name.strip(SPACES) for name in batch.schema.names]
        yield _table([text_of(column) for column in batch.columns], pa.nulls(len(batch)))


def _table(columns: list[Any], lines: Any) -> pa.Table:
    named = {f"c{i}": pa.array(column, pa.string()) for i, column in enumerate(columns)}
    return pa.table(named | {"source_line": pa.array(lines).cast(pa.int64())})
