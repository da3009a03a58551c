"""Factors and repeated answers in a long table of judgments."""

import polars as pl

from ...conditions import (
    FACTORS,
    LINEAGE,
    factor_columns,
    lineage,
    repeat_numbers,
    response_factors,
    with_ids,
    with_repeats,
)
from ...landing import Landing
from ...problems import InputError, Problem, place_of, shown
from ...readers.sheets import Sheet
from ...rules import Rules
from ...survey.schema import REPEAT, key_refusal
from .description import Description
from .listings import further_columns

_RESPONSE = ["participant_id", "scenario_id"]


def land_factors(landing: Landing, study: Description, sheet: Sheet | None) -> pl.DataFrame:
    """Land `factors`, and give the judgments their scenarios' final ids. Gives the lineage."""
    if study.factors and not sheet:
        cause = "it names columns of judgments.csv, and there is no such file"
        raise key_refusal("factors", cause, "A survey's go under `survey.factors`.")
    if not sheet or not (study.factors or any(task.repeats for task in study.tasks.values())):
        return pl.DataFrame(schema=LINEAGE)
    rules = Rules(landing, "judgments").filled("participant_id", "candidate_id")
    rules.one_of("task", list(study.tasks), any_case=False)
    if sheet.named("scenario_id"):
        rules.filled("scenario_id")
    landing.problems.stop_if_any()

    names = factor_columns(study.factors)
    levels = further_columns(landing, sheet, names, "factors")
    judgments = landing.rows("judgments")
    rows = judgments.join(levels, "source_row", maintain_order="left")
    placed, factors, lineages = [], [pl.DataFrame(schema=FACTORS)], []
    for (task,), own in rows.rename({"scenario_id": "named"}).group_by("task", maintain_order=True):
        own = _with_scenarios(landing, own, str(task), study)
        _refuse_changing_levels(own, names)
        placed.append(own.select(judgments.columns))
        factors.append(response_factors(own, str(task), study.factors))
        lineages.append(lineage(own, str(task)))
    landing.write("judgments", pl.concat(placed).sort("source_row"))
    landing.write("factors", pl.concat(factors))
    return pl.concat(lineages)


def _with_scenarios(
    landing: Landing, rows: pl.DataFrame, task: str, study: Description
) -> pl.DataFrame:
    # Only a candidate that is judged again shows that a row starts another response.
    rows = with_ids(rows, task, study.factors, within=["participant_id", "candidate_id"])
    if not (repeats := study.tasks[task].repeats):
        return rows.with_columns(scenario_id="once")
    if repeats == "keep" and REPEAT in study.factors:
        cause = f"there is a factor `{REPEAT}`, which `repeats: keep` adds too"
        raise key_refusal("factors", cause, "Remove one of them.")
    trials = rows.select("participant_id", "once", "candidate_id").iter_rows()
    numbers = repeat_numbers((person, once, [judged]) for person, once, judged in trials)
    return with_repeats(rows.with_columns(pl.Series(REPEAT, numbers)), task, repeats, landing)


def _refuse_changing_levels(rows: pl.DataFrame, names: dict[str, str]) -> None:
    problems = []
    for column, name in names.items():
        firsts = pl.first(column, "source_line", "source_row").over(_RESPONSE).name.prefix("first_")
        odd = rows.with_columns(firsts).filter(pl.col(column).ne_missing(pl.col(f"first_{column}")))
        for row in odd.head(5).iter_rows(named=True):
            first = place_of(row["first_source_line"], row["first_source_row"])
            cause = (
                f"factor {name} is {shown(row[column])}, and {shown(row[f'first_{column}'])} for "
                f"the same response at {first}"
            )
            fix = "A factor holds for a whole response. What differs within one is its candidate."
            place = f"{place_of(row['source_line'], row['source_row'])}, column {name}"
            problems.append(Problem(row["source_file"], place, cause, fix))
    if problems:
        raise InputError(*problems)
