"""An id for each observation, by which the labels and the mask may be joined."""

import polars as pl

from ...problems import place_of, shown
from ...roles import Roles, are_ids, mostly_in
from ...values import canonical


def borrow_participant(human: Roles, validity: Roles) -> None:
    """Labels that name only the observation get its participant from the mask."""
    if "participant" in human.chosen or human.named("participant")[:1] not in ([], _ids(human)):
        return
    for column in validity.named("participant")[:1]:
        people = validity.sheet.values(column)
        is_there = any(mostly_in(human.sheet.values(i), people) for i in human.free())
        if not is_there and _link(human, validity):
            _carry("participant", validity, column, human)


def fill_key(validity: Roles, human: Roles) -> None:
    """The mask's participant and scenario: its own columns, else those of its observation id."""
    what = {"scenario": "the case manifest's ids", "participant": "the people's ids"}
    for role in what:
        pool = set(human.values(role))
        is_there = any(mostly_in(validity.sheet.values(i), pool) for i in validity.free())
        if role not in validity.chosen and not is_there and _link(human, validity):
            _carry(role, human, human[role], validity)
        validity.fill_among(role, pool, what[role])


def _ids(roles: Roles) -> list[int]:
    return [i for i in roles.named("participant")[:1] if canonical(roles.sheet.header[i]) == "id"]


def _link(human: Roles, validity: Roles) -> bool:
    """Fill the role `observation` of both files, if they share such a column."""
    if all(roles.chosen.get("observation") is not None for roles in (human, validity)):
        return True

    def options(roles: Roles) -> list[int]:
        stated = roles.chosen.get("observation")
        return roles.free() if stated is None else [stated]

    for key in options(validity):
        ids = validity.sheet.values(key)
        if not are_ids(ids):
            continue
        for column in options(human):
            values = human.sheet.values(column)
            # A row number may look the same, but is not repeated for each candidate.
            is_per_response = len(values) >= 2 * values.n_unique() > len(ids)
            if is_per_response and mostly_in(values, ids):
                for roles, at in ((validity, key), (human, column)):
                    if roles.chosen.get("observation") is None:
                        roles.choose("observation", at, "content", "the two files share these ids")
                return True
    return False


def _carry(role: str, source: Roles, column: int, target: Roles) -> None:
    owners = source.sheet.frame().select(id=f"c{source['observation']}", value=f"c{column}")
    owners = owners.unique().drop_nulls()
    rows = target.sheet.frame().select("source_line", "source_row", id=f"c{target['observation']}")
    target.put(role, rows.join(owners.unique("id"), "id", "left", maintain_order="left")["value"])
    shared = owners.filter(pl.col("id").is_duplicated())["id"].implode()
    faults = {
        f"is not in {source.sheet.file}": ~pl.col("id").is_in(owners["id"].implode()),
        f"has more than one {role} in {source.sheet.file}": pl.col("id").is_in(shared),
    }
    for cause, is_fault in faults.items():
        for line, row, id_ in rows.filter(is_fault.fill_null(True)).head(21).iter_rows():
            target.landing.problems.add(
                target.sheet.file,
                place_of(line, row),
                f"observation {shown(id_)} {cause}",
                "Correct the id, or get the file again.",
            )
    target.landing.problems.stop_if_any()
