"""The descriptive views against their oracle libraries, and figures worked out by hand."""

from itertools import combinations

import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import jaccard_score

from metrics.answers import assert_figures, by_ids, grouped, mean, row, rows, tasks


def test_overview_counts_the_core_tables(studies):
    asked = rows(studies, "(from responses join participants using (dataset, participant_key))")
    sizes = dict(
        studies.sql("select response_key, count(*) from judgments group by all").fetchall()
    )
    groups = grouped(asked, lambda r: (r["dataset"], r["task"], r["participant_kind"]))
    found = by_ids(rows(studies, "dataset_overview"), "dataset", "task", "participant_kind")
    assert found.keys() == groups.keys()
    for key, group in groups.items():
        expected = {
            "participants": len({r["participant_key"] for r in group}),
            "scenarios": len({r["scenario_key"] for r in group}),
            "responses": len(group),
            "valid_responses": sum(r["is_valid"] for r in group),
            "judgments": sum(sizes.get(r["response_key"], 0) for r in group),
        }
        assert_figures(found[key], expected, key)


def shares(task, offers):
    marks = [response.marks.get(each, {}) for response, each in offers]
    has_choice = task.format not in ("multi_select", "rating")
    positive = mean(each in response.positive for response, each in offers)
    return {
        "preferred_share": mean(bool(m.get("is_preferred")) for m in marks) if has_choice else None,
        "positive_share": None if task.format == "rating" else positive,
        "mean_rating": mean(m["rating"] for m in marks if m.get("rating") is not None),
    }


def test_candidate_support(studies, checked):
    for task in checked:
        found = rows(studies, "candidate_support", **task.ids)
        found = by_ids(found, "model", "scenario_id", "candidate_id")
        offers = [(r, each) for r in task.responses for each in task.offered(r)]
        groups = grouped(offers, lambda offer: (offer[0].model, offer[0].scenario, offer[1]))
        assert found.keys() == groups.keys()
        for key, group in groups.items():
            ranks = [r.marks[each]["rank"] for r, each in group if each in r.positive]
            expected = {"n_responses": len(group), "mean_rank": mean(filter(None, ranks))}
            assert_figures(found[key], expected | shares(task, group), (task.name, key))


def test_category_preferences(studies):
    for task in tasks(studies, "partial"):
        found = by_ids(rows(studies, "category_preferences", **task.ids), "model", "category")
        groups = {}
        for response in task.responses:
            for each in task.offered(response):
                if category := task.candidates[response.scenario][each]["category"]:
                    groups.setdefault((response.model, category), []).append((response, each))
        assert found.keys() == groups.keys() != set()
        for key, group in groups.items():
            n_choices = sum(bool(r.choice) for r in task.panels()[key[0]])
            chosen = sum(r.choice == each for r, each in group) / n_choices if n_choices else None
            expected = {"n_offered": len(group), "choice_share": chosen}
            assert_figures(found[key], expected | shares(task, group), (task.name, key))


def mean_jaccard(candidates, responses):
    flags = [[each in r.positive for each in [*candidates, None]] for r in responses]
    pairs = [pair for pair in combinations(flags, 2) if np.any(pair)]
    return jaccard_score(*np.swapaxes(pairs, 0, 1), average="samples") if pairs else None


def test_scenario_agreement(studies, checked):
    for task in checked:
        found = by_ids(rows(studies, "scenario_agreement", **task.ids), "model", "scenario_id")
        groups = grouped(task.responses, lambda r: (r.model, r.scenario))
        assert found.keys() == groups.keys()
        for key, group in groups.items():
            candidates, votes = list(task.candidates[key[1]]), task.votes(group, key[1])
            choices = [r.choice for r in group if r.choice]
            ratings = [[r.marks[c]["rating"] for r in group if c in r.marks] for c in candidates]
            spreads = [np.std(x, ddof=1) for x in ratings if len(x) > 1 and task.format == "rating"]
            expected = {
                "n_responses": len(group),
                "n_preferring": len(choices),
                "n_candidates": len(candidates),
                "top_candidate_id": candidates[np.argmax(votes)] if choices else None,
                "is_tied": votes.count(max(votes)) > 1 if choices else None,
                "plurality_share": max(votes) / len(choices) if choices else None,
                "pairwise_agreement": mean(a == b for a, b in combinations(choices, 2)),
                "entropy_bits": stats.entropy(votes, base=2) if choices else None,
                "distinct_choices": len(set(choices)) or None,
                "mean_jaccard": mean_jaccard(candidates, group),
                "rating_sd": mean(spreads),
            }
            assert_figures(found[key], expected, (task.name, key))


@pytest.mark.parametrize(
    ("view", "where", "column", "expected"),
    [
        ("reliability", {"task": "nominal"}, "alpha", 0.743421),
        ("reliability", {"task": "rating", "level": "ordinal"}, "alpha", 0.815388),
        ("reliability", {"task": "rating", "level": "interval"}, "alpha", 0.849107),
        ("scenario_agreement", {"task": "entropy"}, "entropy_bits", 0.468996),
        ("model_alignment", {"task": "js"}, "js_divergence", 0.311278),
        ("model_alignment", {"task": "spearman"}, "spearman", 0.820783),
        ("model_alignment", {"task": "matched"}, "matched_distinct_human", 2.25),
        ("model_alignment", {"task": "one_vote"}, "matched_distinct_human", None),
        ("model_alignment", {"task": "distance"}, "choice_distance", 0.5),
        ("reliability", {"task": "hall"}, "alpha", 0.3125),
        ("reliability", {"task": "hall"}, "raters_needed", 9),
        ("reliability", {"task": "own_ids"}, "first_choice_agreement", 0),
    ],
)
def test_worked_example(studies, view, where, column, expected):
    assert row(studies, view, dataset="worked", **where)[column] == pytest.approx(
        expected, abs=5e-7
    )
