"""Scoring a user's predictions with the leaderboard's SQL, on a read-only warehouse."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import duckdb
import jinja2

from robopref.errors import RoboprefError
from robopref.quoting import literal
from robopref.scoring.predictions import load, path_of
from robopref.scoring.standings import SCHEMA, Row, difference_name, standings
from robopref.settings import project_dir
from robopref.warehouse import connect, records

_SUBMITTED_TASKS = "(dataset, task) in (select dataset, task from submitted)"


@dataclass(frozen=True)
class Result:
    """The submitted runs with their difference, and the leaderboard's runs on the same tasks."""

    own: list[Row]
    baselines: list[Row]
    synthetic: list[str]
    notes: list[str]


def score_runs(source: object, against: object, db: str | Path | None, baselines: bool) -> Result:
    with connect(db) as connection:
        known = {
            run for (run,) in connection.sql("select distinct run from leaderboard").fetchall()
        }
        runs = [_run_name(source, "predictions", known)]
        load(connection, source, runs[0])
        path = path_of(against)
        rival = str(against) if path and str(against) in known and not path.is_file() else None
        if path and not rival and not path.exists():
            raise RoboprefError(
                f"{against} is neither a file nor a run of the leaderboard. Check the path, or "
                "list the runs with `select distinct dataset, run from leaderboard`."
            )
        if against is not None and not rival:
            runs.append(_run_name(against, "against", known | set(runs)))
            load(connection, against, runs[1])
        compare = None if against is None else (runs[0], rival or runs[1])
        rows = standings(_sums(connection, rival), compare)

        if not any(row["run"] == runs[0] for row in rows):
            raise RoboprefError(
                f"{path_of(source) or runs[0]}: its tasks have no valid human answers to score "
                "against. `dataset_overview` counts them; a verdict, choice or ranking also needs "
                "exactly one preferred candidate."
            )
        if compare:
            runs.append(difference_name(*compare))
            if not any(row["run"] == runs[-1] for row in rows):
                raise RoboprefError(
                    f"{compare[0]} and {compare[1]} have no scored task in common. "
                    "Compare predictions for the same dataset and task."
                )
        own = [row for run in runs for row in rows if row["run"] == run]
        wanted = "true" if baselines else f"run = {literal(rival)}" if rival else "false"
        board = records(
            connection,
            f"select {', '.join(SCHEMA.names)} from leaderboard "
            f"where {_SUBMITTED_TASKS} and {wanted} order by all",
        )
        synthetic = connection.sql(
            "select dataset from datasets "
            "where is_synthetic and dataset in (select dataset from submitted) order by all"
        ).fetchall()
        return Result(
            own,
            board,
            [dataset for (dataset,) in synthetic],
            _notes(connection),
        )


def _run_name(source: object, default: str, taken: set[str]) -> str:
    """The shortest name that no other run has."""
    path = path_of(source)
    names = [path.stem, path.name, str(path)] if path else [default]
    return next(name for name in (*names, f"{names[-1]} (2)", default) if name not in taken)


def _sums(connection: duckdb.DuckDBPyConnection, rival: str | None) -> duckdb.DuckDBPyRelation:
    folder = project_dir() / "macros" / "metrics"
    text = "".join((folder / name).read_text("utf-8") for name in ("arithmetic.sql", "scoring.sql"))
    macros: Any = jinja2.Template(text, undefined=jinja2.StrictUndefined).module
    sheets = macros.score_sheets("submitted", "internal.answer_key")
    connection.execute(f"create temp table sheet_scores as {sheets}")
    query = f"({macros.sum_clusters('sheet_scores', 'scenarios')})"
    if rival:
        query += (
            " union all by name select * from internal.baseline_sums"
            f" where run = {literal(rival)} and {_SUBMITTED_TASKS}"
        )
    return connection.sql(query)


def _notes(connection: duckdb.DuckDBPyConnection) -> list[str]:
    """Scores that are allowed but look like a mistake, and tasks that gave no figure."""
    tasks = connection.sql(
        """
        select
            run, dataset, task, format, min(score), max(score), scale_min, scale_max,
            (dataset, task) in (select dataset, task from sheet_scores)
        from submitted join tasks using (dataset, task)
        group by all order by all
        """
    ).fetchall()
    notes = []
    for run, dataset, task, task_format, low, high, scale_min, scale_max, is_scored in tasks:
        found = f"{run} scores {dataset} {task} from {low:g} to {high:g}"
        if not is_scored:
            notes.append(f"{dataset} {task} has no valid human answers to score {run} against.")
        elif task_format == "multi_select" and (low < 0 or high > 1):
            notes.append(f"{found}. A label is predicted from 0.5 up, so give probabilities.")
        elif task_format == "rating" and (low < scale_min or high > scale_max):
            notes.append(f"{found}, but `mae` takes them as {scale_min:g} to {scale_max:g}.")
    return notes
