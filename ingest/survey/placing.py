"""Whose answer each cell of a task is, to which scenario, and under which factors."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from ..conditions import factor_columns, repeat_numbers, with_ids, with_repeats
from ..problems import InputError
from .people import People
from .questions import Question, Source
from .row_values import Lookup
from .schema import FILE, REPEAT, Task


@dataclass
class Placing:
    people: People
    name: str
    task: Task
    #: The task's `columns`, and from `first_preferred` on its `preferred`.
    questions: Sequence[Question]
    first_preferred: int

    def __post_init__(self) -> None:
        self.export, self.landing = self.people.export, self.people.landing
        self.factors = list(dict.fromkeys(name for q in self.questions for name, _ in q.factors))

    def place(self, cells: pl.DataFrame) -> pl.DataFrame:
        """Add `participant_id`, `scenario_id` and the factors. A NULL `cell` is an empty box."""
        cells = self._with_sources(cells.sort("row", "at"))
        if not cells["has_scenario"].all():
            self._note_without_scenario(cells.filter(~pl.col("has_scenario"), _FILLED))
            cells = cells.filter("has_scenario")
        if cells["participant_id"].has_nulls() or self.people.survey.candidate:
            self._refuse_lacking(cells.filter(_FILLED))
            cells = cells.drop_nulls("participant_id")
        answered = _FILLED & (pl.col("at") < self.first_preferred)
        cells = with_ids(cells, self.name, self.factors, answered)
        if not self.task.repeats:
            return cells.with_columns(scenario_id="once")
        return with_repeats(self._numbered(cells), self.name, self.task.repeats, self.landing)

    def _with_sources(self, cells: pl.DataFrame) -> pl.DataFrame:
        questions, at = self.questions, cells["at"]

        def of_column(values: Sequence[object], kind: type[pl.DataType]) -> pl.Series:
            return pl.Series(values, dtype=kind).gather(at)

        def of_cell(sources: Sequence[Source | None]) -> pl.Series:
            constants = of_column([s if isinstance(s, str) else None for s in sources], pl.String)
            lookups = list(dict.fromkeys(s for s in sources if isinstance(s, Lookup)))
            if not lookups:
                return constants
            # The lookups' values stand end to end, so that one gather serves every column.
            starts = {source: n * len(self.export) for n, source in enumerate(lookups)}
            start = [starts[s] if isinstance(s, Lookup) else None for s in sources]
            read = self.people.values
            values = pl.concat(
                read.of(s) if s.is_id else read.levels(s, self.landing) for s in lookups
            )
            return values.gather(of_column(start, pl.Int64) + cells["row"]).fill_null(constants)

        named = of_cell([q.scenario for q in questions])
        people = [self.people.names.get(q.participant or "") for q in questions]
        factors = {
            column: of_cell([dict(q.factors).get(factor) for q in questions])
            for column, factor in factor_columns(self.factors).items()
        }
        is_unnamed = of_column([q.scenario is None for q in questions], pl.Boolean)
        return cells.with_columns(
            named=named,
            has_scenario=named.is_not_null() | is_unnamed,
            participant_id=pl.coalesce(of_column(people, pl.String), "participant_id"),
            candidate=of_column([q.candidate for q in questions], pl.String),
            names=of_column([q.names_options for q in questions], pl.Boolean),
            **factors,
        )

    def _note_without_scenario(self, cells: pl.DataFrame) -> None:
        if len(aside := cells["row"].unique().sort()):
            self.landing.note_finding(
                "answers_without_scenario",
                f"{len(aside):,} row(s) with no scenario were not read for task {self.name}, the "
                f"first being {', '.join(self.export.place(aside[0]))}. If they are not its "
                "trials, say so with the task's `where`",
            )

    def _refuse_lacking(self, cells: pl.DataFrame) -> None:
        lacking = {
            "participant": pl.col("participant_id").is_null(),
            "candidate": ~pl.col("names") & pl.coalesce("candidate", "row_candidate").is_null(),
        }
        fix = f"Fill it in, or leave such rows out with the task's `where` in {FILE}."
        problems = [
            self.export.problem(row, self.questions[at].column, f"this answer has no {role}", fix)
            for role, is_blank in lacking.items()
            for row, at in cells.filter(is_blank)
            .unique("row", keep="first", maintain_order=True)[:21, ["row", "at"]]
            .rows()
        ]
        if problems:
            raise InputError(*problems)

    def _numbered(self, cells: pl.DataFrame) -> pl.DataFrame:
        """Add `repeat`. A trial is a row's cells in one set of columns."""
        seen, sets = Counter[object](), dict[object, int]()
        about = []
        for at, question in enumerate(self.questions):
            item = f"{at >= self.first_preferred} {question.rank} {question.candidate}"
            seen[key := (question.setting, question.participant, item)] += 1
            about.append((at, sets.setdefault((question.setting, seen[key]), len(sets)), item))
        schema = {"at": pl.Int64, "set": pl.Int64, "item": pl.String}
        is_by_row = pl.col("candidate").is_null() & ~pl.col("names")
        trial = ["participant_id", "once", "row", "set"]
        cells = cells.join(pl.DataFrame(about, schema, orient="row"), "at", maintain_order="left")
        trials = (
            cells.with_columns(item=pl.when(is_by_row).then("row_candidate").otherwise("item"))
            .group_by(trial, maintain_order=True)
            .agg("item", is_asked=(_FILLED | is_by_row).any())
            .filter("is_asked")
            .sort("row", "set", maintain_order=True)
        )
        # Numbering goes row by row, so it is left to the trials that have a twin.
        is_met_again = trials.select("participant_id", "once").is_duplicated()
        again = trials.filter(is_met_again).select("participant_id", "once", "item")
        numbers = pl.ones(len(trials), pl.Int64, eager=True).alias(REPEAT)
        if len(again):
            numbers.scatter(is_met_again.arg_true(), repeat_numbers(again.iter_rows()))
        trials = trials.select(*trial, numbers)
        return cells.join(trials, trial, maintain_order="left")


_FILLED = pl.col("cell").is_not_null()
