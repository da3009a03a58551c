"""`flip_rate` and `first_option_share`, for a run that shuffled its options."""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import duckdb
import pyarrow as pa

from robopref.llm.loading import LoadedRun
from robopref.output.paper_tables import Cell, Estimate
from robopref.scoring.entries import Entry
from robopref.scoring.result import SCHEMA, Row
from robopref.subsets import Subset
from robopref.warehouse.dbt_files import macros
from robopref.warehouse.model_runner import seed_query
from robopref.warehouse.opening import one

MEANING = (
    "flip_rate is the share of pairs of a request's samples that name different first choices, "
    "and first_option_share the share of replies that choose the option listed first. uniform is "
    "chance."
)
_METRICS = ("flip_rate", "first_option_share")


def order_effects(
    connection: duckdb.DuckDBPyConnection,
    entries: list[Entry],
    places: dict[str, set[tuple[str, str, str]]],
    subsets: list[Subset],
    *,
    with_chance: bool,
) -> list[Row]:
    """`places` has each entry's datasets, tasks and subsets, and `subsets` those of `--on`."""
    runs = {e.name: e.run for e in entries if e.run and e.run.first_options is not None}
    rows = []
    for name, run in runs.items():
        names = {subset for _, _, subset in places[name]}
        chosen = [subset for subset in subsets if names == {subset.name}]
        # Two datasets may each have a subset of this name.
        keys = [key for subset in chosen for key in subset.response_keys]
        subset = replace(chosen[0], response_keys=keys) if chosen else None
        # Chance depends on which replies are readable, so each run has its own.
        chance_name = f"uniform:{name}" if len(runs) > 1 else "uniform"
        rows += _of_run(connection, name, run, subset, chance_name)
    return [row for row in rows if with_chance or row["run_kind"] == "own"]


def sections(rows: list[Row]) -> list[list[Row]]:
    found = defaultdict(list)
    for row in rows:
        found[row["dataset"], row["task"], row["subset"]].append(row)
    return list(found.values())


def table(rows: list[Row]) -> tuple[list[str], list[list[Cell]]]:
    runs: dict[str, dict[str, Row]] = defaultdict(dict)
    for row in rows:
        runs[row["run"]][row["metric"]] = row
    lines: list[list[Cell]] = []
    for run, by_metric in runs.items():
        flips, firsts = (by_metric.get(metric, {}) for metric in _METRICS)
        values = [
            Estimate(r.get("value"), r.get("ci_low"), r.get("ci_high")) for r in (flips, firsts)
        ]
        lines.append([run, *values, flips.get("n"), firsts.get("n")])
    return ["run", *_METRICS, "pairs", "replies"], lines


def _of_run(
    connection: duckdb.DuckDBPyConnection,
    name: str,
    run: LoadedRun,
    subset: Subset | None,
    chance_name: str,
) -> list[Row]:
    """The run's rows and then those of chance, with the leaderboard's columns."""
    keys = pa.array(subset.response_keys if subset else [], pa.int64())
    connection.register("wanted_responses", pa.table({"response_key": keys}))
    connection.register("run_responses", run.responses)
    connection.register("run_judgments", run.judgments)
    connection.register("first_options", run.first_options)
    found = connection.execute(
        _query(), {"dataset": run.dataset, "is_whole": not subset}
    ).fetchall()
    (is_synthetic,) = one(
        connection, "select is_synthetic from datasets where dataset = ?", run.dataset
    )
    return [
        dict.fromkeys(SCHEMA.names)
        | {
            "dataset": run.dataset,
            "task": task,
            "run": chance_name if is_chance else name,
            "subset": subset.name if subset else "all",
            "metric": metric,
            "value": value,
            "ci_low": None if is_chance else low,
            "ci_high": None if is_chance else high,
            "n": n,
            "n_unscored": 0,
            "model": None if is_chance else run.name,
            "run_kind": "baseline" if is_chance else "own",
            # The share is best at chance, and so at neither end.
            "lower_is_better": True if metric == "flip_rate" else None,
            "is_synthetic": is_synthetic,
        }
        for task, metric, is_chance, value, low, high, n in found
    ]


def _query() -> str:
    query = Path(__file__).with_suffix(".sql").read_text("utf-8")
    spread = "scenario_variance", "n_groups", "person_variance", "n_people"
    return query.format(
        task_formats=seed_query("task_formats"),
        spreads=macros()["jackknife_spreads"]("deletions", "task, metric, is_chance"),
        interval=macros()["jackknife_interval"]("value", *spread, lowest=0, highest=1),
    )
