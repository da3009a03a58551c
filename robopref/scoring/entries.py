"""What a user hands in to be scored: a file, a table in memory, or a run's folder."""

import os
from dataclasses import dataclass, replace
from itertools import chain, count
from pathlib import Path

import duckdb

from robopref.quoting import literal
from robopref.runs.loading import LoadedRun, is_run, load_run
from robopref.scoring import predictions
from robopref.scoring.project import Models, macros


@dataclass(frozen=True)
class Entry:
    #: Its place among the entries, by which the table `submitted` knows it.
    number: int
    #: What it may be called, from the shortest name to the one that says where it came from.
    wishes: list[str]
    tasks: list[tuple[str, str]]
    notes: list[str]
    #: The folder's answers, or None for predictions.
    run: LoadedRun | None = None
    name: str = ""


def path_of(source: object) -> Path | None:
    """None for a table in memory."""
    return Path(source).expanduser() if isinstance(source, str | os.PathLike) else None


def read(connection: duckdb.DuckDBPyConnection, source: object, number: int, default: str) -> Entry:
    """Check one source. `default` names a table in memory."""
    path = path_of(source)
    if path and is_run(path):
        run = load_run(connection, path)
        tasks = [(run.dataset, task) for task in run.responses["task"].unique().to_pylist()]
        return Entry(number, [run.name, str(path)], tasks, run.notes, run)
    wishes = [path.stem, path.name, str(path)] if path else [default]
    notes = predictions.load(connection, path or source, number, wishes[-1])
    query = "select distinct dataset, task from submitted where entry = ?"
    return Entry(number, wishes, connection.execute(query, [number]).fetchall(), notes)


def named(entries: list[Entry], taken: set[str]) -> list[Entry]:
    """Give each the shortest name that no other run has."""
    found: list[Entry] = []
    for entry in entries:
        numbered = (f"{entry.wishes[-1]} ({number})" for number in count(2))
        used = taken | {other.name for other in found}
        name = next(name for name in chain(entry.wishes, numbered) if name not in used)
        found.append(replace(entry, name=name))
    return found


def scores_sql(connection: duckdb.DuckDBPyConnection, entries: list[Entry], models: Models) -> str:
    """Every entry's rows, as the model `run_scores` has them."""
    parts = [
        _votes_sql(connection, entry.run, entry.name, models, f"replies{at}")
        for at, entry in enumerate(entries)
        if entry.run
    ]
    if len(parts) < len(entries):
        names = ", ".join(literal(entry.name) for entry in entries)
        parts.append(f"""
            select
                dataset, task, [{names}][entry + 1] as run, participant_key, candidate_key,
                {macros()["in_units"]("score")} as score,
                {macros()["question_key_of"]()} as question_key
            from submitted join {models.ref("scored_tasks")} using (dataset, task)""")
    return f"""
        select
            *, null::varchar as own_subset, true as is_for_all,
            {macros()["run_key_of"]("run")} as run_key
        from ({" union all by name ".join(parts)})"""


def _votes_sql(
    connection: duckdb.DuckDBPyConnection, run: LoadedRun, name: str, models: Models, prefix: str
) -> str:
    """A folder's answers go through `reply_votes`, in the shape that a build would give them."""
    connection.register(f"{prefix}_asked", run.responses)
    connection.register(f"{prefix}_judged", run.judgments)
    response_key = "hash(respondent, scenario_id, task) as response_key"
    sources = {
        "participants": f"""
            select distinct
                dataset, hash(respondent) as participant_key, 'llm' as participant_kind,
                '' as model, '' as run, people.participant_key as person_key
            from {prefix}_asked left join participants as people using (dataset, participant_id)""",
        "responses": f"""
            select
                dataset, task, scenario_key, is_valid, {response_key},
                hash(respondent) as participant_key
            from {prefix}_asked join scenarios using (dataset, scenario_id)""",
        "judgments": f"""
            select candidate_key, outcome, is_preferred, rank, rating, {response_key}
            from {prefix}_judged
            join scenarios using (dataset, scenario_id)
            join candidates using (dataset, scenario_key, task, candidate_id)""",
    }
    for table, query in sources.items():
        connection.execute(f"create temp table {prefix}_{table} as {query}")
    shared = {model: models.ref(model) for model in ("scored_tasks", "scored_candidates")}
    own = Models(connection, shared | {t: f"{prefix}_{t}" for t in sources}, prefix=prefix)
    return f"""
        select * exclude (own_subset) replace ({literal(name)} as run)
        from {own.ref("reply_votes")}"""
