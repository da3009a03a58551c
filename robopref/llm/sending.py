"""Many requests at once, with retries, so that no reply is lost or bought twice unsaid."""

import asyncio
import logging
import random
import signal
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from robopref.errors import RoboprefError
from robopref.llm.server import NoConnection, Record, Server
from robopref.llm.tally import Tally

_LONGEST_BACKOFF, _LONGEST_PAUSE = 8, 3600
_log = logging.getLogger(__name__)
Store = Callable[[Record], None]


@dataclass
class Sender:
    server: Server
    #: Each request, and what stores its reply.
    waiting: Iterator[tuple[Record, Store]]
    tally: Tally
    retries: int
    _under_way: int = 0
    _stopping: asyncio.Event = field(default_factory=asyncio.Event)
    _is_interrupted: bool = False

    async def send_all(self, concurrency: int) -> None:
        work = asyncio.ensure_future(self._work(concurrency))
        loop = asyncio.get_running_loop()
        # Where a loop cannot hear signals, as on Windows, the first Ctrl-C cancels the work.
        with suppress(NotImplementedError, RuntimeError):
            loop.add_signal_handler(signal.SIGINT, self._on_ctrl_c, work)
        try:
            await work
        except asyncio.CancelledError:
            self._stop("Interrupted.")
        finally:
            await self.server.close()

    def _on_ctrl_c(self, work: asyncio.Future[None]) -> None:
        if self._is_interrupted:
            work.cancel()
            return
        self._is_interrupted = True
        self._stop("Interrupted.")
        _log.warning(
            f"Waiting for the {self._under_way:,} request(s) under way. "
            "Ctrl-C again stops at once, and loses their replies."
        )

    def _stop(self, cause: str) -> None:
        self.tally.stop = self.tally.stop or cause
        self._stopping.set()

    async def _work(self, concurrency: int) -> None:
        # The first goes alone, so that a wrong key, model or address costs one request.
        if first := next(self.waiting, None):
            await self._ask(*first)
        await asyncio.gather(*(self._ask_until_done() for _ in range(concurrency)))

    async def _ask_until_done(self) -> None:
        while not self.tally.stop and (following := next(self.waiting, None)):
            await self._ask(*following)

    async def _ask(self, request: Record, store: Store) -> None:
        record = None
        for retry in range(self.retries + 1):
            self._under_way += 1
            try:
                record, may_pass, pause, stop = await self.server.send(request)
                self.tally.unanswered += record["response"] is None
                if stop:
                    self._stop(stop)
            except NoConnection as error:
                if not self.server.has_answered or retry == self.retries:
                    self._stop(str(error))
                may_pass, pause = True, None
            except RoboprefError as error:
                self._stop(str(error))
                return
            except asyncio.CancelledError:
                self.tally.lost += 1
                raise
            finally:
                self._under_way -= 1
            if not may_pass or retry == self.retries or not await self._waited(retry, pause):
                break
            self.tally.resent += 1
        if record:
            store(record)

    async def _waited(self, retry: int, pause: float | None) -> bool:
        """False where the asking has stopped meanwhile."""
        if pause is None or not pause >= 0:
            pause = min(0.5 * 2 ** min(retry, 10), _LONGEST_BACKOFF) * random.uniform(0.75, 1)
        elif pause > _LONGEST_PAUSE:
            self._stop(f"The server asks for a pause of {pause / 3600:,.1f} hours. Ask after that.")
        elif pause > _LONGEST_BACKOFF:
            _log.warning(f"Waiting for {pause:,.0f} seconds, as the server asks.")
        with suppress(TimeoutError):
            await asyncio.wait_for(self._stopping.wait(), pause)
        return not self.tally.stop
