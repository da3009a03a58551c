"""What `dataset.yml` says of conditions and options, which must exist in the study's answers."""

from ...landing import Landing
from ...problems import shown
from ...survey.schema import key_refusal
from ...survey.words import Words, nearest
from .description import Description


def land_conditions(landing: Landing, study: Description) -> None:
    if not study.conditions:
        return
    levels = _values_by(landing, "factors", "factor", "value")
    rows = []
    for given, texts in study.conditions.items():
        factor = _found(given, list(levels), "factor", "conditions")
        for level, text in texts.items():
            level = _found(level, levels[factor], "level", f"conditions.{given}")
            rows.append({"factor": factor, "level": level, "text": text})
    landing.write("conditions", {(row["factor"], row["level"]): row for row in rows}.values())


def land_option_constructs(landing: Landing, study: Description) -> None:
    if not any(task.option_constructs for task in study.tasks.values()):
        return
    options = _values_by(landing, "judgments", "task", "candidate_id")
    rows = {}
    for name, task in study.tasks.items():
        for given, construct in task.option_constructs.items():
            key = f"tasks.{name}.option_constructs"
            option = _found(given, options.get(name, []), "option", key)
            rows[name, option] = {"task": name, "candidate_id": option, "construct": construct}
    landing.write("option_constructs", rows.values())


def _values_by(landing: Landing, table: str, group: str, column: str) -> dict[str, list[str]]:
    query = f"select {group}, list(distinct {column}) from {table} group by 1 order by 1"
    return {key: sorted(values) for key, values in landing.query(query)}


def _found(given: str, known: list[str], kind: str, key: str) -> str:
    if found := Words({name: name for name in known}).get(given):
        return found
    fix = nearest(given, known) if known else "Remove it."
    raise key_refusal(key, f"no answer has the {kind} {shown(given)}", fix)
