import warnings

import pandas as pd
import pyreadstat
import pytest

import robopref
from analyses.running import command, queried, rows
from analyses.studies import FORMULA, HALLWAY, awkward, hallway
from robopref import RoboprefError

READERS = {
    "csv": pd.read_csv,
    "parquet": pd.read_parquet,
    "sav": lambda file: pyreadstat.read_sav(file, apply_value_formats=True)[0],
}


def tidied(db, dataset, **options):
    with warnings.catch_warnings(action="ignore"):
        return robopref.tidy(dataset, db=db, **options).to_pandas()


@pytest.mark.parametrize("suffix", READERS)
def test_a_file_has_a_row_for_each_person_and_scenario(db, tmp_path, suffix):
    file = tmp_path / f"hallway.{suffix}"
    command(f"tidy hallway {file} --include-unlicensed --task fit", db)
    listed = rows(f"tidy hallway {file} --include-unlicensed", db)
    table, people = READERS[suffix](file), hallway()
    assert list(table) == [column["column"] for column in listed]
    assert len(table.groupby(["participant_id", "scenario_id"])) == len(table) == 35 * 5
    speech = table[table.signal == "speech"]
    for ours, theirs in [
        ("trust", "speech"),
        ("trust_wary", "Trust_speech_wary"),
        ("speed", "Speed"),
        ("age", "Age"),
    ]:
        assert speech[ours].tolist() == people[theirs].tolist()
    chosen = people.Q4.map({"Robot A": "ask", "Robot B": "act"})
    assert table[table.scenario_id == "spill"].best.tolist() == chosen.tolist()
    assert table.is_synthetic.all()


def test_each_format_keeps_its_answers(db):
    table, people = tidied(db, "awkward"), awkward()
    for ours, theirs in [
        ("once", "once"),
        ("summed_2", "s_2"),
        ("order_b", "r_b"),
        ("ticks_b", "m_b"),
        ("suits", "v_best"),
        ("suits_b", "v_b"),
        ("graded_b", "g_b"),
        ("graded_c", "g_c"),
    ]:
        assert table[ours].dropna().tolist() == people[theirs].dropna().tolist()
    assert table.summed.dropna().tolist() == people.filter(regex="^s_").sum(axis=1).tolist()[1:]
    assert set(table.place.dropna()) == {"hall", "yard", "roof"}
    assert set(table.Place_2) == {"large", "small"}


def test_spss_gets_its_own_names_and_the_wording_as_labels(db, tmp_path):
    command(f"tidy awkward {tmp_path}/awkward.sav", db)
    command(f"tidy hallway {tmp_path}/hallway.sav --include-unlicensed", db)
    _, about = pyreadstat.read_sav(tmp_path / "awkward.sav")
    assert about.column_names_to_labels["height_cm"] == "height (cm)"
    _, about = pyreadstat.read_sav(tmp_path / "hallway.sav")
    assert about.column_names_to_labels["trust_safe"].startswith("I felt safe near it")
    assert about.variable_value_labels["speed"] == {1: "fast", 2: "slow"}


def test_a_formula_is_text_in_a_spreadsheet_and_exact_in_parquet(db, tmp_path):
    for suffix, cell in (("csv", f"'{FORMULA}"), ("parquet", FORMULA)):
        command(f"tidy awkward {tmp_path}/out.{suffix}", db)
        table = READERS[suffix](tmp_path / f"out.{suffix}")
        assert cell in set(table.team) and table.graded_b.min() == -1


def test_the_exports_rules_hold(db, tmp_path):
    file = tmp_path / "out.csv"
    with pytest.raises(RoboprefError, match="--include-unlicensed"):
        command(f"tidy hallway {file}", db)
    assert not file.exists()
    assert "--include-personal" in command(f"tidy awkward {file}", db).stderr
    assert "@example.org" not in file.read_text("utf-8")
    command(f"tidy awkward {file} --include-personal", db)
    table = pd.read_csv(file)
    assert "person3@example.org" in set(table.email) & set(table.helper)


@pytest.mark.parametrize("suffix", READERS)
def test_another_file_is_never_replaced(db, tmp_path, suffix):
    file, content = tmp_path / f"export.{suffix}", (HALLWAY / "export.csv").read_bytes()
    file.write_bytes(content)
    with pytest.raises(RoboprefError, match="stays as it is"):
        command(f"tidy awkward {file}", db)
    assert file.read_bytes() == content


def test_only_peoples_valid_responses_are_written(sample_db):
    table = tidied(sample_db, "intersocial", include_unlicensed=True)
    query = "from dataset_overview where dataset = 'intersocial' and participant_kind = 'human'"
    (overview,) = queried(query, sample_db)
    assert len(table) == overview["valid_responses"] < overview["responses"]


def test_where_keeps_some_rows(db):
    table = tidied(db, "hallway", where={"signal": ["none", "speech"]}, include_unlicensed=True)
    assert len(table) == 70 and "fit_act" not in table


@pytest.mark.parametrize("suffix", READERS)
@pytest.mark.slow
def test_an_edited_file_is_never_replaced(db, tmp_path, suffix):
    file = tmp_path / f"out.{suffix}"
    command(f"tidy awkward {file}", db)
    edited = READERS[suffix](file).head(3)
    if suffix == "sav":
        pyreadstat.write_sav(edited.iloc[:, :4], file)
    else:
        getattr(edited, f"to_{suffix}")(file, index=False)
    content, files = file.read_bytes(), set(tmp_path.iterdir())
    with pytest.raises(RoboprefError, match="was changed since"):
        command(f"tidy awkward {file}", db)
    assert file.read_bytes() == content and set(tmp_path.iterdir()) == files


def test_the_long_file_has_a_row_for_each_option_with_the_measure(db, tmp_path):
    line = f"tidy awkward {tmp_path}/long.csv --task order --measure mean_rank"
    command(f"{line} --long", db)
    ranks = pd.read_csv(tmp_path / "long.csv").pivot_table("order", "participant_id", "candidate")
    assert ranks.to_numpy().tolist() == awkward()[["r_a", "r_b", "r_c"]].to_numpy().tolist()
    with pytest.raises(RoboprefError, match="only with --long"):
        command(line, db)
