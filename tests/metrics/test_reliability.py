"""Alpha and its interval, against `krippendorff` on the whole study and on each deletion."""

import math
from collections import Counter
from itertools import combinations

import krippendorff
import numpy as np
import pytest
from scipy import stats

import robopref
from metrics.answers import assert_figures, grouped, mean, row, rows, tasks
from metrics.oracles import jackknife, jackknife_variance


def pairable(task, responses):
    """The unit, value, scenario group and person of each answer that has another in its unit."""
    answers = []
    for r in responses:
        if task.format in ("choice", "ranking"):
            answers += [(r.scenario, r.choice, task.group(r), r.person)] if r.choice else []
            continue
        for each, mark in r.marks.items():
            is_abstain = task.candidates[r.scenario][each]["candidate_kind"] == "abstain"
            if not is_abstain and mark["outcome"] not in ("unclear", "no_preference"):
                value = mark["rating" if task.format == "rating" else "outcome"]
                answers.append(((r.scenario, each), value, task.group(r), r.person))
    sizes = Counter(unit for unit, *_ in answers)
    return [answer for answer in answers if sizes[answer[0]] > 1]


def alpha_of(answers, level):
    units = [[a[1] for a in unit] for unit in grouped(answers, lambda a: a[0]).values()]
    units = [values for values in units if len(values) > 1]
    domain = sorted({value for values in units for value in values})
    if len(domain) < 2:
        return None
    return krippendorff.alpha(
        value_counts=[[counts[value] for value in domain] for counts in map(Counter, units)],
        value_domain=None if level == "nominal" else domain,
        level_of_measurement=level,
    )


def deletions(answers, level):
    """Alpha without each scenario group, and without each person."""
    if level == "ordinal":
        ranks = stats.rankdata([answer[1] for answer in answers])
        answers = [(a[0], rank, *a[2:]) for a, rank in zip(answers, ranks, strict=True)]
        level = "interval"
    return [
        [alpha_of([a for a in answers if a[at] != out], level) for out in {a[at] for a in answers}]
        for at in (2, 3)
    ]


def first_choice_agreement(task, responses):
    beyond_chance = []
    for scenario, alike in grouped(responses, lambda r: r.scenario).items():
        pairs = list(combinations([r.choice for r in alike if r.choice], 2))
        if pairs and (k := len(task.candidates[scenario])) > 1:
            beyond_chance.append((np.mean([a == b for a, b in pairs]) - 1 / k) / (1 - 1 / k))
    return mean(beyond_chance)


def test_reliability(studies, checked):
    for task in checked:
        found = rows(studies, "reliability", **task.ids)
        assert {each["model"] for each in found} >= task.panels().keys()
        assert {each["level"] for each in found} == (
            {"ordinal", "interval"} if task.format == "rating" else {"nominal"}
        )
        by_scenario = task.format in ("choice", "ranking")
        n_ids = len({each for listed in task.candidates.values() for each in listed})
        is_two_valued = n_ids == 2 if by_scenario else task.format in ("verdict", "multi_select")
        for each in found:
            responses = task.panels().get(each["model"], [])
            answers, level = pairable(task, responses), each["level"]
            has_meaning = len({unit for unit, *_ in answers}) > 1 and task.name != "own_ids"
            alpha = alpha_of(answers, level) if has_meaning else None
            low, high = jackknife(alpha, deletions(answers, level), -1, 1)
            needed = None
            if (is_two_valued or level == "interval") and (alpha or 0) > 1e-12:
                needed = max(1, math.ceil(4 * (1 - alpha) / alpha - 1e-9))
            expected = {
                "alpha": alpha,
                "n_units": len({unit for unit, *_ in answers}),
                "ci_low": low,
                "ci_high": high,
                "unit": "scenario" if by_scenario else "candidate",
                "first_choice_agreement": first_choice_agreement(task, responses),
                "raters_needed": needed,
            }
            assert_figures(each, expected, each)
            assert (each["note"] is None) == (alpha is not None)


def test_the_oracle_gives_the_variances_worked_out_for_the_manuals_study(studies):
    (task,) = [each for each in tasks(studies, "worked") if each.name == "hall"]
    factors = deletions(pairable(task, task.responses), "nominal")
    variances = [jackknife_variance(factor)[0] for factor in factors]
    assert variances == pytest.approx([0.103735, 0.132933], abs=5e-7)


@pytest.mark.slow
def test_abstentions_are_left_out(sample):
    (task,) = tasks(sample, "roboteq")
    assert any(response.status == "abstained" for response in task.responses)
    alpha = alpha_of(pairable(task, task.responses), "nominal")
    assert_figures(row(sample, "reliability", **task.ids), {"alpha": alpha})


def test_it_says_why_alpha_is_undefined(studies):
    for dataset, why in [("one_rater", "no unit has two"), ("all_invalid", "no unit has two")]:
        assert {r["note"][:15] for r in rows(studies, "reliability", dataset=dataset)} == {why}
    people = rows(studies, "reliability", dataset="unanimous", model=None)
    assert {each["note"][:12] for each in people} == {"no variation"}


def test_an_alpha_that_random_answers_get_is_null(studies):
    (task,) = [each for each in tasks(studies, "worked") if each.name == "own_ids"]
    assert alpha_of(pairable(task, task.responses), "nominal") > 0.3
    found = row(studies, "reliability", **task.ids)
    assert (found["alpha"], found["ci_low"], found["first_choice_agreement"]) == (None, None, 0)
    assert "cite first_choice_agreement" in found["note"]


def test_cautions(studies):
    assert (
        "ids do not recur"
        in row(studies, "reliability", dataset="complete", task="choice", model=None)["caution"]
    )
    small = row(studies, "reliability", task="hall")["caution"]
    assert "few people (4)" in small
    assert "few scenarios or groups of them (3)" in small
    assert "recur" not in small
    assert {each["caution"] for each in rows(studies, "reliability", dataset="planted")} == {None}


@pytest.mark.parametrize(
    ("dataset", "level", "expected"),
    [
        ("socnav1", "interval", [0.876, 0.794, 0.957]),
        ("housekeep", "nominal", [0.11, 0.103, 0.116]),
    ],
)
def test_real_alphas(real_db, dataset, level, expected):
    with robopref.connect(real_db) as connection:
        found = row(connection, "reliability", dataset=dataset, level=level, model=None)
    assert [round(found[name], 3) for name in ("alpha", "ci_low", "ci_high")] == expected
    assert ("not identified" in found["caution"]) == (dataset == "housekeep")
