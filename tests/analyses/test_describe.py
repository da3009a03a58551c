"""Cells, demographics and the chart, and the names and measures that every analysis shares."""

import html
import re
import warnings

import pandas as pd
import pytest
from PIL import Image
from scipy import stats

import robopref
from analyses.running import command, picked, queried, rows
from analyses.studies import CASES, FORMULA, awkward, hallway
from robopref import RoboprefError

NUMBERS = ("n", "mean", "sd", "median", "ci_low", "ci_high")
TRUST = "describe hallway --task trust --by signal --by speed"


def summary(values):
    values = values.dropna()
    interval = stats.ttest_1samp(values, 0).confidence_interval()
    return pytest.approx((len(values), values.mean(), values.std(), values.median(), *interval))


def test_a_cell_is_over_peoples_scores(db):
    people, found = hallway(), rows(TRUST, db)
    assert len(found) == 6
    for row in found:
        assert picked(row, *NUMBERS) == summary(people[people.Speed == row["speed"]][row["signal"]])
    (whole,) = rows("describe hallway --task trust", db)
    assert picked(whole, *NUMBERS) == summary(people[["none", "projection", "speech"]].mean(axis=1))


def test_those_who_lack_a_cell_stay_and_where_sets_the_order(db):
    line = "describe awkward --task calm --by place --where place=yard --where PLACE=ROOF"
    with pytest.raises(RoboprefError, match=r"no valid answer here has that value.*large, small"):
        command(line, db)
    yard, roof = rows(line.replace("PLACE", "place"), db)
    assert picked(yard, *NUMBERS) == summary(awkward().calm_yard)
    assert picked(roof, *NUMBERS) == summary(awkward().calm_roof)


@pytest.mark.slow
def test_it_equals_the_stored_means(db):
    stored = queried("from condition_means where name in ('speed', 'signal', 'team', 'place')", db)
    assert len(stored) > 40
    expected = {}
    for row in stored:
        asked = (
            row["dataset"],
            row["task"],
            row["name"],
            row["measure"],
            bool(row["candidate_id"]),
        )
        expected.setdefault(asked, {})[row["level"], row["candidate_id"]] = picked(row, *NUMBERS)
    for (dataset, task, name, measure, has_candidate), cells in expected.items():
        line = f"describe {dataset} --task {task} --by {name} --measure {measure}"
        found = rows(f"{line} --by candidate" if has_candidate else line, db)
        assert len(found) == len(cells)
        for row in found:
            assert picked(row, *NUMBERS) == pytest.approx(cells[row[name], row.get("candidate")])


def test_each_format_has_its_outcome_and_ranks_and_shares_their_candidate(db):
    found = rows("describe awkward", db)
    assert {(row["task"], row["measure"], row["candidate"] is not None) for row in found} == {
        ("calm", "mean_rating", False),
        ("once", "mean_rating", False),
        ("summed", "score", False),
        ("order", "mean_rank", True),
        ("ticks", "positive_share", True),
        ("suits", "preferred_share", True),
        ("graded", "preferred_share", True),
    }
    first = rows("describe awkward --task order --measure preferred_share", db)[0]
    firsts = 1.0 * (awkward().r_a == 1)
    wilson = stats.binomtest(int(firsts.sum()), 18).proportion_ci(method="wilson")
    expected = (18, firsts.mean(), firsts.std(), firsts.median(), *wilson)
    assert picked(first, *NUMBERS) == pytest.approx(expected)


def test_a_share_that_everyone_gives_has_an_interval_within_its_ends(db):
    ticked, _ = rows("describe awkward --task ticks", db)
    wilson = stats.binomtest(18, 18).proportion_ci(method="wilson")
    assert picked(ticked, "mean", "ci_low", "ci_high") == (1, pytest.approx(wilson.low), 1)
    assert "an end of the scale" not in command("describe awkward --task ticks", db).stderr


def test_alpha_is_of_the_answers_that_where_keeps(db):
    items = pd.read_csv(CASES / "stacked_items/export.csv").query("robot == 'old'").filter(like="T")
    alpha = 5 / 4 * (1 - items.var().sum() / items.sum(axis=1).var())
    printed = command("describe stacked_items --where robot=old", db).stdout
    found = re.search(
        "50 complete responses where robot is old: Cronbach's alpha = (.*?),", printed
    )
    assert float(found[1]) == pytest.approx(alpha, abs=0.005)
    assert "Cronbach's alpha = .09," in command("describe stacked_items", db).stdout


@pytest.mark.parametrize(
    ("line", "mixed"),
    [
        ("lost_cell --by voice", ["speed"]),
        ("profiles --by camera", ["price"]),
        ("lost_cell --by voice --by speed", []),
        ("lost_cell --by voice --where speed=slow", []),
        ("hallway --task trust --by signal", []),
        ("sampled_scenes --by gaze", []),
    ],
)
def test_plain_means_that_mix_another_factor_unevenly_point_to_compare(db, line, mixed):
    notices = command(f"describe {line}", db).stderr
    assert re.findall(r"plain means mix (\w+).*robopref compare", notices) == mixed


def test_an_incomplete_ranking_gives_shares(sample_db):
    found = rows("describe persim --task rooms", sample_db)
    assert {row["measure"] for row in found} == {"preferred_share"}
    assert sum(row["mean"] for row in found) == pytest.approx(1)


def test_an_item_is_as_answered(db):
    (row,) = rows("describe hallway --task trust --where candidate=wary --where signal=none", db)
    assert picked(row, *NUMBERS) == summary(hallway().Trust_none_wary)


@pytest.mark.parametrize(
    ("line", "notice"),
    [
        ("hallway --task fit", "fit: several candidates were averaged, though they are no scale"),
        ("hallway --task trust --by candidate", "stand here as answered: trust.wary"),
        ("hallway --task trust --measure mean_rating", "This is not the scale's score"),
        ("hallway --task fit --by age", "reach an end of the scale"),
        ("awkward --task summed", "1 response(s) have under half of the items"),
        ("awkward --task once --by 'height (cm)'", "1 of 18 people have no height (cm)"),
        ("awkward --task once --by category", "category is read as the attribute of people"),
    ],
)
def test_what_a_mean_hides_is_said(db, line, notice):
    assert notice in command(f"describe {line}", db).stderr


@pytest.mark.parametrize(
    ("name", "column", "levels"),
    [
        ("place", "place", ["hall", "yard"]),
        ("Place", "Place", ["large", "small"]),
        ("PLACE", "Place", ["large", "small"]),
        ("n", "n_2", ["large", "small"]),
    ],
)
def test_an_exact_spelling_wins_and_then_an_attribute_of_people(db, name, column, levels):
    found = rows(f"describe awkward --task once --by {name}", db)
    assert [row[column] for row in found] == levels


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("hallway --by sped", "no such attribute or factor.*signal, speed"),
        ("hallway --by speed --by SPEED", "given twice"),
        ("hallway --where speed", "write NAME=VALUE"),
        ("hallway --task fit --by signal", "no valid answer to fit has signal"),
        ("hallway --where signal=none --where scenario=spill", "no valid answers by people where"),
        ("hallway --task trust --by candidate --measure score", "takes in all its items"),
        ("hallway --participants --by speed", "takes no --by"),
        ("hallway --figure chart.jpg", r"\.pdf, \.svg or \.png"),
        ("awkward --figure chart.pdf", "at most 6 tasks"),
    ],
)
def test_what_cannot_be_described_is_refused(db, line, words):
    with pytest.raises(RoboprefError, match=words):
        command(f"describe {line}", db)


def test_the_demographics_and_the_flow(db):
    people = hallway()
    found = {(r["attribute"], r["level"]): r for r in rows("describe hallway --participants", db)}
    assert [row["n"] for (name, _), row in found.items() if name == "participants"] == [
        40,
        2,
        3,
        35,
    ]
    ages = (people.Age.mean(), people.Age.std(), people.Age.max())
    assert picked(found["age", None], "mean", "sd", "max") == pytest.approx(ages)
    assert found["has_robot", "Yes"]["share"] == pytest.approx((people.Q1 == "Yes").mean())
    printed = command("describe awkward --participants", db)
    assert "example.org" not in printed.stdout.replace(FORMULA, "")
    assert "look personal: email" in printed.stderr and "(no answer)" in printed.stdout


def test_the_chart_has_each_persons_point_and_each_cells_interval(db, tmp_path):
    command(f"{TRUST} --figure {tmp_path}/new/trust.svg", db)
    chart = (tmp_path / "new" / "trust.svg").read_text("utf-8")
    points = re.findall(r'aria-label="[^"]*value: ([\d.]+)[^"]*" [^>]*description="circle"', chart)
    scores = hallway()[["none", "projection", "speech"]].to_numpy().ravel()
    assert sorted(map(float, points)) == pytest.approx(sorted(scores))
    assert chart.count('roledescription="rule mark"') == 6
    assert "SYNTHETIC" in chart and "n = 16 to 19" in chart and ">projection<" in chart


@pytest.mark.parametrize(
    ("suffix", "start"), [("pdf", b"%PDF"), ("PNG", b"\x89PNG"), ("svg", b"<svg")]
)
@pytest.mark.slow
def test_a_chart_replaces_only_an_unchanged_chart(db, tmp_path, suffix, start):
    file = tmp_path / f"chart.{suffix}"
    for task in ("calm", "once"):
        command(f"describe awkward --task {task} --by team --figure {file}", db)
    assert file.read_bytes().startswith(start)
    if suffix == "PNG":
        Image.open(file).verify()
    if suffix == "svg":
        assert "<b>" not in file.read_text("utf-8")
        assert FORMULA in html.unescape(file.read_text("utf-8"))
    file.write_bytes(edited := file.read_bytes() + b" ")
    with pytest.raises(RoboprefError, match="stays as it is"):
        command(f"describe awkward --task once --figure {file}", db)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [edited]


def test_users_text_stays_text_in_a_table(db):
    line = "describe awkward --task once --by team --format"
    assert r"50\% \& \textless{}b\textgreater{}\_x\_" in command(f"{line} latex", db).stdout
    assert "'=HYPERLINK" in command(f"{line} csv", db).stdout


@pytest.mark.parametrize(
    ("line", "arguments", "options"),
    [
        (
            "describe hallway --by speed --where signal=none",
            ["speed"],
            {"where": {"signal": "none"}},
        ),
        ("describe hallway --participants", [], {"participants": True}),
        ("anova hallway --by speed --by signal", [["speed", "signal"]], {}),
        ("compare hallway --by signal --where speed=fast", ["signal"], {"where": "speed=fast"}),
        ("compare hallway --by speed --covariate age", ["speed"], {"covariate": "age"}),
        ("anova hallway --by speed --scenarios sampled", ["speed"], {"scenarios": "sampled"}),
        ("correlate hallway trust age --ranks", ["trust", "age"], {"ranks": True}),
    ],
)
@pytest.mark.slow
def test_a_function_is_its_commands_twin(db, line, arguments, options):
    with warnings.catch_warnings(record=True, action="always") as caught:
        frame = getattr(robopref, line.split()[0])("hallway", *arguments, db=db, **options)
    assert frame.to_dicts() == [pytest.approx(row) for row in rows(line, db)]
    notices = command(line, db).stderr.splitlines()
    assert [str(warning.message) for warning in caught] == notices
