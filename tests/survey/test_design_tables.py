"""Scores, Cronbach's alpha and the means by condition, against NumPy, pandas and SciPy."""

import json

import duckdb
import numpy as np
import pandas as pd
import pytest
from scipy import stats

import robopref
from robopref.checks.suites import run_suites
from robopref.warehouse.dbt_files import model
from staging import altered, stage
from survey.exports import write_export

RATING = {"format": "rating", "scale": [1, 5]}


@pytest.fixture(scope="module")
def modelled(compiled, tmp_path_factory):
    """`modelled(raw)` gives the core tables, and the models that read a study's design."""

    def build(raw):
        db = stage(raw, tmp_path_factory.mktemp("work"), compiled)
        for name in ("response_conditions", "scale_reliability", "condition_means"):
            db.execute(f"create view {name} as {sql_of(name)}")
        return db

    return build


def sql_of(name):
    return model(name, lambda ref: "internal.task_formats" if ref == "task_formats" else ref)[0]


def cronbach(covariances):
    k = len(covariances)
    return k / (k - 1) * (1 - np.trace(covariances) / covariances.sum())


def check(db, name):
    return next(result for result in run_suites(db) if result[:2] == ("lab", name))


def test_scores_reverse_prorate_and_need_half_of_the_items(study, staged):
    rows = [
        ["ok", "Q1", "Q2", "Q3", "Q4"],
        [1, 5, 1, 4, 2],
        [1, 3, 2, "", ""],
        [1, "", 4, "", ""],
        [0, 1, 1, 1, 1],
    ]
    scale = RATING | {"columns": "Q{candidate}", "reverse": [2, 4]}
    tasks = {
        "mean": scale | {"score": "mean"},
        "sum": scale | {"score": "sum"},
        "stretched": scale | {"score": [0, 100]},
        "listed": RATING | {"columns": ["Q1", "Q2", "Q3", "Q4"], "reverse": "Q2", "score": "sum"},
        "plain": RATING | {"columns": "Q{candidate}"},
    }
    db = staged(study(rows, tasks, {"require": {"ok": "ok = '1'"}}))
    found = db.sql("""
        select task, list(score order by participant_id), list(n_items order by participant_id)
        from scale_scores join participants using (participant_key) group by task""").fetchall()
    assert {task: scores for task, scores, _ in found} == {
        "mean": [4.5, 3.5, None],
        "sum": [18, 14, None],
        "stretched": [87.5, 62.5, None],
        "listed": [16, 14, None],
    }
    assert all(answered == [4, 2, 1] for *_, answered in found)
    assert db.sql(
        "select is_scale, score_min, score_max, n_items from tasks where task = 'sum'"
    ).fetchall() == [(True, 4, 20, 4)]
    assert db.sql("""
        select list(rating order by candidate_id), list(is_reversed order by candidate_id)
        from judgments join candidates using (candidate_key)
        where task = 'sum' and source_row = 1""").fetchall() == [([5, 1, 4, 2], [False, True] * 2)]


@pytest.fixture(scope="module")
def experiment(study, modelled):
    """30 people in two arms, who each met some of three modes, in trials with gaps."""
    random, rows = np.random.default_rng(7), []
    for person in range(30):
        trait = random.normal()
        for mode in random.permutation(3)[: random.integers(1, 4)]:
            items = np.clip(np.round(3 + trait + mode / 3 + random.normal(size=4)), 1, 5)
            items[1] = 6 - items[1]
            items[random.random(4) < 0.08] = np.nan
            order = list(random.permutation(list("abc")))
            rows.append([f"id{person}", "xy"[person % 2], f"m{mode}", person, *items, *order])
    frame = pd.DataFrame(
        rows, columns=["id", "arm", "mode", "age", "Q1", "Q2", "Q3", "Q4", "R1", "R2", "R3"]
    )
    scale = RATING | {"columns": "Q{candidate}", "score": [0, 100]}
    tasks = {
        "scale": scale | {"reverse": 2},
        "unreversed": scale,
        "ranks": {"format": "ranking", "columns": "R{rank}"},
        "top": {
            "format": "ranking",
            "columns": {"column": "R1", "rank": 1},
            "options": list("abc"),
        },
        "pick": {"format": "choice", "columns": "R1", "options": list("abc")},
        "boxes": {"format": "multi_select", "columns": "R1", "options": list("abc")},
    }
    survey = {
        "participant": "id",
        "factors": {"mode": "mode"},
        "attributes": {"arm": "arm", "age": "age"},
        "require": {"late": "id != 'id0'"},
    }
    folder = study(
        [list(frame), *frame.astype(object).fillna("").to_numpy().tolist()],
        tasks,
        survey,
        scenario_attributes="place",
    )
    places = [["scenario_id", "place"], ["m0", "in"], ["m1", "in"], ["m2", "out"]]
    write_export(folder / "scenarios.csv", places)
    frame = frame[frame.id != "id0"].assign(place=frame["mode"].map(dict(places)))
    return modelled(folder), frame


def turned(frame):
    return frame[["Q1", "Q2", "Q3", "Q4"]].assign(Q2=6 - frame.Q2)


def test_cronbachs_alpha_and_its_jackknife(experiment):
    db, frame = experiment
    items = turned(frame).dropna()
    people = frame.id[items.index]

    def centred(kept):
        return kept - kept.groupby(frame["mode"]).transform("mean")

    left_out = np.array(
        [cronbach(centred(items[people != who]).cov().to_numpy()) for who in set(people)]
    )
    n, alpha = len(left_out), cronbach(centred(items).cov().to_numpy())
    margin = stats.t.ppf(0.975, n - 1) * np.sqrt((n - 1) * left_out.var())
    (found,) = db.sql(
        "select * exclude (dataset, task, is_synthetic) from scale_reliability where task = 'scale'"
    ).fetchall()
    standardized = cronbach(centred(items).corr().to_numpy())
    assert len(items) < len(frame) and n < len(items)
    assert found == pytest.approx(
        (4, len(items), alpha, standardized, alpha - margin, alpha + margin), abs=1e-8
    )


def test_an_item_that_runs_backwards_is_named(experiment):
    db, frame = experiment
    items = frame[["Q1", "Q2", "Q3", "Q4"]].dropna()
    r = items.Q2.corr(items.sum(axis=1) - items.Q2)
    result = check(db, "item_runs_backwards")
    assert result.status == "failed"
    assert result.observed.startswith(f"1: unreversed item 2 correlates {r:.2f} with the rest")


def test_the_checks_on_scores_and_factors_can_fail(experiment):
    db, _ = experiment
    names = ("scores_off_their_scale", "factors_minus_landed_rows")
    assert [check(db, name).status for name in names] == ["passed"] * 2
    with altered(db, "update scale_scores set score = 101; delete from response_factors"):
        assert [check(db, name).status for name in names] == ["failed"] * 2


def test_condition_means_average_each_person_first(experiment):
    db, frame = experiment
    items = turned(frame)
    outcomes = {
        ("scale", None, "score"): ((items.mean(axis=1) - 1) * 25).where(items.count(axis=1) >= 2)
    }
    outcomes |= {("scale", item, "mean_rating"): frame[f"Q{item}"] for item in "1234"}
    for option in "abc":
        rank = sum(place * (frame[f"R{place}"] == option) for place in (1, 2, 3))
        outcomes["ranks", option, "mean_rank"] = rank
        outcomes["top", option, "preferred_share"] = rank == 1
        outcomes["pick", option, "preferred_share"] = rank == 1
        outcomes["boxes", option, "positive_share"] = rank == 1
    expected = {}
    for key, values in outcomes.items():
        # Everyone has an age of their own, so it is no grouping.
        for name in (None, "mode", "arm", "place"):
            levels = frame[name] if name else frame.id.map(lambda _: "")
            means = values.astype(float).groupby([levels, frame.id.rename("who")]).mean().dropna()
            for level, own in means.groupby(level=0):
                ends = stats.t.interval(0.95, len(own) - 1, own.mean(), stats.sem(own))
                if key[2].endswith("share") and own.isin([0, 1]).all():
                    ends = stats.binomtest(int(own.sum()), len(own)).proportion_ci(method="wilson")
                elif key[2].endswith("share"):
                    ends = np.clip(ends, 0, 1)
                numbers = (len(own), own.mean(), own.std(), own.median(), *ends)
                expected[*key, name, level or None] = pytest.approx(numbers, abs=1e-7)
    rows = db.sql("""
        select task, candidate_id, measure, name, level, n, mean, sd, median, ci_low, ci_high
        from condition_means where task != 'unreversed'""").fetchall()
    assert len(rows) == len(expected) and {row[:5]: row[5:] for row in rows} == expected


def test_alpha_is_null_where_it_is_undefined(study, modelled):
    rows = [
        ["A1", "B1", "B2", "C1", "C2", "D1", "D2"],
        [1, 1.1, 4.9, 3, 1, 1, ""],
        [2, 2.2, 3.8, 3, 2, "", 2],
        [4, 4.3, 1.7, 3, 5, 3, ""],
    ]
    tasks = {name: RATING | {"columns": name + "{candidate}", "score": "mean"} for name in "ABCD"}
    found = modelled(study(rows, tasks)).sql(
        "select task, n_responses, cronbach_alpha, standardized_alpha from scale_reliability"
    )
    # One item; a total that never varies; an item that never varies; no complete response.
    assert found.fetchall() == [
        ("A", 3, None, None),
        ("B", 3, None, None),
        ("C", 3, 0, None),
        ("D", 0, None, None),
    ]


@pytest.mark.parametrize(("people", "trials"), [(25, 4), (60, 1)])
def test_the_interval_covers_the_true_alpha(people, trials):
    """A person's trials share their level, so taking them as independent would cover far less."""
    studies, k, random = 500, 6, np.random.default_rng(people)
    level = random.normal(size=(studies, people, 1, 1)) + 0.3 * random.normal(
        size=(studies, people, trials, 1)
    )
    habit = 0.8 * random.normal(size=(studies, people, 1, k))
    answers = level + habit + 0.6 * random.normal(size=(studies, people, trials, k))
    truth = cronbach(1.09 + np.eye(k))
    task, person, trial, item = np.indices(answers.shape).reshape(4, -1)
    drawn = pd.DataFrame(
        {"task": task, "person": person, "trial": trial, "item": item, "rating": answers.ravel()}
    )
    db = duckdb.connect()
    db.register("drawn", drawn)
    db.execute(f"""
        create table judgments as
        select 'lab' as dataset, task, person as participant_key, item as candidate_id, rating,
            (task * 100 + person) * 10 + trial as response_key, task * 10 + item as candidate_key
        from drawn;
        create table tasks as
        select distinct dataset, task, true as is_scale, {k} as n_items from judgments;
        create table candidates as
        select distinct dataset, task, candidate_key, candidate_id, false as is_reversed
        from judgments;
        create table scale_scores as
        select distinct dataset, task, response_key, participant_key, {k} as n_items,
            'human' as participant_kind
        from judgments;
        create table responses as
        select response_key, response_key % 10 as scenario_key from scale_scores;
        create table response_conditions (response_key bigint, condition varchar);
        create table datasets (dataset varchar, is_synthetic boolean);
        create or replace table judgments as
        select response_key, candidate_key, rating from judgments""")
    alphas = db.sql(sql_of("scale_reliability"))
    covers = f"avg(({truth} between ci_low and ci_high)::int), count(*)"
    ((coverage, count),) = alphas.aggregate(covers).fetchall()
    assert count == studies and 0.91 <= coverage <= 0.98


def test_the_real_system_usability_scale(catalogue_raw, modelled):
    """From R, on the authors' file, with each item centred within its condition."""
    db = modelled(catalogue_raw / "remote_driving")
    alphas = "select round(cronbach_alpha, 3) from scale_reliability where task = 'sus'"
    assert db.sql(alphas).fetchall() == [(0.883,)]
    assert db.sql("""
        select n, mean, sd, median, ci_low, ci_high from condition_means
        where task = 'sus' and level = 'path' and candidate_id is null""").fetchall() == [
        pytest.approx((23, 82.4728, 11.0742, 81.25, 77.684, 87.262), abs=5e-4)
    ]


def test_the_real_scenes_and_rooms_have_their_attributes(real_db):
    with robopref.connect(real_db) as db:
        found = db.sql("""
            select scenario_id, map(list(attribute), list(value))
            from scenario_attributes join scenarios using (scenario_key)
            where scenario_id in ('01908 A', 'mug|playroom') group by all""").fetchall()
    assert dict(found)["mug|playroom"] == {"object": "mug", "room": "playroom"}
    # Its two people each have a link to the other.
    assert (
        dict(found)["01908 A"].items()
        >= {"n_people": "2", "n_objects": "0", "n_interactions": "1"}.items()
    )


def test_a_scenes_attributes_count_a_mutual_link_once(tmp_path, staged):
    def scene(name, places, links):
        humans = [
            {"id": n, "xPos": x, "yPos": y, "orientation": 0} for n, (x, y) in enumerate(places)
        ]
        room = [[-500, -500], [500, -500], [500, 500]]
        links = [[*pair, "interact"] for pair in links]
        parts = {"room": room, "humans": humans, "objects": [], "links": links}
        return json.dumps({"identifier": name, "score": 50} | parts)

    scenes = [
        scene("full", [(300, 400), (-90, 120), (0, 200)], [(0, 1), (1, 0), (1, 2)]),
        scene("empty", [], []),
    ]
    (tmp_path / "raw_data").mkdir()
    (tmp_path / "raw_data" / "a.json").write_text("\n".join(scenes))
    found = staged(tmp_path).sql("""
        select scenario_id, map(list(attribute), list(value::double))
        from scenario_attributes join scenarios using (scenario_key) group by all""")
    assert dict(found.fetchall()) == {
        "full": {
            "n_people": 3,
            "n_objects": 0,
            "n_interactions": 2,
            "nearest_person_distance": 1.5,
        },
        "empty": {"n_people": 0, "n_objects": 0, "n_interactions": 0},
    }


def test_a_long_tables_scale_and_the_details_of_its_judgments(tmp_path, staged):
    rows = [
        ["participant_id", "scenario_id", "candidate_id", "value"],
        ["a", "s", "x", 2],
        ["a", "s", "y", 1],
    ]
    write_export(tmp_path / "judgments.csv", rows)
    write_export(tmp_path / "scenarios.csv", [["scenario_id", "split"], ["s", "test"]])
    task = "{format: rating, scale: [1, 5], score: sum, reverse: y}"
    (tmp_path / "dataset.yml").write_text(
        f"id: lab\ntitle: L\nsynthetic: true\ntasks: {{t: {task}}}"
    )
    db = staged(tmp_path)
    assert db.sql("select score from scale_scores").fetchall() == [(7,)]
    details = db.sql(sql_of("judgment_details")).order("candidate_id")
    assert details.select("rating_01, run, split, is_synthetic").fetchall() == [
        (0.25, None, "test", True),
        (0, None, "test", True),
    ]
