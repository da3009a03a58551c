"""The manual's surveys, in one build: the invented one, and the two real ones where at hand."""

import json
import os
import re
import shlex
import shutil
from pathlib import Path

import pyreadstat
import pytest
import yaml
from scipy import stats

import robopref
from harness import CHECKOUT
from harness import robopref as command
from survey.exports import PERSONAL, describe, qualtrics, qualtrics_tasks, write_export

EXAMPLE = CHECKOUT / "examples" / "hallway_survey"
CARE = "care/robot_original_data_anonymized.sav"


def blocks(page, language):
    return re.findall(
        rf"```{language}\n(.*?)```", (CHECKOUT / "docs" / page).read_text("utf-8"), re.S
    )


def documented(folder, real, name):
    """The real export with the description that the manual gives it."""
    (text,) = [t for t in blocks("real-surveys.md", "yaml") if t.startswith(f"id: {name}\n")]
    file = yaml.safe_load(text)["survey"]["files"]
    (folder / name).mkdir(parents=True)
    shutil.copyfile(real / name / file, folder / name / file)
    (folder / name / "dataset.yml").write_text(text, "utf-8")
    return folder / name


@pytest.fixture(scope="session")
def db(shared, warehouse_of):
    def make(raw):
        shutil.copytree(EXAMPLE, raw / "hallway")
        write_export(raw / "lab" / "export.csv", qualtrics())
        describe(raw / "lab", qualtrics_tasks(), {"participant": "ResponseId"})
        if real := os.environ.get("ROBOPREF_TEST_SURVEYS"):
            documented(raw, Path(real), "care")
            documented(raw, Path(real), "fairness")

    return warehouse_of("surveys_db", shared("surveys_raw", make))


def printed(db, page, start):
    """What the page's command prints on this warehouse."""
    (line,) = [block for block in blocks(page, "sh") if block.startswith(start)]
    words = [db if word.endswith(".duckdb") else word for word in shlex.split(line)[1:]]
    return command(*words).output


def test_from_the_export_to_inspect(tmp_path):
    folder = tmp_path / "data" / "hallway"
    folder.mkdir(parents=True)
    shutil.copy(EXAMPLE / "export.csv", folder)
    drafted = command("init", "data/hallway/export.csv", cwd=tmp_path)
    assert drafted.output == blocks("own-study.md", "text")[0]

    description = (EXAMPLE / "dataset.yml").read_text("utf-8")
    assert [description] == blocks("own-study.md", "yaml")
    (folder / "dataset.yml").write_text(description.replace("  best:", '  "best\\e[31m":'))
    shown = re.sub(" +", " ", command("inspect", "--raw", folder).output)
    for line in (
        "task fit Fit_spill_ask dataset.yml scenario spill, candidate ask",
        "fit rating 1 to 5 4 2 2 40 160",
        "fit Strongly agree 5",
        "best Robot A ask",
        "Left out (4): StartDate, IPAddress, ResponseId, RecipientEmail",
        "40 in the files, 5 excluded (finished 2, attention 3), 35 analysed",
    ):
        assert line in shown
    assert "\x1b" not in shown and "example.org" not in shown


def test_the_flow_and_the_comparison(db):
    assert printed(db, "own-study.md", "robopref sql") == blocks("own-study.md", "text")[1]
    assert "hallway: 40 in the files, 5 excluded" in db.with_name("build.txt").read_text()
    assert "-1.371 [-1.745, -0.998]" in printed(
        db, "own-study.md", "robopref compare hallway --by c"
    )


def test_nothing_personal_is_in_the_warehouse(db):
    with robopref.connect(db) as warehouse:
        tables = warehouse.sql("select schema_name, table_name from duckdb_tables()").fetchall()
        everything = str([warehouse.sql(f'from "{s}"."{t}"').fetchall() for s, t in tables])
    assert "The doorbell rings." in everything
    assert [text for text in [*PERSONAL, "@example.org", "192.0.2."] if text in everything] == []


def test_being_fed_by_a_robot_or_a_person(db, real_surveys):
    people, _ = pyreadstat.read_sav(real_surveys / CARE, output_format="dict")
    pairs = [
        (person, robot)
        for age, robot, person in zip(
            people["q0001"], people["q0010_0002"], people["q0011_0002"], strict=True
        )
        if age.strip().isdigit() and 19 <= int(age) <= 99 and robot and robot == robot
    ]
    expected = stats.ttest_rel(*zip(*pairs, strict=True))
    arguments = ("--by", "candidate", "--task", "care", "--per", "scenario", "--json")
    rows = json.loads(command("compare", "care", *arguments, "--db", db).stdout)
    (fed,) = [row for row in rows if row["scenario_id"] == "0002"]
    assert (fed["group"], fed["n"], fed["versus"], fed["versus_n"]) == ("person", 293, "robot", 293)
    assert (round(fed["value"], 4), round(fed["versus_value"], 4)) == (4.3208, 3.8805)
    assert fed["p_value"] == pytest.approx(expected.pvalue)
    assert (fed["ci_low"], fed["ci_high"]) == pytest.approx(tuple(expected.confidence_interval()))


def test_the_reversed_question_stops_the_build_until_it_has_labels(
    db, real_surveys, refused, tmp_path
):
    path = documented(tmp_path, real_surveys, "care") / "dataset.yml"
    path.write_text(path.read_text("utf-8").partition("    labels:")[0], "utf-8")
    assert "column q0025_0001: the value labels of task autonomy disagree" in refused(tmp_path)
    with robopref.connect(db) as warehouse:
        assert warehouse.sql("""
            select round(avg(rating), 4), round(avg(source_value::int), 4) from judgment_details
            where scenario_id = 'q0025' and candidate_id = '0001'
        """).fetchall() == [(4.5488, 2.4512)]


def test_fairness_by_agency(db, real_surveys):
    assert [printed(db, "real-surveys.md", "robopref sql")] == blocks("real-surveys.md", "text")
    with robopref.connect(db) as warehouse:
        assert warehouse.sql("""
            select task, count(distinct participant_key) filter (is_valid), max(rating),
                bool_or(rating = 9)
            from judgment_details where dataset = 'fairness' and task != 'trust'
            group by all order by all
        """).fetchall() == [("blame", 129, 10, True), ("fairness", 129, 5, False)]


def test_the_reference_pages_examples_are_read(tmp_path, landed):
    section, tasks, _ = blocks("surveys.md", "yaml")
    grid = "Is this acceptable? [{}]".format
    answers = {"Finished": 1, "Check1": "Apple", "Check 2": 1, "Q2": 2, "T1": 7, "T2": 2}
    answers |= {"Fit_Err_G_2": "Agree", "Fit_Err_G_TEXT": "Well", grid("a"): "Yes", grid("b"): "No"}
    answers |= {"Which is best?": "a", "What help would you want?": "Wait, then ask;Sing"}
    write_export(tmp_path / "export_loud.csv", [list(answers), list(answers.values())])
    (tmp_path / "dataset.yml").write_text(f"id: lab\ntitle: Lab\n{section}{tasks}", "utf-8")
    survey = landed(tmp_path)
    assert survey.rows("attributes", "value") == [("man",), ("loud",)]
    assert survey.by_person == {
        1: {"2": 3, "fetch": 0, "ask": 1, "other": 1, "a": "fit", "b": "unfit"}
    }
