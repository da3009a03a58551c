"""One build of one warehouse, whether `dbt build` or `robopref build` started it."""

from __future__ import annotations

import shutil
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from pathlib import Path
from typing import TYPE_CHECKING, Any

import duckdb
from filelock import FileLock, Timeout

from robopref import settings
from robopref.build.publish import publish, refuse_unless_replaceable, remove_database
from robopref.build.worker import Worker
from robopref.errors import RoboprefError
from robopref.ingest.catalog import Release
from robopref.ingest.inventory import take_inventory

if TYPE_CHECKING:
    from robopref.expectations.suites import Result

_current: Session | None = None
_GOOD = ("success", "pass")


def current_session(say: Callable[[str], None] = print) -> Session:
    """The session that `robopref build` opened, else one as the environment describes."""
    return _current or Session(
        settings.db_path(), settings.raw_folders(), settings.counts_are_waived(), say
    )


class Session:
    """Holds the warehouse's lock for as long as this process lives."""

    def __init__(
        self, db: Path, raw: Sequence[Path], waive_counts: bool, say: Callable[[str], None]
    ) -> None:
        global _current
        self.db, self.raw, self.waive_counts, self.say = db, raw, waive_counts, say
        self.work = settings.work_dir(db.absolute())
        self.work_db = self.work / "work.duckdb"
        self.results: list[Result] = []
        self.failure: str | None = None
        self.is_published = False
        self._worker: Worker | None = None
        self._landing: Future[tuple[str, list[str]]] | None = None
        _check_memory_limit()
        self.work.mkdir(parents=True, exist_ok=True)
        self._lock = FileLock(self.work / "lock", thread_local=False)
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            say(f"Another build of {db} is running. Waiting for it to end.")
            self._lock.acquire()
        (self.work / ".gitignore").write_text("*\n")
        self._discard_damaged_work()
        _current = self

    def inventory(self) -> list[Release]:
        """What there is to build from, once it is known that the result could be published."""
        refuse_unless_replaceable(self.db)
        shutil.rmtree(self.work / "unpacked", ignore_errors=True)
        return take_inventory(self.raw, self.work / "unpacked")

    def start_landing(self, releases: Sequence[Release]) -> Future[tuple[str, list[str]]]:
        self._worker = Worker()
        self._landing = self._worker.submit("land", releases, self.work / "landed")
        self._worker.submit("prepare")
        return self._landing

    def land(self) -> str:
        """The SQL that puts the landed files into the work database."""
        self.results, self.failure, self.is_published = [], None, False
        landing, self._landing = self._landing or self.start_landing(self.inventory()), None
        sql, notes = landing.result()
        for note in notes:
            self.say(note)
        return sql

    def check(self, work: duckdb.DuckDBPyConnection) -> duckdb.DuckDBPyRelation:
        from robopref.expectations.suites import as_relation, run_suites

        def validate(checks: Any) -> Any:
            assert self._worker
            return self._worker.submit("validate", checks).result()

        self.results = run_suites(work, validate, waive_counts=self.waive_counts)
        return as_relation(work, self.results)

    def finish(
        self,
        work: duckdb.DuckDBPyConnection,
        statuses: Mapping[str, str],
        nodes: Mapping[str, Sequence[str]],
        is_thinned: bool,
    ) -> None:
        """Publish, if every node of the project ran in this very build and passed."""
        self.close()
        for result in self.results:
            if result.status in ("warned", "failed"):
                self.say(str(result))
        if any(r.status == "failed" and r.is_count for r in self.results):
            self.say(
                "For a subset or an extended copy, use --waive-counts or ROBOPREF_WAIVE_COUNTS=1."
            )
        if self.failure:
            return
        if any(status in ("error", "fail") for status in statuses.values()):
            self.say(f"{self.db} was not changed.")
        elif is_thinned or any(statuses.get(node) not in _GOOD for node in nodes):
            self.say(f"Only a whole `dbt build` publishes, so {self.db} was not changed.")
        else:
            relations = [(schema, name) for kind, schema, name in nodes.values() if kind != "test"]
            publish(work, self.db, [relation for relation in relations if relation[0] != "scratch"])
            self.is_published = True
            synthetic = work.execute(
                "select dataset from datasets where is_synthetic order by 1"
            ).fetchall()
            warning = (
                f" SYNTHETIC: {', '.join(name for (name,) in synthetic)}." if synthetic else ""
            )
            self.say(f"Published {self.db}.{warning}")

    def fail(self, error: Exception) -> str:
        advice = (
            "" if isinstance(error, RoboprefError) else "\nCheck free space, memory and rights."
        )
        self.failure = f"{str(error).rstrip()}{advice}\n\n{self.db} was not changed."
        return self.failure

    def close(self) -> None:
        if self._worker:
            self._worker.close()
        self._worker = self._landing = None
        shutil.rmtree(self.work / "unpacked", ignore_errors=True)

    def discard_landed(self) -> None:
        shutil.rmtree(self.work / "landed", ignore_errors=True)

    def discard_work(self) -> None:
        remove_database(self.work_db)
        shutil.rmtree(f"{self.work_db}.tmp", ignore_errors=True)

    def _discard_damaged_work(self) -> None:
        """A full disk or a kill can leave a work database that does not open."""
        try:
            if self.work_db.exists():
                duckdb.connect(self.work_db).close()
        except duckdb.Error:
            self.discard_work()


def _check_memory_limit() -> None:
    try:
        duckdb.connect(config={"memory_limit": settings.memory_limit()}).close()
    except duckdb.Error:
        raise RoboprefError(
            f"ROBOPREF_MEMORY_LIMIT is {settings.memory_limit()}. Give a size, such as 4GB."
        ) from None
