"""Scenarios such as `door|fast` and `door#2`, which take on what the study says of `door`."""

from collections.abc import Mapping

import polars as pl

from ...landing import Landing
from ...problems import shown
from ...survey.schema import key_refusal
from ...survey.study_rows import SurveyTables
from ...survey.words import nearest
from .description import Description


def inherit(landing: Landing, lineage: pl.DataFrame) -> None:
    """Copy a table's rows to the scenarios that came from theirs, unless it lists those too."""
    parents = _parents(lineage)
    if parents.is_empty():
        return
    judged = landing.frame("select distinct task, scenario_id from judgments")
    asked = pl.concat([lineage.select("task", "scenario_id"), judged])
    for table in ("scenarios", "scenario_attributes", "candidates"):
        if table not in landing.tables:
            continue
        rows = landing.rows(table)
        if table == "candidates":
            general = _inherited(rows.filter(pl.col("task").is_null()), parents, asked, [])
            rows = pl.concat(
                [general, _inherited(rows.drop_nulls("task"), parents, asked, ["task"])]
            )
        else:
            rows = _inherited(rows, parents, asked, [])
        landing.write(table, rows)


def stated_texts(
    landing: Landing, study: Description, survey: SurveyTables | None, lineage: pl.DataFrame
) -> dict[str, str]:
    """The texts that hold for every task: the scenarios table's, else `scenario_texts`."""
    parents = _parents(lineage).select("scenario_id", "parent").rows()
    given = study.scenario_texts
    if given:
        known = {parent for _, parent in parents}
        if survey:
            known.update(survey.rows["scenarios"]["scenario_id"])
        for table in ("judgments", "scenarios", "candidates"):
            query = f"select distinct scenario_id from {table} where scenario_id is not null"
            known.update(found for (found,) in landing.query(query))
        for scenario in given:
            if scenario not in known:
                cause = f"there is no scenario {shown(scenario)}"
                raise key_refusal("scenario_texts", cause, nearest(scenario, sorted(known)))
    texts = {child: given[parent] for child, parent in reversed(parents) if parent in given} | given
    if survey or given:
        query = "select scenario_id, text from scenarios where text is not null"
        texts |= dict(landing.query(query))
    return texts


def describe_scenarios(landing: Landing, lineage: pl.DataFrame, texts: Mapping[str, str]) -> None:
    """Give the scenarios their stated texts, and a group where the table gives them none."""
    groups = lineage.drop_nulls("scenario_group").unique("scenario_id", keep="first")
    if not (texts or len(groups)):
        return
    judged = landing.frame("select distinct scenario_id from judgments")
    rows = landing.rows("scenarios").join(judged, "scenario_id", "full", coalesce=True)

    def of_scenario(values: Mapping[str, str]) -> pl.Expr:
        return pl.col("scenario_id").replace_strict(values, default=None, return_dtype=pl.String)

    group = of_scenario(dict(groups.select("scenario_id", "scenario_group").iter_rows()))
    rows = rows.with_columns(
        text=pl.coalesce(of_scenario(texts), "text"),
        scenario_group=pl.coalesce("scenario_group", group),
    )
    landing.write("scenarios", rows)


def _parents(lineage: pl.DataFrame) -> pl.DataFrame:
    """Each scenario's `parent`s, the nearer first."""
    parents = lineage.unpivot(["once", "named"], index=["task", "scenario_id"], value_name="parent")
    return parents.filter(pl.col("parent") != pl.col("scenario_id")).drop("variable")


def _inherited(
    rows: pl.DataFrame, parents: pl.DataFrame, asked: pl.DataFrame, per: list[str]
) -> pl.DataFrame:
    own, as_parent = [*per, "scenario_id"], [*per, "parent"]
    listed = rows.rename({"scenario_id": "parent"})
    heirs = (
        parents.join(listed, as_parent, "semi", maintain_order="left")
        .join(rows, own, "anti", maintain_order="left")
        .unique(own, keep="first", maintain_order=True)
    )
    copies = heirs.select(*own, "parent").join(listed, as_parent).select(rows.columns)
    replaced = parents.select(*per, scenario_id="parent").join(asked, own, "anti")
    return pl.concat([rows.join(replaced, own, "anti", maintain_order="left"), copies])
