"""A second process that lands the releases and then runs Great Expectations.

Both overlap with dbt's own work, and the memory that landing takes is not dbt's to keep.
"""

import gc
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Sequence
from concurrent.futures import Future
from pathlib import Path
from typing import IO, Any

from robopref.errors import RoboprefError
from robopref.ingest.catalog import Release

_STOPPED = (
    "The process that lands and checks the data stopped early. "
    "If memory ran out, lower ROBOPREF_MEMORY_LIMIT."
)


class Worker:
    """Jobs run in the order in which they are submitted."""

    def __init__(self) -> None:
        # -P: a folder called `robopref` where the user stands is not this package.
        command = [sys.executable, "-P", "-m", __name__]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._waiting: queue.SimpleQueue[Future[Any]] = queue.SimpleQueue()
        threading.Thread(target=self._collect, daemon=True).start()

    def submit(self, job: str, *arguments: object) -> Future[Any]:
        future: Future[Any] = Future()
        self._waiting.put(future)
        assert self._process.stdin
        try:
            _send(self._process.stdin, (job, arguments))
        except BrokenPipeError:
            self.close()
        return future

    def close(self) -> None:
        self._process.kill()
        self._process.wait()

    def _collect(self) -> None:
        assert self._process.stdout
        while future := self._waiting.get():
            try:
                result, error = pickle.load(self._process.stdout)
            except (EOFError, pickle.UnpicklingError):
                result, error = (None, _STOPPED)
            if error is None:
                future.set_result(result)
            else:
                future.set_exception(RoboprefError(error))


def _send(pipe: IO[bytes], message: object) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


def _land(releases: Sequence[Release], into: Path) -> tuple[str, list[str]]:
    from robopref.ingest.pipeline import land_all
    from robopref.ingest.views import landed_schema_sql

    landed = land_all(releases, into)
    return landed_schema_sql(landed), [f"{r.dataset}: {note}" for r in landed for note in r.notes]


def _prepare() -> None:
    import robopref.expectations.validation  # noqa: F401


def _validate(checks: Any) -> Any:
    from robopref.expectations.validation import validate

    return validate(checks)


def _serve() -> None:
    gc.set_threshold(200_000, 20, 100)
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    jobs: queue.SimpleQueue[tuple[str, tuple[Any, ...]]] = queue.SimpleQueue()

    def listen() -> None:
        try:
            while True:
                jobs.put(pickle.load(sys.stdin.buffer))
        finally:
            # The build is gone, perhaps killed. Nothing may go on writing in its folder.
            os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    import duckdb

    work: dict[str, Any] = {"land": _land, "prepare": _prepare, "validate": _validate}
    while True:
        job, arguments = jobs.get()
        try:
            _send(answers, (work[job](*arguments), None))
        except RoboprefError as error:
            _send(answers, (None, str(error)))
        except (OSError, duckdb.IOException, duckdb.OutOfMemoryException) as error:
            _send(answers, (None, f"Landing failed: {error}\nCheck free space, memory and rights."))


if __name__ == "__main__":
    try:
        _serve()
    except Exception:
        sys.excepthook(*sys.exc_info())
        os._exit(1)
