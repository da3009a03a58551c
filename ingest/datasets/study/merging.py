"""A survey's rows together with the tables that stand beside its export."""

from collections.abc import Callable

import polars as pl

from robopref.privacy.ids import pseudonyms

from ...landing import Landing
from ...survey.scenario_facts import SCENARIO_COLUMNS
from ...survey.study_rows import SurveyTables

_OFFER = ["scenario_id", "candidate_id"]


def merge_survey(landing: Landing, survey: SurveyTables) -> None:
    """Land each of the survey's tables, with the rows already landed under its name."""
    beside = {name: landing.rows(name) for name in survey.rows if name in landing.tables}
    if survey.pseudonyms:
        beside = _with_pseudonyms(beside, survey.pseudonyms)
    merges: dict[str, Callable[[pl.DataFrame, pl.DataFrame], pl.DataFrame]] = {
        "participants": _participants,
        "scenarios": _scenarios,
        "candidates": lambda ours, theirs: _candidates(ours, theirs, beside.get("judgments")),
    }
    merged = {
        name: merges.get(name, _stacked)(rows, beside[name]) if name in beside else rows
        for name, rows in survey.rows.items()
    }
    # Staging takes the order of the candidates from their row.
    merged["candidates"] = merged["candidates"].with_columns(source_row=pl.int_range(pl.len()) + 1)
    for name, rows in merged.items():
        landing.write(name, rows)


def _stacked(*frames: pl.DataFrame) -> pl.DataFrame:
    return pl.concat(frames, how="diagonal_relaxed")


def _ids(rows: pl.DataFrame) -> pl.Series:
    return rows["participant_id"].drop_nulls().unique(maintain_order=True)


def _with_pseudonyms(
    tables: dict[str, pl.DataFrame], known: dict[str, str]
) -> dict[str, pl.DataFrame]:
    """A table may name people by the export's ids, and list others of the same platform."""
    kept = set(known.values())
    if (listed := tables.get("participants")) is not None:
        is_model = pl.col("participant_kind").str.to_lowercase() == "llm"
        kept |= set(listed.filter(is_model)["participant_id"])
    people = {name: rows for name, rows in tables.items() if "participant_id" in rows.columns}
    named = (id for rows in people.values() for id in _ids(rows))
    names = pseudonyms([*known, *(id for id in named if id not in kept)])
    renamed = pl.col("participant_id").replace(names)
    return tables | {name: rows.with_columns(renamed) for name, rows in people.items()}


def _participants(survey: pl.DataFrame, table: pl.DataFrame) -> pl.DataFrame:
    about = table.select(
        "participant_id", "participant_kind", "model", "persona", passed="passed_attention_check"
    )
    passed = pl.min_horizontal(pl.col("passed_attention_check").cast(pl.Boolean), "passed")
    both = survey.join(about, "participant_id", "left", maintain_order="left").with_columns(
        passed_attention_check=passed,
        exclusion_reason=pl.coalesce(
            "exclusion_reason", pl.when(~passed).then(pl.lit("failed_attention_check"))
        ),
    )
    return _stacked(both.drop("passed"), table.join(survey, "participant_id", "anti"))


def _scenarios(survey: pl.DataFrame, table: pl.DataFrame) -> pl.DataFrame:
    both = table.join(survey, "scenario_id", "full", coalesce=True)
    stated = (pl.coalesce(name, f"{name}_right") for name in SCENARIO_COLUMNS)
    return both.with_columns(stated).drop("^.*_right$")


def _candidates(
    survey: pl.DataFrame, table: pl.DataFrame, judgments: pl.DataFrame | None
) -> pl.DataFrame:
    """A task's `options` give the order, else the table does, else the export's columns."""
    key = [*_OFFER, "task"]
    tasks = survey.select(key)
    if judgments is not None:
        tasks = _stacked(tasks, judgments.select(key)).unique()
    # A row without a task speaks of every task that offers its candidate.
    general = table.filter(pl.col("task").is_null()).drop("task").join(tasks, _OFFER, "left")
    listed = _stacked(table.drop_nulls("task"), general).drop("answer_label")
    both = listed.join(survey.with_row_index("in_survey"), key, "full", coalesce=True)
    both = both.with_columns(pl.coalesce("text", "text_right")).drop("text_right")
    return both.sort("option", "source_row", "in_survey", nulls_last=True)
