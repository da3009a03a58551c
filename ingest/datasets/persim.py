"""PerSim SFT: one JSON record per participant, with their answers nested in it."""

import json
import re
from collections import defaultdict
from typing import Any

from ..columns_file import ColumnsFile
from ..landing import Landing, source_of
from ..problems import place_of, shown
from ..readers.json_records import MEND_RECORD
from ..readers.shapes import as_mapping, parsed, plain
from ..roles import Roles, names_of
from ..rules import Rules
from ..values import as_text, canonical, tidy

SCHEMAS = {
    "people": ("participant_id", "attention_check_passed"),
    "demographics": ("participant_id", "item", "value"),
    "bfi": ("participant_id", "item", "value"),
    "traits": ("participant_id", "trait", "value"),
    # The three answers are JSON, as given.
    "placements": (
        "participant_id",
        "object",
        "position integer",
        "rooms",
        "cooccurrence",
        "rigidity_json",
        "rigidity",
    ),
}
FILE = "persim_sft_source_raw.jsonl"
BIG_FIVE = ("openness", "conscientiousness", "extraversion", "agreeableness", "neuroticism")
_ROLES = ("participant", "demographics", "bfi10", "big5", "placement", "attention_check")


class _Misshapen(Exception):
    pass


def land(landing: Landing) -> None:
    columns = ColumnsFile(landing, {"records": _ROLES})
    roles = Roles.of(landing, columns, "records", FILE)
    roles.fill("demographics", optional=True)
    roles.fill_all(*_ROLES)
    columns.stop_if_open()
    roles.expose(
        "people", {"participant_id": "participant", "attention_check_passed": "attention_check"}
    )

    unnest = {
        "demographics": ("demographics", _demographics),
        "bfi": ("bfi10", _bfi),
        "traits": ("big5", _traits),
        "placements": ("placement", _placements),
    }
    tables: dict[str, list[dict[str, Any]]] = defaultdict(list)
    for record in roles.sheet.frame().iter_rows(named=True):
        fields = {role: record.get(f"c{at}") for role, at in roles.chosen.items()}
        owner = source_of(roles.sheet, record) | {"participant_id": fields["participant"]}
        for table, (role, rows_of) in unnest.items():
            try:
                tables[table] += [owner | row for row in rows_of(parsed(fields[role]))]
            except _Misshapen as fault:
                place = place_of(record["source_line"], record["source_row"])
                landing.problems.add(FILE, place, str(fault), MEND_RECORD)
    for table in unnest:
        landing.write(table, tables[table])

    Rules(landing, "people").filled("participant_id").unique("participant_id").flag(
        "attention_check_passed"
    )
    Rules(landing, "bfi").number("value", 1, 5, whole=True, label="'BFI-10 answer ' || item")
    Rules(landing, "traits").number("value", 0, 1, label="trait")
    placements = Rules(landing, "placements").filled("object")
    placements.number("rigidity", 1, 5, whole=True, label="object || ': rigidity'")
    if not landing.problems.found:
        placements.unique("participant_id", "object")
        Rules(landing, "demographics").filled("item").unique("participant_id", "item")


def _mapping(value: Any, what: str) -> dict[str, Any]:
    if (mapping := as_mapping(value)) is None:
        raise _Misshapen(f"{what} is {shown(as_text(value))}, not an object")
    return mapping


def _field(mapping: dict[str, Any], names: list[str], what: str) -> Any:
    found = [value for key, value in mapping.items() if canonical(key) in names]
    if len(found) != 1:
        raise _Misshapen(f"{what} is {'given twice' if found else 'missing'}")
    return found[0]


def _demographics(value: Any) -> list[dict[str, Any]]:
    items = _mapping(value or {}, "demographics").items()
    return [{"item": tidy(item), "value": tidy(plain(answer))} for item, answer in items]


def _bfi(value: Any) -> list[dict[str, Any]]:
    if isinstance(value, list) and as_mapping(value) is None:
        value = {str(item): answer for item, answer in enumerate(value, 1)}
    answers = _mapping(value, "bfi10_responses")
    # `q3`, `bfi10_3` and `3` are all item 3. Keys that give no order stay as they are.
    numbers = [int(found[-1]) for key in answers if (found := re.findall(r"[0-9]{1,4}", key))]
    items = list(answers)
    if len(set(numbers)) == len(answers):
        items = [str(number + (0 in numbers)) for number in numbers]
    return [
        {"item": i, "value": tidy(plain(v))} for i, v in zip(items, answers.values(), strict=True)
    ]


def _traits(value: Any) -> list[dict[str, Any]]:
    scores = _mapping(value, "big5_vector")
    return [
        {
            "trait": trait,
            "value": tidy(plain(_field(scores, names_of(trait), f"big5_vector: {trait}"))),
        }
        for trait in BIG_FIVE
    ]


def _placements(value: Any) -> list[dict[str, Any]]:
    rows = []
    for position, (name, answers) in enumerate(_mapping(value, "placement").items(), 1):
        answers = _mapping(answers, f"placement of {name}")
        rigidity = _field(answers, ["rigidity"], f"{name}: rigidity")
        row = {"object": tidy(name), "position": position, "rigidity": tidy(rigidity)}
        row["rigidity_json"] = json.dumps(rigidity, ensure_ascii=False)
        for task, key in (("rooms", "rooms_ranked"), ("cooccurrence", "cooc_ranked")):
            ranked = _field(answers, [canonical(key)], f"{name}: {key}")
            if not isinstance(ranked, list) or not all(
                isinstance(x, str) and tidy(x) for x in ranked
            ):
                raise _Misshapen(f"{name}: {key} is {shown(as_text(ranked))}, not a list of names")
            row[task] = as_text(ranked)
        rows.append(row)
    return rows
