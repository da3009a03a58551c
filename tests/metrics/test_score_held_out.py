"""`robopref score` with ties, `--on`, runs, several sources and the formats for a paper."""

import contextlib
import csv
import io
import json
import random

import polars as pl
import pytest

import robopref
from llm.replaying import answer, prompts, taught
from metrics import oracles
from metrics.answers import assert_figures, by_ids, of_single_answers, rows
from metrics.scoring import COLUMNS, command, predictions, task_of
from simulate_models import run_model
from staging import copy

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore:.* (unscored|invalid)")]


def ids_file(path, responses, task=None):
    listed = [(task, r.person, r.scenario) for r in responses]
    pl.DataFrame(listed, ["task", "participant_id", "scenario_id"], orient="row").write_csv(path)
    return path


def constant_scores(connection, dataset):
    return connection.sql(
        "select dataset, task, scenario_id, candidate_id, 0 as score from candidates "
        "join scenarios using (dataset, scenario_key) "
        f"where dataset = '{dataset}' and task in ('verdict', 'choice', 'ranking')"
    ).pl()


def test_a_constant_score_is_chance_where_no_order_is_given(studies, studies_db, tmp_path):
    constant_scores(studies, "unordered").write_csv(tmp_path / "constant.csv")
    found = robopref.score(tmp_path / "constant.csv", studies_db, against="uniform")
    ours, chance = (
        of_single_answers(found).filter(run=run).drop("run", "model", "run_kind")
        for run in ("constant", "uniform")
    )
    for row, expected in zip(ours.to_dicts(), chance.to_dicts(), strict=True):
        assert row == pytest.approx(expected | {"tied_share": row["tied_share"]})
    assert set(ours.filter(task="choice", metric="top1")["tied_share"]) == {1}
    assert (
        "a tie decided 100% of top1"
        in command(tmp_path / "constant.csv", "--db", studies_db).stdout
    )


def test_a_tie_decides_only_where_the_rule_changes_the_result(studies_db):
    # People prefer a, b and d, and three candidates tie for second place.
    scores = {"a": 3, "b": 2, "c": 2, "d": 2}
    given = [("worked", "verdict", "s", each, None, score) for each, score in scores.items()]
    found = robopref.score(pl.DataFrame(given, COLUMNS, orient="row"), studies_db, baselines=False)
    expected = {"top1": 0, "top3": 2 / 3, "accept": 0, "reject": 0}
    assert dict(found.select("metric", "tied_share").rows()) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("name", "metric"), [("ranking", "top1"), ("multi_select", "f1"), ("rating", "mae")]
)
def test_an_oracle_is_perfect_on_held_out_people(studies, studies_db, tmp_path, name, metric):
    task = task_of(studies, "partial", name)
    held_out = [r for r in task.scored() if r.person in ("p3", "p4", "p5")]
    given = predictions(task, held_out, task.target)
    found = robopref.score(given, studies_db, on=ids_file(tmp_path / "test.csv", held_out, name))
    found = by_ids(found.filter(metric=metric).to_dicts(), "run", "subset")
    assert {subset for _, subset in found} == {"ids:test"}
    assert_figures(
        found["predictions", "ids:test"], {"value": float(metric != "mae"), "n_unscored": 0}
    )
    consensus = oracles.consensus(task)
    expected = oracles.scored(task, held_out, consensus)[metric]
    expected |= oracles.interval(task, held_out, metric, consensus)
    assert_figures(found["consensus", "ids:test"], expected)
    assert ("constant" if name == "rating" else "persona_vote:m1", "ids:test") in found


def test_held_out_people_have_their_own_majority(studies, studies_db, tmp_path):
    task = task_of(studies, "complete", "graded_ranking")
    held_out = [r for r in task.scored() if r.person in ("p3", "p4")]
    shares = task.support(held_out)
    given = predictions(task, held_out, lambda r, each: shares[r.scenario, each], False)
    on = ids_file(tmp_path / "test.csv", held_out, task.name)
    found = robopref.score(given, studies_db, on=on, baselines=False)
    assert found.filter(metric="map")["value"].to_list() == [1]


def test_without_on_the_unscored_share_comes_first(studies, studies_db, tmp_path):
    task = task_of(studies, "complete", "choice")
    fold = oracles.subsets(task)["fold_1"]
    predictions(task, fold, task.target).write_csv(tmp_path / "mine.csv")
    statement, advice, *_ = command(tmp_path / "mine.csv", "--db", studies_db).stdout.splitlines()
    missed, total = len(task.scored()) - len(fold), len(task.scored())
    assert f"{100 * missed / total:.1f}".removesuffix(".0") + "%" in statement
    assert f"{missed} of {total} responses" in statement and "--on fold_1." in advice
    with pytest.warns(UserWarning, match="unscored"):
        robopref.score(tmp_path / "mine.csv", studies_db)

    flags = (tmp_path / "mine.csv", "--db", studies_db, "--on", "fold_1")
    assert command(*flags).stdout.startswith("complete choice, subset fold_1\n")
    _, _, top1, _, *others = json.loads(command(*flags, "--json").stdout)
    assert (top1["value"], top1["n"], top1["n_unscored"]) == (1, len(fold), 0)
    assert {each.pop("p_value") for each in others} == {None}
    assert others == rows(studies, "(from leaderboard order by all)", subset="fold_1", **task.ids)


@pytest.mark.parametrize(
    ("on", "cause"),
    [
        ("fold_9", 'neither a file nor a subset of complete. Its subsets are "all", "fold_0"'),
        ("task,participant_id,scenario_id\nchoice,m1-0,s00", 'line 2: .* no response .* by "m1-0"'),
        ("task,participant_id\nchoice,p0", "`scenario_id` is missing"),
        ("task,participant_id,scenario_id\nrating,p0,s11", "no valid human answers .* in "),
    ],
)
def test_a_bad_subset_is_named(studies, studies_db, tmp_path, on, cause):
    if "\n" in on:
        (tmp_path / "ids.csv").write_text(on + "\n")
        on = tmp_path / "ids.csv"
    with pytest.raises(robopref.RoboprefError, match=cause):
        robopref.score(constant_scores(studies, "complete"), studies_db, on=on)


def test_persims_items_are_matched_as_its_loader_matches_them(sample, sample_db):
    task = task_of(sample, "persim", "cooccurrence")
    plain = predictions(task, task.scored(), lambda r, each: 1 if each == r.choice else None)
    respelt = pl.concat(
        [
            plain.with_columns(candidate_id="cs__" + pl.col("candidate_id").str.to_uppercase()),
            plain.with_columns(score=0.0),
            plain.with_columns(candidate_id=pl.lit("a unicorn"), score=2.0),
        ]
    )
    with pytest.warns(
        UserWarning, match='nobody named in persim cooccurrence, such as "a unicorn"'
    ):
        found = robopref.score(respelt, sample_db, baselines=False)
    assert dict(found.select("metric", "value").rows()) == {"top1": 0, "top3": 1}


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ('["{}"]', (1, 1, 0)),
        ('["unicorn", "{}"]', (0, 1, 0)),
        ('["unicorn", "dragon", "griffin", "{}"]', (0, 0, 0)),
        ('["unicorn"]', (0, 0, 1)),
        ("Hard to say.", (0, 0, 1)),
    ],
)
def test_a_runs_wrong_guesses_keep_their_places(studies, studies_db, tmp_path, reply, expected):
    task = task_of(studies, "unordered", "ranking")
    held_out = {(r.person, r.scenario): r for r in task.scored() if r.person == "p1"}
    on = ids_file(tmp_path / "ids.csv", held_out.values(), task.name)
    prompts(studies_db, "unordered", tmp_path / "run", personas="people", on=str(on))
    answer(
        tmp_path / "run",
        lambda row: reply.format(held_out[row["participant_id"], row["scenario_id"]].choice),
    )
    top1, top3 = of_single_answers(
        robopref.score(tmp_path / "run", studies_db, baselines=False)
    ).to_dicts()
    assert (top1["value"], top3["value"], top1["n_unscored"] / len(held_out)) == expected
    assert (top1["run"], top1["n"]) == ("run", len(held_out))


def test_a_runs_personas_vote(studies, studies_db, tmp_path):
    task = task_of(studies, "complete", "choice")
    on = ids_file(tmp_path / "ids.csv", task.scored(), task.name)
    prompts(studies_db, "complete", tmp_path / "run", personas="mbti", on=str(on))
    votes = {}

    def reply(row):
        listed = list(task.candidates[row["scenario_id"]])
        vote = random.Random(row["custom_id"]).choice([*listed, "No idea."])
        votes.setdefault(row["scenario_id"], []).append(vote)
        return vote

    found = robopref.score(answer(tmp_path / "run", reply), studies_db, baselines=False)
    expected = oracles.scored(task, task.scored(), lambda r, each: votes[r.scenario].count(each))
    found = of_single_answers(found)
    assert found.height == 2
    for each in found.to_dicts():
        assert_figures(each, expected[each["metric"]])


def test_a_built_in_run_has_its_folders_figures(studies_db, staged, tmp_path):
    copy(studies_db.parent.parent / "studies_raw" / "complete", tmp_path / "study")
    prompts(studies_db, "complete", tmp_path / "run", personas="people", on="fold_1")
    truth = taught(studies_db, "complete")

    def reply(row):
        # A verdict without a preferred candidate has no example to replay.
        with contextlib.suppress(KeyError):
            if row["participant_id"] != "p3":
                return truth(row)
        return "Pass."

    answer(tmp_path / "run", reply)
    scored = robopref.score(tmp_path / "run", studies_db, baselines=False)
    scored = scored.drop("p_value").to_dicts()
    core = staged(tmp_path)
    built = rows(core, f"(from {run_model(core, 'leaderboard')} order by all)", run="personal:run")
    assert built == [each | {"run": "personal:run"} for each in scored]
    assert len({each["task"] for each in built}) == 6


def test_tables_for_a_paper(sample, sample_db, tmp_path):
    path = tmp_path / "=my_50%.csv"
    sample.sql(
        "select dataset, scenario_id, candidate_id, -position as score from candidates "
        "join scenarios using (dataset, scenario_key) where dataset = 'intersocial' and fold != '0'"
    ).write_csv(str(path))
    flags = (path, "--db", sample_db, "--format")
    figures = list(csv.DictReader(io.StringIO(command(*flags, "csv").stdout)))
    (top1,) = (
        r for r in figures if (r["run"], r["subset"], r["metric"]) == ("'=my_50%", "all", "top1")
    )
    assert top1["is_synthetic"] == "true"
    cell = "{:.3f} [{:.3f}, {:.3f}]".format(
        *(float(top1[c]) for c in ("value", "ci_low", "ci_high"))
    )
    latex, markdown = (command(*flags, name).stdout for name in ("latex", "markdown"))
    assert rf"=my\_50\% & {cell} &" in latex and f"| =my_50% | {cell} |" in markdown
    for text in (latex, markdown):
        assert "SYNTHETIC" in text and "count as misses" in text and "uniform" in text
