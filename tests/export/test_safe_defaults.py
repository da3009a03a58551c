"""What an export and `sql --csv` hand on, when nobody gives an option."""

import csv
import io
import shutil

import duckdb
import pytest
from hypothesis import given
from hypothesis import strategies as st

import robopref
from export.reading import export, load
from harness import robopref as command
from robopref.export.licence_ids import licence_ids
from robopref.output.quoting import spreadsheet_cell, spreadsheet_rows
from robopref.subsets import resolve


@pytest.mark.parametrize(
    ("licence", "hub"),
    [
        ("CC0", "cc0-1.0"),
        ("CC0 1.0 Universal", "cc0-1.0"),
        ("CC BY-SA 3.0", "cc-by-sa-3.0"),
        ("Creative Commons Attribution-NonCommercial 4.0 International", "cc-by-nc-4.0"),
        ("GNU GPLv3", "gpl-3.0"),
        ("GPL-2.0-or-later", "gpl-2.0"),
        ("GNU Affero General Public License v3.0", "agpl-3.0"),
        ("GPL", "gpl"),
        ("Apache License, Version 2.0", "apache-2.0"),
        ("ODbL 1.0", "odbl"),
        ("CC BY", None),
        ("CC BY-ND 3.0", None),
        ("MIT, for research only", None),
        ("", None),
    ],
)
def test_a_licence_has_the_hubs_id(licence, hub):
    found = licence_ids(licence)
    assert (found and found.hub) == hub


@given(st.lists(st.lists(st.text('=-+@1. a,"\n', max_size=5), min_size=2, max_size=3), max_size=4))
def test_rows_of_csv_are_guarded_cell_by_cell(rows):
    csv.writer(text := io.StringIO(), lineterminator="\n").writerows(rows)
    guarded = list(csv.reader(io.StringIO(spreadsheet_rows(text.getvalue()))))
    assert guarded == [list(map(spreadsheet_cell, row)) for row in rows]


def test_sql_prints_no_formula_as_csv(sample_db):
    query = "select '=1+1' as a, -3 as b, repeat('=x' || chr(10), 500000) as c"
    printed = command("sql", "--db", sample_db, "--csv", query).stdout
    assert printed == "a,b,c\n'=1+1,-3,\"'" + "=x\n" * 500_000 + '"\n'


@pytest.fixture
def changed(sample_db, tmp_path):
    def change(sql):
        with duckdb.connect(copy := shutil.copyfile(sample_db, tmp_path / "copy.duckdb")) as db:
            db.execute(sql)
        return copy

    return change


@pytest.mark.slow
def test_a_file_of_ids_has_no_formula_and_still_names_its_responses(changed, tmp_path):
    db = changed("update participants set participant_id = '=' || participant_id")
    export(tmp_path / "out", db, "--dataset", "intersocial", "--format", "messages")
    file = tmp_path / "out/ids/intersocial.csv"
    assert {row["participant_id"][:2] for row in load(file)} == {"'="}
    with robopref.connect(db) as warehouse:
        assert len(resolve(warehouse, "intersocial", file).response_keys) == len(load(file))


@pytest.mark.slow
def test_a_model_of_the_users_is_not_exported(changed, tmp_path):
    db = changed("""
        create view mine as select 'intersocial' as dataset, 'a secret' as note;
        insert into internal.published_objects by name
        select 'view' as kind, 'main' as schema_name, 'mine' as name""")
    export(tmp_path / "out", db, "--dataset", "intersocial")
    assert (tmp_path / "out/judgments").exists() and not (tmp_path / "out/mine").exists()
