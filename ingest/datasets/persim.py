"""PerSim SFT: one JSON record per participant, with their answers nested in it."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from .. import published
from ..columns_file import ColumnsFile
from ..landing import Landing
from ..problems import shown
from ..readers.json_records import MEND_RECORD
from ..readers.shapes import as_mapping, parsed, plain
from ..roles import Roles, is_word, names_of
from ..rules import Rules
from ..values import as_passed, as_text, canonical, tidy
from ..wording_fields import note_unread_columns

SCHEMAS = {
    "people": ("participant_id", "attention_check_passed", "has_passed boolean"),
    "demographics": ("participant_id", "item", "value"),
    "bfi": ("participant_id", "item", "value"),
    "traits": ("participant_id", "trait", "value", "scale_min double", "scale_max double"),
    "entries": ("participant_id", "object", "task", "place integer", "entry", "source_value"),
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
_LISTS = {"rooms": "rooms_ranked", "cooccurrence": "cooc_ranked"}
_ROLES = ("participant", "demographics", "bfi10", "big5", "placement", "attention_check")


class _Misshapen(Exception):
    pass


def land(landing: Landing) -> None:
    columns = ColumnsFile(landing, {"records": _ROLES})
    roles = Roles(landing, columns, "records", FILE)
    roles.fill("demographics", optional=True)
    roles.fill_all(*_ROLES)
    columns.stop_if_open()
    note_unread_columns(roles)

    unnest = {
        "demographics": ("demographics", _demographics),
        "bfi": ("bfi10", _bfi),
        "traits": ("big5", _traits),
        "placements": ("placement", _placements),
        "people": ("attention_check", _attention),
    }
    tables: dict[str, list[dict[str, Any]]] = defaultdict(list)
    for fields, source, place in roles.records():
        owner = source | {"participant_id": fields["participant"]}
        for table, (role, rows_of) in unnest.items():
            try:
                tables[table] += [owner | row for row in rows_of(parsed(fields[role]))]
            except _Misshapen as fault:
                landing.problems.add(FILE, place, str(fault), MEND_RECORD)
    tables["entries"] = [entry for row in tables["placements"] for entry in _entries(row)]
    for table in SCHEMAS:
        landing.write(table, tables[table])
    _note_blanks(landing, tables)

    Rules(landing, "people").filled("participant_id").unique("participant_id")
    bfi_scale = published.value_range("persim", "bfi_answers", "bfi_answer")
    Rules(landing, "bfi").number("value", *bfi_scale, whole=True, label="'BFI-10 answer ' || item")
    Rules(landing, "traits").number("value", "scale_min", "scale_max", label="trait")
    placements = Rules(landing, "placements").filled("object")
    scale = published.scale("persim", "rigidity")
    placements.number("rigidity", *scale, whole=True, label="object || ': rigidity'")
    if not landing.problems.found:
        placements.unique("participant_id", "object")
        Rules(landing, "demographics").filled("item").unique("participant_id", "item")


def _note_blanks(landing: Landing, tables: dict[str, list[dict[str, Any]]]) -> None:
    lists = [json.loads(row[task]) for row in tables["placements"] for task in _LISTS]
    items = sum(len(ranked) for ranked in lists if isinstance(ranked, list))
    counts = {
        "blank attention flag(s) are unknown, and those people's answers count": sum(
            row["has_passed"] is None for row in tables["people"]
        ),
        "null list(s) are empty responses": sum(not isinstance(r, list) for r in lists),
        "blank list item(s) have no judgment and no rank": items - len(tables["entries"]),
    }
    landing.notes += [f"{FILE}: {n:,} {what}." for what, n in counts.items() if n]


def _attention(value: Any) -> list[dict[str, Any]]:
    text = tidy(plain(value))
    has_passed = as_passed(text)
    if has_passed is None and text and not is_word("nothing", text):
        raise _Misshapen(
            f"attention_check_passed {shown(text)} is not true, false, passed or failed"
        )
    return [{"attention_check_passed": text, "has_passed": has_passed}]


def _entries(placement: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """A placement's items. A blank is not an item, so the next one takes its place."""
    for task in _LISTS:
        named = [item for item in json.loads(placement[task]) or () if tidy(item)]
        for place, item in enumerate(named, 1):
            yield placement | {
                "task": task,
                "place": place,
                "entry": tidy(item),
                "source_value": item,
            }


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
    low, high = published.value_range("persim", "traits", "big_five")
    return [
        {
            "trait": trait,
            "value": tidy(plain(_field(scores, names_of(trait), f"big5_vector: {trait}"))),
            "scale_min": low,
            "scale_max": high,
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
        for task, key in _LISTS.items():
            ranked = _field(answers, [canonical(key)], f"{name}: {key}")
            is_list = isinstance(ranked, list) and all(isinstance(x, str | None) for x in ranked)
            if not is_list and tidy(ranked):
                raise _Misshapen(f"{name}: {key} is {shown(as_text(ranked))}, not a list of names")
            row[task] = json.dumps(ranked, ensure_ascii=False)
        rows.append(row)
    return rows
