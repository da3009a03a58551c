"""What is measured in each task."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from robopref.analyses.options import Measure
from robopref.analyses.study import CANDIDATE, CATEGORY, Name, Study
from robopref.errors import RoboprefError
from robopref.warehouse.opening import scalars
from robopref.warehouse.task_formats import Shape, TaskFormat, task_format

_WORDS = {
    Measure.score: "score",
    Measure.mean_rating: "mean rating",
    Measure.mean_rank: "mean rank",
    Measure.preferred_share: "share of first choices",
    Measure.positive_share: "share marked fit or selected",
}
_INCOMPLETE_RANKINGS = """
    with
        offered as (select scenario_key, task, count(*) as n from candidates group by all),
        listed as (
            select task, scenario_key, response_key, count(rank) as n
            from responses
            inner join participants using (dataset, participant_key)
            left join judgments using (dataset, response_key)
            where dataset = ? and list_contains(?, task) and is_valid and participant_kind = 'human'
            group by all
        )
    select distinct task
    from listed
    inner join offered using (scenario_key, task)
    where listed.n < offered.n"""


@dataclass(frozen=True)
class Outcome:
    task: str
    measure: Measure
    format: TaskFormat
    is_scale: bool
    has_fixed_scenarios: bool
    #: The least and the most that the measure can be, where that is known.
    ends: tuple[float, float] | None

    @property
    def needs_candidate(self) -> bool:
        """Averaged over its candidates, a rank or a share says nothing about any of them."""
        return self.measure not in (Measure.score, Measure.mean_rating)

    @property
    def is_share(self) -> bool:
        return self.measure in (Measure.preferred_share, Measure.positive_share)

    @property
    def words(self) -> str:
        if self.measure is Measure.mean_rank:
            return "mean rank, where 1 is first"
        if self.needs_candidate or self.ends is None:
            return _WORDS[self.measure]
        return f"{_WORDS[self.measure]}, {self.ends[0]:g} to {self.ends[1]:g}"

    @property
    def title(self) -> str:
        return f"{self.task} ({self.words})"


def reaches_items(names: Collection[Name]) -> bool:
    return CANDIDATE in names or CATEGORY in names


def item_outcomes(study: Study) -> list[Outcome]:
    """One for each task, to find who gave valid answers where no measure is wanted."""
    return [outcome(task, _measures(task, True, is_complete=False)[0]) for task in study.tasks]


def outcomes_of(
    study: Study, tasks: list[dict[str, Any]], *, of_items: bool, prefers_ranks: bool = True
) -> list[Outcome]:
    """`of_items` says that a scale's items are asked for, and so not its score."""
    measure = study.measure
    rankings = [t["task"] for t in tasks if task_format(t["format"]).shape is Shape.ORDERED_LIST]
    incomplete = set(rankings)
    if rankings and prefers_ranks and measure is None:
        incomplete = set(scalars(study.warehouse, _INCOMPLETE_RANKINGS, study.dataset, rankings))
    outcomes = []
    for task in tasks:
        measures = _measures(task, of_items, is_complete=task["task"] not in incomplete)
        if measure == Measure.score and of_items and task["is_scale"]:
            raise RoboprefError(
                f"--measure score: a score of {task['task']} takes in all its items, so it has no "
                "candidate or category. Leave out one or the other."
            )
        if measure not in (None, *measures):
            raise RoboprefError(
                f"--measure {measure}: {study.dataset} {task['task']} has "
                f"{' and '.join(measures)}. Choose that, or another task with --task."
            )
        outcomes.append(outcome(task, Measure(measure or measures[0])))
    return outcomes


def outcome(task: dict[str, Any], measure: Measure) -> Outcome:
    ends: tuple[float, float] | None = (0.0, 1.0)
    if measure is Measure.score:
        ends = (task["score_min"], task["score_max"])
    elif measure is Measure.mean_rating:
        ends = (task["scale_min"], task["scale_max"])
    elif measure is Measure.mean_rank:
        ends = None
    return Outcome(
        task["task"],
        measure,
        task_format(task["format"]),
        is_scale=bool(task["is_scale"]),
        has_fixed_scenarios=bool(task["has_fixed_scenarios"]),
        ends=ends,
    )


def _measures(task: dict[str, Any], of_items: bool, *, is_complete: bool) -> list[Measure]:
    """What the task can give, with the default first."""
    format = task_format(task["format"])
    measures = []
    if task["is_scale"] and not of_items:
        measures.append(Measure.score)
    if format.has_rating:
        measures.append(Measure.mean_rating)
    if format.has_first_choice:
        measures.append(Measure.preferred_share)
    if format.has_positive:
        measures.append(Measure.positive_share)
    if format.shape is Shape.ORDERED_LIST:
        measures.insert(0 if is_complete else len(measures), Measure.mean_rank)
    return measures
