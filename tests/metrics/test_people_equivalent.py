"""`people_equivalent` and `spearman_of_means`, against a direct computation in NumPy."""

import numpy as np
import polars as pl
import pytest
from scipy import stats

import robopref
from llm.replaying import answer, prompts
from metrics import oracles
from metrics.answers import FIRST_CHOICE, assert_figures, by_ids, grouped, row, rows, tasks
from metrics.scoring import predictions, task_of
from metrics.test_leaderboard import blind, persona_vote
from metrics.test_score_differences import drawn
from simulate_models import run_model

pytestmark = pytest.mark.filterwarnings("ignore:.* (unscored|both scored)")


def random_answers(task, scenario):
    """The values that one option takes in a uniformly random answer, each equally likely."""
    if task.format == "rating":
        return task.points()
    return [1] + [0] * (len(task.candidates[scenario]) - 1 if task.format in FIRST_CHOICE else 1)


def options(task, responses, score_of):
    """Each option that two people answered: its responses, their answers, and the predictions."""
    for scenario, alike in grouped(responses, lambda r: r.scenario).items():
        scores = {each: score_of(alike[0], each) for each in task.candidates[scenario]}
        total = sum(filter(None, scores.values())) if task.format in FIRST_CHOICE else 1
        for each, score in scores.items():
            asked = [r for r in alike if each in task.offered(r)]
            is_unanswered = set(scores.values()) == {None} or (score is None and task.span)
            said = (
                random_answers(task, scenario) if is_unanswered else [(score or 0) / (total or 1)]
            )
            if len(asked) > 1:
                yield asked[0], np.array([task.target(r, each) for r in asked], float), said


def reciprocal(task, responses, score_of):
    found = list(options(task, responses, score_of))
    error = sum(np.mean((said - y.mean()) ** 2) - y.var(ddof=1) / len(y) for _, y, said in found)
    return error / sum(y.var(ddof=1) for _, y, _ in found)


def left_out(task, responses, figure):
    shared = [
        r
        for r in responses
        if any(
            o is not r and o.scenario == r.scenario and set(task.offered(o)) & set(task.offered(r))
            for o in responses
        )
    ]
    return [
        [figure([r for r in responses if of(r) != level]) for level in set(map(of, shared))]
        for of in (task.group, lambda response: response.person)
    ]


def equivalent(task, responses, score_of):
    value = reciprocal(task, responses, score_of)
    factors = left_out(task, responses, lambda kept: reciprocal(task, kept, score_of))
    error = sum(oracles.jackknife_variance(factor)[0] for factor in factors) ** 0.5
    low, high = oracles.jackknife(value, factors)
    return {
        "value": 1 / max(value, error),
        "ci_low": 1 / (high + max(-value, 0)),
        "ci_high": 1 / low if low > 0 else None,
    }


def assert_close(found, expected):
    for name, value in expected.items():
        assert found[name] == (None if value is None else pytest.approx(value, rel=1e-6)), name


def order(task, responses, score_of):
    pairs = [(np.mean(said), y.mean()) for _, y, said in options(task, responses, score_of)]
    return stats.spearmanr(np.round(pairs, 9)).statistic


@pytest.mark.parametrize("dataset", ["complete", "partial"])
def test_the_leaderboards_rows(studies, dataset):
    for task in tasks(studies, dataset):
        runs = {"blind": blind(task), "persona_vote:m1": persona_vote(task, task.panels()["m1"])}
        if task.format == "graded_ranking":
            shares = task.support(task.panels()["m1"])
            runs["persona_vote:m1"] = lambda r, each, shares=shares: shares.get((r.scenario, each))
        for run, score_of in runs.items():
            for subset in {"all", "test"} & oracles.subsets(task).keys():
                responses = oracles.subsets(task)[subset]
                found = by_ids(
                    rows(studies, "leaderboard", run=run, subset=subset, **task.ids), "metric"
                )
                assert_close(found["people_equivalent",], equivalent(task, responses, score_of))
                assert_figures(
                    found["spearman_of_means",], {"value": order(task, responses, score_of)}
                )


@pytest.mark.parametrize("name", ["choice", "multi_select", "ranking", "graded_ranking", "rating"])
@pytest.mark.slow
def test_an_unanswered_question_has_a_random_answers_error(studies, studies_db, name):
    task = task_of(studies, "complete", name)
    ours, theirs = drawn(task, 0, ["s01", "s02"]), blind(task)
    found = robopref.score(
        predictions(task, task.scored(), ours, False), studies_db, against="blind"
    )
    found = by_ids(found.filter(subset="all", metric="people_equivalent").to_dicts(), "run")
    expected = equivalent(task, task.scored(), ours)
    assert_close(found["predictions",], expected | {"n": 11, "n_unscored": 2})

    def gap(kept):
        return reciprocal(task, kept, ours) - reciprocal(task, kept, theirs)

    assert_close(
        found["predictions - blind",],
        {
            "value": expected["value"] - found["blind",]["value"],
            "p_value": oracles.p_value(gap(task.scored()), left_out(task, task.scored(), gap)),
            "ci_low": None,
        },
    )


def test_the_peoples_own_means_are_worth_no_more_than_the_data_can_show(studies, studies_db):
    task = task_of(studies, "complete", "rating")
    means = task.support(task.scored())

    def score_of(response, each):
        return means[response.scenario, each]

    found = robopref.score(predictions(task, task.scored(), score_of, False), studies_db)
    (found,) = found.filter(run="predictions", subset="all", metric="people_equivalent").to_dicts()
    assert reciprocal(task, task.scored(), score_of) < 0
    assert_close(found, equivalent(task, task.scored(), score_of))
    assert found["ci_high"] is None and 0 < found["ci_low"] < found["value"]


def test_only_scores_from_0_to_1_are_shares_and_a_choices_are_scaled(studies, studies_db):
    task = task_of(studies, "complete", "choice")
    given = predictions(task, task.scored(), drawn(task, 0), False)
    sources = [given.with_columns(pl.col("score") * factor) for factor in (1, 0.5, 2)]
    found = robopref.score(sources, studies_db, baselines=False)
    whole, half = found.filter(subset="all", metric="people_equivalent")["value"]
    assert whole == pytest.approx(half)


def test_what_has_no_row(studies):
    def has(dataset, task, run=None):
        found = rows(studies, "leaderboard", dataset=dataset, task=task, metric="people_equivalent")
        return any(run in (None, each["run"]) for each in found)

    assert has("complete", "ranking") and not has("unordered", "ranking")
    assert has("complete", "rating") and not has("one_rater", "rating")
    assert not has("complete", "rating", "consensus")
    assert has("worked", "js") and not has("worked", "js", "blind")


def test_a_task_where_few_share_a_scenario_has_no_row(core):
    core.execute("""
        delete from responses using participants, scenarios
        where responses.participant_key = participants.participant_key
            and responses.scenario_key = scenarios.scenario_key
            and participant_id != 'p0' and (scenario_id != 's00' or participant_id > 'p4')""")
    metrics = {each["metric"] for each in rows(core, run_model(core, "leaderboard"), task="rating")}
    assert metrics == {"mae", "rmse", "spearman"}


def test_a_models_shares_are_scored_as_it_gave_them(studies, core):
    core.execute("""
        update judgments set share = hash(candidate_key) % 10 / 10
        where response_key in (
            select response_key from responses join participants using (participant_key)
            where model = 'm1' and task = 'multi_select')""")
    task = task_of(studies, "complete", "multi_select")
    shares = core.sql("""
        select distinct (scenario_id, candidate_id), share
        from judgments join judgment_details using (response_key, candidate_key)
        where share is not null""").fetchall()
    expected = equivalent(task, task.scored(), lambda r, c: dict(shares).get((r.scenario, c)))
    ids = {"run": "persona_vote:m1", "subset": "all", "metric": "people_equivalent", **task.ids}
    assert_close(row(core, run_model(core, "leaderboard"), **ids), expected)


def test_a_model_that_chooses_nothing_gives_each_option_0(studies):
    """In `unordered`, m2 chooses nothing in every third scenario."""
    task = task_of(studies, "unordered", "choice")
    votes = persona_vote(task, task.panels()["m2"])
    ids = {"run": "persona_vote:m2", "subset": "all", **task.ids}
    found = by_ids(rows(studies, "leaderboard", **ids), "metric")
    expected = equivalent(task, task.scored(), lambda r, each: votes(r, each) or 0)
    assert_close(found["people_equivalent",], expected)
    assert found["top1",]["n_unscored"] > 0


@pytest.mark.parametrize(
    ("db", "dataset", "task", "expected"),
    [
        ("real_db", "socnav1", "position", {"blind": 0.1392}),
        ("catalogue_db", "behavior_survey", "benefit", {"blind": 4.7058}),
        (
            "catalogue_db",
            "table_setting",
            "plate",
            {"blind": 2.5339, "gpt-4o": 1.5261, "gemma": 1.5482, "llama": 1.5216},
        ),
        (
            "catalogue_db",
            "robot_responses",
            "response",
            {"blind": 1.3226, "gpt-4": 0.8735, "gpt-3.5": 0.7036, "llama": 0.5358},
        ),
    ],
)
@pytest.mark.slow
def test_real_values(request, db, dataset, task, expected):
    """Computed from the publishers' files, apart from this project."""
    with robopref.connect(request.getfixturevalue(db)) as connection:
        ids = {"dataset": dataset, "task": task, "subset": "all", "metric": "people_equivalent"}
        found = rows(connection, "leaderboard", **ids)
    for name, value in expected.items():
        assert [round(each["value"], 4) for each in found if name in each["run"]] == [value]


@pytest.mark.slow
def test_gpt_4_orders_a_robots_responses_well(catalogue_db):
    ids = {"dataset": "robot_responses", "subset": "all", "metric": "spearman_of_means"}
    with robopref.connect(catalogue_db) as connection:
        assert round(row(connection, "leaderboard", model="gpt-4-0613", **ids)["value"], 2) == 0.80


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:.* invalid")
def test_a_model_that_refuses_to_choose_a_plate(catalogue_db, tmp_path):
    prompts(catalogue_db, "table_setting", tmp_path / "run")
    found = robopref.score(answer(tmp_path / "run", lambda _: "I cannot say."), catalogue_db)
    ids = {"run": "run", "task": "plate", "subset": "all", "metric": "people_equivalent"}
    assert round(found.filter(**ids)["value"].item(), 2) == 0.52
