"""From an export to the rows of a study's tables: files, then people, then each task's answers."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce

import polars as pl
import pyarrow as pa

from ..landing import Landing
from ..problems import shown
from .copies import check_copies, check_retakes, without_copies
from .description_slips import check_description
from .export import SOURCE_SHEET, Export
from .export_file import File, read_file
from .file_patterns import is_inside, matching
from .joining import joined
from .misreads import check_values
from .offers import candidate_rows, scale_labels, version_rows, wording_rows
from .people import KEY, SOURCE, People, kept_ids, trait_scales
from .questions import Question, find_questions
from .reshaping import unnested, with_trials
from .row_values import RowValues, lookup
from .scenario_facts import attribute_rows, scenario_facts, with_facts, with_texts
from .schema import FILE, Survey, Task, key_refusal
from .summary import write_summary
from .summary_rows import find_summary_rows
from .task_judgments import Answers
from .texts import task_question
from .tool_statuses import with_tool_statuses
from .unread import check_unread
from .words import Missing, nearest


@dataclass
class SurveyedTask:
    #: What it asked, and what its ratings were called, where the export says.
    question: str | None
    scale_labels: str | None
    #: Whether factors alone define its scenarios.
    is_factorial: bool


@dataclass
class SurveyTables:
    #: The rows for each of the study's tables.
    rows: dict[str, pl.DataFrame]
    tasks: dict[str, SurveyedTask]
    #: The export's own ids with what they became, where it has some and they are not kept.
    pseudonyms: dict[str, str]
    lineage: pl.DataFrame
    #: Each task's own words for each of its scenarios, and each person's where those differ.
    wordings: pl.DataFrame


def read_survey(
    landing: Landing,
    survey: Survey,
    tasks: Mapping[str, Task],
    traits: Mapping[str, Sequence[float]],
    confirmed: Collection[str],
) -> SurveyTables:
    export = Export(_land_files(landing, survey, tasks), survey.missing)
    export, copies = without_copies(export, has_ids=bool(survey.participant), confirmed=confirmed)
    files = [reduce(unnested, survey.unnest, with_trials(f, survey.trials)) for f in export.files]
    export = Export(joined(landing, files, survey.join, "survey.join"), survey.missing)
    values = RowValues(export, survey.computed, "survey")
    columns = _find_columns(values, survey, tasks)
    questions = [q for own, preferred in columns.values() for q in (*own, *preferred)]
    people = People(values, survey, questions, landing, confirmed)
    participants, about = people.participants(), people.attributes(traits)
    rated = [q.column for name, (own, _) in columns.items() if tasks[name].scale for q in own]
    if rated := [name for name in dict.fromkeys(rated) if name not in survey.computed]:
        people.summary_rows = find_summary_rows(people, rated, kept_ids(participants))
    answers = [Answers(people, name, tasks[name], *found) for name, found in columns.items()]
    statuses, participants = with_tool_statuses(answers, participants)
    judgments = pl.concat(
        (
            each.judgments.with_columns(task=pl.lit(each.name), tool_status=status)
            for each, status in zip(answers, statuses, strict=True)
        ),
        how="diagonal",
    )
    if judgments.is_empty():
        fix = "Check `columns`, `missing` and `where`."
        raise key_refusal("tasks", "the export has no answer to any of them", fix)
    scales = trait_scales(traits)
    facts = scenario_facts(answers)
    wordings = with_texts(pl.concat(map(wording_rows, answers)), facts)
    # A scenario that several tasks ask about has the text of the first.
    scenarios = wordings.group_by("scenario_id", maintain_order=True).agg(
        pl.col("text").drop_nulls().first()
    )
    rows = {
        "judgments": judgments.select(
            *KEY, "task", "value", "source_value", "^is_preferred$", "tool_status", *SOURCE
        ),
        "participants": participants,
        "attributes": about.filter(~pl.col("attribute").is_in(list(traits))),
        "traits": about.rename({"attribute": "trait"}).join(scales, "trait"),
        "scenarios": with_facts(scenarios, facts),
        "scenario_attributes": attribute_rows(facts),
        "candidates": pl.concat(map(candidate_rows, answers)),
        "factors": pl.concat(each.factors for each in answers),
    }
    kept = kept_ids(participants)
    analysed = kept.filter(kept.is_in(judgments["participant_id"].unique().implode()))
    check_description(landing, people, answers)
    check_unread(landing, export, answers)
    check_copies(landing, export, copies)
    check_retakes(people, analysed)
    check_values(people, answers, participants, analysed)
    write_summary(people, answers, traits)
    described = {
        each.name: SurveyedTask(
            task_question(export, each.questions),
            scale_labels(each),
            all(question.scenario is None for question in each.questions),
        )
        for each in answers
    }
    pseudonyms = people.names if people.have_ids and not survey.keep_ids else {}
    lineage = pl.concat(each.lineage for each in answers)
    wordings = pl.concat([wordings.drop_nulls("text"), *map(version_rows, answers)], how="diagonal")
    return SurveyTables(rows, described, pseudonyms, lineage, wordings)


def _find_columns(
    values: RowValues, survey: Survey, tasks: Mapping[str, Task]
) -> dict[str, tuple[list[Question], list[Question]]]:
    """Each task's `columns` and `preferred`."""
    for role in ("scenario", "candidate"):
        if value := getattr(survey, role):
            values.of(lookup(value, f"survey.{role}", is_id=True))
    for name, value in survey.factors.items():
        values.of(lookup(value, f"survey.factors.{name}"))
    export = values.export
    of_rows = {*export.used, *survey.computed}
    return {
        name: (
            find_questions(export, survey, name, "columns", task, of_rows),
            find_questions(export, survey, name, "preferred", task, of_rows),
        )
        for name, task in tasks.items()
        if task.columns
    }


def _land_files(landing: Landing, survey: Survey, tasks: Mapping[str, Task]) -> list[File]:
    root, names = landing.release.root, dict[str, None]()
    for pattern in survey.files:
        if not is_inside(pattern):
            cause = f"{shown(pattern)} is outside the study's folder"
            raise key_refusal("survey.files", cause, f"Put the export beside {FILE}.")
        if not (found := matching(root, pattern)):
            fix = nearest(pattern, sorted(path.name for path in root.iterdir()))
            raise key_refusal("survey.files", f"no file matches {shown(pattern)}", fix)
        names |= dict.fromkeys(found)
    columns = (entry.column for task in tasks.values() for entry in task.columns)
    made = {*survey.computed, *survey.trials}
    known = [c for c in columns if not re.search(r"[{*#]", c) and c not in made][:1]
    answers = Missing(_known_answers(survey, tasks))
    files: list[File] = []
    for name in names:
        path = landing.path(name, rows=0)
        for wanted in dict.fromkeys(survey.sheet) or [None]:
            parquet = landing.folder / f"export_{len(files)}.parquet"
            file = read_file(
                path, name, parquet, wanted, landing.encoding, survey.header_rows, known, answers
            )
            sheet = file.found.sheet
            landing.files[name]["rows"] += sheet.rows
            landing.files[name] |= {"encoding": sheet.encoding, "separator": sheet.separator}
            landing.notes += sheet.notes
            files.append(file)
            if sheet.separator:
                landing.exports[name] = sheet
            if not file.found.sheet_name:
                break
            if len(survey.sheet) > 1:
                file.columns[SOURCE_SHEET] = pa.chunked_array([[wanted] * len(file.places)])
    return files


def _known_answers(survey: Survey, tasks: Mapping[str, Task]) -> list[str]:
    """The words that the description gives a meaning, which are no labels of columns."""
    labels = [task.labels for task in tasks.values()]
    labels += [entry.labels for task in tasks.values() for entry in task.columns]
    return [word for own in labels for word in own] + survey.missing
