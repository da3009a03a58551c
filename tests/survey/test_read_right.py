"""Exports that were once misread, and the one line that settles each stop."""

import json
import re
import shutil
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
import yaml
from robopref.ingest.doubts import meaning

from harness import CHECKOUT
from robopref.init.draft import write_draft
from robopref.warehouse.flow import participant_flow
from simulate_stops import trials
from survey.exports import describe, write_export, write_workbook

CASES = Path(__file__).with_name("cases")
RATING = {"format": "rating", "scale": [1, 5], "columns": "Q_{candidate}"}
ANSWERS = [["Q_a", "Q_b"], [1, 5], [2, 4], [4, 4], [2, 3], [3, 5], [2, 4]]


@pytest.fixture
def case(tmp_path):
    """`case(name, **survey)` gives a copy with a draft if it needs one, and these keys added."""

    def copy(name, **survey):
        folder = shutil.copytree(CASES / name, tmp_path / name)
        if not (path := folder / "dataset.yml").exists():
            write_draft(next(folder.iterdir()))
        if survey:
            description = yaml.safe_load(path.read_text("utf-8"))
            description["survey"] |= survey
            path.write_text(yaml.safe_dump(description), "utf-8")
        return folder

    return copy


def beside(rows, name, cells):
    return [[*row, cell] for row, cell in zip(rows, [name, *cells], strict=True)]


def people_in(study):
    return len({key[1] for key in study.answers})


@pytest.mark.parametrize(
    ("name", "in_files", "analysed", "answers"),
    [
        ("import_ids_only", 20, 17, 80),
        ("two_downloads", 20, 20, 80),
        ("column_case", 20, 20, 80),
        ("label_row", 20, 20, 60),
        ("surveymonkey_short", 30, 30, None),
        ("mturk_one_each", 6, 6, 12),
    ],
)
def test_each_case_is_read_right(case, landed, name, in_files, analysed, answers):
    study = landed(case(name))
    assert re.fullmatch(f"{in_files} in the files, .* {analysed} analysed", study.notes[-1])
    assert study.warnings == {} and answers in (None, len(study.answers))


def test_a_level_has_its_commonest_spelling(case, study, landed):
    assert set(landed(case("level_spelling")).rows("factors", "value")) == {("soft",), ("loud",)}
    cells = ["Ko\u0308ln", "Köln", "köln ", "Köln", "1.0", "1"]
    found = landed(study(beside(ANSWERS, "G", cells), RATING, {"attributes": {"g": "G"}}))
    assert Counter(found.rows("attributes", "value")) == {("Köln",): 4, ("1.0",): 2}


def test_na_is_blank_in_a_factor_and_among_numbers_but_may_be_a_country(case, study, landed):
    found = landed(case("missing_codes", missing=[-99]))
    assert set(found.rows("factors", "value")) == {("soft",), ("loud",)} and found.warnings == {}
    rows = beside(beside(ANSWERS, "A", [20, "NA", 31, 42, 25, 33]), "C", ["NA", *["ZA"] * 5])
    found = landed(study(rows, RATING, {"attributes": {"age": "A", "country": "C"}}))
    values = found.rows("attributes", "attribute, value")
    assert ("country", "NA") in values and ("age", "NA") not in values


def test_a_long_table_has_the_same_levels_and_stops(tmp_path, landed):
    voices = ["soft", "Soft", "soft", "NA", "loud", "loud"]
    rows = [[n, "door", "self", 1 + n % 5, voice] for n, voice in enumerate(voices)]
    header = ["participant_id", "scenario_id", "candidate_id", "value", "voice"]
    write_export(tmp_path / "judgments.csv", [header, *rows])
    ages = enumerate([20, "NA", -99, 42, 25, 33])
    write_export(tmp_path / "participants.csv", [["participant_id", "age"], *ages])
    (tmp_path / "dataset.yml").write_text(
        "id: lab\ntitle: Lab\nfactors: [voice]\ntasks: {t: {format: rating, scale: [1, 5]}}"
    )
    found = landed(tmp_path)
    assert Counter(found.rows("factors", "value")) == {("soft",): 3, ("loud",): 2}
    assert ("NA",) not in found.rows("attributes", "value")
    assert found.warnings["missing_code_as_value"].startswith("participants.csv, line 4")


def test_qualtrics_is_known_by_its_import_ids_alone(study, landed):
    header = ["Q_a", "Q_b", "Q_DO_1", "Status"]
    ids = [json.dumps({"ImportId": f"QID{n}"}) for n in range(4)]
    found = landed(study([header, ids, [4, 5, 1, 1], [3, 2, 2, 0]], RATING))
    assert found.by_person == {1: {"a": 4, "b": 5}, 2: {"a": 3, "b": 2}}
    # Its Status is a question of the study's, whose 1 is no preview.
    assert found.notes[-1].endswith("2 analysed")


def test_two_names_in_one_file_that_differ_in_case_stay_apart(study, landed):
    assert landed(study([["Q_a", "q_a", "q_b"], [1, 2, 3]], RATING)).by_person == {
        1: {"a": 1, "b": 3}
    }


def test_a_response_that_differs_between_downloads_stops_only_if_that_is_read(tmp_path, landed):
    header = ["ResponseId", "Q_a", "Note"]
    write_export(tmp_path / "export_1.csv", [header, ["R_a", 1, "x"], ["R_b", 2, "x"]])
    write_export(tmp_path / "export_2.xlsx", [header, ["R_a", 1.0, "y"], ["R_c", 3, "x"]])
    found = landed(describe(tmp_path, RATING))
    assert (people_in(found), found.warnings) == (3, {})
    write_export(tmp_path / "export_2.xlsx", [header, ["R_a", 5, "x"], ["R_c", 3, "x"]])
    said = landed(tmp_path).warnings["people_read_twice"]
    assert "export_2.xlsx, row 2 has the response id of export_1.csv, row 2" in said


@pytest.mark.parametrize(("second", "people"), [([1, 5], 3), ([2, 5], 4)])
def test_without_ids_a_copy_has_the_same_time_and_answers(tmp_path, landed, second, people):
    header, noon = ["Timestamp", "Q_a", "Q_b"], "2026-03-02 12:00:0"
    write_export(tmp_path / "export_1.csv", [header, [f"{noon}1", 1, 5], [f"{noon}2", 1, 5]])
    write_export(tmp_path / "export_2.csv", [header, [f"{noon}1", *second], [f"{noon}3", 1, 5]])
    found = landed(describe(tmp_path, RATING))
    assert (people_in(found), found.warnings) == (people, {})


def test_a_row_of_labels_above_words_or_further_down_is_nobody(study, landed):
    task = {"format": "choice", "columns": "Q_{scenario}", "options": ["a", "x"], "other": "x"}
    top = [["Q_1", "Q_2"], ["At the door?", "In the hall?"]]
    answers = [["a", "x"], ["x", "a"]] * 5
    assert people_in(landed(study([*top, *answers], task))) == 10
    assert people_in(landed(study([*top, *answers, *top, *answers], task))) == 20


def test_a_first_person_who_answers_in_words_is_somebody(study, landed):
    labels = {"Not at all": 1, "Very much": 5}
    rows = [["Q_a", "Q_b"], list(labels), [2, 3], [3, 4], [4, 2]]
    assert people_in(landed(study(rows, RATING | {"labels": labels}))) == 4


def test_surveymonkeys_other_is_a_box_whose_text_is_not_kept(tmp_path, landed):
    rows = [
        ["RespondentID", "What help?", "", "", "Income"],
        ["", "Fetch", "Wait", "Other (please specify)", "Response"],
        *([n, "Fetch", "", "", "$0 - $24,999"] for n in range(4)),
        *([n, "", "Wait", "sing", "$25,000 - $49,999"] for n in range(4, 8)),
        [8, "", "", "call my son", "$25,000 - $49,999"],
    ]
    write_draft(write_export(tmp_path / "export.csv", rows))
    found = landed(tmp_path)
    last = {key[3]: value for key, value in found.answers.items() if key[1] == "p0009"}
    assert last == {"Fetch": 0, "Wait": 0, "other": 1}
    assert "son" not in str(found.rows("judgments", "source_value"))


def test_one_rejected_assignment_costs_only_its_response(study, staged, landed):
    rows = [["WorkerId", "AssignmentStatus", "Input.scene", "Q_a"]]
    rows += [["w1", "Approved", "door", 4], ["w1", "Rejected", "hall", 1]]
    rows += [["w2", "Rejected", "door", 1], ["w3", "Approved", "door", ""]]
    folder = study(rows, RATING, {"participant": "WorkerId", "scenario": "Input.scene"})
    db = staged(folder)
    valid = "select rating from judgments join responses using (response_key) where is_valid"
    assert db.sql(valid).fetchall() == [(4,)]
    flow = participant_flow(db, "lab")
    assert flow.sentence == landed(folder).notes[-1]
    assert flow.sentence == (
        "3 in the files, 2 excluded (1 marked as rejected, 1 answered nothing), 1 analysed, "
        "without 1 of their responses that are marked as rejected"
    )
    assert db.sql("select participant_flow from datasets where dataset = 'lab'").fetchall() == [
        ("3 in the files, 2 excluded (rejected 1, answered_nothing 1), 1 analysed",)
    ]


def test_previews_need_no_id_and_are_not_counted_under_a_rule(study, landed):
    rows = [["ResponseId", "Status", "PID", "Check", "Q_a"]]
    rows += [[1, 1, "", "no", 1], [2, 1, "ann", "yes", 1], [3, 0, "ann", "yes", 4]]
    survey = {"participant": "PID", "require": {"attention": "\"Check\" = 'yes'"}}
    found = landed(study(rows, RATING, survey))
    assert found.rows("participants", "exclusion_reason") == [("preview",), ("preview",), (None,)]


def test_a_status_that_marks_everyone_stops(study, landed):
    rows = [["record_id", "Q_a", "form_complete"], [1, 4, 0], [2, 3, 0]]
    assert list(landed(study(rows, RATING)).warnings) == ["marked_rows_analysed"]


@pytest.mark.parametrize(
    "statistic", [np.mean, np.median, np.sum, len, lambda cells: np.std(cells, ddof=1)]
)
def test_a_summary_row_is_known_by_its_values(study, landed, statistic):
    answers = np.random.default_rng(0).integers(1, 6, (15, 12))
    summary = [round(float(statistic(column)), 2) for column in answers.T]
    found = landed(study([[f"Q_{n}" for n in range(12)], *answers.tolist(), summary], RATING))
    assert "row 17 holds the" in found.warnings["fractions_among_whole_ratings"]


def test_subtotals_and_a_labelled_median_are_known_too(study, landed):
    rows = [*ANSWERS[:4], [2.33, 4.33], *ANSWERS[4:], [2.33, 4]]
    found = landed(study(rows, RATING)).landing.findings
    assert [re.search(r"row \d+", finding["text"])[0] for finding in found] == ["row 5", "row 9"]
    rows = beside([*ANSWERS, [2, 4]], "Id", [*range(6), "Median"])
    assert "holds the median" in landed(study(rows, RATING)).warnings.popitem()[1]


def test_the_line_that_a_stop_gives_settles_it(case, landed):
    said = landed(CASES / "retakes").warnings["people_read_twice"]
    found = landed(case("retakes", require=yaml.safe_load(said.split("`")[-2])))
    assert found.warnings == {} and found.notes[-1].endswith("18 analysed")

    said = landed(CASES / "second_sheet").warnings["sheet_not_read"]
    sheets = yaml.safe_load(said.split("`")[-2]) | {"factors": {"day": "source_sheet"}}
    found = landed(case("second_sheet", **sheets))
    assert (people_in(found), found.warnings) == (20, {})
    assert set(found.rows("factors", "value")) == {("Monday",), ("Tuesday",)}

    found = landed(case("mean_row", require={"person": "Timestamp != 'Average'"}))
    assert (people_in(found), found.warnings) == (6, {})


@pytest.mark.parametrize(
    ("name", "cells", "task", "stops"),
    [
        ("Q_a.1", ["", 3, "", "", "", ""], {}, True),
        ("Q_a", [2, 2, 3, 1, 5, 4], {}, True),
        ("Q_a.1", [2, 2, 3, 1, 5, 4], {"skip": ["*.1"]}, False),
        ("Q_a.1", [""] * 6, {}, False),
        # Two questions with one number, the second being an age.
        ("Q_a", [23, 31, 45, 28, 52, 19], {}, False),
    ],
)
def test_a_twin_column(study, landed, name, cells, task, stops):
    found = landed(study(beside(ANSWERS, name, cells), RATING | {"columns": "Q_a"} | task))
    assert list(found.warnings) == ["twin_column_not_read"] * stops


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"item_runs_backward": "So."}, 'Did you mean "item_runs_backwards"'),
        ({"judgments_off_their_format": "So."}, "is no check that can be confirmed"),
        ({"item_runs_backwards": True}, "needs a sentence"),
        ({"item_runs_backwards": None}, "needs a sentence"),
        (["item_runs_backwards"], "a colon and your reason"),
    ],
)
def test_only_a_stop_is_confirmed_and_only_with_a_reason(study, refused, given, message):
    assert message in refused(study(ANSWERS, RATING, confirmed=given))


def test_init_asks_whether_ids_restart_and_which_sheets_to_read(case, tmp_path, landed):
    path = case("ids_restart") / "dataset.yml"
    line = re.search(r"participant: '\?'.*else (.*)", text := path.read_text("utf-8"))
    for answer, people in ((line[1], 20), ("Nr", 10)):
        path.write_text(text.replace(line[0], f"participant: {answer}"), "utf-8")
        assert people_in(landed(path.parent)) == people
    write_workbook(tmp_path / "export.xlsx", May=ANSWERS, June=ANSWERS, Notes=[["none"]])
    assert "sheet: '?'  # [May, June]" in write_draft(tmp_path / "export.xlsx").path.read_text()


def test_init_knows_gorilla_an_income_band_and_a_trimmed_psychopy_file(tmp_path):
    def draft(name, rows):
        return yaml.safe_load(
            write_draft(write_export(tmp_path / name / "e.csv", rows)).path.read_text()
        )

    trials = [(who, scene) for who in range(6) for scene in ("door", "hall", "stairs")]
    rows = [["Event Index", "Participant Public ID", "Participant Private ID", "scene", "Response"]]
    rows += [[n, "", 500 + who, scene, 1 + n % 5] for n, (who, scene) in enumerate(trials)]
    found = draft("gorilla", [*rows, ["END OF FILE", "", "", "", ""]])
    assert found["survey"]["participant"] == "Participant Private ID"

    rows = [["participant", "scene", "slider.response", "slider.rt"]]
    rows += [[*trial, 1 + n % 17 / 4, 0.37 * n] for n, trial in enumerate(trials)]
    (task,) = draft("psychopy", rows)["tasks"].values()
    assert (task["format"], task["columns"]) == ("rating", "slider.response")

    bands = ["$0 - $24,999", "$25,000 - $49,999", "$50,000 - $99,999"]
    rows = [["What would you pay for it?"], *([band] for band in bands * 4)]
    (task,) = draft("bands", rows)["tasks"].values()
    assert (task["format"], task["options"]) == ("choice", bands)


def test_every_doubt_says_what_it_means_for_the_numbers():
    source = "".join(p.read_text("utf-8") for p in (CHECKOUT / "ingest").rglob("*.py"))
    doubts = set(re.findall(r'(?:note_finding|\.warn)\(\s*"(\w+)"', source))
    for path in (CHECKOUT / "expectations" / "rules").glob("*.yml"):
        for rule in yaml.safe_load(path.read_text("utf-8")):
            (doubts.add if rule["kind"] == "inferred" else doubts.discard)(rule["check"])
    assert len(doubts) > 25 and {check for check in doubts if not meaning(check)} == set()


@pytest.mark.slow
def test_no_stop_fires_on_a_few_clean_studies():
    found = list(trials(2))
    assert len(found) == 16 and [trial for trial in found if trial.alarms] == []


def test_a_long_tables_ids_are_compared_before_they_are_replaced(tmp_path, landed):
    rows = [["ann@example.org", "a", "x", 1], ["Ann@example.org", "b", "x", 2]]
    header = ["participant_id", "scenario_id", "candidate_id", "value"]
    write_export(tmp_path / "judgments.csv", [header, *rows])
    (tmp_path / "dataset.yml").write_text(
        "id: lab\ntitle: Lab\ntasks: {t: {format: rating, scale: [1, 5]}}"
    )
    assert "example" not in landed(tmp_path).warnings["names_spelled_two_ways"]
