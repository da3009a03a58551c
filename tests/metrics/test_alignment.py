"""Models against people, and each rater against the others, against SciPy and direct counts."""

from itertools import combinations, product

import numpy as np
from scipy import stats
from scipy.spatial import distance
from sklearn.metrics import f1_score

from metrics.answers import assert_figures, by_ids, grouped, mean, row, rows
from metrics.oracles import jackknife, spearman


def expected_distinct(votes, draws):
    return sum(1 - stats.hypergeom.pmf(0, sum(votes), count, draws) for count in votes)


def rho(pairs):
    return float(spearman(*np.transpose(pairs)).statistic) if len(pairs) > 1 else np.nan


def alike(pairs):
    return np.mean([a.choice == b.choice for a, b in pairs])


def paired_support(task, people, personas):
    """By scenario and candidate."""
    ours, theirs = task.support(people), task.support(personas)
    return {key: (ours[key], theirs[key]) for key in ours if key in theirs}


def choosers(responses):
    return grouped([r for r in responses if r.choice], lambda r: r.scenario)


def top_choice_match(task, people, personas, asked):
    def tops(responses, scenario):
        votes = zip(task.candidates[scenario], task.votes(responses, scenario), strict=True)
        return task.leaders(scenario, dict(votes))

    answered = choosers(personas)
    return mean(
        s in answered and np.mean([a == b for a, b in product(tops(people, s), tops(personas, s))])
        for s in asked & choosers(people).keys()
    )


def choice_distance(task, people, personas):
    ours, theirs = choosers(people), choosers(personas)
    found = [
        (
            task.group(a[0]),
            (alike(combinations(a, 2)) + alike(combinations(b, 2))) / 2 - alike(product(a, b)),
        )
        for a, b in ((ours[s], theirs[s]) for s in ours.keys() & theirs.keys())
        if min(len(a), len(b)) > 1
    ]
    value = mean(d for _, d in found)
    left_out = [mean(d for group, d in found if group != out) for out in {g for g, _ in found}]
    low, high = jackknife(value, [left_out], -0.5, 1)
    return {"choice_distance": value, "distance_low": low, "distance_high": high}


def asked_of(connection, task):
    """Every response, valid or not."""
    joined = """(from responses join participants using (dataset, participant_key)
        join scenarios using (dataset, scenario_key))"""
    return rows(connection, joined, **task.ids)


def test_model_alignment(studies, checked):
    for task in checked:
        panels = task.panels()
        if None not in panels:
            assert all(r["n_scenarios"] == 0 for r in rows(studies, "model_alignment", **task.ids))
            continue
        people = panels.pop(None)
        assert len(rows(studies, "model_alignment", **task.ids)) == len(panels)
        for model, personas in panels.items():
            asked = {r["scenario_id"] for r in asked_of(studies, task) if r["model"] == model}
            answered = {r.scenario for r in personas}
            unchosen = (asked & choosers(people).keys()) - choosers(personas).keys()
            shared = {r.scenario for r in people} & answered
            votes = [(task.votes(people, s), task.votes(personas, s)) for s in shared]
            votes = [(p, q, min(sum(p), sum(q))) for p, q in votes if sum(p) and sum(q)]
            matched = votes if any(m > 1 for *_, m in votes) else []
            pairs = paired_support(task, people, personas)
            inside = grouped(pairs, lambda key: key[0]).values()
            inside = [rho([pairs[key] for key in keys]) for keys in inside if len(keys) >= 3]
            expected = {
                "n_scenarios": len(shared if task.format in ("multi_select", "rating") else votes),
                "top_choice_match": top_choice_match(task, people, personas, asked),
                "js_divergence": mean(distance.jensenshannon(p, q, 2) ** 2 for p, q, _ in votes),
                "spearman": rho(list(pairs.values())),
                "matched_distinct_human": mean(expected_distinct(p, m) for p, _, m in matched),
                "matched_distinct_model": mean(expected_distinct(q, m) for _, q, m in matched),
                "n_pairs": len(pairs),
                "spearman_within": mean(each for each in inside if not np.isnan(each)),
                "n_unanswered": len((asked - answered) | unchosen),
            } | choice_distance(task, people, personas)
            found = row(studies, "model_alignment", model=model, **task.ids)
            assert_figures(found, expected, (task.name, model))


def test_failing_to_answer_is_a_miss(studies):
    found = row(studies, "model_alignment", dataset="unordered", task="choice", model="m2")
    assert found["n_unanswered"] >= 4
    assert found["top_choice_match"] <= 1 - 4 / 12


def test_candidate_alignment(studies, checked):
    for task in checked:
        panels, expected = task.panels(), {}
        people = panels.pop(None, [])
        for model, personas in panels.items():
            pairs = paired_support(task, people, personas)
            for candidate, keys in grouped(pairs, lambda key: key[1]).items():
                if len(keys) > 1:
                    statistic, p_value = spearman(*np.transpose([pairs[key] for key in keys]))
                    expected[model, candidate] = {
                        "spearman": float(statistic),
                        "p_value": float(p_value),
                        "q_value": None,
                        "n_scenarios": len(keys),
                    }
        tested = [each for each in expected.values() if not np.isnan(each["p_value"])]
        q_values = stats.false_discovery_control([each["p_value"] for each in tested])
        for each, q_value in zip(tested, q_values, strict=True):
            each["q_value"] = q_value
        found = by_ids(rows(studies, "candidate_alignment", **task.ids), "model", "candidate_id")
        assert found.keys() == expected.keys()
        for key, each in found.items():
            assert_figures(each, expected[key], (task.name, key))


def marks_against(task, response, others):
    """How well the others' consensus predicts a response: one mark, or one for each rating."""
    has_choice = task.format not in ("multi_select", "rating")
    scores = {}
    for each in task.offered(response) if response.choice or not has_choice else []:
        judges = [o for o in others if each in task.offered(o) and (o.choice or not has_choice)]
        if judges:
            scores[each] = mean(
                o.choice == each if has_choice else task.target(o, each) for o in judges
            )
    if not scores:
        return []
    if has_choice:
        return [mean(each == response.choice for each in task.leaders(response.scenario, scores))]
    if task.format == "rating":
        return [1 - abs(scores[each] - task.target(response, each)) / task.span for each in scores]
    labels = [(each in response.positive, scores.get(each, 0) >= 0.5) for each in response.marks]
    return [f1_score(*np.transpose(labels), zero_division=1)]


def answers_of(task, responses):
    if task.format == "rating":
        return [mark["rating"] for r in responses for mark in r.marks.values()]
    return [
        frozenset(
            (each, mark["rank"], mark["is_preferred"])
            for each, mark in r.marks.items()
            if each in r.positive or mark["is_preferred"]
        )
        for r in responses
    ]


def test_rater_agreement(studies, checked):
    for task in checked:
        people = grouped(task.panels().get(None, []), lambda r: r.scenario)
        asked, expected = grouped(asked_of(studies, task), lambda r: r["participant_id"]), {}
        for person, questions in asked.items():
            own = [r for r in task.responses if r.person == person]
            marks = [
                marks_against(task, r, [o for o in people.get(r.scenario, []) if o is not r])
                for r in own
            ]
            answers, agreement = answers_of(task, own), mean(m for each in marks for m in each)
            expected[person,] = {
                "model": questions[0]["model"],
                "n_responses": sum(map(bool, marks)),
                "agreement": agreement and round(agreement, 10),
                "percentile": None,
                "is_constant": len(answers) >= 5 and len(set(answers)) == 1,
                "n_asked": len(questions),
            }
        placed = [each for each in expected.values() if each["agreement"] is not None]
        if peers := [each["agreement"] for each in placed if each["model"] is None]:
            for each in placed:
                each["percentile"] = stats.percentileofscore(peers, each["agreement"], "mean") / 100
        found = by_ids(rows(studies, "rater_agreement", **task.ids), "participant_id")
        assert found.keys() == expected.keys()
        for key, each in found.items():
            assert_figures(each, expected[key], (task.name, key))


def test_one_answer_to_five_questions_is_constant(studies):
    found = rows(studies, "rater_agreement", dataset="worked", is_constant=True)
    assert {(each["task"], each["participant_id"]) for each in found} == {
        ("steady_choice", "p0"),
        ("steady_rating", "p0"),
    }


def test_a_persons_agreement_is_the_leaderboards_consensus(studies):
    pooled = """
        select dataset, task, sum(agreement * n_responses) / n as agreement, value
        from rater_agreement join leaderboard using (dataset, task)
        where dataset in ('complete', 'unordered') and participant_kind = 'human'
            and run = 'consensus' and subset = 'all' and metric in ('top1', 'f1')
        group by dataset, task, value, n"""
    found = rows(studies, f"({pooled})")
    assert len(found) == 2 * 4
    for each in found:
        assert_figures(each, {"agreement": each["value"]}, each)
