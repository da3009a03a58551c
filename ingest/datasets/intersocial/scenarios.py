"""The scenarios' own columns in the two manifests, and the behaviours' categories."""

from collections.abc import Set

import polars as pl

from ...roles import Roles, share_in
from ...values import canonical
from .files import CATEGORIES, FOLDS, GROUPS, PROSE


def fill_cases(cases: Roles, judged: Set[str]) -> None:
    def is_id(i: int) -> bool:
        values = cases.sheet.values(i)
        return values.n_unique() > 0.9 * len(values) and share_in(values, judged) > 0.5

    def is_text(i: int) -> bool:
        values = cases.sheet.values(i)
        is_prose = values.str.contains(r"^[^\[{]") & values.str.contains(PROSE)
        return bool(is_prose.sum() > 0.9 * len(values)) and values.n_unique() > 0.5 * len(values)

    cases.fill_from_card(scenario="case_id")
    cases.fill("scenario", is_id, "the values are the judgments' scenario ids")
    cases.fill("text", is_text, "each scenario has its own prose")


def fill_questions(questions: Roles, cases: Roles) -> None:
    sheet = questions.sheet

    def is_fold(i: int) -> bool:
        return "export" not in canonical(sheet.header[i]) and sheet.values(i).n_unique() == FOLDS

    questions.fill_from_card(fold="fold")
    questions.fill_among("scenario", set(cases.values("scenario")), "the case manifest's ids")
    if "fold" not in questions.chosen and not questions.named("fold"):
        # `export_fold` has five values too, and under another name nothing tells the two apart.
        if any("export" in canonical(name) for name in sheet.header):
            questions.fill(
                "fold", is_fold, f"there are {FOLDS} values, apart from the export's fold"
            )
        else:
            questions.ask("fold", [i for i in questions.free() if is_fold(i)])
    questions.fill("fold")

    def could_group(i: int) -> bool:
        groups = sheet.values(i).n_unique()
        pairs = pl.DataFrame([sheet.values(i), questions.values("fold")]).n_unique()
        return groups == pairs > FOLDS or 2 * groups > GROUPS

    # A wrong guess would fail a genuine copy on the published count, so a name is not enough.
    exact = [i for i in questions.free() if sheet.values(i).n_unique() == GROUPS]
    named = [i for i in questions.named("group") if could_group(i)]
    options = [i for i in named if i in exact] or named or exact
    because = f"there are {GROUPS} values"
    questions.fill("group", lambda i: i in options, because, optional=True, trust_name=False)


def fill_categories(categories: Roles, used: Set[str]) -> None:
    sheet = categories.sheet

    def is_id(i: int) -> bool:
        values = sheet.values(i)
        is_ascii = values.str.contains(r"^[ -~]+$").all()
        return is_ascii and values.n_unique() > 0.9 * len(values) and share_in(values, used) > 0.5

    categories.fill("candidate", is_id, "the values are behaviour ids")
    seven = [i for i in categories.free() if sheet.values(i).n_unique() == CATEGORIES]
    named = categories.named("category")
    options = [i for i in named if i in seven] or named or seven
    categories.fill(
        "category", lambda i: i in options, f"there are {CATEGORIES} values", optional=True
    )
    because = "the values are names that the other files use"
    categories.fill("name", lambda i: share_in(sheet.values(i), used) > 0.5, because, optional=True)
