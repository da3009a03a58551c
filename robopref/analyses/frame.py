"""The one frame that every analysis reads: the temporary table `frame`.

It has the columns of frame.sql, and one more for each name that an analysis asks for.
"""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from robopref.analyses.options import Measure
from robopref.analyses.outcomes import Outcome
from robopref.analyses.study import CANDIDATE, SOURCES, Kind, Name, Study, natural, number, some
from robopref.errors import RoboprefError
from robopref.folding import caseless
from robopref.output.quoting import literal
from robopref.privacy.personal import looks_personal, masked


class Frame:
    def __init__(
        self,
        study: Study,
        outcomes: Sequence[Outcome],
        names: Sequence[Name],
        *,
        keeps_other_tasks: bool = False,
    ) -> None:
        """With `keeps_other_tasks`, a task in which a name of `where` has no value stays whole."""
        self.study = study
        self.outcomes = outcomes
        self.names = list(dict.fromkeys([*names, *study.where]))
        self._load()
        #: The values of `where`, as the study spells them.
        self.kept = {name: self._spelled(name, values) for name, values in study.where.items()}
        self._keep(keeps_other_tasks)

    def rows(self, query: str, *params: object) -> list[Any]:
        return self.study.warehouse.execute(query, params).fetchall()

    def column(self, name: Name) -> str:
        return name.text if name.kind is Kind.BUILT_IN else f"name_{self.names.index(name)}"

    def tasks(self) -> set[str]:
        """The tasks that still have answers."""
        return {task for (task,) in self.rows("select distinct task from frame")}

    @property
    def conditions(self) -> str:
        """`--where` for a caption, to follow a noun."""
        parts = [f"{name.text} is {' or '.join(values)}" for name, values in self.kept.items()]
        return f" where {' and '.join(parts)}" if parts else ""

    def order(self, name: Name, task: str) -> Callable[[str], tuple[object, ...]]:
        """A sort key for levels: as `--where` lists them, else as offered, else by name."""
        if name in self.kept:
            return lambda level: (self.kept[name].index(level),)
        if name == CANDIDATE:
            return lambda level: (self._positions[task, level], natural(level))
        return natural

    def drop_unanswered(self) -> None:
        """Leave out the rows that have no value of their measure, and say so."""
        for task, measure, count in self.rows(
            "select task, measure, count(*) from frame where answer is null group by all "
            "order by all"
        ):
            self.study.notices.append(
                f"{task}: {count:,} response(s) have under half of the items, and so no score."
                if measure == Measure.score
                else f"{task}: not everyone ranked every option, so an option's mean rank is "
                "over those who listed it."
            )
        self.rows("delete from frame where answer is null")

    def drop_without(self, name: Name) -> None:
        """Leave out the rows that have no level of this name, and say so."""
        column = self.column(name)
        key, units = "response_key", "responses"
        if name.kind in (Kind.PERSON, Kind.TRAIT):
            key, units = "participant_key", "people"
        # A task that has no level at all was not asked under this name, which is no loss of data.
        ((without, total, levels),) = self.rows(f"""
            select count(distinct {key}) filter ({column} is null), count(distinct {key}),
                list(distinct {column}) filter ({column} is not null)
            from frame where task in (select task from frame where {column} is not null)""")
        if without and name.kind is Kind.BUILT_IN:
            self.study.notices.append(f"Answers that have no {name.text} are left out.")
        elif without:
            self.study.notices.append(
                f"{without:,} of {total:,} {units} have no {name.text}, and are left out."
            )
        spellings = Counter(map(_spelling, levels or ()))
        if alike := sorted(level for level in levels or () if spellings[_spelling(level)] > 1):
            self.study.notices.append(
                f"{masked(some(alike))} differ only in case or in how a number is written, and "
                "count as different groups."
            )
        if name.kind is not Kind.BUILT_IN and looks_personal(name.text, levels or ()):
            self.study.notices.append(
                f"{name.text} looks personal, and its values stand in this result. "
                "Check them before you pass it on."
            )
        self.rows(f"delete from frame where {column} is null")

    def note_averaged(self, tasks: Sequence[str], way_out: str) -> None:
        """Say in which of these tasks one value stands for several candidates."""
        query = "select task from frame group by task having min(candidate) != max(candidate)"
        several = {task for (task,) in self.rows(query)} & set(tasks)
        averaged = [o for o in self.outcomes if o.task in several and o.measure != Measure.score]
        if plain := [outcome.task for outcome in averaged if not outcome.is_scale]:
            self.study.notices.append(
                f"{some(plain)}: several candidates were averaged, though they are no scale. "
                f"For single ones, {way_out}."
            )
        if scales := [outcome.task for outcome in averaged if outcome.is_scale]:
            self.study.notices.append(
                f"{some(scales)}: items were averaged as answered, with none reversed. "
                "This is not the scale's score."
            )

    def note_reversed(self, only: Collection[tuple[str, str | None]] | None = None) -> None:
        """`only` narrows it to these pairs of a task and a candidate."""
        query = """
            select distinct task, candidate_id from candidates
            semi join frame on frame.task = candidates.task and candidate = candidate_id
            where dataset = ? and is_reversed"""
        found = [row for row in self.rows(query, self.study.dataset) if only is None or row in only]
        if items := sorted((f"{task}.{id}" for task, id in found), key=natural):
            self.study.notices.append(
                f"These items are reversed in a score, and stand here as answered: {some(items)}."
            )

    def note_changing_texts(self, way_out: str) -> None:
        query = """
            select 1 from candidates
            semi join frame using (scenario_key, task)
            where dataset = ? and candidate_id in (select candidate from frame)
            group by task, candidate_id having min(text) != max(text) limit 1"""
        if self.rows(query, self.study.dataset):
            self.study.notices.append(
                "A candidate id is pooled over scenarios in which its text differs. "
                f"If the ids are mere letters, {way_out}."
            )

    @cached_property
    def has_slots(self) -> bool:
        return bool(self.rows("select 1 from frame where not is_identified limit 1"))

    @cached_property
    def tasks_with_options(self) -> set[str]:
        """Those that ask for more than one rating of the scenario itself."""
        query = "select distinct task from frame where candidate != 'self'"
        return {task for (task,) in self.rows(query)}

    @property
    def units(self) -> str:
        """What n counts."""
        return "slots" if self.has_slots else "people"

    def note_slots(self) -> None:
        if self.has_slots:
            self.study.notices.append(
                "n counts slots that different people filled. The spread is between slots, "
                "and says nothing of how people differ."
            )

    @cached_property
    def _positions(self) -> dict[tuple[str, str], int]:
        query = """
            select task, candidate_id, min(case when is_order_given then position else 0 end)
            from candidates where dataset = ? group by all"""
        return {(task, id): at for task, id, at in self.rows(query, self.study.dataset)}

    def _load(self) -> None:
        self.rows(
            """
            create or replace temp table measured as
            select unnest(?) as task, unnest(?) as measure, unnest(?) as judges_every_candidate""",
            [outcome.task for outcome in self.outcomes],
            [str(outcome.measure) for outcome in self.outcomes],
            [outcome.format.judges_every_candidate for outcome in self.outcomes],
        )
        joins = [
            f"""
            left join (
                select {source.key}, value::varchar as {self.column(name)} from {source.table}
                where dataset = $dataset and {source.name_column} = {literal(name.text)}
            ) using ({source.key})"""
            for name in self.names
            if (source := SOURCES.get(name.kind))
        ]
        query = Path(__file__).with_suffix(".sql").read_text("utf-8")
        self.study.warehouse.execute(
            f"create or replace temp table frame as from ({query}) {''.join(joins)}",
            {"dataset": self.study.dataset},
        )

    def _spelled(self, name: Name, values: list[str]) -> list[str]:
        column = self.column(name)
        rows = self.rows(f"select distinct {column} from frame where {column} is not null")
        levels = sorted((level for (level,) in rows), key=natural)
        found = []
        for value in values:
            alike = [level for level in levels if level == value] or [
                level for level in levels if _spelling(level) == _spelling(value)
            ]
            if not alike:
                hint = (
                    f"Choose one of {masked(some(levels, 20))}."
                    if levels
                    else "Name another --task."
                )
                raise RoboprefError(
                    f"--where {name.text}={value}: no valid answer here has that value. {hint}"
                )
            found += alike
        return list(dict.fromkeys(found))

    def _keep(self, keeps_other_tasks: bool) -> None:
        for name, values in self.kept.items():
            column = self.column(name)
            whole = []
            if keeps_other_tasks:
                query = f"select task from frame group by task having count({column}) = 0"
                whole = sorted(task for (task,) in self.rows(query))
            if whole:
                self.study.notices.append(
                    f"{some(whole)}: no answer has {name.text}, so --where does not narrow it."
                )
            self.rows(
                f"""
                delete from frame
                where not coalesce(list_contains(?, {column}), false)
                    and not list_contains(?::varchar[], task)""",
                values,
                whole,
            )
        if not self.rows("select 1 from frame limit 1"):
            raise RoboprefError(
                f"{self.study.dataset} has no valid answers by people{self.conditions}. "
                "Choose another --task or --where."
            )


def _spelling(level: str) -> float | str:
    value = number(level)
    return caseless(level) if value is None else value
