"""A study's long table of judgments, and what each task format allows in it."""

from dataclasses import replace

import numpy as np
import polars as pl

from robopref.output.quoting import literal

from ...landing import Landing
from ...odd_ratings import is_sliver, sliver_text
from ...problems import place_of, refusal, shown
from ...readers.sheets import Sheet, scan_sql
from ...rules import Rules, blank_missing, note_missing
from ...survey.cells import HIGHEST_RANK, VERDICTS
from ...totals import REMOVE_IT, names_totals, statistic_in
from ...values import MISSING, number_sql
from .description import FILE, Description
from .listings import land_if_there

_KEY = ("participant_id", "scenario_id", "candidate_id")
#: Enough to know a row of averages by.
_MOST_ITEMS = 200


def land_judgments(landing: Landing, study: Description) -> Sheet | None:
    required = [*_KEY, "value"]
    if study.factors:
        required.remove("scenario_id")
    if len(study.tasks) > 1:
        required.append("task")
    has_verdicts = any(task.is_worded for task in study.tasks.values())
    # Beside a survey, the table need not hold every task.
    if has_verdicts and not study.survey:
        required.append("is_preferred")
    optional = ("scenario_id", "task", "is_preferred", "reason")
    if not (sheet := land_if_there(landing, "judgments", required, optional, study.factors)):
        if study.survey:
            return None
        fix = f"Put it beside {FILE}. For a survey tool's export, see `robopref init --help`."
        raise refusal("judgments.csv", None, "the file is missing", fix)
    if not sheet.named("task"):
        landing.restate("judgments", "task", literal(next(iter(study.tasks))))
    _leave_out_unanswered(landing, sheet)
    if has_verdicts and not sheet.named("is_preferred"):
        verdicts = [n for n, task in study.tasks.items() if task.is_worded]
        if landing.query("from judgments where list_contains(?, task) limit 1", verdicts):
            fix = "Add it, with 1 on each verdict's best candidate."
            raise refusal(sheet.file, "header", "column `is_preferred` is missing", fix)
    if sheet.named("is_preferred"):
        blank_missing(landing, "judgments", "is_preferred")
    _check_ratings(landing, study)
    return sheet


def check_judgments(landing: Landing, study: Description) -> None:
    """The rules on the landed table `judgments`, wherever its rows came from."""
    rules = Rules(landing, "judgments").filled(*_KEY).unique(*_KEY, "task")
    rules.one_of("task", list(study.tasks), any_case=False)
    doubtful = _doubtful_tasks(landing, study)
    for name, task in study.tasks.items():
        if name not in doubtful:
            continue
        answers = Rules(landing, "judgments", where=f"task = {literal(name)}")
        form = task.form
        if form.has_rating and task.scale:
            answers.number("value", *task.scale)
        elif form.has_rank:
            lowest = -HIGHEST_RANK if form.has_negative else 1
            answers.number("value", lowest, HIGHEST_RANK, whole=True)
            _check_gaps(landing, name)
        elif task.is_worded:
            answers.one_of("value", VERDICTS)
            answers.flag("is_preferred", may_be_blank=True)
        else:
            answers.flag("value")


def _doubtful_tasks(landing: Landing, study: Description) -> set[str]:
    """A task's rules scan every judgment, so one scan first clears those with plain values."""
    doubtful = {name for name, task in study.tasks.items() if not (task.scale or task.picks)}
    found = landing.query(f"""
        select task, min(number), max(number), bool_and(value in ('0', '1')),
            bool_and(number is not null and not contains(value, ','))
        from (select distinct task, value from judgments), (select {number_sql("value")} as number)
        group by task""")
    for name, lowest, highest, are_flags, are_numbers in found:
        scale = study.tasks[name].scale if name in study.tasks else None
        is_plain = are_numbers and (
            scale[0] <= lowest and highest <= scale[1] if scale else are_flags
        )
        if not is_plain:
            doubtful.add(name)
    return doubtful


def _leave_out_unanswered(landing: Landing, sheet: Sheet) -> None:
    """A row whose value is `NA` holds no judgment, like a row that is not there."""
    table = landing.tables["judgments"]
    is_missing = (
        f"coalesce({table.columns['value']} in ({', '.join(map(literal, MISSING))}), false)"
    )
    rows = landing.sql.sql(f"from {scan_sql(sheet.parquet)}")
    [(count,)] = rows.filter(is_missing).count("*").fetchall()
    if count == sheet.rows:
        raise refusal(sheet.file, None, "every value is NA or NaN", "Check the column `value`.")
    if count:
        note_missing(landing, sheet.file, "value", count, ", so those rows give no judgment")
        rows.filter(f"not {is_missing}").write_parquet(str(landing.folder / "answered.parquet"))
        landing.add("judgments", replace(table, parquet="answered.parquet"))


def _check_ratings(landing: Landing, study: Description) -> None:
    if not (scales := {name: task.scale for name, task in study.tasks.items() if task.scale}):
        return
    found = landing.query(
        f"""
        select task, participant_id, count(*), min(rating), max(rating), bool_and(rating % 1 = 0)
        from (select *, {number_sql("value")} as rating from judgments where list_contains(?, task))
        where rating is not null
        group by all order by min(source_row)""",
        list(scales),
    )
    for task, scale in scales.items():
        if not (own := [row[1:] for row in found if row[0] == task]):
            continue
        people, counts, lows, highs, are_whole = zip(*own, strict=True)
        if is_sliver(sum(counts), min(lows), max(highs), all(are_whole), scale):
            text = sliver_text(f"task {task}", min(lows), max(highs), scale)
            landing.note_finding("sliver_of_scale", text)
        odd = [who for who, whole in zip(people, are_whole, strict=True) if not whole]
        odd = odd if len(odd) <= min(8, len(people) / 2) else []
        if odd := list(dict.fromkeys([*odd, *(who for who in people if names_totals([who]))])):
            _check_summaries(landing, task, odd)


def _check_summaries(landing: Landing, task: str, suspects: list[str]) -> None:
    """Whether a participant's ratings are the mean, or the like, of everyone else's."""
    rows = landing.frame(f"""
        select participant_id, source_file, source_line, source_row,
            dense_rank() over (order by scenario_id, candidate_id)::varchar as item,
            {number_sql("value")} as rating
        from judgments where task = {literal(task)} qualify item::int <= {_MOST_ITEMS}""")
    ratings = rows.pivot(
        "item", index="participant_id", values="rating", aggregate_function="first"
    )
    is_suspect = pl.col("participant_id").is_in(suspects)
    others = ratings.filter(~is_suspect).drop("participant_id").to_numpy()
    for who, *own in ratings.filter(is_suspect).rows():
        if name := statistic_in(np.array(own, float), others, stands_apart=names_totals([who])):
            _, file, line, row, *_ = rows.filter(participant_id=who).sort("source_row").row(0)
            landing.note_finding(
                "fractions_among_whole_ratings",
                f"{file}, {place_of(line, row)} holds the {name} of the other participants in "
                f"task {task}. {REMOVE_IT[:-1]}",
            )


def _check_gaps(landing: Landing, task: str) -> None:
    """Ranks start at 1 and end at their number at most, on each side of a graded ranking."""
    sides = f"""(
        select
            min(source_file) as source_file, min(source_line) as source_line,
            min(source_row) as source_row, participant_id, scenario_id,
            count(*) as n, min(abs(rank)) as low, max(abs(rank)) as high
        from (select *, {number_sql("value")} as rank from judgments where task = {literal(task)})
        where rank != 0 and tool_status is null and participant_id not in (
            select participant_id from participants
            where participant_id is not null
                and (exclusion_reason is not null or not passed_attention_check))
        group by participant_id, scenario_id, rank > 0)"""
    Rules(landing, sides).warn(
        "ranks_with_gaps",
        "low != 1 or high > n",
        ["participant_id", "scenario_id", "n", "low", "high"],
        lambda participant, scenario, n, low, high: (
            f"in task {shown(task)}, {shown(participant)} gives {n} candidate(s) of "
            f"{shown(scenario)} ranks from {low:.0f} to {high:.0f}. "
            "Ranks count from 1, the best; check for a typo or a lost row"
        ),
    )
