"""Rows that the survey tool marks as nobody's real answers. They are read, and are not valid."""

import re
from collections.abc import Sequence

import polars as pl

from ..landing import Landing
from .export import Export
from .people import kept_ids
from .task_judgments import Answers
from .tools.tool import Status

_CHECK = "marked_rows_analysed"


def with_tool_statuses(
    answers: Sequence[Answers], participants: pl.DataFrame
) -> tuple[list[pl.Series], pl.DataFrame]:
    """Each judgment's `tool_status`, and the people, excluded where all their answers have one.

    A study that confirms the check counts the marked rows.
    """
    people = answers[0].people
    export, ruled = people.export, " ".join(people.survey.require.values())
    kept = kept_ids(participants)
    statuses = [pl.repeat(None, len(a.judgments), dtype=pl.String, eager=True) for a in answers]
    marked_people = []
    for status in export.statuses:
        is_marked = export.marked_by(status)
        covered = [_covered(each, status) for each in answers]
        if not is_marked.any() or not any(covered):
            continue
        spoken_of = [
            each.judgments.select("row", "participant_id", is_covered=pl.col("at").is_in(columns))
            for each, columns in zip(answers, covered, strict=True)
        ]
        rows = pl.concat(spoken_of).filter("is_covered")
        # A column that marks every answer was not kept up, or the study was run by its test link.
        if _CHECK in people.confirmed or is_marked.gather(rows["row"]).all():
            counted = rows.filter(pl.col("participant_id").is_in(kept.implode()))["row"].unique()
            _note(people.landing, export, status, counted.filter(is_marked.gather(counted)))
            continue
        for at, own in enumerate(spoken_of):
            is_new = own["is_covered"] & is_marked.gather(own["row"]) & statuses[at].is_null()
            statuses[at] = statuses[at].set(is_new, status.name)
        has_rule = bool(re.search(rf"(?i)(?<!\w){re.escape(status.column)}(?!\w)", ruled))
        marked_people.append(
            people.rows.filter(is_marked).select(
                "participant_id", status=pl.lit(status.name), has_rule=pl.lit(has_rule)
            )
        )
    if not marked_people:
        return statuses, participants
    real = pl.concat(
        each.judgments["participant_id"].filter(own.is_null()).unique()
        for each, own in zip(answers, statuses, strict=True)
    )
    marked = (
        pl.concat(marked_people)
        .filter(~pl.col("participant_id").is_in(real.implode()))
        .unique("participant_id", keep="first", maintain_order=True)
    )
    # A preview that fails the attention check is a preview. A study's rule on the tool's own
    # column keeps its name.
    first = pl.when(~pl.col("has_rule")).then("status")
    return statuses, (
        participants.join(marked, "participant_id", "left", maintain_order="left")
        .with_columns(exclusion_reason=pl.coalesce(first, "exclusion_reason", "status"))
        .drop("status", "has_rule")
    )


def _covered(answers: Answers, status: Status) -> list[int]:
    columns = (question.column for question in answers.questions)
    return [at for at, column in enumerate(columns) if not status.covers or column in status.covers]


def _note(landing: Landing, export: Export, status: Status, rows: pl.Series) -> None:
    if len(rows):
        landing.note_finding(
            _CHECK,
            f"column {status.column} marks {len(rows):,} analysed row(s) as {status.name}: "
            f"{export.places_of(rows)}. Export the survey again once it has real answers",
        )
