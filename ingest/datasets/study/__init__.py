"""A lab's own study: `dataset.yml`, a long table of judgments, and three optional tables."""

from ...landing import Landing
from ...rules import Rules
from .description import FILE, Description, read_description
from .judgments import check_judgments, land_judgments
from .participants import check_participants, land_participants
from .tables import land_candidates, land_scenarios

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
    "participants": (
        "participant_id",
        "participant_kind",
        "model",
        "persona",
        "passed_attention_check boolean",
        "exclusion_reason",
    ),
    "traits": ("participant_id", "trait", "value", "scale_min double", "scale_max double"),
    "attributes": ("participant_id", "attribute", "value"),
    "scenarios": ("scenario_id", "text", "fold", "scenario_group", "split"),
    "candidates": ("scenario_id", "candidate_id", "task", "text", "category"),
}


def land(landing: Landing) -> None:
    study = read_description(landing.path(FILE))
    landing.dataset, landing.encoding = study.id, study.encoding
    landing.is_synthetic |= study.synthetic
    _land_description(landing, study)
    land_judgments(landing, study)
    people = land_participants(landing, study)
    scenarios, offered = land_scenarios(landing), land_candidates(landing)

    check_judgments(landing, study)
    judgments = Rules(landing, "judgments")
    if people:
        check_participants(landing)
        judgments.refers("participants", people.file, "participant_id")
    if scenarios:
        Rules(landing, "scenarios").filled("scenario_id").unique("scenario_id")
        judgments.refers("scenarios", scenarios.file, "scenario_id")
    if offered:
        key = ["scenario_id", "candidate_id"]
        candidates = Rules(landing, "candidates").filled(*key).unique(*key, "task")
        if scenarios:
            candidates.refers("scenarios", scenarios.file, "scenario_id")
        if offered.named("task"):
            candidates.one_of("task", list(study.tasks), any_case=False)
            key.append("task")
        judgments.refers("candidates", offered.file, *key)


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
