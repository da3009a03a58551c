"""A study's table of participants, whose other columns are their traits and attributes."""

from collections import Counter

import polars as pl

from robopref.output.quoting import literal
from robopref.warehouse.flow import ANSWERED_NOTHING, NO_VALID_ANSWER, TOOL_STATUSES, Flow
from robopref.warehouse.task_formats import Shape

from ...landing import Landing
from ...levels import read_levels
from ...problems import Problems, shown
from ...readers import find_columns
from ...readers.sheets import Sheet
from ...rules import Rules, blank_missing, note_missing
from ...survey.people import trait_scales
from ...survey.schema import key_refusal
from ...values import MISSING, as_passed
from .description import Description
from .listings import check_levels, land_if_there

_FIXED = ("participant_id", "participant_kind", "model", "persona")
_ATTENTION = "passed_attention_check"
_EXCLUSIONS = f"""
    with
        responses as (
            select participant_id, min(tool_status) as tool_status,
                not list_contains($1, task)
                    or count(*) filter (landed.to_flag(value)) = 1 as is_whole
            from judgments group by participant_id, scenario_id, task
        ),
        answers as (
            select participant_id, bool_or(is_whole and tool_status is null) as has_valid,
                list(tool_status) filter (tool_status is not null) as tool_statuses
            from responses group by all
        )
    select
        case
            when exclusion_reason is not null then exclusion_reason
            when not passed_attention_check then 'failed_attention_check'
            when has_valid is null then '{ANSWERED_NOTHING}'
            when not has_valid then '{NO_VALID_ANSWER}'
        end,
        tool_statuses
    from participants full join answers using (participant_id)
    where lower(participant_kind) is distinct from 'llm'"""


def land_participants(landing: Landing, study: Description) -> Sheet | None:
    sheet = land_if_there(landing, "participants", _FIXED[:1], _FIXED[1:])
    if not sheet:
        if lacking := [name for name in study.traits if name not in _surveyed(study)]:
            if study.survey:
                cause = f"{shown(lacking[0])} is not among `survey.attributes`"
                raise key_refusal("traits", cause, "Give its column or expression there.")
            cause = "traits are declared, and there is no participants.csv"
            raise key_refusal("traits", cause, "Add the file, or remove the key.")
        return None
    blank_missing(landing, "participants", *_FIXED[1:])
    _read_attention(landing, sheet)
    _land_traits_and_attributes(landing, study, sheet)
    return sheet


def check_participants(landing: Landing) -> None:
    people = Rules(landing, "participants").filled("participant_id").unique("participant_id")
    Rules(landing, "participants", "participant_kind is not null").one_of(
        "participant_kind", ("human", "llm")
    )
    people.refuse(
        "lower(participant_kind) is distinct from 'llm' and coalesce(model, persona) is not null",
        ["coalesce(model, persona)"],
        lambda value: f"a human has the model or persona {shown(value)}",
        "Set participant_kind to llm, or leave model and persona blank.",
    )
    Rules(landing, "traits").number("value", "scale_min", "scale_max", label="trait")


def survey_flow(landing: Landing, study: Description) -> Flow:
    """The flow of participants, as `robopref.warehouse.flow` will read it from the core tables."""
    choices = [name for name, task in study.tasks.items() if task.form.shape is Shape.ONE_OPTION]
    people = landing.query(_EXCLUSIONS, choices)
    counts = Counter(reason for reason, _ in people)
    rules = study.survey.require if study.survey else {}
    order = [*TOOL_STATUSES, *rules, "failed_attention_check", ANSWERED_NOTHING, NO_VALID_ANSWER]
    marked = Counter(status for reason, own in people if not reason for status in own or ())
    excluded = {reason: counts[reason] for reason in order if counts[reason]}
    return Flow(len(people), excluded, dict(sorted(marked.items())))


def _surveyed(study: Description) -> list[str]:
    return list(study.survey.attributes) if study.survey else []


def _read_attention(landing: Landing, sheet: Sheet) -> None:
    if (at := find_columns(sheet, (), [_ATTENTION]).get(_ATTENTION)) is None:
        return
    words = [word for word, _, _ in sheet.first_places(landing.sql, at) if word not in MISSING]
    if odd := [word for word in words if as_passed(word) is None]:
        landing.note_finding(
            "attention_not_flags",
            f"{sheet.file}: {_ATTENTION} has {', '.join(map(shown, odd[:3]))}, so it is only an "
            "attribute and excludes nobody. Write true or false",
        )
    elif words:
        cases = " ".join(f"when {literal(word)} then {as_passed(word)}" for word in words)
        landing.restate("participants", _ATTENTION, f"case {sheet.column_sql(at)} {cases} end")


def _land_traits_and_attributes(landing: Landing, study: Description, sheet: Sheet) -> None:
    declared = [t for t in study.traits if t not in _surveyed(study) or sheet.spelled(t)]
    traits, attributes = _own_columns(sheet, declared)
    rows = sheet.frame()
    for name, at in attributes.items():
        own = read_levels(
            landing, f"column {name} of {sheet.file}", rows[f"c{at}"], is_factor=False
        )
        check_levels(landing, sheet, name, own, may_be_optional=True)
        rows = rows.with_columns(own)
    cells = rows.unpivot(
        index=["source_row", "source_line"], variable_name="column", value_name="value"
    )
    ids = cells.filter(column=f"c{sheet.named('participant_id')[0]}")
    cells = cells.join(ids.select("source_row", participant_id="value"), on="source_row")

    def values_of(columns: dict[str, int], label: str) -> pl.DataFrame:
        names = {"column": [f"c{at}" for at in columns.values()], label: list(columns)}
        named = pl.DataFrame(names, schema=dict.fromkeys(names, pl.String))
        return cells.join(named, on="column").with_columns(source_file=pl.lit(sheet.file))

    landing.write("attributes", values_of(attributes, "attribute"))
    scores, is_missing = values_of(traits, "trait"), pl.col("value").is_in(MISSING)
    for trait, count in scores.filter(is_missing)["trait"].value_counts().rows():
        note_missing(landing, sheet.file, trait, count)
    scales = trait_scales(study.traits)
    landing.write("traits", scores.filter(~is_missing).join(scales, on="trait"))


def _own_columns(sheet: Sheet, declared: list[str]) -> tuple[dict[str, int], dict[str, int]]:
    """The column of each trait, and of each attribute."""
    problems, traits, attributes = Problems(), {}, dict[str, int]()
    for name in declared:
        found = [at for at in sheet.spelled(name) if sheet.header[at] not in {*declared} - {name}]
        if len(found) == 1:
            traits[name] = found[0]
        elif found:
            problems.add(sheet.file, "header", f"column `{name}` is there twice", "Keep one.")
        else:
            fix = f"Add it, or rename it under `traits`. The columns are {sheet.shown_header()}."
            problems.add(sheet.file, "header", f"column `{name}` is missing", fix)
    taken = {*traits.values(), *(at for name in _FIXED for at in sheet.named(name))}
    for at, name in enumerate(sheet.header):
        if name and at not in taken and attributes.setdefault(name, at) != at:
            problems.add(sheet.file, "header", f"column `{name}` is there twice", "Keep one.")
    problems.stop_if_any()
    return traits, attributes
