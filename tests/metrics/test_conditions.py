"""A condition that people were assigned to is no difference between them."""

import json
from pathlib import Path

import polars as pl
import pytest

import robopref
from llm.replaying import answer, prompts
from metrics.answers import by_ids, row, rows
from simulate_models import run_model
from staging import copy, read_rows
from survey.exports import write_export

CASES = Path(__file__).with_name("cases")


def figures(connection, view, dataset, without=()):
    return connection.sql(
        f"select * exclude ({', '.join(['dataset', *without])}) from {view} "
        f"where dataset = '{dataset}' order by all"
    ).fetchall()


@pytest.mark.parametrize(
    ("view", "without"),
    [
        ("leaderboard", ()),
        ("reliability", ()),
        ("model_alignment", ()),
        ("candidate_alignment", ()),
        ("rater_agreement", ()),
        ("personalization_gain", ("gain", "ci_low", "ci_high")),
        ("scenario_agreement", ("scenario_id", "condition")),
        ("personalization_by_scenario", ("scenario_id", "condition")),
    ],
)
def test_a_scenario_in_two_arms_counts_as_two_scenarios(studies, view, without):
    found = figures(studies, view, "arms", without)
    assert found and found == figures(studies, view, "arms_apart", without)


def test_counts_and_support_are_of_whole_scenarios(studies):
    direct = studies.sql("""
        select participant_kind, scenario_id, candidate_id, count(*), avg(rating)
        from judgment_details where dataset = 'arms' and task = 'rating'
        group by all order by all""")
    support = studies.sql("""
        select participant_kind, scenario_id, candidate_id, n_responses, mean_rating
        from candidate_support where dataset = 'arms' and task = 'rating' order by all""")
    assert support.fetchall() == [pytest.approx(each) for each in direct.fetchall()]
    overview = row(
        studies, "dataset_overview", dataset="arms", task="rating", participant_kind="llm"
    )
    responses = rows(studies, "judgment_details", dataset="arms", task="rating", model="m1")
    assert overview["scenarios"] == 11
    assert overview["responses"] == len({each["response_key"] for each in responses})


def test_people_who_are_alike_do_not_differ_by_their_arm(staged):
    db = staged(CASES / "arms")
    assert row(db, run_model(db, "personalization_tests"))["p_value"] > 0.2
    assert row(db, run_model(db, "reliability"), level="interval")["alpha"] > 0.8
    assert row(db, run_model(db, "personalization_gain"), predictor="answer_neighbours")["gain"] < 0


def test_unrelated_items_that_are_answered_twice_are_no_scale(staged):
    db = staged(CASES / "stacked_items")
    assert round(row(db, run_model(db, "scale_reliability"))["cronbach_alpha"], 3) == 0.092


def test_one_question_has_no_alpha(studies):
    found = row(studies, "reliability", dataset="worked", task="entropy")
    assert (found["alpha"], found["ci_low"], found["n_units"]) == (None, None, 1)
    assert "only one question" in found["note"]


def test_two_texts_under_one_id_are_two_questions(staged, tmp_path):
    texts = ["The robot knocks.", "The robot barges in.", "It waits.", "It waits."]
    marks = [json.dumps({"ImportId": f"QID{at}"}) for at in range(4)]
    people = [[5, "", 3, ""], [4, "", 2, ""], ["", 1, "", 3], ["", 2, "", 4]]
    columns = [
        {"column": column, "scenario": "door" if "1" in column else "hall"}
        for column in ("A1", "B1", "A2", "B2")
    ]
    write_export(tmp_path / "export.csv", [["A1", "B1", "A2", "B2"], texts, marks, *people])
    tasks = {"fit": {"format": "rating", "scale": [1, 5], "columns": columns}}
    study = {"id": "lab", "title": "Lab", "survey": {"files": "export.csv"}, "tasks": tasks}
    (tmp_path / "dataset.yml").write_text(json.dumps(study))
    db = staged(tmp_path)
    found = db.sql(f"select scenario_id, n_responses from {run_model(db, 'scenario_agreement')}")
    assert sorted(found.fetchall()) == [("door", 2), ("door", 2), ("hall", 4)]
    asked = rows(db, run_model(db, "questions"), participant_id=None)
    assert sorted(each["scenario"] for each in asked) == sorted(set(texts))


def ratings_by_arm(studies, dataset):
    """A score for each candidate and arm, which is higher in the polite one."""
    return studies.sql(f"""
        select distinct dataset, task, scenario_id, candidate_id,
            'arm = ' || coalesce(value, split_part(scenario_id, ' ', 2)) as condition,
            ascii(candidate_id) % 3 + case when condition like '%polite' then 3 else 1 end as score
        from judgment_details left join response_factors using (dataset, response_key)
        where dataset = '{dataset}' and task = 'rating' and participant_kind = 'human'""").pl()


def values(source, db):
    found = robopref.score(source, db, baselines=False).filter(subset="all", task="rating")
    return found.select("metric", "value", "ci_low", "n", "n_unscored").rows()


@pytest.mark.filterwarnings("ignore:.* unscored")
@pytest.mark.slow
def test_predictions_may_name_a_condition_and_else_hold_in_each(studies, studies_db):
    given, apart = (ratings_by_arm(studies, name) for name in ("arms", "arms_apart"))
    assert values(given, studies_db) == values(apart.drop("condition"), studies_db)

    alike = pl.col("candidate_id").str.len_chars() + 1
    given, apart = (f.drop("condition").with_columns(score=alike).unique() for f in (given, apart))
    assert values(given, studies_db) == values(apart, studies_db)

    with pytest.raises(robopref.RoboprefError, match='has no condition "arm = loud"'):
        robopref.score(given.with_columns(condition=pl.lit("arm = loud")), studies_db)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:.* (unscored|invalid)")
def test_a_model_is_asked_and_scored_in_each_arm(studies, studies_db, staged, tmp_path):
    prompts(studies_db, "arms", tmp_path / "run", personas="none")
    texts = {
        line["custom_id"]: line["body"]["messages"][-1]["content"]
        for line in read_rows(tmp_path / "run/requests.jsonl")
    }
    asked = [each for each in read_rows(tmp_path / "run/ids.csv") if each["task"] == "rating"]
    assert len(by_ids(asked, "scenario_id", "condition")) == 2 * 11
    given = ratings_by_arm(studies, "arms")

    def reply(request):
        (condition,) = (c for c in set(given["condition"]) if c in texts[request["custom_id"]])
        scores = given.filter(scenario_id=request["scenario_id"], condition=condition)
        return json.dumps(dict(scores.select("candidate_id", "score").rows()))

    answer(tmp_path / "run", lambda request: reply(request) if request["task"] == "rating" else "")
    assert values(tmp_path / "run", studies_db) == values(given, studies_db)

    copy(studies_db.parent.parent / "studies_raw/arms", tmp_path / "study")
    db = staged(tmp_path)
    built = db.sql(f"""
        select metric, value, ci_low, n, n_unscored from {run_model(db, "leaderboard")}
        where run = 'persona_vote:run' and subset = 'all' and task = 'rating' order by all""")
    assert built.fetchall() == values(given, studies_db)
