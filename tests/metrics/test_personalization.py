"""Whether knowing the person helps: the neighbour predictors and the trait correlations."""

import re
from itertools import groupby, product

import numpy as np
import pyarrow as pa
import pytest
from scipy import stats
from sklearn.metrics.pairwise import nan_euclidean_distances

import simulate
from harness import CHECKOUT
from metrics import oracles
from metrics.answers import CHECKED, FIRST_CHOICE, assert_figures, grouped, mean, row, rows, tasks
from robopref.personalization import neighbour_scores, neighbour_weights
from robopref.personalization.answer_arrays import Answers, Pairs
from robopref.scoring.metrics import LOWER_IS_BETTER
from robopref.warehouse.task_formats import task_format
from simulate_models import run_model
from simulate_studies import load

pytestmark = pytest.mark.slow


def traits_of(connection, dataset):
    found = rows(
        connection,
        "(from participant_traits join participants using (dataset, participant_key))",
        dataset=dataset,
    )
    return {(each["participant_id"], each["trait"]): each["value_01"] for each in found}


def weights_by(task, distance):
    """exp(-d / s), where `distance(response, person)` is NaN for people with nothing in common."""
    people = sorted({response.person for response in task.scored()})

    def weights_of(response, others):
        far = {each: distance(response, each) for each in people if each != response.person}
        known = [value for value in far.values() if not np.isnan(value)]
        if not known or np.std(known) < 1e-6:
            return [1] * len(others)
        far = np.nan_to_num([far[other.person] for other in others], nan=np.mean(known))
        return np.exp(-far / np.std(known))

    return oracles.weighted(task, weights_of)


def answer_distance(task):
    by_person = grouped(task.scored(), lambda response: response.person)

    def distance(response, other):
        gaps = []
        for ours, theirs in product(by_person[response.person], by_person[other]):
            if ours.scenario != theirs.scenario or task.group(ours) == task.group(response):
                continue
            if task.format in FIRST_CHOICE:
                gaps.append(ours.choice != theirs.choice)
            else:
                shared = ours.marks.keys() & theirs.marks.keys()
                gaps += [abs(task.target(ours, c) - task.target(theirs, c)) for c in shared]
        return np.mean(gaps) / (task.span or 1) if gaps else np.nan

    return distance


def predicted(task, responses, score_of):
    """No predictor can score a rating that nobody else gave, so these views leave it out."""
    if task.format != "rating":
        return oracles.scored(task, responses, score_of)
    pairs = [(score_of(r, c), mark["rating"]) for r in responses for c, mark in r.marks.items()]
    return {"mae": {"value": mean(abs(a - b) for a, b in pairs if a is not None)}}


@pytest.mark.parametrize("dataset", ["complete", "partial", "long_lists", "unanimous", "unordered"])
def test_predictors_match_a_direct_computation(studies, dataset):
    traits = traits_of(studies, dataset)
    names = sorted({trait for _, trait in traits})
    people = sorted({person for person, _ in traits})
    far = {}
    if people:
        matrix = nan_euclidean_distances(
            [[traits.get((p, t), np.nan) for t in names] for p in people]
        )
        far = dict(zip(product(people, people), matrix.round(9).ravel(), strict=True))
    for task in tasks(studies, dataset):
        found = rows(studies, "personalization_gain", **task.ids)
        if task.format == "graded_ranking":
            assert not found
            continue
        predictors = {
            "consensus": oracles.others_mean(task),
            "answer_neighbours": weights_by(task, answer_distance(task)),
        }
        if people:
            predictors["profile_neighbours"] = weights_by(
                task, lambda r, other: far.get((r.person, other), np.nan)
            )
        assert {each["predictor"] for each in found} == predictors.keys()
        by_scenario = rows(studies, "personalization_by_scenario", **task.ids)
        shared = {
            s for s, alike in grouped(task.scored(), lambda r: r.scenario).items() if alike[1:]
        }
        assert {each["scenario_id"] for each in by_scenario} == shared
        # Two scenarios are enough, as scikit-learn is slow on many small inputs.
        found += [each for each in by_scenario if each["scenario_id"] in sorted(shared)[:2]]
        for (predictor, scenario), alike in grouped(
            found, lambda each: (each["predictor"], each.get("scenario_id"))
        ).items():
            responses = [
                r
                for r in task.scored()
                if (r.person in people or predictor != "profile_neighbours")
                and scenario in (None, r.scenario)
            ]
            ours, theirs = (
                predicted(task, responses, predictors[name]) for name in (predictor, "consensus")
            )
            for each in alike:
                value, base = (figures[each["metric"]]["value"] for figures in (ours, theirs))
                expected = {"value": value, "gain_over_consensus": None}
                if predictor != "consensus" and value is not None and not np.isnan(value - base):
                    sign = -1 if each["metric"] in LOWER_IS_BETTER else 1
                    expected["gain_over_consensus"] = sign * (value - base)
                n = len({r.person for r in responses})
                assert_figures(
                    each, expected | {"n_responses" if scenario else "n_participants": n}, each
                )


def test_consensus_is_the_leaderboards_and_has_no_gain(studies, sample):
    for connection in (studies, sample):
        found = rows(connection, "personalization_gain", predictor="consensus")
        assert found
        for each in found:
            ids = {name: each[name] for name in ("dataset", "task", "metric")}
            value = row(connection, "leaderboard", run="consensus", subset="all", **ids)["value"]
            # For mae, the leaderboard has the median.
            if each["metric"] != "mae":
                assert each["value"] == pytest.approx(value, rel=1e-9, abs=1e-19), each
            assert (each["gain"], each["ci_low"], each["gain_over_consensus"]) == (None,) * 3


def test_a_planted_effect_is_found(studies):
    found = [
        r
        for r in rows(studies, "personalization_gain", dataset="planted")
        if r["predictor"] != "consensus"
    ]
    assert len(found) == 2 * (2 + 5 + 1)
    for each in found:
        assert 0 < each["ci_low"] <= each["gain"] <= each["ci_high"], each
        # With four candidates, the first three hardly ever miss.
        assert min(each["gain"], each["gain_over_consensus"]) > 0.1 or each["metric"] == "top3", (
            each
        )


def test_noise_gains_nothing(studies):
    found = [
        r
        for r in rows(studies, "personalization_gain", dataset="noise")
        if r["predictor"] != "consensus"
    ]
    assert len(found) == 2 * (2 + 5 + 1)
    for each in found:
        assert abs(each["gain"]) < 0.02, each


@pytest.mark.parametrize(("dataset", "is_planted"), [("fixed_places", True), ("any_places", False)])
def test_the_manuals_query_finds_gain_where_objects_have_no_fixed_place(
    studies, dataset, is_planted
):
    page = (CHECKOUT / "docs" / "personalization.md").read_text("utf-8")
    (query,) = (q for q in re.findall(r"```sql\n(.*?);\n```", page, re.S) if "rigidity" in q)
    found = rows(studies, f"({query})", dataset=dataset)
    assert len(found) == 15
    rho = stats.spearmanr(
        *([r[name] for r in found] for name in ("mean_rigidity", "gain_over_consensus"))
    )
    assert [each["rho"] for each in found] == pytest.approx([rho.statistic] * 15)
    assert rho.statistic < -0.52 if is_planted else abs(rho.statistic) < 0.52


def laid_out(targets, group_size=1):
    """Labels by scenario, person and candidate, of which NaN is one that was not shown."""
    scenario, person, slot = np.nonzero(~np.isnan(targets))
    columns = {
        "answer_key": (scenario * 10_000 + person).astype(np.uint64),
        "participant_key": person,
        "candidate_key": slot,
        "person": person,
        "scenario": scenario,
        "scenario_group": scenario // group_size,
        "slot": slot,
        "tie_order": slot + 1,
        "target": targets[scenario, person, slot],
        "verdict": 0 * slot,
    }
    return Answers(pa.table(columns), task_format("multi_select"))


def weighed(targets, group_size=1):
    """The weights by scenario, person and other, and the sums by scenario, person and shuffle."""
    answers = laid_out(targets, group_size)
    pairs = Pairs.of(answers, np.arange(answers.n_people))
    weights = neighbour_weights.answer_weights(answers, pairs, 1)
    shuffles = answers.shuffled(np.random.RandomState(0), 10)
    sums = neighbour_scores.weighted_sums(pairs, weights, shuffles)[..., : answers.width]
    return weights.reshape(*targets.shape[:2], -1), sums.reshape(*targets.shape[:2], 11, -1)


def test_an_answer_informs_no_prediction_or_shuffle_in_its_group():
    targets = np.random.default_rng(0).integers(0, 2, (8, 6, 4)).astype(float)
    before = weighed(targets, 2)[1]
    targets[3, 2] = 1 - targets[3, 2]
    after = weighed(targets, 2)[1]
    assert after[2:4, 2] == pytest.approx(before[2:4, 2], rel=1e-9)
    assert after[3, 1] != pytest.approx(before[3, 1], rel=1e-3)
    assert after[4, 2] != pytest.approx(before[4, 2], rel=1e-3)


def test_shuffles_move_the_weights_among_the_others_only():
    # Each person selects a label of their own, so a prediction shows whose weight went where.
    targets = np.random.default_rng(1).integers(0, 2, (9, 6, 6)).astype(float)
    targets[0] = np.eye(6)
    weights, sums = weighed(targets)
    for shuffle in sums[0].transpose(1, 0, 2)[1:]:
        assert not shuffle.diagonal().any()
        assert np.sort(shuffle) == pytest.approx(np.sort(weights[0]))
        assert shuffle != pytest.approx(weights[0])


def scores_of(answers, profiles):
    found = pa.concat_tables(neighbour_scores.task_scores(answers, profiles)).to_pylist()
    by_answer = groupby(found, lambda row: (row["run_key"], row["answer_key"]))
    return {(*key, at): r["score"] for key, own in by_answer for at, r in enumerate(own)}


@pytest.mark.parametrize("shown", [1, 0.15])
def test_blocks_and_samples_of_people_score_as_everyone_does(monkeypatch, shown):
    rng = np.random.default_rng(2)
    targets = np.where(rng.random((4, 11, 12)) < shown, rng.integers(0, 2, (4, 11, 12)), np.nan)
    answers, profiles = laid_out(targets, 2), rng.random((11, 2))
    at_once = scores_of(answers, profiles)
    monkeypatch.setattr(neighbour_scores, "CELLS", 1)
    assert scores_of(answers, profiles) == pytest.approx(at_once)
    monkeypatch.setattr(neighbour_scores, "_predicted", lambda *_: np.array([1, 4, 9]))
    sampled = scores_of(answers, profiles)
    assert {key[1] % 10_000 for key in sampled} == {1, 4, 9}
    assert sampled == pytest.approx({key: at_once[key] for key in sampled})


def test_many_tasks_share_the_work_of_one():
    rng = np.random.default_rng(3)
    answers, no_traits = laid_out(rng.integers(0, 2, (3, 260, 2)).astype(float)), np.empty((260, 0))

    def people_and_draws(n_tasks):
        found = pa.concat_tables(neighbour_scores.task_scores(answers, no_traits, n_tasks))
        people = np.unique(found["answer_key"].to_numpy() % 10_000)
        return len(people), len(found["run_key"].unique())

    assert people_and_draws(20) == (260, 2 + 10)
    assert people_and_draws(200) == (200, 2 + 2)


@pytest.mark.parametrize(
    ("traits", "predictors"), [(0, set()), (2, {"consensus", "profile_neighbours"})]
)
def test_with_one_scenario_only_traits_can_find_neighbours(traits, predictors):
    with load([simulate.ratings(np.random.default_rng(0), 12, 1, traits=traits)]) as db:
        for view in ("personalization_gain", "personalization_by_scenario"):
            assert {each["predictor"] for each in rows(db, run_model(db, view))} == predictors
        assert len(rows(db, "personal_answers")) == (12 if traits else 0)


def measures(task):
    """Each measure's value for each person."""
    found = {}
    scores = oracles.others_mean(task) if task.format != "graded_ranking" else None
    abstain = {
        c
        for listed in task.candidates.values()
        for c in listed
        if listed[c]["candidate_kind"] == "abstain"
    }
    people = grouped(task.panels().get(None, []), lambda response: response.person)
    for person, own in people.items():
        values = {}
        if task.format == "rating":
            values[f"mean_{task.name}"] = mean(m["rating"] for r in own for m in r.marks.values())
        if task.format in ("verdict", "multi_select", "graded_ranking"):
            values["options_selected"] = mean(len(r.positive - abstain) for r in own)
        if abstain:
            values["abstention_rate"] = mean(r.status == "abstained" for r in own)
        if scores and (
            shared := [r for r in own if any(scores(r, c) is not None for c in task.offered(r))]
        ):
            metric = {"rating": "mae", "multi_select": "f1"}.get(task.format, "top1")
            value = predicted(task, shared, scores)[metric]["value"]
            values["consensus_agreement"] = round(1 - value / task.span if task.span else value, 10)
        for measure, value in values.items():
            found.setdefault(measure, {})[person] = value
    return found


@pytest.mark.parametrize(("db", "dataset"), [*product(["studies"], CHECKED), ("sample", "roboteq")])
def test_trait_associations(request, db, dataset):
    connection = request.getfixturevalue(db)
    traits, expected = traits_of(connection, dataset), {}
    for task in tasks(connection, dataset):
        for (measure, values), trait in product(measures(task).items(), {t for _, t in traits}):
            if pairs := [(traits[p, trait], v) for p, v in values.items() if (p, trait) in traits]:
                rho, p_value = oracles.spearman(*np.transpose(pairs))
                figures = {"rho": float(rho), "p_value": float(p_value), "q_value": None}
                expected[task.name, trait, measure] = figures | {"n_participants": len(pairs)}
    tested = [each for each in expected.values() if not np.isnan(each["p_value"])]
    for each, q_value in zip(
        tested, stats.false_discovery_control([e["p_value"] for e in tested]), strict=True
    ):
        each["q_value"] = q_value
    found = rows(connection, "trait_associations", dataset=dataset)
    found = grouped(found, lambda r: (r["task"], r["trait"], r["measure"]))
    assert found.keys() == expected.keys()
    for key, (only,) in found.items():
        assert_figures(only, expected[key], key)
