"""The check step of a build: each dataset's suites, then its rules, then the rules for all.

`<dataset>/<rows>.yml` is a Great Expectations suite on one table, and `rules/<dataset>.yml` holds
the queries that compare tables.
"""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import duckdb
import yaml

from robopref.ingest.doubts import stops
from robopref.output.quoting import identifier
from robopref.warehouse.opening import one
from robopref.warehouse.settings import project_dir

from .cross_table import run_rule, with_findings
from .results import Result, advice, stopped
from .scope import Scope, tables_of
from .single_table import run_suite

__all__ = ["Result", "advice", "run_suites"]
_EXPECTATIONS = project_dir() / "expectations"


def run_suites(work: duckdb.DuckDBPyConnection, *, waive_counts: bool = False) -> list[Result]:
    """The rows of `checks`, from the core tables and schema `landed`."""
    tables, (database,) = tables_of(work), one(work, "select current_database()")
    studies = {
        name for (name,) in work.sql("select dataset from landed.study_descriptions").fetchall()
    }

    def check(dataset: str, status: str) -> list[Result]:
        with work.cursor() as cursor:
            cursor.execute(f"use {identifier(database)}")
            scope = Scope(cursor, tables, dataset) if status == "loaded" else None
            own = _check(dataset, "study" if dataset in studies else dataset, scope)
            if waive_counts:
                # So far, only a count that has failed has advice.
                own = [r._replace(status="waived", advice="") if r.advice else r for r in own]
            if not scope or dataset not in studies:
                return own
            confirmed = dict(scope.sql("select check_name, reason from study_confirmed").fetchall())
            return [stopped(result, confirmed) for result in own]

    datasets = work.sql("select dataset, status from datasets order by 1").fetchall()
    # Most queries are too small to keep two cores busy.
    with ThreadPoolExecutor(2) as pool:
        started = [pool.submit(check, dataset, status) for dataset, status in datasets]
    return [result for checking in started for result in checking.result()]


def stops_met(work: duckdb.DuckDBPyConnection, study: str) -> set[str]:
    """The stops that a study meets, without the time that its other checks take."""
    scope = Scope(work, tables_of(work), study)
    rules = [
        rule for name in ("study", "core") for rule in _load(_EXPECTATIONS / f"rules/{name}.yml")
    ]
    results = [run_rule(rule, study, scope) for rule in rules if rule["check"] in stops()]
    found = with_findings(results, scope, {rule["check"] for rule in rules})
    return {result.check_name for result in found if result.status == "warned"} & set(stops())


def _check(dataset: str, source: str, scope: Scope | None) -> list[Result]:
    suites = map(_load, sorted((_EXPECTATIONS / source).glob("*.yml")))
    results = [result for suite in suites for result in run_suite(suite, dataset, scope)]
    own = _load(path) if (path := _EXPECTATIONS / "rules" / f"{source}.yml").exists() else []
    results += [run_rule(rule, dataset, scope) for rule in own]
    core = _load(_EXPECTATIONS / "rules/core.yml")
    for rule in core:
        # A stop is about a study's files, which cannot answer for the names of someone's runs.
        with_runs = source != "study" or rule["check"] not in stops()
        results.append(run_rule(rule, dataset, scope and replace(scope, with_runs=with_runs)))
    if not scope:
        return results
    return list(with_findings(results, scope, {rule["check"] for rule in [*own, *core]}))


@cache
def _load(path: Path) -> Any:
    return yaml.load(path.read_text("utf-8"), getattr(yaml, "CSafeLoader", yaml.SafeLoader))
