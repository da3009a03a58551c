"""Seeded random designs against statsmodels, SciPy and R's afex, and what is refused."""

import itertools
import math
import shutil
import subprocess
from functools import reduce

import numpy as np
import pandas as pd
import polars as pl
import pytest
import statsmodels.formula.api as smf
from patsy import Poly
from scipy import stats
from statsmodels.stats.anova import AnovaRM, anova_lm

from analyses.running import command, picked, rows
from robopref import RoboprefError
from robopref.analyses.effects import analyse_effects
from robopref.analyses.rank_tests import rank_test
from robopref.analyses.study import Study
from simulate_experiments import EXPERIMENTS, Experiment, false_positives, invent, load

#: The number of levels of each factor between people, and of each within.
DESIGNS = [
    ({"g": 3}, {}),
    ({"g": 2, "h": 3, "i": 2}, {}),
    ({}, {"a": 4}),
    ({}, {"a": 3, "b": 2, "c": 3}),
    ({"g": 3}, {"a": 4}),
    ({"g": 2, "h": 3}, {"a": 3}),
    ({"g": 2}, {"a": 3, "b": 4}),
    ({"g": 3, "h": 2}, {"a": 2, "b": 3}),
]
NUMBERS = ("statistic", "df", "df_error", "p_value", "effect_size", "generalized_eta2")
AFEX = """
    data <- read.csv(commandArgs(TRUE)[1], na.strings = "")
    for (design in split(data, data$task)) {
        used <- function(names) Filter(function(name) !anyNA(design[[name]]), names)
        some <- function(names) if (length(used(names))) used(names)
        fit <- afex::aov_ez("person", "value", design, between = some(c("g", "h", "i")),
            within = some(c("a", "b", "c")), fun_aggregate = mean)
        table <- anova(fit, es = c("pes", "ges"))
        columns <- as.data.frame(table)[c("F", "num Df", "den Df", "Pr(>F)", "pes", "ges")]
        write.table(cbind(design$task[1], columns), sep = ",", col.names = FALSE)
    }"""


def random_design(seed, between, within):
    """Unequal groups, true effects of every kind, and cells that were answered twice."""
    random = np.random.default_rng(seed)
    sizes = random.integers(4, 12, math.prod(between.values())) + (0 if between else 12)
    answers = invent(random, Experiment("", sizes, between, within), 1).to_pandas()
    cells = answers.groupby([*between, *within]).ngroup()
    answers["value"] += random.normal(size=cells.max() + 1)[cells]
    again = answers.assign(value=answers.value + random.normal(size=len(answers)), repeat="2")
    return pd.concat([answers.assign(repeat="1"), again])


def analysed(answers, names, **options):
    with load(pl.from_pandas(answers)) as db:
        return analyse_effects(Study(db, "lab"), names, **options)


def by_regression(answers, between, within):
    """Type III tests from a regression on each polynomial contrast of the cells within people."""
    wide = answers.assign(all=0).pivot_table("value", ["person", *between], [*within] or "all")
    people, formula = wide.index.to_frame(index=False), " * ".join(f"C({g}, Sum)" for g in between)
    found, all_error = {}, 0
    for chosen in itertools.product([False, True], repeat=len(within)):
        parts = [
            Poly().code_without_intercept(range(n)).matrix if is_in else np.full((n, 1), n**-0.5)
            for is_in, n in zip(chosen, within.values(), strict=True)
        ]
        scores = wide.to_numpy() @ reduce(np.kron, parts, np.ones((1, 1)))
        fits = [smf.ols(f"y ~ {formula or 1}", people.assign(y=y)).fit() for y in scores.T]
        table = sum(anova_lm(fit, typ=3)[["sum_sq", "df"]] for fit in fits)
        roots = np.linalg.eigvalsh(np.atleast_2d(np.cov([fit.resid for fit in fits])))
        epsilon = roots.sum() ** 2 / (len(roots) * (roots**2).sum())
        error, df_error = table.loc["Residual"]
        all_error += error
        for term, (squares, df) in table.drop("Residual").iterrows():
            names = [g for g in between if f"C({g}," in term] + [
                *itertools.compress(within, chosen)
            ]
            f = squares / df / (error / df_error)
            p = stats.f.sf(f, df * epsilon, df_error * epsilon)
            found[frozenset(names)] = (f, df, df_error, p, squares / (squares + error), squares)
    del found[frozenset()]
    return {names: (*row, ss / (ss + all_error)) for names, (*row, ss) in found.items()}


@pytest.mark.parametrize(("seed", "design"), list(enumerate(DESIGNS)))
def test_a_random_design_equals_statsmodels(seed, design):
    between, within = design
    answers = random_design(seed, between, within)
    names = np.random.default_rng(seed).permutation([*between, *within]).tolist()
    found, expected = analysed(answers, names).rows, by_regression(answers, between, within)
    assert [row["effect"] for row in found] == [
        ":".join(some)
        for size in range(len(names))
        for some in itertools.combinations(names, size + 1)
    ]
    for row in found:
        assert picked(row, *NUMBERS) == pytest.approx(expected[frozenset(row["effect"].split(":"))])
    if not between:
        table = AnovaRM(answers, "value", "person", names, aggregate_func="mean").fit().anova_table
        assert {row["effect"]: row["p_uncorrected"] for row in found} == pytest.approx(
            table["Pr > F"].to_dict()
        )


@pytest.mark.slow
def test_random_designs_equal_afex(tmp_path):
    check = ["Rscript", "-e", "library(afex)"]
    if not shutil.which("Rscript") or subprocess.run(check, capture_output=True).returncode:
        pytest.skip("needs R with afex")
    designs = {f"t{seed}": random_design(seed, *design) for seed, design in enumerate(DESIGNS)}
    pd.concat(a.assign(task=task) for task, a in designs.items()).to_csv(tmp_path / "data.csv")
    (tmp_path / "afex.R").write_text(AFEX)
    printed = subprocess.run(
        ["Rscript", "afex.R", "data.csv"], cwd=tmp_path, capture_output=True, text=True, check=True
    )
    expected = {}
    for line in printed.stdout.replace('"', "").splitlines():
        effect, task, *numbers = line.split(",")
        expected[task, frozenset(effect.split(":"))] = tuple(map(float, numbers))
    for (task, answers), (between, within) in zip(designs.items(), DESIGNS, strict=True):
        for row in analysed(answers, [*between, *within]).rows:
            corrected = {name: row[name] * (row["epsilon"] or 1) for name in ("df", "df_error")}
            key = task, frozenset(row["effect"].split(":"))
            assert picked(row | corrected, *NUMBERS) == pytest.approx(expected.pop(key))
    assert not expected


@pytest.mark.parametrize(
    ("design", "name", "oracle"),
    [
        (({"g": 2}, {}), "Mann-Whitney", stats.mannwhitneyu),
        (({"g": 4}, {}), "Kruskal-Wallis", stats.kruskal),
        (({}, {"g": 2}), "Wilcoxon", stats.wilcoxon),
        (({}, {"g": 4}), "Friedman", stats.friedmanchisquare),
    ],
)
def test_the_rank_test_is_the_one_that_the_design_requires(design, name, oracle):
    answers = random_design(1, *design).round()
    means = answers.groupby(["g", "person"]).value.mean()
    samples = [sample.to_numpy() for _, sample in means.groupby("g")]
    (row,) = analysed(answers, ["g"], ranks=True).rows
    assert picked(row, "test", "statistic", "p_value") == (
        name,
        *map(pytest.approx, oracle(*samples)),
    )
    if name == "Mann-Whitney":
        size = np.sign(np.subtract.outer(*samples)).mean()
    elif name == "Wilcoxon":
        changes = pd.Series(np.subtract(*samples)).loc[lambda changes: changes != 0]
        size = 2 * changes.abs().rank()[changes > 0].sum() / changes.abs().rank().sum() - 1
    else:
        # Both are the share of the ranks' variance that the levels explain.
        ranks = means.rank() if design[0] else means.groupby("person").rank()
        size = ranks.groupby("g").transform("mean").var() / ranks.var()
        if name == "Friedman":
            spreads = (ranks - ranks.mean()).groupby("g").transform("mean") ** 2
            size = spreads.sum() / ((ranks - ranks.mean()) ** 2).sum()
    assert row["effect_size"] == pytest.approx(size)


def test_differences_that_only_rounding_parts_are_tied():
    thirds = np.array([[13, 12], [10, 9], [4, 5], [14, 12], [7, 8], [11, 8], [5, 3], [17, 16]])
    answers = pd.DataFrame(
        {
            "task": "t",
            "person": np.repeat(range(8), 2),
            "a": ["x", "y"] * 8,
            "value": thirds.ravel() / 3,
        }
    )
    (row,) = analysed(answers, ["a"], ranks=True).rows
    assert picked(row, "statistic", "p_value") == pytest.approx(tuple(stats.wilcoxon(*thirds.T)))


@pytest.mark.parametrize("n", [2, 5, 7, 9, 14])
def test_wilcoxon_on_few_people_with_ties_and_zeros_equals_scipy(n):
    ratings = np.random.default_rng(n).integers(1, 6, (2, n)).astype(float)
    test = rank_test(list(ratings), is_within=True)
    assert picked(test, "statistic", "p_value") == pytest.approx(tuple(stats.wilcoxon(*ratings)))


@pytest.mark.slow
def test_false_positives_are_rare_without_sphericity():
    shares = {test: share for test, share, _ in false_positives(EXPERIMENTS[0], 600)}
    assert 0.02 < shares["anova, a"] <= 0.07 < shares["anova, a, uncorrected"]


MIXED = invent(np.random.default_rng(0), Experiment("", [4, 8], {"g": 2}, {"a": 3}), 1).to_pandas()


def test_up_to_a_tenth_of_the_people_may_lack_a_cell():
    found = analysed(MIXED.query("not (person >= 11 and a == 'a1')"), ["g", "a"])
    assert found.rows == [
        pytest.approx(r) for r in analysed(MIXED.query("person < 11"), ["g", "a"]).rows
    ]
    assert "1 of 12 people lack a cell" in found.notices[0]
    more = analysed(MIXED.query("not (person >= 10 and a == 'a1')"), ["g", "a"])
    assert {picked(row, "test", "n") for row in more.rows} == {("mixed_model", 12)}


@pytest.mark.parametrize(
    ("kept", "words"),
    [
        ("not (g == 'g0' and a == 'a1')", "1 of 6 cells are empty.*g is g0 and a is a1"),
        ("g == 'g0'", "g has only one level"),
        ("person in (0, 11)", "no group has two people"),
    ],
)
def test_a_design_that_allows_no_test_is_refused_with_its_cause(kept, words):
    with pytest.raises(RoboprefError, match=words):
        analysed(MIXED.query(kept), ["g", "a"])


@pytest.mark.parametrize("ranks", [False, True])
def test_answers_that_do_not_vary_give_no_test(ranks):
    found = analysed(MIXED.assign(value=0.1), ["a"], ranks=ranks)
    assert [picked(row, "statistic", "p_value") for row in found.rows] == [(None, None)]
    assert "people do not vary" in found.notices[0]


def test_the_design_is_read_for_each_task_and_printed(db):
    calm, once = rows("anova awkward --by place", db)
    assert picked(calm, "task", "design", "n", "test") == ("calm", "within", 18, "mixed_model")
    assert picked(once, "task", "design", "n", "epsilon") == ("once", "between", 18, None)
    printed = command("anova awkward --by place", db)
    assert "Within people: place (3 levels)" in printed.stdout
    assert "Between people: place (2 levels)" in printed.stdout
    assert "No row for graded, order, suits, summed, ticks" in printed.stderr


def test_a_small_group_that_weighs_as_much_as_a_large_one_is_named():
    found = analysed(MIXED.query("person >= 3"), ["g", "a"])
    assert "the group where g is g0 has n = 1" in found.notices[0]


def test_a_rank_needs_its_candidate(db):
    with pytest.raises(RoboprefError, match="always for a candidate"):
        command("anova awkward --task order --by team", db)
    team, *_ = rows("anova awkward --task order --by team --by candidate", db)
    # Everyone's ranks have the same mean, so there is nothing to test.
    assert picked(team, "effect", "measure", "p_value") == ("team", "mean_rank", None)


def test_a_rank_test_takes_one_name(db):
    with pytest.raises(RoboprefError, match="--ranks tests one name"):
        command("anova hallway --by speed --by signal --ranks", db)
