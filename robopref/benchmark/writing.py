"""The benchmark's requests: one `robopref prompts` for each dataset and part."""

import math
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import duckdb

from robopref.benchmark import batches
from robopref.benchmark.descriptions import other_descriptions
from robopref.benchmark.folder import EXAMPLES, PEOPLE, SETTINGS, Asking, Bench
from robopref.errors import RoboprefError
from robopref.ingest.replies.completions import FAILED
from robopref.ingest.replies.folder import REPLIES, locked, read_run, why_not_a_name
from robopref.llm import personas
from robopref.llm.options import Options, ShotsFrom, body_fields
from robopref.llm.writing import require_empty_or_earlier, write_from
from robopref.privacy.withholding import withhold
from robopref.subsets import BENCHMARK, BENCHMARK_PERSON
from robopref.warehouse.dbt_files import model, published_columns
from robopref.warehouse.model_runner import Models, tables_of
from robopref.warehouse.opening import connect

_MOST_EXAMPLES = 8
_TRACKS = """
    select distinct dataset, role = 'held_out' as is_of_person, is_redistributable
    from internal.benchmark_answers join datasets using (dataset)
    where role in ('people', 'held_out')
    order by is_of_person, dataset
"""
_OF_SCENARIOS = "scenario_key in (select scenario_key from internal.benchmark_answers)"
_OF_PEOPLE = """(scenario_key, participant_key) in (
    select scenario_key, participant_key from responses
    semi join (from internal.benchmark_answers where role != 'people') using (response_key))"""


def write_bench(
    folder: Path, asking: Asking, raw: Sequence[Path], db: Path | None
) -> tuple[Bench, list[str]]:
    """Gives the notices to print too. Replies to requests that stay the same are kept."""
    body_fields(asking.set)
    if cause := why_not_a_name(f"{folder.resolve().name}:{PEOPLE}"):
        raise RoboprefError(f"{folder}: {cause}. Name another folder.")
    require_empty_or_earlier(folder, "benchmark", SETTINGS)
    with connect(db) as connection:
        parts: dict[str, list[str]] = {}
        tracks = connection.sql(_TRACKS).fetchall()
        for dataset, is_of_person, _ in tracks:
            parts.setdefault(dataset, []).extend(EXAMPLES if is_of_person else [PEOPLE])
        if not parts:
            raise RoboprefError(
                "This warehouse has none of the benchmark's datasets, and synthetic data do not "
                "count. Run `robopref fetch --all`, and then `robopref build`."
            )
        folder.mkdir(parents=True, exist_ok=True)
        with locked(folder):
            if _has_answers(folder):
                _refuse_to_orphan(folder, asking)
            else:
                # Until all the runs are written, the folder lists none to ask.
                Bench(folder, asking).save()
            notices = withhold(connection, list(parts), has_attributes=False, has_sources=False)
            if differing := other_descriptions(connection):
                notices.append(f"The result will be partial, as {differing}.")
            _word_questions(connection, parts)
            for dataset in parts:
                notices += _write_runs(
                    connection, Bench(folder, asking), dataset, parts[dataset], raw
                )
            bench = Bench(folder, asking, [f"{d}/{part}" for d in parts for part in parts[d]])
            bench.save()
    if closed := sorted({dataset for dataset, _, is_open in tracks if not is_open}):
        notices.append(
            f"These requests hold the content of {', '.join(closed)}, which may not be "
            "redistributed. Send them only to a server that may see it."
        )
    return bench, notices


def _word_questions(connection: duckdb.DuckDBPyConnection, parts: dict[str, list[str]]) -> None:
    """Wording all of a dataset takes seconds, so the models read only what is asked or shown."""
    # By its bare name, a table lacks what is withheld.
    whole = tables_of(connection, parts) | {name: name for name in published_columns()}
    del whole["questions"], whole["training_examples"]
    scenes = whole | {"scenarios": f"(from scenarios where {_OF_SCENARIOS})"}
    connection.execute(f"create temp table shown_responses as from responses where {_OF_PEOPLE}")
    needed = whole | {
        "responses": "shown_responses",
        "candidates": f"(from candidates where {_OF_SCENARIOS})",
        "scene_descriptions": Models(connection, scenes, temporary=True).ref("scene_descriptions"),
        # Which conditions a prompt states depends on everyone's.
        "shown_conditions": Models(connection, whole, temporary=True).ref("shown_conditions"),
    }
    models = Models(connection, needed | {"questions": "posed_questions"}, temporary=True)
    for table, name in (("posed_questions", "questions"), ("worded_answers", "training_examples")):
        connection.execute(f"create temp table {table} as {model(name, models.ref).sql}")


def _write_runs(
    connection: duckdb.DuckDBPyConnection,
    bench: Bench,
    dataset: str,
    parts: list[str],
    raw: Sequence[Path],
) -> list[str]:
    for part in parts:
        written = write_from(
            connection,
            dataset,
            bench.folder / dataset / part,
            bench.asking.model,
            _options(bench.asking, part),
            name=f"{bench.name}:{part}",
            raw=raw,
            id_prefix=f"{dataset}-{part}",
        )
    if written.facts.has_images and not raw:
        return [f"{dataset}: its questions are about images. Attach them with --raw DIR."]
    return []


def _options(asking: Asking, part: str) -> Options:
    first = f":{asking.sample}" if asking.sample else ""
    usual = Options(personas.NONE, temperature=0, json_schema=asking.json_schema, set=asking.set)
    if part == PEOPLE:
        return replace(usual, shares=True, on=BENCHMARK + first)
    personal = replace(usual, personas=personas.PEOPLE, on=BENCHMARK_PERSON + first)
    if part == "none":
        return replace(personal, shots=0)
    return replace(personal, shots=_MOST_EXAMPLES, shots_from=ShotsFrom(part).value)


def _refuse_to_orphan(folder: Path, asking: Asking) -> None:
    """A larger sample holds the requests of a smaller one. Any other change does not."""
    earlier = Bench.read(folder).asking
    changed = {
        "--model": asking.model != earlier.model,
        "--no-json-schema": asking.json_schema != earlier.json_schema,
        "--set": list(body_fields(asking.set).items()) != list(body_fields(earlier.set).items()),
        "--sample": (asking.sample or math.inf) < (earlier.sample or math.inf),
    }
    if flags := " and ".join(flag for flag in changed if changed[flag]):
        raise RoboprefError(
            f"{folder} holds replies to requests with another {flags}, so it stays as it is. "
            f"Name a new folder, or go on with the settings in its {SETTINGS}."
        )


def _has_answers(folder: Path) -> bool:
    """Replies that are not failures, or a batch's output that has not been taken in yet."""
    runs = (read_run(path.parent) for path in folder.glob(f"*/*/{REPLIES}") if path.stat().st_size)
    replies = (reply for run in runs for reply, _ in run.replies().by_id.values())
    return bool(batches.outputs(folder)) or any(reply.fault != FAILED for reply in replies)
