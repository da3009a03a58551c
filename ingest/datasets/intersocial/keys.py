"""The columns that say who judged what."""

from collections.abc import Set

import polars as pl

from ...roles import Roles, mostly_in
from ...wording_fields import PROSE


def all_values(roles: Roles) -> set[str]:
    columns = (roles.sheet.values(i).drop_nulls().unique() for i in range(len(roles.sheet.header)))
    return {value for values in columns for value in values}


def fill_candidate(roles: Roles, pool: Set[str]) -> None:
    """A column that repeats the preferred candidate is in the pool too, but varies less."""
    scenario = roles.values("scenario")
    pairs = {
        i: _count(scenario, roles.sheet.values(i))
        for i in roles.free()
        if mostly_in(roles.sheet.values(i), pool)
    }
    # The id and the name of one candidate are one reading.
    widest = roles.distinct([i for i in pairs if pairs[i] == max(pairs.values())], relabelled=True)
    named = [i for i in roles.named("candidate") if i in pairs]
    roles.fill(
        "candidate", lambda i: i in (named or widest), "the values are the manifest's candidates"
    )


def fill_respondent(roles: Roles, role: str, rest_of_key: list[str]) -> None:
    rest = [roles.values(other) for other in rest_of_key]

    def completes_key(i: int) -> bool:
        values = roles.sheet.values(i)
        # A row number or a response id would too, but would not recur across scenarios.
        recurs = 2 * values.n_unique() <= _count(values, roles.values("scenario"))
        return recurs and not values.has_nulls() and _count(values, *rest) > 0.98 * len(values)

    # A likely name stands unless it cannot be a respondent, so that a doubled or blank row is
    # reported as that.
    named = [i for i in roles.named(role) if roles.sheet.values(i).n_unique() < 0.5 * len(rest[0])]
    sure = [i for i in named if completes_key(i)] or named
    roles.fill(
        role, lambda i: i in sure if sure else completes_key(i), "the values complete the key"
    )


def fill_models(ai: Roles, inventory: Roles) -> None:
    ai.fill_among("model", all_values(inventory), "in the model inventory")
    used = ai.values("model")
    inventory.fill(
        "model",
        lambda i: mostly_in(used, inventory.sheet.values(i).drop_nulls()),
        "the values are the AI rows' models",
    )

    def could_name(i: int) -> bool:
        names = inventory.sheet.values(i).drop_nulls()
        is_word = names.str.contains(r"\p{L}{2}")
        return 2 * len(names) > inventory.sheet.rows and names.is_unique().all() and is_word.all()

    # A blank name is allowed, so a likely header is enough.
    named = inventory.named("model_name")[:1]
    options = named or [i for i in inventory.free() if could_name(i)]
    because = "each model has a name of its own"
    inventory.fill("model_name", lambda i: i in options, because, optional=len(options) < 2)


def fill_reason(ai: Roles, projection_header: Set[str] | None) -> None:
    def is_prose(i: int) -> bool:
        if projection_header is not None:
            return ai.sheet.header[i] not in projection_header
        return bool(ai.sheet.values(i).str.contains(PROSE).sum() > len(ai.sheet.sample) / 2)

    options = ai.named("reason")[:1] or [i for i in ai.free() if is_prose(i)]
    ai.fill(
        "reason", lambda i: i in options, "the values are explanations", optional=len(options) < 2
    )


def _count(*columns: pl.Series) -> int:
    return pl.DataFrame({str(i): column for i, column in enumerate(columns)}).n_unique()
