"""Which of people's responses `--on` means."""

import re
import shutil
from dataclasses import dataclass, replace
from pathlib import Path

import duckdb
import pyarrow as pa
from pyarrow import csv

from robopref.errors import RoboprefError
from robopref.export.options import SplitBy, Training
from robopref.export.splits import LACKS, plan_split
from robopref.ingest.problems import MOST_PER_FILE, Problems, refusal, shown
from robopref.ingest.readers import read_text_table
from robopref.privacy.stored_ids import with_replacements
from robopref.warehouse.dbt_files import macros
from robopref.warehouse.opening import scalars

HELD_OUT_PEOPLE, HELD_OUT_SCENARIOS = "held_out_people", "held_out_scenarios"
_HELD_OUT = {HELD_OUT_PEOPLE: SplitBy.participant, HELD_OUT_SCENARIOS: SplitBy.scenario}
#: The questions of the benchmark's two tracks. `:20` after either gives the first twenty of a task.
BENCHMARK, BENCHMARK_PERSON = "benchmark", "benchmark_person"
_OF_BENCHMARK = re.compile(rf"({BENCHMARK}|{BENCHMARK_PERSON})(?::([0-9]{{1,9}}))?")
_OPTIONAL = ("task", "participant_id")
_RESPONSES = """
    select response_key, task, participant_id, scenario_id, {subsets} as subsets
    from responses
    join participants using (dataset, participant_key)
    join scenarios using (dataset, scenario_key)
    where dataset = $1 and participant_kind = 'human'
"""


@dataclass(frozen=True)
class Subset:
    name: str
    #: Every human response in it, valid or not.
    response_keys: list[int]
    #: The file of ids, where a file gave it.
    path: Path | None
    #: Whether only `response_keys` defines it, so that the leaderboard has no rows for it.
    is_listed: bool = False
    #: The file's ids as they are today, where it has some that were replaced as personal.
    replaced: pa.Table | None = None

    def copy_into(self, folder: Path) -> Path:
        assert self.path
        if self.replaced is None:
            return Path(shutil.copyfile(self.path, folder / self.path.name))
        file = folder / f"{self.path.stem}.csv"
        csv.write_csv(self.replaced.drop_columns("source_place"), file)
        return file

    def apart_from(self, others: list["Subset"]) -> "Subset":
        """Files with the same ids share a name, and files with other ids never do."""
        listed = [other for other in others if self.path and other.path]
        for other in listed:
            if other.response_keys == self.response_keys:
                return other
        is_taken = any(other.name == self.name for other in listed)
        return replace(self, name=f"ids:{self.path}") if is_taken else self


def resolve(connection: duckdb.DuckDBPyConnection, dataset: str, on: str | Path) -> Subset:
    """`on` is `all`, a split, a fold, a held-out part, or a training export's file of ids."""
    responses = _RESPONSES.format(subsets=macros("subsets")["subsets_of_scenario"]())
    query = f"select distinct unnest(subsets) from ({responses}) order by all"
    names = scalars(connection, query, dataset)
    if isinstance(on, str) and on in names:
        query = f"select response_key from ({responses}) where $2 in subsets order by 1"
        return Subset(on, scalars(connection, query, dataset, on), None)
    if isinstance(on, str) and on in _HELD_OUT:
        return Subset(on, _held_out(connection, responses, dataset, on), None, is_listed=True)
    if isinstance(on, str) and (track := _OF_BENCHMARK.fullmatch(on)):
        return Subset(
            on, _of_benchmark(connection, dataset, *track.groups()), None, on != BENCHMARK
        )
    path = Path(on).expanduser()
    if not path.is_file():
        known = ", ".join(shown(name) for name in names[:20]) or "none, as no person answered"
        raise RoboprefError(
            f"--on {shown(on, 200)} is neither a file nor a subset of {dataset}. Its subsets are "
            f"{known}. For a random split, give {HELD_OUT_PEOPLE}, {HELD_OUT_SCENARIOS} or a file "
            "from an export's ids folder."
        )
    given = read_text_table(path, ("scenario_id",), _OPTIONAL)
    ids = with_replacements(connection, given, dataset)
    listed = _listed(connection, responses, dataset, path, ids)
    return Subset(f"ids:{path.stem}", listed, path, True, None if ids.equals(given) else ids)


def _of_benchmark(
    connection: duckdb.DuckDBPyConnection, dataset: str, name: str, most: str | None
) -> list[int]:
    query = """
        select response_key from internal.benchmark_answers
        where dataset = ? and role = ? and coalesce(place <= ?::bigint, true) order by 1"""
    keys = scalars(connection, query, dataset, "people" if name == BENCHMARK else "held_out", most)
    if not keys:
        raise RoboprefError(
            f"--on {name}: the benchmark has no such questions of {dataset} here. The table "
            "internal.benchmark_tasks lists its tasks, and synthetic data are left out."
        )
    return keys


def _held_out(
    connection: duckdb.DuckDBPyConnection, responses: str, dataset: str, on: str
) -> list[int]:
    """The test part of the split that an export makes by default."""
    by = _HELD_OUT[on]
    split = plan_split(connection, dataset, Training(split_by=by))
    if not split:
        (other,) = _HELD_OUT.keys() - {on}
        raise RoboprefError(
            f"--on {on}: {dataset} cannot be split that way, as it has {LACKS[by]}. "
            f"Try --on {other}."
        )
    tested = [value for value, part in split.parts.items() if part == "test"]
    query = f"select response_key from ({responses}) where {split.column} in (select unnest($2))"
    return scalars(connection, f"{query} order by 1", dataset, tested)


def _listed(
    connection: duckdb.DuckDBPyConnection, responses: str, dataset: str, path: Path, ids: pa.Table
) -> list[int]:
    """The responses that a file names. A blank task or participant stands for all of them."""
    if not ids.num_rows:
        raise refusal(str(path), None, "there are no ids", "Give a file from an export's ids.")
    for name in set(_OPTIONAL) - set(ids.column_names):
        ids = ids.append_column(name, pa.nulls(ids.num_rows, pa.string()))
    connection.register("listed_ids", ids.append_column("place", pa.array(range(ids.num_rows))))
    matched = connection.execute(
        f"""
        with spellings as (
            select response_key, scenario_id, as_task, as_person
            from ({responses}),
                unnest([task, null]) as tasks (as_task),
                unnest([participant_id, null]) as people (as_person)
        )
        select response_key, source_place, task, participant_id, ids.scenario_id
        from listed_ids as ids
        left join spellings
            on ids.scenario_id = spellings.scenario_id
            and task is not distinct from as_task
            and participant_id is not distinct from as_person
        order by place
        """,
        [dataset],
    ).fetchall()
    problems = Problems()
    unknown = [row for row in matched if row[0] is None]
    for _, place, task, person, scenario in unknown[: MOST_PER_FILE + 1]:
        cause = f"{dataset} has no response to scenario {shown(scenario)}"
        cause += f" by {shown(person)}" if person else ""
        cause += f" in task {shown(task)}" if task else ""
        fix = f"Give the ids of an export of {dataset} from this warehouse."
        problems.add(str(path), place, cause, fix)
    problems.stop_if_any()
    return sorted({key for key, *_ in matched})
