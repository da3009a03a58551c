"""Typed columns, as Parquet, Excel and SPSS hold them, as the text that a CSV file would have."""

from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from ..problems import refusal, shown
from ..values import as_text
from .text import GET_AGAIN

#: Stands for a value that Python cannot hold, such as a date past the year 9999.
OUT_OF_RANGE = "<value out of range>"


def parquet_batches(path: Path, name: str, rows: int) -> Iterator[pa.RecordBatch]:
    try:
        with pq.ParquetFile(path) as file:
            for batch in file.iter_batches(rows):
                batch.validate(full=True)
                yield batch
    except (pa.ArrowException, OSError, UnicodeDecodeError) as error:
        cause = f"this is not a whole Parquet file ({shown(error)})"
        raise refusal(name, None, cause, GET_AGAIN) from None


def text_of(column: pa.Array) -> pa.Array:
    if pa.types.is_dictionary(column.type):
        column = column.dictionary_decode()
    try:
        text = column.cast(pa.string())
    except pa.ArrowException:
        return pa.array(map(_scalar_text, column), pa.string())
    if pa.types.is_floating(column.type):
        # pandas turns a column of ids into floats as soon as one is missing.
        number = column.cast(pa.float64())
        is_whole = pc.and_(pc.equal(pc.floor(number), number), pc.less(pc.abs(number), 1e37))
        digits = pc.if_else(is_whole, number, None).cast(pa.decimal128(38, 0)).cast(pa.string())
        return pc.if_else(pc.is_nan(number), None, pc.coalesce(digits, text))
    return pc.if_else(pc.equal(text, ""), None, text)


def _scalar_text(value: pa.Scalar) -> str | None:
    try:
        return as_text(value.as_py())
    except (OverflowError, ValueError, KeyError, pa.ArrowException):
        return OUT_OF_RANGE
