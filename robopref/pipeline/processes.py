"""A second process for a build, which never outlives it."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager

from robopref.pipeline.speed import collect_garbage_rarely


@contextmanager
def helper_process() -> Iterator[Executor]:
    """It does what is submitted, in order. Its end frees its memory and its files."""
    # A file such as `random.py` in the user's folder must not stand in for Python's own, and
    # multiprocessing need not announce that it tidies up after a process that was ended.
    os.environ |= {"PYTHONSAFEPATH": "1", "PYTHONWARNINGS": "ignore:resource_tracker"}
    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _start) as pool:
        try:
            yield pool
        finally:
            for process in set(multiprocessing.active_children()) - others:
                process.kill()


def _start() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    collect_garbage_rarely()
    threading.Thread(target=_end_with_the_build, daemon=True).start()


def _end_with_the_build() -> None:
    """Once the build is gone, perhaps killed, nothing may go on writing in its folder."""
    if build := multiprocessing.parent_process():
        build.join()
        os._exit(1)
