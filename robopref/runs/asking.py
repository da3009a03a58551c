"""`robopref ask`: sends what is missing or failed, and appends each reply as it comes."""

import asyncio
import json
import os
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from robopref.errors import RoboprefError
from robopref.ingest.problems import place_of, refusal, shown
from robopref.ingest.runs.folder import IDS, REPLIES, REQUESTS, WRITE_AGAIN, Run, read_run
from robopref.ingest.runs.replies import FAILED, reply_of
from robopref.runs.lock import locked
from robopref.runs.server import Record, Server

_MOST_FAILURES_IN_A_ROW = 50


@dataclass
class Tally:
    """Where a run stands after one `ask`."""

    total: int
    stored_before: int
    answered: int = 0
    cut_off: int = 0
    failed: int = 0
    failed_in_a_row: int = 0
    last_failure: str = ""
    #: Why the asking stopped early.
    stop: str | None = None

    @property
    def missing(self) -> int:
        return self.total - self.stored_before - self.answered

    def add(self, record: Record) -> None:
        text, fault = reply_of(record)
        if fault != FAILED:
            self.answered, self.failed_in_a_row = self.answered + 1, 0
            self.cut_off += fault == "cut_off"
            return
        self.failed, self.failed_in_a_row = self.failed + 1, self.failed_in_a_row + 1
        self.last_failure = shown(text, 300)
        if self.failed_in_a_row == _MOST_FAILURES_IN_A_ROW:
            self.stop = f"Stopped after {self.failed_in_a_row} failures in a row."


def ask(folder: Path, server: Server, concurrency: int, limit: int | None = None) -> Tally:
    run = read_run(folder)
    with locked(folder):
        offsets, replies = _offsets(run), run.replies()
        failed = {id for id, (reply, _) in replies.by_id.items() if reply.fault == FAILED}
        # The failed ones come last, so that those which always fail hold nothing up.
        wanted = [id for id in offsets if id not in replies.by_id]
        wanted += [id for id in offsets if id in failed]
        tally = Tally(len(offsets), len(offsets) - len(wanted))
        waiting = deque(offsets[id] for id in wanted[:limit])
        if not waiting:
            return tally
        with (
            (folder / REQUESTS).open("rb") as requests,
            _open_to_append(folder / REPLIES, replies.is_torn) as stored,
            _progress() as progress,
        ):
            bar = progress.add_task("", total=len(waiting))

            def read(offset: int) -> Record:
                requests.seek(offset)
                return dict(json.loads(requests.readline()))

            def store(record: Record) -> None:
                stored.write(json.dumps(record).encode() + b"\n")
                stored.flush()
                tally.add(record)
                failures = f"{tally.failed:,} failed" if tally.failed else ""
                progress.update(bar, advance=1, description=failures)

            try:
                asyncio.run(_send_all(server, waiting, read, store, tally, concurrency))
            except KeyboardInterrupt:
                tally.stop = "Interrupted."
            os.fsync(stored.fileno())
    return tally


async def _send_all(
    server: Server,
    waiting: deque[int],
    read: Callable[[int], Record],
    store: Callable[[Record], None],
    tally: Tally,
    concurrency: int,
) -> None:
    async def work() -> None:
        # After a stop, the requests under way still get their replies stored.
        while waiting and not tally.stop:
            try:
                store(await server.send(read(waiting.popleft())))
            except RoboprefError as error:
                tally.stop = str(error)

    try:
        # The first goes alone and once, so that a wrong key, model or address shows at once.
        first = await server.send(read(waiting[0]), once=True)
        if reply_of(first).fault != FAILED:
            store(first)
            waiting.popleft()
        else:
            waiting.rotate(-1)
        await asyncio.gather(*(work() for _ in range(min(concurrency, len(waiting)))))
    except RoboprefError as error:
        tally.stop = str(error)
    finally:
        await server.close()


def _offsets(run: Run) -> dict[str, int]:
    """Where each request starts. With images, the file is too large to hold."""
    path, offsets, offset = run.folder / REQUESTS, {}, 0
    with path.open("rb") as file:
        for number, line in enumerate(file, 1):
            if line.strip():
                try:
                    request = json.loads(line)
                    id, _, _ = (
                        request["custom_id"],
                        request["body"]["model"],
                        request["body"]["messages"],
                    )
                    cause = None if id in run.requests else f"its custom_id is not in {IDS}"
                except (ValueError, LookupError, TypeError):
                    cause = "this is not a request in OpenAI's Batch format, as one line of UTF-8"
                if cause:
                    raise refusal(str(path), place_of(number), cause, WRITE_AGAIN)
                offsets[id] = offset
            offset += len(line)
    if lost := len(run.requests) - len(offsets):
        raise refusal(str(path), None, f"it lacks {lost:,} of the requests in {IDS}", WRITE_AGAIN)
    return offsets


def _open_to_append(path: Path, is_torn: bool) -> BinaryIO:
    data = path.read_bytes() if path.exists() else b""
    if not json.detect_encoding(data).startswith("utf-8"):
        raise refusal(str(path), None, "replies cannot be added to UTF-16", "Save it as UTF-8.")
    if is_torn:
        os.truncate(path, max(data.rfind(b"\n"), data.rfind(b"\r")) + 1)
    file = path.open("ab")
    if data and not is_torn and not data.endswith(b"\n"):
        file.write(b"\n")
    return file


def _progress() -> Progress:
    columns = (
        BarColumn(),
        MofNCompleteColumn(),
        TimeRemainingColumn(),
        TextColumn("{task.description}"),
    )
    return Progress(*columns, console=Console(stderr=True))
