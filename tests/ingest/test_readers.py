"""The shared readers, on any table and on known traps."""

import csv
import gzip
import io
import json
import tempfile
import tracemalloc
from pathlib import Path

import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from robopref.ingest.datasets.roboteq.pictures import read_images
from robopref.ingest.readers import delimited, read_text_table, text
from robopref.ingest.readers.sheets import land_sheet, land_table

from robopref import RoboprefError

HEADER = ["id", "label", "reason"]
MIB = 1 << 20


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


@given(
    tables,
    st.sampled_from(",;\t|"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030"]),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from(["", "sep", "title", "padded title"]),
    st.integers(0, 2),
    st.sampled_from([64, 4096]),
    st.booleans(),
    st.sampled_from([{}, {"required": ["id"]}, {"known": []}]),
)
def test_any_table_in_any_dialect_reads_back(
    rows, sep, encoding, end, quoting, top, empty, block, is_open, names
):
    # A lone Chinese character can be valid in both UTF-8 and GB18030. A sentence cannot.
    rows = [["x", "", "机器人应该先在旁边安静地等待主人"], *rows]
    lines = [row + [""] * empty for row in [HEADER, *rows]]
    title = {"title": [["Study one"], []], "padded title": [["Study one"] + [""] * (2 + empty)]}
    data = as_csv(title.get(top, []) + lines, delimiter=sep, lineterminator=end, quoting=quoting)
    data = (f"sep={sep}{end}" if top == "sep" else "") + data
    data = data.removesuffix(end) if is_open else data + end
    assert read(data.encode(encoding), block=block, **names) == as_dicts(rows)


@given(tables, st.sampled_from([64, 4096]))
def test_each_row_knows_the_line_on_which_it_starts(rows, block):
    data = as_csv([HEADER, *rows[:1], [], *rows[1:]])
    lines = data.split("\n")
    table = frame(data, block=block)[1]
    assert [lines[n - 1][:5] for n in table["source_line"]] == [row[0] for row in rows]
    assert table["source_row"].to_list() == list(range(1, len(rows) + 1))


@given(
    tables,
    st.sampled_from(["lines", "array", "indented", "wrapped"]),
    st.sampled_from(["utf-8-sig", "utf-16"]),
)
def test_any_records_read_back(rows, shape, encoding):
    records = as_dicts(rows)
    data = {
        "lines": "\r\n\r\n".join(json.dumps(r, ensure_ascii=False) for r in records),
        "array": json.dumps(records),
        "indented": json.dumps(records, indent=2),
        "wrapped": json.dumps({"version": 3, "records": records}),
    }[shape]
    assert read(data.encode(encoding), "t.json") == records


def mangled(data, draw):
    at = draw(st.integers(len("id,label,reason\n"), len(data)))
    new = draw(st.sampled_from([None, b"", b'"', b",", b"\n", b"\r", b"\0", b"\xff", b"{", b"]"]))
    return data[:at] if new is None else data[:at] + new + data[at + 1 :]


@given(tables, st.data())
def test_mangled_csv_is_refused_or_read_as_the_strict_library_reads_it(rows, data):
    broken = mangled(as_csv([HEADER, *rows]).encode(), data.draw)
    try:
        ours = read(broken, block=64, encoding="utf-8")
    except RoboprefError as error:
        assert "t.csv" in str(error)
        return
    theirs = list(csv.reader(io.StringIO(broken.decode(), newline=""), strict=True))[1:]
    theirs = [row for row in theirs if "".join(row).strip()]
    assume(all(len(row) == 3 or not any(row[3:]) for row in theirs))
    assert ours == as_dicts([row[:3] for row in theirs])


@given(tables, st.data())
def test_mangled_json_is_refused_or_read_as_the_library_reads_it(rows, data):
    broken = mangled(json.dumps(as_dicts(rows), ensure_ascii=False).encode(), data.draw)
    try:
        ours = read(broken, "t.json", encoding="utf-8")
    except RoboprefError as error:
        assert "t.json" in str(error)
        return
    assert [{k: v for k, v in r.items() if v} for r in ours] == [
        {k: v for k, v in r.items() if v} for r in json.loads(broken)
    ]


def test_late_surprises_are_kept():
    records = [{"id": "00001", "label": []}] * 150 + [{"id": "2", "label": ["cs__x"], "late": 1}]
    rows = read("\n".join(map(json.dumps, records)), "t.jsonl")
    assert rows[0] == {"id": "00001", "label": "[]", "late": None}
    assert rows[150] == {"id": "2", "label": '["cs__x"]', "late": "1"}


@pytest.mark.parametrize("encoding", ["utf-8", "gbk"])
def test_a_quoted_reason_after_30000_plain_rows(encoding):
    rows = [[str(i), "F", "None"] for i in range(30_000)] + [["x", "NA", '太吵,\n"不合适"']]
    assert read(as_csv([HEADER, *rows]).encode(encoding), block=1 << 16) == as_dicts(rows)


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        (["Educação", "Computação"], "cp1252"),
        (["Größe", "Straße"], "cp1252"),
        (["café", "Don\u2019t"], "cp1252"),
        (["不合适", "学生"], "gb18030"),
    ],
)
@pytest.mark.parametrize("plain_rows", [0, 3000])
def test_a_guessed_encoding_shows_its_words(words, encoding, plain_rows):
    labels = ["nurse"] * plain_rows + words
    data = as_csv([HEADER[:2], *enumerate(labels)], delimiter=";").encode(encoding)
    sheet, table = frame(data, block=4096)
    assert table["c1"].to_list() == labels
    assert sheet.notes == [f"t.csv was read as {encoding.upper()}."]
    assert sheet.caution.endswith(f'{encoding.upper()}: "{words[0]}", "{words[1]}".')


any_text = st.text(st.characters(codec="utf-8", exclude_characters="\0\r"), max_size=6)


@given(
    st.lists(any_text | st.sampled_from(["é", "✓", "£5", "😊"]), min_size=1, max_size=5),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]),
    st.sampled_from([None, "cp1252"]),
    st.sampled_from([1, 100]),
)
def test_unicode_is_never_taken_for_another_encoding(labels, encoding, stated, times):
    rows = [[str(i), "x", label] for i, label in enumerate(labels * times)]
    sheet, table = frame(as_csv([HEADER, *rows]).encode(encoding), encoding=stated)
    assert table["c2"].to_list() == [label or None for label in labels * times]
    assert sheet.caution is None


@pytest.mark.parametrize(
    ("word", "encoding"), [("학생", "cp949"), ("学生です", "shift_jis"), ("niño", "cp1252")]
)
def test_a_stated_encoding_needs_no_caution(word, encoding):
    sheet, table = frame(f"id,label\n1,{word}\n".encode(encoding), encoding=encoding)
    assert (table["c1"][0], sheet.encoding, sheet.caution) == (word, encoding, None)


def test_a_file_of_predictions_warns_on_the_terminal(tmp_path, capsys):
    (path := tmp_path / "p.csv").write_bytes("Run 4\nid;label\n1;café\n".encode("cp1252"))
    assert read_text_table(path, ["id", "label"]).to_pylist() == [
        {"id": "1", "label": "café", "source_place": "line 3"}
    ]
    assert 'read as CP1252: "café"' in capsys.readouterr().err


@pytest.mark.parametrize(
    ("data", "options", "header"),
    [
        ("Pilot, wave 2, final\nid;job\n1;a\n", {"required": ["id"]}, ["id", "job"]),
        ("Exported,by,Ann\nid,label,x\n1,a,b\n", {}, ["id", "label", "x"]),
        ("Pilot, wave 2\nu;v\n1;a\n2;b\n", {}, ["u", "v"]),
        ("u;v;w\n1,5;2,5;3,5\n1,5;2,5;3,5\n", {}, ["u", "v", "w"]),
        ("u,v,w\n1,label,b\n2,id,c\n", {}, ["u", "v", "w"]),
        (",u,v\n0,a,b\n1,c,d\n", {}, ["", "u", "v"]),
        ("a,b,,d,Q8,Q8\n1,2,3,4,5,6\n1,2,3,4,5,6\n", {}, ["a", "b", "", "d", "Q8", "Q8"]),
        ("id\n1\n2\n", {"required": ["id"]}, ["id"]),
        ("id,label,,\n1,a\n", {}, ["id", "label"]),
        ("id,label\n1,a,,\n", {}, ["id", "label"]),
        ('id, label\n1, "a, b"\n', {}, ["id", "label"]),
        ("sep=^\nid^label\n1^a,b\n", {}, ["id", "label"]),
    ],
)
def test_where_the_header_is(data, options, header):
    assert frame(data, **options)[0].header == header


def test_a_gzipped_file_reads_as_the_plain_one():
    data = "id\tlabel\n1\t不合适\n".encode("utf-16")
    assert read(gzip.compress(data), "t.csv.gz") == [{"id": "1", "label": "不合适"}]


def test_a_file_without_rows_is_not_said_to_be_a_failed_download():
    assert "download" not in refusal("id,label\n") + refusal("")


def test_only_our_own_names_are_matched_loosely():
    records = '{"id": 1, "Q1_1": 2, "Q11": 7}\n{"ID": 2, "Q11": NaN}'
    assert read(records, "t.jsonl") == [
        {"id": "1", "Q1_1": "2", "Q11": "7"},
        {"id": "2", "Q1_1": None, "Q11": None},
    ]


def test_json_values_one_after_another_as_jq_writes_them():
    rows = as_dicts([["1", "a", "b"], ["2", "c", "d"]])
    assert read("\n".join(json.dumps(row, indent=2) for row in rows), "t.json") == rows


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


def test_crlf_inside_quotes_survives_block_edges():
    rows = [[str(i), "a", "one\r\ntwo"] for i in range(300)]
    assert read(as_csv([HEADER, *rows]), block=61) == as_dicts(rows)


def test_a_file_converted_to_crlf_gives_its_original_text():
    rows = [["1", "a", "one\ntwo"]]
    assert read(as_csv([HEADER, *rows]).replace("\n", "\r\n")) == as_dicts(rows)


@pytest.mark.parametrize("inside", ["\n", "\r", "\r\n"])
def test_lines_that_end_in_cr_may_hold_any_break_inside_quotes(inside):
    text = f'id,label,reason\r1,a,"one{inside}two"\r2,b,c\r'
    assert read(text) == as_dicts([["1", "a", "one\ntwo"], ["2", "b", "c"]])


def test_a_quote_inside_a_plain_field_is_text():
    assert read('id,label,reason\n1,a,5" wide\n2,b,"x,y"\n')[0]["reason"] == '5" wide'


@pytest.mark.parametrize(
    ("data", "name", "message"),
    [
        ('id,label\n1,"a\nb"\n2\n3,c\n', "t.csv", "line 4: the row is too short"),
        ("id,label\n1,a\n2,b,c\n3,c\n", "t.csv", "line 3: the row is too long"),
        ("id,label\n1,a,x\n2,b,y\n", "t.csv", "line 2: the row is too long"),
        ("id,label,reason\n1,a\n2,b\n", "t.csv", "line 2: the row is too short"),
        ('id,label\n1,a\n2,"b\n', "t.csv", "line 3: the file ends inside a quote"),
        ('id,label\n1,"a"b\n', "t.csv", "line 2: text follows a closing quote"),
        ("id,label\n1,合适\n2,不合适".encode()[:-1], "t.csv", "line 3: these bytes are not UTF-8"),
        (b"\xef\xbb\xbfid,label\n1,a\n2,r\xe9el\n", "t.csv", "line 3: these bytes are not UTF-8"),
        ("id,label\n1,a\n2,b\0\n", "t.csv", "line 3: these bytes are not UTF-8"),
        ("id,label\n1,a\n2,b".encode("utf-16")[:-1], "t.csv", "line 3: these bytes are not UTF-16"),
        (gzip.compress(b"id,label\n1,a\n", mtime=0)[:-9], "t.csv.gz", "cannot be read"),
        (gzip.compress(b"id,label\n1,a\n", mtime=0), "t.csv", "an archive"),
        ("id,label\n1,a\n```\n", "t.csv", 'line 3: the row is too short: it has only "```"'),
        ('[{"id": 1},\n{"id": 2, "a": 1, "a": 2}]', "t.json", 'record 2: duplicate key "a"'),
        ('[{"id": 1},\n{"id": 2}\n{"id": 3}]', "t.json", "line 3: this is not JSON"),
        ('{"id": ' + "1" * 5000 + "}", "t.jsonl", "too many digits"),
        ("", "t.csv", "the file is empty"),
        ("\n\n", "t.csv", "the file is empty"),
        ("id,label\n", "t.csv", "the file is empty"),
        ("[]", "t.json", "the file is empty"),
        ("version https://git-lfs.github.com/spec/v1\noid sha256:0\n", "t.csv", "git lfs pull"),
        ("\n<!DOCTYPE html><title>404</title>", "t.json", "HTML page"),
        ('{"id": 1}\n{"id": 2, "lab', "t.jsonl", "line 2: the file ends inside a record"),
        ('[\n{"id": 1},\n{"id": 2}', "t.json", "the file ends inside its array"),
        ('{"id": 1}\n{"id": 2, "a": {"b": 1, "b": 2}}', "t.jsonl", 'line 2: duplicate key "b"'),
        ('{"id": 1}\n{"id": 2, "ID": 3}', "t.jsonl", "line 2"),
        ('{"id": 1}\n7\n', "t.jsonl", 'line 2: "7" is not a record'),
        ('{"id": "\\ud800"}', "t.jsonl", "half of a character"),
        ('{"id": ' + "[" * 64 + "]" * 64 + "}", "t.jsonl", "limit of 64"),
        ('{"id": ' + "[" * 100_000, "t.jsonl", "limit of 64"),
        (b"PAR1 cut short", "t.parquet", "not a whole Parquet file"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_broken_files_are_refused(data, name, message):
    assert message in refusal(data, name)
    assert refusal(data, name).startswith(name)


def test_json_nested_to_the_limit_is_read():
    assert read('{"id": ' + "[" * 63 + "]" * 63 + ', "label": [[], []]}', "t.jsonl")


@pytest.mark.parametrize("name", ["t.csv", "t.jsonl"])
def test_the_first_twenty_problems_come_at_once(name):
    lines = ["id,label", *["1,a", "2,b", "3"] * 30] if name == "t.csv" else ['{"id": x}'] * 30
    message = refusal("\n".join(lines), name)
    assert message.count(", line ") == 20
    assert "first 20" in message


@pytest.mark.parametrize("field", [b"x" * 1024, b"x" * 1023 + b"\n"], ids=["line", "field"])
def test_a_huge_line_or_field_is_refused_in_bounded_memory(field, tmp_path):
    with (path := tmp_path / "t.csv").open("wb") as file:
        file.write(b'id,label\n1,a\n2,"')
        for _ in range(160):
            file.write(field * 1024)
        file.write(b'"\n')
    tracemalloc.start()
    with pytest.raises(RoboprefError, match=r"line 3: .* 16 MiB"):
        land_sheet(path, "t.csv", tmp_path / "out.parquet", set(HEADER))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    path.unlink()
    assert peak < 150 * MIB


def test_an_unused_column_beside_images_stops_nothing(tmp_path):
    (tmp_path / "viewer").mkdir()
    shard = {
        "scenario": ["001"],
        "image": [{"bytes": b"jpeg", "path": "other.jpg"}],
        "at": pa.array([2**63 - 1], pa.timestamp("us")),
    }
    pq.write_table(pa.table(shard), tmp_path / "viewer" / "0.parquet")
    assert list(read_images(tmp_path, {"001": "images/1.jpg"})) == [("001", b"jpeg")]
