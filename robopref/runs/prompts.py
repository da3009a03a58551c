"""Choosing a run's questions from `exports.questions`, and wording each as a request."""

import hashlib
import itertools
import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import duckdb
import pyarrow as pa

from robopref.errors import RoboprefError
from robopref.export.dialects import DIALECTS, Example
from robopref.export.options import Format
from robopref.ingest.runs.folder import Request
from robopref.runs.personas import PEOPLE
from robopref.warehouse import records

Row = dict[str, Any]

_ASKED = """
    with
        wanted as (
            select task, scenario_key, response_key from responses
            where response_key in (select response_key from wanted_responses)
        ),
        asked as (
            select
                case when not is_joint then task end as asked_task,
                task, scenario_id, participant_id, {prompt} as prompt
            from exports.questions
            where dataset = $1 and participant_id is {whose} and ({within})
        )
    select * from asked order by asked_task, scenario_id, participant_id, task
"""
_OF_PEOPLE = "response_key in (select response_key from wanted)"
_OF_ANYONE = "(task, scenario_key) in (select task, scenario_key from wanted)"
# A person's question is listed only where its options are not everyone's.
_QUESTIONS = """
    with
        questions as (
            select
                scenario_id, task, participant_id, format, scale_min, scale_max, is_joint, options
            from exports.questions
            where dataset = $1 and (participant_id is null or ($2 and not is_joint))
        ),
        everyones as (select * from questions where participant_id is null)
    select * from everyones
    where scenario_id in (select scenario_id from asked_rows)
        and (is_joint or (scenario_id, task) in (select scenario_id, task from asked_rows))
    union all
    select * from questions
    semi join asked_rows using (scenario_id, task, participant_id)
    anti join everyones using (scenario_id, task, options)
    order by scenario_id, task, participant_id nulls first
"""


@dataclass(frozen=True)
class Options:
    personas: str
    verdicts: bool = False
    on: str | None = None
    temperature: float | None = None
    max_tokens: int | None = None
    system_prompt: str | None = None


def choose(
    connection: duckdb.DuckDBPyConnection, dataset: str, options: Options, within: list[int] | None
) -> pa.Table:
    """One row per question. `within` holds the keys of the human responses that `--on` names."""
    is_personal = options.personas == PEOPLE
    connection.register(
        "wanted_responses", pa.table({"response_key": pa.array(within or [], pa.int64())})
    )
    query = _ASKED.format(
        prompt="coalesce(verdicts_prompt, prompt)" if options.verdicts else "prompt",
        whose="not null" if is_personal else "null",
        within="true" if within is None else _OF_PEOPLE if is_personal else _OF_ANYONE,
    )
    asked = connection.sql(query, params=[dataset]).to_arrow_table()
    if not asked.num_rows:
        place = f"--on {options.on}" if options.on else dataset
        raise RoboprefError(f"{place}: it has no valid human response to write a request for.")
    if asked["prompt"].null_count:
        raise RoboprefError(f"{dataset}: one of its task formats has no wording for a prompt.")
    return asked


def questions_of(connection: duckdb.DuckDBPyConnection, dataset: str, asked: pa.Table) -> list[Row]:
    """The lines of `questions.jsonl`: the formats and options that replies are read against."""
    connection.register("asked_rows", asked)
    return records(connection, _QUESTIONS, dataset, asked["participant_id"].null_count == 0)


def requests_of(
    asked: pa.Table,
    model: str,
    options: Options,
    personas: dict[str | None, str | None],
    image_of: Callable[[str], str | None],
) -> Iterator[tuple[Request, Row]]:
    """Each request's row of `ids.csv`, and its line of OpenAI's Batch input."""
    columns = (
        asked[name].to_pylist()
        for name in ("asked_task", "scenario_id", "participant_id", "prompt")
    )
    questions = dict.fromkeys(zip(*columns, strict=True))
    settings = {"temperature": options.temperature, "max_tokens": options.max_tokens}
    for number, ((task, scenario, person, prompt), (persona, role)) in enumerate(
        itertools.product(questions, personas.items()), 1
    ):
        system = "\n\n".join(filter(None, [options.system_prompt, role]))
        example = Example(system, prompt, "", None, image_of(scenario), None)
        *messages, _ = DIALECTS[Format.openai](example)["messages"]
        body: Row = {"model": model, "messages": messages}
        body |= {name: value for name, value in settings.items() if value is not None}
        # With the content in the id, replies to any other run are known for what they are.
        content = json.dumps([task, scenario, persona, person, body]).encode()
        id = f"r{number:06d}-{hashlib.sha256(content).hexdigest()[:12]}"
        yield (
            Request(id, task, scenario, persona, person),
            {"custom_id": id, "method": "POST", "url": "/v1/chat/completions", "body": body},
        )
