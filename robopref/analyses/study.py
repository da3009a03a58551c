"""One dataset of a warehouse, and the names by which its answers can be grouped."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

import duckdb

from robopref.errors import RoboprefError
from robopref.folding import caseless
from robopref.warehouse.opening import records, scalars

#: `NAME=VALUE` texts, or each name's value or values.
Where = str | Sequence[str] | Mapping[str, object] | None


class Kind(StrEnum):
    """In order of precedence, for a name that means two things."""

    PERSON = "attribute of people"
    FACTOR = "factor"
    SCENARIO = "attribute of scenarios"
    BUILT_IN = "built-in name"
    TRAIT = "trait"


@dataclass(frozen=True)
class Name:
    text: str
    kind: Kind


@dataclass(frozen=True)
class Source:
    table: str
    key: str
    name_column: str


SOURCES = {
    Kind.PERSON: Source("participant_attributes", "participant_key", "attribute"),
    Kind.FACTOR: Source("response_factors", "response_key", "factor"),
    Kind.SCENARIO: Source("scenario_attributes", "scenario_key", "attribute"),
    Kind.TRAIT: Source("participant_traits", "participant_key", "trait"),
}
CANDIDATE = Name("candidate", Kind.BUILT_IN)
CATEGORY = Name("category", Kind.BUILT_IN)
SCENARIO = Name("scenario", Kind.BUILT_IN)
SCENARIO_GROUP = Name("scenario_group", Kind.BUILT_IN)


class Study:
    def __init__(
        self,
        warehouse: duckdb.DuckDBPyConnection,
        dataset: str,
        task: str | None = None,
        where: Where = None,
        measure: str | None = None,
    ) -> None:
        """`task`, `where` and `measure` are the options that every analysis has."""
        warehouse.execute("set enable_progress_bar = false")
        rows = records(warehouse, "from datasets where status = 'loaded' order by dataset")
        loaded = {row["dataset"]: row for row in rows}
        if dataset not in loaded:
            raise RoboprefError(f"{dataset}: not in this warehouse, which has {', '.join(loaded)}.")
        self.warehouse, self.dataset = warehouse, dataset
        self.task, self._where, self.measure = task, where, measure
        self.is_synthetic: bool = loaded[dataset]["is_synthetic"]
        self.is_redistributable: bool = loaded[dataset]["is_redistributable"]
        tasks = records(warehouse, "from tasks where dataset = ? order by task", dataset)
        self.tasks = [each for each in tasks if task in (None, each["task"])]
        if task is not None and not self.tasks:
            names = some([each["task"] for each in tasks], 40)
            raise RoboprefError(f"--task {task}: {dataset} has the tasks {names}.")
        #: What the reader of a result has to know, such as who was left out.
        self.notices: list[str] = []

    @cached_property
    def names(self) -> list[Name]:
        # These two have always come before an attribute that is spelled like them.
        names = [CANDIDATE, SCENARIO_GROUP]
        for kind in Kind:
            if kind is Kind.BUILT_IN:
                names += [SCENARIO, CATEGORY]
                continue
            source = SOURCES[kind]
            query = f"select distinct {source.name_column} from {source.table} where dataset = ?"
            texts = scalars(self.warehouse, query, self.dataset)
            names += [Name(text, kind) for text in sorted(texts, key=natural)]
        return names

    @property
    def factors(self) -> list[Name]:
        return [name for name in self.names if name.kind is Kind.FACTOR]

    def find(self, text: str) -> Name | None:
        """An exact spelling wins over another case, and then the earlier kind."""
        if exact := [name for name in self.names if name.text == text]:
            if len(exact) > 1:
                self.notices.append(
                    f"{text} is read as the {exact[0].kind}, and not as the {exact[1].kind}."
                )
            return exact[0]
        alike = [name for name in self.names if caseless(name.text) == caseless(text)]
        alike.sort(key=lambda name: list(Kind).index(name.kind))
        if len(alike) > 1 and alike[0].kind is alike[1].kind:
            raise RoboprefError(
                f"{text}: {self.dataset} has both {alike[0].text} and {alike[1].text}. "
                "Spell it as one of them."
            )
        return alike[0] if alike else None

    def grouping(self, text: str, option: str = "--by") -> Name:
        name = self.find(text)
        if name is None:
            known = [each.text for each in self.names if each.kind is not Kind.TRAIT]
            raise RoboprefError(
                f"{option} {text}: {self.dataset} has no such attribute or factor. "
                f"Choose one of {some(known, 40)}."
            )
        if name.kind is Kind.TRAIT:
            raise RoboprefError(
                f"{option} {text}: this is a trait, which has no groups. `robopref correlate` and "
                "the view `trait_associations` relate it to people's answers."
            )
        return name

    def groupings(self, texts: Sequence[str]) -> list[Name]:
        names = [self.grouping(text) for text in texts]
        for name in names:
            if names.count(name) > 1:
                raise RoboprefError(f"--by {name.text} is given twice. Leave one out.")
        return names

    @cached_property
    def where(self) -> dict[Name, list[str]]:
        """The values to keep of each name. A name that is given twice keeps both values."""
        kept: dict[Name, list[str]] = {}
        for text, value in _pairs(self._where):
            kept.setdefault(self.grouping(text, "--where"), []).append(value)
        return kept


def _pairs(where: Where) -> Iterable[tuple[str, str]]:
    if isinstance(where, Mapping):
        for text, values in where.items():
            for value in values if isinstance(values, list | tuple) else [values]:
                yield text, str(value)
        return
    for condition in [where] if isinstance(where, str) else where or ():
        text, equals, value = condition.partition("=")
        if not equals:
            raise RoboprefError(f"--where {condition}: write NAME=VALUE, such as arm=control.")
        yield text.strip(), value.strip()


def number(text: str) -> float | None:
    """The number that a text spells, if it spells one."""
    is_number = re.fullmatch(r"\s*[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]{1,2})?\s*", text)
    return float(text) if is_number else None


def natural(text: str) -> tuple[float, list[str], str]:
    """A sort key that puts 2 before 10, and Q2 before Q10."""
    value = number(text)
    padded = [part.zfill(20) if part.isdigit() else part for part in re.split("([0-9]+)", text)]
    return (float("inf") if value is None else value, list(map(str.casefold, padded)), text)


def some(texts: Sequence[str], most: int = 8) -> str:
    rest = len(texts) - most
    return ", ".join(texts[:most]) + (f" and {rest:,} more" if rest > 0 else "")
