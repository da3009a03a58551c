"""A build of only what changed gives what a build of everything does."""

import random
import shutil

import pytest

from comparing import differences
from harness import CHECKOUT, build, dbt, query, robopref
from llm.replaying import answer, prompts
from robopref.pipeline.stamp import read_stamp
from robopref.warehouse.dbt_files import is_seed
from robopref.warehouse.settings import project_dir
from staging import copy, edit
from study.lab import write_study


def test_every_model_is_listed_as_built_per_dataset(sample_db):
    """If this fails, add your model to `built_per_dataset` in dbt_project.yml."""
    assert set(read_stamp(sample_db, project_dir()).datasets) == {
        "intersocial",
        "persim",
        "roboteq",
    }


def test_every_table_says_whose_rows_it_holds(sample_db):
    tables = query(
        sample_db,
        """select table_name from duckdb_columns() semi join duckdb_tables() using (table_oid)
        group by all having not bool_or(column_name in ('dataset', 'panel_key'))""",
    )
    shared = {name for (name,) in tables if not is_seed(name)}
    assert shared == {"warehouse_info", "published_objects"}


def invent(folder, rng):
    """Every such study has the same ids and tasks, so that rows of one could pass for another's."""
    people = [{"participant_id": f"p{n}", "trust": rng.randint(1, 7)} for n in range(12)]
    people += [{"participant_id": "bot", "participant_kind": "llm", "model": "m"}]
    people = [{"trust": "", "participant_kind": "human", "model": ""} | p for p in people]
    judgments = []
    for person in people[rng.randrange(4) :]:
        for scenario in range(rng.randint(6, 10)):
            key = {"participant_id": person["participant_id"], "scenario_id": f"s{scenario}"}
            chosen = rng.choice("abc")
            for option in "abc":
                cells = {"pick": int(option == chosen), "fit": rng.randint(1, 5)}
                judgments += [
                    key | {"task": task, "candidate_id": option, "value": value}
                    for task, value in cells.items()
                ]
    tasks = {"pick": {"format": "choice"}, "fit": {"format": "rating", "scale": [1, 5]}}
    description = {"synthetic": True, "tasks": tasks, "traits": {"trust": [1, 7]}}
    description["figures"] = [
        {"figure": "n", "published": 1, "source": "us", "view": "responses", "aggregate": "count"}
    ]
    write_study(folder, description, participants=people, judgments=judgments)


@pytest.mark.slow
def test_studies_that_are_edited_added_and_removed_give_what_a_cold_build_does(small_raw, tmp_path):
    rng, raw, db = random.Random(26), tmp_path / "raw", tmp_path / "warehouse.duckdb"
    for name in ("persim", "roboteq"):
        copy(small_raw / name, raw / name)
    copy(CHECKOUT / "examples/hallway_survey", raw / "hallway")
    for name in ("able", "mike", "zqgone", "zulu"):
        invent(raw / name, rng)

    def kept_by_a_build(db, *flags):
        lines = build(db, raw, flags=["--waive-counts", *flags]).stdout.splitlines()
        return "".join(line.partition("kept as built: ")[2] for line in lines)

    assert kept_by_a_build(db) == ""

    shutil.rmtree(raw / "zqgone")
    shutil.rmtree(raw / "roboteq")
    assert kept_by_a_build(db) == "able, hallway, mike, persim, zulu"
    assert b"zqgone" not in db.read_bytes()

    # A build that fails changes nothing, and the next one still knows what to keep.
    before, judgments = db.read_bytes(), (raw / "mike/judgments.csv")
    edit(judgments, lambda rows: rows[1].update(value=9))
    assert robopref("build", "--raw", raw, "--db", db, "--waive-counts").returncode == 1
    assert db.read_bytes() == before

    edit(judgments, lambda rows: rows[1].update(value=1))
    edit(judgments, lambda rows: [row for row in rows if row["scenario_id"] != "s3"])
    invent(raw / "baker", rng)
    prompts(db, "zulu", raw / "run", name="mine", personas="none")
    answer(raw / "run", lambda row: rng.choice("abc") if row["task"] == "pick" else '{"a": 2}')
    assert kept_by_a_build(db) == "able, hallway, persim"

    copy(small_raw / "roboteq", raw / "roboteq")
    assert kept_by_a_build(db) == "able, baker, hallway, mike, persim, zulu"

    assert kept_by_a_build(tmp_path / "cold.duckdb") == ""
    assert differences(db, tmp_path / "cold.duckdb") == set()
    described = "select count(comment) from duckdb_columns() where not internal"
    assert query(db, described) == query(tmp_path / "cold.duckdb", described)

    # dbt by itself sees the kept datasets too, in staging and in the core.
    both = """select 'n' || (select count(*) from {{ ref('stg_persim__responses') }})
        || '_' || count(*) from {{ ref('responses') }} where dataset = 'persim'"""
    assert "n9000_9000" in dbt(tmp_path, "show", "--inline", both).output
