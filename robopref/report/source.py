"""The warehouse, as the report reads it."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

import duckdb

from robopref import catalogue
from robopref.export.licences import gate
from robopref.folding import caseless
from robopref.ingest.sources import BUILT_IN
from robopref.output.quoting import literal
from robopref.privacy.withholding import withhold
from robopref.warehouse.flow import Flow, participant_flow
from robopref.warehouse.opening import records
from robopref.warehouse.task_formats import TaskFormat, task_format

Record = dict[str, Any]
T = TypeVar("T")
Key = TypeVar("Key")
_NOT_ASKED = {"paraphrased": "Paraphrased: ", "computed": "Computed, and never asked: "}
_MUCH_READ = (
    "candidate_support",
    "scenario_agreement",
    "object_rooms",
    "variance_shares",
    "effects",
)


@dataclass(frozen=True)
class Subject:
    """What a chart is about: one dataset, or the whole warehouse."""

    id: str
    title: str
    is_synthetic: bool


@dataclass(frozen=True)
class Dataset(Subject):
    is_redistributable: bool
    licence: str | None
    citation: str | None
    url: str | None
    topics: tuple[str, ...]
    #: What people saw, such as `video`.
    stimulus: str | None
    #: Whether its wording and images stay out of the page.
    is_withheld: bool
    #: The models that the user put through it, as opposed to those that came with it.
    runs: frozenset[str]
    has_identified_people: bool
    summary: str | None
    #: Where our numbers are not the authors'.
    differences: tuple[str, ...]
    #: What its published models were given, where that is not what people had.
    model_note: str | None

    @property
    def is_own_study(self) -> bool:
        return self.id not in BUILT_IN

    def may_name(self, ids: Iterable[str]) -> bool:
        """An id may be wording, unless it is a word of a description that robopref itself ships."""
        return not self.is_withheld or self._catalogued_words >= set(ids)

    @cached_property
    def _catalogued_words(self) -> set[str]:
        entry = catalogue.entries().get(self.id)
        return set(re.findall(r"\w+", entry.read_text("utf-8"))) if entry else set()

    @property
    def shows_questions(self) -> bool:
        # The built-in datasets' questions are in our own words.
        return not (self.is_withheld and self.is_own_study)


@dataclass(frozen=True)
class Task:
    dataset: str
    name: str
    format: TaskFormat
    #: The ends of a rating's scale, or of a share.
    scale: tuple[float, float]
    #: It opens by saying so where people did not read these words.
    question: str | None
    #: Whether they did.
    was_asked: bool
    construct: str | None
    note: str | None
    #: What its ratings were called, as in `1 = Never; 5 = Always`.
    labels: str | None
    #: The SQL condition for its rows.
    scope: str
    #: Its place in dataset.yml, or 0.
    order: int
    #: How many scenarios people answered.
    n_scenarios: int
    #: The ends of its score, where its candidates are the items of one scale.
    score: tuple[float, float] | None


class Source:
    #: How many models a chart's menu or its table of numbers holds.
    most_models = 250

    def __init__(
        self,
        connection: duckdb.DuckDBPyConnection,
        include_unlicensed: bool,
        named: Sequence[str] = (),
        include_personal: bool = False,
    ) -> None:
        self.connection = connection
        self._options = include_unlicensed, named, include_personal
        runs = self.tuples("select distinct dataset, model from participants where run > ''")
        unidentified = self.values("""
            select distinct dataset from participants
            where participant_kind = 'human' and not is_identified""")
        # Unlike an export, a report may name a dataset without a licence, and then only charts it.
        wanted, _ = gate(connection, include_unlicensed=True, named=named)
        notices = [] if include_personal else withhold(connection, wanted)
        #: The datasets of which something is hidden from every later query.
        self.with_personal_data = [n.partition(":")[0] for n in notices if "look personal" in n]
        self.is_limited = bool(named)
        self.datasets = [
            Dataset(
                row["dataset"],
                row["title"],
                row["is_synthetic"],
                row["is_redistributable"],
                row["licence"],
                row["citation"],
                row["url"],
                topics=tuple(filter(None, (row["topics"] or "").split("; "))),
                stimulus=row["stimulus"],
                is_withheld=not (row["is_redistributable"] or include_unlicensed),
                runs=frozenset(model for dataset, model in runs if dataset == row["dataset"]),
                has_identified_people=row["dataset"] not in unidentified,
                summary=row["summary"],
                differences=tuple((row["differences"] or "").splitlines()),
                model_note=row["model_note"],
            )
            for row in self.rows("from datasets order by is_synthetic, dataset")
            if row["dataset"] in wanted
        ]
        for view in _MUCH_READ:
            self.store(view, scope_of(self.datasets))
        self.store("condition_means", among("dataset", set(wanted) - set(unidentified)))
        tasks = self.rows("""
            select tasks.*, coalesce(scenarios, 0) as n_scenarios
            from tasks left join (from dataset_overview where participant_kind = 'human')
                using (dataset, task)
            order by task""")
        self._tasks = grouped(map(_task, tasks), lambda task: task.dataset)
        self._shared: dict[str, dict[tuple[str, ...], list[Record]]] = {}

    def second(self) -> "Source":
        """The same warehouse for another thread, since a connection serves only one."""
        return Source(self.connection.cursor().execute("use warehouse"), *self._options)

    def store(self, view: str, condition: str = "true") -> None:
        """Works a view out once for both threads, since hundreds of charts ask for parts of it."""
        self.connection.execute(f"""
            create table if not exists memory.stored_{view} as from {view} where {condition};
            create or replace temp view {view} as from memory.stored_{view}""")

    @cached_property
    def flows(self) -> dict[str, Flow | None]:
        return {d.id: participant_flow(self.connection, d.id) for d in self.datasets}

    def rows(self, query: str) -> list[Record]:
        return records(self.connection, query)

    def tuples(self, query: str) -> list[tuple[Any, ...]]:
        return self.connection.execute(query).fetchall()

    def values(self, query: str) -> list[Any]:
        return [row[0] for row in self.tuples(query)]

    def of_dataset(self, dataset: Dataset, query: str) -> list[Record]:
        """One dataset's rows of a query that has those of all."""
        return self._part(query, dataset=dataset.id)

    def of_task(self, task: Task, query: str) -> list[Record]:
        """One task's rows of a query that has those of all."""
        return self._part(query, dataset=task.dataset, task=task.name)

    def _part(self, query: str, **key: str) -> list[Record]:
        """The query runs once, since DuckDB takes longer to plan a small one than to answer it."""
        if query not in self._shared:
            rows = self.rows(f"from ({query}) where {scope_of(self.datasets)}")
            self._shared[query] = grouped(rows, lambda row: tuple(row[column] for column in key))
        return self._shared[query][tuple(key.values())]

    def tasks(self, dataset: Dataset, view: str = "tasks") -> list[Task]:
        """The tasks with rows in a view, in their study's order, or else first choices first."""
        listed = f"select distinct dataset, task from {view}"
        tasks = [task for task in self._tasks[dataset.id] if self.of_task(task, listed)]
        return sorted(
            tasks,
            key=lambda t: (t.order, not t.format.is_scored_by_first_choice, t.format.has_rank),
        )

    def models(self, dataset: Dataset, task: Task, view: str) -> list[str]:
        """The models that have rows in a view, by name, with the user's runs first."""
        query = f"select distinct dataset, task, model from {view} order by model"
        names = [row["model"] for row in self.of_task(task, query) if row["model"] is not None]
        return sorted(names, key=lambda name: name not in dataset.runs)


def _task(row: Record) -> Task:
    return Task(
        row["dataset"],
        row["task"],
        task_format(row["format"]),
        (0, 1) if row["scale_min"] is None else (row["scale_min"], row["scale_max"]),
        row["question"] and _NOT_ASKED.get(row["wording"], "") + row["question"],
        row["wording"] not in _NOT_ASKED,
        row["construct"],
        row["note"],
        _labels(row),
        matching(dataset=row["dataset"], task=row["task"]),
        row["task_order"] or 0,
        row["n_scenarios"],
        (row["score_min"], row["score_max"]) if row["is_scale"] else None,
    )


def _labels(task: Record) -> str | None:
    """The ratings' names, where they name both ends and the question has not said as much."""
    labels: str = task["scale_labels"] or ""
    names = dict(label.partition(" = ")[::2] for label in labels.split("; "))
    if not labels:
        return None
    ends = [names.get(f"{task[end]:g}") for end in ("scale_min", "scale_max")]
    question = caseless(task["question"] or "")
    if not all(ends) or all(caseless(name or "") in question for name in ends):
        return None
    return labels


def matching(**values: str) -> str:
    return " and ".join(f"{column} = {literal(value)}" for column, value in values.items())


def among(column: str, values: Iterable[str]) -> str:
    listed = ", ".join(map(literal, values))
    return f"{column} in ({listed})" if listed else "false"


def scope_of(datasets: Iterable[Dataset]) -> str:
    return among("dataset", (dataset.id for dataset in datasets))


def grouped(items: Iterable[T], key: Callable[[T], Key]) -> defaultdict[Key, list[T]]:
    """In order of first appearance. A key that no item has gives an empty list."""
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups
