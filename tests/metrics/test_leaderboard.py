"""The baselines and their intervals, against scikit-learn and SciPy."""

from collections import Counter
from functools import cache
from itertools import permutations

import numpy as np
import pytest

from metrics import oracles
from metrics.answers import (
    CHECKED,
    FIRST_CHOICE,
    assert_figures,
    by_ids,
    grouped,
    mean,
    of_single_answers,
    row,
    rows,
    tasks,
)
from metrics.studies import SCALES
from simulate_models import run_model


def persona_vote(task, personas):
    scores = task.support(personas)
    if task.format not in ("multi_select", "rating"):
        votes = Counter((r.scenario, r.choice) for r in personas)
        scores = {key: votes[key] for key in scores}
    return lambda response, each: scores.get((response.scenario, each))


def training_frequency(task, learns_from):
    """`learns_from(ours, theirs)` says whether a scenario is among another's training scenarios."""
    shares = {}
    for scenario, alike in grouped(task.scored(), lambda r: r.scenario).items():
        for each in task.candidates[scenario]:
            if targets := [task.target(r, each) for r in alike if each in task.offered(r)]:
                shares[scenario, each] = targets

    def score_of(response, each):
        ours = task.scenarios[response.scenario]
        seen = [
            v for (s, c), v in shares.items() if c == each and learns_from(ours, task.scenarios[s])
        ]
        if task.format in FIRST_CHOICE and ours["fold"]:
            return sum(map(sum, seen))
        return round(float(np.mean([np.mean(each) for each in seen] or [0])), 10)

    return score_of


def constant(task):
    def median(person):
        others = [r for r in task.scored() if r.person != person]
        return np.median([mark["rating"] for r in others for mark in r.marks.values()])

    medians = {person: median(person) for person in {r.person for r in task.scored()}}

    def score_of(response, _):
        return medians[response.person]

    score_of.has_no_order = True
    return score_of


def blind(task):
    answers = [
        (task.group(r), c, task.target(r, c)) for r in task.scored() for c in task.offered(r)
    ]
    if task.format == "graded_ranking":
        answers = [(task.group(r), c, c in r.positive) for r in task.scored() for c in r.marks]

    @cache
    def elsewhere(group, option):
        outside = [(c, value) for g, c, value in answers if g != group]
        fallback = [0] if task.format == "ranking" else [value for _, value in outside]
        return round(mean([value for c, value in outside if c == option] or fallback), 10)

    def score_of(response, each):
        return elsewhere(task.group(response), each)

    groups_of = grouped({(g, c) for g, c, _ in answers}, lambda pair: pair[1])
    if sum(len(groups) > 1 for groups in groups_of.values()) < 2:
        score_of.has_no_order = True
    return score_of


def uniform_map(task, responses):
    """The mean over every order of each scenario's candidates."""
    precisions = []
    for alike in grouped(responses, lambda response: response.scenario).values():
        correct = [share > 0.5 for share in task.support(alike).values()]
        if any(correct):
            orders = set(permutations(correct))
            places = [np.flatnonzero(order) + 1 for order in orders]
            precisions.append(mean(np.mean((1 + np.arange(len(at))) / at) for at in places))
    return {"map": {"value": mean(precisions), "n": len(precisions)}} if precisions else {}


def uniform(task, responses):
    def chance(count):
        return mean(count(r) / len(task.offered(r)) for r in responses)

    def marked(outcome):
        return chance(lambda r: sum(mark["outcome"] == outcome for mark in r.marks.values()))

    values = {"top1": chance(lambda r: 1), "top3": chance(lambda r: min(3, len(task.offered(r))))}
    if not oracles.has_top3(task):
        del values["top3"]
    if task.format == "verdict":
        values |= {"accept": marked("fit"), "reject": marked("unfit")}
    return {name: {"value": v, "n": len(responses), "n_unscored": 0} for name, v in values.items()}


def baselines(task):
    runs = {}
    models = {name: personas for name, personas in task.panels().items() if name}
    for name, personas in models.items():
        runs[f"persona_vote:{'all (the model)' if name == 'all' else name}"] = persona_vote(
            task, personas
        )
    if models:
        runs["persona_vote:all"] = persona_vote(task, [r for r in task.responses if r.model])
    answered = Counter((r.scenario, each) for r in task.scored() for each in task.offered(r))
    if task.format != "graded_ranking" and max(answered.values(), default=0) > 1:
        runs["consensus"] = oracles.consensus(task)
    if task.format != "rating" and any(each["fold"] for each in task.scenarios.values()):
        runs["training_frequency"] = training_frequency(task, lambda a, b: a["fold"] != b["fold"])
    if task.format == "rating" and len({r.person for r in task.scored()}) > 1:
        runs["constant"] = constant(task)
    if len(set(map(task.group, task.scored()))) > 1:
        runs["blind"] = blind(task)
    return runs


@pytest.mark.parametrize("dataset", CHECKED)
def test_every_baseline(studies, dataset):
    for task in tasks(studies, dataset):
        expected, runs = {}, baselines(task)
        for subset, responses in oracles.subsets(task).items():
            results = {run: oracles.scored(task, responses, scores) for run, scores in runs.items()}
            if task.format in FIRST_CHOICE:
                results["uniform"] = uniform(task, responses)
            if task.format == "graded_ranking":
                results["uniform"] = uniform_map(task, responses)
            for run, figures in results.items():
                expected |= {(run, subset, metric): each for metric, each in figures.items()}
        found = grouped(
            of_single_answers(rows(studies, "leaderboard", **task.ids)),
            lambda r: (r["run"], r["subset"], r["metric"]),
        )
        assert found.keys() == expected.keys(), task.name
        for key, (only,) in found.items():
            assert_figures(only, expected[key], (task.name, key))


@pytest.mark.slow
def test_consensus_counts_the_abstain_label(sample):
    (task,) = tasks(sample, "roboteq")
    for metric, expected in oracles.scored(task, task.scored(), oracles.consensus(task)).items():
        found = row(sample, "leaderboard", run="consensus", subset="all", metric=metric, **task.ids)
        assert_figures(found, expected, metric)


def test_uniform_on_the_worked_example(studies):
    found = rows(studies, "leaderboard", dataset="worked", task="verdict", run="uniform")
    expected = {"top1": 0.25, "top3": 0.75, "accept": 1 / 3, "reject": 0.5}
    assert {each["metric"]: each["value"] for each in of_single_answers(found)} == pytest.approx(
        expected
    )


@pytest.mark.parametrize(
    ("dataset", "name", "metric", "run", "subset"),
    [
        ("complete", "verdict", "reject", "consensus", "all"),
        ("complete", "ranking", "top3", "training_frequency", "test"),
        ("partial", "choice", "top1", "persona_vote:m1", "all"),
        ("partial", "multi_select", "micro_f1", "consensus", "all"),
        ("complete", "graded_ranking", "map", "persona_vote:all", "all"),
        ("complete", "rating", "spearman", "persona_vote:m2", "fold_1"),
        ("partial", "rating", "spearman", "persona_vote:m2", "all"),
        ("partial", "rating", "mae", "consensus", "all"),
        ("complete", "rating", "mae", "constant", "train"),
        ("partial", "rating", "rmse", "persona_vote:m1", "all"),
        ("partial", "multi_select", "brier", "consensus", "all"),
    ],
)
@pytest.mark.slow
def test_interval_leaves_out_each_group_and_each_person(
    studies, dataset, name, metric, run, subset
):
    (task,) = (task for task in tasks(studies, dataset) if task.name == name)
    expected = oracles.interval(task, oracles.subsets(task)[subset], metric, baselines(task)[run])
    found = row(studies, "leaderboard", run=run, subset=subset, metric=metric, **task.ids)
    assert_figures(found, expected)
    assert found["ci_low"] < found["value"] < found["ci_high"]


def test_a_factor_with_one_level_adds_nothing(studies):
    ids = {"dataset": "worked", "run": "persona_vote:all", "metric": "top1"}
    # Of three people in one scenario, two chose what the model did.
    found = row(studies, "leaderboard", task="one_vote", **ids)
    ends = oracles.jackknife(2 / 3, [[0.5, 0.5, 1]], 0, 1)
    assert (found["ci_low"], found["ci_high"]) == pytest.approx(ends)
    alone = rows(studies, "leaderboard", dataset="worked", task="spearman")
    assert {(each["ci_low"], each["ci_high"]) for each in alone} == {(None, None)}


@pytest.mark.parametrize("view", ["leaderboard", "personalization_gain"])
@pytest.mark.parametrize("dataset", SCALES)
def test_the_scale_of_ratings_changes_only_the_unit_of_errors(studies, view, dataset):
    low, high = SCALES[dataset]
    expected = rows(studies, f"(from {view} order by all)", dataset="complete", task="rating")
    found = rows(studies, f"(from {view} order by all)", dataset=dataset)
    assert len(found) == len(expected) > 0
    for ours, theirs in zip(found, expected, strict=True):
        step = (high - low) / 4 if ours["metric"] in ("mae", "rmse") else 1
        ours = {name: v / step if isinstance(v, float) else v for name, v in ours.items()}
        assert ours == pytest.approx(theirs | {"dataset": dataset}, abs=1e-8)


def test_a_train_split_teaches_the_baseline_and_is_not_scored_by_it(core):
    core.execute("update scenarios set fold = null")
    found = rows(core, run_model(core, "leaderboard"), run="training_frequency")
    expected = {}
    for task in tasks(core, "complete"):
        if task.format != "rating":
            scores = training_frequency(task, lambda _, other: other["split"] == "train")
            figures = oracles.scored(task, oracles.subsets(task)["test"], scores)
            expected |= {(task.name, "test", metric): each for metric, each in figures.items()}
    found = by_ids(of_single_answers(found), "task", "subset", "metric")
    assert found.keys() == expected.keys()
    for key, each in found.items():
        assert_figures(each, expected[key], key)


def test_models_called_all_stay_apart(studies, core):
    core.execute("update participants set model = if(model = 'm1', 'all', 'all (the model)')")
    names = {"m1": "all (the model)", "m2": "all (the model) (the model)", "all": "all"}
    nameless = {"run": "", "model": ""}
    for before, after in names.items():
        found = rows(
            core,
            f"(from {run_model(core, 'leaderboard')} order by all)",
            run=f"persona_vote:{after}",
        )
        expected = rows(
            studies,
            "(from leaderboard order by all)",
            dataset="complete",
            run=f"persona_vote:{before}",
        )
        assert [each | nameless for each in found] == [each | nameless for each in expected]


def test_a_run_shows_under_the_subsets_that_it_covers(studies, core):
    """Two runs repeat `m1`: `fold` on one fold, and `few` on two scenarios of different folds."""
    for sign, (run, scope) in enumerate(
        {"fold": "fold = '1'", "few": "scenario_id in ('s00', 's01')"}.items(), 1
    ):
        core.execute(f"""
            insert into participants select * replace (
                participant_key + {sign} as participant_key, '{run}' as model, '{run}' as run)
            from participants where model = 'm1';
            insert into responses select responses.* replace (
                response_key + {sign} as response_key, participant_key + {sign} as participant_key)
            from responses join scenarios using (scenario_key)
            join participants using (participant_key)
            where {scope} and task = 'verdict' and model = 'm1';
            insert into judgments select * replace (response_key + {sign} as response_key)
            from judgments where response_key + {sign} in (select response_key from responses)""")
    board = rows(core, f"(from {run_model(core, 'leaderboard')} order by all)")
    before = rows(studies, "(from leaderboard order by all)", dataset="complete")
    added = grouped(
        [each for each in board if each not in before], lambda r: (r["run"], r["subset"])
    )
    assert len(board) == len(before) + sum(map(len, added.values()))
    references = ("uniform", "blind", "consensus", "training_frequency", "persona_vote:few")
    assert added.keys() == {("persona_vote:fold", "fold_1")} | {
        (r, "asked:few") for r in references
    }
    for each in added["persona_vote:fold", "fold_1"]:
        assert each | {"run": "persona_vote:m1", "model": "m1", "run_kind": "published"} in before


def test_a_publishers_model_that_answered_as_each_person(core):
    """It repeats their ratings in the test split, but for one that is missing."""
    core.execute("""
        insert into participants select * replace (
            -participant_key as participant_key, 'llm' as participant_kind, 'twin' as model,
            participant_key as person_key)
        from participants where participant_kind = 'human';
        insert into responses select responses.* replace (
            -response_key as response_key, -participant_key as participant_key)
        from responses join scenarios using (scenario_key)
        join participants using (participant_key)
        where split = 'test' and task = 'rating' and participant_kind = 'human'
            and (participant_id, scenario_id) != ('p0', 's01');
        insert into judgments select * replace (-response_key as response_key)
        from judgments where -response_key in (select response_key from responses)""")
    found = rows(core, run_model(core, "leaderboard"), model="twin", metric="spearman")
    assert {(each["run"], each["run_kind"], each["value"]) for each in found} == {
        ("personal:twin", "published", 1)
    }
    found = by_ids(found, "subset")
    assert not found.keys() & {("all",), ("train",)}
    missing = rows(core, "judgment_details", task="rating", participant_id="p0", scenario_id="s01")
    assert found["test",]["n_unscored"] == len(missing)
