"""`describe`: the mean of people's means in each cell, with its t interval."""

import math
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from robopref.analyses.cells import frame_of_cells, interval_words, note_pooling, person_means
from robopref.analyses.chart import save_chart
from robopref.analyses.demographics import describe_people
from robopref.analyses.design import design_of, unevenly_mixed
from robopref.analyses.frame import Frame
from robopref.analyses.observations import observations_of
from robopref.analyses.options import Measure
from robopref.analyses.outcomes import reaches_items
from robopref.analyses.results import Result, Row, Sentence, Table, claim_name
from robopref.analyses.sentences import bounded, listed
from robopref.analyses.study import CANDIDATE, Name, Study, some
from robopref.errors import RoboprefError
from robopref.output.chart_files import check_chart_file
from robopref.output.paper_tables import Cell, Estimate, Notation
from robopref.warehouse import dbt_files
from robopref.warehouse.opening import records

_PLACES: dict[str, type] = {"dataset": str, "task": str, "measure": str}
_NUMBERS = {"n": int} | dict.fromkeys(("mean", "sd", "median", "ci_low", "ci_high"), float)


def describe_study(
    study: Study, by: Sequence[str], *, chart: Path | None = None, participants: bool = False
) -> Result:
    if participants:
        if by or study.measure or chart:
            raise RoboprefError(
                "--participants takes no --by, --measure or --figure. "
                "For one group's demographics, use --where NAME=VALUE."
            )
        return describe_people(study)
    if chart:
        chart = chart.expanduser()
        check_chart_file(chart)
    names = study.groupings(by)
    frame = frame_of_cells(study, names)
    levels = [frame.column(name) for name in names]
    split = [] if reaches_items(names) else [o.task for o in frame.outcomes if o.needs_candidate]
    note_pooling(frame, names, split)
    _note_uneven_mixing(frame, names)
    if split:
        frame.rows("update frame set candidate = null where not list_contains(?, task)", split)
        names, levels = [*names, CANDIDATE], [*levels, "candidate"]
    taken = {*_PLACES, *_NUMBERS}
    headers = [claim_name(name.text, taken) for name in names]
    rows = _rows(frame, names, headers, levels)
    _note_rough_intervals(frame, rows)
    if chart:
        save_chart(chart, frame, dict(zip(headers, names, strict=True)), rows, levels)
    columns = _PLACES | dict.fromkeys(headers, str) | _NUMBERS
    tables = partial(_tables, frame, headers, rows, _reliabilities(frame))
    return Result(columns, rows, tables, study.is_synthetic, study.notices)


def _rows(frame: Frame, names: list[Name], headers: list[str], levels: list[str]) -> list[Row]:
    interval = dbt_files.macros("means")["mean_interval"]
    ends = interval("list_contains($1::varchar[], task)", "is_binary")
    cells = frame.rows(
        f"""
        select * exclude (is_binary), {ends}
        from (
            select task, levels, count(*) as n, favg(own) as mean,
                stddev_samp(own order by own) as sd, median(own),
                bool_and(own in (0, 1)) as is_binary
            from ({person_means(levels)}) group by all
        )""",
        [outcome.task for outcome in frame.outcomes if outcome.is_share],
    )

    def place(cell: tuple[str, list[str | None]]) -> list[object]:
        task, cell_levels = cell[:2]
        pairs = zip(names, cell_levels, strict=True)
        return [
            task,
            *(frame.order(name, task)(level) for name, level in pairs if level is not None),
        ]

    cells.sort(key=place)
    measures = {outcome.task: str(outcome.measure) for outcome in frame.outcomes}
    rows = []
    for task, cell_levels, *numbers in cells:
        row = {"dataset": frame.study.dataset, "task": task, "measure": measures[task]}
        rows.append(row | dict(zip([*headers, *_NUMBERS], [*cell_levels, *numbers], strict=True)))
    return rows


def _note_uneven_mixing(frame: Frame, names: list[Name]) -> None:
    grouping = [name for name in names if not reaches_items([name])]
    if not grouping or not (
        frame.study.factors or any(o.has_fixed_scenarios for o in frame.outcomes)
    ):
        return
    tasks: dict[str, list[str]] = {}
    for rows in observations_of(frame, grouping, {}):
        if uneven := unevenly_mixed(design_of(frame, rows, None)):
            tasks.setdefault(listed(uneven), []).append(rows.outcome.task)
    frame.study.notices += [
        f"{some(its_tasks)}: these plain means mix {others} unevenly, so a difference between "
        "them can mislead. `robopref compare` gives means that are adjusted for it."
        for others, its_tasks in tasks.items()
    ]


def _note_rough_intervals(frame: Frame, rows: list[Row]) -> None:
    ends = {outcome.task: outcome.ends or (1, math.inf) for outcome in frame.outcomes}
    rough = 0
    for row in (row for row in rows if row["n"] > 1):
        lowest, highest = ends[row["task"]]
        is_at_an_end = row["ci_low"] <= lowest or row["ci_high"] >= highest
        # Wilson's interval holds at an end, which it reaches only where all people agree.
        rough += row["ci_low"] == row["ci_high"] or (is_at_an_end and row["sd"] > 0)
    if rough:
        frame.study.notices.append(
            f"{rough:,} of {len(rows):,} intervals have no width, or reach an end of the scale. "
            "A t interval is rough with few people, or with answers near an end."
        )


def _reliabilities(frame: Frame) -> list[Sentence]:
    scales = [outcome.task for outcome in frame.outcomes if outcome.measure is Measure.score]
    if not scales:
        return []
    query = "from scale_reliability"
    if frame.kept:
        # The warehouse's own definition, on the responses that --where keeps.
        kept = "(from scale_scores semi join frame using (response_key))"
        model = dbt_files.model("scale_reliability", lambda n: kept if n == "scale_scores" else n)
        query = f"from ({model.sql})"
    sentences = []
    for scale in records(
        frame.study.warehouse,
        f"{query} where dataset = ? and list_contains(?, task) and cronbach_alpha is not null "
        "order by task",
        frame.study.dataset,
        scales,
    ):
        numbers = f"Cronbach's alpha = {bounded(scale['cronbach_alpha'])}"
        if scale["ci_low"] is not None:
            numbers += f", 95% CI [{bounded(scale['ci_low'])}, {bounded(scale['ci_high'])}]"
        subject = (
            f"{scale['task']}, {scale['n_items']} items, "
            f"over all {scale['n_responses']:,} complete responses{frame.conditions}"
        )
        sentences.append(Sentence(subject, Notation(numbers)))
    return sentences


def _tables(
    frame: Frame, headers: list[str], rows: list[Row], sentences: list[Sentence]
) -> list[Table]:
    """What all rows share goes in the caption, which keeps the table narrow."""
    subject, places = frame.study.dataset, ["task", "measure", *headers]
    if len(frame.outcomes) == 1:
        subject, places = f"{subject}: {frame.outcomes[0].title}", headers
    by = f" by {listed(headers)}" if headers else ""
    caption = (
        f"{subject}{by}{frame.conditions}. Each person's answers are averaged within a row first, "
        f"so n counts {frame.units}. Brackets hold 95% {interval_words(frame)}."
    )
    header = [*places, *map(Notation, ("*n*", "*M* [95% CI]", "*SD*", "*Mdn*"))]
    cells: list[list[Cell]] = [
        [
            *(row[place] for place in places),
            row["n"],
            Estimate(row["mean"], row["ci_low"], row["ci_high"]),
            row["sd"],
            row["median"],
        ]
        for row in rows
    ]
    return [Table(header, cells, caption, sentences)]
