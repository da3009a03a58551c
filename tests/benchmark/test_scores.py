"""The benchmark's scores for models whose worth is known, on the real studies."""

import json
import math
import re
from collections import defaultdict
from statistics import fmean, geometric_mean

import pytest

import robopref
from benchmark.running import (
    REFUSAL,
    answer_as_batch,
    bench,
    human_answers,
    requests,
    results,
    schema_of,
    worded,
)
from harness import build, query
from prompts.invented import changed
from robopref.warehouse.dbt_files import model
from simulate_gains import Shape, personal_gains
from staging import copy
from stand_in import constant, saying, serving


@pytest.fixture(scope="module")
def answers(catalogue_db):
    return human_answers(catalogue_db)


def given(answers, row):
    return answers[row["dataset"], row["task"], row["scenario_id"]]


def copying(row):
    """Repeats the last example's answer, where this question can take it."""
    shown = re.findall(r"^Their answer: (.*)", row["text"], re.M)
    if row["part"] == "people" or not shown:
        return constant(row["body"])
    if "enum" not in schema_of(row):
        return saying(json.loads(shown[-1]))
    return saying(shown[-1]) if shown[-1] in schema_of(row)["enum"] else REFUSAL


def test_one_that_knows_the_truth_beats_blind_and_gains_it_all(catalogue_db, answers, tmp_path):
    folder, truth = tmp_path / "m", {}
    bench(catalogue_db, folder, "--model=m", "--sample=10")
    for row in requests(folder):
        people = given(answers, row)
        if row["part"] == "people":
            means = {o: fmean(p[o] for p in people.values()) for o in next(iter(people.values()))}
            truth[row["text"]] = saying(worded(row, means))
        elif row["part"] == "own":
            truth[row["text"]] = saying(worded(row, people[row["participant_id"]]))
    with serving(lambda body: truth.get(body["messages"][-1]["content"]) or constant(body)) as url:
        printed = bench(catalogue_db, folder, "--url", url)
    blind = results(folder, "blind")
    assert "PARTIAL" in printed and printed.count("track  ") == 1
    assert results(folder).keys() == blind.keys() | results(folder, "own_history").keys()
    for key, row in results(folder).items():
        assert row["is_partial"] and row["n_unscored"] == 0
        assert row["value"] > 2 * blind[key]["value"] if key in blind else row["value"] == 1
    # Ten right of ten is what a model that is right 69% of the time does once in 40 tries.
    for (track, _, task), row in results(folder).items():
        if track == "person" and task in ("plate", "cutlery", "placement", "dilemma"):
            assert row["ci_low"] < 0.025 ** (1 / 10) + 1e-9 and row["ci_high"] == 1
        elif track == "person":
            assert row["ci_low"] is row["ci_high"] is None


def test_the_interval_holds_a_high_gain_where_many_studies_see_no_miss():
    rows = personal_gains(Shape("choice", 20, 1, 30), 0.9, 60)
    assert (rows["value"] == 1).sum() > 15
    assert ((rows["ci_low"] <= 0.9) & (rows["ci_high"] >= 0.9)).sum() >= 57


def test_one_that_ignores_its_examples_gains_nothing(catalogue_db, tmp_path):
    with serving(constant) as url:
        bench(catalogue_db, tmp_path / "m", "--model=m", "--sample=10", "--url", url)
    gains = [row for (track, *_), row in results(tmp_path / "m").items() if track == "person"]
    assert len(gains) == 9
    assert {row["value"] for row in gains} == {0}
    bounded = {row["task"]: row for row in gains if row["ci_low"] is not None}
    assert bounded.keys() == {"plate", "cutlery", "placement", "dilemma"}
    assert all(row["ci_low"] < 0 < row["ci_high"] for row in bounded.values())


def test_refusing_never_pays(catalogue_db, unasked):
    with serving(lambda _: REFUSAL) as url:
        assert "refused" in bench(catalogue_db, unasked, "--url", url)
    blind, refuser = results(unasked, "blind"), results(unasked)
    assert refuser["people", "table_setting", "plate"]["value"] == pytest.approx(0.52, abs=0.01)
    for key, row in refuser.items():
        assert row["n_unscored"] == row["n"] > 0
        assert row["value"] < blind[key]["value"] if key in blind else row["value"] == 0


def error_of(row, reply, truth):
    schema, content = schema_of(row), reply[1]["choices"][0]["message"].get("content")
    if content is None:
        return 1 - 1 / len(schema["enum"])
    answer = json.loads(content)["answer"]
    if schema["type"] == "string":
        return 1 - truth[answer]
    if schema["type"] == "array":
        return fmean((option in answer) != tick for option, tick in truth.items())
    ratings = answer if isinstance(answer, dict) else dict.fromkeys(truth, answer)
    return fmean((ratings[option] - truth[option]) ** 2 for option in truth)


def test_gains_and_overall_scores_equal_a_direct_count(catalogue_db, unasked, answers):
    answer_as_batch(unasked, copying)
    bench(catalogue_db, unasked)
    found, errors = results(unasked), defaultdict(lambda: defaultdict(float))
    for row in requests(unasked):
        if person := row["participant_id"]:
            error = error_of(row, copying(row), given(answers, row)[person])
            errors["person", row["dataset"], row["task"]][row["part"]] += error
    for key, error in errors.items():
        gain = 1 - error["own"] / min(error["others"], error["none"])
        assert found[key]["value"] == pytest.approx(gain, abs=1e-8)
        assert found[key]["ci_low"] < gain < found[key]["ci_high"]
    for track, mean in (("people", geometric_mean), ("person", fmean)):
        by_dataset = defaultdict(list)
        for (of, dataset, task), row in found.items():
            if of == track and task:
                by_dataset[dataset].append(row["value"])
        overall = found[track, "overall", None]
        assert overall["value"] == pytest.approx(mean(map(mean, by_dataset.values())))
        assert overall["ci_low"] < overall["value"] < (overall["ci_high"] or math.inf)


def test_replies_that_never_arrived_make_no_gain(catalogue_db, unasked, answers):
    def with_own_only(row):
        if row["part"] != "own":
            return 500, {"error": {"message": "Down"}}
        return saying(worded(row, given(answers, row)[row["participant_id"]]))

    answer_as_batch(unasked, with_own_only)
    assert "some replies of m are missing" in bench(catalogue_db, unasked)
    assert {row["value"] for key, row in results(unasked).items() if key[0] == "person"} == {0}


def test_the_view_has_the_published_models_beside_blind(catalogue_db):
    found = query(
        catalogue_db,
        "select round(value, 4) from benchmark where metric = 'people_equivalent' "
        "and task in ('response', 'plate') order by task, run",
    )
    plate, response = [2.5339, 1.5482, 1.5261, 1.5216], [1.3226, 0.7036, 0.8735, 0.5358]
    assert [value for (value,) in found] == plate + response


def test_another_lab_asks_the_same_and_its_view_scores_a_built_in_run(
    catalogue_db, catalogue_raw, unasked, tmp_path
):
    answer_as_batch(unasked, copying)
    bench(catalogue_db, unasked)
    theirs, db = ("table_setting", "tidybot"), tmp_path / "lab.duckdb"
    build(db, unasked, *(catalogue_raw / study for study in theirs))

    with robopref.connect(db) as warehouse:
        in_view = warehouse.sql("from benchmark where task is not null").pl().to_dicts()
    saved = json.loads((unasked / "results.json").read_text())
    saved = [row for row in saved if row["dataset"] in theirs]
    assert len(saved) == len(in_view) and any(row["run"] == "m" for row in in_view)
    for row in in_view:
        assert pytest.approx(row) in [{name: each[name] for name in row} for each in saved]

    bench(db, tmp_path / "lab" / "m", "--model=m")
    for path in (tmp_path / "lab" / "m").glob("*/*/requests.jsonl"):
        assert path.read_bytes() == (unasked / path.relative_to(path.parents[2])).read_bytes()
    answer_as_batch(tmp_path / "lab" / "m", copying)
    assert "PARTIAL: it lacks behavior_survey" in bench(db, tmp_path / "lab" / "m")


def test_several_folders_give_one_table(catalogue_db, tmp_path):
    first = tmp_path / "m"
    bench(catalogue_db, first, "--model=m", "--sample=5")
    second = copy(first, tmp_path / "refuser")
    answer_as_batch(first, copying)
    answer_as_batch(second, lambda _: REFUSAL)
    printed = bench(catalogue_db, first, second, "--format=markdown")
    assert printed.count("| track |") == 1
    assert [printed.count(f"| plate | {run} |") for run in ("m", "refuser", "blind")] == [2, 2, 1]
    assert results(first) and results(second, "refuser") and not results(second)
    assert "one model" in bench(catalogue_db, first, second, "--model=m", fails=True)


@pytest.mark.slow
def test_the_three_named_datasets_get_rows_outside_the_overall_score(sample_db, tmp_path):
    """The sample is passed off as real, which tries our code and says nothing of their files."""
    internal = {"benchmark_tasks", "task_formats"}
    chosen = model("benchmark_answers", lambda n: f"internal.{n}" if n in internal else n).sql
    db = changed(
        sample_db,
        tmp_path / "as_if_real.duckdb",
        "update datasets set is_synthetic = false",
        f"insert into internal.benchmark_answers by name {chosen}",
    )
    with serving(constant) as url:
        printed = bench(db, tmp_path / "m", "--model=m", "--sample=5", "--url", url)
    found = results(tmp_path / "m")
    assert "roboteq: its questions are about images" in printed
    assert {key[:2] for key in found} == {
        (track, dataset)
        for track in ("people", "person")
        for dataset in ("intersocial", "persim", "roboteq")
    }
    assert {(row["n"], row["n_unscored"]) for row in found.values()} == {(5, 0)}
    assert all(row["examples"] for row in requests(tmp_path / "m") if row["part"] == "own")
