"""How close each model is to people, all models in one chart."""

from collections.abc import Iterator
from dataclasses import dataclass

from robopref.report import model_gaps, option_means
from robopref.report.figures import Chart, Dot, DotPlot, Row, Section, View, estimate
from robopref.report.limits import extremes
from robopref.report.series import PEOPLE, about_models, named, series_of
from robopref.report.source import Dataset, Record, Source, Task
from robopref.report.words import count, decimal, undefined


@dataclass(frozen=True)
class _Measure:
    name: str
    axis: str
    order: str
    method: str
    caution: str | None = None
    also: tuple[str, ...] = ("n_scenarios",)


_CLOSENESS = {
    "choice_distance": _Measure(
        "Choice distance",
        "Choice distance (lower is closer)",
        "asc",
        "A model that chooses as people do averages 0, with any number of personas, and may fall "
        "just below. Bars are 95% intervals over scenario groups.",
        also=("distance_low", "distance_high", "n_scenarios"),
    ),
    "top_choice_match": _Measure(
        "Same top choice",
        "Share of scenarios with people's top choice",
        "desc",
        "Each model is taken over all its personas.",
    ),
    "spearman_within": _Measure(
        "Correlation within scenarios",
        "Mean Spearman's rho within a scenario",
        "desc",
        "Whether the model orders a scenario's options, if three or more, as people do.",
        also=("n_pairs",),
    ),
    "spearman": _Measure(
        "Correlation over all options",
        "Spearman's rho with people's support",
        "desc",
        "One rank correlation over the options of all scenarios.",
        "Where scenarios differ in their number of options, random choices correlate too.",
        ("n_pairs",),
    ),
    "js_divergence": _Measure(
        "Divergence",
        "Jensen-Shannon divergence, bits (lower is closer)",
        "asc",
        "The mean over scenarios of the divergence between the two sides' first choices.",
        "It shrinks as personas are added, so it compares only models with as many of them.",
    ),
}


def _closeness(source: Source, dataset: Dataset) -> Iterator[View]:
    for task in source.tasks(dataset, "model_alignment"):
        for column, measure in _CLOSENESS.items():
            columns = ", ".join((column, *measure.also, "n_unanswered"))
            sql = f"""
                select model, {columns}
                from model_alignment
                where {task.scope}
                order by {column} {measure.order}, model"""
            shown, listed, notes = _ranked(source, dataset, source.rows(sql), column)
            if not shown:
                continue
            if measure.caution and not task.format.has_rating:
                notes.append(measure.caution)
            if missed := max(r["n_unanswered"] or 0 for r in shown):
                fate = "count as misses" if column == "top_choice_match" else "are left out"
                notes.append(f"Unanswered scenarios {fate} (up to {missed:,} a model).")
            rows = [
                estimate(
                    named(dataset, r["model"]),
                    r,
                    column,
                    series_of(dataset, r["model"]),
                    ends="distance",
                )
                for r in shown
            ]
            size = "n_pairs" if "n_pairs" in measure.also else "n_scenarios"
            if len({r[size] for r in shown}) > 1:
                notes.append("The models are not all compared on the same scenarios.")
            reach = (0,) if column == "choice_distance" else (0, 1)
            yield View(
                {"Task": task.name, "Measure": measure.name},
                DotPlot(measure.axis, "Model", rows, reach, guides=(0,)),
                count((r[size] for r in shown), "options" if size == "n_pairs" else "scenarios"),
                measure.method,
                sql,
                listed,
                notes,
            )


def _among_people(source: Source, dataset: Dataset) -> Iterator[View]:
    for task in source.tasks(dataset, "rater_agreement"):
        if not source.models(dataset, task, "rater_agreement"):
            continue
        # Grouped, so that nobody's id reaches the page and 20,000 people are one row.
        sql = f"""
            select
                model,
                median(agreement) as agreement,
                quantile_cont(agreement, 0.05) as p05,
                quantile_cont(agreement, 0.95) as p95,
                median(percentile) as percentile,
                count(*) as n_raters,
                count(*) filter (is_constant) as n_constant
            from rater_agreement
            where {task.scope} and agreement is not null
            group by model
            order by model is not null, agreement desc, model"""
        people, *models = source.rows(sql) or [{}]
        if not models or people["model"] is not None:
            continue
        shown, listed, notes = _ranked(source, dataset, models, "agreement")
        if constant := people["n_constant"]:
            notes.append(f"{constant:,} of the people gave one answer throughout, and are counted.")
        yield View(
            {"Task": task.name},
            DotPlot(
                f"Agreement with people ({_agreement_in(task)})",
                "Respondents",
                [_spread(dataset, r) for r in (people, *shown)],
                guides=(people["p05"], people["p95"]),
            ),
            f"{count([people['n_raters']], 'people')}; "
            f"{count((r['n_raters'] for r in shown), 'persona(s) a model')}",
            "A person is scored against the other people, and a persona against all. Dots are "
            "medians, and bars and dashed lines hold the middle 90%: they are not intervals. "
            "A percentile is among people.",
            sql,
            [people, *listed],
            notes,
        )


def _agreement_in(task: Task) -> str:
    if task.format.has_rating:
        return "1 − error / range"
    return "top-1" if task.format.has_first_choice else "F1"


def _spread(dataset: Dataset, r: Record) -> Row:
    low, high = (r["p05"], r["p95"]) if r["n_raters"] > 1 else (None, None)
    about = f"middle 90% from {decimal(r['p05'])} to {decimal(r['p95'])}"
    dot = Dot(r["agreement"], series_of(dataset, r["model"]), low, high, about=about)
    aside = decimal(r["agreement"])
    if r["model"] is not None and r["percentile"] is not None:
        aside += f" · percentile {100 * r['percentile']:.0f}"
    return Row("People" if r["model"] is None else named(dataset, r["model"]), aside, [dot])


def _diversity(source: Source, dataset: Dataset) -> Iterator[View]:
    for task in source.tasks(dataset, "model_alignment"):
        sql = f"""
            select model, matched_distinct_model, matched_distinct_human, n_scenarios
            from model_alignment
            where {task.scope}
            order by matched_distinct_model desc, model"""
        shown, listed, notes = _ranked(source, dataset, source.rows(sql), "matched_distinct_model")
        rows = []
        for r in shown:
            own, human = r["matched_distinct_model"], r["matched_distinct_human"]
            dots = [Dot(human, PEOPLE), Dot(own, series_of(dataset, r["model"]))]
            aside = f"{decimal(own)} · people {decimal(human)}"
            rows.append(Row(named(dataset, r["model"]), aside, dots))
        # With one vote a side, both sides have one distinct choice.
        if any(dot.value > 1 for row in rows for dot in row.dots):
            yield View(
                {"Task": task.name},
                DotPlot("Distinct first choices in a scenario", "Model", rows, (1,)),
                count((r["n_scenarios"] for r in shown), "scenarios"),
                "The number expected when people and the model's personas cast as many votes.",
                sql,
                listed,
                notes,
            )


def _ranked(
    source: Source, dataset: Dataset, found: list[Record], column: str
) -> tuple[list[Record], list[Record], list[str]]:
    """The models to draw, those to list, and the notes that go with them."""
    ranked = [r for r in found if r[column] is not None]
    notes = about_models(dataset, (r["model"] for r in found))
    shown, listed = extremes(
        ranked, lambda r: r["model"] in dataset.runs, source.most_models, notes
    )
    undefined([named(dataset, r["model"]) for r in found if r[column] is None], notes)
    return shown, listed, notes


SECTION = Section(
    "models",
    "Models",
    "Where do models differ from people?",
    "The first charts set all models side by side. In the others, pick one model from the menu to "
    "read its difference from people.",
    [
        Chart("option-means", "Each option's mean", option_means.views, is_wide=True),
        Chart("closeness", "Closeness to people", _closeness),
        Chart("among-people", "Models among people", _among_people),
        Chart("diversity", "Diversity of choices", _diversity),
        Chart("scatter", "People against one model", model_gaps.scatter),
        Chart("categories", "Preference by category", model_gaps.categories),
        Chart("candidates", "Does the model know when an option suits?", model_gaps.candidates),
    ],
)
