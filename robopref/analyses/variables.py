"""What `correlate` relates: a task, one of its candidates, or a numeric attribute."""

from collections.abc import Sequence
from dataclasses import dataclass

from robopref.analyses.covariates import keep_numbers
from robopref.analyses.frame import Frame
from robopref.analyses.options import Point
from robopref.analyses.outcomes import Outcome, item_outcomes, outcomes_of, reaches_items
from robopref.analyses.study import CANDIDATE, Kind, Name, Study, natural, number, some
from robopref.errors import RoboprefError
from robopref.folding import caseless
from robopref.privacy.personal import masked

Values = dict[int, float]
_KEYS = {Point.person: "participant_key", Point.scenario: "scenario_key"}


@dataclass(frozen=True)
class Answers:
    task: str
    candidate: str | None = None


def values_of(study: Study, texts: Sequence[str], point: Point) -> tuple[Frame, list[Values]]:
    """For each text, its value at each person's or scenario's key."""
    query = "select task, list(distinct candidate_id) from candidates where dataset = ? group by 1"
    offered = dict(study.warehouse.execute(query, [study.dataset]).fetchall())
    candidates = {each["task"]: offered.get(each["task"], []) for each in study.tasks}
    variables = [_variable(study, text, candidates) for text in texts]
    for text, variable in zip(texts, variables, strict=True):
        if variables.count(variable) > 1:
            raise RoboprefError(f"{text} is named twice. Leave one out.")

    outcomes: dict[Answers, Outcome] = {}
    for is_item in (False, True):
        chosen = [v for v in variables if isinstance(v, Answers) and bool(v.candidate) == is_item]
        named = [each for each in study.tasks if any(v.task == each["task"] for v in chosen)]
        found = outcomes_of(study, named, of_items=is_item or reaches_items(study.where))
        by_task = {outcome.task: outcome for outcome in found}
        outcomes |= {variable: by_task[variable.task] for variable in chosen}
    for answers, outcome in outcomes.items():
        has_candidate = answers.candidate or len(study.where.get(CANDIDATE, ())) == 1
        if outcome.needs_candidate and not has_candidate:
            choices = [f"{answers.task}.{id}" for id in sorted(offered[answers.task], key=natural)]
            raise RoboprefError(
                f"{answers.task}: a rank or a share is always for a candidate. "
                f"Name one of {some(choices)}."
            )

    # With only attributes to relate, the points are still those with valid answers.
    measured = list(dict.fromkeys(outcomes.values())) or item_outcomes(study)
    names = [variable for variable in variables if isinstance(variable, Name)]
    frame = Frame(study, measured, names, keeps_other_tasks=True)
    frame.drop_unanswered()
    pooled = [a.task for a, o in outcomes.items() if not a.candidate and o.measure != "score"]
    frame.note_averaged(pooled, "write TASK.CANDIDATE")
    frame.note_reversed({(answers.task, answers.candidate) for answers in outcomes})
    means = _means(frame, point, outcomes)
    return frame, [
        _attribute(frame, v, point) if isinstance(v, Name) else means.get(v, {}) for v in variables
    ]


def _variable(study: Study, text: str, candidates: dict[str, list[str]]) -> Answers | Name:
    if text in candidates:
        return Answers(text)
    spellings = {
        f"{task}.{id}": Answers(task, id)
        for task, ids in candidates.items()
        if caseless(text).startswith(caseless(task))
        for id in ids
    }
    if text in spellings:
        return spellings[text]
    name = study.find(text)
    if name and name.kind is not Kind.BUILT_IN:
        return name
    spellings |= {task: Answers(task) for task in candidates}
    if len(candidates) == 1:
        ((task, ids),) = candidates.items()
        spellings |= {id: Answers(task, id) for id in ids}
    alike = [found for each, found in spellings.items() if caseless(each) == caseless(text)]
    if len(alike) == 1:
        return alike[0]
    for task, ids in candidates.items():
        if text.startswith(f"{task}."):
            raise RoboprefError(
                f"{text}: {task} has the candidates {some(sorted(ids, key=natural), 20)}."
            )
    attributes = [each.text for each in study.names if each.kind is not Kind.BUILT_IN]
    raise RoboprefError(
        f"{text}: {study.dataset} has no such task or attribute. Name a task, TASK.CANDIDATE or a "
        f"numeric attribute: {some([*candidates, *attributes], 40)}."
    )


def _means(frame: Frame, point: Point, outcomes: dict[Answers, Outcome]) -> dict[Answers, Values]:
    """A scenario's value is the mean of people's means in it."""
    listed = list(outcomes)
    rows = frame.rows(
        f"""
        with
            variables as (
                select unnest(?::int[]) as variable, unnest(?::varchar[]) as task,
                    unnest(?::varchar[]) as measure, unnest(?::varchar[]) as item
            ),
            people as (
                select variable, {_KEYS[point]} as point, participant_key, favg(answer) as mean
                from frame
                inner join variables using (task, measure)
                where coalesce(item = candidate, item is null)
                group by all
            ),
            points as (select variable, point, favg(mean) as mean from people group by all)
        select variable, list(point order by point), list(mean order by point)
        from points group by all""",
        list(range(len(listed))),
        [answers.task for answers in listed],
        [str(outcome.measure) for outcome in outcomes.values()],
        [answers.candidate for answers in listed],
    )
    return {listed[at]: dict(zip(keys, means, strict=True)) for at, keys, means in rows}


def _attribute(frame: Frame, name: Name, point: Point) -> Values:
    of_people = name.kind in (Kind.PERSON, Kind.TRAIT)
    column = frame.column(name)
    keep_numbers(frame, name)
    rows = frame.rows(f"""
        select {_KEYS[point]}, min({column}), max({column}) from frame
        where {column} is not null group by 1""")
    if any(lowest != highest for _, lowest, highest in rows):
        other = Point.person if point is Point.scenario else Point.scenario
        way_out = f"Use --per {other}." if of_people or point is Point.person else "Use `anova`."
        raise RoboprefError(f"{name.text}: a {point} has several values of it. {way_out}")
    numbers = {key: number(text) for key, text, _ in rows}
    if texts := sorted({text for key, text, _ in rows if numbers[key] is None}, key=natural):
        raise RoboprefError(
            f"{name.text}: not all of its values are numbers, as with {masked(some(texts, 3))}. "
            f"For groups, use `robopref compare --by {name.text}`. If a value stands for "
            "a number or for no answer, recode it in dataset.yml."
        )
    return {key: value for key, value in numbers.items() if value is not None}
