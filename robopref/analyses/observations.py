"""The rows that a test takes: a person's mean for a scenario and a cell of the named variables."""

import itertools
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from robopref.analyses.frame import Frame
from robopref.analyses.outcomes import Outcome
from robopref.analyses.study import SCENARIO, SCENARIO_GROUP, Kind, Name, natural

Item = TypeVar("Item")
Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]
#: The level of a factor that a response was not given under, as a baseline has no distance.
NO_LEVEL = "(none)"


class Unanalysable(Exception):
    """Why some observations allow no test, and what to do."""


@dataclass(frozen=True)
class Variable:
    name: Name
    #: Each row's place in `levels`. Every level occurs.
    codes: Ints
    levels: Sequence[str]
    is_numeric: bool = False

    def at(self, rows: slice | Flags | Ints) -> "Variable":
        used, codes = np.unique(self.codes[rows], return_inverse=True)
        return Variable(self.name, codes, [self.levels[at] for at in used], self.is_numeric)


@dataclass(frozen=True)
class Observations:
    outcome: Outcome
    #: These are None where the rows pool them.
    scenario_id: str | None
    candidate_id: str | None
    values: Floats
    #: How many answers each value is the mean of.
    weights: Ints
    response_keys: Ints
    #: Numbered from 0.
    people: Ints
    scenario: Variable
    #: The scenario's group, or the scenario where it has none.
    group: Variable
    named: list[Variable]
    #: The factors that are neither named nor covariates.
    factors: list[Variable]
    covariates: list[Variable]

    @property
    def place(self) -> str:
        return " ".join(filter(None, (self.outcome.task, self.scenario_id, self.candidate_id)))

    @property
    def n_people(self) -> int:
        return count(self.people)

    def at(self, rows: slice | Flags | Ints) -> "Observations":
        return replace(
            self,
            values=self.values[rows],
            weights=self.weights[rows],
            response_keys=self.response_keys[rows],
            people=np.unique(self.people[rows], return_inverse=True)[1],
            scenario=self.scenario.at(rows),
            group=self.group.at(rows),
            named=[variable.at(rows) for variable in self.named],
            factors=[variable.at(rows) for variable in self.factors],
            covariates=[variable.at(rows) for variable in self.covariates],
        )

    def crossed(self, variables: Sequence[Variable]) -> Ints:
        """Each row's cell, among those that occur."""
        return crossed(np.zeros(len(self.values), np.int64), *(each.codes for each in variables))

    def is_within(self, variable: Variable) -> bool:
        return not determines(self.people, variable.codes)


def subsets_of(items: Sequence[Item]) -> Iterator[tuple[Item, ...]]:
    """From the empty one to the whole."""
    for size in range(len(items) + 1):
        yield from itertools.combinations(items, size)


def count(codes: Ints) -> int:
    return int(codes.max()) + 1


def crossed(first: Ints, *others: Ints) -> Ints:
    """A number from 0 for each combination that occurs."""
    for codes in others:
        first = np.unique(first * count(codes) + codes, return_inverse=True)[1]
    return first


def value_of_each(units: Ints, codes: Ints) -> Ints:
    """For each unit, such as a person, the code of one of its rows."""
    found = np.zeros(count(units), np.int64)
    found[units] = codes
    return found


def determines(given: Ints, other: Ints) -> bool:
    return bool((value_of_each(given, other)[given] == other).all())


def observations_of(
    frame: Frame,
    names: Sequence[Name],
    covariates: dict[Name, bool],
    *,
    per_scenario: bool = False,
    split_tasks: Collection[str] = (),
) -> Iterator[Observations]:
    """Those of each task, and of each candidate in `split_tasks`.

    `covariates` says of each whether it is numeric.
    """
    factors = [
        name
        for name in frame.names
        if name.kind is Kind.FACTOR and name not in names and name not in covariates
    ]
    columns = {name: frame.column(name) for name in (*names, *factors, *covariates)}
    levels = [f"coalesce({sql}, $none) as level_{at}" for at, sql in enumerate(columns.values())]
    table = frame.study.warehouse.sql(
        f"""
        select
            task,
            case when $per_scenario then scenario end as scenario_id,
            case when list_contains($split::varchar[], task) then candidate end as candidate_id,
            participant_key,
            scenario,
            coalesce(scenario_group, scenario) as scenario_group,
            {", ".join(levels)},
            response_key,
            favg(answer) as value,
            count(*) as weight
        from frame group by all order by all""",
        params={"per_scenario": per_scenario, "split": list(split_tasks), "none": NO_LEVEL},
    ).pl()
    if table.is_empty():
        return

    def variable(name: Name, column: str) -> Variable:
        known = sorted(table[column].unique(), key=natural)
        codes = table[column].replace_strict(known, range(len(known))).to_numpy()
        return Variable(name, codes.astype(np.int64), known, covariates.get(name, False))

    variables = {name: variable(name, f"level_{at}") for at, name in enumerate(columns)}
    everything = Observations(
        frame.outcomes[0],
        None,
        None,
        table["value"].to_numpy(),
        table["weight"].to_numpy(),
        table["response_key"].to_numpy(),
        table["participant_key"].to_numpy(),
        variable(SCENARIO, "scenario"),
        variable(SCENARIO_GROUP, "scenario_group"),
        *([variables[name] for name in some] for some in (names, factors, list(covariates))),
    )
    outcomes = {outcome.task: outcome for outcome in frame.outcomes}
    places = table.group_by("task", "scenario_id", "candidate_id", maintain_order=True).len()
    ends = itertools.accumulate(places["len"])
    for (task, scenario_id, candidate_id, n_rows), end in zip(places.rows(), ends, strict=True):
        yield replace(
            everything.at(slice(end - n_rows, end)),
            outcome=outcomes[task],
            scenario_id=scenario_id,
            candidate_id=candidate_id,
        )
