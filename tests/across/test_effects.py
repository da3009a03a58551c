"""`effects` against metafor's values, and against `compare` on invented and real designs."""

import itertools
import random
import shlex

import duckdb
import pytest
from scipy import stats

import robopref
from across.invented import rating, with_views, write
from harness import query
from robopref import RoboprefError
from robopref.analyses.comparison import compare_groups
from robopref.analyses.study import Study
from robopref.warehouse.dbt_files import macros
from robopref.warehouse.opening import records

NUMBERS = ("g", "g_low", "g_high", "n_for_80_power")
MODELS = ("mixed_model", "regression")


def assert_equal_to_compare(db, dataset):
    """Gives how many rows had a t-test, and how many a model."""
    counts = {"exact": 0, "model": 0}
    rows = records(db, "from effects where dataset = ? order by task, name", dataset)
    for (task, name), its_rows in itertools.groupby(rows, lambda row: (row["task"], row["name"])):
        ours = {(r["candidate_id"], r["level"], r["versus"]): r for r in its_rows}
        by, spelled = grouping(db, dataset, name)
        per = ["candidate"] if any(candidate for candidate, *_ in ours) else []
        try:
            result = compare_groups(Study(db, dataset, task), [by], per=per, scenarios="fixed")
        except RoboprefError as refusal:
            assert "model" in str(refusal)
            assert all(row["note"].startswith("needs a model") for row in ours.values())
            is_too_large = "coefficients" in str(refusal)
            assert all(("--scenarios" not in row["note"]) == is_too_large for row in ours.values())
            continue
        seen = set()
        for theirs in result.rows:
            sides = [spelled.get(theirs[side], theirs[side]) for side in ("group", "versus")]
            if None in sides:
                continue
            key = (theirs["candidate_id"], *sorted(sides))
            seen.add(key)
            row, place = ours[key], (dataset, task, name, key)
            if theirs["test"] in MODELS:
                assert [row[number] for number in ("n", *NUMBERS)] == [None] * 5, place
                command = shlex.split(row["note"].removeprefix("needs a model: "))
                assert command[:7] == ["robopref", "compare", dataset, "--task", task, "--by", by]
                counts["model"] += 1
                continue
            if sides != sorted(sides) and theirs["g"] is not None:
                theirs |= {
                    "g": -theirs["g"],
                    "g_low": -theirs["g_high"],
                    "g_high": -theirs["g_low"],
                }
            for number in NUMBERS:
                expected = theirs[number]
                if expected is not None:
                    expected = pytest.approx(expected, rel=1e-6, abs=1e-8)
                assert row[number] == expected, (place, number)
            is_between = theirs["design"] == "between"
            assert row["design"] == theirs["design"], place
            assert row["n"] == theirs["n"] + is_between * theirs["versus_n"], place
            counts["exact"] += 1
        # `compare` has no row where it cannot fit the model.
        assert all(ours[key]["g"] is None for key in ours.keys() - seen), (dataset, task, name)
    return counts


def grouping(db, dataset, name):
    """The name for `compare`, and what `effects` calls each of its values."""
    if name != "gender":
        return name, {}
    found = db.execute(
        """select distinct attribute, value, gender
        from participant_attributes join people using (dataset, participant_key)
        where dataset = ? and lower(attribute) in ('gender', 'sex')""",
        [dataset],
    ).fetchall()
    return found[0][0], {value: gender for _, value, gender in found}


def invent(seed):
    """A design with some of: lost answers, an arm that goes with sex, scenes, and a few repeats."""
    rng = random.Random(seed)
    lost, bias = rng.choice([0, 0, 0.01, 0.2]), rng.choice([0.5, 0.5, 0.9])
    voices = rng.choice([["soft"], ["soft", "loud"], ["soft", "loud", "mute"]])
    scenes = rng.choice([["door"], ["door", "hall"]])
    is_scene_assigned = rng.random() < 0.3
    people, rows = [], []
    for person in range(rng.randint(24, 40)):
        sex = rng.choices(["F", "M", "Prefer not to say"], [8, 8, 1])[0]
        arm = "rude" if rng.random() < (bias if sex == "F" else 1 - bias) else "polite"
        people.append({"participant_id": f"p{person}", "Sex": sex})
        met = [rng.choice(scenes)] if is_scene_assigned else scenes
        met = [*met, "yard"] if person < 2 and seed % 3 == 0 else met
        taste = rng.gauss(0, 1)
        for scene, voice in itertools.product(met, voices):
            if rng.random() >= lost:
                value = taste + rng.gauss(len(voice + arm + sex) % 3, 1)
                rows.append(rating(person, scene, value, **{"the arm": arm, "voice": voice}))
    return rows, people


@pytest.mark.slow
def test_invented_designs_equal_compare(tmp_path, staged):
    for seed in range(16):
        rows, people = invent(seed)
        tables = {"participants": people}
        write(tmp_path, f"lab{seed}", rows, tables=tables, factors=["the arm", "voice"])
    db = with_views(staged(tmp_path))
    counts = [assert_equal_to_compare(db, f"lab{seed}") for seed in range(16)]
    assert min(sum(each[kind] for each in counts) for kind in ("exact", "model")) >= 10


def test_every_real_study_equals_compare(catalogue_db):
    with robopref.connect(catalogue_db) as db:
        db.execute("create temp table effects as from effects")
        datasets = db.execute("select distinct dataset from effects").fetchall()
        counts = [assert_equal_to_compare(db, dataset) for (dataset,) in datasets]
    assert sum(each["exact"] for each in counts) > 300
    assert sum(each["model"] for each in counts) > 40


@pytest.mark.parametrize(
    ("row", "metafor"),
    [
        (("rapport", "competence", "responsive", "unresponsive"), (1.231, 0.587, 1.876, 24)),
        (("listening", "competence", "datadriven", "naive"), (0.173, -0.334, 0.680, 1054)),
        (("spot", "perceived_safety", "Dominant", "Submissive"), (-0.375, -0.829, 0.080, 61)),
        (("remote_driving", "sus", "path", "waypoint"), (1.107, 0.581, 1.633, 11)),
    ],
)
def test_real_effects_equal_metafor(catalogue_db, row, metafor):
    found = f"select {', '.join(NUMBERS)} from effects where (dataset, task, level, versus) = {row}"
    assert query(catalogue_db, found) == [pytest.approx(metafor, abs=6e-4)]


@pytest.mark.parametrize(("statistic", "df"), [(1e-9, 1), (6.6, 1), (9.3, 2), (130, 99), (9e3, 4)])
def test_the_chi_squared_p_is_scipys(statistic, df):
    p = macros("across")["chi_squared_p"](f"{statistic}::double", df)
    assert duckdb.sql(f"select {p}").fetchall() == [
        (pytest.approx(stats.chi2.sf(statistic, df), abs=1e-9),)
    ]


@pytest.mark.parametrize("df", [1, 2, 3, 7, 30, 1000])
def test_the_noncentrality_gives_80_percent_power(df):
    needed = macros("across")["noncentrality_for_80_power"](df)
    ((shift,),) = duckdb.sql(f"select {needed}").fetchall()
    assert stats.nct.sf(stats.t.ppf(0.975, df), df, shift) == pytest.approx(0.8, abs=1e-7)
