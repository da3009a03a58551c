"""Comparisons against SciPy, and the designs in which it needs a model."""

import re
import warnings

import numpy as np
import pandas as pd
import pytest
import yaml
from scipy import stats
from statsmodels.stats.multitest import multipletests

import robopref
from analyses import running
from robopref import RoboprefError
from robopref.analyses.comparison import compare_groups
from robopref.analyses.effects import analyse_effects
from robopref.analyses.study import Study
from staging import stage

RATING = {"format": "rating", "scale": [-100, 100]}
PEOPLE = pd.DataFrame({"participant_id": [f"p{n}" for n in range(24)]}).assign(
    arm=["b"] * 9 + ["a"] * 11 + ["c"] * 3 + [None],
    alone=["one"] + ["many"] * 23,
    age=range(24),
)
SCENARIOS = pd.DataFrame({"scenario_id": [f"s{n}" for n in range(7)]}).assign(
    scenario_group=["hall", "hall", "yard", "yard", "yard", None, None]
)
KEY = ["participant_id", "scenario_id", "candidate_id"]


def grid(*levels):
    return pd.MultiIndex.from_product(levels, names=KEY).to_frame(index=False)


def invent_answers():
    random = np.random.default_rng(3)
    rows = grid(PEOPLE.participant_id, SCENARIOS.scenario_id, ["robot", "human"])
    ratings = rows.assign(task="rate", value=random.integers(1, 8, len(rows)))
    first = np.repeat(random.integers(0, 2, len(rows) // 2), 2) == (rows.candidate_id == "robot")
    return pd.concat(
        [
            ratings.sample(frac=0.8, random_state=1),
            rows.assign(task="pick", value=first.astype(int)),
            rows[first].assign(task="rank", value=1),
            rows.assign(task="same", value=4),
        ]
    )


def write_study(folder, tasks, **tables):
    folder.mkdir()
    description = {"id": folder.name, "title": "Invented", "tasks": tasks}
    (folder / "dataset.yml").write_text(yaml.safe_dump(description))
    for name, table in tables.items():
        table.to_csv(folder / f"{name}.csv", index=False)


ANSWERS = invent_answers()
RATINGS = ANSWERS[ANSWERS.task == "rate"].merge(PEOPLE).merge(SCENARIOS)


@pytest.fixture(scope="module")
def warehouse(compiled, tmp_path_factory):
    raw = tmp_path_factory.mktemp("raw")
    tasks = {"rate": RATING, "same": RATING}
    tasks |= {"pick": {"format": "choice"}, "rank": {"format": "ranking"}}
    write_study(raw / "lab", tasks, judgments=ANSWERS, participants=PEOPLE, scenarios=SCENARIOS)
    return stage(raw, tmp_path_factory.mktemp("work"), compiled)


def compared(warehouse, by, dataset="lab", task=None, where=None, measure=None, **options):
    return compare_groups(Study(warehouse, dataset, task, where, measure), [by], **options)


def rows_of(warehouse, by, dataset="lab", **options):
    return compared(warehouse, by, dataset, **options).rows


def assert_equals_test(row, test):
    expected = (test.pvalue, *test.confidence_interval())
    assert (row["p_value"], row["ci_low"], row["ci_high"]) == pytest.approx(expected)


def test_one_scenario_between_people_is_welchs_test(warehouse):
    rows = rows_of(warehouse, "arm", task="rate", per=["scenario", "candidate"])
    assert [(r["group"], r["versus"]) for r in rows[:3]] == [("a", "b"), ("a", "c"), ("b", "c")]
    tested = [row for row in rows if min(row["n"], row["versus_n"]) > 1]
    assert len(tested) > 30
    for row in tested:
        cell = RATINGS.query("scenario_id == @row['scenario_id']")
        cell = cell[cell.candidate_id == row["candidate_id"]]
        ours, theirs = (cell.value[cell.arm == row[side]] for side in ("group", "versus"))
        assert (row["n"], row["versus_n"]) == (len(ours), len(theirs))
        assert row["difference"] == pytest.approx(ours.mean() - theirs.mean())
        assert_equals_test(row, stats.ttest_ind(ours, theirs, equal_var=False))
    q_values = stats.false_discovery_control([row["p_value"] for row in tested])
    assert [row["q_value"] for row in tested] == pytest.approx(q_values)


def test_one_scenario_within_people_is_the_paired_test(warehouse):
    rows = rows_of(warehouse, "candidate", task="pick", per=["scenario"])
    assert len(rows) == 7
    for row in rows:
        cell = ANSWERS[(ANSWERS.task == "pick") & (ANSWERS.scenario_id == row["scenario_id"])]
        both = cell.pivot(index="participant_id", columns="candidate_id", values="value")
        assert (row["n"], row["value"]) == (len(both), pytest.approx(both.human.mean()))
        assert_equals_test(row, stats.ttest_rel(both.human, both.robot))


@pytest.mark.parametrize(
    ("by", "options", "random"),
    [
        ("arm", {}, "participant_id scenario_group scenario_group:arm"),
        ("arm", {"scenarios": "fixed"}, "participant_id"),
        ("scenario_group", {}, "participant_id participant_id:scenario_group"),
        ("candidate", {"per": ["scenario"]}, "participant_id"),
    ],
)
def test_lost_ratings_get_the_random_effects_of_their_design(warehouse, by, options, random):
    row = rows_of(warehouse, by, task="rate", **options)[0]
    assert re.findall(r"\(1 \| (.*?)\)", row["formula"]) == random.split()
    assert row["scenarios"] == ("sampled" if "scenario_group" in random.split() else "fixed")
    assert ("arm + scenario_id" in row["formula"]) == ("scenarios" in options)


def test_two_options_of_a_choice_are_tested_by_their_difference(warehouse):
    """Random intercepts for both rows of a choice would make the error too small by √2."""
    (row,) = rows_of(warehouse, "candidate", task="pick", where="scenario_group=yard")
    chosen = ANSWERS.query("task == 'pick' and candidate_id == 'human'").merge(SCENARIOS)
    shares = chosen.query("scenario_group == 'yard'").groupby("participant_id").value.mean()
    assert_equals_test(row, stats.ttest_1samp(2 * shares - 1, 0))
    (row,) = rows_of(warehouse, "candidate", task="pick")
    assert row["formula"] == "pick ~ 1 + (1 | participant_id) + (1 | scenario_group)"
    assert row["value"] + row["versus_value"] == pytest.approx(1)
    independent = 2 * chosen.value.std() / len(chosen) ** 0.5
    assert row["difference"] / row["statistic"] >= 0.999 * independent
    (effect,) = analyse_effects(Study(warehouse, "lab", task="pick"), ["candidate"]).rows
    assert effect["p_value"] == pytest.approx(row["p_value"])
    with pytest.raises(RoboprefError, match="one option's gain is another's loss"):
        analyse_effects(Study(warehouse, "lab", task="pick"), ["candidate", "arm"])


def test_both_options_of_a_choice_of_two_are_one_test(warehouse):
    rows = rows_of(warehouse, "arm", task="pick", scenarios="fixed")
    p_values = [row["p_value"] for row in rows[:3]]
    for column, method in (("p_holm", "holm"), ("q_value", "fdr_bh")):
        expected = multipletests(p_values, method=method)[1].tolist()
        assert [row[column] for row in rows] == pytest.approx(2 * expected)
    pair = rows_of(warehouse, "arm", task="pick", scenarios="fixed", where=["arm=a", "arm=b"])
    assert [row["p_holm"] for row in pair] == pytest.approx(2 * p_values[:1])


def test_choices_are_compared_per_candidate_and_an_unranked_item_is_not_preferred(warehouse):
    picks, ranks = (
        rows_of(warehouse, "arm", task=task, scenarios="fixed") for task in ("pick", "rank")
    )
    chosen = ANSWERS[ANSWERS.task == "pick"].merge(PEOPLE)
    shares = chosen.groupby(["candidate_id", "arm"]).value.mean()
    assert len(picks) == 6
    for pick, rank in zip(picks, ranks, strict=True):
        assert pick["measure"] == "preferred_share"
        assert pick["value"] == pytest.approx(shares[pick["candidate_id"], pick["group"]])
        assert rank | {"task": "pick"} == pytest.approx(pick)


@pytest.mark.parametrize(("by", "task"), [("alone", "rate"), ("arm", "same")])
def test_one_person_or_no_variation_gives_no_p(warehouse, by, task):
    comparison = compared(warehouse, by, task=task, per=["scenario", "candidate"])
    assert {(row["p_value"], row["ci_low"]) for row in comparison.rows} == {(None, None)}
    assert any("have no interval or p" in note for note in comparison.notices)


def test_people_without_the_attribute_are_counted(warehouse):
    notes = compared(warehouse, "ARM").notices
    assert "1 of 24 people have no arm, and are left out." in notes


@pytest.mark.parametrize(
    ("dataset", "by", "options", "words"),
    [
        ("lab", "age", {}, "24 values.*trait_associations"),
        ("lab", "arm'; --", {}, "candidate, scenario_group, age, alone, arm"),
        ("labs", "arm", {}, "which has lab"),
        ("lab", "arm", {"task": "x"}, "pick, rank, rate, same"),
        ("lab", "arm", {"measure": "positive_share"}, "lab pick has preferred_share"),
        ("lab", "candidate", {"per": ["candidate"]}, "one side only"),
        ("lab", "scenario_group", {"where": "scenario=s0"}, "nobody with valid answers on two"),
        ("lab", "arm", {"task": "same"}, "no test of same: every answer is the same"),
        ("lab", "arm", {"task": "rate", "ranks": True}, "rank test cannot.*--scenarios fixed"),
    ],
)
def test_what_cannot_be_compared_is_refused(warehouse, dataset, by, options, words):
    with pytest.raises(RoboprefError, match=words):
        compared(warehouse, by, dataset, **options)


@pytest.mark.slow
def test_the_command_and_the_function_serve_a_built_in_dataset(sample_db):
    line = "compare persim --by gender --task rigidity"
    printed = running.rows(line, sample_db)
    with warnings.catch_warnings(action="ignore"):
        frame = robopref.compare("persim", "gender", sample_db, task="rigidity")
    assert frame.to_dicts() == [pytest.approx(row) for row in printed]
    assert " ".join(frame.columns) == (
        "dataset task scenario_id candidate_id measure group versus value versus_value "
        "difference ci_low ci_high p_value q_value n versus_n "
        "statistic df effect_size p_holm test design scenarios formula "
        "g g_low g_high n_for_80_power"
    )
    paper = running.command(f"{line} --format latex", sample_db).stdout
    assert "SYNTHETIC" in paper and f"& {printed[0]['value']:.3f} &" in paper


def test_housekeeps_slots_are_not_taken_for_people(real_db):
    with warnings.catch_warnings(record=True, action="always") as caught:
        options = {"candidate": ["bed", "chair", "basket"]}
        frame = robopref.compare("housekeep", "candidate", real_db, where=options)
    assert any("slots" in str(warning.message) for warning in caught)
    assert set(frame["n"]) == {10}
    assert frame["p_value"].min() < 0.001
