"""Reading bytes as a table file, and tables to try the readers on."""

import csv
import io
import tempfile
from pathlib import Path

import polars as pl
import pytest
from hypothesis import strategies as st
from robopref.ingest.readers import delimited, text
from robopref.ingest.readers.sheets import land_sheet

from robopref import RoboprefError

HEADER = ["id", "label", "reason"]


def frame(data, name="t.csv", block=text.BLOCK, known=HEADER, **options):
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        patch.setattr(text, "BLOCK", block)
        patch.setattr(delimited, "_BATCH", 4 * block)
        path = Path(folder, name)
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        sheet = land_sheet(path, name, Path(folder, "out.parquet"), set(known), **options)
        return sheet, pl.read_parquet(sheet.parquet)


def read(data, name="t.csv", block=text.BLOCK, **options):
    sheet, table = frame(data, name, block, **options)
    named = {column: f"c{i}" for i, column in enumerate(sheet.header) if column}
    return table.select(**named).to_dicts()


def refusal(data, name="t.csv"):
    with pytest.raises(RoboprefError) as caught:
        read(data, name)
    return str(caught.value)


def as_csv(rows, **dialect):
    out = io.StringIO(newline="")
    csv.writer(out, **{"lineterminator": "\n"} | dialect).writerows(rows)
    return out.getvalue()


def as_dicts(rows):
    return [{k: v or None for k, v in zip(HEADER, row, strict=True)} for row in rows]


cells = st.text("ab01 ,;\t|\"'\n机器人询问", max_size=8) | st.sampled_from(
    ["NA", "null", "007", "F"]
)


tables = st.lists(st.tuples(cells, cells), min_size=1, max_size=30).map(
    lambda rows: [[f"{i:05}", *row] for i, row in enumerate(rows)]
)


def mangled(data, draw):
    at = draw(st.integers(len("id,label,reason\n"), len(data)))
    new = draw(st.sampled_from([None, b"", b'"', b",", b"\n", b"\r", b"\0", b"\xff", b"{", b"]"]))
    return data[:at] if new is None else data[:at] + new + data[at + 1 :]
