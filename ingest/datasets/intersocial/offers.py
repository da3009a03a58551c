"""The candidates that each scenario offers, and every name that stands for one."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from typing import Any

from ...landing import source_of
from ...problems import place_of, refusal, shown
from ...readers.json_records import KEY
from ...readers.shapes import parsed
from ...roles import Roles, names_of
from ...values import canonical, tidy
from .files import CARD_ALIASES, FILES

#: One item of a candidate list, by field. A plain id is the field "".
Entry = dict[str, str]


@dataclass
class Offers:
    rows: list[dict[str, Any]]
    #: The behaviour id for a scenario and a name.
    ids: dict[tuple[str, str], str]

    def by_name(self) -> dict[str, set[str]]:
        ids = defaultdict(set)
        for (_, name), behaviour in self.ids.items():
            ids[name].add(behaviour)
        return dict(ids)


def entries(text: str | None) -> list[Entry]:
    value = parsed(text)
    if isinstance(value, str):
        value = (
            re.split(r"[|;,]", value) if re.fullmatch(r"\w+(\s*[|;,]\s*\w+)+", value, re.A) else []
        )
    if isinstance(value, dict):
        value = [{KEY: k} | (v if isinstance(v, dict) else {"name": v}) for k, v in value.items()]
    items = (
        item
        if isinstance(item, dict)
        else dict(enumerate(item))
        if isinstance(item, list)
        else {"": item}
        for item in value or ()
    )
    return [{str(k): text for k, v in item.items() if (text := tidy(v))} for item in items]


def listed_values(*manifests: Roles) -> set[str]:
    """Everything inside any list of the manifests."""
    return {
        value
        for roles in manifests
        for lists in _lists(roles).values()
        for listed in lists
        for entry in listed
        for value in entry.values()
    }


def read_offers(
    cases: Roles, questions: Roles, categories: Roles, human: Roles, ai_values: Set[str]
) -> Offers:
    _fill_candidates(cases, human)
    behaviours = {behaviour: behaviour for behaviour in categories.values("candidate") if behaviour}
    common: dict[str, str] = {}
    if categories.chosen["name"] is not None:
        pairs = zip(categories.values("candidate"), categories.values("name"), strict=True)
        common = {behaviour: name for behaviour, name in pairs if behaviour and name}
    behaviours |= {name: behaviour for behaviour, name in common.items()}

    offered, names = _read_list(cases, cases["candidates"], behaviours, ai_values, note=True)
    for column in _lists(questions):
        if (
            questions.sheet.header[column].count(".") == 0
            or "candidate" in questions.sheet.header[column]
        ):
            for key, found in _read_list(questions, column, behaviours, ai_values)[1].items():
                names[key] += found

    rows = []
    for record, listed in zip(cases.sheet.frame().iter_rows(named=True), offered, strict=True):
        scenario = record[f"c{cases['scenario']}"]
        owner = source_of(cases.sheet, record) | {"scenario_id": scenario}
        if not listed:
            place = place_of(record["source_line"], record["source_row"])
            cases.landing.problems.add(
                cases.sheet.file, place, "it lists no candidates", "Get the file again."
            )
        for position, behaviour in enumerate(listed, 1):
            text = next(iter(names[scenario, behaviour]), common.get(behaviour or ""))
            rows.append(owner | {"candidate_id": behaviour, "position": position, "text": text})
    return Offers(rows, _ids(rows, names, behaviours, _aliases(cases, behaviours)))


def _lists(roles: Roles) -> dict[int, list[list[Entry]]]:
    columns = {i: list(map(entries, roles.sheet.values(i))) for i in range(len(roles.sheet.header))}
    return {i: lists for i, lists in columns.items() if 2 * sum(map(bool, lists)) > len(lists)}


def _fill_candidates(cases: Roles, human: Roles) -> None:
    judged = defaultdict(set)
    for scenario, candidate in zip(
        human.values("scenario"), human.values("candidate"), strict=True
    ):
        judged[scenario].add(candidate)
    lists = _lists(cases)

    def fits(i: int) -> bool:
        agree = (
            len(listed) == len(judged[s]) and judged[s] <= {v for e in listed for v in e.values()}
            for s, listed in zip(cases.values("scenario"), lists.get(i, ()), strict=False)
            if s in judged
        )
        return 2 * sum(agree) > len(judged)

    cases.fill("candidates", fits, "the lists hold what people judged")


def _read_list(
    roles: Roles,
    column: int,
    behaviours: Mapping[str, str],
    ai_values: Set[str],
    note: bool = False,
) -> tuple[list[list[str | None]], dict[tuple[str, str | None], list[str]]]:
    """Each row's behaviour ids, and the names that it gives them, the AI rows' own first."""
    lists = list(map(entries, roles.sheet.values(column)))
    for other, beside in _lists(roles).items():
        if other != column and list(map(len, beside)) == list(map(len, lists)):
            for listed, extra in zip(lists, beside, strict=True):
                for entry, more in zip(listed, extra, strict=True):
                    # A list of plain values beside the ids: its items name them, in order.
                    if list(more) == [""] and more[""] not in behaviours.values():
                        entry[roles.sheet.header[other]] = more[""]
    flat = [entry for listed in lists for entry in listed]
    fields = list(dict.fromkeys(field for entry in flat for field in entry)) or [""]

    def share(field: str, pool: Iterable[str]) -> float:
        known = set(pool)
        return sum(entry.get(field) in known for entry in flat) / max(len(flat), 1)

    def likely(field: str, role: str) -> int:
        """Higher for a likelier name, and 0 for none."""
        names = names_of(role)
        return len(names) - names.index(canonical(field)) if canonical(field) in names else 0

    id_field = max(
        fields,
        key=lambda f: (
            share(f, behaviours.values()) > 0.5,
            share(f, behaviours) > 0.5,
            likely(f, "candidate"),
        ),
    )
    in_ai = {f: share(f, ai_values - set(behaviours.values())) > 0.5 for f in fields}
    name_fields = [f for f in fields if in_ai[f] or (f != id_field and likely(f, "name"))]
    name_fields.sort(key=lambda f: (not in_ai[f], -likely(f, "name")))
    if note:
        for role, field in zip(
            ("candidates: id", "candidates: name"), (id_field, *name_fields), strict=False
        ):
            because = "the other files use these values"
            roles.landing.note_mapping(
                roles.sheet.file, role, field or "(the item)", "content", because
            )

    offered = []
    names: dict[tuple[str, str | None], list[str]] = defaultdict(list)
    for scenario, listed in zip(roles.values("scenario"), lists, strict=True):
        ids = [behaviours.get(entry.get(id_field, ""), entry.get(id_field)) for entry in listed]
        offered.append(ids)
        for behaviour, entry in zip(ids, listed, strict=True):
            names[scenario, behaviour] += [entry[f] for f in name_fields if f in entry]
    return offered, names


def _aliases(cases: Roles, behaviours: Mapping[str, str]) -> dict[str, str]:
    stated = cases.columns.aliases
    for name, behaviour in stated.items():
        if behaviour not in behaviours:
            cause = f"{shown(behaviour)} is not a behaviour of {FILES['categories']}"
            fix = f"Allowed: {', '.join(sorted(set(behaviours.values())))}."
            raise refusal(cases.columns.file, f"aliases.{name}", cause, fix)
    return CARD_ALIASES | {name: behaviours[behaviour] for name, behaviour in stated.items()}


def _ids(
    rows: list[dict[str, Any]],
    names: Mapping[tuple[str, str | None], list[str]],
    behaviours: Mapping[str, str],
    aliases: Mapping[str, str],
) -> dict[tuple[str, str], str]:
    anywhere: dict[str | None, set[str]] = defaultdict(set)
    for (_, behaviour), found in names.items():
        anywhere[behaviour].update(found)
    for name, known in behaviours.items():
        anywhere[known].add(name)
    # A later layer overrides an earlier one. A name that two candidates share maps to neither.
    layers: list[dict[tuple[str, str], set[str]]] = [defaultdict(set) for _ in range(3)]
    for row in rows:
        scenario, offered = row["scenario_id"], row["candidate_id"]
        stated = [name for name, target in aliases.items() if target == offered]
        for layer, spellings in zip(
            layers, (anywhere[offered], names[scenario, offered], [offered, *stated]), strict=True
        ):
            for name in spellings:
                layer[scenario, name].add(offered)
    merged = layers[0] | layers[1] | layers[2]
    return {key: next(iter(ids)) for key, ids in merged.items() if len(ids) == 1}
