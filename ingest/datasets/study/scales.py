"""Rating tasks whose candidates are the items of one scale."""

from typing import Any

from ...landing import Landing
from ...problems import shown
from ...survey.instruments import reversed_in_instrument
from ...survey.schema import Task, key_refusal
from ...survey.words import Words
from .description import Description


def land_scales(landing: Landing, study: Description) -> dict[str, dict[str, Any]]:
    """Land `reversed_items`, and give what the table `tasks` says of each scale."""
    scales = {name: task for name, task in study.tasks.items() if task.score}
    if not scales:
        return {}
    offered = """
        select task, candidate_id from judgments union select task, candidate_id from candidates"""
    found = dict(landing.query(f"select task, list(candidate_id) from ({offered}) group by task"))
    items = {name: sorted(filter(None, found.get(name, ()))) for name in scales}
    landing.write(
        "reversed_items",
        (
            {"task": name, "candidate_id": item}
            for name, task in scales.items()
            for item in _reversed(name, task, items[name])
        ),
    )
    return {name: _about(task, len(items[name])) for name, task in scales.items()}


def _reversed(name: str, task: Task, items: list[str]) -> list[str]:
    if task.instrument and "reverse" not in task.model_fields_set:
        try:
            return reversed_in_instrument(task.instrument, items)
        except ValueError as error:
            fix = "List the reversed items under `reverse`, or write `reverse: []`."
            raise key_refusal(f"tasks.{name}.instrument", str(error), fix) from None
    known, found = Words({item: item for item in items}), []
    for given in task.reverse:
        item, key = known.get(given), f"tasks.{name}.reverse"
        if not item:
            fix = f"Its items are {', '.join(shown(item, 40) for item in items[:40]) or 'none'}."
            raise key_refusal(key, f"{shown(given)} is not an item of the scale", fix)
        if item in found:
            raise key_refusal(key, f"{shown(given)} is there twice", "List each item once.")
        found.append(item)
    return found


def _about(task: Task, n_items: int) -> dict[str, Any]:
    low, high = task.scale or (0.0, 0.0)
    kind = task.score
    if isinstance(task.score, list):
        kind, (low, high) = "range", task.score
    elif task.score == "sum":
        low, high = low * n_items, high * n_items
    return {"score_kind": kind, "score_min": low, "score_max": high, "n_items": n_items}
