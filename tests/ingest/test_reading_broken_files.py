"""What every reader refuses, and how it says so."""

import gzip
import tracemalloc

import pytest
from robopref.ingest.readers.sheets import land_sheet

from reading import HEADER, refusal
from robopref import RoboprefError

MIB = 1 << 20


def test_a_file_without_rows_is_not_said_to_be_a_failed_download():
    assert "download" not in refusal("id,label\n") + refusal("")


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
        ('[{"id": "\\ud83d\\ude0a"}, {"\\uDC00": 2}]', "t.json", "record 2: a \\u escape is half"),
        ('{"id": ' + "[" * 64 + "]" * 64 + "}", "t.jsonl", "limit of 64"),
        ('{"id": ' + "[" * 100_000, "t.jsonl", "limit of 64"),
        (b"PAR1 cut short", "t.parquet", "not a whole Parquet file"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_broken_files_are_refused(data, name, message):
    assert message in refusal(data, name)
    assert refusal(data, name).startswith(name)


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
