"""The queries for people's means. Each person counts once in a mean, as in `condition_means`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from robopref.output.quoting import literal
from robopref.report.figures import support
from robopref.report.limits import MOST_ROWS
from robopref.report.source import Dataset, Source, Task, matching
from robopref.warehouse.dbt_files import macros

SCENARIO = "scenario"
_UNITS = {
    "people": "participant_key",
    "scenario groups": "coalesce(scenario_group, scenario_id)",
    "responses": "response_key",
}
_ANSWERS = {
    "mean_rating": "rating",
    "mean_rank": "rank",
    "preferred_share": "coalesce(is_preferred, false)::int",
    "positive_share": "coalesce(outcome in ('fit', 'selected', 'ranked'), false)::int",
}
#: Each scenario with each set of levels under which it was answered.
_LEVELS_MET = """
    select distinct
        dataset, task, scenario_key,
        map_from_entries(list((factor, value) order by factor)) as levels
    from responses join response_factors using (dataset, response_key)
    where is_valid
    group by dataset, task, scenario_key, response_key"""
_SCENARIO_ATTRIBUTES = f"""
    select dataset, task, attribute
    from scenario_attributes
    join (select distinct dataset, task, scenario_key from candidates) using (dataset, scenario_key)
    where attribute != '{SCENARIO}'
    group by all
    having count(distinct value) between 2 and least({MOST_ROWS}, count(*) - 1)
    order by attribute"""
#: People's attributes stay out of the report, as does a factor with a level for each person.
_VARYING_FACTORS = """
    select dataset, task, name from condition_means
    where (dataset, name) in (select dataset, factor from response_factors)
        and not exists (
            from participant_attributes as own
            where own.dataset = condition_means.dataset and attribute = name
        )
    group by dataset, task, name having count(distinct level) > 1 and max(n) > 1
    order by name = 'repeat', name"""
_MEASURES = """
    select distinct dataset, task, measure from condition_means where candidate_id is not null"""
_OFFERED = r"""
    select
        dataset, task, list(candidate_id) as ids, max(n_texts) > 1 as has_varied_wording,
        bool_or(n_texts = 0 and regexp_matches(candidate_id, '\d$')) as has_unworded,
        max(n_scenarios) as most_scenarios, min(n_scenarios) as fewest_scenarios
    from (
        select dataset, task, candidate_id, count(distinct text) as n_texts, count(*) as n_scenarios
        from candidates group by all
    )
    group by all"""


@dataclass(frozen=True)
class Grouping:
    """What splits a task's responses into levels."""

    name: str
    #: Else it is the scenario, or an attribute of scenarios.
    is_factor: bool
    #: A second factor, each of whose levels splits each level of the first.
    crossed: str | None = None

    def name_of(self, column: str) -> str:
        return self.crossed if self.crossed and column == "second_level" else self.name


@dataclass(frozen=True)
class Means:
    """One task's means, in rows of `level` and `option` where those apply, then the numbers."""

    source: Source
    dataset: Dataset
    task: Task
    #: What is averaged for an option or an item, by its name in `condition_means`.
    measure: str
    option_ids: frozenset[str]
    #: Whether an option's id stands for the same thing in every scenario that has it.
    has_shared_options: bool
    #: Whether an id's wording differs between scenarios.
    has_varied_wording: bool
    #: Whether some scenarios lack some of the options.
    has_varied_options: bool
    #: Whether an option is known only by a number or a code, such as `Q7`.
    has_unworded_options: bool
    factors: list[Grouping]

    @property
    def is_one_number(self) -> bool:
        """Whether a response comes to one number: a scale's score, or a lone rating."""
        return bool(self.task.score) or (len(self.option_ids) == 1 and self.task.format.has_rating)

    @property
    def has_numbered_options(self) -> bool:
        return not self.dataset.may_name(name for name in self.option_ids if not name.isdecimal())

    def limits(self, *, by_option: bool) -> tuple[float, float]:
        """The least and the most that a mean can be."""
        if self.task.score and not by_option:
            return self.task.score
        return (1, len(self.option_ids)) if self.measure == "mean_rank" else self.task.scale

    def unit(self, grouping: Grouping | None) -> str:
        """What counts once in a mean: a person, or else the next thing that is sampled."""
        if self.dataset.has_identified_people:
            return "people"
        return "responses" if grouping and grouping.name == SCENARIO else "scenario groups"

    def query(self, grouping: Grouping | None, *, by_option: bool) -> str:
        is_score = bool(self.task.score) and not by_option
        columns = ["n", "mean", "sd", "ci_low", "ci_high"]
        order = []
        steps = []
        joined = ""
        if by_option:
            columns.insert(0, "option")
            order.append("place")
            steps.append(self.options_step())
            joined = " join options using (candidate_id)"
        if grouping:
            levels = ["level", "second_level"] if grouping.crossed else ["level"]
            columns[:0] = levels
            order[:0] = [f"try_cast({level} as double), {level}" for level in levels]
        is_listed = not grouping or (grouping.is_factor and not grouping.crossed)
        if self.dataset.has_identified_people and is_listed:
            name = matching(name=grouping.name) if grouping else "name is null"
            table = f"""condition_means{joined}
        where {self.task.scope}
            and {name} and candidate_id is {"null" if is_score else "not null"}"""
        else:
            steps += self._computed(grouping, is_score)
            table = f"means{joined}"
        opening = f"\n        with {', '.join(steps)}" if steps else ""
        ending = f"\n        order by {', '.join(order)}" if order else ""
        return f"""{opening}
        select {", ".join(columns)}
        from {table}{ending}"""

    def options_step(self) -> str:
        """The step `options`, which gives each id its place and its label."""
        place = "row_number() over (order by min(position), candidate_id)"
        noun = "item" if self.task.score else "option"
        label = f"regexp_replace(candidate_id, '^(\\d+)$', '{noun} \\1')"
        if self.has_numbered_options:
            label = f"'{noun} ' || place"
        elif not (self.dataset.is_withheld or self.has_varied_wording):
            # The id tells two options of one wording apart.
            label = f"""case
                    when min(text) is null then {label}
                    when count(*) over (partition by min(text)) = 1 then min(text)
                    else candidate_id || ': ' || min(text)
                end"""
        if self.task.score:
            label += "\n                || if(bool_or(is_reversed), ' (reversed in the score)', '')"
        return f"""options as (
            select
                candidate_id,
                {place} as place,
                {label} as option
            from candidates where {self.task.scope}
            group by candidate_id
        )"""

    def _computed(self, grouping: Grouping | None, is_score: bool) -> list[str]:
        """The steps to `means`, where the warehouse has not stored them."""
        joins = [
            "join participants using (dataset, participant_key)",
            "join scenarios using (dataset, scenario_key)",
        ]
        cell = []
        conditions = "is_valid and participant_kind = 'human'"
        if grouping and grouping.name == SCENARIO:
            cell.append("scenario_id as level")
        elif grouping and grouping.crossed:
            factors = {"level": grouping.name, "second_level": grouping.crossed}
            for column, factor in factors.items():
                joins.append(f"""join (
                select response_key, value as {column} from response_factors
                where {matching(factor=factor)}
            ) using (response_key)""")
                cell.append(column)
        elif grouping:
            joins.append("join scenario_attributes using (dataset, scenario_key)")
            cell.append("value as level")
            conditions += f" and attribute = {literal(grouping.name)}"
        if is_score:
            joins.append("join (select response_key, score from scale_scores) using (response_key)")
        else:
            # Whoever ranks could have listed any option.
            kind = "join" if self.task.format.judges_every_candidate else "left join"
            joins.append("join candidates using (dataset, task, scenario_key)")
            joins.append(f"{kind} judgments using (dataset, response_key, candidate_key)")
            cell.append("candidate_id")
        answer = "score" if is_score else _ANSWERS[self.measure]
        keys = "".join(f"{column.rpartition(' ')[2]}, " for column in cell)
        cell.append(f"{_UNITS[self.unit(grouping)]} as unit")
        interval = macros("means")["mean_interval"](
            str(not is_score and self.measure.endswith("share")).lower(), "is_binary"
        )
        tables = "\n            ".join(joins)
        return [
            f"""units as (
            select {", ".join(cell)}, avg({answer}) as answer
            from responses
            {tables}
            where {self.task.scope}
                and {conditions}
            group by all
        )""",
            f"""cells as (
            select
                {keys}count(*) as n,
                avg(answer order by answer) as mean, stddev(answer order by answer) as sd,
                bool_and(answer in (0, 1)) as is_binary
            from units where answer is not null
            group by all
        )""",
            f"""means as (
            -- The polynomial gives the 97.5% point of the t distribution.
            select *, {interval}
            from cells
        )""",
        ]

    def cells(self, factors: Sequence[str]) -> set[tuple[str | None, ...]]:
        """The combinations of these factors' levels that were met."""
        met = self.source.of_task(self.task, _LEVELS_MET)
        return {tuple(map(r["levels"].get, factors)) for r in met}

    def are_scenarios(self, factors: Sequence[str]) -> bool:
        """Whether each of those combinations is one scenario, and the other way round."""
        met = self.source.of_task(self.task, _LEVELS_MET)
        pairs = {(r["scenario_key"], *map(r["levels"].get, factors)) for r in met}
        return len(pairs) == len(self.cells(factors)) == self.task.n_scenarios

    def scenario_attributes(self) -> list[Grouping]:
        """Those that sort the task's scenarios into a few kinds."""
        if self.dataset.is_withheld:
            return []
        found = self.source.of_task(self.task, _SCENARIO_ATTRIBUTES)
        return [Grouping(r["attribute"], is_factor=False) for r in found]


def means_of(source: Source, dataset: Dataset) -> list[Means]:
    """One for each task that people answered."""
    found = []
    for task in source.tasks(dataset, "candidates"):
        if not task.n_scenarios:
            continue
        (offered,) = source.of_task(task, _OFFERED)
        stored = source.of_task(task, _MEASURES)
        factors = source.of_task(task, _VARYING_FACTORS)
        # Such as A to F, with another action behind the letter in each scenario.
        are_places = offered["has_varied_wording"] and all(
            re.fullmatch(r"[A-Za-z]|[A-Za-z_ ]*\d+", name) for name in offered["ids"]
        )
        are_singular = offered["most_scenarios"] == 1 and len(offered["ids"]) > 2 * MOST_ROWS
        found.append(
            Means(
                source,
                dataset,
                task,
                measure=stored[0]["measure"] if stored else support(task)[0],
                option_ids=frozenset(offered["ids"]),
                has_shared_options=bool(task.score) or not (are_places or are_singular),
                has_varied_wording=offered["has_varied_wording"],
                has_varied_options=offered["fewest_scenarios"] < task.n_scenarios,
                has_unworded_options=offered["has_unworded"],
                factors=[Grouping(r["name"], is_factor=True) for r in factors],
            )
        )
    return found
