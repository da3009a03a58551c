"""What people preferred: by option, by condition and by scenario."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from textwrap import indent

from robopref.output.quoting import literal
from robopref.report import model_gaps
from robopref.report.figures import Chart, Section, View
from robopref.report.limits import MOST_MODELS, MOST_ROWS, PAGE, first, pages
from robopref.report.mean_plots import MeanPlot, distinct
from robopref.report.means import SCENARIO, Grouping, Means, means_of
from robopref.report.source import Dataset, Record, Source, grouped, matching

#: As many as there are colours.
_MOST_LANES = MOST_MODELS


def _options(source: Source, dataset: Dataset) -> Iterator[View]:
    tasks = [m for m in means_of(source, dataset) if m.has_shared_options and not m.is_one_number]
    few = [m for m in tasks if len(m.option_ids) <= _MOST_LANES and not m.has_numbered_options]
    alike = grouped(few, lambda m: (m.option_ids, m.measure, m.limits(by_option=True)))
    # Only the largest lot, since the menu could not tell two of them apart.
    together = max(alike.values(), key=len, default=[])
    for means in tasks:
        if len(together) > 1 and together[0] is means:
            yield from _options_side_by_side(together)
        yield from _by_option(means, "Option")


def _options_side_by_side(tasks: Sequence[Means]) -> Iterator[View]:
    """Tasks that ask about the same options in the same way, a row each."""
    for page, lot in pages(tasks, MOST_ROWS // 2):
        records = lot[0].source.rows(sql := _union(lot, None, by_option=True))
        # The same ids may stand for other wording in each task.
        if len(distinct(records, "option")) > len(lot[0].option_ids):
            continue
        plot = MeanPlot(lot, sql, {"Task": "side by side", PAGE: page}, by_option=True)
        yield from plot.laned(records, "task", "Task", "option", most=len(lot))


def _union(tasks: Sequence[Means], grouping: Grouping | None, *, by_option: bool) -> str:
    return "\n        union all".join(
        f"\n        select {literal(means.task.name)} as task, * from ("
        f"{indent(means.query(grouping, by_option=by_option), '    ')}\n        )"
        for means in tasks
    )


def _items(source: Source, dataset: Dataset) -> Iterator[View]:
    for means in means_of(source, dataset):
        if means.task.score:
            yield from _by_option(means, "Item")


def _by_option(means: Means, heading: str) -> Iterator[View]:
    records = means.source.rows(sql := means.query(None, by_option=True))
    if not means.task.score:
        records = _best_first(means, records)
    plot = MeanPlot([means], sql, {"Task": means.task.name}, by_option=True)
    yield from plot.single(records, "option", heading)


def _best_first(means: Means, records: list[Record]) -> list[Record]:
    return sorted(records, key=lambda r: r["mean"] or 0, reverse=means.measure != "mean_rank")


def _conditions(source: Source, dataset: Dataset) -> Iterator[View]:
    tasks = [
        (means, means.factors + means.scenario_attributes())
        for means in means_of(source, dataset)
        if means.has_shared_options
    ]
    alike = defaultdict(list)
    for means, groupings in tasks:
        for grouping in groupings if means.is_one_number else ():
            alike[means.limits(by_option=False), grouping].append(means)
    for means, groupings in tasks:
        # Tasks of one range come side by side before the first of them.
        for grouping in groupings if means.is_one_number else ():
            together = alike[means.limits(by_option=False), grouping]
            if len(together) > 1 and together[0] is means:
                yield from _side_by_side(together, grouping)
        for grouping in groupings:
            yield from _split(means, grouping, {"Task": means.task.name, "By": grouping.name})
        # With more factors than that, their pairs would crowd the menu.
        if means.is_one_number and len(means.factors) <= 3:
            for one, other in combinations(means.factors, 2):
                yield from _crossed(means, one.name, other.name)


def _crossed(means: Means, one: str, other: str) -> Iterator[View]:
    """The cells of two factors, with a colour for each level of the one that has fewer."""
    sizes = {factor: len(means.cells([factor])) for factor in (one, other)}
    lanes, rows = sorted(sizes, key=sizes.__getitem__)
    # Where one factor's level follows from the other's, the cells are that one's levels.
    if sizes[lanes] > _MOST_LANES or len(means.cells([one, other])) <= sizes[rows]:
        return
    grouping = Grouping(rows, is_factor=True, crossed=lanes)
    sql = means.query(grouping, by_option=False)
    choices = {"Task": means.task.name, "By": f"{rows} and {lanes}", "Show": ""}
    plot = MeanPlot([means], sql, choices, by_option=False, grouping=grouping)
    yield from plot.laned(means.source.rows(sql), "level", rows, "second_level")


def _scenarios(source: Source, dataset: Dataset) -> Iterator[View]:
    for means in means_of(source, dataset):
        if not means.has_shared_options or not 1 < means.task.n_scenarios <= MOST_ROWS:
            continue
        if not _are_conditions(means) and dataset.may_name(_scenario_ids(means)):
            yield from _split(means, Grouping(SCENARIO, False), {"Task": means.task.name})


def _scenario_ids(means: Means) -> Iterator[str]:
    yield from means.source.values(f"""
        select distinct scenario_id from candidates join scenarios using (dataset, scenario_key)
        where {means.task.scope}""")


def _are_conditions(means: Means) -> bool:
    """Whether the scenarios are just the levels or the cells that have a chart already."""
    names = [factor.name for factor in means.factors]
    charted = [[name] for name in names]
    if means.is_one_number and len(names) == 2:
        charted.append(names)
    return any(map(means.are_scenarios, charted))


def _split(means: Means, grouping: Grouping, choices: dict[str, str]) -> Iterator[View]:
    if means.is_one_number:
        sql = means.query(grouping, by_option=False)
        shown = choices | {"Show": "score" if means.task.score else ""}
        plot = MeanPlot([means], sql, shown, by_option=False, grouping=grouping)
        yield from plot.single(means.source.rows(sql), "level", grouping.name)
    if means.task.score or not means.is_one_number:
        yield from _split_options(means, grouping, choices)


def _split_options(means: Means, grouping: Grouping, choices: dict[str, str]) -> Iterator[View]:
    records = means.source.rows(sql := means.query(grouping, by_option=True))
    levels, options = distinct(records, "level"), distinct(records, "option")
    heading = "Item" if means.task.score else "Option"
    shown = choices | {"Show": "items" if means.task.score else ""}
    plot = MeanPlot(
        [means], sql, shown, by_option=True, grouping=grouping, is_saved=not means.task.score
    )
    # The shares of a choice add up within a level, so they stay together where they can.
    is_choice = means.measure == "preferred_share"
    if len(options) <= _MOST_LANES and (is_choice or len(options) < len(levels)):
        yield from plot.laned(records, "level", grouping.name, "option")
    elif len(levels) <= _MOST_LANES:
        yield from plot.laned(records, "option", heading, "level")
    else:
        notes: list[str] = []
        inner = indent(sql, "    ")
        for level in first(levels, MOST_ROWS, "levels in the menu", notes):
            one = replace(
                plot,
                sql=f"\n        from ({inner}\n        ) where {matching(level=level)}",
                choices=choices | {"Show": level},
                is_saved=plot.is_saved and level == levels[0],
                notes=notes,
            )
            own = [r for r in records if r["level"] == level]
            yield from one.single(_best_first(means, own), "option", heading)


def _overall(source: Source, dataset: Dataset) -> Iterator[View]:
    tasks = [means for means in means_of(source, dataset) if means.is_one_number]
    for together in grouped(tasks, lambda means: means.limits(by_option=False)).values():
        yield from _side_by_side(together, None)


def _side_by_side(tasks: Sequence[Means], grouping: Grouping | None) -> Iterator[View]:
    """Tasks that come to one number in the same range, a row each."""
    ends = "{:g} to {:g}".format(*tasks[0].limits(by_option=False))
    choices = {"Range": ends}
    if grouping:
        choices = {"Task": f"all from {ends}", "By": grouping.name, "Show": ""}
    for page, lot in pages(tasks, MOST_ROWS // 2 if grouping else MOST_ROWS):
        records = lot[0].source.rows(sql := _union(lot, grouping, by_option=False))
        plot = MeanPlot(lot, sql, choices | {PAGE: page}, by_option=False, grouping=grouping)
        if not grouping:
            yield from plot.single(records, "task", "Task")
        elif len(distinct(records, "level")) <= _MOST_LANES:
            yield from plot.laned(records, "task", "Task", "level", most=len(lot))


SECTION = Section(
    "preferences",
    "Preferences",
    "What did people prefer?",
    "Whether two intervals overlap is no test of a difference. The tests of conditions are "
    "under Differences, and robopref compare tests anything else.",
    [
        Chart("by-option", "By option", _options, is_wide=True),
        Chart("by-condition", "By condition", _conditions, is_wide=True),
        Chart("by-scenario", "By scenario", _scenarios, is_wide=True),
        Chart("by-category", "By category", model_gaps.categories_of_people, is_wide=True),
        Chart("overall", "Overall", _overall, is_wide=True),
        Chart("by-item", "By item of each scale", _items, is_wide=True),
    ],
)
