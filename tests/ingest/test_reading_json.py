"""JSON records, in any shape."""

import json

from hypothesis import given
from hypothesis import strategies as st

from reading import as_dicts, mangled, read, tables
from robopref import RoboprefError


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


def test_only_our_own_names_are_matched_loosely():
    records = '{"id": 1, "Q1_1": 2, "Q11": 7}\n{"ID": 2, "Q11": NaN}'
    assert read(records, "t.jsonl") == [
        {"id": "1", "Q1_1": "2", "Q11": "7"},
        {"id": "2", "Q1_1": None, "Q11": None},
    ]


def test_json_values_one_after_another_as_jq_writes_them():
    rows = as_dicts([["1", "a", "b"], ["2", "c", "d"]])
    assert read("\n".join(json.dumps(row, indent=2) for row in rows), "t.json") == rows


def test_json_nested_to_the_limit_is_read():
    assert read('{"id": ' + "[" * 63 + "]" * 63 + ', "label": [[], []]}', "t.jsonl")
