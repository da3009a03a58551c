"""A figure that no view holds, computed by the study's own query as its judgments land."""

import math

import duckdb

from robopref.output.quoting import identifier, literal
from robopref.warehouse.opening import scalars

from ...landing import Landing
from ...problems import shown
from ...readers.settings_files import is_blank
from ...survey.computing import FailedError, OverLimitError, select
from ...survey.expressions import MOST_SECONDS, over_limit
from ...survey.schema import key_refusal
from .publication import Figure

COLUMNS = ("task", "scenario_id", "candidate_id", "person_id", "model")
_AGGREGATES = {
    "mean": "avg({}::double)",
    "sum": "sum({}::double)",
    "count": "count({})",
    "count_distinct": "count(distinct {})",
}
_FIX = f"Write one select on `judgments`, which has {', '.join(COLUMNS)} and value."


def judgments_json(landing: Landing) -> str:
    """Everyone's judgments but those of excluded people, as the rows that a query reads."""
    rows = """
        select
            task, scenario_id, candidate_id,
            case when is_model then person_id else participant_id end as person_id,
            case when is_model then coalesce(model, participant_id) end as model,
            number
        from judgments
        left join (select *, lower(participant_kind) = 'llm' as is_model from participants)
            using (participant_id)
        left join (
            select value, coalesce(
                landed.to_number(value), landed.to_flag(value)::int, (lower(value) = 'fit')::int
            ) as number
            from (select distinct value from judgments)
        ) using (value)
        where exclusion_reason is null and passed_attention_check is not false
        order by all"""
    query = f"select to_json([{', '.join(COLUMNS)}, number::varchar]) from ({rows})"
    return f"[{','.join(scalars(landing.sql, query))}]"


def queried(figure: Figure, judgments: str, key: str) -> float | None:
    """The figure's number. Its query may be a stranger's, so it runs where expressions do."""
    query = (figure.query or "").removesuffix(";")
    column = identifier(figure.column) if figure.column else "1"
    conditions = [
        f"{identifier(name)} is not distinct from {'null' if is_blank(value) else literal(value)}"
        for name, value in figure.where.items()
    ]
    columns = ", ".join(f"cells[{at}] as {name}" for at, name in enumerate(COLUMNS, 1))
    whole = f"""
        with judgments as materialized (
            select {columns}, cells[{len(COLUMNS) + 1}]::double as value from given
        )
        select {_AGGREGATES[figure.aggregate].format(column)}::double
        from (\n{query}\n) where {" and ".join(conditions) or "true"}"""
    try:
        # What is one select both bare and in brackets cannot close one of ours.
        for text in (query, whole):
            kinds = [statement.type for statement in duckdb.extract_statements(text)]
            if kinds != [duckdb.StatementType.SELECT]:
                raise key_refusal(key, "this is not one select", _FIX)
        (value,) = select(whole, judgments, MOST_SECONDS)
    except OverLimitError:
        raise over_limit(key) from None
    except (duckdb.Error, FailedError) as error:
        cause = f"it fails: {shown(str(error).splitlines()[0], 200)}"
        raise key_refusal(key, cause, _FIX) from None
    return float(value) if value is not None and math.isfinite(value) else None
