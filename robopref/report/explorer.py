"""The scenario explorer's data, in as few bytes as plain JSON takes. explorer.js reads it."""

import json
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from robopref.report import pictures
from robopref.report.limits import MOST_MODELS, first
from robopref.report.overview import asked
from robopref.report.series import about_models, named
from robopref.report.source import Dataset, Record, Source, Task, among, matching, scope_of
from robopref.warehouse.task_formats import Shape, TaskFormat

#: In a report of one dataset, and in one whose room several share.
_MOST_SCENARIOS_ALONE, _MOST_SCENARIOS_AMONG_OTHERS = 20_000, 6_000
#: Pairs of a candidate and a model in one dataset, past which fewer models can be picked.
_MOST_CELLS = 250_000
_PAIRWISE = "pairwise_agreement"
_PICTURE, _WORDING = 2, 3
_STIMULUS_NOTES = {
    "video": "People watched a video. Any text here only describes it.",
    "in_person": "People took part in person. Any text here only describes what happened.",
}
_NO_CHOICE = {Shape.GRADED_LISTS: "Chose no place"}
_PANELS = "select dataset, task, model from reliability"
_SCENARIOS = """
    select dataset, scenario_id, text, scene, thumbnail
    from explored left join (
        select scenario_key, first(thumbnail order by path) as thumbnail from images group by all
    ) using (scenario_key)
    order by scenario_id"""
#: People's ratings of each candidate of each scenario.
_RATINGS = """
    select responses.dataset, task, candidate_key, rating, count(*) as n
    from judgments
    join responses using (response_key)
    join participants using (participant_key)
    semi join explored using (scenario_key)
    where is_valid and participant_kind = 'human' and rating is not null
    group by all order by rating"""


def as_json(value: object) -> str:
    """JSON that cannot end the script element that holds it."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"), allow_nan=False)
    return text.replace("<", "\\u003c")


def collections(source: Source) -> list[Record]:
    datasets = [dataset for dataset in source.datasets if not dataset.is_withheld]
    most = _MOST_SCENARIOS_ALONE if len(source.datasets) == 1 else _MOST_SCENARIOS_AMONG_OTHERS
    source.connection.execute(f"""
        create temp table explored as
        select dataset, scenario_key, scenario_id, text, scene from scenarios
        where {scope_of(datasets)}
        qualify row_number() over (partition by dataset order by scenario_id) <= {most}""")
    shown = (_collection(source, dataset) for dataset in datasets)
    return [collection for collection in shown if collection["scenarios"]]


def within(whole: Sequence[Record], room: int) -> list[Record]:
    """The collections with as many scenarios as fit. What a small one leaves goes to the rest."""
    shown = [s for c in whole for s in c["scenarios"] if isinstance(s[_PICTURE], bytes)]
    thumbnails = [scenario[_PICTURE] for scenario in shown]
    for scenario in shown:
        scenario[_PICTURE] = ""
    room -= _size([c | {"scenarios": []} for c in whole])
    # Images get the room that all the text leaves. A scenario takes a comma too.
    sizes = {id(s): _size(s) + 1 for c in whole for s in c["scenarios"]}
    images = pictures.fitted(thumbnails, room - sum(sizes.values()))
    for scenario, address in zip(shown, images, strict=True):
        scenario[_PICTURE] = address
        sizes[id(scenario)] += len(address)

    kept: dict[str, list[Any]] = {c["id"]: [] for c in whole}
    smallest_first = sorted(whole, key=lambda c: sum(sizes[id(s)] for s in c["scenarios"]))
    for done, collection in enumerate(smallest_first):
        share = room // (len(whole) - done)
        for scenario in collection["scenarios"]:
            if (size := sizes[id(scenario)]) <= share:
                kept[collection["id"]].append(scenario)
                share, room = share - size, room - size
    return [c | {"scenarios": kept[c["id"]]} for c in whole]


def _size(value: object) -> int:
    return len(as_json(value).encode())


def _measures(form: TaskFormat) -> tuple[str, dict[str, str]]:
    """The column that says how divided a scenario is, and those of a candidate's support."""
    if form.has_rating:
        return "rating_sd", {"mean_rating": "Mean rating"}
    if not form.has_first_choice:
        return "mean_jaccard", {"positive_share": "Selected"}
    # By overlap, one "fit" among ten responses would count as the deepest disagreement.
    measures = {"preferred_share": "First choice"}
    if form.has_positive or form.has_rank:
        measures["positive_share"] = "Marked fit" if form.has_positive else "Listed at all"
    return _PAIRWISE, measures


def _collection(source: Source, dataset: Dataset) -> Record:
    """A scenario is `[id, text, picture, answers to each task]`, with 0 for a task not asked."""
    scope = matching(dataset=dataset.id)
    (total,) = source.values(f"select count(*) from scenarios where {scope}")
    (candidates,) = source.values(f"select count(*) from candidates where {scope}")
    most_models = max(_MOST_CELLS // max(candidates, 1), MOST_MODELS)
    tasks, answers = [], []
    for task in source.tasks(dataset, "scenario_agreement"):
        limits: list[str] = []
        models = first(source.models(dataset, task, "reliability"), most_models, "models", limits)
        has_people = any(r["model"] is None for r in source.of_task(task, _PANELS))
        panels = [None, *models] if has_people else [*models]
        agreement, measures = _measures(task.format)
        answers.append(_answers(source, task, panels))
        tasks.append(
            {
                "name": task.name,
                "question": task.question,
                "wasAsked": task.was_asked,
                "asked": asked(source, dataset, task),
                "scale": task.scale,
                "panels": [panel and named(dataset, panel) for panel in panels],
                "agreement": agreement,
                "measures": list(measures.items()),
                "noChoice": _NO_CHOICE.get(task.format.shape, "No single first choice"),
                "noun": "item" if task.score else "option",
                "notes": about_models(dataset, models) + limits,
                "scope": task.scope,
            }
        )
    scenarios = source.of_dataset(dataset, _SCENARIOS)
    return {
        "id": dataset.id,
        "title": dataset.title,
        "seen": _STIMULUS_NOTES.get(dataset.stimulus or ""),
        "synthetic": dataset.is_synthetic,
        "total": total,
        "tasks": tasks,
        "scenarios": [_scenario(s, answers) for s in scenarios] if tasks else [],
    }


def _scenario(stored: Record, answers: list[dict[str, list[Any]]]) -> list[Any]:
    name, text, picture = stored["scenario_id"], stored["text"], stored["thumbnail"]
    own: list[Any] = [task.get(name, 0) for task in answers]
    if stored["scene"] and not picture:
        picture = pictures.plan(stored["scene"])
        text = f"Scene {name}: {pictures.contents(picture)}"
    for answer in filter(None, own):
        if answer[_WORDING] == stored["text"]:
            del answer[_WORDING]
    return [name, text, picture, own]


def _answers(source: Source, task: Task, panels: list[Any]) -> dict[str, list[Any]]:
    """For each scenario `[counts of each panel, agreement, candidates, wording]`.

    Counts are `[responses, first choices]`, and the agreement is the first panel's, averaged over
    the conditions that the scenario was met under. A candidate is `[id, text, support of each
    panel, ratings]`, a support is `[n, *measures]`, and the ratings are a flat list of value and
    count. The wording is the task's own, and is left off where it is the scenario's text.
    """
    agreement, measures = _measures(task.format)
    places = {panel: at for at, panel in enumerate(panels)}
    of_panels = f"{task.scope} and (model is null or {among('model', filter(None, panels))})"
    support: dict[tuple[str, str], list[Any]] = defaultdict(lambda: [None] * len(panels))
    for scenario, option, model, n, *numbers in source.tuples(f"""
        select scenario_id, candidate_id, model, n_responses, {", ".join(measures)}
        from candidate_support semi join explored using (dataset, scenario_id)
        where {of_panels}"""):
        support[scenario, option][places[model]] = [n, *map(_short, numbers)]

    ratings: dict[int, list[Any]] = defaultdict(list)
    for r in source.of_task(task, _RATINGS) if task.format.has_rating else ():
        ratings[r["candidate_key"]] += _short(r["rating"]), r["n"]

    answers: dict[str, list[Any]] = {}
    for scenario, option, key, text, wording in source.tuples(f"""
        select
            scenario_id, candidate_id, candidate_key, case
                when answer_label != candidates.text
                    then candidates.text || ' (shown as “' || answer_label || '”)'
                else coalesce(candidates.text, answer_label)
            end,
            scenario_wordings.text
        from candidates join explored using (dataset, scenario_key)
        left join scenario_wordings using (dataset, scenario_key, task)
        where {task.scope} order by position, candidate_id"""):
        candidate = [option, None if text == option else text, support[scenario, option]]
        if key in ratings:
            candidate.append(ratings[key])
        if scenario not in answers:
            answers[scenario] = [[None] * len(panels), None, [], wording]
        answers[scenario][2].append(candidate)

    for scenario, model, n_responses, n_preferring, agreed in source.tuples(f"""
        select
            scenario_id, model, sum(n_responses)::bigint, sum(n_preferring)::bigint,
            avg({agreement} order by condition)
        from scenario_agreement semi join explored using (dataset, scenario_id)
        where {of_panels}
        group by all"""):
        answer, at = answers[scenario], places[model]
        answer[0][at] = [n_responses, n_preferring]
        if at == 0:
            answer[1] = _short(agreed)
    return answers


@lru_cache(maxsize=4096)
def _short(value: float | None) -> float | None:
    if value is None:
        return None
    return int(value) if value.is_integer() else float(f"{value:.6g}")
