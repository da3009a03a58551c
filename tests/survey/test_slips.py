"""What a spreadsheet silently does to an export, and messages that must not quote a person."""

from pathlib import Path

import pytest
from robopref.ingest.survey import computing, expressions

from robopref.checks.suites import run_suites
from robopref.pipeline import steps
from robopref.pipeline.workspace import workspace
from survey.exports import write_export

SLIPS = Path(__file__).with_name("cases")
RATING = {"format": "rating", "scale": [1, 5], "columns": "Q_{candidate}"}
ANSWERS = [["Q_a", "Q_b"], [1, 5], [2, 4], [4, 4], [2, 3], [3, 5], [2, 4]]
EMAIL = "zoe.k@example.org"


def beside(rows, name, cells):
    return [[*row, cell] for row, cell in zip(rows, [name, *cells], strict=True)]


@pytest.mark.parametrize(
    ("case", "check", "text"),
    [
        ("percent", "sliver_of_scale", "only from 0.4 to 1, on a scale from 0 to 100"),
        ("formula_zero", "column_with_one_value", '"Fit_door_ask" of task fit is 0 in all its 6'),
        (
            "mean_row",
            "fractions_among_whole_ratings",
            "export.xlsx, row 9 holds the mean of the other rows",
        ),
        ("merged_group", "attribute_mostly_blank", "row 3: attribute cue is blank here and for 8"),
        ("ticks_as_date", "answers_turned_into_dates", "export.xlsx, row 4, row 5."),
        ("attention_case", "excluded_by_spelling", "or spacing: export.csv, row 4."),
        ("missing_codes", "missing_code_as_value", "row 4: attribute age is -99 here and in 1"),
        ("retakes", "people_read_twice", 'column "PROLIFIC_PID": export.csv, row 22, row 23.'),
        ("twin_columns", "twin_column_not_read", '"Q1_fit.1" has answers and is not read'),
        ("second_sheet", "sheet_not_read", 'as in `sheet: ["Monday", "Tuesday"]`'),
        ("email_case", "names_spelled_two_ways", "p0001 and p0002 have ids that differ"),
    ],
)
def test_each_slip_meets_its_own_stop(landed, case, check, text):
    warnings = landed(SLIPS / case).warnings
    assert list(warnings) == [check] and text in warnings[check]


def test_a_rule_stays_exact(landed):
    people = landed(SLIPS / "attention_case").rows("participants", "exclusion_reason")
    assert [reason for (reason,) in people][:4] == ["attention", None, None, "attention"]


@pytest.mark.parametrize("keep_ids", [False, True])
def test_an_id_in_two_cases_stops_without_being_shown(study, staged, keep_ids):
    rows = [["id", "scene", "Q_a"], [EMAIL, "x", 1], [EMAIL.title(), "y", 2]]
    db = staged(
        study(rows, RATING, {"participant": "id", "scenario": "scene", "keep_ids": keep_ids})
    )
    (check,) = (r for r in run_suites(db) if r[:2] == ("lab", "names_spelled_two_ways"))
    assert check.observed.count(" and ") == 1
    assert check.status == "failed" and "example" not in check.observed.lower()


@pytest.mark.parametrize(
    ("rows", "task", "survey"),
    [
        (ANSWERS, {}, {}),
        # A slider has fractions throughout.
        ([ANSWERS[0], *([a + 0.25, b - 0.5] for a, b in ANSWERS[1:])], {}, {}),
        # One person may use half points, and everyone may give one option the lowest rating.
        ([*ANSWERS, [2.5, 3]], {}, {}),
        (beside(ANSWERS, "Q_c", [0] * 6), {"scale": [0, 5]}, {}),
        # A slider's ratings may all be at its top.
        ([ANSWERS[0], *([95 + a, 95 + b] for a, b in ANSWERS[1:])], {"scale": [0, 100]}, {}),
        (beside(ANSWERS, "Age", [23, 31, 99, 45, 28, 52]), {}, {"attributes": {"age": "Age"}}),
        # The last person is from South Dakota, and gives the median of the others.
        (beside([*ANSWERS, [2, 4]], "State", ["OH", "TX", "NY", "CA", "WA", "UT", "SD"]), {}, {}),
        # Five people may all agree, where that answer is common.
        ([["Q_a", "Q_b"], [5, 5], [5, 4], [5, 5], [5, 5], [5, 5]], {}, {}),
        ([*ANSWERS, ["half", 2]], {"labels": {"half": 2.5}}, {}),
        ([*ANSWERS, [2.33, 4.17]], {}, {"require": {"person": "source_row < 7"}}),
        (
            beside(ANSWERS, "C", ["Apple", "Pear", "Apple", "Apple", "Apple", "Apple"]),
            {},
            {"require": {"a": "C = 'Apple'"}},
        ),
        # Another case would pass this rule too, and is no reason to keep anyone.
        (
            beside(ANSWERS, "C", ["test", "ok", "ok", "ok", "ok", "ok"]),
            {},
            {"require": {"a": "C != 'test'"}},
        ),
        (beside(ANSWERS, "G", ["a", "", "b", "", "a", "b"]), {}, {"attributes": {"g": "G"}}),
    ],
)
def test_a_clean_survey_raises_no_warning(study, landed, rows, task, survey):
    assert landed(study(rows, RATING | task, survey)).warnings == {}


@pytest.mark.parametrize(
    ("rows", "task", "survey", "check", "text"),
    [
        (ANSWERS, {"scale": [0, 100]}, {}, "sliver_of_scale", "only from 1 to 5"),
        (
            [ANSWERS[0], *([a * 20, b / 5] for a, b in ANSWERS[1:])],
            {"scale": [0, 100]},
            {},
            "sliver_of_scale",
            'column "Q_b" of task t',
        ),
        (
            beside([ANSWERS[0], *ANSWERS[1:] * 3], "Q_c", [0] * 18),
            {"scale": [0, 5]},
            {},
            "column_with_one_value",
            '"Q_c" of task t is 0',
        ),
        (
            [["item", "Ann", "Bo", "Cy", "Mean"], ["a", 1, 2, 4, 2.33], ["b", 5, 4, 3, 4]],
            {"columns": "{participant}"},
            {"candidate": "item"},
            "fractions_among_whole_ratings",
            "the column of p0004 holds the mean of the other people's columns",
        ),
        (
            beside(ANSWERS, "G", ["a", "", "", "b", "", ""]),
            {},
            {"factors": {"g": "G"}},
            "attribute_mostly_blank",
            "factor g is blank here and for 3 more of 6",
        ),
        (
            beside(ANSWERS, "G", ["0", "2-Jan", "20-29", "0", "Oct-19", "0"]),
            {},
            {"attributes": {"g": "G"}},
            "answers_turned_into_dates",
            "row 3, row 6",
        ),
        (
            beside(
                ANSWERS,
                "C",
                ["Red apple", "red  APPLE (a)", "Pear", "Red apple", "Red apple", "Pear"],
            ),
            {},
            {"require": {"a": "C like 'Red apple%'"}},
            "excluded_by_spelling",
            "export.csv, row 3.",
        ),
        (
            beside(ANSWERS, "C", ["main", "main", "Main", "practice", "main", "main"]),
            {"where": "C = 'main'"},
            {},
            "excluded_by_spelling",
            "`tasks.t.where` leaves out 1 row",
        ),
    ],
)
def test_other_slips_of_the_same_kinds(study, landed, rows, task, survey, check, text):
    warnings = landed(study(rows, RATING | task, survey)).warnings
    assert list(warnings) == [check] and text in warnings[check]


def test_a_long_table_is_checked_too(tmp_path, landed):
    rows = [
        [who, "door", "self", "likert", n]
        for who, n in zip("abcde", [1, 2, 4, 2, 2.25], strict=True)
    ]
    rows += [[who, "door", "self", "slider", 0.15 * n] for n, who in enumerate("abcde", 1)]
    header = ["participant_id", "scenario_id", "candidate_id", "task", "value"]
    write_export(tmp_path / "judgments.csv", [header, *rows])
    (tmp_path / "dataset.yml").write_text(
        "id: lab\ntitle: Lab\ntasks:\n"
        "  likert: {format: rating, scale: [1, 5]}\n  slider: {format: rating, scale: [0, 100]}"
    )
    warnings = landed(tmp_path).warnings
    assert "judgments.csv, line 6" in warnings["fractions_among_whole_ratings"]
    assert "task slider" in warnings["sliver_of_scale"]


@pytest.mark.parametrize(
    "rows",
    [
        [*ANSWERS, [14, 25]],
        [ANSWERS[0], [14, 25], *ANSWERS[1:]],
        beside([*ANSWERS[:3], [0.7, 0.7], *ANSWERS[3:]], "Note", ["", "", "SD", "", "", "", ""]),
    ],
)
def test_the_refusal_of_a_row_of_totals_says_to_remove_it(study, refused, rows):
    assert "remove it from the file" in refused(study(rows, RATING))


def test_an_ordinary_typo_is_not_taken_for_totals(study, refused):
    assert "remove it" not in refused(study([*ANSWERS[:2], [44, 4], *ANSWERS[2:]], RATING))


def test_the_refusal_of_a_date_says_where_dates_come_from(study, refused):
    task = {"format": "multi_select", "columns": "Q", "options": [1, 2, 3]}
    assert "turns 1-2 or 1, 2, 3 into a date" in refused(study([["Q"], ["1/2/2003"]], task))


@pytest.mark.parametrize(
    ("name", "cell", "sql"),
    [
        ("Age", EMAIL, "Q_a::int + Age::int"),
        ("Age", EMAIL, "split_part(upper(Age), '@', 1)::int"),
        ("Age", f"{'I would rather not say, ' * 9}write to {EMAIL}", "Age::int"),
        ("FirstName", "Zoe", "FirstName::int"),
    ],
)
def test_a_failed_cast_gives_the_place_and_no_personal_value(study, refused, name, cell, sql):
    rows = beside(ANSWERS, name, [30, 30, cell, 41, 52, 23])
    said = refused(study(rows, RATING, {"attributes": {"age": {"sql": sql}}}))
    assert f"export.csv, row 4, column {name}: `survey.attributes.age` fails" in said
    assert "zoe" not in said.lower()


def test_a_failed_cast_shows_an_ordinary_value(study, refused):
    rows = beside(ANSWERS, "Age", [30, 30, 41, 52, "Old", 23])
    said = refused(study(rows, RATING, {"require": {"adult": "lower(Age)::int > Q_a::int"}}))
    assert "row 6, column Age" in said and "'old'" in said


@pytest.mark.parametrize(
    ("rows", "task", "survey"),
    [
        ([*ANSWERS, [EMAIL, 1]], RATING, {}),
        ([*ANSWERS, [f"{'x' * 52} {EMAIL}", 1]], RATING, {}),
        ([["Q"], [EMAIL]], {"format": "choice", "columns": "Q", "options": ["a"]}, {}),
        (
            [["id", "s", "Name", "Q_a"], [1, "x", "Zoe", 1], [1, "y", "Zoe K", 2]],
            RATING,
            {"participant": "id", "scenario": "s", "attributes": {"n": "Name"}},
        ),
    ],
)
def test_no_refusal_prints_a_personal_cell(study, refused, rows, task, survey):
    said = refused(study(rows, task, survey))
    assert "export.csv, row" in said and "zoe" not in said.lower()


@pytest.mark.parametrize(
    "sql",
    [
        "age(date '2000-01-01')",
        "Q_a.age()",
        "main.AGE(Q_a::date)",
        "pg_conf_load_time()",
        "pg_sleep(9)",
    ],
)
def test_an_expression_cannot_read_the_clock(study, refused, sql):
    said = refused(study(ANSWERS, RATING, {"computed": {"c": sql}}))
    assert "depends on the day of the build" in said or "is not a function of a row" in said


def test_the_time_between_two_dates_is_no_clock(study, landed):
    attributes = {"age": {"sql": "year(age(date '2026-03-01', date '2000-01-01'))"}}
    assert set(
        landed(study(ANSWERS, RATING, {"attributes": attributes})).rows("attributes", "value")
    ) == {("26",)}


def test_one_endless_call_is_stopped_and_the_next_expression_works(
    study, refused, landed, monkeypatch
):
    # One call of a function, inside which DuckDB never looks for an interrupt.
    endless = {"ok": "levenshtein(repeat(Q_a, 900000), repeat(Q_b, 900000)) > 0"}
    with monkeypatch.context() as patched:
        patched.setattr(expressions, "MOST_SECONDS", 0.3)
        assert "it needs over 0.3 seconds" in refused(study(ANSWERS, RATING, {"require": endless}))
    assert len(landed(study(ANSWERS, RATING, {"require": {"ok": "Q_a < '9'"}})).answers) == 12


@pytest.mark.parametrize(
    ("sql", "message"),
    [("length(repeat(Q_a, 3000000000))", "or 1 GB"), ("repeat('x', 2000000)", "over 100 MB")],
)
def test_an_expression_cannot_fill_the_memory(study, refused, sql, message):
    rows = [ANSWERS[0], *ANSWERS[1:] * 10]
    assert message in refused(study(rows, RATING, {"computed": {"c": sql}}))


def test_the_process_for_expressions_ends_with_a_builds_landing(study, tmp_path_factory):
    worker = computing._worker()
    raw = study(ANSWERS, RATING, {"attributes": {"n": {"sql": "Q_a || 'é'"}}})
    with workspace(tmp_path_factory.mktemp("built") / "w.duckdb") as work:
        steps.land(steps.find([raw], work), work)
    assert worker.poll() is not None


def test_a_large_export_is_computed_in_batches(study, landed, monkeypatch):
    monkeypatch.setattr(computing, "_BATCH_BYTES", 40)
    survey = landed(study(ANSWERS, RATING, {"attributes": {"n": {"sql": "Q_a || source_row"}}}))
    assert [n for (n,) in survey.rows("attributes", "value")] == [
        "11",
        "22",
        "43",
        "24",
        "35",
        "26",
    ]
