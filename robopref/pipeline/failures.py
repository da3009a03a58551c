"""Whatever stops a build, as one message that also says the warehouse is as it was."""

import re
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from pathlib import Path

import duckdb

from robopref.errors import RoboprefError
from robopref.warehouse.settings import memory_limit

_OUT_OF_MEMORY = re.compile(r"Out of Memory Error|OutOfMemoryException|\bMemoryError")


@contextmanager
def explained(db: Path) -> Iterator[None]:
    try:
        yield
    except (RoboprefError, OSError, MemoryError, duckdb.Error, BrokenExecutor) as error:
        raise RoboprefError(f"{_explain(error)}\n\n{db} was not changed.") from None


def memory_advice(message: str) -> str | None:
    """What to say in place of DuckDB's own advice, which names settings that users cannot reach."""
    if not _OUT_OF_MEMORY.search(message):
        return None
    return (
        f"The build ran out of memory. ROBOPREF_MEMORY_LIMIT is {memory_limit()}: raise it if the "
        "machine has more to give,\nand otherwise lower it, so that DuckDB spills to disk sooner."
    )


def _explain(error: BaseException) -> str:
    message = str(error).rstrip()
    if isinstance(error, BrokenExecutor):
        return (
            "A process of the build stopped early. If memory ran out, lower ROBOPREF_MEMORY_LIMIT."
        )
    if advice := memory_advice(f"{type(error).__name__} {message}"):
        return advice
    if isinstance(error, RoboprefError):
        return message
    return f"{message}\nCheck free space, memory and rights."
