"""Each option's mean for people and for each model, which shows where a model's level is off."""

from collections.abc import Iterator

from robopref.report.figures import Dot, DotPlot, Row, View, support
from robopref.report.limits import MOST_DOTS, MOST_MODELS, MOST_ROWS, PAGE, first, pages
from robopref.report.means import Means, means_of
from robopref.report.series import MODEL_COLOURS, PEOPLE, Series, about_models, named
from robopref.report.source import Dataset, Source, among, grouped
from robopref.report.words import count


def views(source: Source, dataset: Dataset) -> Iterator[View]:
    compared = source.tasks(dataset, "model_alignment")
    for means in means_of(source, dataset):
        if means.task in compared and means.has_shared_options:
            yield from _of_task(means)


def _of_task(means: Means) -> Iterator[View]:
    source, dataset, task = means.source, means.dataset, means.task
    notes: list[str] = []
    models = first(source.models(dataset, task, "model_alignment"), MOST_MODELS, "models", notes)
    series: dict[str | None, Series] = {None: PEOPLE}
    for model, colour in zip(models, MODEL_COLOURS, strict=False):
        series[model] = Series(named(dataset, model), colour)

    by_option = grouped(source.rows(sql := _query(means, models)), lambda r: r["option"])
    options = first(list(by_option), 2 * MOST_ROWS, "options", notes)
    for page, lot in pages(options, MOST_DOTS // len(series)):
        rows = [
            Row(option, "", [Dot(r["mean"], series[r["model"]]) for r in by_option[option]])
            for option in lot
        ]
        records = [record for option in lot for record in by_option[option]]
        reach = task.scale if task.format.has_rating else (0,)
        yield View(
            {"Task": task.name, PAGE: page},
            DotPlot(support(task)[1], "Option", rows, reach, has_lanes=True),
            count((r["n_scenarios"] for r in records), "scenarios an option"),
            "The mean over the scenarios that people and all of these models answered. A model "
            "can put the options in people's order, and still be far from their levels.",
            sql,
            records,
            [*about_models(dataset, models), *notes],
        )


def _query(means: Means, models: list[str]) -> str:
    column = support(means.task)[0]
    return f"""
        with {means.options_step()}, answered_by_all as (
            from candidate_support
            where {means.task.scope} and {column} is not null
                and (model is null or {among("model", models)})
            qualify count(*) over (partition by scenario_id, candidate_id) = {len(models) + 1}
        )
        select option, model, avg({column} order by {column}) as mean, count(*) as n_scenarios
        from answered_by_all join options using (candidate_id)
        group by place, option, model
        order by place, model nulls first"""
