"""What the page says of each dataset: its size, its questions, its checks and published figures."""

import re
from collections import Counter

from robopref.ingest.doubts import meaning
from robopref.report.means import means_of
from robopref.report.series import about_models
from robopref.report.source import Dataset, Record, Source, Task
from robopref.report.words import counted, decimal
from robopref.warehouse.task_formats import Shape

_CHECK_STATUSES = {
    "passed": "The data is as expected.",
    "warned": "Something that robopref infers about the data does not hold.",
    "confirmed": "It would stop the build, but the study says that its files are right.",
    "waived": "A count differs from the publisher's, and the build was told to go on. This may "
    "not be the published release.",
    "skipped": "The check needs an optional file that is absent.",
    "failed": "Something that the publisher states does not hold.",
}
_FIGURE_STATUSES = {
    "matches": "The computed value rounds to the published one.",
    "differs": "The computed value does not round to the published one.",
    "synthetic": "The data is invented, so the comparison means nothing.",
    "not_computed": "This copy of the data names no such run.",
}

_SIZES = """
    select
        dataset,
        count(distinct participant_key) filter (participant_kind = 'human') as people,
        count(distinct scenario_key) filter (participant_kind = 'human') as scenarios,
        count(*) filter (participant_kind = 'human') as responses,
        count(distinct model) as models
    from datasets left join (
        from responses join participants using (dataset, participant_key) where is_valid
    ) using (dataset)
    group by dataset"""
_MOST_SEARCHED_MODELS = 250
_ANSWERS = {
    Shape.ONE_OPTION: "One of the options.",
    Shape.VERDICTS: "Each option is marked fit or unfit, and one is preferred.",
    Shape.OPTION_SET: "Any number of the options.",
    Shape.ORDERED_LIST: "A list of options, in order.",
    Shape.GRADED_LISTS: "Each option is fit, unfit or implausible; the first two are ranked.",
    Shape.RATINGS: "A rating from {:g} to {:g}.",
}


def overview(source: Source) -> Record:
    absent = "select title from datasets where status != 'loaded' order by 1"
    return {
        "datasets": [_card(source, dataset) for dataset in source.datasets],
        "absent": [] if source.is_limited else source.values(absent),
        "check_statuses": _CHECK_STATUSES,
        "figure_statuses": _FIGURE_STATUSES,
    }


def asked(source: Source, dataset: Dataset, task: Task) -> str:
    """The task's question, or why the page lacks it, and the form of an answer."""
    answer = _ANSWERS[task.format.shape]
    if task.format.has_rating:
        answer = answer.format(*task.scale)
    if task.labels and dataset.shows_questions:
        answer = f"{answer.removesuffix('.')} ({task.labels})."
    if task.score:
        answer += " Its items make one score, from {:g} to {:g}.".format(*task.score)
    if task.note:
        answer += f" {task.note}"
    if not task.question:
        worded = f"select text from scenario_wordings where {task.scope} and text > '' limit 1"
        apart = " apart from each scenario's wording" if source.values(worded) else ""
        return f"No question was recorded{apart}. {answer}"
    if not dataset.shows_questions:
        return f"The question may not be redistributed. {answer}"
    question = task.question.rstrip()
    return f"{question}{'.' if question[-1:].isalnum() else ''} {answer}"


def recomputed(figure: Record) -> str:
    """Our value for a published figure, to at least the decimals that its authors give."""
    if figure["computed"] is None:
        return "–"
    is_count = figure["decimals"] == 0 and float(figure["computed"]).is_integer()
    return decimal(figure["computed"], 0 if is_count else max(figure["decimals"], 4))


def _size(source: Source, dataset: Dataset) -> list[str]:
    """Of people's valid responses, and then the models."""
    (n,) = source.of_dataset(dataset, _SIZES)
    size = [counted(n["scenarios"], "scenario"), counted(n["responses"], "response")]
    if dataset.has_identified_people:
        size.insert(0, counted(n["people"], "person", "people"))
    if n["models"]:
        size.append(counted(n["models"], "model"))
    return size


def _searched(source: Source, dataset: Dataset, conditions: list[Record]) -> list[str]:
    """The lines that the search reads, besides the dataset's row and its scenarios."""
    lines = [dataset.summary, dataset.citation, "Synthetic data" if dataset.is_synthetic else None]
    for task in source.tasks(dataset):
        name = f"Task {task.name}" + (f", on {task.construct}" if task.construct else "")
        lines.append(
            f"{name}: {task.question}" if task.question and dataset.shows_questions else name
        )
    for means in means_of(source, dataset):
        lines += [f"Condition {factor.name}" for factor in means.factors]
    lines += [f"Condition {c['factor']} {c['level']}: {c['text']}" for c in conditions]
    models = "select distinct dataset, 'Model ' || model as line from participants order by line"
    lines += [row["line"] for row in source.of_dataset(dataset, models)[:_MOST_SEARCHED_MODELS]]
    return list(dict.fromkeys(" ".join(line.split()) for line in lines if line))


def _card(source: Source, dataset: Dataset) -> Record:
    checks = source.of_dataset(
        dataset, "from checks order by status = 'passed', status, check_name"
    )
    for check in checks:
        is_doubt = check["status"] in ("warned", "confirmed")
        check["meaning"] = meaning(check["check_name"]) if is_doubt else None
    conditions = source.of_dataset(
        dataset, "from conditions order by factor, try_cast(level as double), level"
    )
    sizes = "from dataset_overview join tasks using (dataset, task) order by task, participant_kind"
    if dataset.is_withheld or dataset.is_own_study:
        # A count is followed by its first offenders, which may be wording or a person's id.
        for check in checks:
            check["observed"] = check["observed"] and check["observed"].partition(": ")[0]
    return {
        "dataset": dataset,
        "link": dataset.url if re.fullmatch(r"https?://\S+", dataset.url or "") else None,
        "asked": {task.name: asked(source, dataset, task) for task in source.tasks(dataset)},
        "size": _size(source, dataset),
        "searched": _searched(source, dataset, conditions),
        "flow": source.flows[dataset.id],
        "conditions": conditions,
        "about_models": about_models(dataset, dataset.runs),
        "sizes": source.of_dataset(dataset, sizes),
        "checks": checks,
        "statuses": Counter(check["status"] for check in checks).most_common(),
        "published": source.of_dataset(dataset, "from published_figures order by figure"),
    }
