"""A lab's own study: `dataset.yml`, a long table of judgments, and three optional tables."""

from collections.abc import Sequence
from dataclasses import replace

from robopref.quoting import literal

from ...landing import Landing, source_of
from ...problems import refusal, shown
from ...readers import find_columns
from ...readers.sheets import Sheet
from ...rules import Rules
from ...values import canonical
from .description import FILE, Description, read_description

SCHEMAS = {
    "descriptions": ("title", "licence", "is_redistributable boolean", "citation", "url"),
    "tasks": ("task", "format", "scale_min double", "scale_max double"),
    "expected": ("measure", "n bigint"),
    "judgments": (
        "participant_id",
        "scenario_id",
        "candidate_id",
        "value",
        "task",
        "is_preferred",
        "reason",
    ),
    "participants": ("participant_id", "participant_kind", "model", "persona"),
    "traits": ("participant_id", "trait", "value", "scale_min double", "scale_max double"),
    "attributes": ("participant_id", "attribute", "value"),
    "scenarios": ("scenario_id", "text", "fold", "scenario_group", "split"),
    "candidates": ("scenario_id", "candidate_id", "task", "text", "category"),
}
_HIGHEST_RANK = 1_000_000


def land(landing: Landing) -> None:
    study = read_description(landing.path(FILE))
    landing.dataset = study.id
    landing.is_synthetic |= study.synthetic
    _land_description(landing, study)
    judgments = _land_judgments(landing, study)
    if sheet := _land_participants(landing, study):
        judgments.refers("participants", sheet.file, "participant_id")
    if sheet := _table(landing, "scenarios", ["scenario_id"]):
        Rules(landing, "scenarios").filled("scenario_id").unique("scenario_id")
        judgments.refers("scenarios", sheet.file, "scenario_id")
    if offered := _table(landing, "candidates", ["scenario_id", "candidate_id"]):
        key = ("scenario_id", "candidate_id", "task")
        candidates = Rules(landing, "candidates").filled(*key[:2]).unique(*key)
        if sheet:
            candidates.refers("scenarios", sheet.file, "scenario_id")
        if offered.named("task"):
            candidates.one_of("task", list(study.tasks), any_case=False)
        judgments.refers("candidates", offered.file, *(key if offered.named("task") else key[:2]))


def _table(landing: Landing, name: str, required: Sequence[str]) -> Sheet | None:
    files = [file for file in landing.release.hashes if file.startswith(f"{name}.")]
    readable = [file for file in files if file in (f"{name}.csv", f"{name}.parquet")]
    if len(readable) > 1:
        raise refusal(readable[0], None, f"there is also {readable[1]}", "Keep one of them.")
    if not readable:
        if files:
            raise refusal(files[0], None, "this format is not read", f"Save it as {name}.csv.")
        return None
    sheet = landing.sheet(readable[0], set(map(canonical, SCHEMAS[name])))
    optional = [column for column in SCHEMAS[name] if column not in required]
    landing.expose(name, sheet, find_columns(sheet, required, optional), prose={"reason"})
    return sheet


def _land_description(landing: Landing, study: Description) -> None:
    landing.write(
        "descriptions", [study.model_dump() | {"is_redistributable": study.redistributable}]
    )
    landing.write(
        "tasks",
        (
            {"task": name, "format": task.format}
            | dict(zip(("scale_min", "scale_max"), task.scale or (), strict=False))
            for name, task in study.tasks.items()
        ),
    )
    expected = study.expect.model_dump(exclude_none=True)
    landing.write("expected", ({"measure": name, "n": n} for name, n in expected.items()))


def _land_judgments(landing: Landing, study: Description) -> Rules:
    key = ["participant_id", "scenario_id", "candidate_id"]
    required = [*key, "value", *(["task"] if len(study.tasks) > 1 else [])]
    if any(task.format == "verdict" for task in study.tasks.values()):
        required.append("is_preferred")
    if not (sheet := _table(landing, "judgments", required)):
        raise refusal("judgments.csv", None, "the file is missing", f"Put it beside {FILE}.")
    if not sheet.named("task"):
        table = landing.tables["judgments"]
        only_task = {"task": literal(next(iter(study.tasks)))}
        landing.add("judgments", replace(table, columns=table.columns | only_task))

    rules = Rules(landing, "judgments").filled(*key).unique(*key, "task")
    rules.one_of("task", list(study.tasks), any_case=False)
    for name, task in study.tasks.items():
        answers = Rules(landing, "judgments", where=f"task = {literal(name)}")
        if task.scale:
            answers.number("value", *task.scale)
        elif task.format == "verdict":
            answers.one_of("value", ("fit", "unfit", "unclear")).flag(
                "is_preferred", may_be_blank=True
            )
        elif task.format in ("choice", "multi_select"):
            answers.flag("value")
        else:
            lowest = 1 if task.format == "ranking" else -_HIGHEST_RANK
            answers.number("value", lowest, _HIGHEST_RANK, whole=True)
    return rules


def _land_participants(landing: Landing, study: Description) -> Sheet | None:
    sheet = _table(landing, "participants", ["participant_id"])
    if not sheet:
        if study.traits:
            cause = "traits are declared, and there is no participants.csv"
            raise refusal(FILE, "key `traits`", cause, "Add the file, or remove the key.")
        return None
    fixed = find_columns(sheet, ["participant_id"], SCHEMAS["participants"][1:])
    traits = find_columns(sheet, list(study.traits), ())
    taken = {*fixed.values(), *traits.values()}
    others = [name for at, name in enumerate(sheet.header) if name and at not in taken]
    attributes = find_columns(sheet, others, ())

    trait_rows, attribute_rows = [], []
    for row in sheet.frame().iter_rows(named=True):
        owner = source_of(sheet, row) | {"participant_id": row[f"c{fixed['participant_id']}"]}
        trait_rows += [
            owner
            | {"trait": name, "value": row[f"c{traits[name]}"], "scale_min": low, "scale_max": high}
            for name, (low, high) in study.traits.items()
            if row[f"c{traits[name]}"]
        ]
        attribute_rows += [
            owner | {"attribute": n, "value": row[f"c{at}"]} for n, at in attributes.items()
        ]
    landing.write("traits", trait_rows)
    landing.write("attributes", attribute_rows)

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
    return sheet
