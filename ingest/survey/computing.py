"""Handing rows to expression_worker.py, which is started once and again after it has ended."""

import atexit
import json
import subprocess
import sys
import threading
import time
from contextlib import suppress
from functools import cache
from typing import Any

import polars as pl

from robopref.errors import RoboprefError
from robopref.output.quoting import identifier

from . import expression_worker
from .expression_worker import MOST_BYTES

_ONE_AT_A_TIME = threading.Lock()
# So that a large export does not use up the memory that the expression may have.
_BATCH_BYTES = 10_000_000


class OverLimitError(Exception):
    """The expression needs too much time or memory."""


class FailedError(Exception):
    def __init__(self, error: str, is_of_a_row: bool) -> None:
        super().__init__(error)
        #: Whether a row's values are at fault, and not the expression as such.
        self.is_of_a_row = is_of_a_row


def compute(expression: str, result: str, rows: pl.DataFrame, deadline: float) -> list[Any]:
    """For each row, the SQL `result` of `v`, which is the expression's value."""
    columns = ", ".join(
        f"cells[{at}]::{'bigint' if kind.is_integer() else 'varchar'} as {identifier(name)}"
        for at, (name, kind) in enumerate(rows.schema.items(), 1)
    )
    survey = f"select {columns} from given"
    query = f"select {result} from (select (\n{expression}\n) as v from ({survey}) as survey)"
    values, size = list[Any](), 0
    for batch in rows.iter_slices(max(1, len(rows) * _BATCH_BYTES // int(rows.estimated_size()))):
        if (seconds := deadline - time.monotonic()) <= 0:
            raise OverLimitError
        answer = select(query, json.dumps(batch.rows()), seconds)
        values += answer
        if (size := size + len(str(answer))) > MOST_BYTES // 4:
            raise OverLimitError
    return values


def select(query: str, rows: str, seconds: float) -> list[Any]:
    """The one column of a query on the table `given`, whose `cells` are these JSON `rows`."""
    with _ONE_AT_A_TIME:
        worker, line = _worker(), ""
        assert worker.stdin and worker.stdout
        try:
            with suppress(OSError):
                print(json.dumps([query, seconds]), rows, sep="\n", file=worker.stdin, flush=True)
                line = worker.stdout.readline()
        finally:
            # Also after Ctrl-C, when its next answer would be to the wrong question.
            if not line.endswith("\n"):
                _end(worker)
    if not line.endswith("\n"):
        raise OverLimitError
    if "error" in (answer := json.loads(line)):
        raise FailedError(**answer)
    return list(answer["values"])


def end_worker() -> None:
    """Give back its memory. The next expression starts another."""
    with _ONE_AT_A_TIME:
        if _worker.cache_info().currsize:
            _end(_worker())


@cache
def _worker() -> subprocess.Popen[str]:
    worker = subprocess.Popen(
        [sys.executable, "-P", expression_worker.__file__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        encoding="utf-8",
    )
    atexit.register(_end, worker)
    if not (worker.stdout and worker.stdout.readline()):
        raise RoboprefError(
            f"{sys.executable} could not be started to compute the expressions of dataset.yml.\n"
            "Check that it can import duckdb, and that there is free memory."
        )
    return worker


def _end(worker: subprocess.Popen[str]) -> None:
    _worker.cache_clear()
    atexit.unregister(_end)
    worker.kill()
    worker.wait()
    for pipe in filter(None, (worker.stdin, worker.stdout)):
        with suppress(OSError):
            pipe.close()
