"""Whether knowing the person helps, and where."""

from collections.abc import Iterator
from itertools import groupby
from math import sqrt

from robopref.report.figures import Chart, Dot, DotPlot, Row, Section, View, estimate
from robopref.report.leaderboard import metrics_of
from robopref.report.limits import PAGE, pages
from robopref.report.series import MODEL_COLOURS, PEOPLE, Series
from robopref.report.source import Dataset, Record, Source, Task, among, matching
from robopref.report.words import cautions, count, decimal, probability, signed, undefined
from robopref.scoring.metrics import METRICS

#: Fewer are an experiment's conditions, over which nobody would predict a person.
_FEWEST_SCENARIOS = 10
# An axis fitted to a gain of .001 would make noise look like a finding.
_VISIBLE_GAIN = (0, 0.05)
_NEIGHBOURS = {
    "profile_neighbours": Series("Similar traits", MODEL_COLOURS[2], "square"),
    "answer_neighbours": Series("Similar answers", MODEL_COLOURS[4]),
}
_QUESTIONS = {
    "people_differ": Series("people differ", PEOPLE.colour, PEOPLE.shape),
    "traits_matter": Series("traits matter", MODEL_COLOURS[2], "square"),
}


def _tasks(source: Source, dataset: Dataset, view: str) -> list[Task]:
    tasks = source.tasks(dataset, view)
    return [task for task in tasks if task.n_scenarios >= _FEWEST_SCENARIOS and not task.score]


def _tests(source: Source, dataset: Dataset) -> Iterator[View]:
    tasks = [task.name for task in _tasks(source, dataset, "personalization_tests")]
    if not tasks:
        return
    sql = f"""
        select task, question, p_value, n_participants, caution
        from personalization_tests
        where {matching(dataset=dataset.id)} and {among("task", tasks)}
        order by task, question"""

    def label(r: Record) -> str:
        return f"{r['task']}: {_QUESTIONS[r['question']].name}"

    for page, records in pages(source.rows(sql)):
        shown = [r for r in records if r["p_value"] is not None]
        if not shown:
            continue
        notes = list(cautions({label(r): r for r in shown}))
        undefined([f"{label(r)} ({r['caution']})" for r in records if r["p_value"] is None], notes)
        rows = [
            Row(
                label(r),
                probability("p", r["p_value"]),
                [Dot(r["p_value"], _QUESTIONS[r["question"]])],
            )
            for r in shown
        ]
        yield View(
            {PAGE: page},
            DotPlot(
                "p-value, on a log scale", "Task and test", rows, (0.001, 1), (0.05,), is_log=True
            ),
            count((r["n_participants"] for r in shown), "people"),
            "Permutation tests, not corrected for their number. Left of the dashed line at 0.05, "
            "people differ, or their traits go with their answers. Right of it, nothing is shown "
            "either way. The smallest p that they can give is 0.005, and 0.001 for traits.",
            sql,
            records,
            notes,
        )


def _gains(source: Source, dataset: Dataset) -> Iterator[View]:
    for task in _tasks(source, dataset, "personalization_gain"):
        metrics = metrics_of(source, task, "personalization_gain")
        for metric in metrics:
            sql = f"""
                select predictor, value, gain, ci_low, ci_high, gain_over_consensus, n_participants
                from personalization_gain
                where {task.scope} and {matching(metric=metric)}
                order by predictor"""
            records = source.rows(sql)
            shown = [r for r in records if r["gain"] is not None]
            rows = []
            for r in shown:
                series = _NEIGHBOURS[r["predictor"]]
                alike = series.name.removeprefix("Similar ")
                rows.append(estimate(f"{alike}, over shuffled", r, "gain", series))
                if (over := r["gain_over_consensus"]) is not None:
                    rows.append(
                        estimate(f"{alike}, over consensus", {"gain": over}, "gain", series)
                    )
            if rows:
                name = METRICS.get(metric, metric)
                yield View(
                    {"Task": task.name, "Metric": name},
                    DotPlot(f"{name}: gain", "People with similar", rows, _VISIBLE_GAIN, (0,)),
                    count((r["n_participants"] for r in shown), "people"),
                    "Right of zero is better. Personalizing helps only where it beats both the "
                    "same weights shuffled and consensus, which weights everyone equally. Bars are "
                    "95% intervals over people, and too narrow near zero, so they are no test.",
                    sql,
                    records,
                    is_saved=metric == metrics[0],
                )


def _by_rigidity(source: Source, dataset: Dataset) -> Iterator[View]:
    rigid = f"from object_rooms where {matching(dataset=dataset.id)} and mean_rigidity is not null"
    if not (placing := source.values(f"select distinct task {rigid}")):
        return
    tasks = source.tasks(dataset, "personalization_by_scenario")
    for task in sorted(tasks, key=lambda task: task.name not in placing):
        for metric in metrics_of(source, task, "personalization_by_scenario"):
            sql = _gain_and_rigidity(dataset, f"{task.scope} and {matching(metric=metric)}")
            if records := source.rows(sql):
                choices = {"Task": task.name, "Metric": METRICS.get(metric, metric)}
                yield _rigidity_view(choices, sql, records)


def _gain_and_rigidity(dataset: Dataset, scope: str) -> str:
    return f"""
        with rigidities as (
            select scenario_id, mean_rating as mean_rigidity from candidate_support
            where {matching(dataset=dataset.id, task="rigidity")} and model is null
        ),
        ranked as (
            select
                scenario_id, mean_rigidity, predictor, gain_over_consensus, n_responses,
                rank() over (partition by predictor order by mean_rigidity)
                    - rank() over (partition by predictor order by mean_rigidity desc) as x,
                rank() over (partition by predictor order by gain_over_consensus)
                    - rank() over (partition by predictor order by gain_over_consensus desc) as y
            from personalization_by_scenario join rigidities using (scenario_id)
            where {scope} and gain_over_consensus is not null
        )
        select * exclude (x, y), nullif(corr(x, y) over (partition by predictor), 'nan') as spearman
        from ranked
        order by mean_rigidity desc, scenario_id, predictor"""


def _rigidity_view(choices: dict[str, str], sql: str, records: list[Record]) -> View:
    rows = []
    for (name, rigidity), group in groupby(
        records, lambda r: (r["scenario_id"], r["mean_rigidity"])
    ):
        dots = [
            Dot(r["gain_over_consensus"], _NEIGHBOURS[r["predictor"]], lane=at - 0.5)
            for at, r in enumerate(group)
        ]
        rows.append(Row(name, f"rigidity {decimal(rigidity)}", dots))
    method = "Objects run from the most rigid down, and right of zero is better."
    rhos = {_NEIGHBOURS[r["predictor"]].name.lower(): r["spearman"] for r in records}
    told = [f"{signed(rho)} for {name}" for name, rho in rhos.items() if rho is not None]
    if told and len(rows) > 4:
        method += (
            f" Spearman's rho between rigidity and gain is {' and '.join(told)}. With {len(rows)} "
            f"objects, only one past about ±{1.96 / sqrt(len(rows) - 1):.2f} means anything."
        )
    axis = f"{choices['Metric']}: gain over consensus"
    n = count((r["n_responses"] for r in records), "responses an object")
    return View(
        choices, DotPlot(axis, "Object", rows, _VISIBLE_GAIN, (0,)), n, method, sql, records
    )


SECTION = Section(
    "personalization",
    "Personalization",
    "Does knowing the person help?",
    "The tests say whether the person matters. The gains say how much is won by predicting each "
    "person from the others, weighted by how alike their traits or their other answers are.",
    [
        Chart("tests", "Does the person matter?", _tests),
        Chart("gain", "Gain from weighting similar people", _gains),
        Chart(
            "gain-by-rigidity",
            "Gain by the rigidity of an object's place",
            _by_rigidity,
            is_wide=True,
        ),
    ],
    f"It needs a task that is not a scale, with {_FEWEST_SCENARIOS} scenarios or more, and "
    "identified people who answered several.",
)
