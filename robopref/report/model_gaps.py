"""Where one model differs from people.

Each task's query runs once for all models. A view shows it as it reads for its own model.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import fmean

from robopref.report.figures import Dot, DotPlot, Row, Scatter, View, support
from robopref.report.limits import MOST_MODELS, MOST_ROWS, first
from robopref.report.series import MODEL_COLOURS, PEOPLE, Series, about_models, named, series_of
from robopref.report.source import Dataset, Record, Source, Task, among, grouped, matching
from robopref.report.words import count, counted, decimal, probability, signed, some, undefined

#: Past so many candidates, a scatter plot gathers them on a grid of 21 by 21.
_MOST_POINTS = 400


def scatter(source: Source, dataset: Dataset) -> Iterator[View]:
    for task in source.tasks(dataset, "model_alignment"):
        models, limits = _menu(source, dataset, task, "model_alignment")
        (pairs,) = source.values(f"select max(n_pairs) from model_alignment where {task.scope}")
        step = (task.scale[1] - task.scale[0]) / (100 if (pairs or 0) <= _MOST_POINTS else 20)
        has_examples = not dataset.is_withheld and len(models) <= MOST_ROWS
        sql = _pairs(task, step, has_examples, among("theirs.model", models))
        name = support(task)[1]
        for model, points in _by_model(source.rows(sql), models).items():
            for point in points:
                del point["model"]
            n = sum(point["n_candidates"] for point in points)
            series = replace(_own(dataset, model), shape="circle")
            own = _pairs(task, step, has_examples, matching(**{"theirs.model": model}))
            yield View(
                {"Task": task.name, "Model": named(dataset, model)},
                Scatter(f"{name}, people", f"{name}, model", task.scale, series),
                count([n], "options"),
                f"Above the dashed line the model likes an option more than people do. Values "
                f"are rounded to {step:g}, and a larger mark holds more options.",
                own.replace(",\n            theirs.model\n", "\n", 1),
                points,
                [*about_models(dataset, [model]), *limits],
                is_saved=model in models[:MOST_MODELS] or model in dataset.runs,
            )


def _pairs(task: Task, step: float, has_examples: bool, models: str) -> str:
    column, start = support(task)[0], task.scale[0]
    example = ""
    if has_examples:
        example = ",\n            min(scenario_id || ' · ' || candidate_id) as example"
    people, theirs = (
        f"{start!r} + round(({side}.{column} - {start!r}) / {step!r}) * {step!r}"
        if start
        else f"round({side}.{column} / {step!r}) * {step!r}"
        for side in ("people", "theirs")
    )
    return f"""
        select
            {people} as by_people,
            {theirs} as by_model,
            count(*) as n_candidates{example},
            theirs.model
        from candidate_support as people
        join candidate_support as theirs using (dataset, task, scenario_id, candidate_id)
        where {task.scope} and people.model is null and {models}
            and people.{column} is not null and theirs.{column} is not null
        group by all
        order by n_candidates desc, by_people, by_model"""


def categories(source: Source, dataset: Dataset) -> Iterator[View]:
    for task in source.tasks(dataset, "category_preferences"):
        models, limits = _menu(source, dataset, task, "category_preferences")
        if not models:
            continue
        found = source.rows(_by_category(task, models))
        people, theirs = [r for r in found if r["model"] is None], _by_model(found, models)
        scenarios = f"""
            select model, count(distinct scenario_id) from scenario_agreement
            where {task.scope} and n_responses > 0 group by model"""
        answered = dict(source.tuples(scenarios))
        notes: list[str] = []
        everyone = source.models(dataset, task, "category_preferences")
        together = [m for m in first(everyone, MOST_MODELS, "models", notes) if m in theirs]
        if len(together) != 1 and found:
            records = people + [r for model in together for r in theirs[model]]
            yield _categories(dataset, task, together, records, notes + _uneven(answered, together))
        for model, records in theirs.items():
            told = limits + _uneven(answered, [model])
            view = _categories(dataset, task, [model], people + records, told)
            yield replace(view, is_saved=model in together or model in dataset.runs)


def categories_of_people(source: Source, dataset: Dataset) -> Iterator[View]:
    for task in source.tasks(dataset, "category_preferences"):
        if records := source.rows(_by_category(task, [])):
            yield _categories(dataset, task, [], records, [])


def _uneven(answered: dict[str | None, int], models: Sequence[str]) -> list[str]:
    """A model that answered other scenarios than people may differ from them for that alone."""
    asked = answered.get(None)
    others = [f"{m} {answered[m]:,}" for m in models if answered.get(m, asked) != asked]
    if not asked or not others:
        return []
    return [f"The sides answered different numbers of scenarios: people {asked:,}; {some(others)}."]


def _by_category(task: Task, models: Sequence[str]) -> str:
    column = support(task)[0]
    difference = ""
    if models:
        difference = f""",
            case when model is not null then round(
                {column} - max({column}) filter (model is null) over (partition by category), 3
            ) end as difference"""
    return f"""
        select category, model, {column}, n_offered{difference}
        from category_preferences
        where {task.scope} and {column} is not null
            and (model is null or {among("model", models)})
        order by model nulls first, {column} desc, category"""


def _categories(
    dataset: Dataset, task: Task, models: list[str], records: list[Record], notes: list[str]
) -> View:
    column, axis = support(task)
    names = list(dict.fromkeys(r["category"] for r in records))
    dots: dict[str, list[Dot]] = {name: [] for name in first(names, MOST_ROWS, "categories", notes)}
    records = [r for r in records if r["category"] in dots]
    for r in records:
        series, lane = PEOPLE, 0.0
        if r["model"] is not None:
            at = models.index(r["model"])
            series, lane = _own(dataset, r["model"]), (2 * at + 1) / len(models) - 1
            series = replace(series, colour=MODEL_COLOURS[at]) if len(models) > 1 else series
        dots[r["category"]].append(Dot(r[column], series, lane=lane, about=count([r["n_offered"]])))

    def aside(row: list[Dot]) -> str:
        if row[0].series is not PEOPLE:
            return ""
        if len(models) == 1 and len(row) == 2:
            return f"{signed(row[1].value - row[0].value, 3)} from {decimal(row[0].value, 3)}"
        return f"people {decimal(row[0].value, 3)}" if models else decimal(row[0].value, 3)

    rows = [Row(name, aside(row), row) for name, row in dots.items()]
    method = "Over every time that an option of the category was offered."
    if len(models) == 1:
        method += " Beside each row is the model's difference from people."
    choices = {"Task": task.name}
    if models:
        choices["Model"] = named(dataset, models[0]) if len(models) == 1 else "all"
    return View(
        choices,
        DotPlot(axis, "Category", rows, task.scale if task.format.has_rating else (0,)),
        count((r["n_offered"] for r in records), "offers behind each dot"),
        method,
        _by_category(task, models),
        records,
        [*about_models(dataset, models), *notes],
    )


def candidates(source: Source, dataset: Dataset) -> Iterator[View]:
    # A candidate's id may be its wording.
    for task in [] if dataset.is_withheld else source.tasks(dataset, "candidate_alignment"):
        models, limits = _menu(source, dataset, task, "candidate_alignment")
        found = source.rows(_by_candidate(task, among("model", models)))
        for model, records in _by_model(found, models).items():
            notes = [*about_models(dataset, [model]), *limits]
            defined = [r for r in records if r["spearman"] is not None]
            shown = first(defined, MOST_ROWS, "options, by their number of scenarios", notes)
            undefined([r["candidate_id"] for r in records if r["spearman"] is None], notes)
            shown.sort(key=lambda r: -r["spearman"])
            rows = [
                Row(
                    r["candidate_id"],
                    decimal(r["spearman"])
                    + ("" if r["q_value"] is None else f" · {probability('q', r['q_value'])}"),
                    [Dot(r["spearman"], _own(dataset, model), about=count([r["n_scenarios"]]))],
                )
                for r in shown
            ]
            if rows:
                mean = decimal(fmean(r["spearman"] for r in defined), 3)
                yield View(
                    {"Task": task.name, "Model": named(dataset, model)},
                    DotPlot("Spearman's rho across scenarios", "Option", rows, (0, 1), (0,)),
                    count((r["n_scenarios"] for r in shown), "scenarios an option"),
                    "Right of zero, the model likes an option in the scenarios where people do. "
                    f"The mean over {counted(len(defined), 'option')} is {mean}. "
                    "q is the p-value corrected for all of the task's tests (Benjamini-Hochberg).",
                    _by_candidate(task, matching(model=model)),
                    shown,
                    notes,
                    is_saved=model in models[:MOST_MODELS] or model in dataset.runs,
                )


def _by_candidate(task: Task, models: str) -> str:
    return f"""
        select model, candidate_id, spearman, p_value, q_value, n_scenarios
        from candidate_alignment
        where {task.scope} and {models}
        order by n_scenarios desc, candidate_id"""


def _menu(source: Source, dataset: Dataset, task: Task, view: str) -> tuple[list[str], list[str]]:
    """The models that can be picked, and a note if there are more."""
    notes: list[str] = []
    models = source.models(dataset, task, view)
    return first(models, source.most_models, "models in the menu", notes), notes


def _by_model(records: Sequence[Record], models: Sequence[str]) -> dict[str, list[Record]]:
    groups = grouped(records, lambda r: r["model"])
    return {model: groups[model] for model in models if model in groups}


def _own(dataset: Dataset, model: str) -> Series:
    return replace(series_of(dataset, model), name=named(dataset, model))
