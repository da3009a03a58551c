"""What `dataset.yml` reads from each row: a column's cell, or the result of an expression."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import polars as pl
import pyarrow as pa

from ..landing import Landing
from ..levels import read_levels
from ..problems import InputError, shown
from .export import SOURCE_FILE, Export
from .expressions import SOURCE_ROW, Expressions
from .schema import Stated, Value, key_refusal
from .words import Missing, Words, is_number


@dataclass(frozen=True)
class Lookup:
    """A `Value` with its key in `dataset.yml`. Two that read the same are equal."""

    column: str | None
    sql: str | None
    labels: tuple[tuple[str, str], ...]
    #: A code for a missing answer, such as 99, is also an ordinary id.
    is_id: bool
    key: str = field(compare=False)


def lookup(value: Value | Stated, key: str, *, is_id: bool = False) -> Lookup:
    return Lookup(value.column, value.sql, tuple(value.labels.items()), is_id, key)


def factor_named(source: Lookup) -> str:
    return f"factor {source.key.rpartition('factors.')[2]}"


class RowValues:
    def __init__(self, export: Export, computed: Mapping[str, Value], section: str) -> None:
        #: Each factor that was read from the rows.
        self.factors: dict[Lookup, pl.Series] = {}
        self.export, self.expressions = export, Expressions(export)
        self._missing_ids = Missing(word for word in export.missing if not is_number(word))
        self._known: dict[tuple[Lookup, bool], pl.Series] = {}
        for name, value in computed.items():
            self._add_column(name, lookup(value, f"{section}.computed.{name}"))

    def of(self, source: Lookup, *, labelled: bool = True) -> pl.Series:
        """Each row's value as text. `labelled` takes SPSS's label in place of its code."""
        if (source, labelled) not in self._known:
            self._known[source, labelled] = self._read(source, labelled)
        return self._known[source, labelled]

    def levels(self, source: Lookup, landing: Landing) -> pl.Series:
        """Each row's level of a factor."""
        if source not in self.factors:
            what = factor_named(source)
            self.factors[source] = read_levels(landing, what, self.of(source), is_factor=True)
        return self.factors[source]

    def _read(self, source: Lookup, labelled: bool) -> pl.Series:
        cells = self._cells(source)
        words = Words(dict(source.labels))

        def meaning(column: str) -> pl.Expr:
            known = {text: words.get(text) for text in cells[column].drop_nulls().unique()}
            return pl.col(column).replace_strict(known, default=None, return_dtype=pl.String)

        as_found = ["label", "cell"] if labelled else ["cell"]
        meant = [meaning("label"), meaning("cell")] if source.labels else []
        return cells.select(pl.coalesce(*meant, *as_found).alias("label")).to_series()

    def _cells(self, source: Lookup) -> pl.DataFrame:
        if not source.column:
            cells = self.expressions.text(source.sql or "", source.key)
        elif name := self.export.find(source.column):
            return self.export.column(name, self._missing_ids if source.is_id else None)
        elif source.column in (SOURCE_FILE, SOURCE_ROW):
            cells = self.export.places[source.column].cast(pl.String)
        else:
            raise InputError(self.export.no_such_column(source.column, source.key))
        return cells.to_frame("cell").with_columns(label=pl.lit(None, pl.String))

    def _add_column(self, name: str, source: Lookup) -> None:
        if self.export.find(name) or name in (SOURCE_FILE, SOURCE_ROW):
            cause = f"the export has a column {shown(name)} already"
            raise key_refusal(source.key, cause, "Give the computed one another name.")
        cells, start = self._read(source, labelled=True).to_arrow().cast("string"), 0
        for file in self.export.files:
            file.columns[name] = pa.chunked_array([cells.slice(start, len(file.places))])
            start += len(file.places)
        self.export.names[name] = None
