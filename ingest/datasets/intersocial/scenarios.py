"""The scenarios' own columns in the two manifests, and the behaviours' categories."""

from collections.abc import Set

import polars as pl

from ... import published
from ...roles import Roles, are_ids, mostly_in
from ...values import canonical

_FOLDS, _GROUPS = (published.count("intersocial", "scenarios", c) for c in ("folds", "groups"))
_CATEGORIES = published.count("intersocial", "candidates", "categories")


def fill_cases(cases: Roles, judged: Set[str]) -> None:
    def is_id(i: int) -> bool:
        values = cases.sheet.values(i)
        return are_ids(values) and mostly_in(values, judged)

    cases.fill_from_card(scenario="case_id")
    cases.fill("scenario", is_id, "the values are the judgments' scenario ids")


def fill_questions(questions: Roles, cases: Roles) -> None:
    sheet = questions.sheet

    def is_fold(i: int) -> bool:
        return "export" not in canonical(sheet.header[i]) and sheet.values(i).n_unique() == _FOLDS

    questions.fill_from_card(fold="fold")
    questions.fill_among("scenario", set(cases.values("scenario")), "the case manifest's ids")
    if "fold" not in questions.chosen and not questions.named("fold"):
        # `export_fold` has five values too, and under another name nothing tells the two apart.
        if any("export" in canonical(name) for name in sheet.header):
            questions.fill(
                "fold", is_fold, f"there are {_FOLDS} values, apart from the export's fold"
            )
            if questions.chosen["fold"] is not None:
                questions.note_chosen_by("folds", "fold")
        else:
            questions.ask("fold", [i for i in questions.free() if is_fold(i)])
    questions.fill("fold")
    _fill_group(questions, cases)


def _fill_group(questions: Roles, cases: Roles) -> None:
    """The groups may be in either manifest."""
    folds = dict(zip(questions.values("scenario"), questions.values("fold"), strict=True))

    def options(roles: Roles) -> tuple[list[int], list[int]]:
        """The columns with a likely name, and those with the card's number of groups."""
        fold = pl.Series([folds.get(s) for s in roles.values("scenario")], dtype=pl.String)
        size = {i: roles.sheet.values(i).n_unique() for i in roles.free()}
        nested = [
            i for i in size if pl.DataFrame([roles.sheet.values(i), fold]).n_unique() == size[i]
        ]
        # A wrong guess would fail a genuine copy on the published count, so a name is not enough.
        named = [
            i for i in roles.named("group") if size[i] > (_FOLDS if i in nested else _GROUPS / 2)
        ]
        exact = [i for i in size if size[i] == _GROUPS < roles.sheet.rows]
        return named, [i for i in exact if i in nested] or exact

    found = {roles: options(roles) for roles in (questions, cases)}
    roles = max(found, key=lambda r: ("group" in r.chosen, *map(bool, reversed(found[r]))))
    _fill_counted(roles, "group", *found[roles], "groups")
    if roles is cases and cases.chosen["group"] is not None:
        groups = dict(zip(cases.values("scenario"), cases.values("group"), strict=True))
        listed = [groups.get(scenario) for scenario in questions.values("scenario")]
        questions.put("group", pl.Series(listed, dtype=pl.String))


def _fill_counted(roles: Roles, role: str, named: list[int], exact: list[int], check: str) -> None:
    """Fill an optional role whose number of values is on the card, which outranks a name."""
    if role in roles.chosen:
        return
    options = roles.distinct([i for i in named if i in exact] or exact or named, relabelled=True)
    is_by_count = bool(exact) and options != roles.distinct(named, relabelled=True)
    method, evidence = "name", "a likely name"
    if is_by_count:
        method, evidence = "content", f"it has the card's number of {check}"
    if roles.pick(role, options, method, evidence, optional=True) is not None and is_by_count:
        roles.note_chosen_by(check, role)


def fill_categories(categories: Roles, used: Set[str]) -> None:
    sheet = categories.sheet

    def is_id(i: int) -> bool:
        values = sheet.values(i)
        is_ascii = values.str.contains(r"^[ -~]+$").all()
        return is_ascii and are_ids(values) and mostly_in(values, used)

    categories.fill("candidate", is_id, "the values are behaviour ids")
    exact = [i for i in categories.free() if sheet.values(i).n_unique() == _CATEGORIES]
    _fill_counted(categories, "category", categories.named("category"), exact, "categories")
    because = "the values are names that the other files use"
    categories.fill("name", lambda i: mostly_in(sheet.values(i), used), because, optional=True)
