"""Check boxes with a column each, where a tool leaves the unticked ones blank."""

from collections.abc import Sequence

import polars as pl

from .export import Export
from .people import KEY, SOURCE
from .questions import Question


def with_unticked(
    export: Export, rows: pl.DataFrame, judgments: pl.DataFrame, questions: Sequence[Question]
) -> pl.DataFrame:
    """A blank box is not selected if the person ticked another, and their file has the box."""
    boxes = pl.DataFrame(
        [
            (number, at, question.scenario, question.candidate)
            for number, file in enumerate(export.files)
            for at, question in enumerate(questions)
            if question.column in file.columns and not question.names_options
        ],
        {"file": pl.Int64, "at": pl.Int64, "scenario_id": pl.String, "box": pl.String},
        orient="row",
    )
    ticked = judgments.filter(value="1").select("participant_id", "scenario_id").unique()
    rows = rows.join(ticked, "participant_id")
    fixed = rows.join(boxes.drop_nulls("scenario_id"), ["file", "scenario_id"])
    by_row = rows.filter(pl.col("scenario_id") == pl.col("row_scenario")).join(
        boxes.filter(pl.col("scenario_id").is_null()).drop("scenario_id"), "file"
    )
    blanks = (
        pl.concat([fixed, by_row], how="diagonal")
        .with_columns(candidate_id=pl.coalesce("box", "row_candidate"), value=pl.lit("0"))
        .drop_nulls("candidate_id")
        .join(judgments, KEY, "anti")
        .sort("row", "at")
        .unique(KEY, keep="first", maintain_order=True)
        .select(*KEY, "value", *SOURCE, "at", "row", "file")
    )
    return pl.concat([judgments, blanks], how="diagonal").sort("row", "at", maintain_order=True)
