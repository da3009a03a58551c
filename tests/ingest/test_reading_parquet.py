"""Files whose columns have types."""

import io
import tempfile
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from hypothesis import given
from hypothesis import strategies as st
from robopref.ingest.datasets.roboteq.pictures import read_images
from robopref.ingest.readers.sheets import land_table

from reading import read


@given(st.lists(st.floats() | st.integers(-(2**53), 2**53).map(float) | st.none(), min_size=1))
def test_a_float_keeps_its_value_and_a_whole_one_is_its_digits(numbers):
    with tempfile.TemporaryDirectory() as folder:
        table = pa.table({"id": range(len(numbers)), "n": pa.array(numbers, pa.float64())})
        landed = land_table(table, "t", Path(folder, "t.parquet")).frame()["c1"].to_list()
    for number, written in zip(numbers, landed, strict=True):
        if number is None or number != number:
            assert written is None
        elif number.is_integer() and abs(number) <= 2**53:
            assert written == str(int(number))
        else:
            assert float(written) == number


def test_a_parquet_column_that_python_cannot_hold_stops_nothing():
    never = pa.array([2**63 - 1], pa.timestamp("us"))
    columns = {
        "id": pa.array([12345678901.0]).dictionary_encode(),
        "at": never,
        "zoned": never.cast(pa.timestamp("us", "Europe/Berlin")),
        "nowhere": pa.array([0], pa.timestamp("us", "No/Where")),
        "day": pa.array([2**31 - 1], pa.date32()),
        "list": pa.ListArray.from_arrays([0, 1], never),
        "struct": pa.StructArray.from_arrays([never], ["at"]),
        "bytes": [b"\xff"],
    }
    pq.write_table(pa.table(columns), file := io.BytesIO())
    [row] = read(file.getvalue(), "t.parquet")
    assert row["id"] == "12345678901"
    assert "out of range" in row["struct"]


def test_an_unused_column_beside_images_stops_nothing(tmp_path):
    (tmp_path / "viewer").mkdir()
    shard = {
        "scenario": ["001"],
        "image": [{"bytes": b"jpeg", "path": "other.jpg"}],
        "at": pa.array([2**63 - 1], pa.timestamp("us")),
    }
    pq.write_table(pa.table(shard), tmp_path / "viewer" / "0.parquet")
    assert list(read_images(tmp_path, {"001": "images/1.jpg"})) == [("001", b"jpeg")]
