"""How much people agree. No chart holds two formats, whose alphas do not compare."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from robopref.report.figures import Chart, DotPlot, Section, View, estimate
from robopref.report.limits import MOST_MODELS, PAGE, first, pages
from robopref.report.series import about_models, named, series_of
from robopref.report.source import Dataset, Record, Source, Task, among, matching
from robopref.report.words import cautions, count, undefined

#: With less to compare, the result says more about the design than about people.
FEWEST_SCENARIOS, FEWEST_UNITS = 5, 10
_ALPHA = "ci_low, ci_high, n_units, unit, raters_needed, caution, note"
_BARE_ALPHA = re.compile(r"(?<=[a-z:,] )(?<!Krippendorff's )alpha\b")
_KRIPPENDORFF = "krippendorff_alpha"
# `n_units` is alpha's, and may count candidates.
_FIRST_CHOICES = """first_choice_agreement, (
            select count(pairwise_agreement) from scenario_agreement as s
            where (s.dataset, s.task) = (reliability.dataset, reliability.task)
                and s.model is not distinct from reliability.model and n_candidates > 1
        ) as n_scenarios"""


def _agreement(source: Source, dataset: Dataset) -> Iterator[View]:
    enough_units = f"from reliability where n_units >= {FEWEST_UNITS}"
    # A scale's items are not alternatives, and Cronbach's alpha is the one to ask of them.
    tasks = [
        task
        for task in source.tasks(dataset, "reliability")
        if source.of_task(task, enough_units)
        and task.n_scenarios >= FEWEST_SCENARIOS
        and not task.score
    ]
    for form in dict.fromkeys(task.format for task in tasks):
        alike = [task for task in tasks if task.format == form]
        levels = ("interval", "ordinal") if form.has_rating else ("nominal",)
        measures = {f"Krippendorff's alpha, {level}": (_KRIPPENDORFF, level) for level in levels}
        if form.has_first_choice:
            measures["First choices"] = ("first_choice_agreement", levels[0])
        for measure, (column, level) in measures.items():
            yield from _views(source, dataset, alike, measure, column, level)


def _views(
    source: Source, dataset: Dataset, tasks: Sequence[Task], measure: str, column: str, level: str
) -> Iterator[View]:
    is_alpha = column == _KRIPPENDORFF
    columns = f"alpha as {_KRIPPENDORFF}, {_ALPHA}" if is_alpha else _FIRST_CHOICES
    sql = f"""
        select task, model, {columns}
        from reliability
        where {matching(dataset=dataset.id, level=level)} and (model is null or n_units > 0)
            and {among("task", (task.name for task in tasks))}
        order by task, model nulls first"""
    limits: list[str] = []
    kept: list[Record] = []
    for task, group in groupby(source.rows(sql), lambda r: r["task"]):
        panels = sorted(group, key=lambda r: r["model"] not in dataset.runs)
        kept += [r for r in panels if r["model"] is None]
        kept += first([r for r in panels if r["model"]], MOST_MODELS, f"models of {task}", limits)

    def label(r: Record) -> str:
        if r["model"] is None:
            return f"{r['task']}, people"
        model = named(dataset, r["model"])
        return f"{r['task']}, {model}" if len(tasks) > 1 else model

    for page, records in pages(kept):
        shown = {label(r): r for r in records if r[column] is not None}
        if not shown:
            continue
        notes = [
            *about_models(dataset, (r["model"] for r in records)),
            *cautions(shown),
            *limits[:3],
        ]
        missing = [r for r in records if r[column] is None]
        undefined(
            [label(r) + (f", as {r['note']}" if r.get("note") else "") for r in missing], notes
        )
        # The warehouse's cautions say only "alpha".
        notes = [_BARE_ALPHA.sub("Krippendorff's alpha", note) for note in notes]
        rows = [
            estimate(name, r, column, series_of(dataset, r["model"])) for name, r in shown.items()
        ]
        axis, reach, method = _reading(column, level, list(shown.values()))
        if any(r["model"] for r in shown.values()):
            method += " A model's row is the agreement among its personas."
        size = "n_units" if is_alpha else "n_scenarios"
        unit = records[0].get("unit", "unit") if is_alpha else "scenario"
        unit = "option" if unit == "candidate" else unit
        yield View(
            {"Format": tasks[0].format.name.replace("_", " "), "Measure": measure, PAGE: page},
            DotPlot(axis, "Task and respondents", rows, reach, guides=(0,)),
            count((r[size] for r in shown.values()), f"{unit}s with two answers or more"),
            method,
            sql,
            records,
            notes,
        )


def _reading(column: str, level: str, shown: Sequence[Record]) -> tuple[str, Sequence[float], str]:
    """The axis's title and reach, and how to read it."""
    if column != _KRIPPENDORFF:
        method = "How often two first choices are the same: 0 for random choices, 1 for always."
        return "First-choice agreement beyond chance", (0,), method
    has_intervals = any(r.get("ci_low") is not None for r in shown)
    method = (
        "Krippendorff's alpha is 0 at chance and 1 when all agree. It can be near 0 even where "
        "most people give one answer, if that is so in every scenario."
    )
    if has_intervals:
        method += " Bars are 95% jackknife intervals over scenario groups and identified people."
    return f"Krippendorff's alpha, {level}", () if has_intervals else (0, 1), method


SECTION = Section(
    "agreement",
    "Agreement",
    "How much do people agree?",
    "Whether different people give the same answer to the same scenario. The same preferences "
    "give another Krippendorff's alpha as a choice than as ratings, so do not use it to rank "
    "answer formats or datasets.",
    [Chart("agreement", "Agreement beyond chance", _agreement, is_wide=True)],
    f"Krippendorff's alpha needs a task that is not a scale, with at least {FEWEST_SCENARIOS} "
    f"scenarios, and {FEWEST_UNITS} scenarios or options that several people judged.",
)
