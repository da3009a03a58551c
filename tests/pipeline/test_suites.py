"""Every check can fail. The real Great Expectations judges tables that are broken on purpose."""

import re

import pyarrow.parquet as pq
import pytest
import yaml

from breakages import BREAKS, drop_one, finding
from harness import CHECKOUT
from robopref import RoboprefError
from robopref.checks.suites import advice, run_suites
from robopref.checks.validation import gx, validate
from staging import altered, copy, edit, edit_each, land, stage

pytestmark = pytest.mark.slow
EXPECTATIONS = CHECKOUT / "expectations"
DATASETS = ("persim", "intersocial", "roboteq", "housekeep", "socnav1")
CORE = {rule["check"] for rule in yaml.safe_load((EXPECTATIONS / "rules/core.yml").read_bytes())}


def changeable(db):
    """The database with its landed views as tables."""
    views = "select view_name from duckdb_views() where schema_name = 'landed'"
    for (view,) in db.sql(views).fetchall():
        db.execute(f"""
            create table landed.copy as from landed.{view};
            drop view landed.{view};
            alter table landed.copy rename to {view}""")
    return db


@pytest.fixture(scope="module", params=DATASETS)
def dataset(request):
    return request.param


@pytest.fixture(scope="module")
def tables(dataset, request, compiled, tmp_path_factory):
    is_real = dataset in ("housekeep", "socnav1")
    raw = request.getfixturevalue("real_raw" if is_real else "sample_raw")
    return changeable(stage(raw / dataset, tmp_path_factory.mktemp("work"), compiled))


def results_after(db, change="select 1", **options):
    with altered(db, change):
        return run_suites(db, **options)


def having(status, results):
    return {result.check_name for result in results if result.status in status.split()}


def test_a_release_passes_with_a_run_beside_it_and_the_others_are_skipped(dataset, tables):
    run = """
        create table theirs as select min(participant_key) as k from participants;
        insert into participants select * replace (
            -1 as participant_key, 'run:m' as participant_id, 'llm' as participant_kind,
            'm' as model, 'm' as run) from participants where participant_key = (from theirs);
        insert into judgments select * replace (-response_key as response_key) from judgments
            semi join (from responses where participant_key = (from theirs)) using (response_key);
        insert into responses
            select * replace (-response_key as response_key, -1 as participant_key)
            from responses where participant_key = (from theirs)"""
    results = results_after(tables, run, waive_counts=True)
    own = [r for r in results if r.dataset == dataset]
    assert having("failed waived skipped warned", own) <= {"identifiers_with_two_scenes"}
    assert {(r.dataset, r.status) for r in results if r.dataset != dataset} == {
        (other, "skipped") for other in DATASETS if other != dataset
    }
    shown_to_fail = {check for checks in BREAKS[dataset].values() for check in checks.split()}
    assert {r.check_name for r in own} - CORE == shown_to_fail


def test_each_of_a_dataset_s_checks_can_fail(dataset, tables):
    for change, checks in BREAKS[dataset].items():
        assert set(checks.split()) - having("failed warned", results_after(tables, change)) == set()


def test_a_sample_s_scale_multiplies_only_its_models(small_raw, staged):
    db = changeable(staged(small_raw / "intersocial"))
    results = results_after(db, "update landed.releases set scale = 10")
    expected = {r.check_name: r.expected for r in results if r.dataset == "intersocial"}
    names = ("models", "ai_judgments", "valid_ai_responses", "human_judgments")
    assert [expected[name] for name in names] == ["70", "2402400", "235199", "41003"]


def test_each_core_check_can_fail(small_raw, staged):
    results = results_after(
        staged(small_raw / "roboteq"),
        """
        update judgments set outcome = 'fit' where source_row = 1;
        update judgments set candidate_key = (select min(candidate_key) from candidates);
        update responses set status = 'empty';
        update participants set participant_kind = 'robot';
        update participant_traits set value_01 = 2;
        update candidates set position = 1;
        update scenarios set scenario_id = '00001.0' where scenario_id = '00002'""",
        waive_counts=True,
    )
    assert having("failed warned", results) == CORE | {"selections_minus_landed_rows"}


@pytest.mark.parametrize(
    "change",
    [drop_one("judgments"), "insert into judgments from judgments limit 1"],
    ids=["dropped", "doubled"],
)
def test_a_waiver_marks_the_counts_that_differ_and_excuses_no_lost_row(change, small_raw, staged):
    results = results_after(staged(small_raw / "intersocial"), change, waive_counts=True)
    assert "judgments_minus_landed_rows" in having("failed", results)
    assert having("waived", results) == {
        *("models", "personas_per_model", "ai_responses", "valid_ai_responses", "ai_judgments")
    }
    assert {"human_judgments", "groups"} <= having("passed", results)
    assert advice(results) == []


@pytest.mark.parametrize(
    ("suite", "file", "rows"),
    [
        ("intersocial/human_labels", "human.parquet", 41_003),
        ("intersocial/ai_judgments", "*judgments_full*.parquet", 240_240),
        ("persim/placements", "placements.parquet", 3000),
        ("roboteq/annotations", "annotations.parquet", 18_000),
    ],
)
def test_plain_great_expectations_runs_a_suite_on_landed_parquet(
    suite, file, rows, landed, tmp_path
):
    parquet = next(landed[suite.split("/")[0]].glob(file))
    pq.write_table(pq.read_table(parquet).slice(1), tmp_path / "short.parquet")
    stored = yaml.safe_load((EXPECTATIONS / f"{suite}.yml").read_bytes())
    source = gx.get_context(mode="ephemeral").data_sources.pandas_default

    assert source.read_parquet(parquet).validate(gx.ExpectationSuite(**stored)).success
    short = source.read_parquet(tmp_path / "short.parquet").validate(gx.ExpectationSuite(**stored))
    (failure,) = [result for result in short.results if not result.success]
    assert failure.expectation_config.type == "expect_table_row_count_to_equal"
    assert failure.expectation_config.kwargs["value"] == rows
    assert failure.result["observed_value"] == rows - 1


@pytest.fixture(scope="module")
def landed(sample_raw, tmp_path_factory):
    return {r.dataset: r.folder for r in land(sample_raw, tmp_path_factory.mktemp("work"))}


def test_every_suite_is_one_that_great_expectations_loads():
    paths = [p for p in EXPECTATIONS.glob("*/*.yml") if p.parent.name != "rules"]
    assert {path.parent.name for path in paths} == {*DATASETS, "study"}
    for path in paths:
        stored = yaml.safe_load(path.read_bytes())
        suite = gx.ExpectationSuite(**stored)
        assert suite.name == f"{path.parent.name}.{path.stem}"
        assert len(suite.expectations) == len(stored["expectations"])


def test_dbt_is_told_every_table_that_the_checks_read(small_raw, staged):
    names = staged(small_raw / "persim").sql("select table_name from duckdb_columns()").fetchall()
    read = {"datasets", "findings", "releases", "column_mappings", "study_descriptions"}
    read.add("study_confirmed")
    for path in EXPECTATIONS.glob("*/*.yml"):
        content = yaml.safe_load(path.read_bytes())
        for part in content if isinstance(content, list) else [content["meta"]]:
            read |= {part.get("table"), *re.findall(r"(?:from|join) (?:\w+\.)?(\w+)", str(part))}
    model = (CHECKOUT / "models/core/checks.sql").read_text("utf-8")
    declared = re.findall(r"(?:ref|source)\((?:'(\w+)', )?'(\w+)'\)", model)
    assert read & {name for (name,) in names} == {
        f"{source}_{name}" if source not in ("", "landing") else name for source, name in declared
    }


def test_what_we_infer_only_warns_and_names_the_rows(release, staged, tmp_path):
    root = release("intersocial")
    edit(root / "data/observation_validity.csv", lambda rows: rows[0].update(valid="0"))
    edit(
        root / "data/human_labels_deidentified.csv", lambda rows: rows[1].update(fit="1", unfit="1")
    )
    root = release("roboteq")
    edit(
        root / "annotations/preference_annotations.json",
        lambda r: r[0].update(selected_actions=["A", "F"]),
    )
    edit(
        release("persim") / "persim_sft_source_raw.jsonl",
        lambda r: r[0]["big5_vector"].update(O=0.01),
    )
    db = changeable(staged(tmp_path / "raw"))
    results = results_after(db, finding("persim", "any_topic"), waive_counts=True)
    assert not having("failed", results)
    assert {r.check_name: r.observed for r in results if r.status == "warned"} == {
        "mask_differs_from_judgments": "1: H001 Q004",
        "rows_with_two_verdicts": "1: data/human_labels_deidentified.csv, line 3",
        "abstention_beside_actions": "1: P1 00001",
        "big_five_off_the_bfi_key": "1: P001 openness",
        "any_topic": "1: x",
    }


def test_ai_files_that_disagree_fail(release, staged):
    root = release("intersocial")
    edit(
        root / "data/ai_candidate_judgments.csv",
        lambda r: r[0].update(verdict="unclear" if r[0]["verdict"] != "unclear" else "fit"),
    )
    (result,) = [r for r in results_after(staged(root), waive_counts=True) if r.status == "failed"]
    assert result.check_name == "ai_files_differ"
    assert "data/ai_candidate_judgments.csv, line 2" in result.observed


def test_a_failure_from_a_guessed_column_names_columns_yml_and_never_the_waiver(release, staged):
    root = release("intersocial")
    manifest = root / "data/question_manifest_with_candidates.jsonl"
    edit_each(manifest, lambda row: row | {"group_id": row["case_id"]})
    (way_out,) = advice(results_after(staged(root)))
    assert 'column "group_id" of data/question_manifest' in way_out
    assert "columns.yml" in way_out
    assert "waive" not in way_out

    (root / "columns.yml").write_text("questions: {group: group_id}")
    (way_out,) = advice(results_after(staged(root)))
    assert "--waive-counts" in way_out


def test_each_of_a_study_s_checks_can_fail(staged, tmp_path):
    root = copy(CHECKOUT / "examples/kitchen_study", tmp_path / "study")
    description = yaml.safe_load((root / "dataset.yml").read_bytes())
    counts = ("participants", "scenarios", "candidates", "responses", "judgments")
    description["expect"] = dict.fromkeys(counts, 1)
    description["factors"] = ["task"]
    description["tasks"]["urgency"]["score"] = "mean"
    (root / "dataset.yml").write_text(yaml.safe_dump(description))
    results = results_after(
        staged(root),
        drop_one("judgments")
        + """
        update responses set is_valid = false, exclusion_reason = 'no_unique_preferred';
        insert into tasks select * replace ('other' as task)
            from tasks where dataset = 'kitchen_study' limit 1;
        insert into scenarios select * replace (1 as scenario_key, 'new' as scenario_id)
            from scenarios limit 1;
        delete from response_factors;
        update scale_scores set score = -score""",
    )
    own = {r.check_name for r in results if r.dataset == "kitchen_study"}
    assert having("failed warned", results) == own - CORE >= set(counts)


def test_an_expectation_that_raises_is_an_error_and_not_a_result():
    expectation = {
        "type": "expect_column_values_to_be_between",
        "kwargs": {"column": "absent", "min_value": 0, "max_value": 1},
        "meta": {"check": "x"},
    }
    with pytest.raises(RoboprefError, match="Check x of suite s could not run"):
        validate({"name": "s", "expectations": [expectation]}, 3)
