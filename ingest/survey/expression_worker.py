"""The process in which expressions are computed. It is run as a script, and imports little.

DuckDB's own limits do not hold inside one call of a function, which can build a string of
gigabytes or run for minutes. A process can be ended at any point.
"""

import faulthandler
import json
import sys

import duckdb

MOST_BYTES = 1 << 30
_LOAD = """
    create or replace table given as select unnest(from_json(?, '[["varchar"]]')) as cells"""


def locked_database() -> duckdb.DuckDBPyConnection:
    """One that is in memory, has no way out, and cannot be set otherwise."""
    return duckdb.connect(
        config={
            "enable_external_access": False,
            "autoinstall_known_extensions": False,
            "autoload_known_extensions": False,
            "temp_directory": "",
            "memory_limit": f"{MOST_BYTES}B",
            "threads": 1,
            "lock_configuration": True,
        }
    )


def _limit_memory() -> None:
    # Other systems lack this limit, or do not apply it to mapped memory.
    if sys.platform == "linux":
        import resource

        _, hard = resource.getrlimit(resource.RLIMIT_DATA)
        if hard == resource.RLIM_INFINITY or hard > MOST_BYTES:
            resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def _serve() -> None:
    """Answer each two lines of JSON, a query and the rows of its table `given`, with one.

    Past a limit, the process ends without an answer.
    """
    database, given = locked_database(), b""
    database.execute("select 1").fetchall()
    _limit_memory()
    print("ready", flush=True)
    for line in sys.stdin.buffer:
        (query, seconds), rows = json.loads(line), sys.stdin.buffer.readline()
        faulthandler.dump_traceback_later(seconds, exit=True)
        answer: dict[str, object]
        try:
            # A study's figures ask one query after another of the same rows.
            if rows != given:
                database.execute(_LOAD, [rows.decode()])
                given = rows
            answer = {"values": [value for (value,) in database.execute(query).fetchall()]}
        except duckdb.OutOfMemoryException:
            return
        except duckdb.Error as error:
            is_of_a_row = isinstance(error, duckdb.DataError | duckdb.InvalidInputException)
            answer = {"error": str(error)[:2_000], "is_of_a_row": is_of_a_row}
        print(json.dumps(answer), flush=True)
        faulthandler.cancel_dump_traceback_later()


if __name__ == "__main__":
    _serve()
