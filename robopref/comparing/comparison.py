"""A comparison, from the warehouse's core tables to its rows with intervals, p and q."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import duckdb
import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy import special

from robopref.comparing.design import Design, design_of
from robopref.errors import RoboprefError
from robopref.warehouse import one

MOST_ROWS = 200_000
_NAMES = ("task", "scenario_id", "candidate_id", "measure", "group", "versus")


@dataclass(frozen=True)
class Comparison:
    design: Design
    table: pa.Table
    is_synthetic: bool
    notes: list[str]


def compare_groups(
    warehouse: duckdb.DuckDBPyConnection,
    dataset: str,
    by: str,
    *,
    task: str | None = None,
    per: Sequence[str] = (),
    measure: str | None = None,
) -> Comparison:
    warehouse.execute("set enable_progress_bar = false")
    design = design_of(warehouse, dataset, by, task, per, measure)
    _sum_answers(warehouse, design)
    parameters = {"is_within": design.is_within}
    differences = warehouse.sql(_sql("differences"), params=parameters).to_arrow_table()
    if not differences.num_rows:
        raise RoboprefError(f"--by {design.by}: {dataset} {_why_no_rows(design)}")
    table = _with_tests(dataset, differences)
    (is_synthetic,) = one(warehouse, "select is_synthetic from datasets where dataset = ?", dataset)
    notes = [*design.notes, *_notes(warehouse, design, table)]
    return Comparison(design, table, is_synthetic, notes)


def _sql(name: str) -> str:
    return Path(__file__).with_name(f"{name}.sql").read_text("utf-8")


def _sum_answers(warehouse: duckdb.DuckDBPyConnection, design: Design) -> None:
    warehouse.execute(
        "create or replace temp table measured as select unnest(?, recursive := true)",
        [design.tasks],
    )
    warehouse.execute(
        f"create or replace temp table answers as {_sql('answers')}",
        {
            "dataset": design.dataset,
            "by": design.by,
            "per_scenario": "scenario" in design.per,
            "per_candidate": "candidate" in design.per,
        },
    )
    (pairs,) = one(
        warehouse,
        """
        select coalesce(sum(n * (n - 1) // 2), 0) from (
            select count(distinct side) as n from answers group by task, row_scenario, row_candidate
        )""",
    )
    if pairs > MOST_ROWS:
        raise RoboprefError(
            f"--by {design.by}: {design.dataset} gives {pairs:,} pairs, and at most {MOST_ROWS:,} "
            "are compared. Name a --task, leave out --per, or compare by something else."
        )


def _with_tests(dataset: str, differences: pa.Table) -> pa.Table:
    difference, error, freedom, widest = (
        differences[name].cast(pa.float64()).to_numpy()
        for name in ("difference", "standard_error", "freedom", "widest")
    )
    margin = special.stdtrit(freedom, 0.975) * error
    p_value = 2 * special.stdtr(freedom, -np.abs(difference) / error)
    tests = {
        "ci_low": np.maximum(difference - margin, -widest),
        "ci_high": np.minimum(difference + margin, widest),
        "p_value": p_value,
        "q_value": _benjamini_hochberg(p_value),
    }
    return pa.table(
        {"dataset": pa.repeat(dataset, len(differences))}
        | {name: differences[name] for name in (*_NAMES, "value", "versus_value", "difference")}
        | {name: pa.array(values, mask=np.isnan(values)) for name, values in tests.items()}
        | {name: differences[name] for name in ("n", "versus_n")}
    )


def _benjamini_hochberg(p: NDArray[np.float64]) -> NDArray[np.float64]:
    """Over the rows that have a p. Importing `scipy.stats` would double the command's time."""
    weakest_first = np.argsort(-p)[: np.count_nonzero(~np.isnan(p))]
    n, q = len(weakest_first), np.full_like(p, np.nan)
    q[weakest_first] = np.minimum.accumulate(p[weakest_first] * n / np.arange(n, 0, -1))
    return q


def _why_no_rows(design: Design) -> str:
    if not design.is_within:
        return "has no two groups with valid answers to compare. Choose another attribute."
    return (
        f"has nobody with valid answers on two {design.by.replace('_', ' ')}s of one task. "
        "If each person saw one condition, make it an attribute and compare by that."
    )


def _notes(warehouse: duckdb.DuckDBPyConnection, design: Design, table: pa.Table) -> Iterator[str]:
    compared = set(table["task"].unique().to_pylist())
    if idle := [str(task["task"]) for task in design.tasks if task["task"] not in compared]:
        yield f"No row for {', '.join(idle)}, where there are not two sides to compare."
    if untested := table["p_value"].null_count:
        yield (
            f"{untested:,} of {len(table):,} rows have no interval or p: a side has one person, "
            "or nothing varies."
        )
    if one(warehouse, "select bool_or(not is_identified) from answers")[0]:
        yield "n counts slots that different people filled, so intervals are over scenarios only."
    has_candidates = design.by == "candidate" or table["candidate_id"].null_count < len(table)
    if has_candidates and "scenario" not in design.per and _ids_change_text(warehouse, design):
        yield (
            "A candidate id is pooled over scenarios in which its text differs. "
            "If the ids are mere letters, use --per scenario."
        )
    if design.by == "scenario_group":
        yield "Intervals are over people, and so hold for these very scenarios."


def _ids_change_text(warehouse: duckdb.DuckDBPyConnection, design: Design) -> bool:
    query = """
        select 1 from candidates semi join measured using (task)
        where dataset = ? group by task, candidate_id having min(text) != max(text)"""
    return bool(warehouse.execute(query, [design.dataset]).fetchall())
