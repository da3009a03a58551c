"""RobotEQ3.0: scenarios with images, participants' profiles, and their selected actions."""

import re
from typing import Any

from ...columns_file import ColumnsFile
from ...landing import Landing
from ...problems import shown
from ...readers.json_records import MEND_RECORD
from ...readers.shapes import as_mapping, parsed, plain
from ...roles import Roles, are_ids, mostly_in
from ...rules import Rules, blank_missing
from ...values import as_text, tidy
from ...wording_fields import note_unread_columns
from .pictures import land_images
from .profiles import PROFILES, SCALES, fill_traits, land_profiles, unfold

SCHEMAS = {
    "scenarios": ("scenario_id", "question", "image_path"),
    "actions": ("scenario_id", "action", "text"),
    "profiles": ("participant_id",),
    "traits": ("participant_id", "trait", "value", "scale_min double", "scale_max double"),
    "annotations": ("participant_id", "scenario_id", "selected_actions"),
    "selections": ("participant_id", "scenario_id", "action"),
    "images": (
        "scenario_id",
        "path",
        "sha256",
        "bytes bigint",
        "width integer",
        "height integer",
        "format",
        "thumbnail blob",
    ),
}
SCENARIOS = "scenarios/scenarios.json"
ANNOTATIONS = "annotations/preference_annotations.json"
_SECTIONS = {
    "scenarios": ("scenario", "question", "actions", "image"),
    "profiles": ("participant", *SCALES),
    "annotations": ("participant", "scenario", "selected_actions"),
}
_LETTERS = tuple("ABCDEF")


def land(landing: Landing) -> None:
    landing.require(SCENARIOS, PROFILES, ANNOTATIONS)
    columns = ColumnsFile(landing, _SECTIONS)
    scenarios = Roles(landing, columns, "scenarios", SCENARIOS)
    scenarios.fill_all("question", "actions", "image")
    annotations = Roles(landing, columns, "annotations", ANNOTATIONS)
    profiles = Roles(landing, columns, "profiles", PROFILES, flatten=True, reshape=unfold)
    annotations.fill_among("participant", _ids(profiles), "the profiles' ids")
    annotations.fill_among("scenario", _ids(scenarios), "the scenarios' ids")
    annotations.fill("selected_actions")
    columns.stop_if_open()
    for roles, role in ((scenarios, "scenario"), (profiles, "participant")):
        _fill_key(roles, role, annotations)
    fill_traits(profiles)
    columns.stop_if_open()

    for roles in (scenarios, profiles, annotations):
        note_unread_columns(roles)
    _land_scenarios(landing, scenarios)
    land_profiles(landing, profiles)
    _land_annotations(landing, annotations)
    landing.problems.stop_if_any()
    land_images(landing)


def _ids(roles: Roles) -> set[str]:
    """The values of the columns that could be a file's key."""
    columns = map(roles.sheet.values, range(len(roles.sheet.header)))
    return {v for values in columns if are_ids(values) for v in values if v}


def _fill_key(roles: Roles, role: str, annotations: Roles) -> None:
    used = annotations.values(role)
    because = "the values are the annotations' ids"
    roles.fill(role, lambda i: mostly_in(used, roles.sheet.values(i)), because)


def _land_scenarios(landing: Landing, roles: Roles) -> None:
    roles.expose(
        "scenarios", {"scenario_id": "scenario", "question": "question", "image_path": "image"}
    )
    rows = []
    for record, source, place in roles.records():
        given = parsed(record["actions"])
        actions = _actions(given)
        if sorted(action for action, _ in actions) != list(_LETTERS):
            cause = f"actions {shown(as_text(given))} are not A to F, once each"
            landing.problems.add(SCENARIOS, place, cause, MEND_RECORD)
        owner = source | {"scenario_id": record["scenario"]}
        rows += [owner | {"action": action, "text": tidy(text)} for action, text in actions]
    landing.write("actions", rows)
    blank_missing(landing, "scenarios", "question")
    Rules(landing, "scenarios").filled("scenario_id", "question", "image_path").unique(
        "scenario_id"
    )
    Rules(landing, "actions").filled("text")


def _actions(given: Any) -> list[tuple[str, Any]]:
    if isinstance(given, list) and all(isinstance(item, str) for item in given):
        lettered = (re.fullmatch(r"\s*([A-Z])[.:)]\s*(.*)", item, re.DOTALL) for item in given)
        return [(found[1], found[2]) for found in lettered if found]
    return [((tidy(k) or "").upper(), plain(v)) for k, v in (as_mapping(given) or {}).items()]


def _land_annotations(landing: Landing, roles: Roles) -> None:
    key = {"participant_id": "participant", "scenario_id": "scenario"}
    roles.expose("annotations", key | {"selected_actions": "selected_actions"})
    rows = []
    for record, source, place in roles.records():
        given = record["selected_actions"]
        if isinstance(selected := parsed(given), list):
            owner = source | {column: record[role] for column, role in key.items()}
            rows += [owner | {"action": (tidy(action) or "").upper()} for action in selected]
        else:
            landing.problems.add(
                ANNOTATIONS, place, f"selected_actions {shown(given)} is not a list", MEND_RECORD
            )
    landing.write("selections", rows)
    annotations = Rules(landing, "annotations").filled(*key).unique(*key)
    annotations.refers("profiles", PROFILES, "participant_id").refers(
        "scenarios", SCENARIOS, "scenario_id"
    )
    Rules(landing, "selections").one_of("action", _LETTERS).unique("source_row", "action")
