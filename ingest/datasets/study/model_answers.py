"""Models' answers in files of their own, which join a study's judgments and participants."""

from collections.abc import Mapping

import polars as pl

from ...landing import Landing
from ...problems import InputError, refusal, shown
from ...rules import note_missing
from ...survey.export import Export
from ...survey.export_file import File
from ...survey.joining import joined, read_table
from ...survey.row_values import RowValues, lookup
from ...survey.schema import FILE, Value, key_refusal
from ...survey.words import nearest
from ...values import MISSING
from .description import Description
from .publication import ModelAnswers

_KEY = "model_answers"
_OFFER = ["scenario_id", "candidate_id"]


def land_model_answers(landing: Landing, study: Description, pseudonyms: Mapping[str, str]) -> None:
    """Add each model as a participant, or as one for each person whom it answered for."""
    if not study.model_answers:
        return
    asked = landing.rows("judgments").select("task", "participant_id", *_OFFER)
    frames = []
    for answers in study.model_answers:
        if answers.task not in study.tasks or study.tasks[answers.task].is_worded:
            cause = f"{shown(answers.task)} is not a task whose answers are numbers or flags"
            fix = "Name one under `task`. Verdicts go in judgments.csv."
            raise key_refusal(_KEY, cause, fix)
        for model, files in answers.files.items():
            for file in files:
                found = _judgments(
                    landing, file, answers, asked.filter(task=answers.task), pseudonyms
                )
                frames.append(found.with_columns(model=pl.lit(model), task=pl.lit(answers.task)))
    # A number stands for the person, whose own id may yet be replaced as personal.
    people = asked["participant_id"].unique(maintain_order=True)
    numbers = {person: f"{number:04}" for number, person in enumerate(people, 1)}
    number = pl.col("person_id").replace_strict(numbers, default=None, return_dtype=pl.String)
    judgments = pl.concat(frames).with_columns(
        participant_id=pl.concat_str("model", number, separator=" #", ignore_nulls=True)
    )
    for taken in judgments.join(asked, "participant_id", "semi")["participant_id"][:1]:
        cause = f"{shown(taken)} is already a participant's id"
        raise key_refusal(_KEY, cause, "Give the model another name under `files`.")
    models = judgments.unique("participant_id", keep="first", maintain_order=True).select(
        "participant_id", "model", "person_id", "source_file", persona="person_id"
    )
    _append(landing, "judgments", judgments.drop("model", "person_id"))
    _append(landing, "participants", models.with_columns(participant_kind=pl.lit("llm")))
    if "factors" in landing.tables:
        _append(landing, "factors", _factors(landing.rows("factors"), judgments))


def _judgments(
    landing: Landing,
    name: str,
    answers: ModelAnswers,
    asked: pl.DataFrame,
    pseudonyms: Mapping[str, str],
) -> pl.DataFrame:
    """A judgment for each filled cell of one file."""
    file = read_table(landing, name, _named_columns(answers), _KEY)
    if answers.scenarios and len(file.places) != len(answers.scenarios):
        cause = (
            f"it has {len(file.places):,} rows, and `scenarios` lists {len(answers.scenarios):,}"
        )
        raise refusal(name, None, cause, f"In {FILE}, list one scenario for each row, in order.")
    own_columns = list(file.columns)
    (file,) = joined(landing, [file], answers.join, f"{_KEY}.join")
    export = Export([file])
    values = RowValues(export, answers.computed, _KEY)

    def ids(role: str, value: Value | None) -> pl.Series:
        if not value:
            return pl.Series([None] * len(export), dtype=pl.String)
        column = value.column and _column(file, value.column)
        return values.of(lookup(value.model_copy(update={"column": column}), f"{_KEY}.{role}"))

    rows = export.places.with_columns(
        scenario_id=pl.Series(answers.scenarios or ids("scenario", answers.scenario)),
        person_id=ids("person", answers.person).replace(dict(pseudonyms)),
    )
    if answers.where:
        rows = rows.filter(values.expressions.holds(answers.where, f"{_KEY}.where"))
    columns = {_column(file, given): id for given, id in answers.candidates.items()}
    columns = columns or {column: column for column in own_columns if column not in export.used}
    cells = export.cells(list(columns)).filter(~pl.col("cell").is_in(MISSING)).join(rows, "row")
    if cells.is_empty():
        raise refusal(name, None, "it holds no answer", f"Leave it out of {FILE}.")
    note_missing(landing, name, f"task {answers.task}", len(rows) * len(columns) - len(cells))
    candidates = pl.Series(list(columns.values())).gather(cells["at"])
    cells = cells.with_columns(candidate_id=candidates).sort("row", "at")
    _refuse_unasked(export, cells, answers, asked)
    return cells.select(*_OFFER, "person_id", "^source_.*$", value="cell")


def _named_columns(answers: ModelAnswers) -> list[str]:
    ids = (value.column for value in (answers.scenario, answers.person) if value)
    return [*answers.candidates, *filter(None, ids)]


def _column(file: File, name: str) -> str:
    """The column of that name, in any case and spacing."""
    sheet = file.found.sheet
    found = [sheet.header[at] for at in sheet.spelled(name)]
    if name in file.columns and name not in sheet.header:
        return name
    if len(found) != 1:
        cause = f"column {shown(name)} is {'there twice' if found else 'missing'}"
        raise refusal(file.name, "header", cause, nearest(name, file.columns))
    return found[0]


def _refuse_unasked(
    export: Export, cells: pl.DataFrame, answers: ModelAnswers, asked: pl.DataFrame
) -> None:
    for cell in cells.join(asked, _OFFER, "anti").sort("row", "at")[:1].iter_rows(named=True):
        cause = (
            f"task {answers.task} has no scenario {shown(cell['scenario_id'])} with the candidate "
            f"{shown(cell['candidate_id'])}"
        )
        fix = f"In {FILE}, give `{_KEY}` the study's own scenario and candidate ids."
        raise InputError(export.problem(cell["row"], None, cause, fix))
    if answers.person:
        people = asked.select(person_id="participant_id")
        for row in cells.join(people, "person_id", "anti")["row"].sort()[:1]:
            cause = f"its `person` is nobody who answered task {answers.task}"
            fix = f"In {FILE}, give `{_KEY}.person` the ids that `survey.participant` has."
            raise InputError(export.problem(row, None, cause, fix))


def _factors(factors: pl.DataFrame, judgments: pl.DataFrame) -> pl.DataFrame:
    """A model answered under its person's factors, else those with one level in the scenario."""
    question = ["scenario_id", "task"]
    responses = judgments.select("participant_id", "person_id", *question).unique()
    levels = factors.select(*question, "factor", "value", person_id="participant_id")
    shared = (
        levels.group_by(*question, "factor")
        .agg(pl.first("value"), n_levels=pl.n_unique("value"))
        .filter(n_levels=1)
    )
    found = [
        responses.join(levels, ["person_id", *question]),
        responses.filter(pl.col("person_id").is_null()).join(shared, question),
    ]
    columns = ["participant_id", *question, "factor", "value"]
    return pl.concat(rows.select(columns) for rows in found).sort(columns)


def _append(landing: Landing, table: str, rows: pl.DataFrame) -> None:
    landing.write(table, pl.concat([landing.rows(table), rows], how="diagonal_relaxed"))
