"""`robopref ask`: sends what is missing or failed, and appends each reply as it comes."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from robopref.llm.outstanding import Outstanding, outstanding
from robopref.llm.sending import Sender, Store
from robopref.llm.server import Record, Server
from robopref.llm.tally import Tally


def ask(
    folders: Sequence[Path],
    server: Server,
    *,
    concurrency: int,
    retries: int,
    limit: int | None,
    watch: Callable[[Tally], None],
) -> Tally:
    """`watch` is called before the first request, and after each."""
    with ExitStack() as stack:
        runs = [stack.enter_context(outstanding(folder)) for folder in folders]
        # The failed ones come last, so that those which always fail hold nothing up.
        wanted = [(run, id) for run in runs for id in run.unasked]
        wanted = (wanted + [(run, id) for run in runs for id in run.failed])[:limit]
        done = [reply for run in runs for reply in run.done]
        tally = Tally(sum(len(run.ids) for run in runs), done)
        for run, id in wanted:
            tally.to_send.add(run.request(id)["body"])
        if not wanted:
            return tally
        # A reply is bought only once there is a file to put it in.
        for run in dict.fromkeys(run for run, _ in wanted):
            run.open()

        def store(run: Outstanding, record: Record) -> None:
            run.append(record)
            tally.add(record)
            watch(tally)

        waiting: Iterator[tuple[Record, Store]] = (
            (run.request(id), partial(store, run)) for run, id in wanted
        )
        watch(tally)
        asyncio.run(Sender(server, waiting, tally, retries).send_all(concurrency))
    return tally
