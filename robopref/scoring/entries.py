"""What a user hands in to be scored: a file, a table in memory, or a run's folder."""

import os
from dataclasses import dataclass, field
from pathlib import Path

import duckdb

from robopref.quoting import literal
from robopref.runs.loading import LoadedRun, is_run, load_run
from robopref.scoring import predictions
from robopref.scoring.project import Models, macros


@dataclass(frozen=True)
class Entry:
    name: str
    #: Where it came from, for messages.
    label: str
    tasks: list[tuple[str, str]]
    #: The folder's answers, or None for predictions, which wait in the table `submitted`.
    run: LoadedRun | None = None
    notes: list[str] = field(default_factory=list)


def path_of(source: object) -> Path | None:
    """None for a table in memory."""
    return Path(source).expanduser() if isinstance(source, str | os.PathLike) else None


def read(
    connection: duckdb.DuckDBPyConnection, source: object, default: str, taken: set[str]
) -> Entry:
    """Check one source, and give it the shortest name that is not taken."""
    path = path_of(source)
    if path and is_run(path):
        run = load_run(connection, path)
        tasks = [(run.dataset, task) for task in run.responses["task"].unique().to_pylist()]
        return Entry(_name([run.name, str(path)], taken), str(path), tasks, run, run.notes)
    name = _name([path.stem, path.name, str(path)] if path else [default], taken)
    notes = predictions.load(connection, path or source, name)
    found = connection.execute("select distinct dataset, task from submitted where run = ?", [name])
    return Entry(name, str(path or name), found.fetchall(), notes=notes)


def scores_sql(connection: duckdb.DuckDBPyConnection, entries: list[Entry], models: Models) -> str:
    """Every entry's rows, as the model `run_scores` has them."""
    parts = [
        _votes_sql(connection, entry.run, entry.name, models, f"replies{at}")
        for at, entry in enumerate(entries)
        if entry.run
    ]
    if len(parts) < len(entries):
        parts.append(f"""
            select
                dataset, task, run, participant_key, candidate_key, score / unit as score,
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


def _name(wishes: list[str], taken: set[str]) -> str:
    numbered = (f"{wishes[-1]} ({number})" for number in range(2, len(taken) + 3))
    return next(name for name in (*wishes, *numbered) if name not in taken)
