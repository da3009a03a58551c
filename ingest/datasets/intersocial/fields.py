"""Which fields of a listed candidate are its id, its names and its wording."""

from collections.abc import Mapping, Sequence, Set
from typing import NamedTuple

import polars as pl

from ...columns_file import OPEN
from ...problems import refusal, shown
from ...roles import Roles, mostly_in, names_of
from ...values import canonical
from ...wording_fields import is_chinese, is_metadata, is_prose, note_unread


class Fields(NamedTuple):
    id: str
    #: What AI rows may call it, the likeliest first.
    names: list[str]
    #: What people read, where that is more than the name.
    text: str | None


def read_fields(
    roles: Roles,
    entries: Sequence[Mapping[str, str]],
    behaviours: Mapping[str, str],
    ai_values: Set[str],
    is_main: bool,
) -> Fields:
    """Only the main list, the case manifest's, is stated in `columns.yml` or asked about."""
    listed = list(dict.fromkeys(field for entry in entries for field in entry)) or [""]
    values = pl.DataFrame(
        {f: [e.get(f) for e in entries] for f in listed}, dict.fromkeys(listed, pl.String)
    )
    stated = _stated(roles, listed) if is_main else {}
    id_field = stated.get("id") or max(
        listed,
        key=lambda f: (
            mostly_in(values[f], behaviours.values()),
            mostly_in(values[f], behaviours),
            _rank(f, "candidate"),
        ),
    )
    in_ai = [f for f in listed if mostly_in(values[f], ai_values - set(behaviours.values()))]
    names = [f for f in listed if f in in_ai or (f != id_field and _rank(f, "name"))]
    names.sort(key=lambda f: (f not in in_ai, -_rank(f, "name")))
    if name := stated.get("name"):
        names = [name]
    others = [f for f in listed if f != id_field and f not in names[:1]]
    text = stated.get("text")
    if "text" not in stated:
        # The question manifest also holds designers' notes, which must not pass for wording.
        among = others if is_main else list(filter(_is_called_text, others))
        text = _wording(roles, values, id_field, among, names, may_ask=is_main)
    if is_main:
        chosen = {"id": id_field or "(the item)", "name": next(iter(names), None), "text": text}
        _note(roles, chosen, stated)
        unread = [f for f in others if f != text and f not in in_ai and is_prose(values[f])]
        note_unread(roles, [f"{field} of a candidate" for field in unread])
    elif text:
        _note(roles, {"text": text}, stated)
    return Fields(id_field, names, text)


def _wording(
    roles: Roles,
    values: pl.DataFrame,
    id_field: str,
    fields: list[str],
    names: list[str],
    may_ask: bool,
) -> str | None:
    def varies(field: str) -> bool:
        """Whether one behaviour is worded differently in different scenarios."""
        pairs = pl.DataFrame({"id": values[id_field], "text": values[field]}).drop_nulls()
        return pairs.n_unique() > pairs["id"].n_unique()

    # The card promises the original Chinese, so what has none is a translation, unless it is
    # the only field that is called the text.
    chinese = [field for field in fields if is_chinese(values[field])]
    if chinese or any(is_chinese(values[name]) for name in names):
        is_worded = any(_rank(field, "wording") for field in chinese)
        fields = [f for f in fields if f in chinese or (_is_called_text(f) and not is_worded)]
    own = [f for f in fields if varies(f) and not is_metadata(f)]
    own = [f for f in own if is_prose(values[f]) or _rank(f, "wording")]
    if len(own) == 1 and _rank(own[0], "wording"):
        return own[0]
    if own and may_ask:
        cause = f"a candidate's `text` could be its field {' or '.join(map(shown, own))}"
        roles.columns.propose("candidates", "text", OPEN)
        roles.columns.ask(roles.sheet, None, cause)
        roles.columns.hint("Leave `text` under `candidates` blank to show only the name.")
    return None if own else next(filter(_is_called_text, fields), None)


def _is_called_text(field: str) -> bool:
    return bool(_rank(field, "wording")) and "text" in canonical(field)


def _rank(field: str, role: str) -> int:
    """Higher for a likelier name, and 0 for none."""
    names = names_of(role)
    return len(names) - names.index(canonical(field)) if canonical(field) in names else 0


def _stated(roles: Roles, listed: list[str]) -> dict[str, str | None]:
    stated = roles.columns.stated("candidates")
    for role, field in stated.items():
        if field is not None and field not in listed:
            cause = f"the candidates in {roles.sheet.file} have no field {shown(field)}"
            fix = f"Their fields are {', '.join(map(shown, listed[:40]))}."
            raise refusal(roles.columns.file, f"candidates.{role}", cause, fix)
    return stated


def _note(roles: Roles, chosen: Mapping[str, str | None], stated: Mapping[str, str | None]) -> None:
    for role, field in chosen.items():
        how = ("content", "the other files use these values")
        how = ("name", "a likely name") if role == "text" else how
        how = ("columns.yml", "stated there") if role in stated else how
        if field:
            roles.landing.note_mapping(roles.sheet.file, f"candidates: {role}", field, *how)
