"""How well people's answers can be predicted, with the baselines beside every run."""

from collections.abc import Iterator
from dataclasses import replace

from robopref.report.figures import Chart, DotPlot, Section, View, estimate
from robopref.report.limits import MOST_ROWS, extremes, first
from robopref.report.series import BASELINE, MODEL, PEOPLE, RUN, Series, about_models
from robopref.report.source import Dataset, Record, Source, Task, among, grouped, matching
from robopref.report.words import count, decimal, some, undefined
from robopref.scoring.metrics import COUNTS, LOWER_IS_BETTER, METRICS, OF_MEANS

#: What is always drawn, and what each of them is.
_BASELINES = {
    "uniform": (BASELINE, "chance (the dashed line)"),
    "training_frequency": (
        BASELINE,
        "how often people liked that option in the training scenarios, whatever this scenario is",
    ),
    "constant": (BASELINE, "the other people's median rating, whatever the scenario"),
    "blind": (BASELINE, "each option's mean in the other scenarios, whatever this scenario is"),
    "consensus": (
        Series("The other people", PEOPLE.colour, PEOPLE.shape),
        "the other people's answers to the same scenario, which no model sees. It is no ceiling",
    ),
}
_ALL_MODELS = "persona_vote:all"
#: The scores that come with a dataset, as its paper describes them.
_PUBLISHED = {
    "housekeep": {
        "roberta-cm": "the authors' ranker on RoBERTa embeddings, trained on the train split by "
        "contrastive matching",
        "glove-cm": "the authors' ranker on GloVe word vectors, trained on the train split by "
        "contrastive matching",
        "zs-mlm": "the authors' zero-shot ranker, a masked language model that saw none of these "
        "answers",
    }
}
_COVERED = """
    select dataset, task, subset, list(distinct run order by run) as runs from leaderboard
    where value is not null
    group by dataset, task, subset
    order by subset != 'test', subset != 'all', starts_with(subset, 'fold_'), subset"""
#: Each baseline's score by each metric, on `test` or else on the first subset that has it.
_BASELINE_SCORES = f"""
    from leaderboard
    where {among("run", _BASELINES)} and value is not null
    qualify row_number() over (
        partition by dataset, task, run, metric order by subset != 'test', subset
    ) = 1
    order by run"""


def metrics_of(source: Source, task: Task, view: str) -> list[str]:
    """Those that the task has in a view, in the order of menus."""
    found = source.of_task(task, f"select distinct dataset, task, metric from {view}")
    metrics = [row["metric"] for row in found]
    return sorted(metrics, key=lambda metric: ([*METRICS, metric].index(metric), metric))


def _scores(source: Source, dataset: Dataset) -> Iterator[View]:
    for task in source.tasks(dataset, "leaderboard"):
        limits: list[str] = []
        covered = source.of_task(task, _COVERED)
        # Baselines are there to measure a predictor by, and say nothing alone.
        if all(run in _BASELINES for c in covered for run in c["runs"]):
            continue
        runs = {c["subset"]: [run for run in c["runs"] if _own(dataset, run)] for c in covered}
        every_run = sorted({run for listed in runs.values() for run in listed})
        # A run may cover one subset alone, so each has its first in the menu, and saved.
        homes = {next(subset for subset in runs if run in runs[subset]) for run in every_run}
        listed = first(list(runs), MOST_ROWS // 2, "subsets in the menu", limits)
        for metric in metrics_of(source, task, "leaderboard"):
            for subset in (subset for subset in runs if subset in listed or subset in homes):
                notes = list(limits)
                if absent := [run for run in every_run if run not in runs[subset]]:
                    notes.append(f"Scored only on other subsets: {some(absent)}.")
                is_saved = subset == listed[0] or subset in homes
                for view in _score(source, dataset, task, metric, subset, notes):
                    yield replace(view, is_saved=is_saved)


def _own(dataset: Dataset, run: str) -> str | None:
    """The name of the user's run that a row of the leaderboard stands for."""
    kind, _, name = run.partition(":")
    return name if kind in ("persona_vote", "personal") and name in dataset.runs else None


def _score(
    source: Source, dataset: Dataset, task: Task, metric: str, subset: str, notes: list[str]
) -> Iterator[View]:
    is_loss = metric in LOWER_IS_BETTER
    sql = f"""
        select run, value, ci_low, ci_high, n, n_unscored, tied_share
        from leaderboard
        where {task.scope}
            and {matching(metric=metric, subset=subset)}
        order by value {"asc" if is_loss else "desc"}, run"""
    found = source.rows(sql)
    if all(r["run"] in _BASELINES for r in found if r["value"] is not None):
        return
    shown, listed = extremes(
        [r for r in found if r["value"] is not None],
        lambda r: r["run"] in (*_BASELINES, _ALL_MODELS) or _own(dataset, r["run"]) is not None,
        source.most_models,
        notes,
    )
    undefined([r["run"] for r in found if r["value"] is None], notes)
    rows = []
    for r in shown:
        label, series = r["run"], _BASELINES.get(r["run"], (MODEL,))[0]
        if _own(dataset, label):
            label, series = f"{label} (run)", RUN
        rows.append(estimate(label, r, "value", series))
    name = METRICS.get(metric, metric)
    axis = f"{name} ({'lower' if is_loss else 'higher'} is better)"
    chance = [r["value"] for r in shown if r["run"] == "uniform"]
    yield View(
        {"Task": task.name, "Metric": name, "Subset": subset},
        DotPlot(axis, "Predictor", rows, (), chance),
        count((r["n"] for r in shown), COUNTS.get(metric, "responses")),
        _method(metric, shown),
        sql,
        listed,
        [
            *about_models(dataset, (r["run"].partition(":")[2] for r in shown)),
            *_missing_baselines(source.of_task(task, _BASELINE_SCORES), metric, found),
            *_cautions(metric, shown),
            *notes,
        ],
        key=_key(dataset, shown),
    )


def _method(metric: str, shown: list[Record]) -> str:
    if all(r["ci_low"] is None for r in shown):
        return ""
    is_of_scenarios = COUNTS.get(metric) == "scenarios"
    sampled = "scenario groups" if is_of_scenarios else "scenario groups and people"
    method = f"Bars are 95% jackknife intervals over {sampled}."
    if any(r["ci_low"] is not None and r["ci_high"] is None for r in shown):
        method += " One with no upper end is drawn only to the edge."
    return method


def _key(dataset: Dataset, shown: list[Record]) -> list[str]:
    """What each predictor is. Those that are the same kind of thing share a line."""
    predictors = grouped((r["run"] for r in shown), lambda run: _meaning(dataset, run))
    return [f"{some(names)}: {meaning}." for meaning, names in predictors.items()]


def _meaning(dataset: Dataset, run: str) -> str:
    if run in _BASELINES:
        return _BASELINES[run][1]
    if run == _ALL_MODELS:
        return "the answers of all the dataset's own models together, without your runs"
    if run.startswith("personal:"):
        return "that model's answers, each given as the person whom it is scored against"
    if _own(dataset, run):
        return "your run's replies, pooled over its personas"
    if run.startswith("persona_vote:"):
        return "that model's answers in the dataset, pooled over any personas that it was given"
    return _PUBLISHED.get(dataset.id, {}).get(run, "scores that came with the dataset")


def _missing_baselines(baselines: list[Record], metric: str, found: list[Record]) -> Iterator[str]:
    """Without a word, the best row that is left would look like the best predictor."""
    for r in baselines:
        if r["metric"] != metric or any(r["run"] == other["run"] for other in found):
            continue
        why = ""
        if r["run"] == "training_frequency":
            why = ", since it learns from the train split and would be scored on what it learned"
        yield (
            f"The baseline {r['run']} has no score on this subset{why}. "
            f"On {r['subset']} it scores {decimal(r['value'], 3)}, so compare with it there."
        )


def _cautions(metric: str, shown: list[Record]) -> Iterator[str]:
    worst = max(shown, key=lambda r: r["n_unscored"] or 0)
    if unscored := worst["n_unscored"]:
        fate = "take the worst value"
        if metric.startswith("spearman"):
            fate = "are left out"
        elif COUNTS.get(metric) == "ratings" or metric in OF_MEANS:
            fate = "count as random guesses"
        yield f"Answers without a score {fate} (up to {unscored:,}, for {worst['run']})."
    if len({r["n"] for r in shown}) > 1:
        yield "The rows are not all scored on the same answers."
    tied = max(shown, key=lambda r: r["tied_share"] or 0)
    if (tied["tied_share"] or 0) >= 0.1:
        yield f"A tie decides up to {tied['tied_share']:.0%} of the answers, for {tied['run']}."


SECTION = Section(
    "leaderboard",
    "Leaderboard",
    "What predicts people's answers?",
    "Each predictor is scored against people's valid responses. A score means little until it "
    "clears the baselines, which know nothing of the scenario.",
    [Chart("leaderboard", "Score of each predictor", _scores, is_wide=True)],
    "It needs a model's answers or scores, since baselines alone say nothing.",
)
