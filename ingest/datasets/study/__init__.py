"""A lab's own study: `dataset.yml` with a survey's export, a long table of judgments, or both."""

from typing import Any

import polars as pl

from ...landing import Landing, empty_select
from ...rules import Rules
from ...survey.study_rows import SurveyTables, read_survey
from .derived_scenarios import describe_scenarios, inherit, stated_texts
from .description import FILE, Description, read_description
from .factors import land_factors
from .figures import SCHEMA as FIGURES
from .figures import land_figures
from .judgments import check_judgments, land_judgments
from .listings import land_candidates, land_scenarios
from .merging import merge_survey
from .model_answers import land_model_answers
from .participants import check_participants, land_participants, survey_flow
from .private import SCHEMA as REPLACED_IDS
from .private import drop_unread, replace_ids
from .scales import land_scales
from .shared_names import land_conditions, land_option_constructs

SCHEMAS = {
    "descriptions": (
        "title",
        "licence",
        "is_redistributable boolean",
        "citation",
        "url",
        "authors",
        "year integer",
        "participant_flow",
        "topics",
        "stimulus",
        "summary",
        "differences",
        "model_note",
    ),
    "figures": FIGURES,
    "replaced_ids": REPLACED_IDS,
    "tasks": (
        "task",
        "format",
        "scale_min double",
        "scale_max double",
        "question",
        "is_scale boolean",
        "has_fixed_scenarios boolean",
        "score_kind",
        "score_min double",
        "score_max double",
        "n_items integer",
        "scale_labels",
        "other_option",
        "task_order integer",
        "construct",
        "instrument",
        "wording",
        "note",
    ),
    "expected": ("measure", "n bigint"),
    "confirmed": ("check_name", "reason"),
    "judgments": (
        "participant_id",
        "scenario_id",
        "candidate_id",
        "value",
        "task",
        "is_preferred",
        "reason",
        "source_value",
        "tool_status",
    ),
    "participants": (
        "participant_id",
        "participant_kind",
        "model",
        "persona",
        "person_id",
        "passed_attention_check boolean",
        "exclusion_reason",
        "in_survey boolean",
    ),
    "traits": ("participant_id", "trait", "value", "scale_min double", "scale_max double"),
    "attributes": ("participant_id", "attribute", "value"),
    "scenarios": ("scenario_id", "text", "fold", "scenario_group", "split"),
    "candidates": ("scenario_id", "candidate_id", "task", "text", "category", "answer_label"),
    "factors": ("participant_id", "scenario_id", "task", "factor", "value"),
    "scenario_attributes": ("scenario_id", "attribute", "value"),
    "wordings": ("scenario_id", "task", "text", "participant_id"),
    "reversed_items": ("task", "candidate_id"),
    "option_constructs": ("task", "candidate_id", "construct"),
    "conditions": ("factor", "level", "text"),
}
#: These are read whether or not the study has them.
_EMPTY_AT_FIRST = (
    *("judgments", "participants", "attributes", "factors"),
    *("scenarios", "scenario_attributes", "candidates"),
)


def land(landing: Landing) -> None:
    for table in _EMPTY_AT_FIRST:
        landing.query(f"create temp view {table} as {empty_select(SCHEMAS[table])}")
    study = read_description(landing.path(FILE))
    landing.dataset, landing.encoding = study.id, study.encoding
    landing.is_synthetic |= study.synthetic
    survey = None
    if study.survey:
        survey = read_survey(landing, study.survey, study.tasks, study.traits, study.confirmed)
    lineage = land_factors(landing, study, land_judgments(landing, study))
    people = land_participants(landing, study)
    scenarios = land_scenarios(landing, study.scenario_attributes)
    offered = land_candidates(landing)

    key = ["scenario_id", "candidate_id"]
    if people:
        check_participants(landing)
    if scenarios:
        Rules(landing, "scenarios").filled("scenario_id").unique("scenario_id")
    if offered:
        candidates = Rules(landing, "candidates").filled(*key).unique(*key, "task")
        if offered.named("task"):
            candidates.one_of("task", list(study.tasks), any_case=False)
            key.append("task")
    if survey:
        lineage = pl.concat([survey.lineage, lineage])
    inherit(landing, lineage)
    texts = stated_texts(landing, study, survey, lineage)
    if survey:
        worded = survey.wordings.filter(~pl.col("scenario_id").is_in(list(texts)))
        landing.write("wordings", worded)
    flow = _add_survey(landing, study, survey) if survey else None
    _land_description(landing, study, flow)
    _land_tasks(landing, study, survey, lineage)
    land_model_answers(landing, study, survey.pseudonyms if survey else {})

    check_judgments(landing, study)
    judgments = Rules(landing, "judgments")
    if people:
        judgments.refers("participants", people.file, "participant_id")
    if scenarios:
        judgments.refers("scenarios", scenarios.file, "scenario_id")
    if offered:
        judgments.refers("candidates", offered.file, *key)
    if offered and scenarios:
        Rules(landing, "candidates").refers("scenarios", scenarios.file, "scenario_id")
    landing.problems.stop_if_any()
    describe_scenarios(landing, lineage, texts)
    land_conditions(landing, study)
    land_option_constructs(landing, study)
    land_figures(landing, study.figures)
    replace_ids(landing, keep_ids=study.keep_ids)
    drop_unread(landing)


def _add_survey(landing: Landing, study: Description, survey: SurveyTables) -> str:
    """Join the survey's rows to the tables beside it, and give the flow of its participants."""
    landing.problems.stop_if_any()
    merge_survey(landing, survey)
    Rules(landing, "attributes").unique("participant_id", "attribute")
    Rules(landing, "traits").unique("participant_id", "trait")
    Rules(landing, "candidates").unique("scenario_id", "candidate_id", "task")
    flow = survey_flow(landing, study)
    landing.notes.append(flow.sentence)
    return flow.stored


def _land_description(landing: Landing, study: Description, flow: str | None) -> None:
    about = {
        "is_redistributable": study.redistributable,
        "authors": "; ".join(study.authors) or None,
        "participant_flow": flow,
        "topics": "; ".join(study.topics) or None,
        "differences": "\n".join(" ".join(each.split()) for each in study.differences) or None,
    }
    landing.write("descriptions", [dict(study) | about])
    expected = study.expect.model_dump(exclude_none=True)
    landing.write("expected", ({"measure": name, "n": n} for name, n in expected.items()))
    landing.write("confirmed", ({"check_name": c, "reason": r} for c, r in study.confirmed.items()))


def _land_tasks(
    landing: Landing, study: Description, survey: SurveyTables | None, lineage: pl.DataFrame
) -> None:
    scales = land_scales(landing, study)
    rows: list[dict[str, Any]] = []
    unnamed = set(lineage["task"]) - set(lineage.drop_nulls("named")["task"])
    for name, task in study.tasks.items():
        row: dict[str, Any] = {"task": name, "format": task.format, "question": task.question}
        row |= dict(zip(("scale_min", "scale_max"), task.scale or (), strict=False))
        row["other_option"] = task.other
        row |= {"construct": task.construct_name, "instrument": task.instrument}
        row |= {"wording": task.wording, "note": task.note}
        row["task_order"] = len(rows) + 1
        is_factorial = name in unnamed
        if survey and (found := survey.tasks.get(name)):
            row |= {"question": task.question or found.question, "scale_labels": found.scale_labels}
            is_factorial = found.is_factorial
        stated = task.scenarios or study.scenarios
        row["has_fixed_scenarios"] = stated == "fixed" if stated else is_factorial
        rows.append(row | {"is_scale": name in scales} | scales.get(name, {}))
    landing.write("tasks", rows)
