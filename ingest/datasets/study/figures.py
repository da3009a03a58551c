"""A study's published figures, whose views, columns and values are checked as they land."""

import json
from collections.abc import Sequence

from robopref.warehouse.dbt_files import published_columns

from ...landing import Landing
from ...problems import shown
from ...readers.settings_files import is_blank
from ...survey.schema import FILE
from ...survey.words import nearest
from .figure_queries import judgments_json, queried
from .publication import Figure

SCHEMA = (
    "figure",
    "published double",
    "decimals integer",
    "source",
    "view_name",
    "column_name",
    "aggregate",
    "times double",
    # Each a JSON object of names and values: of the view's columns, and of factors and attributes.
    "in_columns",
    "in_conditions",
    "queried double",
)
#: These are made from the figures, after them, or from all datasets together.
_LATER_VIEWS = ("published_figures", "checks", "benchmark")
_NUMBERS = ("double", "bigint", "integer", "boolean")
_CONDITION_NAMES = """
    select distinct factor from factors
    union all select distinct attribute from attributes
    union all select distinct attribute from scenario_attributes"""


def figure_views() -> dict[str, dict[str, str]]:
    """The views that a figure may read, with their columns' types."""
    return {
        view: columns
        for view, columns in published_columns().items()
        if "dataset" in columns and view not in _LATER_VIEWS
    }


def land_figures(landing: Landing, figures: Sequence[Figure]) -> None:
    rows = []
    judgments = judgments_json(landing) if any(figure.query for figure in figures) else ""
    for number, figure in enumerate(figures, 1):
        row = {
            "figure": figure.figure,
            "published": float(figure.published),
            "decimals": figure.places,
            "source": figure.source,
            "times": figure.times,
        }
        if not figure.view:
            rows.append(row | {"queried": queried(figure, judgments, f"figures.{number}.query")})
            continue
        if not (columns := figure_views().get(figure.view)):
            cause = f"{shown(figure.view)} is not a view with rows for each dataset"
            fix = f"Choose from {', '.join(sorted(figure_views()))}."
            landing.problems.add(FILE, f"key `figures.{number}.view`", cause, fix)
            continue
        _check_column(landing, figure, columns, f"key `figures.{number}.column`")
        _check_where(landing, figure, columns, f"key `figures.{number}.where`")
        where = {name: None if is_blank(value) else value for name, value in figure.where.items()}
        rows.append(
            row
            | {
                "view_name": figure.view,
                "column_name": figure.column,
                "aggregate": figure.aggregate,
                "in_columns": json.dumps({n: v for n, v in where.items() if n in columns}),
                "in_conditions": json.dumps({n: v for n, v in where.items() if n not in columns}),
            }
        )
    if rows:
        landing.write("figures", rows)


def _check_column(landing: Landing, figure: Figure, columns: dict[str, str], place: str) -> None:
    if not figure.column:
        return
    if figure.column not in columns:
        cause = f"{figure.view} has no column {shown(figure.column)}"
        landing.problems.add(FILE, place, cause, f"{figure.view} has {', '.join(columns)}.")
    elif figure.aggregate in ("mean", "sum") and columns[figure.column] not in _NUMBERS:
        cause = f"{figure.column} is not a number, so it has no {figure.aggregate}"
        landing.problems.add(FILE, place, cause, "Name another column, or count this one.")


def _check_where(landing: Landing, figure: Figure, columns: dict[str, str], place: str) -> None:
    known = list(columns)
    if figure.view == "judgment_details" and figure.where.keys() - columns.keys():
        known += [name for (name,) in landing.query(_CONDITION_NAMES)]
    for name, value in figure.where.items():
        if name not in known:
            cause = f"{figure.view} has no column {shown(name)}"
            if figure.view == "judgment_details":
                cause += ", and the study has no such factor or attribute"
            landing.problems.add(FILE, place, cause, nearest(name, known))
        elif name in columns and not is_blank(value) and not _fits(landing, value, columns[name]):
            cause = f"{name} is of type {columns[name]}, and {shown(value)} is not"
            landing.problems.add(FILE, place, cause, "Give one value for the column to equal.")


def _fits(landing: Landing, value: str, kind: str) -> bool:
    if kind == "varchar":
        return True
    # A cast would round 1.5 to the whole number 2.
    query = (
        f"select try_cast($1 as {kind}) is not null"
        if kind not in ("bigint", "integer")
        else f"select try_cast($1 as {kind}) = try_cast($1 as double)"
    )
    return landing.query(query, value) == [(True,)]
