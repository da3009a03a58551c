"""The first page: four answers across datasets, which stand side by side and are never pooled."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from robopref.report.agreement import FEWEST_SCENARIOS, FEWEST_UNITS
from robopref.report.figures import Dot, DotPlot, Row, View, estimate
from robopref.report.limits import PAGE, first, pages
from robopref.report.series import BASELINE, BLUE, MODEL, PEOPLE, RUN, Series
from robopref.report.source import Dataset, Record, Source, Subject, matching, scope_of
from robopref.report.words import count, counted, decimal, some

_SHARES = {
    "person": Series("Who is asked", BLUE, "square"),
    "scenario": Series("What happens", "#e6772e", "square"),
    "rest": Series("Their interaction, and noise", "#cbd2d9", "square"),
}
_PREDICTORS = {
    "baseline": BASELINE,
    "published": replace(MODEL, name="Published model"),
    "own": RUN,
}
_BENCHMARK_TASKS = {
    "that a model answered": """
        qualify bool_or(run_kind != 'baseline') over (partition by dataset, task)""",
    "all": "",
}
_PAGE_ROWS, _MOST_LISTED = 36, 360


@dataclass(frozen=True)
class Answer:
    id: str
    #: Its name in the bar of links.
    label: str
    question: str
    #: How to read its chart.
    lead: str
    title: str
    views: Callable[[Source, Sequence[Dataset]], Iterator[View]]


def subject_of(source: Source) -> tuple[Subject, list[Dataset]]:
    """The datasets to set side by side. Invented ones stay out unless there is nothing else."""
    real = [dataset for dataset in source.datasets if not dataset.is_synthetic]
    subject = Subject("all-datasets", "All datasets", is_synthetic=not real)
    return subject, real or source.datasets


def _linked(records: Sequence[Record]) -> list[str]:
    return sorted({r["dataset"] for r in records if r["task"] is not None})


def _variance(source: Source, datasets: Sequence[Dataset]) -> Iterator[View]:
    sql = f"""
        select
            dataset, task, avg(person order by person) as person,
            avg(scenario order by scenario) as scenario, avg(rest order by rest) as rest,
            count(*) as n_options, max(n_people) as n_people, max(n_scenarios) as n_scenarios
        from variance_shares
        where person is not null and {scope_of(datasets)}
        group by dataset, task
        order by max(n_scenarios) < {FEWEST_SCENARIOS}, person desc, dataset, task"""
    # With two or three scenarios, their share says how far apart the designers put them.
    for is_many, group in groupby(source.rows(sql), lambda r: r["n_scenarios"] >= FEWEST_SCENARIOS):
        size = f"{FEWEST_SCENARIOS} or more" if is_many else f"fewer than {FEWEST_SCENARIOS}"
        notes: list[str] = []
        for page, records in pages(first(list(group), _MOST_LISTED, "tasks", notes), _PAGE_ROWS):
            rows = [_bar(record) for record in records]
            yield View(
                {"Scenarios": size, PAGE: page},
                DotPlot("Share of the variance", "Dataset and task", rows, (0, 1), has_bars=True),
                count((r["n_people"] for r in records), "people a task"),
                "Beside each bar are its first two shares. A task with several options has the "
                "mean of their shares. The shares hold for the scenarios that each study chose.",
                sql,
                records,
                notes,
                datasets=_linked(records),
            )


def _bar(record: Record) -> Row:
    parts, start = [], 0.0
    for column, series in _SHARES.items():
        end = min(start + record[column], 1)
        parts.append(Dot(end, series, about=f"{record[column]:.0%}", start=start))
        start = end
    aside = f"{record['person']:.0%} · {record['scenario']:.0%}"
    return Row(f"{record['dataset']}: {record['task']}", aside, parts)


def _worth(source: Source, datasets: Sequence[Dataset]) -> Iterator[View]:
    source.store("benchmark")
    # The overall row would count datasets that this report leaves out.
    scope = scope_of(datasets) + ("" if source.is_limited else " or task is null")
    for tasks, condition in _BENCHMARK_TASKS.items():
        sql = f"""
        with orders as (
            select dataset, task, run, value as spearman_of_means
            from benchmark where metric = 'spearman_of_means'
        )
        select dataset, task, run, run_kind, value, ci_low, ci_high, spearman_of_means, n
        from benchmark left join orders using (dataset, task, run)
        where metric = 'people_equivalent' and value > 0 and ({scope}){condition}
        order by task is not null, dataset, task, run_kind != 'baseline', value desc, run"""
        lot = source.rows(sql)
        notes = [
            f"{dataset.id}: {dataset.model_note}"
            for dataset in datasets
            if dataset.model_note and dataset.id in _linked(lot)
        ]
        for page, records in pages(first(lot, _MOST_LISTED, "rows", notes), _PAGE_ROWS):
            rows = [_predictor(record) for record in records]
            yield View(
                {"Tasks": tasks, PAGE: page},
                DotPlot(
                    "People, on a log scale",
                    "Task and predictor",
                    rows,
                    (0.5, 2),
                    (1,),
                    is_log=True,
                ),
                count((r["n"] or 0 for r in records), "scenarios"),
                "Bars are 95% jackknife intervals, and one that reaches the edge has no upper end. "
                "Order is Spearman's rho with people's means, which ignores their levels.",
                sql,
                records,
                notes,
                datasets=_linked(records),
            )


def _predictor(r: Record) -> Row:
    task = f"{r['dataset']}, {r['task']}" if r["task"] else r["dataset"]
    series = _PREDICTORS[r["run_kind"]]
    row = estimate(f"{task}: {r['run']}", r, "value", series, places=2)
    if r["spearman_of_means"] is None:
        return row
    return replace(row, aside=f"{row.aside} · order {decimal(r['spearman_of_means'])}")


def _effects(source: Source, datasets: Sequence[Dataset]) -> Iterator[View]:
    # People's attributes stay out of the report, and an option's id may be its wording.
    options = source.rows(
        "select dataset, list(distinct candidate_id) as ids from effects group by 1"
    )
    ids = {r["dataset"]: set(filter(None, r["ids"])) - {"self"} for r in options}
    nameable = [dataset for dataset in datasets if dataset.may_name(ids.get(dataset.id, ()))]
    scope = f"name_kind = 'factor' and {scope_of(datasets)}"
    if len(nameable) < len(datasets):
        scope += f"""
            and (coalesce(candidate_id, 'self') = 'self' or {scope_of(nameable)})"""
    constructs = source.rows(f"""
        select construct, definition from effects left join constructs using (construct)
        where g is not null and {scope}
        group by all
        order by count(distinct dataset) filter (construct is not null) desc, construct""")
    # The field's most asked question leads.
    for construct in sorted(constructs, key=lambda c: c["construct"] != "trust"):
        name = construct["construct"]
        sql = f"""
        select dataset, task, candidate_id, name, level, versus, design, n, g, g_low, g_high, note
        from effects
        where {matching(construct=name) if name else "construct is null"}
            and {scope}
        order by dataset, task, name, candidate_id, level, versus"""
        found = source.rows(sql)
        notes = []
        if absent := [
            f"{r['dataset']} {r['task']} by {r['name']}" for r in found if r["g"] is None
        ]:
            notes.append(
                "Not drawn, as they need a model or have too few people: "
                f"{some(list(dict.fromkeys(absent)))}. See Differences on each dataset's page."
            )
        drawn = first([r for r in found if r["g"] is not None], _MOST_LISTED, "effects", notes)
        for page, records in pages(drawn, _PAGE_ROWS):
            rows = [estimate(_contrast(r), r, "g", PEOPLE, places=2, ends="g") for r in records]
            yield View(
                {"Construct": name or "not named", PAGE: page},
                DotPlot("Hedges' g", "Study and contrast", rows, (-0.5, 0.5), (0,)),
                count((r["n"] for r in records), "people"),
                "Bars are 95% intervals, not corrected for their number.",
                sql,
                records,
                notes,
                key=[f"{name}: {construct['definition']}"] if construct["definition"] else [],
                datasets=_linked(found),
            )


def _contrast(r: Record) -> str:
    option = "" if r["candidate_id"] in (None, "self") else f" ({r['candidate_id']})"
    # No line breaks between the two levels.
    levels = f"{r['name']} {r['level']} − {r['versus']}".replace(" ", "\N{NO-BREAK SPACE}")
    return f"{r['dataset']}, {r['task']}{option}: {levels}"


def _agreement(source: Source, datasets: Sequence[Dataset]) -> Iterator[View]:
    scope = f"""reliability.model is null and level != 'ordinal' and alpha is not null
            and not is_scale and n_units >= {FEWEST_UNITS} and scenarios >= {FEWEST_SCENARIOS}
            and {scope_of(datasets)}"""
    joined = """reliability
        join tasks using (dataset, task)
        join dataset_overview using (dataset, task, participant_kind)"""
    for form in source.values(f"""
        select format from {joined} where {scope} group by 1 order by count(*) desc, 1"""):
        sql = f"""
        select dataset, task, alpha as krippendorff_alpha, ci_low, ci_high, n_units
        from {joined}
        where {matching(format=form)} and {scope}
        order by alpha desc, dataset, task"""
        notes: list[str] = []
        for page, records in pages(
            first(source.rows(sql), _MOST_LISTED, "tasks", notes), _PAGE_ROWS
        ):
            rows = [
                estimate(f"{r['dataset']}: {r['task']}", r, "krippendorff_alpha", PEOPLE, places=2)
                for r in records
            ]
            yield View(
                {"Format": form.replace("_", " "), PAGE: page},
                DotPlot("Krippendorff's alpha", "Dataset and task", rows, (0, 1), (0,)),
                count((r["n_units"] for r in records), "scenarios or options"),
                "Bars are 95% jackknife intervals. Scales are left out, as are tasks with under "
                f"{counted(FEWEST_SCENARIOS, 'scenario')}. Each dataset's page has its cautions.",
                sql,
                records,
                notes,
                datasets=_linked(records),
            )


ANSWERS = [
    Answer(
        "variance",
        "Variance",
        "Who is asked, or what happens?",
        "A long blue bar means that the answer depends on the person who gives it, and a long "
        "orange one that it depends on the situation.",
        "Where the answers' variance comes from",
        _variance,
    ),
    Answer(
        "worth",
        "Models",
        "How many people is a model worth?",
        "A predictor at 3 is as close to what people think as the average of three people, and "
        "one left of the dashed line is worth less than asking one. To be of use it must beat "
        "blind, which never reads the scenario.",
        "How many people each predictor is worth",
        _worth,
    ),
    Answer(
        "effects",
        "Effects",
        "How large are the effects?",
        "Right of zero, the first condition gave more of the construct than the second, in "
        "standard deviations. The studies changed different things, so there is no pooled effect.",
        "Effects of conditions",
        _effects,
    ),
    Answer(
        "agreement",
        "Agreement",
        "Where do people agree?",
        "At 1 everyone gives a scenario the same answer, and at 0 they agree only by chance. The "
        "same preferences give another value in another format, so each format has its own chart.",
        "Agreement among people",
        _agreement,
    ),
]
