"""Invented exports, in the forms that survey tools write them."""

import csv
import gzip
import io
import json

import polars as pl
import pyreadstat
import xlsxwriter
import yaml

AGREEMENT = ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"]
LABELS = {label: number for number, label in enumerate(AGREEMENT, 1)}


def write_export(path, rows, encoding="utf-8", **dialect):
    """Rows of cells, the header first, in the format that the file's name gives."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.suffix == ".xlsx":
        write_workbook(path, Sheet1=rows)
    elif path.suffix == ".parquet":
        _frame(rows).write_parquet(path)
    else:
        text = io.StringIO()
        csv.writer(
            text, **{"delimiter": "\t" if path.suffix == ".tsv" else ","} | dialect
        ).writerows(rows)
        data = text.getvalue().encode(encoding)
        path.write_bytes(gzip.compress(data) if path.suffix == ".gz" else data)
    return path


def write_workbook(path, **sheets):
    with xlsxwriter.Workbook(path, {"strings_to_formulas": False}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for at, row in enumerate(rows):
                sheet.write_row(at, 0, row)


def write_spss(path, rows, **about):
    path.parent.mkdir(parents=True, exist_ok=True)
    frame = _frame(rows).cast({pl.Int64: pl.Float64})
    pyreadstat.write_sav(frame, path, **about)
    return path


def _frame(rows):
    cells = [[None if cell == "" else cell for cell in row] for row in rows[1:]]
    return pl.DataFrame(cells, schema=list(rows[0]), orient="row", infer_schema_length=None)


def describe(folder, tasks, survey=(), **keys):
    """Write `dataset.yml`. `tasks` is one task's keys, or several tasks by name."""
    description = {
        "id": "lab",
        "title": "An invented survey",
        "survey": {"files": "export*"} | dict(survey),
        "tasks": {"t": tasks} if "format" in tasks else tasks,
    }
    text = yaml.safe_dump(description | keys, sort_keys=False, allow_unicode=True)
    (folder / "dataset.yml").write_text(text, "utf-8")
    return folder


PERSONAL = ["198.51.100.7", "Zoë", "zoe@example.org", "R_1aaaaaaaaaaaaa", "50.7753", "my diary"]
HELP = ["Fetch things", "Wait, then ask", "Tidy up"]
#: Each person's agreement in two scenarios, their choice, the help that they want, and ranks.
ANSWERS = [
    ([1, 5, 4, 2], 1, [1, 2], [1, 2, 3]),
    ([2, 4, None, 3], 2, [2], [3, 1, 2]),
    ([3, 5, 5, 1], 2, [], [2, 1, 3]),
    ([2, 2, 4, 4], 1, [1, 3], [2, 3, 1]),
]


def qualtrics(*, words=True, split=False, header_rows=3, unanswered=""):
    """The rows of an export, with choice text or numeric values."""
    questions = {
        "StartDate": "Start Date",
        "IPAddress": "IP Address",
        "Finished": "Finished",
        "ResponseId": "Response ID",
        "RecipientFirstName": "Recipient First Name",
        "RecipientEmail": "Recipient Email",
        "LocationLatitude": "Location Latitude",
        "Fit_door_1": "The bell rings.\nIs this fitting? - Open the door",
        "Fit_door_2": "The bell rings.\nIs this fitting? - Ask first",
        "Fit_Err_G_1": "A glass breaks. - Sweep up",
        "Fit_Err_G_2": "A glass breaks. - Ask first",
        "Q3": "Which robot did better?",
        **(
            {f"Q4_{n}": f"What help? - Selected Choice - {x}" for n, x in enumerate(HELP, 1)}
            if split
            else {"Q4": "What help? - Selected Choice"}
        ),
        **{f"Q5_{n}": f"Rank the rooms. - {x}" for n, x in enumerate(["Hall", "Bath", "Den"], 1)},
        "Q9_TEXT": "Anything else?",
    }
    ids = [json.dumps({"ImportId": name}, separators=(",", ":")) for name in questions]
    rows = [list(questions), list(questions.values()), ids][:header_rows]
    for number, (agreement, choice, wanted, ranks) in enumerate(ANSWERS):
        boxes = [
            (HELP[n - 1] if words else 1) if n in wanted else unanswered and 0 for n in (1, 2, 3)
        ]
        joined = ",".join(HELP[n - 1] if words else str(n) for n in wanted)
        ip, name, email, response, latitude, comment = PERSONAL
        rows.append(
            [
                *("2026-03-02 10:00:00", ip, "True" if words else 1, f"{response}{number}"),
                *(name, email, latitude),
                *((AGREEMENT[n - 1] if words else n) if n else unanswered for n in agreement),
                f"Robot {'AB'[choice - 1]}" if words else choice,
                *(boxes if split and wanted else [""] * 3 if split else [joined or unanswered]),
                *ranks,
                comment,
            ]
        )
    return rows


def qualtrics_tasks(*, split=False):
    options = {str(number): text for number, text in enumerate(HELP, 1)}
    robots = {"Robot A": "ours", "Robot B": "baseline", 1: "ours", 2: "baseline"}
    return {
        "fit": {
            "format": "rating",
            "scale": [1, 5],
            "columns": "Fit_{scenario}_{candidate}",
            "labels": LABELS,
        },
        "best": {
            "format": "choice",
            "options": ["ours", "baseline"],
            "columns": "Q3",
            "labels": robots,
        },
        "help": {"format": "multi_select"}
        | ({"columns": "Q4_{candidate}"} if split else {"columns": "Q4", "options": options}),
        "rooms": {"format": "ranking", "columns": "Q5_{candidate}"},
    }


def expected_answers():
    """What every form of the survey holds, as (task, participant, scenario, candidate): value."""
    found = {}
    offers = [("door", "1"), ("door", "2"), ("Err_G", "1"), ("Err_G", "2")]
    for number, (agreement, choice, wanted, ranks) in enumerate(ANSWERS, 1):
        who = f"p{number:04}"
        found |= {("fit", who, *o): n for o, n in zip(offers, agreement, strict=True) if n}
        found |= {("best", who, "best", c): choice == n for n, c in ((1, "ours"), (2, "baseline"))}
        found |= {("help", who, "help", str(n)): n in wanted for n in (1, 2, 3) if wanted}
        found |= {("rooms", who, "rooms", str(n)): rank for n, rank in enumerate(ranks, 1)}
    return found


def google_forms(separator):
    """`separator` is ";" in the form's own download, and ", " in its linked sheet."""
    header = [
        "Timestamp",
        "Username",
        "How fitting is this? [Open the door]",
        "How fitting is this? [Ask first]",
        "How fitting is this? [Open the door]",
        "How fitting is this? [Ask first]",
        "What help would you want?",
    ]
    return [header] + [
        [
            "2026/03/02 10:00:00 AM GMT+1",
            PERSONAL[2],
            *(AGREEMENT[n - 1] if n else "" for n in agreement),
            separator.join(HELP[n - 1] for n in wanted),
        ]
        for agreement, _, wanted, _ in ANSWERS
    ]


def jspsych(subject, check="1"):
    """One person's trials, as `jsPsych.data.get().values()` gives them."""
    trials = [{"trial_type": "html-button-response", "stimulus": "<p>Consent?</p>", "response": 0}]
    for number, scene in enumerate(("door", "spill")):
        pages = {
            "html-slider-response": 10 * subject + number if (subject, number) != (2, 1) else None,
            "survey-likert": {"act": subject, "ask": 4 - number},
            "survey-multi-select": {"Q0": [HELP[0], HELP[1]] if number else [HELP[subject]]},
        }
        trials += [{"trial_type": t, "scene": scene, "response": r} for t, r in pages.items()]
    trials.append({"trial_type": "html-keyboard-response", "stimulus": "check", "response": check})
    return [
        {"rt": 812, "trial_index": at, "subject_id": f"5f00000000000000000000a{subject}"} | trial
        for at, trial in enumerate(trials)
    ]


def as_jspsych_csv(trials):
    header = list(dict.fromkeys(key for trial in trials for key in trial))
    cells = ([trial.get(key, "") for key in header] for trial in trials)
    compact = {"separators": (",", ":")}
    return [header] + [
        [c if isinstance(c, str) else json.dumps(c, **compact) for c in row] for row in cells
    ]
