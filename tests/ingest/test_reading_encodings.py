"""Bytes to text."""

import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st
from robopref.ingest.readers import read_text_table

from reading import HEADER, as_csv, frame, read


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


def test_a_gzipped_file_reads_as_the_plain_one():
    data = "id\tlabel\n1\t不合适\n".encode("utf-16")
    assert read(gzip.compress(data), "t.csv.gz") == [{"id": "1", "label": "不合适"}]
