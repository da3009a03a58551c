"""Running the suites beside this file: DuckDB reduces, then Great Expectations judges.

A suite is an ExpectationSuite in YAML. Each expectation's `column` names the check, and its
`meta` says where the column's values come from:

- `query` gives values, which are reduced to their distinct ones or their range;
- `offenders` gives a line of text for each fault, and the value is their number;
- `kind` is `count` (published; can be waived), `rule` (always holds) or `inferred` (only warns);
- `skip_unless` is a condition without which the check is skipped.

Queries name core and landed tables plainly, and see only the rows of the dataset being checked.
The suite's own `meta.parameters` is a query whose one row fills in each `$PARAMETER`.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import duckdb
import yaml
from robopref.ingest.catalog import BUILT_IN, STUDY

from robopref.quoting import literal

_MOST_NAMED = 20
_RANGE = "expect_column_values_to_be_between"


@dataclass
class Check:
    dataset: str
    type: str
    kwargs: dict[str, Any]
    kind: str
    #: None when the check is skipped.
    values: list[Any] | None = None
    offenders: list[str] = field(default_factory=list)

    @property
    def expected(self) -> str:
        if "regex" in self.kwargs:
            return f"like {self.kwargs['regex']}"
        if self.type == _RANGE:
            return _listed([self.kwargs["min_value"], self.kwargs["max_value"]], " to ")
        return _listed(self.kwargs["value_set"], ", ")

    @property
    def observed(self) -> str | None:
        if self.values is None:
            return None
        if self.offenders:
            more = "; …" if self.values[0] > len(self.offenders) else ""
            return f"{self.values[0]}: {'; '.join(self.offenders)}{more}"
        is_span = self.type == _RANGE or len(self.values) > _MOST_NAMED
        present = [value for value in self.values if value is not None]
        text = _listed(present[:1] + present[-1:], " to ") if is_span else _listed(present, ", ")
        return ", ".join(filter(None, [text, "blank" if None in self.values else ""]))


class Result(NamedTuple):
    dataset: str
    check_name: str
    expected: str
    observed: str | None
    status: str
    is_count: bool = False

    def __str__(self) -> str:
        return (
            f"{self.dataset}: check {self.check_name} {self.status}: "
            f"expected {self.expected}, observed {self.observed}"
        )


def run_suites(
    work: duckdb.DuckDBPyConnection,
    validate: Callable[[Sequence[Check]], Sequence[bool]],
    *,
    waive_counts: bool = False,
) -> list[Result]:
    """Every dataset's own suite and the core suite. `validate` says which checks hold."""
    tables = dict(
        work.execute("""
            select table_name, schema_name from duckdb_columns()
            where column_name = 'dataset' and schema_name in ('main', 'landed')
                and database_name = current_database()""").fetchall()
    )
    checks: list[Check] = []
    for dataset, status in work.execute(
        "select dataset, status from datasets order by 1"
    ).fetchall():
        scope = _Scope(work, tables, dataset) if status == "loaded" else None
        for name in (dataset if dataset in BUILT_IN else STUDY, "core"):
            checks += _checks(_suite(name), dataset, scope)
    holds = iter(validate([check for check in checks if check.values is not None]))
    results = []
    for check in checks:
        status = "skipped"
        if check.values is not None:
            status = "passed" if next(holds) else "warned" if check.kind == "inferred" else "failed"
            status = "waived" if waive_counts and check.kind == "count" else status
        name, is_count = check.kwargs["column"], check.kind == "count"
        results.append(
            Result(check.dataset, name, check.expected, check.observed, status, is_count)
        )
    return results


def as_relation(
    work: duckdb.DuckDBPyConnection, results: Sequence[Result]
) -> duckdb.DuckDBPyRelation:
    rows = (", ".join("null" if v is None else literal(v) for v in r[:5]) for r in results)
    # The first row gives the types, even where `dbt build --empty` leaves no result.
    values = ", ".join(f"({row})" for row in ("'', '', '', '', ''", *rows))
    names = ", ".join(Result._fields[:5])
    return work.sql(f"from (values {values}) as results ({names}) where dataset != ''")


@dataclass
class _Scope:
    work: duckdb.DuckDBPyConnection
    tables: dict[str, str]
    dataset: str

    def run(self, query: str) -> duckdb.DuckDBPyConnection:
        narrowed = [
            f"{name} as not materialized "
            f"(from {self.tables[name]}.{name} where dataset = {literal(self.dataset)})"
            for name in sorted(set(re.findall(r"\w+", query)) & set(self.tables))
        ]
        return self.work.execute(
            f"with {', '.join(narrowed)} from ({query})" if narrowed else query
        )


@cache
def _suite(name: str) -> Any:
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    return yaml.load(Path(__file__).with_name(f"{name}.yml").read_text("utf-8"), loader)


def _checks(suite: Any, dataset: str, scope: _Scope | None) -> Iterator[Check]:
    parameters = suite.get("meta", {}).get("defaults", {})
    if scope and (query := suite.get("meta", {}).get("parameters")):
        row = scope.run(query)
        parameters = dict(
            zip((column[0] for column in row.description), row.fetchall()[0], strict=True)
        )
    for expectation in suite["expectations"]:
        meta = expectation["meta"]
        kwargs = {
            key: [parameters[value["$PARAMETER"]]] if isinstance(value, dict) else value
            for key, value in expectation["kwargs"].items()
        }
        if kwargs.get("value_set") == [None]:
            continue
        check = Check(dataset, expectation["type"], kwargs, meta["kind"])
        if scope and scope.run(f"select {meta.get('skip_unless', 'true')}").fetchall()[0][0]:
            _observe(check, meta, scope)
        yield check


def _observe(check: Check, meta: dict[str, str], scope: _Scope) -> None:
    if "offenders" in meta:
        reduced = f"select count(*), min(v, {_MOST_NAMED}) from ({meta['offenders']}) as t (v)"
        ((count, named),) = scope.run(reduced).fetchall()
        check.values, check.offenders = [count], named or []
        return
    values = f"select distinct v from ({meta['query']}) as t (v) order by v"
    found = [value for (value,) in scope.run(values).fetchall()]
    present = [value for value in found if value is not None]
    if check.type == _RANGE:
        present = present[:1] + present[1:][-1:]
    # A query that finds nothing has not shown that anything holds.
    check.values = present + [None] * (None in found or not found)


def _listed(values: Sequence[Any], separator: str) -> str:
    texts = (f"{value:.12g}" if isinstance(value, float) else str(value) for value in values)
    return separator.join(dict.fromkeys(texts))
